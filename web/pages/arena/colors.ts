import { type Entity, type EntityView, Owner, Team } from "tickwire";

const TEAMS = ["#4cc9f0", "#ff8a5b", "#6ee7a0", "#f472d0", "#ffd166", "#a78bfa", "#ff6b7a", "#5eead4"];
const NEUTRAL = "#93a1b8";

/** The team of whoever owns an entity. */
export function teamOf(world: EntityView, entity: Entity): number | undefined {
  const owner = world.inherited(entity, Owner);
  return owner && world.find(owner.player, Team)?.id;
}

export function colorOf(world: EntityView, entity: Entity): string {
  const team = teamOf(world, entity);
  return (team === undefined ? undefined : TEAMS[team % TEAMS.length]) ?? NEUTRAL;
}
