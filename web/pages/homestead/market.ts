import type { ClientRoom } from "tickwire";
import { byId, element } from "../shared/dom.js";
import { Bag, Buy, Catalog, Coins, Sell } from "./square-types.js";
import { amount, attempt, button, duration, icon, nameOf, redraw } from "./widgets.js";

export function drawMarket(room: ClientRoom): void {
  const { world, player } = room;
  const { count: coins } = world.get(player, Coins);
  const { crops } = world.get(player, Bag);
  const { listings } = world.singleton(Catalog);
  redraw(byId("listings", HTMLElement), [coins, crops, listings], () =>
    listings.map(({ crop, seconds, price, value, yield: harvest }) => {
      const order = (type: typeof Buy) => () => {
        attempt(room.command(type, { crop, count: 1 }));
      };
      const facts = element("small", "muted", `${duration(seconds)}, gives ${harvest}`);
      return element(
        "div",
        "row",
        icon(crop),
        element("span", "name", element("b", "", nameOf(crop)), facts),
        button(`Buy ${nameOf(crop)}`, coins >= price && order(Buy), "Buy ", amount("coin", price)),
        button(`Sell ${nameOf(crop)}`, crops.has(crop) && order(Sell), "Sell ", amount("coin", value)),
      );
    }),
  );
}
