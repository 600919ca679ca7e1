import { expect, test } from "vitest";
import { FakeServer, pass, useVirtualTime } from "./fake-server.js";

useVirtualTime();

async function answered() {
  const server = new FakeServer();
  const outcome = server
    .client()
    .join("arena")
    .then(
      ({ state }) => state,
      ({ code }) => code,
    );
  await pass();
  return { server, outcome, socket: server.socket.accept("1500,1500") };
}

test("a join waits for as long as the world keeps coming", async () => {
  const { server, outcome, socket } = await answered();
  let frame;
  const send = socket.raw.bind(socket);
  socket.accept = () => socket;
  socket.raw = (...parts) => (frame = Buffer.concat(parts.map((part) => Buffer.from(part))));
  socket.welcome();
  const share = Math.ceil(frame.length / 20);
  for (let sent = 0; sent < frame.length; sent += share) {
    await pass(4000);
    send(frame.subarray(sent, sent + share));
  }
  expect([await outcome, server.sockets.length]).toEqual(["live", 1]);
});

test("heart-beats alone do not keep a join waiting", async () => {
  const { outcome, socket } = await answered();
  for (let seconds = 0; seconds < 31; seconds++) {
    socket.raw("\n");
    await pass(1000);
  }
  expect(await outcome).toBe("timeout");
});
