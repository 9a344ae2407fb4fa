PRAGMA application_id = 1381387858;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "actions" VALUES(1,1,0,'start','library',0,1798169798);
INSERT INTO "actions" VALUES(1,2,1,'start','bedroom',0,1798169798);
INSERT INTO "actions" VALUES(1,3,0,'set_trap',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,4,0,'end_turn',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,5,1,'effect',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,6,1,'move','kitchen',0,1798169798);
INSERT INTO "actions" VALUES(1,7,1,'end_turn',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,8,0,'effect',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,9,1,'retreat','foyer',0,1798169798);
INSERT INTO "actions" VALUES(1,10,0,'move','hall',0,1798169798);
INSERT INTO "actions" VALUES(1,11,0,'end_turn',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,12,1,'move','basement',0,1798169798);
INSERT INTO "actions" VALUES(1,13,1,'effect','hall',0,1798169798);
INSERT INTO "actions" VALUES(1,14,1,'end_turn',NULL,0,1798169798);
INSERT INTO "actions" VALUES(1,15,0,'listen',NULL,0,1798169798);
INSERT INTO "actions" VALUES(2,1,0,'start','hall',0,1798169798);
INSERT INTO "actions" VALUES(2,2,1,'start','hall',0,1798169798);
INSERT INTO "actions" VALUES(2,3,0,'set_trap',NULL,0,1798169798);
INSERT INTO "actions" VALUES(2,4,0,'detonate','hall',0,1798169798);
INSERT INTO "actions" VALUES(2,5,0,'end_turn',NULL,0,1798169798);
INSERT INTO "actions" VALUES(2,6,1,'end_turn',NULL,0,1798169798);
INSERT INTO "actions" VALUES(2,7,0,'shoot','hall',0,1798169798);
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
INSERT INTO "games" VALUES(1,'3C3P9',1,'3d4a9cac802a624e',0,1,600.0,NULL,1,'Ada','Bo',X'E5A4B426D487B417344A9BD5070BF9DA94806F307D1F5066DC58C2941532D3F7',X'3838253AE77AB28A74FE8DED11CDBBC1FF6BADAE04873C91EFBE0E76B73FE340',0,0,NULL,1798169798,NULL);
INSERT INTO "games" VALUES(2,'H4YEX',1,'3d4a9cac802a624e',0,1,NULL,NULL,1,'Ada','Bo',X'064AF19241E723DCE3A1FF385B54C1F586C9BB0B645EB53D5D2117CBE6DC91BC',X'4BFF94BA0D18A1D9EC2E2E22D305D8E1A7325FD884971CD62FFEBA47E3C42952',0,0,NULL,1798169798,1798169798);
CREATE TABLE mansions (digest TEXT PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "mansions" VALUES('3d4a9cac802a624e','{"format":1,"rooms":[{"id":"bedroom","name":{"en":"Bedroom","fa":"اتاق خواب"},"floor":"upper","move":["hall","kitchen"],"shoot":["bedroom","hall","balcony"],"effect":"flood"},{"id":"hall","name":{"en":"Hall","fa":"پذیرایی"},"floor":"upper","move":["bedroom","library","balcony"],"shoot":["hall","bedroom","library","balcony"]},{"id":"library","name":{"en":"Library","fa":"کتابخانه"},"floor":"upper","move":["hall","basement"],"shoot":["library","hall","balcony"],"effect":"trapdoor"},{"id":"balcony","name":{"en":"Balcony","fa":"بالکن"},"floor":"upper","move":["hall","foyer"],"shoot":["balcony","hall","kitchen","dining_room","foyer"],"effect":"jump"},{"id":"kitchen","name":{"en":"Kitchen","fa":"آشپزخانه"},"floor":"ground","move":["bedroom","dining_room","foyer"],"shoot":["kitchen","dining_room","foyer"],"effect":"second_wind"},{"id":"dining_room","name":{"en":"Dining Room","fa":"ناهارخوری"},"floor":"ground","move":["kitchen","foyer","basement"],"shoot":["dining_room","kitchen","foyer"]},{"id":"foyer","name":{"en":"Foyer","fa":"سرسرا"},"floor":"ground","move":["balcony","kitchen","dining_room","basement"],"shoot":["foyer","kitchen","dining_room"],"effect":"echo"},{"id":"basement","name":{"en":"Basement","fa":"زیرزمین"},"floor":"cellar","move":["library","dining_room","foyer"],"shoot":["basement","dining_room","foyer"],"effect":"charge"}],"effects":{"second_wind":{"cost":0},"echo":{"cost":0,"floor":"upper"},"jump":{"cost":0,"room":"kitchen"},"flood":{"cost":1,"room":"basement"},"trapdoor":{"cost":1,"room":"kitchen","into":"basement"},"charge":{"cost":1}}}');
CREATE TABLE server (id TEXT NOT NULL);
INSERT INTO "server" VALUES('2f1e27b06a584438');
CREATE INDEX unfinished ON games (seated_at) WHERE ended_at IS NULL;
COMMIT;
