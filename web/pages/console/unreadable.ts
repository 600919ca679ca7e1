import { byId, element } from "../shared/dom.js";
import { messageOf, type AdminApi, type UnreadableRoom } from "./api.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { Poll } from "./poll.js";
import { followSection, shows } from "./selection.js";
import { bytes, count } from "./units.js";

const SHOWN = 100;

/** Lists the stored rooms that are set aside. The link shows only while there are any. */
export function showUnreadable(api: AdminApi): void {
  const link = byId("unreadable-link", HTMLElement);
  const note = byId("unreadable-note", HTMLElement);
  const error = byId("unreadable-error", HTMLElement);
  const list = new LiveList(byId("unreadable-rows", HTMLElement), (room: UnreadableRoom) => room.id, roomLine);

  function roomLine({ id, type, bytes: size }: UnreadableRoom): Line<UnreadableRoom> {
    const problem = element("td", "problem");
    const remove = element("button", "danger", "Delete");
    remove.setAttribute("aria-label", `Delete ${id}`);
    remove.onclick = () => {
      byId("discard-confirm", HTMLButtonElement).onclick = () => act("DELETE", id);
      byId("discard-dialog", HTMLDialogElement).showModal();
    };
    const retry = element("button", "", "Retry");
    retry.setAttribute("aria-label", `Retry ${id}`);
    retry.onclick = () => act("POST", id, "/retry");
    const cells = [element("td", "", `${type} · ${id}`), problem, element("td", "figure muted", bytes(size))];
    return {
      element: element("tr", "", ...cells, element("td", "", element("div", "actions", retry, remove))),
      show: (room) => setText(problem, room.problem),
    };
  }

  async function act(method: "POST" | "DELETE", id: string, action = ""): Promise<void> {
    setNote(error, "");
    await api
      .call(method, `/unreadable-rooms/${encodeURIComponent(id)}${action}`)
      .catch((failure) => setNote(error, messageOf(failure)));
    poll.now();
  }

  const poll = new Poll(5000, async () => {
    try {
      const path = `/unreadable-rooms?size=${SHOWN}`;
      const { items, total } = await api.call<{ items: UnreadableRoom[]; total: number }>("GET", path);
      list.show(items);
      link.hidden = total === 0 && !shows("unreadable");
      setText(byId("unreadable-count", HTMLElement), count(total));
      const advice =
        "These rooms cannot be loaded, or kept failing. Their saves are whole, and a new build tries them by itself.";
      setText(note, total ? advice + (total > SHOWN ? ` The oldest ${SHOWN} are shown.` : "") : "There is none.");
    } catch (failure) {
      setText(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  followSection("unreadable", () => {
    setNote(error, "");
    poll.now();
  });
}
