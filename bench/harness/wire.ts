import { randomBytes } from "node:crypto";
import { connect, type Socket } from "node:net";

const [CONTINUATION, BINARY, CLOSE, PING, PONG] = [0, 2, 8, 9, 10];
const FINAL = 0x80;

/** Reads are handled one at a time, so all sockets share a buffer. */
const inbox = Buffer.allocUnsafe(1 << 16);

/** A client's WebSocket frame. Masking it once lets it be sent many times. */
export function frame(payload: Uint8Array, opcode = BINARY): Buffer {
  const { length } = payload;
  const size = length < 126 ? [0x80 | length] : [0x80 | 126, length >> 8, length & 255];
  const mask = randomBytes(4);
  return Buffer.from([FINAL | opcode, ...size, ...mask, ...payload.map((byte, i) => byte ^ mask[i & 3])]);
}

export interface Listener {
  opened(): void;
  /** The bytes are only lent. */
  received(bytes: Buffer, start: number, end: number): void;
  failed(failure: Error): void;
}

/** The least WebSocket client that will do: it copies and allocates nothing for a message, unlike a library's. */
export class Wire {
  /** All that crossed the socket, WebSocket's framing included. */
  bytesRead = 0;
  bytesWritten = 0;
  private readonly socket: Socket;
  private upgraded = false;
  private rest: Buffer | undefined;
  private fragments: Buffer[] = [];

  constructor(
    url: URL,
    private readonly listener: Listener,
  ) {
    const onread = { buffer: inbox, callback: (length: number) => this.read(length) };
    this.socket = connect({ host: "127.0.0.1", port: Number(url.port), noDelay: true, onread });
    this.socket.on("error", (failure) => listener.failed(failure));
    this.socket.on("end", () => listener.failed(new Error("The server hung up")));
    this.socket.write(
      `GET ${url.pathname}${url.search} HTTP/1.1\r\nHost: ${url.host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n\r\n`,
    );
  }

  write(framed: Buffer): void {
    this.bytesWritten += framed.length;
    this.socket.write(framed);
  }

  close(): void {
    this.socket.destroy();
  }

  private read(length: number): boolean {
    this.bytesRead += length;
    const bytes = this.rest ? Buffer.concat([this.rest, inbox.subarray(0, length)]) : inbox;
    const end = this.rest ? bytes.length : length;
    let at = this.upgraded ? 0 : this.upgrade(bytes.subarray(0, end));
    while (this.upgraded && at + 2 <= end) {
      const short = bytes[at + 1];
      const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
      if (start > end) break;
      const stop =
        start + (short < 126 ? short : short === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6));
      if (stop > end) break;
      this.handle(bytes[at], bytes, start, stop);
      at = stop;
    }
    this.rest = at < end ? Buffer.from(bytes.subarray(at, end)) : undefined;
    return true;
  }

  private upgrade(bytes: Buffer): number {
    const blank = bytes.indexOf("\r\n\r\n");
    if (blank < 0) return 0;
    const head = bytes.toString("latin1", 0, blank);
    this.upgraded = head.startsWith("HTTP/1.1 101");
    if (this.upgraded) this.listener.opened();
    else this.listener.failed(new Error(`The upgrade was refused: ${head}`));
    return blank + 4;
  }

  private handle(first: number, bytes: Buffer, start: number, end: number): void {
    const opcode = first & 15;
    if (opcode === PING) {
      this.write(frame(bytes.subarray(start, end), PONG));
    } else if (opcode === CLOSE) {
      this.listener.failed(new Error(`The server closed with ${bytes.readUInt16BE(start)}`));
      this.socket.end(frame(bytes.subarray(start, end), CLOSE));
    } else if (first & FINAL && opcode !== CONTINUATION) {
      this.listener.received(bytes, start, end);
    } else {
      this.fragments.push(Buffer.from(bytes.subarray(start, end)));
      if (!(first & FINAL)) return;
      const whole = Buffer.concat(this.fragments.splice(0));
      this.listener.received(whole, 0, whole.length);
    }
  }
}
