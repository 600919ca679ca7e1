CREATE TABLE tickwire_secrets (
    name  text PRIMARY KEY,
    value text NOT NULL
);

CREATE TABLE tickwire_nodes (
    id          text PRIMARY KEY,
    public_url  text,
    game_url    text,
    transports  text NOT NULL,
    draining    boolean NOT NULL,
    rooms       integer NOT NULL,
    players     integer NOT NULL,
    max_rooms   integer NOT NULL,
    lease_until bigint NOT NULL
);

CREATE TABLE tickwire_rooms (
    seq         integer PRIMARY KEY,
    id          text NOT NULL UNIQUE,
    owner       text,
    heir        text,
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

-- Apart from the rooms, so that a search for orphans reads none of these pages.
CREATE TABLE tickwire_checkpoints (
    room_id text PRIMARY KEY REFERENCES tickwire_rooms (id) ON DELETE CASCADE,
    data    blob NOT NULL
);
