import { byId } from "../shared/dom.js";

/** Asks before something that is hard to undo. Leaving the page that asked counts as no. */
export function confirmed(title: string, text: string, verb: string): Promise<boolean> {
  const dialog = byId("confirm-dialog", HTMLDialogElement);
  byId("confirm-title", HTMLElement).textContent = title;
  byId("confirm-text", HTMLElement).textContent = text;
  byId("confirm", HTMLElement).textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  const cancel = () => dialog.close();
  addEventListener("hashchange", cancel);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", cancel);
      resolve(dialog.returnValue === "yes");
    };
  });
}
