"""The database's layout, as the steps from an empty one."""

# The schema's version is the number of these that have run. Only ever append.
MIGRATIONS = (
    """
    CREATE TABLE server (id TEXT NOT NULL);
    INSERT INTO server (id) VALUES (lower(hex(randomblob(8))));

    CREATE TABLE mansions (digest TEXT PRIMARY KEY, json TEXT NOT NULL);

    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        rules INTEGER NOT NULL,
        mansion TEXT NOT NULL REFERENCES mansions,
        coin INTEGER NOT NULL CHECK (coin IN (0, 1)),
        notebook INTEGER NOT NULL,
        clock REAL,
        computer TEXT,
        listed INTEGER NOT NULL,
        name0 TEXT NOT NULL,
        name1 TEXT,
        key0 BLOB NOT NULL,
        key1 BLOB,
        score0 INTEGER NOT NULL,
        score1 INTEGER NOT NULL,
        rematch TEXT,
        seated_at INTEGER NOT NULL,
        ended_at INTEGER
    );
    CREATE INDEX unfinished ON games (seated_at) WHERE ended_at IS NULL;

    CREATE TABLE actions (
        game INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        room TEXT,
        by_clock INTEGER NOT NULL,
        at INTEGER NOT NULL,
        PRIMARY KEY (game, seq)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE games ADD COLUMN strength INTEGER;
    ALTER TABLE games ADD COLUMN lesson INTEGER;
    UPDATE games SET strength = CASE computer WHEN 'easy' THEN 1 WHEN 'normal' THEN 3 ELSE 6 END
        WHERE computer IS NOT NULL;
    """,
    """
    ALTER TABLE games ADD COLUMN lobby TEXT;
    ALTER TABLE games ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN offer_seat INTEGER;
    ALTER TABLE games ADD COLUMN offer_key BLOB;
    CREATE INDEX in_lobby ON games (lobby, name1 IS NULL, seated_at)
        WHERE lobby IS NOT NULL AND ended_at IS NULL;
    CREATE INDEX by_creator ON games (key0) WHERE ended_at IS NULL;

    CREATE TABLE chat (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    """,
    # Players. A seat may now have many tokens, and a rematch reads its series' chat in place of a copy.
    # An older game's `turn` is null until its progress is first stored.
    """
    ALTER TABLE server ADD COLUMN uptime INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE server ADD COLUMN address TEXT;
    ALTER TABLE actions ADD COLUMN ahead INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        seen_at INTEGER NOT NULL,
        listed_at INTEGER,
        linked_at INTEGER,
        operator_linked_at INTEGER
    );
    CREATE INDEX listed ON players (listed_at);
    CREATE INDEX last_seen ON players (seen_at);

    CREATE TABLE devices (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        key_hash BLOB NOT NULL UNIQUE,
        admission BLOB,
        has_shared INTEGER NOT NULL,
        topic TEXT,
        lang TEXT,
        alerts_day INTEGER NOT NULL DEFAULT 0,
        alerts_sent INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX devices_of ON devices (player);

    CREATE TABLE links (
        hash BLOB PRIMARY KEY,
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        made_at INTEGER NOT NULL,
        by_operator INTEGER NOT NULL,
        admits INTEGER NOT NULL
    );
    CREATE INDEX links_of ON links (player);
    CREATE INDEX links_by_age ON links (made_at);

    CREATE TABLE new_games (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        series INTEGER NOT NULL,

        rules INTEGER NOT NULL,
        mansion TEXT NOT NULL REFERENCES mansions,
        coin INTEGER NOT NULL CHECK (coin IN (0, 1)),
        notebook INTEGER NOT NULL,
        clock REAL,
        days INTEGER,
        strength INTEGER,
        lesson INTEGER,
        listed INTEGER NOT NULL,
        lobby TEXT,
        gives_way INTEGER NOT NULL DEFAULT 0,

        name0 TEXT NOT NULL,
        name1 TEXT,
        player0 TEXT REFERENCES players ON DELETE SET NULL,
        player1 TEXT REFERENCES players ON DELETE SET NULL,
        invited TEXT REFERENCES players ON DELETE SET NULL,
        invited_name TEXT,
        seated_at INTEGER NOT NULL,
        score0 INTEGER NOT NULL,
        score1 INTEGER NOT NULL,
        hinted INTEGER NOT NULL,
        said INTEGER NOT NULL,
        spoke_last INTEGER,
        offer_seat INTEGER,
        rematch TEXT,
        ahead0 TEXT,
        ahead1 TEXT,

        turn INTEGER,
        awaits0 INTEGER,
        awaits1 INTEGER,
        awaited_since INTEGER,
        hits_taken0 INTEGER,
        hits_taken1 INTEGER,
        winner INTEGER,
        ending TEXT,
        ended_at INTEGER
    );
    WITH RECURSIVE chain (game, next, series) AS (
        SELECT id, rematch, id FROM games WHERE code NOT IN (SELECT rematch FROM games WHERE rematch NOT NULL)
        UNION SELECT id, rematch, series FROM chain JOIN games ON code = next
    ), firsts AS (SELECT game, min(series) AS series FROM chain GROUP BY game)
    INSERT INTO new_games (
        id, code, series, said, spoke_last,
        rules, mansion, coin, notebook, clock, strength, lesson, listed, lobby,
        name0, name1, seated_at, score0, score1, hinted, offer_seat, rematch, ended_at
    ) SELECT
        id, code, ifnull(series, id), (SELECT ifnull(max(number), 0) FROM chat WHERE chat.game = id),
        (SELECT seat FROM chat WHERE chat.game = id ORDER BY number DESC LIMIT 1),
        rules, mansion, coin, notebook, clock, strength, lesson, listed, lobby,
        name0, name1, seated_at, score0, score1, hinted, offer_seat, rematch, ended_at
    FROM games LEFT JOIN firsts ON game = id;

    CREATE TABLE tokens (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        hash BLOB NOT NULL,
        seat INTEGER NOT NULL,
        device INTEGER REFERENCES devices ON DELETE CASCADE,
        PRIMARY KEY (game, hash)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO tokens (game, hash, seat)
        SELECT id, key0, 0 FROM games UNION ALL SELECT id, key1, 1 FROM games WHERE key1 NOT NULL;
    CREATE INDEX by_hash ON tokens (hash) WHERE seat = 0;
    CREATE INDEX tokens_of ON tokens (device) WHERE device NOT NULL;

    DROP TABLE games;
    ALTER TABLE new_games RENAME TO games;
    CREATE INDEX in_series ON games (series);
    CREATE INDEX unjoined ON games (seated_at) WHERE name1 IS NULL;
    CREATE INDEX in_lobby ON games (name1 IS NULL, gives_way DESC, seated_at)
        WHERE lobby = 'anyone' AND ended_at IS NULL AND invited IS NULL;
    CREATE INDEX games_of0 ON games (player0, ended_at) WHERE player0 NOT NULL;
    CREATE INDEX games_of1 ON games (player1, ended_at) WHERE player1 NOT NULL;
    CREATE INDEX unfinished0 ON games (player0, coalesce(strength, lesson) IS NULL)
        WHERE player0 NOT NULL AND ended_at IS NULL;
    CREATE INDEX offers0 ON games (player0) WHERE offer_seat IS NOT NULL AND rematch IS NULL;
    CREATE INDEX offers1 ON games (player1) WHERE offer_seat IS NOT NULL AND rematch IS NULL;
    CREATE INDEX challenges ON games (invited) WHERE invited NOT NULL;
    CREATE INDEX results ON games (ended_at, id, winner, player0, player1, lobby)
        WHERE lobby = 'anyone' AND winner IS NOT NULL AND player0 != player1;

    ALTER TABLE chat ADD COLUMN series INTEGER;
    UPDATE chat SET series = (SELECT series FROM games WHERE id = game);
    CREATE INDEX chat_of ON chat (series, number);

    CREATE TABLE alerts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        device INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE ON UPDATE CASCADE,
        game INTEGER REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        due INTEGER NOT NULL,
        tries INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, device, kind)
    );
    CREATE INDEX by_time ON alerts (due);
    CREATE INDEX alerts_of ON alerts (device);

    CREATE TABLE removals (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT, player TEXT);
    """,
)
