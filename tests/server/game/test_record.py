from revolver_server.game.record import make_record
from tests.support.games import finished


def test_each_step_holds_what_each_seat_saw_and_could_work_out():
    step = make_record(*finished("library kitchen", "A effect; B resign", notebook=False))["steps"][2]
    assert [[event["kind"] for event in seen] for seen in step["seen"]] == [["effect"], ["effect", "fall"]]
    assert [(deck["room"], len(deck["could_be"])) for deck in step["decks"]] == [
        ("library", 1),
        ("basement", 7),
    ]
