import { byId, element } from "../shared/dom.js";
import { messageOf, type AdminApi, type Page, type Stuck } from "./api.js";
import { confirmed } from "./confirm.js";
import { LiveList, setNote, setText, type Line } from "./live-list.js";
import { Poll } from "./poll.js";
import { actionsCell, buttonsReportingTo, nameCell } from "./rows.js";
import { followSection, shows } from "./selection.js";
import { count, counted } from "./units.js";

const SHOWN = 100;

/** Lists the messages and published records that could not be delivered. The link shows only while there are any. */
export function showStuck(api: AdminApi): void {
  const error = byId("stuck-error", HTMLElement);
  const button = buttonsReportingTo(error);

  /** Returns what refreshes the table, and gives its total. */
  function table(kind: "message" | "record", advice: string): () => Promise<number> {
    const name = `stuck-${kind}s`;
    const note = byId(`${name}-note`, HTMLElement);
    const list = new LiveList(byId(name, HTMLElement), (stuck: Stuck) => stuck.id, stuckLine);
    let total = 0;

    function stuckLine(stuck: Stuck): Line<Stuck> {
      const path = `/${name}/${encodeURIComponent(stuck.id)}`;
      const subject = `${kind} ${stuck.id}`;
      const retry = button("Retry", subject, () => api.call("POST", `${path}/retry`).then(() => poll.now()));
      const discard = async () => {
        if (!(await confirmed(`Discard this ${kind}?`, "It is never delivered. This can't be undone.", "Discard")))
          return;
        await api.call("DELETE", path);
        poll.now();
      };
      const detail = "to" in stuck ? `to ${stuck.to} · key ${stuck.key}` : `from room ${stuck.roomId}`;
      const problem = element("td", "problem");
      const attempts = element("td", "figure muted");
      const actions = actionsCell(retry, button("Discard", subject, discard, "danger"));
      return {
        element: element("tr", "", nameCell(stuck.type.replace(/.*[.$]/, ""), detail), problem, attempts, actions),
        show(latest) {
          setText(problem, latest.problem);
          setText(attempts, counted(latest.attempts, "attempt"));
        },
      };
    }

    return async () => {
      try {
        const page = await api.call<Page<Stuck>>("GET", `/${name}?size=${SHOWN}`);
        total = page.total;
        list.show(page.items);
        setText(note, total ? advice + (total > SHOWN ? ` The oldest ${SHOWN} are shown.` : "") : "There is none.");
      } catch (failure) {
        setText(note, `Not updating: ${messageOf(failure)}`);
      }
      return total;
    };
  }

  const messages = table("message", "Their handler throws, and is tried again each minute, or their room is gone.");
  const records = table("record", "Their listener throws, or there is none. They are tried again each minute.");
  const poll = new Poll(5000, async () => {
    const total = (await messages()) + (await records());
    byId("stuck-link", HTMLElement).hidden = total === 0 && !shows("stuck");
    setText(byId("stuck-count", HTMLElement), count(total));
  });
  followSection("stuck", () => {
    setNote(error, "");
    poll.now();
  });
}
