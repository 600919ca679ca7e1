import { defineRoom, defineServer, matchMaker, Room, type Client } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { obey } from "./orders.ts";
import { Input, OpenState, Scene } from "./scene.ts";

const TICK_RATE = 30;
const [port, entities, movers] = process.argv.slice(2).map(Number);

/** The same game as MatchServer.java. */
class MatchRoom extends Room {
  override maxClients = 10;
  override autoDispose = false;
  override patchRate = 1000 / TICK_RATE;
  override state = new OpenState();
  override inputs = this.defineInput(Input);

  readonly scene = new Scene(this.state.bodies, entities, movers);
  readonly tallies = new Map<string, { step: number; total: number }>();
  paused = false;

  override onCreate(): void {
    this.setFixedTimestep(() => {
      for (const [sessionId, tally] of this.tallies) {
        for (const { step } of this.inputs.get(sessionId)) {
          tally.total += (step - tally.step) & 127;
          tally.step = step;
        }
      }
      if (!this.paused) this.scene.move();
    }, TICK_RATE);
  }

  override onJoin(client: Client): void {
    this.tallies.set(client.sessionId, { step: 0, total: 0 });
  }

  override onLeave(client: Client): void {
    this.tallies.delete(client.sessionId);
  }
}

const room = (id: string) => matchMaker.getLocalRoomById(id) as MatchRoom;

const server = defineServer({
  transport: new WebSocketTransport(),
  rooms: { match: defineRoom(MatchRoom) },
  greet: false,
});
await server.listen(port, "127.0.0.1");
await obey(true, {
  open: async () => (await matchMaker.createRoom("match", {})).roomId,
  close: async (id) => void (await room(id).disconnect()),
  pause: (id) => {
    room(id).paused = true;
    return { rows: room(id).scene.rows(), inputs: [...room(id).tallies.values()].map(({ total }) => total) };
  },
  heap: () => {
    gc!();
    gc!();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
});
