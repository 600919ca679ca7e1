import type { EntityView } from "../client/view/entity-view.js";
import type { Entity, Wire } from "../schema/types.js";
import type { Instant } from "./error-smoother.js";
import { PredictedSpawn } from "./predicted-spawn.js";
import type { Overlay } from "./render-frame.js";
import type { RuleRunner } from "./rule-runner.js";
import type { SpawnRule } from "./rules.js";

/** How many ticks after its own the server may still confirm a spawn. */
const GRACE_TICKS = 3;

/** The entities that this client has made ahead of the server, and their merging with the server's. */
export class PredictedSpawns {
  private all: PredictedSpawn[] = [];
  private readonly justLeft = new Set<Entity>();
  private readonly known = new Map<SpawnRule, ReadonlySet<Entity>>();

  constructor(
    private readonly runner: RuleRunner,
    private readonly rules: readonly SpawnRule[],
    private readonly nextId: () => Entity,
  ) {}

  advanceTo(tick: number): void {
    for (const spawn of this.all) spawn.advanceTo(tick);
  }

  spawn(tick: number, input: Wire, predictedWorld: () => EntityView): void {
    const { runner } = this;
    for (const rule of this.rules) {
      runner.attempt(rule, () => {
        const parts = rule.spawner(runner.input(rule.input, input), {
          ...runner.context(tick),
          world: predictedWorld(),
        });
        if (parts) this.all.push(new PredictedSpawn(runner, rule, this.nextId(), tick, parts));
      });
    }
  }

  /** Those ticks will be predicted again. */
  forgetAfter(tick: number): void {
    this.all = this.all.filter(({ twin, bornAt }) => twin !== undefined || bornAt <= tick);
  }

  acknowledge(tick: number, instant: Instant, renderTick: number): void {
    for (const rule of this.rules) this.merge(rule);
    this.all = this.all.filter((spawn) => {
      const { twin, rule } = spawn;
      if (twin === undefined) return tick < spawn.bornAt + GRACE_TICKS;
      if (this.known.get(rule)?.has(twin)) spawn.follow(twin, tick, instant);
      else if (spawn.endedAt === undefined || this.justLeft.has(twin)) spawn.end(tick);
      // The frame is behind the replica, and would show the server's entity again.
      return spawn.endedAt === undefined || renderTick < spawn.endedAt + GRACE_TICKS;
    });
    this.justLeft.clear();
  }

  draw(overlay: Overlay, instant: Instant): void {
    for (const spawn of this.all) spawn.draw(overlay, instant);
  }

  private merge(rule: SpawnRule): void {
    const present = new Set(this.runner.owned(rule.type));
    const before = this.known.get(rule) ?? present;
    this.known.set(rule, present);
    for (const entity of before) if (!present.has(entity)) this.justLeft.add(entity);
    for (const entity of present) {
      if (before.has(entity)) continue;
      const actual = this.runner.actual(entity, rule.type)?.value;
      const match = this.all.find(
        (spawn) =>
          spawn.rule === rule &&
          spawn.twin === undefined &&
          this.runner.attempt(rule, () => rule.matcher(spawn.firstValue, actual)),
      );
      if (match) match.twin = entity;
    }
  }
}
