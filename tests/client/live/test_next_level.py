import pytest

from revolver_client.files.replays import save_record
from revolver_client.language.words import Words
from revolver_client.live.next_level import suggestion
from revolver_server.game.record import make_record
from revolver_shared.wire.actions import Action
from tests.support.games import finished
from tests.support.replays import NOON


def record(result):
    """Such as `3 won`, or `friend lost`."""
    level, outcome = result.split()
    strength = int(level) if level.isdigit() else None
    return make_record(
        *finished("hall hall", "B resign" if outcome == "won" else "A resign", strength=strength)
    )


def save(*results):
    for age, result in enumerate(results):
        save_record({**record(result), "ended_at": NOON + age}, f"GAME{age}", 0)


@pytest.mark.parametrize(
    ("results", "suggested"),
    [
        (["3 lost", "3 won", "3 won", "3 won"], "Three wins in a row. You may be ready for level 4."),
        (
            ["2 lost", "friend won", "2 lost", "2 lost"],
            "Three losses in a row. Level 1 may make a better game.",
        ),
        (["3 won", "3 won"], None),
        (["3 won", "3 won", "3 won", "3 lost"], None),
        (["2 won", "3 won", "3 won"], None),
        (["3 won", "3 won", "2 lost", "3 won"], "Three wins in a row. You may be ready for level 4."),
        (["6 won"] * 3, None),
        (["1 lost"] * 3, None),
    ],
)
def test_three_results_in_a_row_suggest_the_next_level(results, suggested):
    save(*results)
    assert suggestion(Words("en")) == suggested


async def test_the_third_loss_brings_its_suggestion_and_no_other_games_does(sit):
    save("2 lost", "2 lost")
    for strength, suggested in ((2, True), (4, False)):
        console = await sit({"type": "create", "name": "Ada", "strength": strength})
        console.game.act(Action("resign"))
        await console.until(lambda state: state.replay)
        assert ("Level 1 may make a better game" in console.log[-1]) == suggested


def test_the_menu_offers_six_levels_and_the_suggestion(processes):
    save(*["4 won"] * 3)
    terminal = processes.terminal()
    terminal.see("Practise")
    assert "[6] Plays every turn" in terminal.do("2", "ready for level 5")
    terminal.do("5", "against the computer, on level 5")
