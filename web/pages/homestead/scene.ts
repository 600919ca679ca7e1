import { type ClientRoom, type Entity, Connection, Player } from "tickwire";
import { byId, element } from "../shared/dom.js";
import { Farmer, Position, Walk } from "./square-types.js";

/** The side of the ground, as in Farmers.java. */
const GROUND = 600;

/** The ground and the farmers who walk on it. */
export class Scene {
  private readonly layer = byId("farmers", HTMLElement);
  private readonly figures = new Map<Entity, HTMLElement>();

  constructor(private readonly room: ClientRoom) {
    room.interpolate(Position);
    room.onTransfer(() => {
      this.clear();
    });
    this.clear();
    const ground = byId("scene", HTMLElement);
    ground.onpointerdown = ({ target, clientX, clientY }) => {
      if (!(target instanceof Element) || target.closest("nav")) return;
      // Beside a bed and not on it, so that the crop stays in view.
      const bed = target.closest("#beds > *")?.getBoundingClientRect();
      const { left, top, width } = ground.getBoundingClientRect();
      const scaled = (pixels: number) => Math.round((pixels / width) * GROUND);
      const [x, y] = bed ? [bed.right + width / 80, bed.bottom] : [clientX, clientY];
      room.input(Walk, { going: true, x: scaled(x - left), y: scaled(y - top) });
    };
  }

  /** The input holds until the next one, even in the next room. */
  halt(): void {
    this.room.input(Walk, { going: false, x: 0, y: 0 });
  }

  draw(): void {
    const world = this.room.frame();
    for (const [player, figure] of this.figures) {
      if (world.exists(player)) continue;
      figure.remove();
      this.figures.delete(player);
    }
    for (const [player, { x, y }, { id }, { name }] of world.query(Position, Farmer, Player)) {
      const figure = this.figures.get(player) ?? this.add(player, id, name);
      figure.classList.toggle("away", world.find(player, Connection)?.connected === false);
      figure.style.left = `${(100 * x) / GROUND}%`;
      figure.style.top = `${(100 * y) / GROUND}%`;
      figure.style.zIndex = String(Math.round(y));
    }
  }

  private add(player: Entity, id: string, name: string): HTMLElement {
    const figure = element("div", player === this.room.player ? "farmer me" : "farmer", element("bdi", "", name));
    figure.style.setProperty("--hue", String(Array.from(id).reduce((hue, c) => (hue * 31 + c.charCodeAt(0)) % 360, 0)));
    this.figures.set(player, figure);
    return this.layer.appendChild(figure);
  }

  private clear(): void {
    this.figures.clear();
    this.layer.replaceChildren();
  }
}
