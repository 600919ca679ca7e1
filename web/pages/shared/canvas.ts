import type { Point } from "./controls.js";

/** Gives a canvas the window's own pixels, and wipes it. */
export function fitToWindow(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) throw new Error("This browser cannot draw on a canvas");
  const [width, height] = [Math.round(innerWidth * devicePixelRatio), Math.round(innerHeight * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  pen.resetTransform();
  pen.fillStyle = "#070a10";
  pen.fillRect(0, 0, width, height);
  return pen;
}

export function disc(pen: CanvasRenderingContext2D, at: Point, radius: number, color: string): void {
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}
