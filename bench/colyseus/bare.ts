import { ClientState, SchemaSerializer, type Client } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { Interest, Viewer } from "./interest.ts";
import { obey } from "./orders.ts";
import { FilteredState, OpenState, Scene } from "./scene.ts";

/** What a Colyseus room does in a tick, for clients that only count bytes. It takes the orders of BareRooms.java. */
class BareRoom {
  readonly scene: Scene;
  readonly viewers: Viewer[] = [];
  bytes = 0;
  tape: string[] | undefined;
  private readonly serializer = new SchemaSerializer();
  private readonly interest: Interest | undefined;
  private readonly clients: Client[];

  constructor(entities: number, movers: number, viewers: number, radius: number) {
    // Colyseus asks for a buffer that holds the whole state, and with views the patches of all of them.
    Encoder.BUFFER_SIZE = Math.max(16 * 1024, 32 * entities + (radius ? 16 * 1024 * viewers : 0));
    const state = radius ? new FilteredState() : new OpenState();
    this.serializer.reset(state);
    this.scene = new Scene(state.bodies, entities, movers);
    if (radius) {
      this.interest = new Interest(this.scene, radius);
      this.viewers = this.scene.movers.slice(0, viewers).map((eye) => new Viewer(eye, entities));
    }
    this.clients = Array.from({ length: viewers }, (_, i) => {
      const raw = (message: Uint8Array) => {
        this.bytes += message.length;
        if (i === 0) this.tape?.push(Buffer.from(message).toString("base64"));
      };
      return { state: ClientState.JOINED, view: this.viewers[i]?.view, raw } as unknown as Client;
    });
    this.tick();
  }

  tick(): void {
    this.scene.move();
    this.interest?.update(this.viewers);
    this.serializer.applyPatches(this.clients);
  }

  /** The first client gets a full state, and then a tick passes. */
  rejoin(): void {
    this.clients[0].raw(this.serializer.getFullState(this.clients[0]));
    this.tick();
  }
}

const rooms = new Map<string, BareRoom[]>();

function time(name: string, seconds: number, step: (room: BareRoom) => void) {
  const group = rooms.get(name)!;
  for (const room of group) room.bytes = 0;
  const start = performance.now();
  let [steps, elapsed] = [0, 0];
  for (; elapsed < seconds * 1000; steps++, elapsed = performance.now() - start) group.forEach(step);
  return { nanos: (elapsed * 1e6) / steps, bytes: group.reduce((sum, room) => sum + room.bytes, 0) / steps };
}

await obey(true, {
  open(name, ...numbers) {
    const [count, entities, movers, viewers, radius] = numbers.map(Number);
    rooms.set(
      name,
      Array.from({ length: count }, () => new BareRoom(entities, movers, viewers, radius)),
    );
  },
  tick: (name, seconds) => time(name, Number(seconds), (room) => room.tick()),
  rejoin: (name, seconds) => time(name, Number(seconds), (room) => room.rejoin()),
  tape(name, ticks) {
    const room = rooms.get(name)![0];
    const messages: string[] = (room.tape = []);
    room.rejoin();
    for (let i = 1; i < Number(ticks); i++) room.tick();
    room.tape = undefined;
    return { messages, rows: room.scene.rows(), eye: room.viewers[0]?.eye.id };
  },
});
