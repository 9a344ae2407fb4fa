import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets import ConnectionClosed

from revolver_server.net.parsing import parse_request
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import is_code
from tests.support.storage import forget_all
from tests.support.wire import play

WIN = "A set_trap, detonate hall, end_turn; B end_turn; A shoot hall"


async def test_a_table_waits_and_then_sets_up(wire):
    ada = await wire.connect()
    seated = await ada.ask(type="create", name="Ada", from_the_future=1)
    waiting = await ada.next()
    assert (seated["seat"], is_code(seated["code"]), waiting["seq"], waiting["events"]) == (0, True, 0, [])
    assert (ada.view["phase"], ada.view["opponent"], ada.view["legal"]) == ("waiting", None, [])
    assert (await ada.act("resign"))["reason"] == "no_opponent"

    bo = await wire.enter(type="join", code=f" {ada.code.lower()} ", name="Bo")
    assert (await ada.next())["view"]["opponent"]["name"] == "Bo"
    assert (bo.seated["seat"], bo.view["phase"], len(bo.view["legal"])) == (1, "setup", 9)
    assert await ada.is_quiet() and await bo.is_quiet()


async def test_an_update_in_full(wire):
    ada, bo = await wire.table("hall library", "A set_trap, end_turn; B end_turn")
    await ada.act("shoot", "library")
    assert await bo.next() == {
        "type": "update",
        "seq": 6,
        "events": [{"kind": "shoot", "seat": 0, "from": "hall", "room": "library", "hit": True, "turn": 3}],
        "view": {
            "phase": "playing",
            "turn": 3,
            "active": 0,
            "energy": 0,
            "flooded": [],
            "winner": None,
            "owed": {"seat": 0, "kind": "retreat"},
            "you": {
                "name": "Bo",
                "room": "library",
                "traps": [],
                "charge": None,
                "hits_taken": 1,
                "could_be": ["library"],
                "traps_could_be": [],
                "traps_must_be": [],
            },
            "opponent": {
                "name": "Ada",
                "traps": 1,
                "charge": False,
                "hits_taken": 0,
                "could_be": ["hall"],
                "traps_could_be": ["hall"],
                "traps_must_be": ["hall"],
            },
            "legal": [{"kind": "resign"}],
            "costs": {"move": 1, "shoot": 2, "listen": 1, "set_trap": 1, "detonate": 1, "effect": 1},
            "next": 3,
            "score": [0, 0],
        },
    }


async def test_a_table_can_do_without_the_notebook(wire):
    ada, _ = await wire.table("hall hall", notebook=False)
    assert (ada.view["opponent"]["could_be"], ada.view["you"]["could_be"]) == (None, None)


async def test_of_two_actions_with_one_number_one_happens(wire):
    ada, bo = await wire.table("hall foyer")
    for room in ("library", "balcony"):
        await ada.send(type="act", n=2, action={"kind": "move", "room": room})
    assert (await ada.next())["view"]["you"]["room"] == "library"
    assert (await ada.next())["code"] == "stale"
    assert (await bo.next())["seq"] == 3
    assert await bo.is_quiet()


BAD_FRAMES = [
    *("", "[]", "null", "{", '"act"', "{}", '{"type": "dance"}', '{"type": ["act"]}', "[" * 2000),
    b'{"type": "act", "n": 2, "action": {"kind": "listen"}}',
    *(
        f'{{"type": "act", "n": {n}, "action": {{"kind": "listen"}}}}'
        for n in ("true", '"2"', "2.0", "NaN", "null")
    ),
    '{"type": "act", "n": 2, "action": {"kind": "teleport"}}',
    '{"type": "act", "n": 2, "action": {"kind": "move", "room": 3}}',
    *(
        json.dumps({"type": "create", "name": name})
        for name in ("", "  ", "\u200c\u200b", "x" * 33, 7, "\ud800")
    ),
    *(
        json.dumps({"type": "create", "name": "A", "clock": c})
        for c in (0, -1, True, "9", 1e99, float("nan"))
    ),
    '{"type": "create", "name": "A", "notebook": 1}',
    '{"type": "create", "name": "A", "opponent": "god"}',
    json.dumps({"type": "chat", "text": "x" * 301}),
]


async def test_a_wrong_frame_gets_its_error_and_changes_nothing(wire):
    ada, bo = await wire.table("hall foyer")
    for frame in BAD_FRAMES:
        await ada.websocket.send(frame)
        assert (await ada.next())["code"] == "bad_message", frame
    for n in (1, 3, -1, 10**30):
        assert (await ada.act("listen", n=n))["code"] == "stale"
    illegal = await ada.act("move", "kitchen")
    assert (illegal["code"], illegal["reason"]) == ("illegal_action", "no_door")
    assert await bo.is_quiet()
    assert (await ada.act("listen"))["seq"] == 3


async def test_each_way_of_not_getting_a_seat(wire):
    ada, _ = await wire.table()
    eve = await wire.connect()
    for frame, code in [
        ({"type": "act", "n": 1, "action": {"kind": "resign"}}, "not_seated"),
        ({"type": "chat", "text": "hi"}, "not_seated"),
        ({"type": "join", "code": ada.code, "name": "Eve"}, "game_full"),
        ({"type": "join", "code": "AAAAA", "name": "Eve"}, "no_such_game"),
        ({"type": "join", "code": "'; DROP TABLE games", "name": "Eve"}, "no_such_game"),
        ({**ada.resume, "token": ""}, "bad_token"),
        ({**ada.resume, "token": "توکن"}, "bad_token"),
        ({**ada.resume, "code": "AAAAA"}, "no_such_game"),
    ]:
        assert (await eve.ask(**frame))["code"] == code


async def test_of_two_who_join_at_once_one_sits(wire):
    ada = await wire.enter(type="create", name="Ada")
    guests = [await wire.connect() for _ in range(2)]
    replies = await asyncio.gather(*(guest.ask(type="join", code=ada.code, name="Bo") for guest in guests))
    assert sorted(reply["type"] for reply in replies) == ["error", "seated"]


async def test_a_join_with_a_token_can_be_sent_again_after_a_restart_too(wire):
    ada = await wire.enter(type="create", name="Ada", token="a" * 32)
    join = {"type": "join", "code": ada.code, "name": "Bo", "token": "B0" * 64}
    eve = await wire.connect()
    assert (await eve.ask(**{**join, "token": "a" * 32}))["code"] == "bad_token"
    for wrong in ("a" * 31, "a" * 129, "g" * 32, "a" * 32 + "\n"):
        assert (await eve.ask(**{**join, "token": wrong}))["code"] == "bad_message"

    first, second = await wire.enter(**join), await wire.enter(**join)
    await forget_all(wire, ada, first, second)
    third = await wire.enter(**join)
    assert first.seated == second.seated == third.seated
    assert (ada.seated["token"], third.seated["token"], third.seated["seat"]) == ("a" * 32, "B0" * 64, 1)
    for token in ("a" * 32, "c" * 32):
        assert (await eve.ask(**{**join, "token": token}))["code"] == "game_full"


async def test_a_frame_past_4_kib_closes_the_connection(wire):
    ada = await wire.connect()
    await ada.websocket.send(" " * 4096)
    assert (await ada.next())["code"] == "bad_message"
    await ada.websocket.send(" " * 4097)
    with pytest.raises(ConnectionClosed, match="1009"):
        await ada.next()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("漢" * 32, "漢" * 32),
        ("A\x1b[2J\u202e\nB\x00", "A[2J B"),
        ("'; --", "'; --"),
    ],
)
async def test_a_name_keeps_its_text_and_loses_its_control_characters(wire, typed, shown):
    assert (await wire.enter(type="create", name=typed)).view["you"]["name"] == shown


async def test_resuming_gives_the_whole_history_and_closes_the_older_connection(wire):
    ada, bo = await wire.table("hall foyer", "A move library, end_turn; B set_trap")
    live = [event for frame in map(json.loads, ada.frames) for event in frame.get("events", [])]
    again = await wire.connect()
    assert (await again.enter(**ada.resume))["events"] == live
    assert (again.seated, again.view) == (ada.seated, ada.view)
    with pytest.raises(ConnectionClosed, match="4001"):
        await ada.next()
    assert await bo.is_quiet()


async def test_a_finished_game_can_be_resumed_and_gives_its_record(wire):
    ada, bo = await wire.table("hall hall")
    assert (await ada.ask(type="record"))["reason"] == "game_not_over"
    await play((ada, bo), WIN)
    await bo.websocket.close()
    again = await wire.enter(**bo.resume)
    record = (await again.ask(type="record"))["record"]
    assert (again.view["winner"], record["winner"], len(record["steps"])) == (0, 0, 7)


async def test_each_player_sees_the_other_go_and_come_back(wire):
    ada, bo = await wire.table("hall foyer")
    await bo.websocket.close()
    assert await ada.next() == {"type": "presence", "seat": 1, "here": False}
    again = await wire.enter(**ada.resume)
    assert await again.next() == {"type": "presence", "seat": 1, "here": False}
    await wire.enter(**bo.resume)
    assert await again.next() == {"type": "presence", "seat": 1, "here": True}


async def test_chat_reaches_the_players_and_no_watcher(wire):
    ada, bo = await wire.table()
    watcher = await wire.enter(type="watch", code=ada.code)
    assert (
        await ada.ask(type="chat", text="سلام\x07")
        == await bo.next()
        == {"type": "chat", "seat": 0, "text": "سلام"}
    )
    assert (await watcher.ask(type="chat", text="psst"))["code"] == "not_seated"
    assert (await watcher.act("resign", n=1))["code"] == "not_seated"


async def test_a_rematch_needs_both_and_is_a_new_game_with_the_score(wire):
    ada, bo = await wire.table("hall hall", notebook=False)
    assert (await ada.ask(type="rematch"))["reason"] == "game_not_over"
    await play((ada, bo), WIN)
    old, old_resume = ada.seated, bo.resume
    assert await ada.ask(type="rematch") == await bo.next() == {"type": "rematch", "seat": 0}
    assert (await ada.ask(type="rematch"))["seat"] == 0  # every request has its answer
    await bo.enter(type="rematch")
    new, _ = await ada.next(), await ada.next()
    assert (new["code"] != old["code"], new["token"] != old["token"], new["score"]) == (True, True, [1, 0])
    assert (ada.view["phase"], ada.view["opponent"]["could_be"]) == ("setup", None)
    assert await ada.is_quiet() and await bo.is_quiet()

    lost_it = await wire.enter(**old_resume)
    await lost_it.next("rematch")
    await lost_it.enter(type="rematch")
    assert lost_it.seated == bo.seated


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_the_computer_plays_a_whole_game_one_update_an_action(wire, level):
    ada = await wire.enter(type="create", name="Ada", opponent=level)
    seqs = []
    while ada.view["phase"] != "over":
        if len(ada.view["legal"]) > 1 and seqs:
            await ada.send(type="hint")
            hint = await ada.next("hint")
            assert hint["action"] in ada.view["legal"]
            seqs.append(
                (await ada.act(*hint["action"].values()) if len(seqs) < 40 else await ada.act("resign"))[
                    "seq"
                ]
            )
        else:
            seqs.append((await ada.next("update"))["seq"])
    assert seqs == list(range(1, len(seqs) + 1))
    assert (await ada.ask(type="rematch"))["computer"] == level


async def test_there_are_no_hints_against_a_person(wire):
    ada, _ = await wire.table("hall hall")
    assert (await ada.ask(type="hint"))["reason"] == "no_hints"


async def test_why_not_explains_without_acting(wire):
    ada, bo = await wire.table("hall hall")
    assert (await ada.ask(type="why_not", action={"kind": "detonate"}))["reason"] == "no_traps"
    assert (await ada.ask(type="why_not", action={"kind": "listen"}))["reason"] is None
    assert await bo.is_quiet()


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["move", "hall", "easy"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["kind", "room"]), inner),
    max_leaves=4,
)
FIELDS = dict.fromkeys(("name", "code", "token", "n", "action", "clock", "text", "password", "nonce"), VALUES)
TYPES = st.sampled_from(["create", "join", "resume", "act", "watch", "chat", "challenge", "why_not", "hint"])


@given(st.text() | st.binary() | st.fixed_dictionaries({"type": TYPES}, optional=FIELDS).map(json.dumps))
def test_any_frame_is_a_request_or_a_bad_message(frame):
    try:
        assert parse_request(frame)["type"] == json.loads(frame)["type"]
    except Refused as refused:
        assert refused.frame["code"] == "bad_message"
        assert len(refused.frame["message"]) < 300


async def test_an_error_names_the_request_whenever_its_type_could_be_read(wire, monkeypatch):
    client = await wire.connect()
    assert (await client.ask(type="create", name=" ")).get("about") == "create"
    assert "about" not in await client.ask(type="nonsense")
    monkeypatch.setattr(wire.server.registry.lobby, "frame", None)
    refusal = await client.ask(type="tables")
    assert (refusal["code"], refusal.get("about")) == ("unavailable", "tables")
