import { type ClientRoom, Player, WORLD } from "tickwire";
import { byId, element } from "../shared/dom.js";
import { drawMarket } from "./market.js";
import { Deed } from "./plot-types.js";
import { Plot } from "./plot.js";
import { Scene } from "./scene.js";
import { Bag, Coins, Farmer, GoToSquare, Traded, TurnedAway, Visit } from "./square-types.js";
import { amounts, drawTrade, openTrade } from "./trade.js";
import { amount, attempt, button, redraw, toast, turnedAway } from "./widgets.js";

/** Plays until the seat is lost. The room object follows the player from place to place. */
export function play(room: ClientRoom): void {
  const scene = new Scene(room);
  const plot = new Plot(room);
  const myId = room.world.get(room.player, Farmer).id;
  const visit = (ownerId: string): void => {
    scene.halt();
    attempt(room.command(Visit, { ownerId }));
  };
  byId("go-home", HTMLElement).onclick = () => {
    visit(myId);
  };
  byId("to-square", HTMLElement).onclick = () => {
    scene.halt();
    attempt(room.command(GoToSquare, {}));
  };
  byId("copy", HTMLElement).onclick = () => void copyLink();
  room.onEvent(TurnedAway, (_, refusal) => {
    toast(turnedAway(refusal));
  });
  room.onEvent(Traded, (_, { received }) => {
    toast("It's a deal! You got ", ...amounts(received));
  });

  const frame = (): void => {
    if (room.state === "closed") return;
    requestAnimationFrame(frame);
    // The last state that a room sends to a player who is leaving has no entity for them.
    if (room.state !== "live" || !room.world.exists(room.player)) return;
    const deed = room.world.find(WORLD, Deed);
    drawPlace(deed, myId);
    drawBag(room);
    drawPeople(room, deed, visit);
    drawTrade(room);
    if (deed) plot.draw(deed.ownerId === myId);
    else drawMarket(room);
    scene.draw();
  };
  frame();
}

/** The style sheet shows what belongs to the place, and the address leads back to it. */
function drawPlace(deed: Deed | undefined, myId: string): void {
  redraw(byId("place", HTMLElement), [deed, myId], () => {
    const isHome = deed?.ownerId === myId;
    document.body.dataset["place"] = !deed ? "square" : isHome ? "home" : "visit";
    history.replaceState(null, "", deed ? `?plot=${encodeURIComponent(deed.ownerId)}` : location.pathname);
    byId("link", HTMLInputElement).value = location.href;
    return !deed ? ["The square"] : isHome ? ["Your plot"] : [element("bdi", "", deed.ownerName), "'s plot"];
  });
}

function drawBag({ world, player }: ClientRoom): void {
  const { count } = world.get(player, Coins);
  const { crops } = world.get(player, Bag);
  redraw(byId("bag", HTMLElement), [count, crops], () => [
    amount("coin", count),
    ...[...crops].map(([crop, owned]) => amount(crop, owned)),
  ]);
}

function drawPeople(room: ClientRoom, deed: Deed | undefined, visit: (ownerId: string) => void): void {
  const others = [...room.world.query(Player, Farmer)].filter(([player]) => player !== room.player);
  redraw(byId("people", HTMLElement), [others, deed], () => {
    if (!others.length) return [element("p", "muted", "Nobody yet. Try a private window for a second farmer.")];
    return others.map(([player, { name }, { id }]) => {
      const row = element("div", "row", element("bdi", "name", name));
      if (!deed)
        row.append(
          button(
            `Trade with ${name}`,
            () => {
              openTrade(room, player);
            },
            "Trade",
          ),
        );
      if (id !== deed?.ownerId)
        row.append(
          button(
            `Visit ${name}`,
            () => {
              visit(id);
            },
            "Visit plot",
          ),
        );
      return row;
    });
  });
}

async function copyLink(): Promise<void> {
  const link = byId("link", HTMLInputElement);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    toast("Link copied. Send it to a friend!");
  } catch {
    // Only a secure origin has a clipboard.
    toast("The link is selected. Copy it and send it to a friend!");
  }
}
