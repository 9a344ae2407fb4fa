"""A finished game, and a position in it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from revolver_client.game.board import Board, Side
from revolver_client.game.narration import Narrator, Sentence
from revolver_client.game.review import Review
from revolver_client.language.words import Words
from revolver_shared import facts
from revolver_shared.events import Event
from revolver_shared.record import Record

MARKED_ROOMS = 4  # the latest of a path, whose doors are marked on the map


class Replay:
    """Steps through a record."""

    def __init__(self, say: Words, record: Record) -> None:
        self.say, self.record, self.steps = say, record, record["steps"]
        self.review = Review(record, partial(self._narrator, viewer=None))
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
            viewer,
            sides,
            phase="playing" if step["turn"] else "setup",
            turn=step["turn"],
            active=step["active"],
            energy=step["energy"],
            flooded=step["flooded"],
        ).with_names_apart()
        if at == self.last:
            ending = facts.ending(Event.from_json(step["events"][-1])) if step["events"] else None
            board = board._replace(phase="over", winner=self.record["winner"], ending=ending)
        if "lesson" in self.record or self.record.get("computer"):
            board = board.against(self.say("lesson.tutor" if "lesson" in self.record else "computer"))
        return Narrator(self.say, board)

    def heading(self) -> str:
        name = None if self.viewer is None else self.narrator().board.name(self.viewer)
        view = self.say("replay.eyes", name=name) if name else self.say("replay.all_shown")
        return self.say("replay.heading", step=self.at + 1, steps=len(self.steps), view=view)

    def sentences(self, at: int) -> list[Sentence]:
        step, narrator = self.steps[at], self.narrator(at)
        events = step["events"] if self.viewer is None else step["seen"][self.viewer]
        told = narrator.events([Event.from_json(event) for event in events])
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
