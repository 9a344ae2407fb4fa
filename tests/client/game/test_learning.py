"""What teaches a player: their traps in the notebook, the review, puzzles and tells."""

import pytest

from revolver_client.files.replays import save_record
from revolver_client.game.replay import Replay
from revolver_client.language.words import Words
from revolver_client.screen.puzzle import Attempt
from revolver_server.tables.review import reviewed_record
from revolver_shared.sentences import LANGUAGES
from revolver_shared.wire.actions import Action
from tests.support.games import finished
from tests.support.screens import painted

# In turn 3 Ada knows that Bo is in the Kitchen, and lets him be.
PASSED_UP = "A end_turn; B effect, end_turn; A end_turn; B end_turn; A resign"


def replay_of(rooms, script, lang="en", **fields):
    return Replay(Words(lang), {**reviewed_record(*finished(rooms, script)), "seat": 0, **fields})


async def test_the_house_the_legend_and_the_notebook_have_their_traps(wire, sit):
    script = "A end_turn; B effect, set_trap, move foyer, set_trap, end_turn"
    ada, _ = await wire.table("hall kitchen", script)
    console = await sit(ada)
    house, legend = console.canvas().lines[1:16], console.canvas().lines[16]
    assert ["".join(house).count(mark) for mark in ("▲!", "△")] == [1, 3]
    assert "▲! must be trapped" in legend and "△ could be trapped" in legend
    assert list(console.state.narrator.traps(1)) == [
        "Bo must have trapped the Kitchen.",
        "Bo could have a trap in the Bedroom, Dining Room or Foyer.",
    ]
    ada, _ = await wire.table("hall kitchen", script, notebook=False)
    assert "trapped" not in (await sit(ada)).text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_puzzle_shows_only_what_was_known_and_every_verdict_fits(lang):
    def first_screen(rooms, move):
        script = f"A end_turn; B effect, move {move}, set_trap, end_turn; A end_turn; B resign"
        puzzle = replay_of(rooms, script, lang).puzzles[-1]
        assert puzzle.narrator.board.turn == 3
        return painted(Attempt(puzzle, "", has_others=False).paint, lang=lang).lines

    assert first_screen("foyer kitchen", "dining_room") == first_screen("foyer kitchen", "bedroom")

    puzzle = replay_of("foyer kitchen", PASSED_UP, lang).puzzles[-1]
    attempt, say = Attempt(puzzle, "", has_others=True), Words(lang)
    for keys, verdict in (
        ("s5", puzzle.rated(Action("shoot", "kitchen"))),
        (" ", puzzle.rated(Action("end_turn"))),
        ("s1", say("puzzle.not_open")),
        ("b", puzzle.solution()),
    ):
        for key in keys:
            attempt.press(key)
        assert " ".join(verdict.split()) in painted(attempt.paint, lang=lang).words_in(0, 17, 80, 24)


def test_the_line_mode_plays_a_puzzle_from_the_file_alone(processes):
    record = replay_of("foyer kitchen", PASSED_UP).record
    file = save_record(record, "K7QMX", 0)
    count = len(Replay(Words("en"), record).puzzles)
    typed = "try it again\n" + "next\n" * (count - 1) + "end turn\nshoot\nshoot kitchen\nbest\nnext\nquit\n"
    output = processes.run("replay", file, typed=typed)[1].split("in turn 3.")[1]
    for told in (
        "Bo must be in the Kitchen.",
        "Your choice: end the turn. That is what you played. There is a better choice.",
        "It lets a certain hit go.",
        "It needs one room",
        "Your choice: shoot into the Kitchen. Nothing is better.",
        "The best choice, at",
        "That was your last turning point.",
    ):
        assert told in output


def test_the_computers_turning_points_come_on_request_and_a_friends_at_once():
    def bos(replay):
        return [text for text in replay.review.told() if "That left the chance" in text]

    script = "A effect, end_turn; B end_turn; A resign"
    assert bos(replay_of("kitchen foyer", script))
    replay = replay_of("kitchen foyer", script, strength=3)
    assert replay.review.has_computers and not bos(replay)
    replay.review.shows_computers = True
    assert bos(replay)


def test_near_misses_are_told_once_each():
    script = "A move library, set_trap, end_turn; B end_turn; A move hall, end_turn; B move hall, resign"
    assert list(replay_of("hall library", script).near_misses()) == [
        "In turn 1, you both stood in the Library.",
        "In turn 4, you both stood in the Hall.",
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_the_ending_shows_the_near_misses_above_a_review_too_long_to_fit(wire, sit, lang):
    idle = "; A end_turn; B end_turn" * 4
    ada, _ = await wire.table("kitchen kitchen", f"A end_turn; B effect, end_turn{idle}; A resign")
    console = await sit(ada, lang=lang)
    await console.until(lambda state: state.replay)
    console.screen._has_news = False
    (near_miss,), canvas = console.state.replay.near_misses(), console.canvas()
    assert near_miss in canvas.words_in(0, 1, 80, 5) and "[↑↓]" in canvas.words_in(0, 0, 80, 24)
    assert all(line.strip() for line in canvas.lines)


async def test_the_computer_says_its_level_and_that_it_remembers_and_the_ending_has_the_tells(wire, sit):
    console = await sit({"type": "create", "name": "Ada", "strength": 5})
    assert "Computer level 5" in console.canvas().lines[0]
    assert any("the computer remembers your finished games" in line for line in console.log)
    for game in range(1, 11):
        for action in (Action("start", "hall"), Action("resign")):
            await console.until(lambda state, action=action: action in state.legal)
            console.game.act(action)
        await console.until(lambda state: state.replay)
        if game < 10:
            console.press("a")
            await console.until(lambda state: state.board.phase == "setup")
    assert "The computer remembers your last 9 games against it, and learns your habits." in console.log
    assert "You started in the Hall 10 times out of 10." in console.text
