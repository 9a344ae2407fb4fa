"""Steps through a replay as lines."""

from revolver_client.game.afterthoughts import afterthoughts
from revolver_client.game.replay import Replay
from revolver_client.language.folding import tokens
from revolver_client.language.vocabulary import matches, meaningful, spellings
from revolver_client.plain.lines import LineTerminal
from revolver_client.plain.puzzle import try_again
from revolver_shared.wire.tells import Tells


async def step_through(terminal: LineTerminal, replay: Replay) -> None:
    """Obey typed steps until the player quits. With nothing piped in, tell the whole game."""
    if not terminal.is_interactive and await terminal.reader.peek() is None:
        for step in range(replay.last + 1):
            replay.go_to(step)
            _show(terminal, replay)
        for text in (*replay.paths(), *review_in_words(replay)):
            terminal.tell(text)
        return
    terminal.tell(terminal.say("lines.replay_help"))
    _show(terminal, replay)
    while (line := await terminal.reader.read()) is not None:
        verb, *rest = meaningful(line[:100]) or ["next"]
        verbs = matches(verb, spellings("replay_verbs"))
        if spellings("verbs").get(verb + "".join(rest)) == "puzzle":  # in full, so that "p" is still previous
            await try_again(terminal, replay)
            continue
        if verbs == ["quit"]:
            return
        if len(verbs) == 1 and _move(replay, verbs[0], "".join(rest)):
            _show(terminal, replay)
        elif verbs == ["review"]:
            terminal.tell_all(*review_in_words(replay, "".join(rest)))
        else:
            terminal.tell(terminal.say("lines.replay_help"))


def review_in_words(replay: Replay, argument: str = "", tells: Tells | None = None) -> list[str]:
    """After the word "all", it has the computer's turning points too."""
    replay.review.shows_computers = spellings("replay_verbs").get(argument) == "all"
    return [*replay.review.chances_in_words(), *afterthoughts(replay, tells)]


def _move(replay: Replay, verb: str, argument: str) -> bool:
    number = int(argument) if argument.isdigit() else None
    match verb:
        case "next" | "back":
            replay.go_to(replay.at + (number or 1) * (1 if verb == "next" else -1))
        case "first" | "last":
            replay.go_to(0 if verb == "first" else replay.last)
        case "turn" if number is not None:
            replay.go_to(
                next((at for at, step in enumerate(replay.steps) if step["turn"] >= number), replay.last)
            )
        case "moment":
            replay.next_moment()
        case "view" if not argument:
            replay.next_viewer()
        case "view" | "all":
            board = replay.narrator().board
            named = (
                seat for seat in (0, 1) if argument in (str(seat + 1), "".join(tokens(board.name(seat))))
            )
            replay.viewer = next(named, None)
        case _:
            return False
    return True


def _show(terminal: LineTerminal, replay: Replay) -> None:
    terminal.tell(replay.heading())
    for text in (*(line.text for line in replay.sentences(replay.at)), " ".join(replay.narrator().where())):
        terminal.tell(text)
