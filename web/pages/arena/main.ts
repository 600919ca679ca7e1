import { type ClientRoom, MatchRequest, TickwireClient } from "tickwire";
import { byId } from "../shared/dom.js";
import { Faults } from "../shared/faults.js";
import { play } from "./game.js";
import { offerFaults } from "./network.js";

const faults = new Faults();
const form = byId("join", HTMLFormElement);
const name = byId("name", HTMLInputElement);

// Each tab has a sessionStorage of its own, so two tabs are two players and a reload is the same one.
const connect = (): TickwireClient =>
  new TickwireClient({ server: location.origin, remember: sessionStorage, webSocket: faults.webSocket });

async function join(): Promise<ClientRoom> {
  if (sessionStorage.getItem("arena.name") !== name.value) sessionStorage.clear();
  sessionStorage.setItem("arena.name", name.value);
  const client = connect();
  await client.loginAsGuest(name.value.trim() || "Guest");
  const roomId = new URLSearchParams(location.search).get("room");
  const mode = byId("mode", HTMLSelectElement).value;
  return client.join(roomId ? MatchRequest.room(roomId) : MatchRequest.type("arena").with("mode", mode));
}

async function resume(): Promise<ClientRoom | undefined> {
  const known = sessionStorage.getItem("arena.name");
  if (known === null) return undefined;
  name.value = known;
  const client = connect();
  await client.loginAsGuest(known.trim() || "Guest");
  return client.resume();
}

function showForm(notice: string): void {
  const line = byId("notice", HTMLElement);
  line.textContent = notice;
  line.hidden = !notice;
  form.hidden = false;
  name.focus();
}

async function enter(attempt: Promise<ClientRoom | undefined>): Promise<void> {
  form.hidden = true;
  try {
    const room = await attempt;
    if (!room) {
      showForm("");
      return;
    }
    // For the curious, in the browser's console.
    Object.assign(window, { arena: { room } });
    document.body.dataset["state"] = room.state;
    room.onState((state) => (document.body.dataset["state"] = state));
    room.onClose((reason) => {
      showForm(reason.message);
    });
    play(room);
  } catch (failure) {
    showForm(failure instanceof Error ? failure.message : String(failure));
  }
}

offerFaults(faults);
form.onsubmit = (event) => {
  event.preventDefault();
  void enter(join());
};
void enter(resume());
