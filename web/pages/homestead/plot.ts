import type { ClientRoom, Entity } from "tickwire";
import { byId, element } from "../shared/dom.js";
import { Bag, Bed, Catalog, Harvest, Plant, Ripe, ServerTime, Sow } from "./plot-types.js";
import { amount, attempt, button, type Crop, duration, icon, nameOf, redraw, toast } from "./widgets.js";

/** The beds of a plot, and the choice of what to sow in them. */
export class Plot {
  private readonly beds = Array.from({ length: 6 }, () => element("button", ""));
  private chosen: Crop | undefined;
  private serverAheadMs = 0;

  constructor(private readonly room: ClientRoom) {
    byId("beds", HTMLElement).replaceChildren(...this.beds);
    const setClock = ({ millis }: ServerTime) => (this.serverAheadMs = Number(millis) - Date.now());
    room.onEnter(ServerTime, (_, time) => setClock(time));
    room.onChange(ServerTime, (_, __, time) => setClock(time));
  }

  draw(isOwner: boolean): void {
    const { world, player } = this.room;
    const { crops } = world.get(player, Bag);
    const { listings } = world.singleton(Catalog);
    if (!this.chosen || !crops.has(this.chosen)) this.chosen = [...crops.keys()][0];
    redraw(byId("seeds", HTMLElement), [crops, this.chosen], () =>
      listings.map(({ crop, seconds }) => {
        const choose = crops.has(crop) && (() => (this.chosen = crop));
        const time = element("small", "", duration(seconds));
        const seed = button(`Pick ${nameOf(crop)}`, choose, amount(crop, crops.get(crop) ?? 0), time);
        seed.ariaPressed = String(crop === this.chosen);
        return seed;
      }),
    );
    for (const [bed, { number }] of world.query(Bed)) {
      const view = this.beds[number];
      if (!view) continue;
      view.disabled = !isOwner;
      const plant = world.find(bed, Plant);
      if (plant) this.drawPlant(view, bed, plant, isOwner);
      else this.drawEmpty(view, bed, isOwner);
    }
  }

  private drawEmpty(view: HTMLElement, bed: Entity, isOwner: boolean): void {
    const crop = this.chosen;
    view.className = "empty";
    view.dataset["label"] = isOwner && crop ? `Sow ${nameOf(crop)}` : "Empty";
    redraw(view, "empty", () => []);
    view.onclick = () => {
      if (crop) attempt(this.room.command(Sow, { bed, crop }));
      else toast("Your bag is empty. Buy something to sow in the square.");
    };
  }

  private drawPlant(view: HTMLElement, bed: Entity, { crop, ripeAt }: Plant, isOwner: boolean): void {
    const { world } = this.room;
    const listing = world.singleton(Catalog).listings.find((each) => each.crop === crop);
    if (!listing) return;
    const isRipe = world.has(bed, Ripe);
    const secondsLeft = isRipe ? 0 : Math.max(0, Number(ripeAt) - Date.now() - this.serverAheadMs) / 1000;
    const grown = Math.max(0, 1 - secondsLeft / listing.seconds);
    view.className = isRipe ? "ripe" : "growing";
    view.dataset["label"] = isRipe ? (isOwner ? "Harvest!" : "Ripe") : duration(Math.ceil(secondsLeft));
    view.style.setProperty("--grown", grown.toFixed(3));
    const isSprout = grown < 0.4;
    redraw(view, [crop, isSprout], () => (isSprout ? [element("i", "sprout"), icon(crop)] : [icon(crop)]));
    view.onclick = () => {
      const celebrate = () => {
        toast("You harvested ", amount(crop, listing.yield));
      };
      attempt(this.room.command(Harvest, { bed }).then(celebrate));
    };
  }
}
