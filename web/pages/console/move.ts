import { byId } from "../shared/dom.js";
import type { ClusterNode } from "./api.js";
import { stateOf } from "./nodes.js";
import type { Order, Panel } from "./panel.js";
import { counted } from "./units.js";

/** The button that sends the room to another node, and its dialog. */
export function movePanel(order: Order, nodes: () => ClusterNode[]): Panel {
  const button = byId("move", HTMLButtonElement);
  const dialog = byId("move-dialog", HTMLDialogElement);
  const choice = byId("move-node", HTMLSelectElement);
  byId("move-confirm", HTMLButtonElement).onclick = () => order("POST", "/move", { node: choice.value || null });
  return {
    reset: () => dialog.close(),
    show(room) {
      button.disabled = room.durability === "none";
      button.title = button.disabled ? "A room that is never saved cannot move" : "";
      button.onclick = () => {
        const others = nodes().filter((node) => node.id !== room.node);
        choice.replaceChildren(new Option("The least loaded", ""), ...others.map(optionOf));
        dialog.showModal();
      };
    },
  };
}

function optionOf(node: ClusterNode): HTMLOptionElement {
  const ready = stateOf(node) === "ready";
  const load = `${counted(node.rooms, "room")}, ${counted(node.players, "player")}`;
  const option = new Option(`${node.id} (${ready ? load : stateOf(node)})`, node.id);
  option.disabled = !ready;
  return option;
}
