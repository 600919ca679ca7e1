import { type ClientRoom, Owner } from "tickwire";
import { fly, isSpent, muzzle, step, trigger } from "./rules.js";
import { Facing, Field, Fighter, Gun, Move, Position, Projectile } from "./types.js";

/** All that it takes to make the arena feel local. The rules are the server's own Java, compiled for the browser. */
export function hideLatency(room: ClientRoom): void {
  room.interpolate(Position, { teleportBeyond: 100 });
  room.interpolate(Facing, { angles: ["angle"] });

  room.predict(Position, Move, (at, move, { world, dt }) => step(at, move, world.singleton(Field), dt), {
    with: Fighter,
  });
  room.predict(Gun, Move, (gun, move, { tick, dt }) => trigger(gun, move, BigInt(tick), dt), { with: Fighter });

  room.predictSpawn(
    Projectile,
    Move,
    (move, { world, player, tick }) => {
      const firedAt = BigInt(tick);
      // Only a gun's owner is sent it, so any that has just fired is this player's.
      const [, , at] = [...world.query(Gun, Position)].find(([, gun]) => gun.firedAt === firedAt) ?? [];
      return (
        at && [
          [Owner, { player }],
          [Position, muzzle(at, move.aim)],
          [Projectile, { angle: move.aim, fromTurret: false, firedAt }],
        ]
      );
    },
    (predicted, real) => !real.fromTurret && Math.abs(Number(real.firedAt - predicted.firedAt)) <= 2,
    (_, shot) => {
      const flight = shot.get(Projectile);
      const at = fly(shot.get(Position), flight.angle, shot.dt);
      if (isSpent(flight, at, shot.world.singleton(Field), BigInt(shot.tick), shot.dt)) return undefined;
      return [
        [Owner, shot.get(Owner)],
        [Position, at],
        [Projectile, flight],
      ];
    },
  );
}
