import { nameOf, type Entity, type TypeRef } from "../schema/types.js";
import type { BlendableFields } from "./blendable-fields.js";
import { ErrorSmoother, type Instant } from "./error-smoother.js";
import type { Overlay } from "./render-frame.js";
import type { Sample, RuleRunner } from "./rule-runner.js";
import type { Parts, SpawnRule } from "./rules.js";

interface Part extends Sample {
  readonly type: TypeRef;
}

/** By component name. Undefined once the mover has ended it. */
type State = ReadonlyMap<string, Part> | undefined;

/** One entity that this client made ahead of the server. */
export class PredictedSpawn {
  /** The server's entity, once they have merged. */
  twin: Entity | undefined;
  /** The tick at which the mover ended it, or the server did. */
  endedAt: number | undefined;
  readonly firstValue: unknown;
  private tick: number;
  private state: State;
  private upcoming: State;
  private readonly history = new Map<number, State>();
  private readonly drawn = new Map<string, { blend: BlendableFields; smoother: ErrorSmoother }>();

  constructor(
    private readonly runner: RuleRunner,
    readonly rule: SpawnRule,
    readonly id: Entity,
    readonly bornAt: number,
    parts: Parts,
  ) {
    this.tick = bornAt;
    this.firstValue = valueOf(parts, rule.type);
    this.begin(this.stateOf(parts));
    this.aim();
  }

  advanceTo(tick: number, smoothAt?: Instant): void {
    while (this.tick < tick && this.state) {
      this.tick++;
      this.begin(this.upcoming);
    }
    this.aim(smoothAt);
  }

  /** If the server's entity was elsewhere at a tick, goes on from there. */
  follow(twin: Entity, tick: number, instant: Instant): void {
    const predicted = this.history.get(tick);
    for (const old of this.history.keys()) if (old <= tick) this.history.delete(old);
    if (!this.state) return;
    const actual = new Map<string, Part>();
    let right = predicted !== undefined;
    for (const [name, ours] of predicted ?? this.state) {
      const theirs = this.runner.actual(twin, ours.type) ?? ours;
      right &&= !this.drawn.get(name)?.blend.disagreement(ours.row, theirs.row);
      actual.set(name, { ...theirs, type: ours.type });
    }
    if (right) return;
    const present = this.tick;
    this.tick = tick;
    this.begin(actual);
    this.advanceTo(present, instant);
  }

  end(tick: number): void {
    this.state = undefined;
    this.endedAt = tick;
  }

  draw(overlay: Overlay, instant: Instant): void {
    if (this.twin !== undefined) overlay.hidden.add(this.twin);
    for (const [name, { blend, smoother }] of this.drawn) {
      if (this.state?.has(name)) overlay.show(this.id, this.twin, blend.type.id, smoother.at(instant));
    }
  }

  private begin(state: State): void {
    const { runner, rule, tick } = this;
    if (!state) return this.end(tick);
    this.state = state;
    this.history.set(tick, state);
    const parts: Parts = [...state.values()].map(({ type, value }) => [type, value]);
    const get = <T>(type: TypeRef<T>) => valueOf(parts, type) as T;
    this.upcoming = runner.attempt(rule, () => {
      const moved = rule.mover(parts, { ...runner.context(tick + 1, this.id), get });
      return moved ? this.stateOf(moved) : undefined;
    });
  }

  private aim(smoothAt?: Instant): void {
    for (const [name, { type, row }] of this.state ?? []) {
      let drawn = this.drawn.get(name);
      if (!drawn) {
        const blend = this.runner.blend(type);
        this.drawn.set(
          name,
          (drawn = { blend, smoother: new ErrorSmoother(blend, row, 1000 / this.runner.welcome.tickRate) }),
        );
      }
      drawn.smoother.aim(row, this.upcoming?.get(name)?.row ?? row, smoothAt);
    }
  }

  private stateOf(parts: Parts): State {
    return new Map(parts.map(([type, value]) => [nameOf(type), { type, ...this.runner.sample(type, value) }]));
  }
}

function valueOf(parts: Parts, type: TypeRef): unknown {
  const part = parts.find(([other]) => nameOf(other) === nameOf(type));
  if (!part) throw new TypeError(`The predicted entity has no ${nameOf(type)}`);
  return part[1];
}
