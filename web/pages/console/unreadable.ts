import { byId, element } from "../shared/dom.js";
import { messageOf, type AdminApi, type UnreadableRoom } from "./api.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { Poll } from "./poll.js";
import { showsUnreadable } from "./selection.js";
import { bytes, count } from "./units.js";

const SHOWN = 100;

/** Lists the stored rooms that could not be restored. The link shows only while there are any. */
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
      byId("discard-confirm", HTMLButtonElement).onclick = () => discard(id);
      byId("discard-dialog", HTMLDialogElement).showModal();
    };
    const cells = [element("td", "", `${type} · ${id}`), problem, element("td", "figure muted", bytes(size))];
    return {
      element: element("tr", "", ...cells, element("td", "", remove)),
      show: (room) => setText(problem, room.problem),
    };
  }

  async function discard(id: string): Promise<void> {
    setNote(error, "");
    await api
      .call("DELETE", `/unreadable-rooms/${encodeURIComponent(id)}`)
      .catch((failure) => setNote(error, messageOf(failure)));
    poll.now();
  }

  const poll = new Poll(5000, async () => {
    try {
      const path = `/unreadable-rooms?size=${SHOWN}`;
      const { items, total } = await api.call<{ items: UnreadableRoom[]; total: number }>("GET", path);
      list.show(items);
      link.hidden = total === 0 && !showsUnreadable();
      setText(byId("unreadable-count", HTMLElement), count(total));
      const advice =
        "These rooms could not be restored. Their checkpoints are kept, and each node that starts tries them.";
      setText(note, total ? advice + (total > SHOWN ? ` The oldest ${SHOWN} are shown.` : "") : "There is none.");
    } catch (failure) {
      setText(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  function follow(): void {
    byId("unreadable", HTMLElement).hidden = !showsUnreadable();
    link.setAttribute("aria-current", String(showsUnreadable()));
    setNote(error, "");
    poll.now();
  }

  addEventListener("hashchange", follow);
  follow();
}
