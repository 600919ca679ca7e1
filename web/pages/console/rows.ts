// The cells that the tables of stored things share.
import { element } from "../shared/dom.js";
import { messageOf } from "./api.js";
import { setNote } from "./live-list.js";
import { linkTo } from "./selection.js";

/** A name above its detail. Both are isolated, so that right-to-left text cannot reorder what is around it. */
export function nameCell(name: string, detail: string): HTMLElement {
  const cell = element("td", "who", element("bdi", "name", name), element("bdi", "muted", detail));
  cell.title = `${name}\n${detail}`;
  return cell;
}

export function actionsCell(...actions: HTMLElement[]): HTMLElement {
  return element("td", "", element("div", "actions", ...actions));
}

export function roomLink(text: string, roomId: string): HTMLElement {
  const link = element("a", "", text);
  link.href = linkTo(roomId);
  return link;
}

/** Makes buttons that are disabled while they work, and that report a failure in this banner. */
export function buttonsReportingTo(banner: HTMLElement) {
  return (verb: string, subject: string, work: () => Promise<void>, className = ""): HTMLButtonElement => {
    const button = element("button", className, verb);
    button.setAttribute("aria-label", `${verb} ${subject}`);
    button.onclick = async () => {
      setNote(banner, "");
      button.disabled = true;
      await work().catch((failure) => setNote(banner, messageOf(failure)));
      button.disabled = false;
    };
    return button;
  };
}
