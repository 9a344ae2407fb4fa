"""The order of a game's log: chat among the actions, and a mark where the player left off."""

from collections.abc import Iterable, Iterator, Sequence

from revolver_client.files.saved_seats import Seen
from revolver_client.game.narration import Sentence
from revolver_shared.events import Event

LONGEST_LOG = 5_000


def numbered(told: Iterable[Sentence], events: Sequence[Event], seq_after: int) -> Iterator[Sentence]:
    """The events' sentences, each with the count of actions up to its own."""
    seq, seqs = seq_after, {}
    for event in reversed(events):
        seqs[id(event)] = seq  # equal events are many
        seq -= _is_an_action(event)
    return (sentence._replace(seq=seqs[id(sentence.event)]) for sentence in told)


def write(log: list[Sentence], sentences: Iterable[Sentence]) -> None:
    """At the end, but for chat that has come late, which goes before the actions that followed it."""
    for sentence in sentences:
        log.insert(_place_after(log, sentence.seq) if sentence.said else len(log), sentence)
    del log[:-LONGEST_LOG]


def _place_after(log: Sequence[Sentence], seq: int) -> int:
    place = len(log)
    for at in reversed(range(len(log))):
        if log[at].event:
            if log[at].seq <= seq:
                break
            place = at
    return place


def start_of_news(log: Sequence[Sentence], viewer: int, seen: Seen) -> int | None:
    """The place of the first action or chat that the player has missed, if there is any.

    They were there for whatever they did or said themselves, on this device or another.
    """
    own = [line.seq for line in log if line.event and _is_own_action(line.event, viewer)]
    seq, start = max([seen.seq, *own]), None
    for at, line in reversed(list(enumerate(log))):
        if line.event or line.said:
            if line.seq <= seq if line.event else line.said <= seen.said or line.speaker == viewer:
                break
            start = at
    return start


def _is_own_action(event: Event, viewer: int) -> bool:
    return event.seat == viewer and _is_an_action(event) and not event.by_clock


def _is_an_action(event: Event) -> bool:
    """Rather than what follows from one."""
    return event.called_off or event.kind not in ("toss", "blast", "fall", "abandon")
