// What is selected is in the address, so that a reload, a link and the back button all work.

export function selectedRoom(): string | undefined {
  return /^#room=([\w-]+)$/.exec(location.hash)?.[1];
}

export function linkTo(roomId: string): string {
  return `#room=${roomId}`;
}

export function showsRecordings(): boolean {
  return /^#recordings(=|$)/.test(location.hash);
}

export function showsNodes(): boolean {
  return location.hash === "#nodes";
}

export function showsUnreadable(): boolean {
  return location.hash === "#unreadable";
}

export function showsRoom(): boolean {
  return !showsRecordings() && !showsNodes() && !showsUnreadable();
}

export function selectedRecording(): string | undefined {
  return /^#recordings=([\w.-]+)$/.exec(location.hash)?.[1];
}

export function linkToRecordings(id?: string): string {
  return id ? `#recordings=${id}` : "#recordings";
}
