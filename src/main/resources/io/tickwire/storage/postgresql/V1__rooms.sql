-- Times are milliseconds since 1970 by the database's clock.

CREATE TABLE tickwire_secrets (
    name  text PRIMARY KEY,
    value text NOT NULL
);

CREATE TABLE tickwire_nodes (
    id          text COLLATE "C" PRIMARY KEY,
    public_url  text,
    game_url    text,
    transports  text NOT NULL,
    draining    boolean NOT NULL,
    rooms       integer NOT NULL,
    players     integer NOT NULL,
    max_rooms   integer NOT NULL,
    lease_until bigint NOT NULL
) WITH (fillfactor = 50);

CREATE TABLE tickwire_rooms (
    seq         bigint GENERATED ALWAYS AS IDENTITY,
    id          text PRIMARY KEY,
    owner       text COLLATE "C",
    heir        text COLLATE "C",
    epoch       bigint NOT NULL,
    type        text NOT NULL,
    listed      boolean NOT NULL,
    invite      text UNIQUE,
    permanent   boolean NOT NULL,
    startup_key text UNIQUE,
    seed        bigint NOT NULL,
    problem     text,
    properties  text NOT NULL
);

-- Apart from the rooms, so that a search for orphans reads none of these pages. They are left half empty so that a
-- rewrite stays on its page and touches no index.
CREATE TABLE tickwire_checkpoints (
    room_id text PRIMARY KEY REFERENCES tickwire_rooms (id) ON DELETE CASCADE,
    data    bytea NOT NULL
) WITH (fillfactor = 50);
ALTER TABLE tickwire_checkpoints ALTER data SET STORAGE EXTERNAL;

-- Messages between nodes that are too large for a notification.
CREATE UNLOGGED TABLE tickwire_parcels (
    id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sent bigint NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE tickwire_parcels ALTER data SET STORAGE EXTERNAL;

CREATE TABLE tickwire_recordings (
    id         text COLLATE "C" PRIMARY KEY,
    bytes      bigint NOT NULL,
    modified   bigint NOT NULL,
    live_until bigint NOT NULL
) WITH (fillfactor = 70);

CREATE TABLE tickwire_recording_pieces (
    recording_id text COLLATE "C" REFERENCES tickwire_recordings (id) ON DELETE CASCADE,
    start        bigint,
    data         bytea NOT NULL,
    PRIMARY KEY (recording_id, start)
);
