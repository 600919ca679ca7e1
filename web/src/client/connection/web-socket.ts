// For browsers, the package's "browser" export condition swaps in a stub of a few lines.
import NodeWebSocket from "ws";
import type { Socket } from "./client-settings.js";

/** The platform's own WebSocket, which Node 20 lacks. */
export function openSocket(url: string, protocols: string[]): Socket {
  return typeof WebSocket === "function" ? new WebSocket(url, protocols) : new NodeWebSocket(url, protocols);
}
