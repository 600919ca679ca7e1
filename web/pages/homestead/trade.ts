import { type ClientRoom, type Entity, Player } from "tickwire";
import { byId, element } from "../shared/dom.js";
import { Accept, Bag, Cancel, Coins, type Goods, Offer, Propose } from "./square-types.js";
import { amount, attempt, button, type Crop, nameOf, redraw } from "./widgets.js";

/** Asks for a trade, or agrees to talk: both are an offer of nothing. */
export function openTrade(room: ClientRoom, partner: Entity): void {
  attempt(room.command(Propose, { partner, goods: { coins: 0, crops: new Map() } }));
}

export function amounts({ coins, crops }: Goods): (Node | string)[] {
  const all = [...(coins ? [amount("coin", coins)] : []), ...[...crops].map(([crop, count]) => amount(crop, count))];
  return all.length ? all : ["nothing"];
}

/** Shows the player's trade, or an invitation to one. */
export function drawTrade(room: ClientRoom): void {
  const { world, player } = room;
  const mine = world.find(player, Offer);
  const [from, theirs] =
    [...world.query(Offer)].find(([other, { partner }]) => partner === player && other === (mine?.partner ?? other)) ??
    [];
  const partner = mine?.partner ?? from;
  const panel = byId("trade", HTMLElement);
  panel.hidden = partner === undefined;
  if (partner === undefined) return;

  const name = world.find(partner, Player)?.name ?? "";
  const who = () => element("bdi", "", name);
  const cancel = (label: string) =>
    button(
      label,
      () => {
        attempt(room.command(Cancel, {}));
      },
      label,
    );
  redraw(panel, [partner, name, mine, theirs, world.get(player, Coins), world.get(player, Bag)], () => {
    if (!mine) {
      const agree = primary("Start trading", () => {
        openTrade(room, partner);
      });
      return [element("h2", "", who(), " wants to trade"), element("div", "row", agree, cancel("Decline"))];
    }
    if (!theirs) return [element("h2", "", "Waiting for ", who(), "…"), cancel("Cancel")];
    const accept = () => {
      attempt(room.command(Accept, { expected: theirs.goods }));
    };
    const isFixed = mine.accepted || theirs.accepted;
    const status = isFixed
      ? [...(mine.accepted ? ["Waiting for ", who()] : [who(), " has accepted"]), ". The offers cannot change."]
      : ["Nothing changes hands until you both accept."];
    return [
      element("h2", "", "Trade with ", who()),
      element("h3", "", "You give"),
      element("div", "steppers", ...steppers(room, mine, isFixed)),
      element("h3", "", "You get"),
      element("div", "goods", ...amounts(theirs.goods)),
      element("p", "muted", ...status),
      element("div", "row", primary("Accept", !mine.accepted && accept), cancel("Cancel")),
    ];
  });
}

/** For each thing that the player has or offers, buttons to offer one fewer or one more. */
function steppers(room: ClientRoom, { partner, goods }: Offer, isFixed: boolean): HTMLElement[] {
  const { world, player } = room;
  const stepper = (item: Crop | "coin", offered: number, owned: number) => {
    const offer = (count: number) => () => {
      attempt(room.command(Propose, { partner, goods: withCount(goods, item, count) }));
    };
    return element(
      "div",
      "row",
      button(`One ${nameOf(item)} fewer`, !isFixed && offered > 0 && offer(offered - 1), "−"),
      amount(item, offered),
      button(`One ${nameOf(item)} more`, !isFixed && offered < owned && offer(offered + 1), "+"),
    );
  };
  const { crops } = world.get(player, Bag);
  const kinds = new Set([...crops.keys(), ...goods.crops.keys()]);
  return [
    stepper("coin", goods.coins, Number(world.get(player, Coins).count)),
    ...[...kinds].map((crop) => stepper(crop, goods.crops.get(crop) ?? 0, crops.get(crop) ?? 0)),
  ];
}

function withCount(goods: Goods, item: Crop | "coin", count: number): Goods {
  if (item === "coin") return { ...goods, coins: count };
  const crops = new Map(goods.crops).set(item, count);
  if (count === 0) crops.delete(item);
  return { ...goods, crops };
}

function primary(label: string, action: (() => void) | false): HTMLElement {
  return Object.assign(button(label, action, label), { className: "primary" });
}
