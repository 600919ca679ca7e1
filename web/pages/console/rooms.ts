import { byId, element } from "../shared/dom.js";
import { messageOf, type AdminApi, type Room } from "./api.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { showState } from "./overview.js";
import { Poll } from "./poll.js";
import { linkTo, selectedRoom, showsRecordings } from "./selection.js";
import { count, counted } from "./units.js";

const PAGE_SIZE = 50;

/** Keeps the list of rooms current, and says so when the server is out of reach. */
export function showRooms(api: AdminApi): Poll {
  const list = new LiveList(byId("rooms", HTMLElement), (room: Room) => room.id, roomLine);
  const note = byId("rooms-note", HTMLElement);
  const offline = byId("offline", HTMLElement);
  const older = byId("older", HTMLButtonElement);
  const newer = byId("newer", HTMLButtonElement);
  let page = 0;

  function show(items: Room[], total: number): void {
    const lastPage = Math.max(0, Math.ceil(total / PAGE_SIZE) - 1);
    if (page > lastPage) return turnTo(lastPage);
    if (items[0] && !selectedRoom() && !showsRecordings()) location.replace(linkTo(items[0].id));
    list.show(items);
    const summary = counted(total, "open room") + (lastPage ? `, page ${page + 1} of ${count(lastPage + 1)}` : "");
    setNote(note, total ? summary : "No room is open. Create one, or let a player join.");
    byId("pager", HTMLElement).hidden = lastPage === 0;
    older.disabled = page === 0;
    newer.disabled = page === lastPage;
  }

  function turnTo(wanted: number): void {
    page = Math.max(0, wanted);
    poll.now();
  }

  const poll = new Poll(1000, async () => {
    try {
      const answer = await api.call<{ items: Room[]; total: number }>("GET", `/rooms?page=${page}&size=${PAGE_SIZE}`);
      show(answer.items, answer.total);
      setNote(offline, "");
    } catch (failure) {
      setNote(offline, `${messageOf(failure)} What you see is out of date; the console keeps trying.`);
    }
  });
  older.onclick = () => turnTo(page - 1);
  newer.onclick = () => turnTo(page + 1);
  addEventListener("hashchange", () => poll.now());
  setNote(note, "Loading rooms…");
  poll.now();
  return poll;
}

function roomLine({ id, type }: Room): Line<Room> {
  const state = element("span", "badge");
  const players = element("span", "muted");
  const link = element("a", "room", element("strong", "", type), state, element("code", "muted", id), players);
  link.href = linkTo(id);
  link.dataset.room = id;
  return {
    element: link,
    show(room) {
      showState(state, room);
      setText(players, `${room.players} / ${room.maxPlayers} players`);
      link.setAttribute("aria-current", String(id === selectedRoom()));
    },
  };
}
