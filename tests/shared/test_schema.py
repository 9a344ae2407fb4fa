import json
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from revolver_server.game.match import Match
from revolver_server.settings import Limits
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire import protocol
from revolver_shared.wire.events import EventKind
from tests.support.games import random_steps
from tests.support.ntfy import StandIn
from tests.support.wire import sit
from tools.schema import SCHEMA_FILE, schema

COMMITTED = SCHEMA_FILE.read_text("utf-8")


def validator(name):
    """Stricter than the file: a field that it does not declare is a fault too."""
    shapes = json.loads(COMMITTED)["$defs"]
    for shape in shapes.values():
        if "properties" in shape:
            shape["additionalProperties"] = False
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": shapes})


def types_of(name):
    shapes = json.loads(COMMITTED)["$defs"]
    fields = [shapes[each["$ref"].split("/")[-1]]["properties"]["type"] for each in shapes[name]["anyOf"]]
    return {kind for field in fields for kind in field.get("enum") or [field["const"]]}


def test_the_committed_schema_is_not_stale():
    assert json.loads(COMMITTED) == schema(), "run: python -m tools.schema"


async def use_every_frame(wire):
    ada, bo = await wire.table(clock=600, lobby=True)
    watcher = await wire.enter(type="watch", code=ada.code)
    host = await wire.enter(type="create", name="Di", lobby=True)
    await host.ask(type="tables")
    await host.ask(type="invitation", code=ada.code)
    await host.ask(type="qr", link="http://den/")
    await host.ask(type="call_off")
    for seat, action in random_steps(Match(standard_mansion(), 0), seed=5, most=70):
        await (ada, bo)[seat].act(*action)
        await (bo, ada)[seat].next("update")
    await bo.act("resign")
    nonce = "0" * 16
    claim = protocol.claim(protocol.token_hash(ada.seated["token"]), nonce)
    await ada.send(type="challenge", code=ada.code, nonce=nonce, claim=claim, dialled="")
    await ada.send(type="why_not", action={"kind": "listen"})
    await ada.send(type="chat", text="again?")
    for request in ("ping", "record", "hint", "rematch"):
        await ada.send(type=request)
    await bo.send(type="rematch", wait=True)
    last_seat = {**ada.resume, "type": "peek"}
    await ada.next("seated")
    await host.ask(**last_seat)
    for player in (ada, bo):
        await player.websocket.close()
    await watcher.next("clock")
    pupil = await wire.enter(type="create", name="Cy", opponent="easy")
    await pupil.send(type="hint")
    await pupil.next("hint")
    again = await wire.enter(**ada.resume)
    await again.next("chat_log")
    return ada, bo, watcher, host, pupil, again


async def use_every_frame_of_players(wire):
    ada, bo = await wire.player("Ada L"), await wire.player("Bo B")
    await sit(ada, bo, "hall foyer", days=2, lobby=True)
    await bo.expect("answer_ahead", type="answer_ahead", room="kitchen")
    await bo.expect("error", type="claim_win")
    await bo.act("resign")
    await ada.expect("rematch", type="rematch", wait=True)
    await bo.expect("declined", type="decline", code=bo.code)
    await bo.expect("adopted", **{**bo.resume, "type": "adopt"})
    await bo.enter(type="create", **{"for": ada.id})
    await ada.expect("player", type="rename", name="Ada M")
    await ada.expect("standings", type="enter_standings")
    await ada.expect("left", type="leave")
    for kind in ("standings", "finished_games", "link", "alerts", "tells"):
        await ada.expect(kind, type=kind)
    await ada.expect("signed_out", type="sign_out")
    return ada, bo


async def test_real_frames_of_every_type_fit_the_schema(serve):
    async with StandIn() as ntfy:
        wire = await serve(coin=0, limits=Limits.lifted(), alerts_url=ntfy.url, public_address="den.lan")
        clients = (*await use_every_frame(wire), *await use_every_frame_of_players(wire))
    requests = [frame for client in clients for frame in client.sent]
    messages = [json.loads(frame) for client in clients for frame in client.frames]
    for name, frames in (("Request", requests), ("Message", messages)):
        assert {frame["type"] for frame in frames} == types_of(name) - {"stand_in"}  # which needs a failure
        check = validator(name)
        for frame in frames:
            check.validate(frame)
    kinds = {event["kind"] for frame in messages for event in frame.get("events", ())}
    assert kinds == set(get_args(EventKind))


def test_a_released_replay_fits_the_schema():
    replay = Path(__file__).parents[1] / "formats/v1/replay.json"
    assert list(validator("Record").iter_errors(json.loads(replay.read_text("utf-8")))) == []


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("EventJson", {"kind": "sneeze", "seat": 0}),
        ("Watching", {"type": "watching", "code": "K7QMX", "mansion": {"format": 1, "rooms": "many"}}),
        ("RecordFrame", {"type": "record", "record": {"version": 1}}),
    ],
)
def test_the_events_the_mansion_and_the_record_are_typed(name, wrong):
    assert not validator(name).is_valid(wrong)
