import { parseExactly, type Value } from "./json.js";

// The bodies are those of docs/http.md.
export interface RoomType {
  name: string;
  properties: Record<string, string[]>;
}

export interface Room {
  id: string;
  type: string;
  state: string;
  paused: boolean;
  locked: boolean;
  private: boolean;
  invite?: string;
  properties: Record<string, string>;
  tick: number;
  tickRate: number;
  revision: number;
  players: number;
  maxPlayers: number;
  spectators: number;
  entities: number;
  bytesSent: number;
  tickMicros: number;
}

export interface Seat {
  playerId: string;
  name: string;
  entity: number;
  spectator: boolean;
  connected: boolean;
}

export interface RoomDetails extends Room {
  seats: Seat[];
  bytesByComponent: Record<string, number>;
}

export interface EntityState {
  id: number;
  parent: number | null;
  components: Record<string, Value>;
}

export interface WorldState {
  tick: number;
  singletons: Record<string, Value>;
  entities: EntityState[];
}

const TIMEOUT_MS = 15_000;

/** A refusal by the server, or with the code "unreachable" no usable answer. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(failure: unknown, code: string): boolean {
  return failure instanceof Problem && failure.code === code;
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

export function roomPath(id: string): string {
  return `/rooms/${encodeURIComponent(id)}`;
}

/** Calls the admin routes with one token. */
export class AdminApi {
  constructor(
    private readonly token: string,
    private readonly onUnauthorized: () => void = () => {},
  ) {}

  async call<T>(method: "GET" | "POST" | "DELETE", path: string, body?: object): Promise<T> {
    let response: Response;
    let answer: unknown;
    try {
      response = await fetch(`/api/admin${path}`, {
        method,
        headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      answer = parseExactly((await response.text()) || "{}");
    } catch {
      throw new Problem("unreachable", "The server does not answer. Check that it is running.");
    }
    if (response.ok) return answer as T;
    if (response.status === 401) this.onUnauthorized();
    const { code, detail } = answer as { code?: string; detail?: string };
    throw new Problem(code ?? "unreachable", detail ?? `/api/admin answered with status ${response.status}.`);
  }
}
