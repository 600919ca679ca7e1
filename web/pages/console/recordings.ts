import { byId, element } from "../shared/dom.js";
import { messageOf, recordingPath, type AdminApi, type Recording } from "./api.js";
import { saveFile } from "./download.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { Playback } from "./playback.js";
import { Poll } from "./poll.js";
import { linkToRecordings, selectedRecording, showsRecordings } from "./selection.js";
import { bytes, count, counted, time } from "./units.js";

const PAGE_SIZE = 20;

/** Lists the recordings, and plays the selected one. */
export function showRecordings(api: AdminApi): void {
  const note = byId("recordings-note", HTMLElement);
  const error = byId("recordings-error", HTMLElement);
  const previous = byId("recordings-previous", HTMLButtonElement);
  const next = byId("recordings-next", HTMLButtonElement);
  const list = new LiveList(byId("recording-rows", HTMLElement), (recording: Recording) => recording.id, recordingLine);
  const playback = new Playback(api);
  let page = 0;

  function recordingLine({ id, roomId, type, lockstep, startedAt }: Recording): Line<Recording> {
    const link = element("a", "", type ? `${type} · ${roomId}` : `${id} (unreadable)`);
    const state = element("span", "badge", "recording");
    const size = element("td", "figure");
    const download = element("button", "", "Download");
    const remove = element("button", "danger", "Delete");
    link.href = linkToRecordings(id);
    state.dataset.state = "active";
    download.onclick = () => attempt(download, async () => saveFile(await api.download(`${recordingPath(id)}/file`)));
    remove.onclick = () => {
      byId("delete-confirm", HTMLButtonElement).onclick = () => attempt(remove, () => erase(id));
      byId("delete-dialog", HTMLDialogElement).showModal();
    };
    const row = element(
      "tr",
      "",
      element("td", "track", link, " ", state),
      element("td", "muted", lockstep ? "lockstep" : "replicated"),
      element("td", "muted", time(startedAt)),
      size,
      element("td", "", element("div", "actions", download, remove)),
    );
    row.dataset.recording = id;
    return {
      element: row,
      show(recording) {
        setText(size, bytes(recording.bytes));
        state.hidden = !recording.live;
        remove.hidden = recording.live;
        link.setAttribute("aria-current", String(id === selectedRecording()));
      },
    };
  }

  async function erase(id: string): Promise<void> {
    if (id === selectedRecording()) location.replace(linkToRecordings());
    await api.call("DELETE", recordingPath(id));
  }

  async function attempt(button: HTMLButtonElement, action: () => Promise<void>): Promise<void> {
    setNote(error, "");
    button.disabled = true;
    await action().catch((failure) => setNote(error, messageOf(failure)));
    button.disabled = false;
    poll.now();
  }

  function turnTo(wanted: number): void {
    page = Math.max(0, wanted);
    poll.now();
  }

  const poll = new Poll(2000, async () => {
    if (!showsRecordings()) return;
    try {
      const path = `/recordings?page=${page}&size=${PAGE_SIZE}`;
      const { items, total } = await api.call<{ items: Recording[]; total: number }>("GET", path);
      const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
      if (page >= pages) return turnTo(pages - 1);
      list.show(items);
      const summary = counted(total, "recording") + (pages > 1 ? `, page ${page + 1} of ${count(pages)}` : "");
      setText(
        note,
        total ? `${summary}. Select one to play it.` : "There is none yet. Select a room and press “Start recording”.",
      );
      previous.hidden = next.hidden = pages === 1;
      previous.disabled = page === 0;
      next.disabled = page === pages - 1;
    } catch (failure) {
      setText(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  function follow(): void {
    byId("recordings", HTMLElement).hidden = !showsRecordings();
    byId("recordings-link", HTMLElement).setAttribute("aria-current", String(showsRecordings()));
    setNote(error, "");
    playback.select(selectedRecording());
    poll.now();
  }

  previous.onclick = () => turnTo(page - 1);
  next.onclick = () => turnTo(page + 1);
  addEventListener("hashchange", follow);
  follow();
}
