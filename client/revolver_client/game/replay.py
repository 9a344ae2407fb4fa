"""A finished game, and a position in it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby, islice

from revolver_client.game.board import Board, Side
from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator, Sentence
from revolver_client.game.near_misses import near_misses
from revolver_client.game.puzzle import Puzzle
from revolver_client.game.review import Review
from revolver_client.language.words import Words
from revolver_shared.wire.house import house_of
from revolver_shared.wire.record import Record

MARKED_ROOMS = 4  # the latest of a path, whose doors are marked on the map
MOST_NEAR_MISSES = 3


class Replay:
    """Steps through a record."""

    def __init__(self, say: Words, record: Record) -> None:
        self.say, self.record, self.steps = say, record, record["steps"]
        self._house = house_of(record["mansion"])  # a replay file holds none
        self.review = Review(record, partial(self._narrator, viewer=None), record.get("seat"))
        self.at = 0  # the last step shown
        self.viewer: int | None = None  # a seat, or None for all shown

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def go_to(self, step: int) -> None:
        self.at = max(0, min(step, self.last))

    def skip_turn(self, direction: int) -> None:
        turn = self.steps[self.at]["turn"]
        self.go_to(self.at + direction)
        while 0 < self.at < self.last and self.steps[self.at]["turn"] == turn:
            self.at += direction

    def next_moment(self) -> None:
        steps = [verdict.step for verdict in self.review.verdicts] or [self.at]
        self.go_to(next((step for step in steps if step > self.at), steps[0]))

    def next_viewer(self) -> None:
        self.viewer = {None: 0, 0: 1, 1: None}[self.viewer]

    def narrator(self, at: int | None = None) -> Narrator:
        return self._narrator(self.at if at is None else at, self.viewer)

    def _narrator(self, at: int, viewer: int | None) -> Narrator:
        step = self.steps[at]
        known = dict(enumerate(map(Side.known, step["decks"])))
        sides = {seat: side if viewer in (None, seat) else side.masked() for seat, side in known.items()}
        board = Board(
            self.record["mansion"],
            self._house,
            viewer,
            sides,
            phase="playing" if step["turn"] else "setup",
            turn=step["turn"],
            active=step["active"],
            energy=step["energy"],
            flooded=step["flooded"],
            days=self.record.get("days"),
            strength=self.record.get("strength"),
        )
        if at == self.last:
            board = board._replace(
                phase="over", winner=self.record["winner"], ending=self.record.get("ending")
            )
        return self._narrator_of(board)

    def _narrator_of(self, board: Board) -> Narrator:
        if "lesson" in self.record or "strength" in self.record:
            board = board.against(self.say("lesson.tutor" if "lesson" in self.record else "computer.name"))
        return Narrator(self.say, board)

    @cached_property
    def puzzles(self) -> Sequence[Puzzle]:
        """The player's own turning points. An older replay has none that can be tried again."""
        puzzles = []
        for mistake in self.review.own_mistakes:
            if (stored := mistake.get("puzzle")) and stored["options"]:
                step, seat = mistake["step"], mistake["seat"]
                narrator = self._narrator_of(self._narrator(step, seat).board.showing(stored["view"]))
                seen = [SeenEvent.of(event) for each in self.steps[:step] for event in each["seen"][seat]]
                puzzles.append(Puzzle(narrator, seen, step, stored))
        return puzzles

    def near_misses(self) -> Iterator[str]:
        narrator = self._narrator(0, None)
        return islice(near_misses(narrator, self.record), MOST_NEAR_MISSES)

    def heading(self) -> str:
        name = None if self.viewer is None else self.narrator().board.name(self.viewer)
        view = self.say("replay.eyes", name=name) if name else self.say("replay.all_shown")
        return self.say("replay.heading", step=self.at + 1, steps=len(self.steps), view=view)

    def sentences(self, at: int) -> list[Sentence]:
        step, narrator = self.steps[at], self.narrator(at)
        events = step["events"] if self.viewer is None else step["seen"][self.viewer]
        told = narrator.events([SeenEvent.of(event) for event in events])
        told += [Sentence(verdict.text, "warning") for verdict in self.review.verdicts if verdict.step == at]
        return [*told, Sentence(narrator.outcome())] if at == self.last else told

    def path(self, seat: int, upto: int) -> list[tuple[int, str]]:
        """The rooms that a seat went through, each with the turn in which it got there."""
        stays = [
            (step["turn"] if at > 1 else 0, step["decks"][seat]["room"])
            for at, step in enumerate(self.steps[: upto + 1])
        ]
        return [(next(stay)[0], room) for room, stay in groupby(stays, lambda stay: stay[1]) if room]

    def latest_rooms(self, seat: int, upto: int) -> list[str]:
        return [room for _, room in self.path(seat, upto)[-MARKED_ROOMS:]]

    def paths(self) -> Iterator[str]:
        narrator = self.narrator(self.last)
        for seat in (0, 1):
            stops = (
                self.say("replay.stop" if turn else "replay.first_stop", turn=turn, room=narrator.room(room))
                for turn, room in self.path(seat, self.last)
            )
            yield self.say("replay.path", name=narrator.board.name(seat), stops=self.say.join(stops))
