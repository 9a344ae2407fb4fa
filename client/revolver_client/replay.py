"""Replay files, and a position in one."""

import time
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from revolver_client.board import Board, Side, is_forfeit
from revolver_client.home import read_versioned, replays_folder, write_private
from revolver_client.narration import Line, Narrator
from revolver_client.words import Words
from revolver_shared.actions import Action
from revolver_shared.errors import Failure
from revolver_shared.events import Event
from revolver_shared.mansion import mansion_adapter
from revolver_shared.record import RECORD_VERSION, Moment, Record
from revolver_shared.view import Phase

LARGEST_FILE = 2**25
TRAIL = 4  # the latest rooms of a path, whose doors are marked on the map


def save_record(data: dict[str, Any], code: str) -> Path:
    path = replays_folder() / f"{time.strftime('%Y-%m-%d')}-{''.join(filter(str.isalnum, code))[:8]}.json"
    try:
        write_private(path, data)
    except OSError as error:
        raise Failure("unwritable_file", path=path, detail=error.strerror) from None
    return path


@cache
def _adapter() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


class Replay:
    """`at` is the last step shown. `viewer` is a seat, or None for all shown."""

    def __init__(self, say: Words, data: dict[str, Any], source: object) -> None:
        try:
            self.record = _adapter().validate_python(data)
            self.mansion = mansion_adapter().validate_python(self.record["mansion"])
        except ValidationError as error:
            raise Failure(
                "damaged_file", path=source, detail=".".join(map(str, error.errors()[0]["loc"]))
            ) from None
        self.say, self.steps = say, self.record["steps"]
        self.moments = [moment for moment in self.record["review"] if 0 <= moment["step"] < len(self.steps)]
        self.at = 0
        self.viewer: int | None = None

    @classmethod
    def load(cls, say: Words, path: Path) -> "Replay":
        return cls(say, read_versioned(path, RECORD_VERSION, LARGEST_FILE), path)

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
        steps = [moment["step"] for moment in self.moments] or [self.at]
        self.go_to(next((step for step in steps if step > self.at), steps[0]))

    def next_viewer(self) -> None:
        self.viewer = {None: 0, 0: 1, 1: None}[self.viewer]

    def narrator(self, at: int | None = None) -> Narrator:
        at = self.at if at is None else at
        step = self.steps[at]
        known = dict(enumerate(map(Side.known, step["decks"])))
        sides = {seat: side if self.viewer in (None, seat) else side.masked() for seat, side in known.items()}
        phase: Phase = "over" if at == self.last else "playing" if step["turn"] else "setup"
        public = (step["turn"], step["active"], step["energy"], step["flooded"], self.record["winner"])
        board = Board(
            self.mansion,
            self.viewer,
            sides,
            phase,
            *public,
            None,
            is_forfeit(map(Event.from_json, step["events"])),
        )
        return Narrator(
            self.say, board.renamed(1, self.say("computer")) if self.record["computer"] else board
        )

    def heading(self) -> str:
        name = None if self.viewer is None else self.narrator().board.name(self.viewer)
        view = self.say("replay.eyes", name=name) if name else self.say("replay.all_shown")
        return self.say("replay.heading", step=self.at + 1, steps=len(self.steps), view=view)

    def lines(self, at: int) -> list[Line]:
        step, narrator = self.steps[at], self.narrator(at)
        events = step["events"] if self.viewer is None else step["seen"][self.viewer]
        turn = self.steps[at - 1]["turn"] if at else 0
        lines = [
            line._replace(turn=turn) for event in events for line in narrator.event(Event.from_json(event))
        ]
        lines += [Line(self.verdict(moment), "warning") for moment in self.moments if moment["step"] == at]
        return [*lines, Line(narrator.outcome())] if at == self.last else lines

    def path(self, seat: int, upto: int) -> list[tuple[int, str]]:
        """The rooms that a seat went through, each with the turn in which it got there."""
        stays = [
            (step["turn"] if at > 1 else 0, step["decks"][seat]["room"])
            for at, step in enumerate(self.steps[: upto + 1])
        ]
        return [(next(stay)[0], room) for room, stay in groupby(stays, lambda stay: stay[1]) if room]

    def trail(self, seat: int, upto: int) -> list[str]:
        return [room for _, room in self.path(seat, upto)[-TRAIL:]]

    def paths(self) -> Iterator[str]:
        narrator = self.narrator(self.last)
        for seat in (0, 1):
            stops = (
                self.say("replay.stop" if turn else "replay.first_stop", turn=turn, room=narrator.room(room))
                for turn, room in self.path(seat, self.last)
            )
            yield self.say("replay.path", name=narrator.board.name(seat), stops=self.say.join(stops))

    def review(self) -> list[str]:
        return [self.verdict(moment) for moment in self.moments] or [self.say("review.nothing")]

    def verdict(self, moment: Moment) -> str:
        narrator = self.narrator(moment["step"])
        better = Action.from_json(moment["better"]) if "better" in moment else Action("end_turn")
        key = "gave_all_away" if moment["kind"] == "gave_away" and moment["rooms"] == 1 else moment["kind"]
        return self.say(
            f"review.{key}",
            turn=self.steps[max(0, moment["step"] - 1)]["turn"],
            name=narrator.board.name(moment["seat"]),
            room=narrator.room(moment["room"]),
            rooms=moment["rooms"],
            better=narrator.typed(better),
            other=narrator.room(better.room),
        )
