import { WORLD, type EntityView, type LockstepRoom, Player } from "tickwire";
import { Controls } from "../shared/controls.js";
import { byId } from "../shared/dom.js";
import { meter, show } from "../shared/overlay.js";
import { Sparks } from "../shared/sparks.js";
import { COLORS, paint, toPoint } from "./painter.js";
import { Body, Clash, Fall, Ring, Steer, Wrestler } from "./types.js";

const HUD_MS = 100;
const WINS_FOR_THE_MATCH = 5;

/** Plays in a room until it closes. There are no rules here: the world comes from the Java ones. */
export function play(room: LockstepRoom): void {
  const canvas = byId("field", HTMLCanvasElement);
  const over = new AbortController();
  const controls = new Controls(canvas, over.signal);
  const sparks = new Sparks();
  const dashButton = byId("dash", HTMLButtonElement);
  let dashHeld = false;
  let clashed = false;
  let winner = 0;
  dashButton.onpointerdown = () => (dashHeld = true);
  dashButton.onpointerup = dashButton.onpointerleave = () => (dashHeld = false);
  byId("desync", HTMLButtonElement).onclick = () => {
    room.forceDesync();
  };
  room.onEvent(Clash, () => (clashed = true));
  room.onEvent(Fall, (_, { side }) => (winner = 1 - side));

  const steer = (): void => {
    const { dx, dy, fire } = controls.read({ x: 0, y: 0 });
    room.input(Steer, { dx, dy, dash: fire || dashHeld });
  };
  const frame = (): void => {
    if (over.signal.aborted) return;
    steer();
    const world = room.frame();
    const [a, b] = [...world.query(Body)].map(([, body]) => toPoint(body.at));
    if (clashed && a && b) sparks.burst({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, "#ffe9a8", 24, 70);
    clashed = false;
    paint(canvas, world, room.player, room.tick, sparks);
    requestAnimationFrame(frame);
  };
  frame();
  addEventListener("blur", steer, { signal: over.signal });

  const measure = meter(room);
  const timer = setInterval(() => {
    measure();
    show("ahead", room.tick - room.confirmedTick);
    show("rollbacks", room.stats.rollbacks);
    show("desyncs", room.stats.desyncs);
    showStandings(room, room.frame(), winner);
  }, HUD_MS);
  room.onClose(() => {
    over.abort();
    clearInterval(timer);
  });
}

function showStandings(room: LockstepRoom, world: EntityView, winner: number): void {
  const sides = [...world.query(Wrestler)].map(([, { side, wins, player }]) => {
    const name = player === null ? "Bot" : (world.find(player, Player)?.name ?? "");
    const label = byId(`name-${String(side)}`, HTMLElement);
    label.textContent = name;
    label.style.color = COLORS[side] ?? "";
    return { name, wins };
  });
  byId("wins", HTMLElement).textContent = sides.map(({ wins }) => wins).join(" : ");

  const ring = world.find(WORLD, Ring);
  const best = sides[winner];
  const banner = byId("banner", HTMLElement);
  if (room.state === "reconnecting") banner.textContent = "Connection lost. Resuming…";
  else if (ring?.decided && best) {
    banner.textContent = `${best.wins === WINS_FOR_THE_MATCH ? "Match" : "Round"} to ${best.name}`;
  } else banner.textContent = ring && room.tick < ring.startsAt ? "Push the other out of the ring" : "";
  banner.hidden = !banner.textContent;
}
