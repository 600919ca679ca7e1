export interface Line<T> {
  element: HTMLElement;
  show(item: T): void;
}

/** Keeps an element for each item and updates it in place, so that a refresh costs no click, focus or selection. */
export class LiveList<T> {
  private lines = new Map<string, Line<T>>();

  constructor(
    private readonly parent: HTMLElement,
    private readonly keyOf: (item: T) => string,
    private readonly create: (item: T) => Line<T>,
  ) {}

  show(items: readonly T[]): void {
    const before = this.lines;
    this.lines = new Map();
    for (const item of items) {
      const key = this.keyOf(item);
      const line = before.get(key) ?? this.create(item);
      before.delete(key);
      line.show(item);
      this.lines.set(key, line);
    }
    for (const gone of before.values()) gone.element.remove();
    let next = this.parent.firstElementChild;
    for (const { element } of this.lines.values()) {
      if (element === next) next = element.nextElementSibling;
      else this.parent.insertBefore(element, next);
    }
  }
}

/** Leaves equal text alone, and with it the user's selection. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Shows a note, or hides it if there is nothing to say. */
export function setNote(note: HTMLElement, text: string): void {
  setText(note, text);
  note.hidden = !text;
}
