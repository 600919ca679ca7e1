import type { Observer } from "../../replica/replica.js";
import { Table, type Edits, type Run } from "../../replica/table.js";
import { BUILT_IN } from "../../schema/built-in.js";
import type { Reader } from "../../schema/reader.js";
import { WORLD, type Entity, type RecordType, type Schema, type TypeRef } from "../../schema/types.js";
import { same } from "../../schema/wire.js";
import { listen, type CallbackQueue, type Listener } from "../sync/callback-queue.js";
import { SchemaMapper } from "../sync/schema-mapper.js";
import { EntityView, slice, type Source } from "./entity-view.js";
import type { Exit } from "./exit.js";
import type { Timeline } from "./timeline.js";

interface ComponentListener extends Listener {
  readonly on: "enter" | "change" | "exit";
  readonly type: TypeRef;
}

const EMPTY: Source = { table: new Table([]), mapper: new SchemaMapper([]) };

/** Shows a replica as the game's own records, and tells listeners of what really differs. */
export class TypedReplica implements Observer, Source {
  readonly world = new EntityView(this);
  table = new Table([]);
  mapper = new SchemaMapper([]);

  /** Keeps the recent past, if frames are wanted. */
  timeline: Timeline | undefined;
  private schema: Schema | undefined;
  private onEmptied: (() => void) | undefined;
  private readonly declared: readonly RecordType[];
  private readonly listeners = new Set<ComponentListener>();

  constructor(
    components: readonly RecordType[],
    private readonly callbacks: CallbackQueue,
  ) {
    this.declared = [...BUILT_IN, ...components];
  }

  /** A listener for `enter` also hears of the components that are there already. */
  listen(on: ComponentListener["on"], type: TypeRef, call: Listener["call"]): () => void {
    this.mapper.require(type, "component");
    const listener = { on, type, call };
    if (on === "enter") {
      const existing = slice(this, type);
      this.callbacks.allOrNone(() => {
        for (const id of existing.ids()) this.callbacks.later(listener, id, existing.get(id));
      });
    }
    return listen(this.listeners, listener);
  }

  /** The next FullState is another room's, whose ids mean other entities. `onEmptied` runs between exits and entries. */
  startOver(onEmptied: () => void): void {
    this.onEmptied = onEmptied;
  }

  replacing(table: Table, schema: Schema): void {
    const mapper = schema === this.schema ? this.mapper : new SchemaMapper(schema.components, this.declared);
    const next = { table, mapper };
    // A value that does not fit a declared type must stop the message before anything has changed.
    for (const { name } of this.declared) {
      const all = slice(next, name);
      for (const id of all.ids()) all.get(id);
    }
    this.callbacks.allOrNone(() => {
      if (this.onEmptied) {
        this.compare(this, EMPTY, "hidden");
        this.onEmptied();
      }
      this.compare(this.onEmptied ? EMPTY : this, next, "unknown");
    });
    this.onEmptied = undefined;
    this.timeline?.clear();
    this.table = table;
    this.mapper = mapper;
    this.schema = schema;
  }

  editing({ links, runs }: Edits): void {
    for (const { column, after } of runs) {
      const { name } = column.type;
      const mapping = this.declared.some((type) => type.name === name) && this.mapper.mapping(name);
      if (mapping) for (const cell of after) cell?.read(mapping.read);
    }
    this.callbacks.allOrNone(() => {
      for (const on of ["exit", "enter", "change"]) {
        for (const listener of this.listeners) {
          const mapping = listener.on === on && this.mapper.mapping(listener.type);
          if (!mapping) continue;
          if (on === "exit") this.announceGone(listener, links);
          const run = runs.find(({ column }) => column.type.id === mapping.typeId);
          if (run) this.announceRun(listener, run, mapping.read);
        }
      }
    });
    this.timeline?.remember({ links, runs }, this.table);
  }

  private compare(last: Source, next: Source, gone: Exit): void {
    // Exits come first, so that a listener can free what a newcomer will take.
    for (const on of ["exit", "enter", "change"]) {
      for (const listener of this.listeners) {
        if (listener.on !== on) continue;
        const before = slice(last, listener.type);
        const after = slice(next, listener.type);
        for (const id of (on === "exit" ? before : after).ids()) {
          const stays = id === WORLD || next.table.parents.get(id) !== undefined;
          this.announce(listener, id, before.get(id), after.get(id), stays ? "removed" : gone);
        }
      }
    }
  }

  private announceGone(listener: ComponentListener, links: Edits["links"]): void {
    if (links.size === 0) return;
    const before = slice(this, listener.type);
    for (const [id, context] of links) {
      if (typeof context !== "number") this.announce(listener, id, before.get(id), undefined, context);
    }
  }

  private announceRun(listener: ComponentListener, run: Run, read: Reader): void {
    run.ids.forEach((id, i) => {
      const before = run.before[i];
      const after = run.after[i];
      if (listener.on === kindOf(before, after)) {
        this.announce(listener, id, before?.read(read), after?.read(read), "removed");
      }
    });
  }

  private announce(listener: ComponentListener, id: Entity, before: unknown, after: unknown, why: Exit): void {
    if (listener.on !== kindOf(before, after) || same(before, after)) return;
    if (listener.on === "enter") this.callbacks.later(listener, id, after);
    else this.callbacks.later(listener, id, before, after ?? why);
  }
}

function kindOf(before: unknown, after: unknown): ComponentListener["on"] {
  return !before ? "enter" : after ? "change" : "exit";
}
