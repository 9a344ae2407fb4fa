"""What keeps one client from hurting the others. `benchmarks.fairness` has the timings."""

import asyncio
import json
import threading

import pytest
from websockets import ConnectionClosed

from revolver_server.allowance import Bucket
from revolver_server.net import pages, websocket
from revolver_server.settings import Limits
from revolver_server.tables import records
from revolver_server.tables.computer import Computer
from tests.support.storage import forget_all
from tests.support.wire import PATIENCE, Wire, eventually, play

ELSEWHERE = {"local_addr": ("127.0.0.2", 0)}
ROUND = "A move library, end_turn; B end_turn; A move hall, end_turn; B end_turn;"


async def long_game(wire, is_finished=True):
    """Its record goes in fragments."""
    ada, bo = await wire.table("hall foyer", ROUND * 40)
    if is_finished:
        await play((ada, bo), "A resign")
    return ada, bo


def server_socket(wire, client):
    return wire.server.registry.dealers[client.code].audience.players[client.seated["seat"]].socket


class Gate:
    """Holds up a function that runs on a thread, until it is opened."""

    def __init__(self, monkeypatch, owner, name):
        self.calls, self.opened, real = 0, threading.Event(), getattr(owner, name)

        def held(*arguments):
            self.calls += 1
            assert self.opened.wait(PATIENCE)
            return real(*arguments)

        monkeypatch.setattr(owner, name, held)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", (0.1, 0.1))
    monkeypatch.setattr(websocket, "STALL_SECONDS", 1)


def test_those_who_borrow_from_a_bucket_wait_in_order():
    bucket = Bucket(2, 0.001)
    assert [bucket.borrow(1) for _ in range(4)] == pytest.approx([0, 0, 1000, 2000], abs=30)
    assert not bucket.take()


async def test_an_address_past_its_share_waits_and_another_does_not(wire):
    eve, ada = await wire.connect(**ELSEWHERE), await wire.connect()
    wire.server.limiter.allowance("127.0.0.2").loop_time.borrow(10 * PATIENCE)
    await eve.send(type="ping")
    answer, pong = asyncio.create_task(eve.next()), await eve.websocket.ping()
    for _ in range(20):
        assert await ada.is_quiet()
    assert not answer.done() and not pong.done()
    answer.cancel()


async def test_frames_that_wait_for_their_turn_are_all_answered_in_order(wire):
    ada, _ = await wire.table("hall foyer")
    rooms = [f"room{number}" for number in range(150)]
    for room in rooms:
        await ada.send(type="why_not", action={"kind": "move", "room": room})
    assert [(await ada.next("why_not"))["action"]["room"] for _ in rooms] == rooms


@pytest.mark.parametrize(
    "frames",
    [b"\x89\x80\0\0\0\0" * 50, b"\x8a\x80\0\0\0\0" * 50, b"\x01\x80\0\0\0\0" + b"\0\x80\0\0\0\0" * 50],
    ids=["pings", "pongs", "fragments"],
)
async def test_a_flood_of_other_frames_is_cut_off(serve, frames):
    eve = await (await serve(limits=Limits(stray_bytes=(1_000, 0)))).connect()
    for _ in range(100):  # requests do not count
        assert await eve.is_quiet()
    eve.websocket.transport.write(frames * 4)
    with pytest.raises(ConnectionClosed):
        await eve.next()


async def test_entering_a_game_costs_the_same_whether_or_not_someone_fell(wire, monkeypatch):
    charges, borrow = [], Bucket.borrow
    monkeypatch.setattr(Bucket, "borrow", lambda self, amount: charges.append(amount) or borrow(self, amount))

    async def cost_of_watching(room):
        ada, _ = await wire.table(f"library {room}", "A end_turn; B end_turn;" * 73 + "A effect")
        watcher = await wire.connect(**ELSEWHERE)
        await asyncio.sleep(0.05)  # so that its address owes nothing
        charges.clear()
        await watcher.enter(type="watch", code=ada.code)
        return charges.copy()

    assert await cost_of_watching("kitchen") == await cost_of_watching("hall") != []


async def test_a_qr_code_is_drawn_on_a_thread_and_only_while_its_address_has_time(serve, monkeypatch):
    wire = await serve(limits=Limits(slow_work=(1e-6, 1e-9)))
    gate, link = Gate(monkeypatch, pages, "qr_digits"), {"Revolver-Link": "http://den.lan/"}
    drawing = asyncio.create_task(wire.get("/qr.json", **link))
    await eventually(lambda: gate.calls)
    await wire.table("hall foyer")
    gate.opened.set()
    assert [(await drawing)[0], (await wire.get("/qr.json", **link))[0]] == [200, 429]


async def test_loading_counts_against_the_address_but_a_right_token_resumes(serve):
    wire = await serve(limits=Limits(slow_work=(1e-6, 1e-9)))
    tables = [await wire.table() for _ in range(2)]
    await forget_all(wire, *tables[0], *tables[1])
    first, second = (ada for ada, _ in tables)
    await wire.enter(type="watch", code=first.code)
    assert (await (await wire.connect()).ask(type="watch", code=second.code))["code"] == "rate_limited"
    assert (await wire.enter(**second.resume)).view == second.view


async def test_a_review_that_uses_up_an_addresss_time_costs_it_no_qr_code(serve):
    ada, _ = await (await serve(limits=Limits(slow_work=(1e-6, 1e-9)))).table("", "A resign")
    await ada.ask(type="record")
    assert (await ada.ask(type="qr", link="http://den.lan/"))["type"] == "qr"


async def test_a_record_is_made_once_and_holds_up_nobody(wire, monkeypatch):
    (ada, bo), gate = await long_game(wire), Gate(monkeypatch, records, "_make")
    watchers = [await wire.connect(**(ELSEWHERE if number % 2 else {})) for number in range(12)]
    for watcher in watchers:
        await watcher.enter(type="watch", code=ada.code)
        await watcher.send(type="record")
    await wire.table("hall foyer", ROUND)
    await wire.enter(**bo.resume)
    gate.opened.set()
    answers = [await watcher.next("record") for watcher in watchers] + [await ada.ask(type="ping")]
    assert (gate.calls, len(answers[0]["record"]["steps"])) == (1, 243)
    assert all(answer == answers[0] for answer in answers[:12])


async def test_an_address_has_the_computer_think_about_one_game_at_a_time(wire, monkeypatch):
    asked, choose, go_on = [], Computer.choose, asyncio.Event()

    async def held(computer):
        asked.append(computer._table.code)
        await go_on.wait()
        return await choose(computer)

    monkeypatch.setattr(Computer, "choose", held)
    players = [await wire.connect(**options) for options in ({}, {}, ELSEWHERE)]
    for player in players:
        await player.enter(type="create", name="Ada", opponent="easy")
    await eventually(lambda: players[2].code in asked)
    assert asked == [players[0].code, players[2].code]
    go_on.set()
    await players[1].next("update")


async def test_a_client_that_stops_reading_its_record_is_dropped(wire, impatient):
    ada, bo = await long_game(wire)
    bo.websocket.transport.pause_reading()
    for _ in range(5):
        await bo.send(type="record")
    assert await ada.next("presence") == {"type": "presence", "seat": 1, "here": False}
    assert wire.server.limiter.unsent_bytes == 0


async def test_a_long_message_crosses_a_slow_link_with_pings_answered_on_the_way(wire, impatient):
    async def carry(reader, writer, pause):
        while data := await reader.read(8192):
            writer.write(data)
            await asyncio.sleep(pause)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", wire.port)
        await asyncio.gather(
            carry(reader, far_writer, 0), carry(far_reader, writer, 0.03), return_exceptions=True
        )

    async with (
        await asyncio.start_server(relay, "127.0.0.1", 0) as link,
        Wire(link.sockets[0].getsockname()[1]) as slow,
    ):
        ada = await slow.enter(type="create", name="Ada")
        message = {"type": "long", "text": "س" * 400_000}  # three times as long on the way as a ping may take
        server_socket(wire, ada).push(json.dumps(message, ensure_ascii=False).encode())
        arriving = asyncio.create_task(ada.next())
        await (await ada.websocket.ping())
        assert not arriving.done()
        assert await arriving == message
        assert await ada.is_quiet()


async def test_unsent_bytes_are_capped_over_all_connections(serve):
    wire = await serve(limits=Limits(unsent_bytes=2_500_000))
    clients = [await wire.enter(type="create", name="Ada") for _ in range(4)]
    sockets = [server_socket(wire, client) for client in clients]
    for client, socket in zip(clients, sockets, strict=True):
        client.websocket.transport.pause_reading()
        socket.push(b" " * 1_000_000 + client.code.encode())
    assert sum(socket.transport.is_closing() for socket in sockets) == 2


async def test_past_that_cap_the_address_furthest_behind_is_dropped(serve):
    wire = await serve(limits=Limits(unsent_bytes=2_500_000))
    clients, sockets = [await wire.connect(**options) for options in ({}, *[ELSEWHERE] * 3)], []
    for client, size in zip(clients, (1_000_000, 600_000, 700_000, 500_000), strict=True):
        await client.enter(type="create", name="Ada")
        client.websocket.transport.pause_reading()
        sockets.append(server_socket(wire, client))
        sockets[-1].push(b" " * size)
    assert [socket.transport.is_closing() for socket in sockets] == [False, False, True, False]


async def test_a_seat_that_is_taken_over_during_a_long_message_is_told_so(wire):
    ada = await wire.enter(type="create", name="Ada")
    socket = server_socket(wire, ada)
    socket.push(b" " * 200_000)
    await asyncio.sleep(0)
    socket.hang_up(4001, "")
    assert len(await ada.websocket.recv()) == 200_000
    with pytest.raises(ConnectionClosed, match="4001"):
        await ada.next()


@pytest.mark.parametrize("offered", ["open sesame", '"open sesame"'])
async def test_a_password_left_in_its_quotes_works_either_way(serve, offered):
    await (await serve(password='"open sesame"')).enter(type="create", name="Ada", password=offered)


async def test_messages_of_every_framing_arrive_whole(wire):
    ada = await wire.enter(type="create", name="Ada")
    for length in (125, 126, 2**16 - 1, 2**16, 2**16 + 1, 5 * websocket.FRAGMENT):
        server_socket(wire, ada).push(b"x" * length)
        assert await ada.websocket.recv() == "x" * length
