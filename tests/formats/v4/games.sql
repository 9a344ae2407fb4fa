PRAGMA application_id = 1381387858;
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
INSERT INTO "actions" VALUES(1,1,0,'start','hall',0,1798708996,0);
INSERT INTO "actions" VALUES(1,2,1,'start','hall',0,1798708996,0);
INSERT INTO "actions" VALUES(1,3,1,'end_turn',NULL,0,1798708996,0);
INSERT INTO "actions" VALUES(1,4,0,'set_trap',NULL,0,1798708996,0);
INSERT INTO "actions" VALUES(1,5,0,'detonate','hall',0,1798708996,0);
INSERT INTO "actions" VALUES(1,6,0,'end_turn',NULL,0,1798708996,0);
INSERT INTO "actions" VALUES(1,7,1,'end_turn',NULL,0,1798708996,0);
INSERT INTO "actions" VALUES(1,8,0,'shoot','hall',0,1798708996,0);
INSERT INTO "actions" VALUES(2,1,0,'start','kitchen',0,1798708999,0);
INSERT INTO "actions" VALUES(2,2,1,'start','hall',0,1798708999,0);
INSERT INTO "actions" VALUES(3,1,0,'start','kitchen',0,1798709003,0);
INSERT INTO "actions" VALUES(3,2,1,'start','hall',0,1798709003,0);
CREATE TABLE alerts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        device INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE ON UPDATE CASCADE,
        game INTEGER REFERENCES games ON DELETE CASCADE,
        kind TEXT NOT NULL,
        due INTEGER NOT NULL,
        tries INTEGER NOT NULL DEFAULT 0,
        UNIQUE (game, device, kind)
    );
CREATE TABLE chat (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        text TEXT NOT NULL, series INTEGER,
        PRIMARY KEY (game, number)
    );
INSERT INTO "chat" VALUES(2,1,2,1,'سلام',2);
INSERT INTO "chat" VALUES(3,1,2,1,'سلام',3);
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
INSERT INTO "devices" VALUES(1953692301605995222,'65201c06772c68a0',X'D183CB434DB8FFCA39EA19400B354A268E71EA0FC8D60635C0F572B512E8D08F',X'6E3FC684434B6F271AA1399BBA546552D1ECE6B83F7D112A53B88AD06579280E',0,NULL,NULL,0,0);
INSERT INTO "devices" VALUES(2919560884230982232,'67d007499f7dff29',X'5BA1CF48BBB25444EE07F3B1C43BB939AC52B589A30A9CED24D411F62605984A',X'577C302D83CA6400EFFD8A7334E50F8C3BAF29754D4CA72264108FA3DE9B72E8',0,NULL,NULL,0,0);
INSERT INTO "devices" VALUES(3625148349411282827,'5c95281932728d5d',X'5F47F2DFD744750B8809A07C8B828D9ABC1EAC2F77497CD321878978E6C2EC6D',X'1FDD910B9AF5676F31BAD7165DD7142F126FF38BD41201533EE895865F728491',0,NULL,NULL,0,0);
INSERT INTO "devices" VALUES(4016785191450167707,'61583d8f2a254bbd',X'00A89B9793E213A87B61516EC8D2C3FD06D03EBEC2EB1465CC9C38E1AA2A7092',X'A705F9EBDDBD417FE847D1FA5D296246916E41E986C0671B00603152E7419D58',0,NULL,NULL,0,0);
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
INSERT INTO "games" VALUES(1,'JCQXE',1,2,'cc5e946a6529d6c7',1,1,NULL,NULL,NULL,NULL,1,NULL,0,'Ada','Bo','5c95281932728d5d','67d007499f7dff29',NULL,NULL,1798708996,0,0,0,0,NULL,NULL,NULL,NULL,NULL,4,0,0,2,0,2,0,'hits',1798708996);
INSERT INTO "games" VALUES(2,'VCUED',2,2,'cc5e946a6529d6c7',0,1,NULL,NULL,NULL,NULL,1,NULL,0,'Ada','مریم','5c95281932728d5d','61583d8f2a254bbd',NULL,NULL,1798708999,0,0,0,1,1,NULL,NULL,NULL,NULL,1,1,0,6,0,0,NULL,NULL,NULL);
INSERT INTO "games" VALUES(3,'MVP3N',3,2,'cc5e946a6529d6c7',1,1,NULL,NULL,NULL,NULL,1,NULL,0,'Cy','Bo','65201c06772c68a0','67d007499f7dff29',NULL,NULL,1798709003,0,0,0,1,1,NULL,NULL,NULL,NULL,1,0,1,9,0,0,NULL,NULL,NULL);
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
INSERT INTO "players" VALUES('5c95281932728d5d','Ada','ADA',1798708994,NULL,NULL,NULL);
INSERT INTO "players" VALUES('67d007499f7dff29','Bo','BO',1798708996,NULL,NULL,NULL);
INSERT INTO "players" VALUES('61583d8f2a254bbd','مریم','مریم',1798708999,NULL,NULL,NULL);
INSERT INTO "players" VALUES('65201c06772c68a0','Cy','CY',1798709002,NULL,NULL,NULL);
CREATE TABLE removals (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT, player TEXT);
CREATE TABLE server (id TEXT NOT NULL, uptime INTEGER NOT NULL DEFAULT 0, address TEXT);
INSERT INTO "server" VALUES('b9094af9a32ec6be',13,'http://127.0.0.1:25015/');
CREATE TABLE tokens (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        hash BLOB NOT NULL,
        seat INTEGER NOT NULL,
        device INTEGER REFERENCES devices ON DELETE CASCADE,
        PRIMARY KEY (game, hash)
    ) WITHOUT ROWID;
INSERT INTO "tokens" VALUES(1,X'2AF504E1EEC1BEAB306821842F5C17704A6E09CF0B0EAEB466BF53613C70FE45',0,3625148349411282827);
INSERT INTO "tokens" VALUES(1,X'F015A7C8BE69B6D75FF9EF0649AD1ACFF3E8B54122F5700CCF322AFA4D012B8E',1,2919560884230982232);
INSERT INTO "tokens" VALUES(2,X'2CF83903E19290D404B217351D824E25C1E002F1C3D7A6DABA08E1FA590490AF',1,4016785191450167707);
INSERT INTO "tokens" VALUES(2,X'4E63B9E5BE833A6634625D112A4FF3F63DC90C816354739E2698370CE9FF36D0',0,3625148349411282827);
INSERT INTO "tokens" VALUES(3,X'6CE1B74FD74EEC74040E6D09361B67E76D953FD6634EF6BAE126881222D584B5',0,1953692301605995222);
INSERT INTO "tokens" VALUES(3,X'FF44E65A62CA641323D841CC85D945DE0E9588B2D0E73B16E105C1FE9A08E41E',1,2919560884230982232);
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
COMMIT;
PRAGMA user_version = 4;
