/** The figures of a room; totals are over all its connections. Later versions may add more. */
export interface Stats {
  /** With STOMP's framing and without the WebSocket's. */
  readonly bytesReceived: number;
  /** How often the client has asked for the whole world. */
  readonly resyncs: number;
  /** How many of those were because a checksum did not match. */
  readonly checksumFailures: number;
  /** How often it has resumed on a new connection. */
  readonly reconnects: number;
  /** The median of the last five pings; 0 before the first is answered. */
  readonly roundTripMs: number;
  /** The mean deviation of the ticks' arrival times. */
  readonly jitterMs: number;
  /** How many of the server's ticks proved a prediction wrong. */
  readonly corrections: number;
}
