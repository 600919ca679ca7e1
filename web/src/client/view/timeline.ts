import type { Cell, Edits, Table } from "../../replica/table.js";
import type { Entity } from "../../schema/types.js";

/** What a message overwrote in one column. Undefined means absent. */
class Undo<V> {
  readonly before = new Map<Entity, V | undefined>();
  readonly cameOrWent: Entity[] = [];

  add(id: Entity, before: V | undefined, after: unknown): void {
    this.before.set(id, before);
    if (before === undefined || after === undefined) this.cameOrWent.push(id);
  }
}

/** A tick whose state is known, and the way back to the one before. */
class Moment {
  tick = 0;
  readonly parents = new Undo<Entity>();
  readonly columns = new Map<number, Undo<Cell>>();

  column(typeId: number): Undo<Cell> {
    let undo = this.columns.get(typeId);
    if (!undo) this.columns.set(typeId, (undo = new Undo()));
    return undo;
  }
}

/** A column as it was. */
export interface PastColumn<V> {
  get(id: Entity): V | undefined;
  /** The entities that may have been in it but are not now, or the reverse. */
  cameOrWent(): Entity[];
}

/** A table's recent past, kept as what each message overwrote, so that nothing is copied for what stands still. */
export class Timeline {
  private moments: Moment[] = [];
  private pending: Moment | undefined;

  /** It keeps `length` moments. */
  constructor(private readonly length: number) {}

  get newest(): number {
    return this.moments.at(-1)?.tick ?? 0;
  }

  /** Call before the edits are applied, and `reach` after. */
  remember({ links, runs }: Edits, table: Table): void {
    const moment = (this.pending = new Moment());
    for (const { column, ids, before, after } of runs) {
      const undo = moment.column(column.type.id);
      ids.forEach((id, i) => undo.add(id, before[i], after[i]));
    }
    for (const [id, link] of links) {
      const stays = typeof link === "number";
      moment.parents.add(id, table.parents.get(id), stays ? link : undefined);
      if (stays) continue;
      for (const [typeId, column] of table.columns) {
        const cell = column.get(id);
        if (cell) moment.column(typeId).add(id, cell, undefined);
      }
    }
  }

  /** Says that the table is now as at the end of this tick. */
  reach(tick: number): void {
    if (!this.pending && this.moments.length > 0 && tick <= this.newest) return;
    const moment = this.pending ?? new Moment();
    moment.tick = Math.max(tick, this.newest);
    this.pending = undefined;
    if (this.moments.push(moment) > this.length) this.moments.shift();
  }

  /** Nothing is known of the way to a FullState. */
  clear(): void {
    this.moments = [];
    this.pending = undefined;
  }

  /** The known tick to show at a time, and its neighbour to blend with: the next, or past the newest the one before. */
  around(time: number): { shown: number; neighbour: number | undefined } {
    const ticks = this.moments.map(({ tick }) => tick);
    const shown = ticks.filter((tick) => tick <= time).at(-1);
    if (shown === undefined) return { shown: ticks[0] ?? 0, neighbour: undefined };
    return { shown, neighbour: ticks.find((tick) => tick > time) ?? ticks.filter((tick) => tick < shown).at(-1) };
  }

  parentsAt(tick: number, table: Table): PastColumn<Entity> {
    return rewind(
      table.parents,
      this.after(tick).map(({ parents }) => parents),
    );
  }

  columnAt(tick: number, table: Table, typeId: number): PastColumn<Cell> {
    return rewind(
      table.columns.get(typeId),
      this.after(tick).flatMap(({ columns }) => columns.get(typeId) ?? []),
    );
  }

  private after(tick: number): Moment[] {
    return this.moments.filter((moment) => moment.tick > tick);
  }
}

function rewind<V>(present: { get(id: Entity): V | undefined } | undefined, undos: Undo<V>[]): PastColumn<V> {
  return {
    get(id) {
      for (const { before } of undos) if (before.has(id)) return before.get(id);
      return present?.get(id);
    },
    cameOrWent: () => undos.flatMap((undo) => undo.cameOrWent),
  };
}
