import pytest

from revolver_server.bots import make_analyst
from revolver_server.bots.hints import advise
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.actions import Action
from revolver_shared.events import Event
from tests.support.bots import moments, odd_mansion, staged
from training.sparring import Uniform

MANSION = standard_mansion()

# The kinds of action, or the effects, of which each reason can be true.
TRUE_OF = {
    "open_start": {"start"},
    "sure_hit": {"shoot", "detonate", "flood", "trapdoor"},
    "likely_hit": {"shoot", "detonate", "flood", "trapdoor"},
    "narrow_down": {"listen", "echo"},
    "hide": {"move"},
    "close_in": {"move"},
    "reach_effect": {"move"},
    "keep_moving": {"move"},
    "free_move": {"jump"},
    "block": {"flood"},
    "best_chance": {"answer"},
    "lay_trap": {"set_trap"},
    "gain_energy": {"second_wind"},
    "set_charge": {"charge"},
    "herd": {"trapdoor"},
    "vague_answer": {"answer"},
    "safe_retreat": {"retreat"},
    "wait": {"end_turn"},
}


def hint(match, seat=0, use_engine=False):
    analyst = make_analyst(match.mansion, use_engine)
    analyst.read(match.history(seat))
    return advise(match.mansion, analyst, seat, match.view(seat))


@pytest.mark.parametrize("seed", range(16))
def test_a_hint_is_legal_and_its_reason_is_true_of_it(seed):
    mansion = odd_mansion(seed) if seed % 2 else MANSION
    match = Match(mansion, coin=0)
    for seat, _ in moments(match, [Uniform(mansion, seat, seed + seat) for seat in (0, 1)], last_turn=10):
        advice = hint(match, seat, use_engine=True)
        action, why = Action.from_json(advice["action"]), advice.get("reason", advice["why"])
        assert advice == hint(match, seat, use_engine=True)
        assert action in match.legal(seat)
        card = mansion.by_id.get(match.game.players[seat].room)
        assert (card.effect if action.kind == "effect" else action.kind) in TRUE_OF[why]
        assert ("chance" in advice) == why.endswith("_hit")
        suspects = match.notebook.could_be(1 - seat)
        if why.endswith("_hit"):
            assert (action.room or mansion.effects[card.effect].room) in suspects
            assert (why == "sure_hit") == (len(suspects) == 1) == (advice["chance"] == 100)
        if why == "narrow_down":
            assert len(suspects) > 1
        if why == "vague_answer":
            assert len(match.notebook.after(Event("answer", seat, room=action.room)).could_be(seat)) > 1


@pytest.mark.parametrize("use_engine", [True, False])
def test_a_sure_hit_is_taken(use_engine):
    match = staged(MANSION, "0 start dining_room", "1 start kitchen", "0 end_turn", "1 effect", "1 end_turn")
    assert hint(match, 0, use_engine) == {
        "action": {"kind": "shoot", "room": "kitchen"},
        "why": "sure_hit",
        "chance": 100,
    }


def test_second_wind_is_used_to_reach_a_sure_hit():
    match = staged(MANSION, "0 start kitchen", "1 start bedroom", "0 end_turn", "1 effect", "1 end_turn")
    plan = []
    for _ in range(3):
        plan.append(hint(match)["action"].get("room"))
        match.act(0, Action.from_json(hint(match)["action"]))
    assert plan == [None, "bedroom", "bedroom"]


def test_a_flood_is_reached_for_an_opponent_in_the_basement():
    match = staged(MANSION, "0 start hall", "1 start basement", "0 end_turn", "1 effect foyer", "1 end_turn")
    assert hint(match)["action"] == {"kind": "move", "room": "bedroom"}


def test_an_answer_avoids_the_room_that_would_give_the_player_away():
    opening = ("0 start hall", "1 start foyer", "0 end_turn", "1 listen", "0 answer bedroom", "1 listen")
    assert hint(staged(MANSION, *opening)) == {
        "action": {"kind": "answer", "room": "bedroom"},
        "why": "vague_answer",
    }
