// The selected room is in the address, so that a reload, a link and the back button all work.

export function selectedRoom(): string | undefined {
  return /^#room=([\w-]+)$/.exec(location.hash)?.[1];
}

export function linkTo(roomId: string): string {
  return `#room=${roomId}`;
}
