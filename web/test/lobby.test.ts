import { expect, test } from "vitest";
import { MatchRequest, Refusal, TickwireClient } from "../src/index.js";
import { FakeServer, MATCH, pass, useVirtualTime } from "./fake-server.js";

useVirtualTime();

test("a match request becomes the body of its route", async () => {
  const server = new FakeServer();
  await server.client().match(MatchRequest.newPrivate("arena").with("mode", "teams"));
  await server.client().match(MatchRequest.invite("AB-12").asSpectator());
  expect(server.requests.map(({ token, body }) => [token, body])).toEqual([
    ["Bearer secret", { type: "arena", private: true, properties: { mode: "teams" }, spectate: false }],
    ["Bearer secret", { invite: "AB-12", spectate: true }],
  ]);
});

test.each([
  ["room-full", () => [409, { code: "room-full", detail: "Full" }]],
  ["disconnected", () => [502, "<html>"]],
  ["protocol", () => [200, {}]],
  [
    "disconnected",
    () => {
      throw new TypeError("fetch failed");
    },
  ],
])("a failed request is the Refusal %s", async (code, route) => {
  const server = new FakeServer();
  server.routes["POST /api/matches"] = route;
  const failure = await server
    .client()
    .join("arena")
    .catch((refusal) => refusal);
  expect([failure instanceof Refusal, failure.code]).toEqual([true, code]);
});

test("a bad address or token is refused before anything is sent, without showing the token", async () => {
  expect(() => new TickwireClient({ server: "localhost:8080" })).toThrow("looks like http://localhost:8080");
  const server = new FakeServer();
  const failure = await server
    .client({ token: () => "se\ncret" })
    .join(MATCH)
    .catch((refusal) => refusal);
  expect([failure.code, failure.message.includes("cret"), server.sockets]).toEqual(["unauthorized", false, []]);
});

test("a queue is polled every second until a match forms", async () => {
  const server = new FakeServer();
  const match = server.client().queue("duel");
  await pass(2500);
  server.routes["POST /api/queue"] = () => [200, MATCH];
  await pass(500);
  expect([await match, server.requests.length]).toEqual([MATCH, 4]);
});

test.each([
  ["timeout", 1500],
  ["left", Infinity],
])("a wait that ends as %s leaves the queue", async (code, timeoutMs) => {
  const server = new FakeServer();
  const abort = new AbortController();
  const outcome = server
    .client()
    .queue("duel", {}, { timeoutMs, signal: abort.signal })
    .catch((refusal) => refusal.code);
  await pass(1600);
  abort.abort();
  expect([await outcome, server.requests.at(-1).route]).toEqual([code, "DELETE /api/queue"]);
});

/** Matchmaking offers these rooms in turn, and the last for ever. All but `open` refuse. */
function refusing(rooms, header = "try-another:true\n") {
  const server = new FakeServer();
  const offered = () => rooms[Math.min(server.requests.length, rooms.length) - 1];
  server.routes["POST /api/matches"] = () =>
    offered() ? [200, { ...MATCH, roomId: offered() }] : [503, { code: "server-full" }];
  server.onDial = (socket) => {
    if (offered() === "open") socket.welcome();
    else socket.accept().raw(`ERROR\ncode:started\n${header}\n\0`);
  };
  return server;
}

test("one join by type passes the rooms that refuse", async () => {
  const room = refusing(["a", "b", "open"]).client().join("arena");
  await pass();
  expect((await room).match.roomId).toBe("open");
});

test.each([
  ["a room has the last word", refusing(["a", "open"], ""), "arena", 1],
  ["the room was named", refusing(["a", "open"]), MatchRequest.invite("AB"), 1],
  ["a new private room refuses", refusing(["a", "open"]), MatchRequest.newPrivate("arena"), 1],
  ["a room comes up again", refusing(["a", "b", "a", "open"]), "arena", 3],
  ["there is no other room", refusing(["a", undefined]), "arena", 2],
  ["32 rooms have refused", refusing(Array.from({ length: 50 }, (_, i) => `r${i}`)), "arena", 32],
])("a join ends with the game's refusal when %s", async (_, server, target, requests) => {
  const outcome = server
    .client()
    .join(target)
    .catch((refusal) => refusal.code);
  await pass();
  expect([await outcome, server.requests.length]).toEqual(["started", requests]);
});

test("a match without an address is refused by name", async () => {
  await expect(new FakeServer().client().join({ roomId: "r1" })).rejects.toThrow("needs a roomId and a url");
});
