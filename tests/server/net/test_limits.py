import json
import socket
from ipaddress import ip_network

import pytest
from websockets import ConnectionClosed, InvalidStatus

from revolver_server.game.table import Table
from revolver_server.net import limits as limits_module
from revolver_server.net.limits import Limiter, client_address
from revolver_server.settings import Limits
from tests.support.wire import eventually, play

GUESS = {"type": "join", "code": "AAAAA", "name": "Eve"}
LOOPBACK = (ip_network("127.0.0.1"),)


async def guess_until_limited(wire, **options):
    """Each guess is on a new connection."""
    for count in range(60):
        if (await (await wire.connect(**options)).ask(**GUESS))["code"] == "rate_limited":
            return count
    return None


def via(address):
    return {"additional_headers": {"X-Forwarded-For": address}}


async def status_of(wire, **options):
    try:
        await wire.connect(**options)
    except InvalidStatus as refused:
        return refused.response.status_code
    return 101


async def test_wrong_guesses_are_limited_but_seated_players_and_right_tokens_are_not(wire):
    ada, bo = await wire.table("hall foyer")
    waiting = await wire.enter(type="create", name="Cy")
    assert 20 <= await guess_until_limited(wire) <= 25
    eve = await wire.connect()
    for frame in (
        {**GUESS, "code": waiting.code},
        {"type": "watch", "code": ada.code},
        {**ada.resume, "token": "x"},
    ):
        assert (await eve.ask(**frame))["code"] == "rate_limited"
    await play((await wire.enter(**ada.resume), bo), "A listen")
    assert bo.view["owed"]["kind"] == "answer"


@pytest.mark.parametrize("password", [None, "open sesame"])
async def test_a_join_whose_answer_was_lost_can_be_repeated_past_that_limit(serve, password):
    wire = await serve(password=password, limits=Limits(wrong_guesses=(1, 1e-9)))
    ada = await wire.enter(type="create", name="Ada", password=password)
    join = {"type": "join", "code": ada.code, "name": "Bo", "token": "b" * 32, "password": password}
    await wire.enter(**join)
    eve = await wire.connect()
    await eve.ask(**GUESS)
    assert (await eve.ask(**{**join, "token": "e" * 32}))["code"] == "rate_limited"
    assert (await wire.enter(**join)).seated["seat"] == 1


async def test_a_forwarded_address_from_a_stranger_is_ignored(wire):
    await guess_until_limited(wire, **via("198.51.100.1"))
    assert (await (await wire.connect(**via("198.51.100.2"))).ask(**GUESS))["code"] == "rate_limited"


async def test_behind_a_named_proxy_only_the_guesser_is_limited(serve):
    wire = await serve(trusted_proxies=LOOPBACK)
    assert await guess_until_limited(wire, **via("198.51.100.1"))
    assert (await (await wire.connect(**via("198.51.100.2"))).ask(**GUESS))["code"] == "no_such_game"


@pytest.mark.parametrize(
    ("peer", "headers", "client"),
    [
        (
            "::ffff:127.0.0.1",
            ["192.0.2.9, 198.51.100.1"],
            "198.51.100.1",
        ),  # the first was the client's own claim
        ("127.0.0.1", ["198.51.100.1:4711", "127.0.0.1"], "198.51.100.1"),
        ("127.0.0.1", ["nonsense"], "127.0.0.1"),
        ("127.0.0.1", ["[2001:db8::1]:80"], "2001:db8::/64"),
        ("2001:db8::2", ["198.51.100.1"], "2001:db8::/64"),
    ],
)
def test_whom_the_limits_count_against(peer, headers, client):
    assert client_address(peer, headers, LOOPBACK) == client


def test_the_limiter_forgets_the_longest_unused_address(monkeypatch):
    monkeypatch.setattr(limits_module, "MOST_REMEMBERED", 10)
    allowance = Limiter(Limits(new_tables=(1, 0)), ()).allowance
    for address in range(1000):
        allowance("regular").new_tables.take()
        allowance(str(address)).new_tables.take()
    assert [allowance(address).new_tables.is_empty() for address in ("regular", "0")] == [True, False]


async def test_a_password_closes_the_server_to_strangers(serve):
    wire = await serve(password="رمز")
    ada, _ = await wire.table(password="رمز")
    eve = await wire.connect()
    for frame in ({"type": "create", "name": "Eve"}, GUESS, {"type": "watch", "code": ada.code}):
        for password in ({}, {"password": "guess"}):
            assert (await eve.ask(**frame, **password))["code"] == "wrong_password"
    assert (await eve.ask(**ada.resume))["type"] == "seated"


@pytest.mark.parametrize(
    ("settings", "terms", "is_listed"),
    [({}, {}, True), ({}, {"listed": False}, False), ({"password": "x"}, {"password": "x"}, False)],
)
async def test_which_tables_are_offered_for_listing(serve, settings, terms, is_listed):
    wire = await serve(**settings)
    ada = await wire.enter(type="create", name="Ada", **terms)
    assert wire.server.registry.lobby.announced() == ({ada.code: "Ada"} if is_listed else {})
    await wire.enter(type="join", code=ada.code, name="Bo", **terms)
    assert wire.server.registry.lobby.announced() == {}


async def test_a_flood_is_first_refused_and_then_cut_off(wire):
    eve = await wire.connect()
    with pytest.raises(ConnectionClosed, match="1008"):
        for _ in range(5000):
            await eve.ask(type="nonsense")
    assert {json.loads(frame)["code"] for frame in eve.frames} == {"bad_message", "rate_limited"}


async def test_fast_play_is_no_flood(serve):
    wire = await serve(coin=0, limits=Limits(frames=(5, 0)))
    ada, _ = await wire.table("hall foyer", "A end_turn; B end_turn;" * 20)
    assert ada.view["turn"] == 41


async def test_a_question_before_every_action_is_no_flood_and_leaves_room_for_the_record(serve):
    players = ada, _ = await (await serve(coin=0, limits=Limits(frames=(5, 0)))).table("hall foyer")
    for _ in range(20):
        assert (await ada.ask(type="why_not", action={"kind": "listen"}))["type"] == "why_not"
        await play(players, "A end_turn; B end_turn")
    await play(players, "A resign")
    assert (await ada.ask(type="record"))["type"] == "record"


async def test_chat_is_capped(wire):
    ada = await wire.enter(type="create", name="Ada")
    replies = [(await ada.ask(type="chat", text="hey"))["type"] for _ in range(60)]
    assert 20 <= replies.count("chat") < 40


@pytest.mark.parametrize("limit", ["connections_an_address", "connections"])
async def test_seated_connections_are_capped_until_one_leaves(serve, limit):
    wire = await serve(limits=Limits(**{limit: 2}))
    ada, _ = await wire.table()
    assert await status_of(wire) == 429
    assert (await wire.get("/healthz"))[0] == 200
    await ada.websocket.close()
    await eventually(lambda: len(wire.server.limiter.websockets) == 1)
    assert await status_of(wire) == 101


@pytest.mark.parametrize(
    ("limit", "most"), [("connections_an_address", 4), ("connections", 4), ("unseated", 3)]
)
async def test_the_longest_idle_stranger_gives_way_to_a_player(serve, limit, most):
    wire = await serve(limits=Limits(**{limit: most}), password="sesame")
    ada = await wire.enter(type="create", name="Ada", password="sesame")
    first, second, third = [await wire.connect() for _ in range(3)]
    await first.ask(type="ping")
    assert (await wire.enter(**ada.resume)).view == ada.view
    with pytest.raises(ConnectionClosed):
        await second.next()
    assert await first.is_quiet() and await third.is_quiet()


async def test_strangers_at_a_crowded_address_give_way_before_a_newcomer_elsewhere(serve):
    wire = await serve(limits=Limits(unseated=4))
    newcomer = await wire.connect()
    for _ in range(10):
        await wire.connect(local_addr=("127.0.0.2", 0))
    assert (len(wire.server.limiter.strangers), await newcomer.is_quiet()) == (4, True)


async def test_a_connection_that_never_sits_is_closed(serve):
    wire = await serve(limits=Limits(unseated_seconds=1))
    ada, idler = await wire.enter(type="create", name="Ada"), await wire.connect()
    with pytest.raises(ConnectionClosed, match="No seat"):
        await idler.next()
    assert await ada.is_quiet()


@pytest.mark.parametrize(
    ("limits", "code"), [(Limits(tables=1), "server_full"), (Limits(new_tables=(1, 0)), "rate_limited")]
)
async def test_tables_are_capped(serve, limits, code):
    wire = await serve(limits=limits)
    await wire.table()
    assert (await (await wire.connect()).ask(type="create", name="Cy"))["code"] == code


async def test_watchers_are_capped(serve):
    wire = await serve(limits=Limits(watchers=1))
    ada, _ = await wire.table()
    await wire.enter(type="watch", code=ada.code)
    assert (await (await wire.connect()).ask(type="watch", code=ada.code))["code"] == "game_full"


async def test_one_address_cannot_take_every_watchers_place(serve):
    wire = await serve(limits=Limits(watchers=2))
    ada, _ = await wire.table()
    eves = [await wire.connect(local_addr=("127.0.0.2", 0)) for _ in range(3)]
    for eve in eves[:2]:
        await eve.enter(type="watch", code=ada.code)
    await wire.enter(type="watch", code=ada.code)
    with pytest.raises(ConnectionClosed, match="1013"):
        await eves[1].next()
    assert (await eves[2].ask(type="watch", code=ada.code))["code"] == "game_full"


async def test_a_client_that_stops_reading_is_dropped_and_holds_up_nobody(serve):
    wire = await serve(limits=Limits.lifted())
    ada, bo = await wire.table()
    websocket = wire.server.registry.dealers[ada.code].audience.players[1].socket
    websocket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    bo.websocket.transport.pause_reading()
    for _ in range(20_000):
        if (await ada.ask(type="chat", text="漢" * 300))["type"] == "presence":
            break
    assert json.loads(ada.frames[-1]) == {"type": "presence", "seat": 1, "here": False}


async def test_a_client_that_pings_and_never_reads_is_dropped(wire):
    ada = await wire.enter(type="create", name="Ada")
    websocket = wire.server.registry.dealers[ada.code].audience.players[0].socket
    websocket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ada.websocket.transport.pause_reading()
    ada.websocket.transport.write((b"\x89\xfd\0\0\0\0" + b"x" * 125) * 40_000)
    await eventually(websocket.transport.is_closing)
    assert websocket.transport.get_write_buffer_size() == 0


async def test_an_error_at_one_table_ends_there(wire, monkeypatch):
    (ada, _), others = await wire.table("hall foyer"), await wire.table("hall foyer")
    attempt = Table.attempt
    monkeypatch.setattr(
        Table, "attempt", lambda table, *rest: 1 / 0 if table.code == ada.code else attempt(table, *rest)
    )
    assert (await ada.act("listen"))["code"] == "unavailable"
    await play(others, "A listen")
    assert await ada.is_quiet()


async def test_a_page_from_another_origin_cannot_connect_unless_allowed(serve):
    wire = await serve(allowed_origins=("https://friend.example",))
    origins = [
        None,
        f"http://127.0.0.1:{wire.port}",
        "https://Friend.example",
        "https://evil.example",
        "null",
    ]
    assert [await status_of(wire, origin=origin) for origin in origins] == [101, 101, 101, 403, 403]
    rebound = {"Host": "evil.example", "Origin": "http://evil.example", "Upgrade": "websocket"}
    assert (await wire.get("/v1", **rebound))[0] == 403


async def test_only_known_paths_answer(serve):
    wire = await serve(public_address="https://example.org/games/noir")
    paths = ["/v1", "/games/noir/v1", "/v2", "/", "/other/v1"]
    assert [await status_of(wire, path=path) for path in paths] == [101, 101, 404, 404, 404]
