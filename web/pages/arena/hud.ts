import { type ClientRoom, Connection, type Entity, Owner, Player } from "tickwire";
import { byId, element } from "../shared/dom.js";
import { colorOf } from "./colors.js";
import { AfkWarning, Charge, Fighter, Kill, Score } from "./types.js";

const FEED_MS = 5000;
const FEED_LINES = 4;
const WARNING_MS = 8000;

/** What is written over the field: scores, kills, the turret's charge and the banner. */
export class Hud {
  private warning = { text: "", until: 0 };

  constructor(private readonly room: ClientRoom) {
    const feed = byId("feed", HTMLElement);
    room.onEvent(Kill, (_, kill) => {
      const line = element("li", "", this.name(kill.killer), " › ", this.name(kill.victim));
      feed.prepend(line);
      feed.children[FEED_LINES]?.remove();
      setTimeout(() => {
        line.remove();
      }, FEED_MS);
    });
    room.onEvent(AfkWarning, (_, { secondsLeft }) => {
      const text = `Still there? Move within ${String(secondsLeft)} seconds to keep your seat.`;
      this.warning = { text, until: performance.now() + WARNING_MS };
    });
  }

  /** While a kill-cam plays, `killer` is whose view it shows. */
  update(killer: Entity | undefined): void {
    const { world, player, tick, tickRate, state } = this.room;
    const players = [...world.query(Score).with(Player)].sort(([, a], [, b]) => b.kills - a.kills);
    byId("score-rows", HTMLElement).replaceChildren(...players.map(([entity, score]) => this.row(entity, score)));

    const alive = [...world.query(Owner).with(Fighter)].some(([, owner]) => owner.player === player);
    const wait = Math.ceil((Number(world.find(player, Charge)?.readyAt ?? 0) - tick) / tickRate);
    const deploy = byId("deploy", HTMLButtonElement);
    deploy.disabled = wait > 0 || !alive;
    deploy.textContent = wait > 0 ? `Turret in ${String(wait)} s` : "Turret (E)";

    const banner = byId("banner", HTMLElement);
    if (state === "reconnecting") banner.textContent = "Connection lost. Resuming…";
    else if (state === "resyncing") banner.textContent = "Out of step. Repairing…";
    else if (killer !== undefined) banner.replaceChildren("Kill-cam: as ", this.name(killer), " saw it");
    else if (!alive) banner.textContent = "You are down. Respawning…";
    else banner.textContent = performance.now() < this.warning.until ? this.warning.text : "";
    banner.hidden = !banner.textContent;
  }

  private row(player: Entity, score: Score): HTMLElement {
    const away = this.room.world.find(player, Connection)?.connected === false;
    const cells = [this.name(player), String(score.kills), String(score.deaths)].map((cell) => element("td", "", cell));
    return element("tr", player === this.room.player ? "me" : away ? "away" : "", ...cells);
  }

  /** `bdi` keeps a right-to-left name from reordering the text around it. */
  private name(player: Entity): HTMLElement {
    const name = element("bdi", "", this.room.world.find(player, Player)?.name ?? "someone");
    name.style.color = colorOf(this.room.world, player);
    return name;
  }
}
