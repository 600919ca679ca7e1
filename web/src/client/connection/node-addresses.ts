const MOST_OFFERED = 8;
const MOST_KEPT = 16;

/** The nodes that may know where a room is, with the one that was tried longest ago first. */
export class NodeAddresses {
  private others: string[] = [];

  constructor(public current: string) {}

  get hasOthers(): boolean {
    return this.others.length > 0;
  }

  turn(): void {
    if (this.hasOthers) this.goTo(this.others[0]);
  }

  /** Returns false, and stays, if the token must not be sent there. */
  follow(url: string): boolean {
    if (!this.isSafe(url)) return false;
    this.goTo(url);
    return true;
  }

  /** Makes it the next in turn. */
  prefer(url: string): void {
    if (url !== this.current && this.isSafe(url)) this.others = [url, ...this.without(url)];
  }

  /** Known ones keep their place, or two nodes that name each other first would keep a third from its turn. */
  learn(nodes: string): void {
    for (const url of nodes.split(" ", MOST_OFFERED).reverse()) if (!this.others.includes(url)) this.prefer(url);
  }

  forgetOthers(): void {
    this.others = [];
  }

  private goTo(url: string): void {
    if (url === this.current) return;
    this.others = [...this.without(url), this.current];
    this.current = url;
  }

  /** Leaves room for one more. */
  private without(url: string): string[] {
    return this.others.filter((other) => other !== url).slice(0, MOST_KEPT - 1);
  }

  private isSafe(url: string): boolean {
    if (!/^wss?:\/\/[^\s/#][^\s#]*$/i.test(url)) return false;
    try {
      return new URL(url).protocol === "wss:" || !/^wss:/i.test(this.current);
    } catch {
      return false;
    }
  }
}
