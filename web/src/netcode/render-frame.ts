import { EntityView, type Cells, type Rows } from "../client/view/entity-view.js";
import type { Timeline } from "../client/view/timeline.js";
import type { TypedReplica } from "../client/view/typed-replica.js";
import { Cell, type Components, type Table } from "../replica/table.js";
import { WORLD, type Entity } from "../schema/types.js";
import { BlendableFields } from "./blendable-fields.js";
import type { InterpolateOptions } from "./rules.js";

/** By component name. */
export type Interpolated = ReadonlyMap<string, InterpolateOptions>;

/** What prediction lays over the world. */
export class Overlay {
  /** For each entity that is shown whatever the tick, the replica's entity that has its other components, if any. */
  readonly sources = new Map<Entity, Entity | undefined>();
  /** By type id. */
  readonly cells = new Map<number, Map<Entity, Cell>>();
  readonly hidden = new Set<Entity>();

  show(entity: Entity, source: Entity | undefined, typeId: number, cell: Cell): void {
    this.sources.set(entity, source);
    this.cells.set(typeId, (this.cells.get(typeId) ?? new Map<Entity, Cell>()).set(entity, cell));
  }
}

/** A replica at a fractional tick. A value is worked out when it is read, so making one costs next to nothing. */
export function frameAt(
  { table, mapper }: TypedReplica,
  timeline: Timeline,
  time: number,
  interpolated: Interpolated,
  overlay = new Overlay(),
): EntityView {
  return new EntityView({ mapper, table: new Frame(table, timeline, time, interpolated, overlay) });
}

class Frame implements Rows {
  readonly parents: Rows["parents"];
  readonly columns = new Map<number, Cells>();
  readonly children = { get: (parent: Entity) => this.childrenByParent().get(parent) };
  private families: Map<Entity, Entity[]> | undefined;
  private readonly shown: number;
  private readonly neighbour: number | undefined;
  private readonly existedThen: (id: Entity) => boolean;

  constructor(
    private readonly table: Table,
    private readonly timeline: Timeline,
    private readonly time: number,
    private readonly interpolated: Interpolated,
    private readonly overlay: Overlay,
  ) {
    ({ shown: this.shown, neighbour: this.neighbour } = timeline.around(time));
    const past = timeline.parentsAt(this.shown, table);
    this.existedThen = (id) => past.get(id) !== undefined;
    const linked = (id: Entity) => {
      if (overlay.hidden.has(id)) return undefined;
      return past.get(id) ?? (overlay.sources.has(id) ? (table.parents.get(id) ?? WORLD) : undefined);
    };
    const get = (id: Entity) => {
      const parent = linked(id);
      return parent === undefined || linked(parent) !== undefined ? parent : WORLD;
    };
    const ids = once(() => this.amend(table.parents.ids(), past.cameOrWent(), get));
    this.parents = {
      get,
      ids,
      get size() {
        return ids().length;
      },
    };
    for (const [typeId, column] of table.columns) {
      const read = once(() => this.read(column));
      this.columns.set(typeId, { type: column.type, get: (id) => read().get(id), ids: () => read().ids() });
    }
  }

  private read(column: Components): Omit<Cells, "type"> {
    const { overlay, shown, neighbour } = this;
    const { id: typeId, name } = column.type;
    const past = this.timeline.columnAt(shown, this.table, typeId);
    const options = this.interpolated.get(name);
    let blended = past.get;
    if (options && neighbour !== undefined) {
      const other = this.timeline.columnAt(neighbour, this.table, typeId);
      const blend = new BlendableFields(column.type, options);
      const share = (this.time - shown) / (neighbour - shown);
      blended = (id) => {
        const from = past.get(id);
        const to = from && other.get(id);
        return to && to !== from
          ? new Cell(blend.between(from.wire, to.wire, share, Math.abs(neighbour - shown)))
          : from;
      };
    }
    const predicted = overlay.cells.get(typeId);
    const get = (id: Entity) => {
      if (overlay.hidden.has(id)) return undefined;
      if (!overlay.sources.has(id)) return blended(id);
      const source = overlay.sources.get(id);
      return predicted?.get(id) ?? (this.existedThen(id) ? blended(id) : source ? column.get(source) : undefined);
    };
    return { get, ids: once(() => this.amend(column.ids(), past.cameOrWent(), get)) };
  }

  /** The replica's own list, unless this frame differs from it. */
  private amend(present: readonly Entity[], changed: Entity[], get: (id: Entity) => unknown): readonly Entity[] {
    const doubtful = new Set([...changed, ...this.overlay.sources.keys(), ...this.overlay.hidden]);
    if (doubtful.size === 0) return present;
    const kept = present.filter((id) => !doubtful.has(id));
    return kept.concat([...doubtful].filter((id) => get(id) !== undefined)).sort((a, b) => a - b);
  }

  private childrenByParent(): Map<Entity, Entity[]> {
    if (this.families) return this.families;
    const families = new Map<Entity, Entity[]>();
    for (const id of this.parents.ids()) {
      const parent = this.parents.get(id);
      if (parent && !families.get(parent)?.push(id)) families.set(parent, [id]);
    }
    return (this.families = families);
  }
}

function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
