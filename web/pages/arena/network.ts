import type { ClientRoom } from "tickwire";
import { byId } from "../shared/dom.js";
import type { Faults } from "../shared/faults.js";

/** Wires the overlay's controls. */
export function offerFaults(faults: Faults): void {
  byId("network", HTMLDetailsElement).open = innerWidth >= 640;
  const latency = byId("latency", HTMLInputElement);
  latency.oninput = () => {
    faults.latencyMs = latency.valueAsNumber;
    byId("added", HTMLElement).textContent = latency.value;
  };
  byId("drop", HTMLButtonElement).onclick = () => {
    faults.drop();
  };
  byId("cut", HTMLButtonElement).onclick = () => {
    faults.cut();
  };
}

/** Returns what refreshes the overlay's figures. */
export function meter(room: ClientRoom): () => void {
  const show = (id: string, value: number): void => {
    byId(id, HTMLElement).textContent = String(Math.round(value));
  };
  let last = { at: performance.now(), bytes: room.stats.bytesReceived };
  return () => {
    const { bytesReceived, roundTripMs, resyncs, corrections } = room.stats;
    const elapsed = performance.now() - last.at;
    if (elapsed >= 1000) {
      show("rate", ((bytesReceived - last.bytes) * 1000) / elapsed);
      last = { at: performance.now(), bytes: bytesReceived };
    }
    show("rtt", roundTripMs);
    show("revision", room.revision);
    show("corrections", corrections);
    show("resyncs", resyncs);
  };
}
