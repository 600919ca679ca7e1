import { byId, element } from "../shared/dom.js";
import { messageOf, type AdminApi, type ClusterNode, type NodeList } from "./api.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { Poll } from "./poll.js";
import { followSection, shows } from "./selection.js";
import { count, counted } from "./units.js";

/** Keeps the table of nodes current. A lone node that takes rooms has nothing to show, and gets no link. */
export function showNodes(api: AdminApi, onListed: (nodes: ClusterNode[]) => void): void {
  const link = byId("nodes-link", HTMLElement);
  const note = byId("nodes-note", HTMLElement);
  const error = byId("nodes-error", HTMLElement);
  const list = new LiveList(byId("node-rows", HTMLElement), (node: ClusterNode) => node.id, nodeLine);
  let self = "";

  function nodeLine({ id, publicUrl }: ClusterNode): Line<ClusterNode> {
    const where = element("span", "muted");
    const state = element("span", "badge");
    const bar = element("div", "bar");
    const rooms = element("td", "figure");
    const players = element("td", "figure");
    const drain = element("button", "");
    const row = element(
      "tr",
      "",
      element("td", "who", element("code", "", id), where),
      element("td", "", state),
      element("td", "load", element("div", "gauge", bar)),
      rooms,
      players,
      element("td", "figure", drain),
    );
    row.dataset.node = id;
    return {
      element: row,
      show(node) {
        setText(where, [publicUrl, id === self && "serves this page"].filter(Boolean).join(" · "));
        state.dataset.state = stateOf(node);
        setText(state, state.dataset.state);
        bar.style.width = `${Math.min(100, (100 * node.rooms) / node.maxRooms)}%`;
        setText(rooms, `${count(node.rooms)} / ${counted(node.maxRooms, "room")}`);
        setText(players, counted(node.players, "player"));
        setText(drain, node.draining ? "Undrain" : "Drain");
        drain.setAttribute("aria-label", `${drain.textContent} ${id}`);
        drain.onclick = async () => {
          setNote(error, "");
          drain.disabled = true;
          await api
            .call(node.draining ? "DELETE" : "POST", `/nodes/${encodeURIComponent(id)}/drain`)
            .catch((failure) => setNote(error, messageOf(failure)));
          drain.disabled = false;
          poll.now();
        };
      },
    };
  }

  const poll = new Poll(2000, async () => {
    try {
      const answer = await api.call<NodeList>("GET", "/nodes");
      const draining = answer.items.filter((node) => node.draining).length;
      self = answer.self;
      list.show(answer.items);
      onListed(answer.items);
      document.body.classList.toggle("cluster", answer.items.length > 1);
      link.hidden = answer.items.length === 1 && !draining && !shows("nodes");
      setText(
        byId("nodes-count", HTMLElement),
        count(answer.items.length) + (draining ? `, ${draining} draining` : ""),
      );
      setText(note, "A draining node takes no rooms, and hands those that are saved to the others. Players play on.");
    } catch (failure) {
      setText(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  followSection("nodes", () => {
    setNote(error, "");
    poll.now();
  });
}

export function stateOf(node: ClusterNode): "silent" | "draining" | "full" | "ready" {
  if (node.silent) return "silent";
  if (node.draining) return "draining";
  return node.rooms < node.maxRooms ? "ready" : "full";
}
