"""One scenario for each rule and ruling."""

import pytest
from msgspec.structs import replace

from revolver_server import rules
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared.wire.actions import Action
from revolver_shared.wire.errors import Illegal
from revolver_shared.wire.events import Event
from tests.support.games import A, B, carry_on, edited_mansion, played, steps


def refusal(match, script):
    seat, action = next(steps(script))
    before = match.game
    with pytest.raises(Illegal) as refused:
        match.act(seat, action)
    assert match.game == before
    return refused.value.reason


def offered(match, seat, kind):
    return [action.room for action in match.legal(seat) if action.kind == kind]


def kinds(match, seat):
    return {action.kind for action in match.legal(seat)}


def hits(match):
    return [player.hits_taken for player in match.game.players]


def suspects(match, seat):
    return list(match.view(seat)["opponent"]["could_be"])


class TestSetup:
    @pytest.mark.parametrize("coin", [A, B])
    @pytest.mark.parametrize("script", ["A start hall; B start foyer", "B start foyer; A start hall"])
    def test_rooms_are_chosen_in_either_order_and_then_the_coin_decides(self, coin, script):
        match = carry_on(Match(standard_mansion(), coin), script)
        assert (match.game.turn, match.game.active, match.game.energy) == (1, coin, 2)
        assert match.events[-1] == Event("toss", coin)

    def test_nothing_is_played_before_the_toss(self):
        match = played("hall")
        view = match.view(A)
        assert (view["phase"], view["turn"], view["active"], view["energy"]) == ("setup", 0, None, 0)
        assert refusal(match, "A listen") == "start_first"
        assert refusal(match, "A start foyer") == "already_started"

    def test_sharing_a_room_tells_neither_player(self):
        assert played("hall hall").view(A) == played("hall foyer").view(A)


class TestTurns:
    def test_each_players_turn_adds_one_and_unspent_energy_is_lost(self):
        game = played("hall foyer", "A end_turn; B end_turn").game
        assert (game.turn, game.active, game.energy) == (3, A, 2)

    def test_an_action_may_be_done_twice(self):
        match = played("hall foyer", "A move library, move basement")
        assert match.game.room_of(A) == "basement"
        assert refusal(match, "A move foyer") == "no_energy"

    def test_a_turn_does_not_end_by_itself(self):
        match = played("hall foyer", "A move library, move hall")
        assert (match.game.active, kinds(match, A)) == (A, {"end_turn", "resign"})

    def test_the_other_player_can_only_resign(self):
        match = played("hall foyer")
        assert kinds(match, B) == {"resign"}
        assert refusal(match, "B listen") == "not_your_turn"

    @pytest.mark.parametrize(
        ("action", "reason"),
        [
            ("move kitchen", "no_door"),
            ("move hall", "no_door"),
            ("move attic", "no_such_room"),
            ("move", "needs_room"),
            ("listen hall", "needless_room"),
            ("shoot foyer", "no_line_of_fire"),
            ("retreat library", "nothing_owed"),
            ("answer library", "nothing_owed"),
            ("detonate hall", "no_traps"),
            ("effect", "no_effect"),
        ],
    )
    def test_each_wrong_action_has_its_reason(self, action, reason):
        assert refusal(played("hall foyer"), f"A {action}") == reason


class TestShooting:
    def test_a_shot_costs_two_and_reveals_both_rooms(self):
        match = played("hall foyer", "A shoot library")
        assert match.history(B)[-1] == Event("shoot", A, "hall", "library", False)
        assert refusal(played("hall foyer", "A set_trap"), "A shoot hall") == "no_energy"

    def test_the_retreat_comes_before_anything_else_and_is_free(self):
        match = played("kitchen hall", "A effect, shoot foyer")
        assert kinds(match, A) == {"retreat", "resign"}
        assert refusal(match, "A end_turn") == "retreat_owed"
        assert carry_on(match, "A retreat foyer").game.energy == 1

    def test_a_hit_does_not_move_its_victim(self):
        match = played("hall hall", "A shoot hall, retreat library")
        assert (hits(match), match.game.room_of(B)) == ([0, 1], "hall")

    def test_firing_lines_go_one_way(self):
        assert hits(played("balcony kitchen", "A shoot kitchen")) == [0, 1]
        assert refusal(played("kitchen balcony"), "A shoot balcony") == "no_line_of_fire"


class TestListening:
    def test_the_listened_to_player_chooses_among_their_doors(self):
        match = played("hall library", "A listen")
        assert offered(match, B, "answer") == ["hall", "basement"]
        assert (kinds(match, A), match.game.active) == ({"resign"}, A)
        assert refusal(match, "A end_turn") == "opponent_owes"
        assert refusal(match, "B answer library") == "no_door"

    def test_an_answer_may_be_repeated(self):
        match = played("hall library", "A listen; B answer hall; A listen; B answer hall")
        assert suspects(match, A) == ["bedroom", "library", "balcony"]

    def test_two_answers_can_leave_one_room(self):
        match = played("hall kitchen", "A listen; B answer foyer; A listen; B answer bedroom")
        assert suspects(match, A) == ["kitchen"]


class TestTraps:
    TWO = "A set_trap, move library, end_turn; B end_turn; A set_trap, move basement, end_turn; B end_turn"

    def test_two_traps_cannot_share_a_room(self):
        assert refusal(played("hall foyer", "A set_trap"), "A set_trap") == "already_trapped"

    def test_a_third_trap_needs_a_paid_detonation_first(self):
        match = played("hall foyer", self.TWO)
        assert refusal(match, "A set_trap") == "too_many_traps"
        assert refusal(match, "A detonate foyer") == "no_trap_there"
        carry_on(match, "A detonate hall, set_trap")
        assert (match.game.players[A].traps, match.game.energy) == (("library", "basement"), 0)

    def test_the_count_is_public_and_the_rooms_are_not(self):
        match = played("hall foyer", self.TWO)
        assert match.view(B)["opponent"]["traps"] == 2
        assert {event.room for event in match.history(B) if event.seat == A} == {None}

    def test_your_own_trap_never_hits_you(self):
        match = played("hall hall", "A set_trap, detonate hall")
        assert (hits(match), match.game.active, kinds(match, A)) == ([0, 1], A, {"end_turn", "resign"})

    def test_walking_into_a_trap_does_nothing_and_both_may_trap_one_room(self):
        match = played("hall library", "A set_trap, end_turn; B move hall, set_trap")
        assert (hits(match), [player.traps for player in match.game.players]) == ([0, 0], [("hall",)] * 2)

    def test_a_detonation_tells_where_its_owner_once_stood(self):
        match = played("hall library", "B set_trap, move hall, end_turn; A end_turn; B detonate library")
        assert suspects(match, A) == ["hall", "basement"]


class TestEnding:
    def test_the_second_hit_wins_at_once_with_no_retreat(self):
        match = played("hall hall", "A set_trap, detonate hall, end_turn; B end_turn; A shoot hall")
        assert (match.game.winner, match.game.owed, match.legal(A), match.legal(B)) == (A, None, (), ())
        assert refusal(match, "B resign") == "game_over"

    @pytest.mark.parametrize("seat", [A, B])
    @pytest.mark.parametrize(
        ("rooms", "script"), [("", ""), ("hall hall", "A listen"), ("hall hall", "A shoot hall")]
    )
    def test_either_player_may_resign_at_any_time(self, seat, rooms, script):
        match = played(rooms, script)
        match.act(seat, Action("resign"))
        assert (match.view(seat)["phase"], match.game.winner) == ("over", 1 - seat)

    def test_everything_is_revealed_at_the_end(self):
        match = played("basement hall", "A set_trap, effect foyer")
        assert "revealed" not in match.view(B)
        deck = carry_on(match, "B resign").view(B)["revealed"][A]
        assert (deck["room"], deck["traps"], deck["charge"]) == ("basement", ("basement",), "foyer")

    @pytest.mark.parametrize(("version", "actions"), [(1, 3_002), (2, 2_500)])
    def test_a_game_of_thousands_of_turns_is_abandoned(self, version, actions):
        match = played("hall foyer")
        match.game = replace(match.game, version=version)
        while not match.game.over:
            match.act(match.game.active, Action("end_turn"))
        assert (match.game.seq, match.game.winner) == (actions, None)
        assert match.history(A)[-1].kind == match.history(B)[-1].kind == "abandon"

    @pytest.mark.parametrize(("version", "actions"), [(1, 20_000), (2, 2_500)])
    def test_one_endless_turn_is_abandoned_too(self, version, actions):
        mansion = edited_mansion("trapdoor = { cost = 1", "trapdoor = { cost = 0")
        game = replace(played("library hall", mansion=mansion).game, version=version)
        outcomes = [
            rules.play(mansion, replace(game, seq=actions - by), A, Action("effect")) for by in (2, 1)
        ]
        assert [after.over for after, _ in outcomes] == [False, True]


class TestSecondWind:
    def test_it_pays_for_a_move_and_a_shot(self):
        match = played("kitchen hall", "A effect, move bedroom, shoot hall")
        assert (hits(match), match.game.energy) == ([0, 1], 0)
        assert offered(match, A, "retreat") == ["hall", "kitchen"]

    def test_it_allows_an_action_three_times(self):
        assert played("kitchen hall", "A effect, move foyer, move balcony, move hall").game.energy == 0

    @pytest.mark.parametrize("first", ["effect", "set_trap"])
    def test_it_must_be_the_first_action(self, first):
        assert refusal(played("kitchen hall", f"A {first}"), "A effect") == "not_first_action"

    def test_a_blast_is_not_an_action(self):
        # Only a cheaper charge leaves time to reach the kitchen.
        mansion = edited_mansion("charge = { cost = 1", "charge = { cost = 0")
        match = played(
            "basement hall", "A effect library, move foyer, move kitchen, end_turn; B end_turn", mansion
        )
        assert match.events[-1].kind == "blast"
        assert carry_on(match, "A effect").game.energy == 3


class TestEcho:
    @pytest.mark.parametrize("room", ["bedroom", "hall", "library", "balcony"])
    def test_it_finds_an_opponent_upstairs_with_no_answer(self, room):
        match = played(f"foyer {room}", "A effect")
        assert match.history(A)[-1] == match.history(B)[-1] == Event("effect", A, "foyer", room)
        assert (match.game.owed, suspects(match, A)) == (None, [room])

    def test_any_other_must_answer_and_is_known_not_to_be_upstairs(self):
        match = played("foyer kitchen", "A effect; B answer bedroom")
        assert (suspects(match, A), match.game.energy) == (["kitchen"], 2)

    def test_it_works_once_a_turn_even_at_no_energy(self):
        match = played("bedroom hall", "A move kitchen, move foyer, effect")
        assert refusal(match, "A effect") == "already_echoed"
        assert "effect" in kinds(carry_on(match, "A end_turn; B end_turn"), A)


class TestJump:
    def test_it_lands_in_the_kitchen_in_plain_sight_and_spoils_second_wind(self):
        match = played("balcony hall", "A effect")
        assert (match.game.room_of(A), match.game.energy, suspects(match, B)) == ("kitchen", 2, ["kitchen"])
        assert "effect" not in kinds(match, A)

    def test_it_works_at_no_energy(self):
        assert played("library foyer", "A move hall, move balcony, effect").game.room_of(A) == "kitchen"

    def test_it_is_no_door(self):
        assert refusal(played("balcony hall", "A shoot foyer"), "A retreat kitchen") == "no_door"
        assert refusal(played("balcony hall", "A shoot foyer"), "A effect") == "retreat_owed"
        assert refusal(played("hall balcony", "A listen"), "B answer kitchen") == "no_door"


class TestFlood:
    def test_an_opponent_in_the_basement_is_hit_and_must_retreat(self):
        match = played("bedroom basement", "A effect")
        assert (hits(match), match.game.energy, kinds(match, A)) == ([0, 1], 1, {"resign"})
        assert offered(match, B, "retreat") == ["library", "dining_room", "foyer"]

    def test_nobody_moves_or_retreats_into_the_water(self):
        match = played("bedroom foyer", "A effect, end_turn")
        assert refusal(match, "B move basement") == "flooded"
        assert refusal(carry_on(match, "B shoot foyer"), "B retreat basement") == "flooded"

    def test_the_flooded_room_may_be_named_in_an_answer(self):
        assert offered(played("bedroom library", "A effect, listen"), B, "answer") == ["hall", "basement"]

    def test_its_traps_may_be_detonated(self):
        match = played("bedroom basement", "B set_trap, move foyer, end_turn; A effect, end_turn")
        assert offered(match, B, "detonate") == ["basement"]

    def test_it_may_be_shot_into(self):
        mansion = edited_mansion('["foyer", "kitchen", "dining_room"]', '["basement"]')
        assert offered(played("bedroom foyer", "A effect, end_turn", mansion), B, "shoot") == ["basement"]

    def test_it_lasts_until_the_flooders_next_turn(self):
        match = played("bedroom hall", "A effect, end_turn")
        assert match.view(B)["flooded"] == ("basement",)
        assert carry_on(match, "B end_turn").view(B)["flooded"] == ()

    def test_two_floods_last_until_the_later_flooders_next_turn(self):
        match = played("bedroom bedroom", "A effect, end_turn; B effect, end_turn")
        assert match.view(A)["flooded"] == ("basement",)
        assert carry_on(match, "A end_turn").view(A)["flooded"] == ()

    def test_no_retreat_follows_a_winning_flood(self):
        match = played("bedroom basement", "A effect; B retreat foyer; A end_turn; B end_turn; A end_turn")
        carry_on(match, "B move basement, end_turn; A effect")
        assert (match.game.winner, match.game.owed) == (A, None)


class TestTrapdoor:
    def test_only_the_one_who_falls_is_told(self):
        match = played("library kitchen", "A effect")
        assert (match.game.room_of(B), match.history(B)[-1]) == ("basement", Event("fall", B))
        assert match.history(A) == played("library hall", "A effect").history(A)
        assert suspects(match, A) == [room for room in match.mansion.ids if room != "kitchen"]

    def test_a_fall_into_water_is_a_public_hit_and_a_retreat(self):
        match = played("library bedroom", "B effect, move kitchen, end_turn; A effect")
        assert (match.history(A)[-1], match.game.energy) == (Event("effect", A, "library", hit=True), 1)
        assert offered(match, B, "retreat") == ["library", "dining_room", "foyer"]


class TestCharge:
    def test_it_goes_off_before_its_owners_next_turn(self):
        match = played("basement hall", "A effect hall, end_turn; B end_turn")
        assert match.history(B)[-1] == Event("blast", A, room="hall", hit=True)
        assert (hits(match), match.game.energy, match.game.room_of(B)) == ([0, 1], 2, "hall")
        assert len(offered(match, A, "effect")) == 7

    def test_its_room_is_secret_until_then(self):
        match = played("basement hall", "A effect hall")
        assert match.history(B)[-1] == Event("effect", A, "basement")
        assert match.view(B)["opponent"]["charge"] is True

    def test_one_at_a_time_and_in_another_room(self):
        assert refusal(played("basement hall"), "A effect basement") == "charge_own_room"
        assert refusal(played("basement hall"), "A effect") == "needs_room"
        assert refusal(played("basement hall", "A effect hall"), "A effect foyer") == "charge_already_set"

    def test_it_is_no_trap_and_may_share_a_traps_room(self):
        match = played("foyer hall", "A set_trap, move basement, end_turn; B end_turn; A effect foyer")
        carry_on(match, "A move foyer, end_turn; B end_turn")
        assert (match.game.players[A].traps, hits(match)) == (("foyer",), [0, 0])

    def test_it_can_win_the_game(self):
        match = played("basement hall", "A effect hall, end_turn; B end_turn;" * 2)
        assert match.game.winner == A
