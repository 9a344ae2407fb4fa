"""The log, in which a turn is told in a line."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator, Sentence
from revolver_client.screen.house.marks import is_second
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span, flow

LONGEST_TURN = 200  # sentences


def log_rows(narrator: Narrator, log: Sequence[Sentence], width: int, wanted: int) -> list[Row]:
    """At least the last `wanted` rows, if there are so many."""
    rows: list[Row] = []
    for turn, run in groupby(reversed(log), lambda sentence: sentence.turn):
        if turn is None:
            paragraphs: Iterator[list[Sentence]] = ([sentence] for sentence in run)
        else:
            paragraphs = iter([told_briefly(narrator, list(islice(run, LONGEST_TURN))[::-1])])
        for paragraph in paragraphs:
            margin = Span(f"{turn or '·':>2}", theme.FAINT)
            spans = [Span(sentence.text, _style(narrator, sentence)) for sentence in paragraph]
            wrapped = flow(spans, width - len(margin.text) - 1)
            rows[:0] = [
                [Span(" " * len(margin.text)) if at else margin, *row] for at, row in enumerate(wrapped)
            ]
            if len(rows) >= wanted:
                return rows
    return rows


def told_briefly(narrator: Narrator, turn: Sequence[Sentence]) -> list[Sentence]:
    """What one player does without a break becomes one sentence. That the turn ends goes without saying."""
    said = [sentence for sentence in turn if not _only_ends_the_turn(sentence)] or turn
    told: list[Sentence] = []
    for seat, group in groupby(said, lambda sentence: _doer(narrator, sentence)):
        run = list(group)
        if seat is None or len(run) == 1:
            told += run
        else:
            clauses = narrator.say.join(_clauses(narrator, run), "and")
            subject = "you" if seat == narrator.board.viewer else "them"
            text = narrator.say(f"turn.{subject}", name=narrator.board.name(seat), clauses=clauses)
            told.append(run[0]._replace(text=text))
    return told


def _style(narrator: Narrator, sentence: Sentence) -> str:
    """A sentence's colour. Where neither player is the viewer, the two still differ."""
    is_first = sentence.tone == "other" and sentence.event and not is_second(narrator, sentence.event.seat)
    return theme.TONES["own" if is_first else sentence.tone]


def _only_ends_the_turn(sentence: Sentence) -> bool:
    return sentence.event is not None and sentence.event.kind == "end_turn" and not sentence.event.by_clock


def _doer(narrator: Narrator, sentence: Sentence) -> int | None:
    """The seat whose sentence this one can be a clause of."""
    return sentence.event.seat if sentence.event and _key(narrator, sentence, sentence.event) else None


def _key(narrator: Narrator, sentence: Sentence, event: SeenEvent) -> str | None:
    if event.by_clock:  # no player did it
        return None
    if sentence.tone == "miss" and event.is_a_miss and event.kind != "blast":
        kind = "miss"
    elif sentence.tone in ("own", "other"):
        kind = event.topic
    else:
        return None
    forms = ["you"] if event.seat == narrator.board.viewer else ["seen", "them"] if event.room else ["them"]
    return next(filter(narrator.say.has, (f"turn.{kind}.{form}" for form in forms)), None)


def _clauses(narrator: Narrator, run: Sequence[Sentence]) -> Iterator[str]:
    """Moves in a row make one clause, and so does anything that is repeated."""
    events = [(key, each.event) for each in run if each.event and (key := _key(narrator, each, each.event))]
    for key, group in groupby(events, lambda pair: pair[0]):
        alike = [event for _, event in group]
        if key.startswith("turn.move.") and alike[0].room and len(alike) > 1:
            *way, last = (event.room for event in alike)
            key = key.replace("move", "move_through")
            yield narrator.say(key, way=narrator.rooms(way, "and"), room=narrator.room(last))
            continue
        for clause, same in groupby(_clause(narrator, key, event) for event in alike):
            count = len(list(same))
            yield narrator.say(f"turn.times.{min(count, 3)}", clause=clause, count=count)


def _clause(narrator: Narrator, key: str, event: SeenEvent) -> str:
    target = narrator.mansion.effects[event.effect].room if event.effect else None
    rooms = {"room": event.room, "origin": event.origin, "target": target}
    return narrator.say(key, **{fact: narrator.room(room) for fact, room in rooms.items()})
