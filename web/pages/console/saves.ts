import { byId, element } from "../shared/dom.js";
import { hasCode, messageOf, roomPath, type AdminApi, type Save } from "./api.js";
import { confirmed } from "./confirm.js";
import { LiveList, setNote, type Line } from "./live-list.js";
import type { Panel } from "./panel.js";
import { Poll } from "./poll.js";
import { actionsCell, buttonsReportingTo } from "./rows.js";
import { bytes, time } from "./units.js";

const EFFECT =
  "Everyone in the room has to join again, and keeps their own data as it is. The present state joins the earlier saves.";
const RISK =
  "Since this save, players' data has changed in this room, or messages have passed in or out. " +
  "What players took from the room would exist twice, and what they or a message left in it would be gone.";

/** The room's earlier saves, if it has any, and the way back to one. */
export function savesPanel(api: AdminApi): Panel {
  const panel = byId("saves", HTMLElement);
  const note = byId("saves-note", HTMLElement);
  const error = byId("saves-error", HTMLElement);
  const button = buttonsReportingTo(error);
  const list = new LiveList(byId("save-rows", HTMLElement), (save: Save) => save.at, saveLine);
  let roomId: string | undefined;

  function saveLine(save: Save): Line<Save> {
    const outdated = element("span", "badge", "outdated");
    outdated.dataset.state = "outdated";
    outdated.title = RISK;
    const action = button("Restore", `the save of ${time(save.at)}`, () => restore(save));
    const size = element("td", "figure muted", bytes(save.bytes));
    return {
      element: element("tr", "", element("td", "track", time(save.at), " ", outdated), size, actionsCell(action)),
      show(latest) {
        save = latest;
        outdated.hidden = !save.outdated;
      },
    };
  }

  async function restore(save: Save): Promise<void> {
    const id = roomId;
    const { at, outdated: force } = save;
    const question = `Restore the save of ${time(at)}?`;
    const agreed = force
      ? confirmed(question, `${RISK} ${EFFECT}`, "Restore anyway")
      : confirmed(question, EFFECT, "Restore");
    if (!(await agreed) || !id) return;
    try {
      await api.call("POST", `${roomPath(id)}/restore`, { at, force });
    } catch (failure) {
      // It became outdated while the question was open.
      if (force || !hasCode(failure, "save-outdated") || id !== roomId) throw failure;
      await restore({ ...save, outdated: true });
    }
    poll.now();
  }

  const poll = new Poll(5000, async () => {
    const asked = roomId;
    if (!asked) return;
    try {
      const { items } = await api.call<{ items: Save[] }>("GET", `${roomPath(asked)}/saves`);
      if (asked !== roomId) return;
      list.show(items);
      panel.hidden = items.length === 0;
      setNote(note, "");
    } catch (failure) {
      setNote(note, `Not updating: ${messageOf(failure)}`);
    }
  });

  return {
    reset() {
      roomId = undefined;
      panel.hidden = true;
      list.show([]);
      setNote(error, "");
    },
    show(room) {
      if (room.id === roomId || room.durability === "none") return;
      roomId = room.id;
      poll.now();
    },
  };
}
