const WINDOW_MS = 60_000;
/** Samples further apart than this, as around a hidden tab, are not joined. */
const GAP_MS = 7000;
const MARGIN = { left: 64, right: 14, top: 10, bottom: 22 };

interface Sample {
  at: number;
  value: number;
}

/** The last minute of one figure, on an axis that starts at zero. */
export class LineChart {
  private samples: Sample[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly colorToken: string,
    private readonly label: (value: number) => string,
  ) {
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  add(at: number, value: number): void {
    this.samples = [...this.samples.filter((sample) => at - sample.at <= WINDOW_MS), { at, value }];
    this.draw();
  }

  clear(): void {
    this.samples = [];
    this.draw();
  }

  private draw(): void {
    const { canvas } = this;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(MARGIN.left, MARGIN.top);
    const width = canvas.clientWidth - MARGIN.left - MARGIN.right;
    const height = canvas.clientHeight - MARGIN.top - MARGIN.bottom;
    const highest = Math.max(10, ...this.samples.map((sample) => sample.value));
    const step = roundUp(highest / 4);
    const top = step * Math.ceil(highest / step);
    this.drawAxes(pen, width, height, step, top);
    this.drawSamples(pen, width, height, top);
  }

  private drawAxes(pen: CanvasRenderingContext2D, width: number, height: number, step: number, top: number): void {
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    pen.textAlign = "right";
    for (let value = 0; value <= top; value += step) {
      const y = Math.round(height * (1 - value / top));
      pen.fillStyle = this.color("--line");
      pen.fillRect(0, y, width, 1);
      pen.fillStyle = this.color("--muted");
      pen.fillText(this.label(value), -8, y);
    }
    pen.textAlign = "center";
    for (let ago = 0; ago <= WINDOW_MS; ago += WINDOW_MS / 4) {
      pen.fillText(ago ? `−${ago / 1000} s` : "now", width * (1 - ago / WINDOW_MS), height + 14);
    }
  }

  private drawSamples(pen: CanvasRenderingContext2D, width: number, height: number, top: number): void {
    const now = this.samples.at(-1)?.at ?? 0;
    const line = new Path2D();
    const area = new Path2D();
    let previous: { at: number; x: number; y: number } | undefined;
    for (const { at, value } of this.samples) {
      const x = width * (1 - (now - at) / WINDOW_MS);
      const y = height * (1 - value / top);
      const from = previous && at - previous.at <= GAP_MS ? previous : { x, y };
      line.moveTo(from.x, from.y);
      line.lineTo(x, y);
      area.moveTo(from.x, height);
      area.lineTo(from.x, from.y);
      area.lineTo(x, y);
      area.lineTo(x, height);
      previous = { at, x, y };
    }
    if (previous) {
      line.moveTo(previous.x + 2, previous.y);
      line.arc(previous.x, previous.y, 2, 0, 2 * Math.PI);
    }
    pen.strokeStyle = pen.fillStyle = this.color(this.colorToken);
    pen.lineWidth = 2;
    pen.lineCap = "round";
    pen.stroke(line);
    pen.globalAlpha = 0.12;
    pen.fill(area);
  }

  private color(token: string): string {
    return getComputedStyle(this.canvas).getPropertyValue(token);
  }
}

/** The next of 1, 2, 5, 10, 20 and so on. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}
