import type { RoomDetails } from "./api.js";

/** One part of the selected room's page. */
export interface Panel {
  /** Another room was selected, or none: forget the last one. */
  reset?(): void;
  /** Called about once a second, and after each order. */
  show(room: RoomDetails): void;
}

/** Gives the selected room an order, below its own path, and shows the outcome. */
export type Order = (method: "POST" | "DELETE", path: string, body?: object) => void;
