import { byId, element } from "../shared/dom.js";
import { messageOf, type AdminApi, type KeyedRoom, type Page, type SleepingRoom } from "./api.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { Poll } from "./poll.js";
import { actionsCell, nameCell, roomLink } from "./rows.js";
import { followSection, shows } from "./selection.js";
import { count, counted, time } from "./units.js";

const PAGE_SIZE = 20;

/** Finds rooms by key and lists those that sleep. Only opening one wakes it. */
export function showSleeping(api: AdminApi): void {
  const note = byId("sleeping-note", HTMLElement);
  const previous = byId("sleeping-previous", HTMLButtonElement);
  const next = byId("sleeping-next", HTMLButtonElement);
  const list = new LiveList(byId("sleeping-rows", HTMLElement), (room: SleepingRoom) => room.id, sleepingLine);
  let page = 0;

  function turnTo(wanted: number): void {
    page = Math.max(0, wanted);
    poll.now();
  }

  const poll = new Poll(5000, async () => {
    if (!shows("sleeping")) return;
    try {
      const path = `/sleeping-rooms?page=${page}&size=${PAGE_SIZE}`;
      const { items, total } = await api.call<Page<SleepingRoom>>("GET", path);
      const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
      if (page >= pages) return turnTo(pages - 1);
      list.show(items);
      const summary = counted(total, "room") + (pages > 1 ? `, page ${page + 1} of ${count(pages)}` : "");
      setText(note, total ? `${summary}, oldest first.` : "There is none. A persistent room sleeps once it is empty.");
      previous.hidden = next.hidden = pages === 1;
      previous.disabled = page === 0;
      next.disabled = page === pages - 1;
    } catch (failure) {
      setText(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  previous.onclick = () => turnTo(page - 1);
  next.onclick = () => turnTo(page + 1);
  byId("key-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void find(api, byId("key-search", HTMLInputElement).value);
  };
  followSection("sleeping", () => {
    // What was found may have woken since.
    byId("keyed-rows", HTMLElement).replaceChildren();
    poll.now();
  });
}

async function find(api: AdminApi, key: string): Promise<void> {
  const note = byId("keyed-note", HTMLElement);
  const rows = byId("keyed-rows", HTMLElement);
  try {
    const { items } = await api.call<{ items: KeyedRoom[] }>("GET", `/keyed-rooms?${new URLSearchParams({ key })}`);
    rows.replaceChildren(...items.map(keyedRow));
    setNote(note, items.length ? "" : "No room has this key. Case and spaces count.");
  } catch (failure) {
    rows.replaceChildren();
    setNote(note, messageOf(failure));
  }
}

function keyedRow({ id, type, key, state }: KeyedRoom): HTMLElement {
  const badge = element("span", "badge", state.replace("-", " "));
  badge.dataset.state = state;
  const links = state === "set-aside" ? [] : [roomLink(state === "asleep" ? "Wake and open" : "Open", id)];
  return element("tr", "", nameCell(key, `${type} · ${id}`), element("td", "", badge), actionsCell(...links));
}

function sleepingLine({ id, type, key }: SleepingRoom): Line<SleepingRoom> {
  const alarm = element("div", "");
  const since = element("div", "");
  const name = nameCell(key ?? "No key", `${type} · ${id}`);
  return {
    element: element("tr", "", name, element("td", "muted", since, alarm), actionsCell(roomLink("Wake and open", id))),
    show(room) {
      setText(alarm, room.wakeAt ? `alarm at ${time(room.wakeAt)}` : "");
      setText(since, `asleep since ${time(room.since)}`);
    },
  };
}
