import { byId } from "../shared/dom.js";
import { hasCode, messageOf, roomPath, type AdminApi, type Seat, type WorldState } from "./api.js";
import { LiveList, setText } from "./live-list.js";
import type { Panel } from "./panel.js";
import { Poll } from "./poll.js";
import { WorldTree } from "./world-tree.js";

type Viewer = Pick<Seat, "playerId" | "name">;

const SERVER: Viewer = { playerId: "", name: "Server (everything)" };

/** The world as a tree: all of it, or what one player's client has. */
export function entitiesPanel(api: AdminApi): Panel & { viewAs(playerId: string): void } {
  const viewer = byId("view-as", HTMLSelectElement);
  const tree = new WorldTree("");
  let roomId: string | undefined;
  let viewed = "";

  const viewers = new LiveList(
    viewer,
    (seat: Viewer) => seat.playerId,
    ({ playerId }) => {
      const option = new Option("", playerId);
      return { element: option, show: ({ name }) => setText(option, name) };
    },
  );

  function view(playerId: string): void {
    viewer.value = viewed = playerId;
    tree.show(undefined);
    poll.now();
  }

  const path = () => roomId && `${roomPath(roomId)}/state?playerId=${encodeURIComponent(viewed)}`;
  const poll = new Poll(500, async () => {
    const asked = path();
    if (!asked) return;
    try {
      const answer = await api.call<WorldState>("GET", asked);
      if (asked !== path()) return;
      tree.show(answer, viewed ? "that this player's client has" : "on the server");
    } catch (failure) {
      if (asked !== path()) return;
      if (hasCode(failure, "no-such-player")) view("");
      else tree.showFailure(messageOf(failure));
    }
  });

  viewer.onchange = () => view(viewer.value);
  return {
    reset() {
      roomId = undefined;
      tree.collapse();
      view("");
    },
    show(room) {
      viewers.show([SERVER, ...room.seats]);
      if (viewer.value !== viewed) view("");
      // A paused room changes only by an order, whose effect should show at once.
      const stale = roomId !== room.id || (room.paused && tree.tick !== room.tick);
      roomId = room.id;
      if (stale) poll.now();
    },
    viewAs(playerId) {
      view(playerId);
      byId("entities", HTMLElement).scrollIntoView({ behavior: "smooth", block: "nearest" });
    },
  };
}
