type Target = { type: string; private?: true; key?: string } | { invite: string } | { roomId: string };

/** What a player asks of matchmaking. Immutable: each method returns a new request. */
export class MatchRequest {
  private constructor(
    private readonly target: Target,
    private readonly properties?: Readonly<Record<string, string>>,
    private readonly spectate = false,
  ) {}

  /** A seat that the player holds in a room of this type, else the fullest public room, else a new one. */
  static type(type: string): MatchRequest {
    return new MatchRequest({ type });
  }

  /** The one room of this type with this key, which is created or woken if need be. */
  static keyed(type: string, key: string): MatchRequest {
    return new MatchRequest({ type, key });
  }

  /** A new private room of this type, with an invite code. */
  static newPrivate(type: string): MatchRequest {
    return new MatchRequest({ type, private: true });
  }

  /** The room with this invite code, typed in any case and with any spaces or dashes. */
  static invite(code: string): MatchRequest {
    return new MatchRequest({ invite: code });
  }

  /** A public room from the list, or any room in which the player has a seat. */
  static room(roomId: string): MatchRequest {
    return new MatchRequest({ roomId });
  }

  /** Only a room with this value for one of its type's properties; a new room gets the value. */
  with(property: string, value: string): MatchRequest {
    return new MatchRequest(this.target, { ...this.properties, [property]: value }, this.spectate);
  }

  /** To watch and not to play. A spectator never causes a room to be created. */
  asSpectator(): MatchRequest {
    return new MatchRequest(this.target, this.properties, true);
  }

  /** @internal Whether asking again can give another room that others play in. */
  get isByType(): boolean {
    return "type" in this.target && !this.target.private && this.target.key === undefined;
  }

  /** @internal The body of `POST /matches`. */
  toJSON(): object {
    return { ...this.target, properties: this.properties, spectate: this.spectate };
  }
}
