"""A seat's choice: what a hint advises, how the turn would go on, and the chance that each action leaves."""

import copy
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from revolver_server import rules
from revolver_server.bots.analyst import Analyst
from revolver_server.bots.forcing import Turn
from revolver_server.bots.planner import Planner
from revolver_server.rules.notebook import Notebook
from revolver_server.rules.state import Debt, Game, Player
from revolver_shared import facts
from revolver_shared.wire.actions import HITS_TO_WIN, Action
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import View

USUAL = 0.2  # an action is advised only if it is played at least this often, beside the most played


class Knowledge(NamedTuple):
    """What follows from the public events so far. It never changes: more events give a new one."""

    analyst: Analyst
    notebook: Notebook
    acted: bool = False  # in this turn
    echoed: bool = False  # in this turn

    @classmethod
    def blank(cls, mansion: Mansion, analyst: Analyst) -> "Knowledge":
        """The analyst must have read nothing yet."""
        return cls(analyst, Notebook.blank(mansion))

    def after(self, events: Sequence[Event]) -> "Knowledge":
        """The events may be as either seat or a watcher saw them."""
        analyst, notebook, acted, echoed = self._copy_of_analyst(), self.notebook, self.acted, self.echoed
        analyst.read(events)
        for event in events:
            notebook = notebook.after(event)
            acted = event.kind not in ("start", "toss", "end_turn", "blast")
            echoed = acted and (echoed or facts.effect_used(notebook.mansion, event) == "echo")
        return Knowledge(analyst, notebook, acted, echoed)

    def _copy_of_analyst(self) -> Analyst:
        """The engine replaces its position as it reads, but the planner changes its beliefs in place."""
        if isinstance(self.analyst, Planner):
            return copy.deepcopy(self.analyst, {id(self.notebook.mansion): self.notebook.mansion})
        return copy.copy(self.analyst)


class Decision:
    """A seat that has an action to choose. It rests on public events and that seat's own deck alone."""

    def __init__(self, knowledge: Knowledge, seat: int, view: View) -> None:
        self.knowledge, self.seat, self.view = knowledge, seat, view
        self.mansion = knowledge.notebook.mansion
        self.mine, self.theirs = knowledge.notebook.could_be(seat), knowledge.notebook.could_be(1 - seat)
        self.here = view["you"]["room"] or ""
        self.is_own_turn = view["active"] == seat
        self.hits_needed = HITS_TO_WIN - (view["opponent"]["hits_taken"] if view["opponent"] else 0)
        self._following: dict[Action, Decision | None] = {}

    @cached_property
    def turn(self) -> Turn:
        view, deck, owed = self.view, self.view["you"], self.view.get("owed")
        me = rules.Outlook(
            owed["kind"] if owed else "turn",
            room=self.here,
            flooding=bool(view["flooded"]),
            energy=view["energy"],
            traps=tuple(deck["traps"]),
            charged=deck["charge"] is not None,
            acted=self.knowledge.acted,
            echoed=self.knowledge.echoed,
        )
        return Turn(self.mansion, me, frozenset(self.theirs))

    @cached_property
    def winning(self) -> dict[Action, int]:
        """The actions that make sure of winning in this turn, and how many actions each way takes."""
        return self.turn.forcing(self.hits_needed) if self.is_own_turn else {}

    @cached_property
    def hitting(self) -> dict[Action, int]:
        """The same, for one hit."""
        return self.turn.forcing(1) if self.is_own_turn else {}

    @cached_property
    def hint(self) -> Action:
        """The quickest sure win, or else the best usual action. A sure hit is taken unless that is better."""
        if self.winning:
            return min(self.winning, key=lambda action: (self.winning[action], -self._values[action]))
        strategy = self.knowledge.analyst.strategy(self.seat, self.view)
        sensible = {action: share for action, share in strategy.items() if self._has_a_point(action)}
        usual = [action for action, share in sensible.items() if share >= USUAL * max(sensible.values())]
        best = max(usual, key=self._values.__getitem__)
        if not self.hitting or best in self.hitting:
            return best
        return max(min(self.hitting, key=self.hitting.__getitem__), best, key=self.chance)

    def chance(self, action: Action) -> int:
        """Of winning, in per cent. It is taken at the end of the line, so that it holds all along it."""
        if action in self.winning:
            return 100
        if following := self.following(action):
            return following.chance(following.hint)
        return min(round(100 * self._values[action]), 99)

    def line(self, action: Action) -> Iterator[tuple["Decision", Action]]:
        """The action and the hints after it, until the opponent must act or there is something to learn."""
        yield self, action
        if following := self.following(action):
            yield from following.line(following.hint)

    def following(self, action: Action) -> "Decision | None":
        """The seat's next decision, if it comes at once and can be foreseen."""
        if action not in self._following:
            self._following[action] = self._foresee(action)
        return self._following[action]

    def imagine(self, action: Action) -> tuple[Game, tuple[Event, ...]]:
        """Plays the action against an opponent who is in the first of their possible rooms."""
        view, deck, owed, knowledge = self.view, self.view["you"], self.view.get("owed"), self.knowledge
        me = Player(deck["room"], tuple(deck["traps"]), deck["charge"], deck["hits_taken"])
        other = Player(self.theirs[0], hits_taken=HITS_TO_WIN - self.hits_needed)
        game = Game(
            players=(other, me) if self.seat else (me, other),
            coin=0,
            version=rules.RULES_VERSION,
            active=view["active"],
            energy=view["energy"],
            acted=knowledge.acted,
            echoed=knowledge.echoed,
            flooder=knowledge.notebook.flooder,
            owed=Debt(owed["seat"], owed["kind"]) if owed else None,
        )
        return rules.play(self.mansion, game, self.seat, action)

    @cached_property
    def _values(self) -> dict[Action, float]:
        return self.knowledge.analyst.action_values(self.seat, self.view)

    def _has_a_point(self, action: Action) -> bool:
        """Whether it can achieve anything. The engine plays a few actions that cannot, to be hard to read."""
        match self.turn.kind_of(action):
            case "shoot" | "detonate":
                return action.room in self.theirs
            case "listen" | "echo":
                return any(result.turn.theirs != self.turn.theirs for result in self.turn.results(action))
            case "trapdoor":
                return self.mansion.effects["trapdoor"].room in self.theirs
            case "flood":
                return self.knowledge.notebook.flooder != self.seat
        return True

    def _foresee(self, action: Action) -> "Decision | None":
        if not self.is_own_turn or len(self.turn.results(action)) > 1:
            return None
        game, events = self.imagine(action)
        if rules.outlook(game, self.seat).stage not in ("turn", "retreat"):
            return None
        return Decision(self.knowledge.after(events), self.seat, self._view_of(game))

    def _view_of(self, game: Game) -> View:
        """Only what an analyst reads is brought up to date."""
        view, me = self.view.copy(), game.players[self.seat]
        assert view["opponent"]
        view["you"] = {**view["you"], "room": me.room, "traps": me.traps, "charge": me.charge}
        view["opponent"] = {**view["opponent"], "hits_taken": game.players[1 - self.seat].hits_taken}
        view["energy"], view["flooded"] = game.energy, self.mansion.flooded(game.flooder is not None)
        view["legal"] = [action.to_json() for action in rules.legal(self.mansion, game, self.seat)]
        view.pop("owed", None)
        if game.owed:
            view["owed"] = {"seat": game.owed.seat, "kind": game.owed.kind}
        return view
