import { byId } from "../shared/dom.js";
import type { WorldState } from "./api.js";
import { setText } from "./live-list.js";
import { outline } from "./outline.js";
import { TreeView } from "./tree-view.js";
import { count, counted } from "./units.js";

/** A world as a tree, with its filter and a line that sums it up. */
export class WorldTree {
  private readonly expanded = new Set<string>();
  private readonly filter: HTMLInputElement;
  private readonly note: HTMLElement;
  private readonly tree: TreeView;
  private world: WorldState | undefined;
  private whose = "";

  /** The ids of its elements begin with the prefix. */
  constructor(prefix: string) {
    this.filter = byId(`${prefix}filter`, HTMLInputElement);
    this.note = byId(`${prefix}entities-note`, HTMLElement);
    this.tree = new TreeView(byId(`${prefix}tree`, HTMLElement), byId(`${prefix}tree-rows`, HTMLElement), (key) => {
      if (!this.expanded.delete(key)) this.expanded.add(key);
      this.draw();
    });
    this.filter.oninput = () => {
      this.tree.scrollToTop();
      this.draw();
    };
  }

  get tick(): number | undefined {
    return this.world?.tick;
  }

  show(world: WorldState | undefined, whose = ""): void {
    this.world = world;
    this.whose = whose;
    this.draw();
  }

  showFailure(message: string): void {
    setText(this.note, `Not updating: ${message}`);
  }

  collapse(): void {
    this.expanded.clear();
  }

  private draw(): void {
    const { world, filter, note, tree } = this;
    if (!world) {
      tree.show([]);
      return setText(note, "Loading entities…");
    }
    const { rows, matches } = outline(world, filter.value, this.expanded);
    const total = counted(world.entities.length, "entity", "entities");
    const shown = `${filter.value.trim() ? `${count(matches)} of ` : ""}${total} ${this.whose} at tick ${count(world.tick)}.`;
    const advice = world.entities.length
      ? " Clear the filter to see them."
      : " They appear here as the game spawns them.";
    setText(note, rows.length ? shown : shown + advice);
    tree.show(rows);
  }
}
