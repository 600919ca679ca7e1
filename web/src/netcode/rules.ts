import type { EntityView } from "../client/view/entity-view.js";
import type { Entity, TypeRef } from "../schema/types.js";

/** What a predicting function knows of the tick that it computes. */
export interface TickContext {
  /** The replica. For a spawner it shows the predicted values. */
  readonly world: EntityView;
  /** This client's player. */
  readonly player: Entity;
  /** The one that is stepped; for a spawner, the player. */
  readonly entity: Entity;
  /** A tick's length in seconds. */
  readonly dt: number;
  /** The server's tick that is being predicted. */
  readonly tick: number;
}

/** What a mover knows besides. */
export interface MoveContext extends TickContext {
  /** One of the components that the mover was given; throws if there is none of this type. */
  get<T>(type: TypeRef<T>): T;
}

/** A component's value a tick later. It may run several times for a tick, so it must have no effects. */
export type Step<T, I> = (value: T, input: I, context: TickContext) => T;

/** How one component of the player's own entities is predicted. */
export interface PredictOptions {
  /** Only entities that also have this component. */
  readonly with?: TypeRef;
  /** An error larger than this is not smoothed. */
  readonly teleportBeyond?: number;
}

/** How a component is drawn between two ticks. */
export interface InterpolateOptions {
  /** A move longer than this in one tick, over all fractional fields but the angles, is shown as a jump. */
  readonly teleportBeyond?: number | undefined;
  /** The fields that are angles in radians, which turn the short way. */
  readonly angles?: readonly string[] | undefined;
}

/** The components of a predicted entity. */
export type Parts = readonly (readonly [type: TypeRef, value: unknown])[];

/** Runs once for each predicted tick, and may return a new entity. */
export type Spawner<I> = (input: I, context: TickContext) => Parts | null | undefined;

/** Whether an entity of this player that the server has made is the predicted one, by their first values. */
export type Matcher<T> = (predicted: T, authoritative: T) => boolean;

/** A predicted entity a tick later, or nothing to end it. Like a step, it must have no effects. */
export type Mover = (components: Parts, context: MoveContext) => Parts | null | undefined;

/** @internal */
export interface StepRule extends PredictOptions {
  readonly type: TypeRef;
  readonly input: TypeRef;
  readonly step: Step<unknown, unknown>;
}

/** @internal */
export interface SpawnRule {
  readonly type: TypeRef;
  readonly input: TypeRef;
  readonly spawner: Spawner<unknown>;
  readonly matcher: Matcher<unknown>;
  readonly mover: Mover;
}
