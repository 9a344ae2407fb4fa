import asyncio
import time

import pytest
from websockets import ConnectionClosed

from revolver_server.game.summary import DAY
from revolver_server.settings import Limits
from revolver_shared.wire import protocol
from tests.support.storage import forget_all, sql
from tests.support.wire import Wire, eventually, sit

KEY, OTHER_KEY = "ab" * 16, "cd" * 16


async def hello(wire, **fields):
    return await (await wire.connect()).ask(type="hello", **fields)


async def link_of(player):
    return (await player.expect("link", type="link"))["secret"]


async def test_the_same_hello_gets_the_same_player_and_so_does_the_key_alone(wire):
    assert (await hello(wire, key=KEY))["code"] == "unknown_key"
    first = await hello(wire, key=KEY, name="Ada", new=True)
    assert first == {"type": "player", "id": first["id"], "name": "Ada"}
    assert await hello(wire, key=KEY, name="Ada", new=True) == await hello(wire, key=KEY) == first


@pytest.mark.parametrize("name", ["Ada", "ADA", "A da\u3164", "x" * 32])
async def test_a_name_that_is_taken_makes_nothing_and_its_suggestion_is_free(wire, name):
    for taken in ("Ada", "Ada II", "x" * 32):
        await wire.player(taken)
    refusal = await hello(wire, key=KEY, name=name, new=True)
    assert (refusal["code"], (await hello(wire, key=KEY))["code"]) == ("name_taken", "unknown_key")
    assert (await hello(wire, key=KEY, name=refusal["suggestion"], new=True))["type"] == "player"


async def test_of_many_who_take_one_name_at_once_one_gets_it(wire):
    answers = await asyncio.gather(*(hello(wire, key=f"{n:032}", name="Ada", new=True) for n in range(6)))
    assert sorted(answer.get("code", "") for answer in answers) == ["", *["name_taken"] * 5]


async def test_a_player_sits_under_their_own_name_and_resumes_with_no_token(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    await ada.enter(type="create", name="Somebody else")
    await bo.enter(type="join", code=ada.code)
    await forget_all(wire, ada, bo)
    again = await wire.player(key=bo.key)
    view = (await again.enter(type="resume", code=bo.code))["view"]
    assert (view["you"]["name"], view["opponent"]["name"]) == ("Bo", "Ada")
    for token in (again.seated["token"], bo.seated["token"]):
        assert (await wire.enter(type="resume", code=bo.code, token=token)).seated["seat"] == 1


@pytest.mark.parametrize("kind", ["resume", "record", "decline"])
async def test_nobody_else_gets_in_without_a_token(wire, kind):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    code = await sit(ada, bo, "", "A resign")
    for eve in (await wire.player("Eve"), await wire.connect()):
        assert (await eve.ask(type=kind, code=code))["code"] == "bad_token"
    assert (await ada.expect("seated", type="resume", code=code, seat=1))["code"] == "bad_token"


async def test_one_player_may_take_both_seats(wire):
    ada = await wire.player("Ada")
    code = await sit(ada, await wire.player(key=ada.key), "hall foyer")
    entries = (await ada.listed())["unfinished"]
    assert [(each["seat"], each["opponent"], each["your_move"]) for each in entries] == [
        (0, "Ada II", True),
        (1, "Ada", False),
    ]
    third = await wire.player(key=ada.key)
    assert (await third.enter(type="resume", code=code, seat=1))["view"]["you"]["room"] == "foyer"


async def test_a_players_own_invitation_leads_back_to_their_seat(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    code, again = await sit(ada, bo, "hall foyer"), await wire.player(key=bo.key)
    assert (await again.enter(type="join", code=code))["view"]["you"]["room"] == "foyer"
    assert (await (await wire.player("Eve")).ask(type="join", code=code))["code"] == "game_full"


async def test_a_link_adds_one_device_with_every_game_and_the_others_are_told(wire):
    ada = await wire.player("Ada")
    await ada.enter(type="create")
    secret = await link_of(ada)
    phone = await wire.player(link=secret)
    assert (phone.id, phone.games["unfinished"][0]["code"]) == (ada.id, ada.code)
    assert ((await ada.listed())["devices"], "linked_at" in ada.games) == (2, True)
    assert (await hello(wire, key=phone.key, link=secret))["id"] == ada.id  # its answer may have been lost
    assert (await hello(wire, key=KEY, link=secret))["code"] == "bad_link"


async def test_a_link_lasts_ten_minutes_and_takes_no_other_players_key(wire, tmp_path):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    secret = await link_of(ada)
    assert (await hello(wire, key=bo.key, link=secret))["code"] == "bad_message"
    sql(tmp_path / "data0", "UPDATE links SET made_at = made_at - 601")
    assert (await hello(wire, key=KEY, link=secret))["code"] == "bad_link"


async def test_a_known_key_needs_no_password_until_that_changes_and_can_finish_its_games(processes):
    server = processes.server("--password", "first")
    async with Wire(server.port) as wire:
        assert (await hello(wire, key=KEY, name="Ada", new=True))["code"] == "wrong_password"
        await wire.player("Ada", KEY, password="first")
        ada = await wire.player(key=KEY)
        await ada.enter(type="create", opponent="easy")
        await wire.player(key=OTHER_KEY, link=await link_of(ada))
    server.kill()
    async with Wire(processes.server("--password", "second").port) as wire:
        assert (await hello(wire, key=KEY, password="first"))["needs_password"]
        stale = await wire.player(link=await link_of(await wire.player(key=KEY)))
        for kind in ("create", "tables", "standings", "enter_standings"):
            assert (await stale.ask(type=kind))["code"] == "wrong_password"
        await stale.enter(type="resume", code=ada.code)
        await stale.enter(type="create", password="second")
        assert [("needs_password" in await hello(wire, key=key)) for key in (stale.key, OTHER_KEY)] == [
            False,
            True,
        ]


async def test_the_server_proves_that_it_holds_a_key_and_stores_none(wire, tmp_path):
    ada, nonce = await wire.player("Ada"), "0" * 32
    secret = await link_of(ada)

    async def challenge(key):
        claim = protocol.claim(protocol.token_hash(key), nonce)
        return await ada.ask(type="challenge", player=ada.id, nonce=nonce, claim=claim, dialled="x")

    assert (await challenge(ada.key))["proof"] == protocol.proof(
        protocol.token_hash(ada.key), nonce, "x", False
    )
    assert (await challenge(KEY))["code"] == "bad_token"
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data0").iterdir())
    assert ada.key.encode() not in stored and secret.encode() not in stored


async def test_a_new_name_reaches_every_device_table_and_list(wire):
    ada, bo = await wire.player("Ada"), await wire.player("Bo")
    finished = await sit(ada, bo, "", "A resign", lobby=True)
    await sit(ada, bo, lobby=True)
    phone = await wire.player(key=ada.key)
    assert (await ada.expect("player", type="rename", name="bo"))["code"] == "name_taken"
    assert (await ada.expect("player", type="rename", name="ADA"))["name"] == "ADA"
    assert (await phone.next("player"))["name"] == "ADA"
    games = await bo.listed()
    assert [games[part][0]["opponent"] for part in ("unfinished", "finished")] == ["ADA", "ADA"]
    assert (await bo.expect("tables", type="tables"))["playing"][0]["names"] == ["ADA", "Bo"]
    assert (await bo.enter(type="resume", code=finished))["view"]["opponent"]["name"] == "ADA"


async def test_new_players_are_capped_for_each_address(serve):
    wire = await serve(limits=Limits(new_players=(1, 0)))
    ada = await wire.player("Ada")
    assert (await hello(wire, key=KEY, name="Bo", new=True))["code"] == "rate_limited"
    await wire.player(key=ada.key)
    await wire.player("Bo", source="127.0.0.2")


async def test_a_player_who_never_plays_is_forgotten(wire):
    idle, keen, here = [await wire.player(name) for name in ("Idle", "Keen", "Here")]
    await keen.enter(type="create", opponent="easy")
    for player in (idle, keen):
        await player.websocket.close()
    await eventually(lambda: len(wire.server.limiter.websockets) == 1)
    known = []
    for days in (29, 31):
        await wire.server.remover.forget_unplayed(time.time() + days * DAY)
        players = wire.server.registry.store.players
        known.append([bool(players.player(each.id)) for each in (idle, keen, here)])
    assert known == [[True, True, True], [False, True, True]]


async def test_a_player_may_stay_with_no_seat_but_gives_way_to_those_who_play(serve):
    wire = await serve(limits=Limits(unseated_seconds=0.5, connections=3))
    idle, stranger = await wire.player("Idle"), await wire.connect()
    with pytest.raises(ConnectionClosed, match="No seat"):
        await stranger.next()
    assert await idle.is_quiet()
    await wire.table()
    await wire.enter(type="create", name="Cy")
    with pytest.raises(ConnectionClosed):
        await idle.next()
