import asyncio

import pytest

from revolver_server.tables import opening
from tests.support.storage import forget_all


def challenge(player, **terms):
    return {"type": "create", "for": player.id, **terms}


@pytest.fixture
async def pair(wire):
    return await wire.player("Ada"), await wire.player("Bo")


@pytest.mark.parametrize("lobby", [True, False])
async def test_only_that_player_may_join_and_they_see_the_terms_first(wire, pair, lobby):
    ada, bo = pair
    await ada.enter(**challenge(bo, days=3, notebook=False, lobby=lobby))
    assert (ada.seated["challenged"], wire.server.registry.lobby.announced()) == ("Bo", {})
    await forget_all(wire, ada)
    (entry,) = (await bo.listed())["unfinished"]
    assert [entry.get(field) for field in ("invited", "opponent", "days", "notebook")] == [
        True,
        "Ada",
        3,
        False,
    ]
    assert entry.get("lobby", False) == lobby
    for eve in (await wire.player("Eve"), await wire.connect()):
        assert (await eve.ask(type="join", code=ada.code, name="Bo"))["code"] == "game_full"
    assert (await bo.ask(type="tables"))["open"] == []
    assert (await bo.ask(type="resume", code=ada.code))["code"] == "bad_token"
    await bo.enter(type="join", code=ada.code)
    assert len((await bo.expect("tables", type="tables"))["playing"]) == lobby
    assert "invited" not in bo.games["unfinished"][0]


@pytest.mark.parametrize("seat", [0, 1], ids=["taken back", "declined"])
async def test_either_can_end_it(wire, pair, seat):
    ada, bo = pair
    await ada.enter(**challenge(bo))
    await pair[seat].send(type="decline", code=ada.code)
    assert await ada.next("declined") == {"type": "declined", "code": ada.code, "seat": seat}
    for player in (ada, bo, await wire.player(key=bo.key)):
        games = await player.listed()
        assert (games["unfinished"], games["finished"]) == ([], [])
    assert (await bo.expect("seated", type="join", code=ada.code))["code"] == "no_such_game"
    await bo.enter(**challenge(ada))


async def test_a_pair_has_one_at_a_time_whoever_asks_and_a_lost_answer_opens_no_second(wire, pair):
    ada, bo = pair
    requests = [challenge(bo, token="a" * 32), challenge(ada, token="b" * 32)]
    answers = await asyncio.gather(
        *(each.expect("seated", **ask) for each, ask in zip(pair, requests, strict=True))
    )
    assert sorted(answer.get("reason", "") for answer in answers) == ["", "already_challenged"]
    first = next(seat for seat in (0, 1) if answers[seat]["type"] == "seated")
    assert (await pair[first].expect("seated", **requests[first]))["code"] == answers[first]["code"]


async def test_strangers_cannot_fill_a_players_list(wire, pair, monkeypatch):
    monkeypatch.setattr(opening, "MOST_CHALLENGES", 1)
    ada, bo = pair
    await ada.enter(**challenge(bo))
    assert (await (await wire.player("Eve")).ask(**challenge(bo)))["code"] == "rate_limited"


async def test_a_challenge_is_from_one_player_to_another(wire, pair):
    ada, bo = pair
    assert (await (await wire.connect()).ask(**challenge(bo, name="Eve")))["code"] == "no_player"
    assert (await ada.ask(**challenge(ada)))["code"] == "bad_message"
    assert (await ada.ask(**{**challenge(bo), "for": "nobody"}))["code"] == "no_such_player"


async def test_one_address_cannot_take_every_place_for_a_challenge(wire, pair):
    ada, bo = pair
    for number in range(opening.MOST_CHALLENGES):
        pest = await wire.player(f"Pest {number}", source="127.0.0.9")
        await pest.expect("seated", type="create", **{"for": bo.id})
    assert (await ada.expect("seated", type="create", **{"for": bo.id}))["type"] == "seated"
