import type { Point } from "./controls.js";

interface Spark extends Point {
  angle: number;
  reach: number;
  born: number;
  color: string;
}

const LIFE_MS = 450;

/** A hidden tab draws nothing, so nothing else would bound them. */
const MOST = 600;

/** Particles. They exist only on this screen. */
export class Sparks {
  private alive: Spark[] = [];

  burst(at: Point, color: string, count: number, reach: number): void {
    for (let i = 0; i < count && this.alive.length < MOST; i++) {
      const angle = Math.random() * 2 * Math.PI;
      this.alive.push({ ...at, angle, reach: reach * (0.3 + Math.random()), born: performance.now(), color });
    }
  }

  draw(pen: CanvasRenderingContext2D): void {
    const now = performance.now();
    this.alive = this.alive.filter((spark) => now - spark.born < LIFE_MS);
    for (const { x, y, angle, reach, born, color } of this.alive) {
      const left = 1 - (now - born) / LIFE_MS;
      const distance = reach * (1 - left * left);
      pen.globalAlpha = left;
      pen.fillStyle = color;
      pen.fillRect(x + Math.cos(angle) * distance - 2, y + Math.sin(angle) * distance - 2, 4, 4);
    }
    pen.globalAlpha = 1;
  }
}
