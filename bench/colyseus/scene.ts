import { schema, t, type MapSchema, type SchemaType } from "@colyseus/schema";

export const SIZE = 1024;
const STRIDE = 0.3;

const coordinate = () => t.quantized({ min: 0, max: SIZE, bits: 16 });

export const Body = schema({ x: coordinate(), y: coordinate(), kind: t.uint8(), health: t.uint8() }, "Body");
export type Body = SchemaType<typeof Body>;

export const OpenState = schema({ bodies: t.map(Body) }, "OpenState");
export const FilteredState = schema({ bodies: t.map(Body).view() }, "FilteredState");
export const Input = schema({ step: t.uint8(), button: t.uint8() }, "Input");

/** A body with what only the server knows. Plain numbers are quicker to read than a schema's, and are not rounded. */
export interface Thing {
  readonly id: number;
  readonly body: Body;
  x: number;
  y: number;
  dx: number;
  dy: number;
}

/** The same world as Scene.java: entities on a square, some of which move in a straight line. */
export class Scene {
  readonly things: Thing[] = [];
  readonly movers: Thing[] = [];

  constructor(bodies: MapSchema<Body>, entities: number, movers: number) {
    for (let id = 0; id < entities; id++) {
      const [x, y] = [Math.random() * SIZE, Math.random() * SIZE];
      const body = new Body({ x, y, kind: id % 8, health: Math.floor(Math.random() * 100) });
      const angle = Math.random() * 2 * Math.PI;
      const thing = { id, body, x, y, dx: Math.cos(angle) * STRIDE, dy: Math.sin(angle) * STRIDE };
      bodies.set(String(id), body);
      this.things.push(thing);
      if (Math.random() * (entities - id) < movers - this.movers.length) this.movers.push(thing);
    }
  }

  move(): void {
    for (const mover of this.movers) {
      const x = mover.x + mover.dx;
      const y = mover.y + mover.dy;
      if (x < 0 || x > SIZE || y < 0 || y > SIZE) {
        mover.dx = -mover.dx;
        mover.dy = -mover.dy;
      } else {
        mover.body.x = mover.x = x;
        mover.body.y = mover.y = y;
      }
    }
  }

  rows(): number[][] {
    return this.things.map(({ id, x, y, body }) => [id, x, y, body.kind, body.health]);
  }
}
