import type { Entity, Fields, Wire } from "../schema/types.js";
import type { BlendableFields } from "./blendable-fields.js";
import { ErrorSmoother, type Instant } from "./error-smoother.js";
import type { Sample, RuleRunner } from "./rule-runner.js";
import type { StepRule } from "./rules.js";

/** The input that the server will use for a tick, if this client knows it. */
export type InputAt = (tick: number) => Wire | undefined;

/** The prediction of one component of one entity. */
export class PredictionTrack {
  readonly blend: BlendableFields;
  readonly smoother: ErrorSmoother;
  /** The tick at which the replica stopped having it. */
  endedAt: number | undefined;
  private readonly history = new Map<number, Sample>();

  constructor(
    private readonly runner: RuleRunner,
    private readonly rule: StepRule,
    readonly entity: Entity,
    public current: Sample,
    private readonly inputAt: InputAt,
  ) {
    this.blend = runner.blend(rule.type, rule.teleportBeyond);
    this.smoother = new ErrorSmoother(this.blend, current.row);
  }

  advance(tick: number): void {
    this.current = this.next(tick);
    this.history.set(tick, this.current);
  }

  /** Points what is drawn at the tick after this one, as the latest input would have it. */
  aim(tick: number, smoothAt?: Instant): void {
    this.smoother.aim(this.current.row, this.next(tick + 1).row, smoothAt);
  }

  /** Compares the server's value with that predicted for its tick; describes the error if there is one. */
  check(tick: number, actual: Sample): "right" | "unpredicted" | { readonly error: string } {
    const predicted = this.history.get(tick);
    for (const old of this.history.keys()) if (old <= tick) this.history.delete(old);
    if (!predicted) return "unpredicted";
    const field = this.blend.disagreement(predicted.row, actual.row)?.name;
    if (field === undefined) return "right";
    const [ours, theirs] = [predicted, actual].map(({ value }) => show((value as Fields)[field]));
    return { error: `${this.blend.type.name}.${field} was predicted as ${ours}, but the server has ${theirs}` };
  }

  /** Starts again from the server's value at one tick, and applies the inputs up to another. */
  replay(actual: Sample, from: number, to: number): void {
    this.history.clear();
    this.current = actual;
    for (let tick = from + 1; tick <= to; tick++) this.advance(tick);
  }

  private next(tick: number): Sample {
    const { runner, rule, current, entity } = this;
    const wire = this.inputAt(tick);
    if (wire === undefined) return current;
    const next = runner.attempt(rule, () => {
      const value = rule.step(current.value, runner.input(rule.input, wire), runner.context(tick, entity));
      return runner.sample(rule.type, value, runner.actual(entity, rule.type)?.row);
    });
    return next ?? current;
  }
}

function show(value: unknown): string {
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, item: unknown) =>
    typeof item === "bigint" ? String(item) : item instanceof Map ? [...item] : item,
  );
}
