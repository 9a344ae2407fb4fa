from revolver_server.game.record import make_record
from revolver_server.game.table import Entry, Table, Terms
from revolver_server.store.mansion_file import standard_mansion
from tests.support.games import steps


def record_of(rooms, script, notebook=True):
    starts = "A start {}; B start {};".format(*rooms.split())
    terms = Terms(standard_mansion(), notebook)
    table = Table(1, "AAAAA", terms, terms.new_match(0, ["Ada", "Bo"]), [])
    return make_record(table, [Entry(seat, action) for seat, action in steps(starts + script)])


def verdicts(rooms, script):
    moments = record_of(rooms, script)["review"]
    return [(m["kind"], m["seat"], m["room"], m["rooms"], *m.get("better", {}).values()) for m in moments]


def test_the_answer_that_gave_you_away():
    script = "A listen; B answer foyer; A listen; B answer bedroom; A resign"
    assert verdicts("hall kitchen", script) == [("gave_away", 1, "bedroom", 1, "answer", "foyer")]


def test_the_sure_hit_that_you_missed():
    script = "A end_turn; B effect, end_turn; A end_turn; B resign"
    assert verdicts("foyer kitchen", script) == [("missed_sure_hit", 0, "kitchen", 1, "shoot", "kitchen")]


def test_a_hit_that_you_could_not_know_of_was_not_missed():
    assert verdicts("foyer kitchen", "A end_turn; B resign") == []


def test_a_sure_hit_taken_later_in_the_turn_was_not_missed():
    script = "A set_trap, end_turn; B effect, end_turn; A move foyer, detonate kitchen, end_turn; B resign"
    assert [kind for kind, seat, *_ in verdicts("kitchen kitchen", script) if seat == 0] == ["sure_hit"]


def test_a_long_shot_is_judged_alike_wherever_the_opponent_really_was():
    script = "A shoot library, retreat bedroom; B resign"
    assert (
        verdicts("hall foyer", script) == verdicts("hall balcony", script) == [("long_shot", 0, "library", 8)]
    )


def test_standing_exposed_counts_only_when_it_was_punished():
    assert verdicts("kitchen foyer", "A effect, end_turn; B shoot kitchen; A resign") == [
        ("stood_exposed", 0, "kitchen", 1),
        ("sure_hit", 1, "kitchen", 1),
    ]
    assert verdicts("kitchen hall", "A effect, end_turn; B resign") == []


def test_a_long_game_keeps_only_a_few_moments():
    script = "A shoot hall, retreat library, end_turn; B end_turn; A move hall, end_turn; B end_turn;" * 9
    assert len(verdicts("hall foyer", script + "A resign")) == 6


def test_each_step_holds_what_each_seat_saw_and_could_work_out():
    step = record_of("library kitchen", "A effect; B resign", notebook=False)["steps"][2]
    assert [[event["kind"] for event in seen] for seen in step["seen"]] == [["effect"], ["effect", "fall"]]
    assert [(deck["room"], len(deck["could_be"])) for deck in step["decks"]] == [
        ("library", 1),
        ("basement", 7),
    ]
