import type { EntityView } from "../client/view/entity-view.js";
import { Timeline } from "../client/view/timeline.js";
import { Cell } from "../replica/table.js";
import type { Entity, Wire } from "../schema/types.js";
import type { Instant } from "./error-smoother.js";
import type { PredictedSpawns } from "./predicted-spawns.js";
import { PredictionTrack } from "./prediction-track.js";
import { frameAt, Overlay } from "./render-frame.js";
import type { RuleRunner } from "./rule-runner.js";
import type { StepRule } from "./rules.js";

const MOST_TICKS_AT_ONCE = 8;

/** Runs this player's entities ahead of the replica, and corrects them as the server's ticks come in. */
export class Predictor {
  /** The newest tick that the replica is known to be at. */
  acknowledged = 0;
  private tick = 0;
  private instant: Instant = { now: 0, share: 0 };
  /** How far into this tick the last frame was. */
  private drawnShare = 0;
  private readonly tracks = new Map<StepRule, Map<Entity, PredictionTrack>>();

  /** What was sent for each tick that is not acknowledged yet, in order. */
  private readonly sent = new Map<number, Wire>();
  private latest: Wire | undefined;

  /** `repeated` is the input that the server uses until it gets a stamped one. */
  constructor(
    private readonly runner: RuleRunner,
    private readonly rules: readonly StepRule[],
    private readonly spawns: PredictedSpawns,
    private repeated: Wire | undefined,
    private readonly send: (input: Wire, tick: number) => void,
  ) {}

  /** Brings the prediction to a position of the input clock. */
  advance(now: number, position: number, jumped: boolean, input: Wire | undefined): void {
    if (jumped) {
      this.latest = input;
      // The tick that has begun already would be stamped late, so the first is the next.
      this.jump(Math.max(this.acknowledged, Math.floor(position)), now);
    } else if (input !== this.latest) {
      // From the instant last drawn, so that this very frame shows it.
      this.latest = input;
      for (const track of this.running()) track.aim(this.tick, { now, share: this.drawnShare });
    }
    const last = Math.min(Math.floor(position), this.tick + MOST_TICKS_AT_ONCE);
    if (this.tick < last) {
      while (this.tick < last) this.run(++this.tick);
      this.drawnShare = 0;
      for (const track of this.running()) track.aim(this.tick);
    }
    this.instant = { now, share: Math.min(1, Math.max(0, position - this.tick)) };
  }

  /** Takes the replica as the truth for a tick. Returns what was wrong, if a prediction had to be corrected. */
  acknowledge(tick: number, now: number, renderTick: number): string | undefined {
    const predictable = this.inputAt(tick) !== undefined;
    for (const [old, input] of this.sent) {
      if (old > tick) break;
      this.repeated = input;
      this.sent.delete(old);
    }
    this.acknowledged = tick;
    this.tick = Math.max(this.tick, tick);
    this.instant = { ...this.instant, now };
    const errors = this.rules.flatMap((rule) => this.reconcile(rule, renderTick));
    this.spawns.acknowledge(tick, this.instant, renderTick);
    return predictable ? errors[0] : undefined;
  }

  overlay(now: number): Overlay {
    const overlay = new Overlay();
    const instant = { ...this.instant, now };
    this.drawnShare = instant.share;
    for (const tracks of this.tracks.values()) {
      for (const { entity, blend, smoother } of tracks.values())
        overlay.show(entity, entity, blend.type.id, smoother.at(instant));
    }
    this.spawns.draw(overlay, instant);
    return overlay;
  }

  private readonly inputAt = (tick: number): Wire | undefined => {
    if (tick > this.tick) return this.latest;
    let input = this.sent.get(tick);
    if (input !== undefined) return input;
    for (const [earlier, sent] of this.sent) if (earlier < tick) input = sent;
    return input ?? this.repeated;
  };

  private run(tick: number): void {
    const input = this.latest;
    if (input !== undefined) {
      this.sent.set(tick, input);
      this.send(input, tick);
    }
    for (const track of this.running()) track.advance(tick);
    this.spawns.advanceTo(tick);
    if (input !== undefined) this.spawns.spawn(tick, input, () => this.predictedWorld());
  }

  private jump(tick: number, now: number): void {
    // Later ticks are stamped again: a jump back follows a pause, in which the server keeps no input.
    for (const stamped of this.sent.keys()) if (stamped > tick) this.sent.delete(stamped);
    this.spawns.forgetAfter(tick);
    this.tick = tick;
    this.instant = { ...this.instant, now };
    for (const [rule, tracks] of this.tracks) {
      for (const track of tracks.values()) {
        const actual = track.endedAt === undefined && this.runner.actual(track.entity, rule.type);
        if (!actual) continue;
        track.replay(actual, this.acknowledged, tick);
        track.aim(tick, this.instant);
      }
    }
  }

  private reconcile(rule: StepRule, renderTick: number): string[] {
    const { runner, acknowledged } = this;
    const before = this.tracks.get(rule) ?? new Map<Entity, PredictionTrack>();
    const tracks = new Map<Entity, PredictionTrack>();
    const errors: string[] = [];
    for (const entity of runner.owned(rule.type)) {
      const actual = runner.actual(entity, rule.type);
      if (!actual || (rule.with && !runner.actual(entity, rule.with))) continue;
      const old = before.get(entity);
      const track =
        old && old.endedAt === undefined ? old : new PredictionTrack(runner, rule, entity, actual, this.inputAt);
      tracks.set(entity, track);
      const verdict = track.check(acknowledged, actual);
      if (verdict === "right") continue;
      if (verdict !== "unpredicted") errors.push(verdict.error);
      track.replay(actual, acknowledged, this.tick);
      track.aim(this.tick, track === old ? this.instant : undefined);
    }
    // One that has ended stays where it was until the frame catches up, rather than fall back into the past.
    for (const [entity, track] of before) {
      if (tracks.has(entity)) continue;
      if (track.endedAt === undefined) track.smoother.aim(track.current.row, track.current.row, this.instant);
      if (renderTick < (track.endedAt ??= acknowledged)) tracks.set(entity, track);
    }
    this.tracks.set(rule, tracks);
    return errors;
  }

  private running(): PredictionTrack[] {
    return [...this.tracks.values()].flatMap((tracks) => [...tracks.values()]).filter((track) => !track.endedAt);
  }

  private predictedWorld(): EntityView {
    const overlay = new Overlay();
    for (const { entity, blend, current } of this.running()) {
      overlay.show(entity, entity, blend.type.id, new Cell(current.row));
    }
    return frameAt(this.runner.typed, new Timeline(0), 0, new Map(), overlay);
  }
}
