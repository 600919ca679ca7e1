import { StateView } from "@colyseus/schema";
import { SIZE, type Scene, type Thing } from "./scene.ts";

const CELL = 32;
const COLUMNS = SIZE / CELL + 1;

const column = (coordinate: number) => Math.floor(Math.min(Math.max(coordinate, 0), SIZE) / CELL);
const cellOf = ({ x, y }: Thing) => column(y) * COLUMNS + column(x);

export class Viewer {
  readonly view = new StateView();
  readonly seen: Thing[] = [];
  readonly sees: Uint8Array;

  constructor(
    readonly eye: Thing,
    entities: number,
  ) {
    this.sees = new Uint8Array(entities);
  }
}

/** Keeps each StateView to a radius with a grid. As in Tickwire, what has come into view stays for a tenth further. */
export class Interest {
  private readonly cells = Array.from({ length: COLUMNS * COLUMNS }, (): Thing[] => []);
  private readonly homes: number[];

  constructor(
    private readonly scene: Scene,
    private readonly radius: number,
  ) {
    this.homes = scene.things.map(cellOf);
    for (const thing of scene.things) this.cells[cellOf(thing)].push(thing);
  }

  update(viewers: readonly Viewer[]): void {
    for (const mover of this.scene.movers) {
      const cell = cellOf(mover);
      if (cell === this.homes[mover.id]) continue;
      const old = this.cells[this.homes[mover.id]];
      old.splice(old.indexOf(mover), 1);
      this.cells[cell].push(mover);
      this.homes[mover.id] = cell;
    }
    for (const viewer of viewers) {
      this.hide(viewer);
      this.show(viewer);
    }
  }

  private hide({ eye, seen, sees, view }: Viewer): void {
    const limit = (1.1 * this.radius) ** 2;
    for (let i = seen.length - 1; i >= 0; i--) {
      const thing = seen[i];
      if (squaredDistance(thing, eye) <= limit) continue;
      seen[i] = seen[seen.length - 1];
      seen.pop();
      sees[thing.id] = 0;
      view.remove(thing.body);
    }
  }

  private show({ eye, seen, sees, view }: Viewer): void {
    const { radius } = this;
    const [left, right, bottom] = [column(eye.x - radius), column(eye.x + radius), column(eye.y + radius)];
    for (let row = column(eye.y - radius); row <= bottom; row++) {
      for (let cell = row * COLUMNS + left; cell <= row * COLUMNS + right; cell++) {
        for (const thing of this.cells[cell]) {
          if (sees[thing.id] || squaredDistance(thing, eye) > radius * radius) continue;
          seen.push(thing);
          sees[thing.id] = 1;
          view.add(thing.body);
        }
      }
    }
  }
}

function squaredDistance(a: Thing, b: Thing): number {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}
