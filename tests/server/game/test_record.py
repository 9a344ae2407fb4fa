from revolver_server.game.record import make_record
from tests.support.games import finished


def test_each_step_holds_what_each_seat_saw_and_could_work_out():
    step = make_record(*finished("library kitchen", "A effect; B resign", notebook=False))["steps"][2]
    assert [[event["kind"] for event in seen] for seen in step["seen"]] == [["effect"], ["effect", "fall"]]
    assert [(deck["room"], len(deck["could_be"])) for deck in step["decks"]] == [
        ("library", 1),
        ("basement", 7),
    ]


def test_a_record_keeps_the_traps_though_the_table_had_no_notebook():
    table, log = finished(
        "kitchen hall", "A effect, set_trap, move foyer, set_trap; B resign", notebook=False
    )
    seen, kept = table.match.view(1)["opponent"], make_record(table, log)["steps"][-1]["decks"][0]
    assert (seen["traps_could_be"], seen["traps_must_be"]) == (None, None)
    assert kept["traps_could_be"] == ("bedroom", "kitchen", "dining_room", "foyer")
    assert kept["traps_must_be"] == ("kitchen",)
