PRAGMA application_id = 1381387858;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE actions (
        game INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        room TEXT,
        by_clock INTEGER NOT NULL,
        at INTEGER NOT NULL, ahead INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, seq)
    ) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,1,0,'start','foyer',0,1798706396,0);
INSERT INTO "actions" VALUES(1,2,1,'start','kitchen',0,1798706396,0);
INSERT INTO "actions" VALUES(1,3,0,'set_trap',NULL,0,1798706396,0);
INSERT INTO "actions" VALUES(1,4,0,'end_turn',NULL,0,1798706396,0);
INSERT INTO "actions" VALUES(1,5,1,'resign',NULL,0,1798706396,0);
INSERT INTO "actions" VALUES(2,1,0,'start','foyer',0,1798706396,0);
INSERT INTO "actions" VALUES(2,2,1,'start','kitchen',0,1798706396,0);
INSERT INTO "actions" VALUES(2,3,0,'set_trap',NULL,0,1798706396,0);
INSERT INTO "actions" VALUES(2,4,0,'end_turn',NULL,0,1798706396,0);
INSERT INTO "actions" VALUES(2,5,1,'end_turn',NULL,0,1798706396,0);
CREATE TABLE alerts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        device INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE ON UPDATE CASCADE,
        game INTEGER REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        due INTEGER NOT NULL,
        tries INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, device, kind)
    );
INSERT INTO "alerts" VALUES(4,1687904443438770576,2,'deadline',172800,0);
INSERT INTO "alerts" VALUES(5,1687904443438770576,3,'challenge',86403,1);
CREATE TABLE chat (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        text TEXT NOT NULL, series INTEGER,
        PRIMARY KEY (game, number)
    );
INSERT INTO "chat" VALUES(1,1,5,1,'یک دست دیگر؟',1);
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
INSERT INTO "devices" VALUES(165739092556534339,'5b5ae8b7a8a16950',X'56BF573B5E0AC8E74BA32887187EAEA38975DD5408BF2B19A492D421EF812B1E',X'428D2DCF16683235ADAF5300B0DD4A6CC2C1F674EFF2B44521FF0F2E4E074CCB',0,NULL,NULL,0,0);
INSERT INTO "devices" VALUES(1602292617147752117,'99129dc083157968',X'537E8A67BF53404C97A9BA23B7C7B430228564D75000F9285D9C47678E5332B9',X'41FC2E9BD265384CBC59C5F2BF4F0910E5A28FFBAE20B7A784F6C7DB58BEA34F',0,NULL,NULL,0,0);
INSERT INTO "devices" VALUES(1687904443438770576,'cb59af411013d8c2',X'049E1D0A46EE733825D169470E3396616B4BE169050B01C6D6A6C63D6909D03E',X'6F857CFD7073669FD1DEB947550587207E0B3C987A2400B5F3F74D8937AFC472',0,'noir-1c2e65e2f9a4ec71beb0fe9dbce3e655','fa',20818,1);
INSERT INTO "devices" VALUES(3530318812259004265,'cb59af411013d8c2',X'98924C22D19143D9B9AE5E11330383976337A7C59342C378AB04CCF230006755',X'098105D69EB859F5571077AB8D34F467164E029197D4346579E8F107AFFD67ED',0,NULL,NULL,0,0);
CREATE TABLE "games" (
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
INSERT INTO "games" VALUES(1,'XJ9RN',1,2,'cc5e946a6529d6c7',0,1,NULL,NULL,NULL,NULL,1,'anyone',0,'Ada','مریم','99129dc083157968','5b5ae8b7a8a16950',NULL,NULL,1798706396,0,0,0,1,1,1,NULL,NULL,NULL,2,0,0,0,0,0,0,'resigned',1798706396);
INSERT INTO "games" VALUES(2,'YF697',2,2,'cc5e946a6529d6c7',0,1,NULL,3,NULL,NULL,1,NULL,0,'Ada','Bo','99129dc083157968','cb59af411013d8c2',NULL,NULL,1798706396,0,0,0,0,NULL,NULL,NULL,NULL,'bedroom',3,1,0,0,0,0,NULL,NULL,NULL);
INSERT INTO "games" VALUES(3,'RDE9F',3,2,'cc5e946a6529d6c7',0,1,NULL,7,NULL,NULL,0,NULL,0,'مریم',NULL,'5b5ae8b7a8a16950',NULL,'cb59af411013d8c2','Bo',1798706396,0,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,0,0,0,0,NULL,NULL,NULL);
CREATE TABLE links (
        hash BLOB PRIMARY KEY,
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        made_at INTEGER NOT NULL,
        by_operator INTEGER NOT NULL,
        admits INTEGER NOT NULL
    );
CREATE TABLE mansions (digest TEXT PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "mansions" VALUES('cc5e946a6529d6c7','{"format":1,"rooms":[{"id":"bedroom","name":{"en":"Bedroom","fa":"اتاق خواب"},"floor":"upper","move":["hall","kitchen"],"shoot":["bedroom","hall","balcony"],"effect":"flood"},{"id":"hall","name":{"en":"Hall","fa":"پذیرایی"},"floor":"upper","move":["bedroom","library","balcony"],"shoot":["hall","bedroom","library","balcony"],"effect":null},{"id":"library","name":{"en":"Library","fa":"کتابخانه"},"floor":"upper","move":["hall","basement"],"shoot":["library","hall","balcony"],"effect":"trapdoor"},{"id":"balcony","name":{"en":"Balcony","fa":"بالکن"},"floor":"upper","move":["hall","foyer"],"shoot":["balcony","hall","kitchen","dining_room","foyer"],"effect":"jump"},{"id":"kitchen","name":{"en":"Kitchen","fa":"آشپزخانه"},"floor":"ground","move":["bedroom","dining_room","foyer"],"shoot":["kitchen","dining_room","foyer"],"effect":"second_wind"},{"id":"dining_room","name":{"en":"Dining Room","fa":"ناهارخوری"},"floor":"ground","move":["kitchen","foyer","basement"],"shoot":["dining_room","kitchen","foyer"],"effect":null},{"id":"foyer","name":{"en":"Foyer","fa":"سرسرا"},"floor":"ground","move":["balcony","kitchen","dining_room","basement"],"shoot":["foyer","kitchen","dining_room"],"effect":"echo"},{"id":"basement","name":{"en":"Basement","fa":"زیرزمین"},"floor":"cellar","move":["library","dining_room","foyer"],"shoot":["basement","dining_room","foyer"],"effect":"charge"}],"effects":{"second_wind":{"cost":0,"room":null,"into":null,"floor":null},"echo":{"cost":0,"room":null,"into":null,"floor":"upper"},"jump":{"cost":0,"room":"kitchen","into":null,"floor":null},"flood":{"cost":1,"room":"basement","into":null,"floor":null},"trapdoor":{"cost":1,"room":"kitchen","into":"basement","floor":null},"charge":{"cost":1,"room":null,"into":null,"floor":null}}}');
CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        seen_at INTEGER NOT NULL,
        listed_at INTEGER,
        linked_at INTEGER,
        operator_linked_at INTEGER
    );
INSERT INTO "players" VALUES('99129dc083157968','Ada','ADA',1798706396,1798706396,NULL,NULL);
INSERT INTO "players" VALUES('cb59af411013d8c2','Bo','BO',1798706396,NULL,1798706396,NULL);
INSERT INTO "players" VALUES('5b5ae8b7a8a16950','مریم','مریم',1798706396,1798706396,NULL,NULL);
CREATE TABLE removals (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT, player TEXT);
CREATE TABLE server (id TEXT NOT NULL, uptime INTEGER NOT NULL DEFAULT 0, address TEXT);
INSERT INTO "server" VALUES('d00d0e4b85351951',86401,'https://example.org/noir/');
CREATE TABLE tokens (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        hash BLOB NOT NULL,
        seat INTEGER NOT NULL,
        device INTEGER REFERENCES devices ON DELETE CASCADE,
        PRIMARY KEY (game, hash)
    ) WITHOUT ROWID;
INSERT INTO "tokens" VALUES(1,X'7CEEA1C2763876D906ACC597E22364F94DE8777A1E76A1CA4E881A991B4C91D2',1,165739092556534339);
INSERT INTO "tokens" VALUES(1,X'ACCAE2F4D3F8CBC16007A549F2A9EE95CA76B546B2911D159B130D2B6D2F7504',0,1602292617147752117);
INSERT INTO "tokens" VALUES(2,X'19D458B53CFFD8CDCD7964FAD9D6D2CA41FE924174EBB90D8AC4393B84781F91',1,3530318812259004265);
INSERT INTO "tokens" VALUES(2,X'4FF2DC70A955E54CFC66A52F5C45108A5595D885907469F88DC50B12D67A2849',0,1602292617147752117);
INSERT INTO "tokens" VALUES(3,X'F5FFF2489AB990440CC624AA607790160CE3B554F0B01750D6349497F4A9A12D',0,165739092556534339);
CREATE INDEX listed ON players (listed_at);
CREATE INDEX last_seen ON players (seen_at);
CREATE INDEX devices_of ON devices (player);
CREATE INDEX links_of ON links (player);
CREATE INDEX links_by_age ON links (made_at);
CREATE INDEX by_hash ON tokens (hash) WHERE seat = 0;
CREATE INDEX tokens_of ON tokens (device) WHERE device NOT NULL;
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
CREATE INDEX chat_of ON chat (series, number);
CREATE INDEX by_time ON alerts (due);
CREATE INDEX alerts_of ON alerts (device);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('alerts',5);
COMMIT;
