"""Tries a replay's turning points again, as lines."""

from revolver_client.game.puzzle import Puzzle
from revolver_client.game.replay import Replay
from revolver_client.game.state import owed_among
from revolver_client.language.vocabulary import meaningful, spellings
from revolver_client.plain.lines import LineTerminal
from revolver_client.plain.offers import clarification, menu_of
from revolver_client.plain.parser import Command, Unclear, interpret
from revolver_shared.wire.actions import Action


async def try_again(terminal: LineTerminal, replay: Replay) -> None:
    """Each turning point in turn, until the player quits."""
    for puzzle in replay.puzzles:
        terminal.tell(puzzle.heading(replay.puzzles) + ".")
        _set_the_scene(terminal, puzzle)
        if not await _rate_choices(terminal, puzzle):
            return
    terminal.tell(terminal.say("lines.puzzles_done" if replay.puzzles else "puzzle.none"))


def _set_the_scene(terminal: LineTerminal, puzzle: Puzzle) -> None:
    narrator, say = puzzle.narrator, terminal.say
    latest = [line.text for line in puzzle.log if (line.turn or 0) >= narrator.board.turn - 1]
    terminal.tell_all(*latest, *narrator.status(), say("puzzle.ask"))
    terminal.tell_all(menu_of(narrator, puzzle.legal), say("lines.puzzle_help"))


async def _rate_choices(terminal: LineTerminal, puzzle: Puzzle) -> bool:
    """Returns whether the player wants the next one."""
    narrator = puzzle.narrator
    asked = owed = owed_among(puzzle.legal)
    while (line := await terminal.reader.read()) is not None:
        verb = spellings("puzzle_verbs").get("".join(meaningful(line[:100])))
        if verb == "next":
            return True
        meaning = Command(verb) if verb else interpret(line, narrator.board, puzzle.legal, asked)
        asked = owed
        match meaning:
            case Action() as action:
                terminal.tell(puzzle.rated(action))
            case Unclear() as unclear:
                terminal.tell(clarification(narrator, line, unclear, may_ask=terminal.is_interactive))
                asked = unclear.kind or owed
            case Command("best" | "hint"):
                terminal.tell(puzzle.solution())
            case Command("quit"):
                break
            case Command("status" | "where" | "menu" | "last"):
                _set_the_scene(terminal, puzzle)
            case Command():
                terminal.tell(terminal.say("lines.puzzle_help"))
    return False
