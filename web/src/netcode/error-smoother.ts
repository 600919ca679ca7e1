import { Cell } from "../replica/table.js";
import type { BlendableFields, Row } from "./blendable-fields.js";

const HALF_LIFE_MS = 60;
const LONGEST_HALF_LIFE_MS = 500;

/** A time, and how far it is from the last logic tick to the next. */
export interface Instant {
  readonly now: number;
  readonly share: number;
}

/** What is drawn of a predicted value: its way to the next logic tick, plus the fading rest of its errors. */
export class ErrorSmoother {
  private to: Row;
  private error: { readonly offset: Row; readonly at: number; readonly halfLife: number } | undefined;

  /** Given a tick's length, an error fades more slowly than the value moves, so that a projectile never flies back. */
  constructor(
    private readonly blend: BlendableFields,
    private from: Row,
    private readonly tickMs = 0,
  ) {
    this.to = from;
  }

  at(instant: Instant): Cell {
    const row = this.blend.between(this.from, this.to, instant.share);
    if (!this.error) return new Cell(row);
    return new Cell(
      this.blend.plus(row, this.error.offset, 0.5 ** ((instant.now - this.error.at) / this.error.halfLife)),
    );
  }

  /** With an instant, what is drawn at that instant stays put, unless the change is a teleport. */
  aim(from: Row, to: Row, smoothAt?: Instant): void {
    if (smoothAt) {
      const shown = this.at(smoothAt).wire;
      const right = this.blend.between(from, to, smoothAt.share);
      const pace = this.blend.distance(from, to);
      const lag = pace > 0 ? (this.blend.distance(shown, right) / pace) * this.tickMs : 0;
      const halfLife = Math.min(LONGEST_HALF_LIFE_MS, Math.max(HALF_LIFE_MS, lag));
      this.error = this.blend.isTeleport(shown, right)
        ? undefined
        : { offset: this.blend.minus(shown, right), at: smoothAt.now, halfLife };
    }
    this.from = from;
    this.to = to;
  }
}
