import { WORLD, type Entity, type TypeRef } from "../../schema/types.js";

/** @internal The components of one type, as the game reads them. */
export interface Slice {
  /** In rising order. */
  ids(): readonly Entity[];
  has(entity: Entity): boolean;
  get(entity: Entity): unknown;
}

/** The entities that have some components, in id order. It can be kept: each use reads the world afresh. */
export class Query<Values extends readonly unknown[]> implements Iterable<[Entity, ...Values]> {
  /** @internal */
  constructor(
    private readonly slice: (type: TypeRef) => Slice,
    private readonly selected: readonly TypeRef[],
    private readonly required = selected,
    private readonly excluded: readonly TypeRef[] = [],
  ) {}

  /** Only entities that also have this component. */
  with(type: TypeRef): Query<Values> {
    return new Query(this.slice, this.selected, [...this.required, type], this.excluded);
  }

  /** Only entities that lack this component. */
  without(type: TypeRef): Query<Values> {
    return new Query(this.slice, this.selected, this.required, [...this.excluded, type]);
  }

  /** A new array, which later changes leave as it is. */
  entities(): Entity[] {
    const [first, ...required] = this.required.map(this.slice);
    const excluded = this.excluded.map(this.slice);
    return (first?.ids() ?? []).filter(
      (id) => id !== WORLD && required.every((one) => one.has(id)) && !excluded.some((one) => one.has(id)),
    );
  }

  /** The entity with the lowest id. */
  first(): Entity | undefined {
    return this.entities()[0];
  }

  /** Takes as long as `entities`. */
  count(): number {
    return this.entities().length;
  }

  /** The rows are those of the moment when the loop begins, even if it awaits. */
  [Symbol.iterator](): Iterator<[Entity, ...Values]> {
    const selected = this.selected.map(this.slice);
    const rows = this.entities().map((id) => {
      const row: unknown[] = [id];
      for (const one of selected) row.push(one.get(id));
      return row as [Entity, ...Values];
    });
    return rows.values();
  }
}
