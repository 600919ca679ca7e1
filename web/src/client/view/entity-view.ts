import type { Cell } from "../../replica/table.js";
import { nameOf, WORLD, type Entity, type Fields, type SchemaType, type TypeRef } from "../../schema/types.js";
import type { SchemaMapper } from "../sync/schema-mapper.js";
import { Query, type Slice } from "./query.js";

/** @internal The cells of one component type. */
export interface Cells {
  readonly type: SchemaType;
  get(entity: Entity): Cell | undefined;
  ids(): readonly Entity[];
}

/** @internal What a view reads of a table, or of a frame that stands in for one. */
export interface Rows {
  readonly parents: { readonly size: number; get(entity: Entity): Entity | undefined; ids(): readonly Entity[] };
  readonly children: { get(parent: Entity): Iterable<Entity> | undefined };
  readonly columns: ReadonlyMap<number, Cells>;
}

/** @internal A table and the way to read it. Both may be replaced. */
export interface Source {
  readonly table: Rows;
  readonly mapper: SchemaMapper;
}

/** @internal Empty if the server has no such type. */
export function slice({ table, mapper }: Source, type: TypeRef): Slice {
  const mapping = mapper.mapping(type);
  const column = mapping && table.columns.get(mapping.typeId);
  if (!column) return { ids: () => [], has: () => false, get: () => undefined };
  return {
    ids: () => column.ids(),
    has: (entity) => column.get(entity) !== undefined,
    get: (entity) => column.get(entity)?.read(mapping.read),
  };
}

/** Reads a world. Whatever it lists is in id order. A bare name that the room has no component for throws. */
export class EntityView {
  /** @internal */
  constructor(private readonly source: Source) {}

  /** How many entities there are. */
  get size(): number {
    return this.source.table.parents.size;
  }

  /** False for `WORLD`. */
  exists(entity: Entity): boolean {
    return this.source.table.parents.get(entity) !== undefined;
  }

  /** False too for an entity that does not exist. */
  has(entity: Entity, type: TypeRef): boolean {
    return this.find(entity, type) !== undefined;
  }

  /** A component that must be there; throws if it is not. */
  get<T = Fields>(entity: Entity, type: TypeRef<T>): T {
    const value = this.find(entity, type);
    if (value !== undefined) return value;
    const who =
      entity === WORLD ? "The world" : `Entity ${entity}${this.exists(entity) ? "" : " does not exist, so it"}`;
    throw new Error(`${who} has no ${nameOf(type)}`);
  }

  /** Undefined if the entity lacks it or does not exist. Values are immutable, and may be kept. */
  find<T = Fields>(entity: Entity, type: TypeRef<T>): T | undefined {
    const { table, mapper } = this.source;
    const mapping = mapper.require(type, "component");
    return mapping ? (table.columns.get(mapping.typeId)?.get(entity)?.read(mapping.read) as T | undefined) : undefined;
  }

  /** The component of the entity itself, or else of its nearest ancestor that has one. */
  inherited<T = Fields>(entity: Entity, type: TypeRef<T>): T | undefined {
    for (let at: Entity | undefined = entity; at !== undefined; at = this.parent(at)) {
      const value = this.find(at, type);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** The world's one value of this type. For one that may be absent, use `find(WORLD, type)`. */
  singleton<T = Fields>(type: TypeRef<T>): T {
    return this.get(WORLD, type);
  }

  /** Undefined for a root, or an entity that is gone. */
  parent(entity: Entity): Entity | undefined {
    const parent = this.source.table.parents.get(entity);
    return parent === WORLD ? undefined : parent;
  }

  /** The direct ones only. */
  children(entity: Entity): Entity[] {
    return [...(this.source.table.children.get(entity) ?? [])].sort((a, b) => a - b);
  }

  /** A new array, without `WORLD`. */
  entities(): Entity[] {
    return [...this.source.table.parents.ids()];
  }

  /** All components of an entity by name, in the schema's order. */
  components(entity: Entity): Map<string, Fields> {
    const components = new Map<string, Fields>();
    for (const column of this.source.table.columns.values()) {
      const { name } = column.type;
      if (column.get(entity)) components.set(name, this.get(entity, name));
    }
    return components;
  }

  /** The entities that have all these components, as rows of the entity and the values. */
  query<A = Fields>(a: TypeRef<A>): Query<[A]>;
  query<A = Fields, B = Fields>(a: TypeRef<A>, b: TypeRef<B>): Query<[A, B]>;
  query<A = Fields, B = Fields, C = Fields>(a: TypeRef<A>, b: TypeRef<B>, c: TypeRef<C>): Query<[A, B, C]>;
  query(...types: TypeRef[]): Query<unknown[]> {
    return new Query((type) => {
      this.source.mapper.require(type, "component");
      return slice(this.source, type);
    }, types);
  }
}
