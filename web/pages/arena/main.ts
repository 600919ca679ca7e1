import { byId } from "../shared/dom.js";
import { host } from "../shared/lobby.js";
import { play } from "./game.js";

host({
  type: "arena",
  join: (client, request, anyRoom) =>
    client.join(anyRoom ? request.with("mode", byId("mode", HTMLSelectElement).value) : request),
  resume: (client) => client.resume(),
  play,
});
