"""A game's log: its actions, with chat in its place among them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Sentence

LONGEST_LOG = 5_000


@dataclass
class Log:
    """All that the player has been told of one game."""

    sentences: list[Sentence] = field(default_factory=list)
    events: list[SeenEvent] = field(default_factory=list)
    seq: int = -1  # how many actions there have been; -1 until the first position
    said: int = 0  # how many lines of chat there have been, through the series

    def write(self, sentences: Iterable[Sentence]) -> None:
        """Add them at the end. Chat that has come late goes before the actions that followed it."""
        for sentence in sentences:
            place = self._place_after(sentence.seq) if sentence.said else len(self.sentences)
            self.sentences.insert(place, sentence)
        del self.sentences[:-LONGEST_LOG]

    def strike_out_chat(self, speaker: int) -> None:
        self.sentences = [sentence for sentence in self.sentences if sentence.speaker != speaker]

    def start_of_news(self, viewer: int, seq_seen: int, said_seen: int) -> int | None:
        """The place of the first action or chat that the player has missed, if there is any.

        They were there for whatever they did or said themselves, on this device or another.
        """
        own = [line.seq for line in self.sentences if line.event and _is_own_action(line.event, viewer)]
        seq_seen, start = max([seq_seen, *own]), None
        for at, line in reversed(list(enumerate(self.sentences))):
            if line.event and line.seq <= seq_seen:
                break
            if line.said and (line.said <= said_seen or line.speaker == viewer):
                break
            if line.event or line.said:
                start = at
        return start

    def _place_after(self, seq: int) -> int:
        place = len(self.sentences)
        for at in reversed(range(len(self.sentences))):
            if self.sentences[at].event:
                if self.sentences[at].seq <= seq:
                    break
                place = at
        return place


def numbered(told: Iterable[Sentence], events: Sequence[SeenEvent], seq_after: int) -> Iterator[Sentence]:
    """The events' sentences, each with the count of actions up to its own."""
    seq, seqs = seq_after, {}
    for event in reversed(events):
        seqs[id(event)] = seq  # equal events are many
        seq -= event.is_an_action
    return (sentence._replace(seq=seqs[id(sentence.event)]) for sentence in told)


def _is_own_action(event: SeenEvent, viewer: int) -> bool:
    return event.seat == viewer and event.is_an_action and not (event.by_clock or event.ahead)
