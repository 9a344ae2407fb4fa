"""A record's review, as sentences."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator
from revolver_shared.wire.actions import Action
from revolver_shared.wire.record import Chances, Mistake, Moment, Record

MOST_CHANCES_TOLD = 6  # of each player, in words


class Verdict(NamedTuple):
    """What the review says of one step."""

    step: int
    text: str
    is_own: bool = False  # a turning point of the player who reads it
    is_on_request: bool = False  # a turning point of the computer that they played


class Review:
    """The chances and the verdicts. `narrator_at` words the position after a step, with everything shown.

    `player` is the seat of whoever reads it, or None for a watcher.
    """

    def __init__(self, record: Record, narrator_at: Callable[[int], Narrator], player: int | None) -> None:
        self._record, self._steps, self._narrator_at = record, record["steps"], narrator_at
        self._analysis, self._player = record.get("analysis"), player
        self.shows_computers = False  # its turning points, which are told only on request

    @cached_property
    def chances(self) -> Sequence[Chances]:
        """Both seats' chances as each turn begins, after each mistake and at the end. It may be empty.

        At a mistake, its player's chance is the one that its sentence gives, so one moment has one number.
        """
        if not (self._analysis and self._between_turns):
            return []
        mistakes = {each["step"]: each for each in self._analysis["mistakes"] if self._has(each["step"])}
        latest, merged = next(iter(self._between_turns.values())), list[Chances]()
        for step in sorted({*self._between_turns, *mistakes}):
            latest = self._between_turns.get(step, latest)
            if mistake := mistakes.get(step):
                latest = (latest[0], mistake["chance"]) if mistake["seat"] else (mistake["chance"], latest[1])
            merged.append({"step": step, "chances": latest})
        return merged

    def chance_at(self, step: int, seat: int) -> int:
        """The seat's latest chance by that step, in per cent."""
        place = bisect_right(self.chances, step, key=lambda each: each["step"])
        return self.chances[max(0, place - 1)]["chances"][seat]

    @cached_property
    def _between_turns(self) -> dict[int, tuple[int, int]]:
        """Both seats' chances, by the step that ended a turn or the game."""
        analysed = self._analysis["chances"] if self._analysis else ()
        return {each["step"]: each["chances"] for each in analysed if self._has(each["step"])}

    @property
    def verdicts(self) -> Sequence[Verdict]:
        return [each for each in self._all_verdicts if self.shows_computers or not each.is_on_request]

    @property
    def has_computers(self) -> bool:
        return any(verdict.is_on_request for verdict in self._all_verdicts)

    @cached_property
    def own_mistakes(self) -> Sequence[Mistake]:
        mistakes = self._analysis["mistakes"] if self._analysis else ()
        return [each for each in mistakes if each["seat"] == self._player and self._has(each["step"])]

    @cached_property
    def _all_verdicts(self) -> Sequence[Verdict]:
        """Every hit and the costliest choices, in order. A record with no analysis keeps its own."""
        if not self._analysis:
            return [self._moment(moment) for moment in self._record["review"] if self._has(moment["step"])]
        mistakes = [self._mistake(each) for each in self._analysis["mistakes"] if self._has(each["step"])]
        return sorted([*mistakes, *self._hits()], key=lambda verdict: verdict.step)

    def told(self) -> Iterator[str]:
        """All but the chances, which are drawn or put into words. The player's own mistakes come first."""
        say = self._narrator_at(0).say
        if self._analysis and self._analysis.get("stands_in"):
            yield say("stand_in.review")
        own_first = sorted(self.verdicts, key=lambda verdict: not verdict.is_own)
        yield from [verdict.text for verdict in own_first] or [say("review.nothing")]
        if self.chances and (last := self.chances[-1]["step"]) < len(self._steps) - 1:
            yield say("review.cut_short", turn=self._steps[last]["turn"])

    def chances_in_words(self) -> Iterator[str]:
        """Each player's chances at a few evenly spread turns. The result itself goes without saying."""
        during = [step for step in self._between_turns if step < len(self._steps) - 1]
        count = min(len(during), MOST_CHANCES_TOLD)
        steps = [during[place * (len(during) - 1) // max(count - 1, 1)] for place in range(count)]
        narrator = self._narrator_at(0)
        say = narrator.say
        for seat in (0, 1) if steps else ():
            points = (
                say("review.point", chance=self.chance_at(step, seat), turn=self._steps[step]["turn"])
                for step in steps
            )
            yield say("review.chances", name=narrator.board.name(seat), points=say.join(points))

    def _has(self, step: int) -> bool:
        return 0 <= step < len(self._steps) and bool(self._steps[step]["events"])

    def _before(self, step: int) -> Narrator:
        return self._narrator_at(max(0, step - 1))

    def _hits(self) -> Iterator[Verdict]:
        for at, step in enumerate(self._steps):
            for event in (SeenEvent.of(each) for each in step["events"] if each.get("hit")):
                narrator = self._narrator_at(at)
                if narrator.say.has(key := f"review.hit.{event.topic}"):
                    room = narrator.mansion.effects[event.effect].room if event.effect else event.room
                    name = narrator.board.name(event.seat)
                    yield Verdict(at, narrator.say(key, turn=event.turn, name=name, room=narrator.room(room)))

    def _mistake(self, mistake: Mistake) -> Verdict:
        before = self._before(mistake["step"])
        played = SeenEvent.of(self._steps[mistake["step"]]["events"][0])
        here = before.board.sides[mistake["seat"]].room
        is_own = mistake["seat"] == self._player
        why = before.because(mistake.get("because", ())) if is_own else ""
        if why:
            before = Narrator(before.say, before.board._replace(viewer=self._player))
        options = mistake["puzzle"]["options"] if "puzzle" in mistake else ()
        text = before.say(
            "review.own_mistake" if why else "review.mistake",
            why=why,
            turn=before.board.turn,
            played=before.deed(played),
            chance=mistake["chance"],
            better=before.advised(Action.from_json(mistake["better"]), here),
            better_chance=mistake["better_chance"],
            better_why=before.because(options[0]["because"] if options else ()),
        )
        is_computers = "strength" in self._record and self._player == 0 and not is_own
        is_on_request = is_computers and "because" in mistake  # an older review is shown whole
        return Verdict(mistake["step"], text, is_own, is_on_request)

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
