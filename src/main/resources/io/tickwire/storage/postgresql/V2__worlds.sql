-- Times are milliseconds since 1970 by the nodes' clocks. The indexes are partial so that nothing which a node does
-- regularly passes over sleeping rooms, absent players or settled messages.

ALTER TABLE tickwire_rooms ADD room_key text;
ALTER TABLE tickwire_rooms ADD asleep_since bigint;
ALTER TABLE tickwire_rooms ADD wake_at bigint;
CREATE UNIQUE INDEX tickwire_rooms_key ON tickwire_rooms (type, room_key) WHERE room_key IS NOT NULL;
CREATE INDEX tickwire_rooms_awake ON tickwire_rooms (seq) WHERE asleep_since IS NULL;
CREATE INDEX tickwire_rooms_asleep ON tickwire_rooms (type, seq) WHERE asleep_since IS NOT NULL;
CREATE INDEX tickwire_rooms_listed ON tickwire_rooms (type, seq)
    WHERE asleep_since IS NOT NULL AND listed AND room_key IS NULL;
CREATE INDEX tickwire_rooms_alarm ON tickwire_rooms (wake_at, seq) WHERE wake_at IS NOT NULL;
CREATE INDEX tickwire_rooms_seq ON tickwire_rooms (seq);

-- A checkpoint cannot delete changes that were committed while its statement waited for the room, as after a write whose
-- answer was lost. So it draws a number too, and only changes with a higher one count.
CREATE SEQUENCE tickwire_change_numbers;
ALTER TABLE tickwire_checkpoints ADD changes_after bigint NOT NULL DEFAULT 0;

CREATE TABLE tickwire_changes (
    seq     bigint NOT NULL DEFAULT nextval('tickwire_change_numbers'),
    room_id text NOT NULL REFERENCES tickwire_rooms (id) ON DELETE CASCADE,
    data    bytea NOT NULL,
    PRIMARY KEY (room_id, seq)
);

CREATE TABLE tickwire_earlier_saves (
    room_id   text NOT NULL REFERENCES tickwire_rooms (id) ON DELETE CASCADE,
    saved_at  bigint NOT NULL,
    exchanged boolean NOT NULL,
    data      bytea NOT NULL,
    PRIMARY KEY (room_id, saved_at)
);
ALTER TABLE tickwire_earlier_saves ALTER data SET STORAGE EXTERNAL;

CREATE TABLE tickwire_players (
    id          text COLLATE "C" PRIMARY KEY,
    room_id     text REFERENCES tickwire_rooms (id) ON DELETE SET NULL,
    token       bigint NOT NULL,
    name        text NOT NULL,
    folded_name text COLLATE "C" NOT NULL
);
CREATE INDEX tickwire_players_room ON tickwire_players (room_id) WHERE room_id IS NOT NULL;
CREATE INDEX tickwire_players_name ON tickwire_players (folded_name, id);

CREATE TABLE tickwire_player_data (
    player_id text COLLATE "C" NOT NULL REFERENCES tickwire_players (id) ON DELETE CASCADE,
    component text NOT NULL,
    data      bytea NOT NULL,
    PRIMARY KEY (player_id, component)
);

-- The room is the one that is to get the message. There is none once it is settled, while no room holds its player, and
-- if it is for a room that does not exist.
CREATE TABLE tickwire_messages (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    recipient       text NOT NULL,
    idempotency_key text NOT NULL,
    for_player      boolean NOT NULL,
    room_id         text REFERENCES tickwire_rooms (id) ON DELETE SET NULL,
    type            text NOT NULL,
    sent_at         bigint NOT NULL,
    due_at          bigint,
    attempts        integer NOT NULL DEFAULT 0,
    problem         text,
    settled_at      bigint,
    refusal_code    text,
    refusal_message text,
    reply           bytea,
    data            bytea,
    UNIQUE (recipient, idempotency_key)
);
CREATE INDEX tickwire_messages_routed ON tickwire_messages (id) WHERE room_id IS NOT NULL;
CREATE INDEX tickwire_messages_room ON tickwire_messages (room_id) WHERE room_id IS NOT NULL;
CREATE INDEX tickwire_messages_waiting ON tickwire_messages (recipient) WHERE settled_at IS NULL;
CREATE INDEX tickwire_messages_settled ON tickwire_messages (settled_at) WHERE settled_at IS NOT NULL;
CREATE INDEX tickwire_messages_stuck ON tickwire_messages (id)
    WHERE settled_at IS NULL AND (problem IS NOT NULL OR (room_id IS NULL AND NOT for_player));

CREATE TABLE tickwire_publications (
    seq          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id           text NOT NULL UNIQUE,
    room_id      text NOT NULL,
    java_type    text NOT NULL,
    published_at bigint NOT NULL,
    due_at       bigint,
    attempts     integer NOT NULL DEFAULT 0,
    problem      text,
    data         bytea NOT NULL
);
