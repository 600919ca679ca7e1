import { byId } from "../shared/dom.js";
import { hasCode, messageOf, roomPath, type AdminApi, type Seat, type WorldState } from "./api.js";
import { LiveList, setText } from "./live-list.js";
import { outline } from "./outline.js";
import type { Panel } from "./panel.js";
import { Poll } from "./poll.js";
import { TreeView } from "./tree-view.js";
import { count, counted } from "./units.js";

type Viewer = Pick<Seat, "playerId" | "name">;

const SERVER: Viewer = { playerId: "", name: "Server (everything)" };

/** The world as a tree: all of it, or what one player's client has. */
export function entitiesPanel(api: AdminApi): Panel & { viewAs(playerId: string): void } {
  const filter = byId("filter", HTMLInputElement);
  const viewer = byId("view-as", HTMLSelectElement);
  const note = byId("entities-note", HTMLElement);
  const expanded = new Set<string>();
  let roomId: string | undefined;
  let world: WorldState | undefined;
  let viewed = "";

  const viewers = new LiveList(
    viewer,
    (seat: Viewer) => seat.playerId,
    ({ playerId }) => {
      const option = new Option("", playerId);
      return { element: option, show: ({ name }) => setText(option, name) };
    },
  );
  const tree = new TreeView(byId("tree", HTMLElement), byId("tree-rows", HTMLElement), (key) => {
    if (!expanded.delete(key)) expanded.add(key);
    draw();
  });

  function draw(): void {
    if (!world) {
      tree.show([]);
      return setText(note, "Loading entities…");
    }
    const { rows, matches } = outline(world, filter.value, expanded);
    const total = counted(world.entities.length, "entity", "entities");
    const whose = viewed ? "that this player's client has" : "on the server";
    const shown = `${filter.value.trim() ? `${count(matches)} of ` : ""}${total} ${whose} at tick ${count(world.tick)}.`;
    const advice = world.entities.length
      ? " Clear the filter to see them."
      : " They appear here as the game spawns them.";
    setText(note, rows.length ? shown : shown + advice);
    tree.show(rows);
  }

  function view(playerId: string): void {
    viewer.value = viewed = playerId;
    world = undefined;
    draw();
    poll.now();
  }

  const path = () => roomId && `${roomPath(roomId)}/state?player=${encodeURIComponent(viewed)}`;
  const poll = new Poll(500, async () => {
    const asked = path();
    if (!asked) return;
    try {
      const answer = await api.call<WorldState>("GET", asked);
      if (asked !== path()) return;
      world = answer;
      draw();
    } catch (failure) {
      if (asked !== path()) return;
      if (hasCode(failure, "no-such-player")) view("");
      else setText(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  viewer.onchange = () => view(viewer.value);
  filter.oninput = () => {
    tree.scrollToTop();
    draw();
  };
  return {
    reset() {
      roomId = undefined;
      expanded.clear();
      view("");
    },
    show(room) {
      viewers.show([SERVER, ...room.seats]);
      if (viewer.value !== viewed) view("");
      // A paused room changes only by an order, whose effect should show at once.
      const stale = roomId !== room.id || (room.paused && world?.tick !== room.tick);
      roomId = room.id;
      if (stale) poll.now();
    },
    viewAs(playerId) {
      view(playerId);
      byId("entities", HTMLElement).scrollIntoView({ behavior: "smooth", block: "nearest" });
    },
  };
}
