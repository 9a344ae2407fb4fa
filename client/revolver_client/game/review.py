"""A record's review, as sentences."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from revolver_client.game.narration import Narrator
from revolver_shared import facts
from revolver_shared.actions import Action
from revolver_shared.events import Event
from revolver_shared.record import Mistake, Moment, Record, Standing

MOST_STANDINGS = 6  # that are put into words


class Verdict(NamedTuple):
    """What the review says of one step."""

    step: int
    text: str


class Review:
    """`narrator_at` words the position after a step, with everything shown."""

    def __init__(self, record: Record, narrator_at: Callable[[int], Narrator]) -> None:
        self._record, self._steps, self._narrator_at = record, record["steps"], narrator_at
        self._analysis = record.get("analysis")

    @cached_property
    def standings(self) -> Sequence[Standing]:
        """None in a record from before there was an analysis."""
        return (
            [each for each in self._analysis["chances"] if self._has(each["step"])] if self._analysis else []
        )

    @cached_property
    def verdicts(self) -> Sequence[Verdict]:
        """Every hit and the costliest choices, in order. A record with no analysis keeps its own."""
        if not self._analysis:
            return [self._moment(moment) for moment in self._record["review"] if self._has(moment["step"])]
        mistakes = [self._mistake(each) for each in self._analysis["mistakes"] if self._has(each["step"])]
        return sorted([*mistakes, *self._hits()], key=lambda verdict: verdict.step)

    def told(self) -> Iterator[str]:
        """All but the chances, which are drawn or put into words."""
        say = self._narrator_at(0).say
        if self._analysis and self._analysis.get("stands_in"):
            yield say("stand_in.review")
        yield from [verdict.text for verdict in self.verdicts] or [say("review.nothing")]
        if self.standings and (last := self.standings[-1]["step"]) < len(self._steps) - 1:
            yield say("review.cut_short", turn=self._steps[last]["turn"])

    def chances_in_words(self) -> Iterator[str]:
        """At a few evenly spread turns. The result itself goes without saying."""
        during = [each for each in self.standings if each["step"] < len(self._steps) - 1]
        count = min(len(during), MOST_STANDINGS)
        shown = [during[place * (len(during) - 1) // max(count - 1, 1)] for place in range(count)]
        narrator = self._narrator_at(0)
        for seat in (0, 1) if shown else ():
            points = (
                narrator.say(
                    "review.point", chance=each["chances"][seat], turn=self._steps[each["step"]]["turn"]
                )
                for each in shown
            )
            yield narrator.say(
                "review.chances", name=narrator.board.name(seat), points=narrator.say.join(points)
            )

    def _has(self, step: int) -> bool:
        return 0 <= step < len(self._steps) and bool(self._steps[step]["events"])

    def _before(self, step: int) -> Narrator:
        return self._narrator_at(max(0, step - 1))

    def _hits(self) -> Iterator[Verdict]:
        mansion = self._record["mansion"]
        for at, step in enumerate(self._steps):
            for turn, event in facts.with_turns(
                [Event.from_json(each) for each in step["events"]], step["turn"]
            ):
                narrator = self._narrator_at(at) if event.hit else None
                key = f"review.hit.{facts.effect_used(mansion, event) or event.kind}"
                if narrator and narrator.say.has(key):
                    room = narrator.room(facts.room_struck(mansion, event))
                    yield Verdict(
                        at, narrator.say(key, turn=turn, name=narrator.board.name(event.seat), room=room)
                    )

    def _mistake(self, mistake: Mistake) -> Verdict:
        before = self._before(mistake["step"])
        played = Event.from_json(self._steps[mistake["step"]]["events"][0])._replace(hit=None)
        here = before.board.sides[mistake["seat"]].room
        text = before.say(
            "review.mistake",
            turn=before.board.turn,
            played="".join(sentence.text for sentence in islice(before.event(played), 1)),
            chance=mistake["chance"],
            better=before.advised(Action.from_json(mistake["better"]), here),
            better_chance=mistake["better_chance"],
        )
        return Verdict(mistake["step"], text)

    def _moment(self, moment: Moment) -> Verdict:
        before = self._before(moment["step"])
        better = Action.from_json(moment["better"]) if "better" in moment else Action("end_turn")
        key = "gave_all_away" if moment["kind"] == "gave_away" and moment["rooms"] == 1 else moment["kind"]
        text = before.say(
            f"review.{key}",
            turn=before.board.turn,
            name=before.board.name(moment["seat"]),
            room=before.room(moment["room"]),
            rooms=moment["rooms"],
            better=before.advised(better, before.board.sides[moment["seat"]].room),
            other=before.room(better.room),
        )
        return Verdict(moment["step"], text)
