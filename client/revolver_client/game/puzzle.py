"""A turning point, to be tried again with only what its player knew then."""

from collections.abc import Sequence

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Narrator
from revolver_shared.wire import record
from revolver_shared.wire.actions import Action

AS_GOOD, NEARLY_AS_GOOD = 2, 8  # points under the best chance


class Puzzle:
    """The narrator has the position as the player saw it, and `seen` is what had led to it."""

    def __init__(
        self, narrator: Narrator, seen: Sequence[SeenEvent], step: int, stored: record.Puzzle
    ) -> None:
        self.step = step
        self.narrator, self.log = narrator, narrator.events(seen)
        self._options = {Action.from_json(option["action"]): option for option in stored["options"]}
        self._played = Action.from_json(stored["played"])
        self.best = next(iter(self._options))
        in_the_view = map(Action.from_json, stored["view"]["legal"])  # the options' order gives it away
        self.legal = [action for action in in_the_view if action in self._options]

    def heading(self, puzzles: Sequence["Puzzle"]) -> str:
        number, turn = puzzles.index(self) + 1, self.narrator.board.turn
        return self.narrator.say("puzzle.heading", number=number, count=len(puzzles), turn=turn)

    def rated(self, action: Action) -> str:
        """How the choice compares with the best, and why."""
        say = self.narrator.say
        if not (option := self._options.get(action)):
            return say("puzzle.not_open")
        best = self._options[self.best]["chance"]
        lost = best - option["chance"]
        rating = "best" if lost <= AS_GOOD else "close" if lost <= NEARLY_AS_GOOD else "worse"
        told = [
            say("puzzle.choice", action=self._advised(action)),
            say("puzzle.as_played") if action == self._played else "",
            say(f"puzzle.rating.{rating}", chance=option["chance"], best=best),
            self.narrator.because(option["because"]),
        ]
        return " ".join(filter(None, told))

    def solution(self) -> str:
        option = self._options[self.best]
        why = self.narrator.because(option["because"])
        return self.narrator.say(
            "puzzle.best", chance=option["chance"], action=self._advised(self.best), why=why
        )

    def _advised(self, action: Action) -> str:
        return self.narrator.advised(action, self.narrator.board.room)
