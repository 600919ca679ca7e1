import { Client, TickerStrategy, Versions, type IStompSocket } from "@stomp/stompjs";
import { describe, Refusal } from "../protocol/refusal.js";
import type { Match } from "./lobby.js";
import type { Settings, Socket, Stats } from "./settings.js";

const HEART_BEAT_MS = 5000;
const SILENT_INTERVALS = 3;
const OPEN = 1;

/** One connection to a room. What arrives waits for `next`, and `wake` says that something has. */
export class StompSession {
  private readonly destination: string;
  private readonly inbox: Uint8Array[] = [];
  private socket: Socket | undefined;
  private stomp: Client | undefined;
  private over: Refusal | undefined;

  constructor(
    settings: Settings,
    match: Match,
    private readonly session: number | undefined,
    private readonly stats: Stats,
    private readonly wake: () => void,
  ) {
    this.destination = `/room/${match.roomId}`;
    // The game's token supplier may well fail while the network is down: one more failed attempt.
    this.open(settings, match.url).catch((failure: unknown) => {
      this.fail(
        failure instanceof Refusal ? failure : new Refusal("disconnected", `Cannot connect: ${describe(failure)}`),
      );
    });
  }

  /** The next MESSAGE's body, if one has come. Throws a Refusal once the connection is over. */
  next(): Uint8Array | undefined {
    if (this.inbox.length === 0 && this.over) throw this.over;
    return this.inbox.shift();
  }

  send(body: Uint8Array): void {
    if (this.stomp?.connected) this.stomp.publish({ destination: this.destination, binaryBody: body });
  }

  /** Gives up the seat. */
  unsubscribe(): void {
    if (this.stomp?.connected) this.stomp.unsubscribe("0");
  }

  close(): void {
    this.over ??= new Refusal("disconnected", "The connection was closed here");
    void this.stomp?.deactivate({ force: true });
    this.socket?.close();
    this.socket = undefined;
  }

  private async open(settings: Settings, url: string): Promise<void> {
    const token = await settings.token();
    if (this.over) return;
    this.socket = settings.webSocket(url, ["v12.stomp"]);
    const tapped = this.tap(this.socket, url);
    const stomp = new Client({
      webSocketFactory: () => tapped,
      stompVersions: new Versions([Versions.V1_2]),
      connectHeaders: { host: new URL(url).hostname, Authorization: `Bearer ${token}` },
      reconnectDelay: 0,
      heartbeatIncoming: HEART_BEAT_MS,
      heartbeatOutgoing: HEART_BEAT_MS,
      heartbeatToleranceMultiplier: SILENT_INTERVALS,
      // A hidden tab's own timers may run only once a minute.
      heartbeatStrategy: TickerStrategy.Worker,
      discardWebsocketOnCommFailure: true,
      onHeartbeatLost: () => {
        this.fail(new Refusal("disconnected", "The server has gone silent"));
      },
      onStompError: ({ headers }) => {
        this.over ??= new Refusal(headers["code"] ?? "protocol", headers["message"] ?? "");
      },
      onConnect: () => {
        const resume: Record<string, string> = this.session === undefined ? {} : { session: String(this.session) };
        stomp.subscribe(
          this.destination,
          (message) => {
            if (!this.over) this.inbox.push(message.binaryBody);
          },
          { id: "0", ...resume },
        );
      },
    });
    this.stomp = stomp;
    stomp.activate();
  }

  /**
   * Stands between stompjs and the socket, to count bytes, to run the room outside the parser, and to
   * hang up without waiting for the server yet without losing an UNSUBSCRIBE that is still buffered.
   */
  private tap(socket: Socket, url: string): IStompSocket {
    let ended = false;
    const tapped: IStompSocket = {
      url,
      onopen: null,
      onmessage: null,
      onerror: null,
      onclose: null,
      get readyState() {
        return socket.readyState;
      },
      send(data) {
        if (socket.readyState === OPEN) socket.send(data as string | ArrayBuffer);
      },
      close: () => tapped.terminate?.(),
      terminate() {
        if (ended) return;
        ended = true;
        tapped.onclose?.({});
      },
    };
    const lose = (cause: string) => {
      tapped.terminate?.();
      this.fail(new Refusal("disconnected", `The connection is lost: ${cause}`));
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      if (!this.over) tapped.onopen?.();
    };
    socket.onmessage = (event: { data: string | ArrayBuffer }) => {
      if (this.over) return;
      this.stats.bytesReceived += typeof event.data === "string" ? event.data.length : event.data.byteLength;
      tapped.onmessage?.(event);
      this.wake();
    };
    socket.onerror = (event?: { message?: string }) => {
      lose(event?.message ?? "the socket failed");
    };
    socket.onclose = (event?: { code?: number }) => {
      lose(`the socket closed with code ${event?.code ?? "unknown"}`);
    };
    return tapped;
  }

  private fail(refusal: Refusal): void {
    if (this.over) return;
    this.over = refusal;
    this.wake();
  }
}
