import { componentTerm, linkTerm } from "../schema/hash.js";
import type { Reader } from "../schema/reader.js";
import { WORLD, type Entity, type SchemaType, type Wire } from "../schema/types.js";

/** One value of a component. A change makes a new cell. */
export class Cell {
  private reader: Reader | undefined = undefined;
  private value: unknown = undefined;

  constructor(readonly wire: readonly Wire[]) {}

  /** The game's object is made when it is first wanted, and then kept. */
  read(reader: Reader): unknown {
    if (this.reader !== reader) {
      this.value = reader(this.wire);
      this.reader = reader;
    }
    return this.value;
  }
}

/** A map by entity that can list its ids in order. */
export class Column<V> {
  private readonly values = new Map<Entity, V>();
  private sorted: readonly Entity[] | undefined;

  get size(): number {
    return this.values.size;
  }

  get(id: Entity): V | undefined {
    return this.values.get(id);
  }

  set(id: Entity, value: V): void {
    const size = this.values.size;
    if (this.values.set(id, value).size !== size) this.sorted = undefined;
  }

  delete(id: Entity): void {
    if (this.values.delete(id)) this.sorted = undefined;
  }

  /** Later changes leave the array as it is. */
  ids(): readonly Entity[] {
    return (this.sorted ??= [...this.values.keys()].sort((a, b) => a - b));
  }

  /** In no particular order. */
  forEach(visit: (value: V, id: Entity) => void): void {
    this.values.forEach(visit);
  }
}

/** The cells of one component type. */
export class Components extends Column<Cell> {
  constructor(readonly type: SchemaType) {
    super();
  }
}

/** The checked changes to one component type, as parallel arrays. Undefined means absent. */
export interface Run {
  readonly column: Components;
  readonly ids: Entity[];
  readonly before: (Cell | undefined)[];
  readonly after: (Cell | undefined)[];
}

/** An entity's new parent, or why it is gone. */
export type Link = Entity | "destroyed" | "hidden";

/** A message's changes, once all are known to be valid. */
export interface Edits {
  readonly links: ReadonlyMap<Entity, Link>;
  readonly runs: readonly Run[];
}

/** A view's entities and components, in the server's own terms. */
export class Table {
  readonly parents = new Column<Entity>();
  readonly children = new Map<Entity, Set<Entity>>();

  /** By type id, in the schema's order. */
  readonly columns: ReadonlyMap<number, Components>;

  constructor(types: readonly SchemaType[]) {
    this.columns = new Map(types.map((type) => [type.id, new Components(type)]));
  }

  apply({ links, runs }: Edits): void {
    for (const { column, ids, after } of runs) {
      let i = 0;
      for (const id of ids) {
        const cell = after[i++];
        if (cell) column.set(id, cell);
        else column.delete(id);
      }
    }
    for (const [id, link] of links) {
      this.detach(id);
      if (typeof link === "number") this.attach(id, link);
      else this.remove(id);
    }
  }

  checksum(): number {
    let sum = 0;
    this.parents.forEach((parent, id) => (sum = (sum + linkTerm(id, parent)) | 0));
    for (const column of this.columns.values()) {
      column.forEach((cell, id) => (sum = (sum + componentTerm(id, column.type, cell.wire)) | 0));
    }
    return sum >>> 0;
  }

  private attach(id: Entity, parent: Entity): void {
    this.parents.set(id, parent);
    if (parent !== WORLD) this.children.set(parent, (this.children.get(parent) ?? new Set()).add(id));
  }

  private detach(id: Entity): void {
    const parent = this.parents.get(id) ?? WORLD;
    const siblings = this.children.get(parent);
    if (siblings?.delete(id) && siblings.size === 0) this.children.delete(parent);
  }

  private remove(id: Entity): void {
    this.parents.delete(id);
    for (const column of this.columns.values()) column.delete(id);
  }
}
