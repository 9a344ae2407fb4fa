"""Tries a replay's turning points again, on the full screen."""

from revolver_client.game.puzzle import Puzzle
from revolver_client.game.replay import Replay
from revolver_client.game.state import owed_among, rooms_for
from revolver_client.screen.controls import ACTION_KEYS, room_numbered
from revolver_client.screen.footer import action_keys, room_keys
from revolver_client.screen.house.marks import Highlights
from revolver_client.screen.manual import CARDS, RULES, open_manual
from revolver_client.screen.parts import layout, panels
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Canvas, Row, Span
from revolver_client.screen.widgets.hotkeys import hotkeys
from revolver_client.screen.widgets.window import Window
from revolver_shared.wire.actions import Action, Kind


async def try_again(window: Window, replay: Replay, first: int = 0) -> None:
    """Goes round the turning points until the player leaves. There must be one."""
    puzzles, place = replay.puzzles, first

    def begin(puzzle: Puzzle) -> Attempt:
        return Attempt(puzzle, puzzle.heading(puzzles), has_others=len(puzzles) > 1)

    attempt = begin(puzzles[place])
    while (name := (await window.key(attempt.paint)).name) != "q" and (name != "escape" or attempt.picked):
        if name == "n":
            place = (place + 1) % len(puzzles)
            attempt = begin(puzzles[place])
        elif name in ("r", "k", "?"):
            await open_manual(window, puzzles[place].narrator, CARDS if name == "k" else RULES)
        else:
            attempt.press(name)


class Attempt:
    """One puzzle, played with a game's keys. Nothing is played, so any number of choices can be rated."""

    def __init__(self, puzzle: Puzzle, heading: str, has_others: bool) -> None:
        self._puzzle, self._heading, self._has_others = puzzle, heading, has_others
        self._owed = owed_among(puzzle.legal)
        self.picked: Kind | None = None  # waiting for its room
        self._verdict: Span | None = None

    def press(self, name: str) -> None:
        puzzle, choosing = self._puzzle, self._owed or self.picked
        if name == "escape":
            self.picked = None
        elif name == "b":
            self.picked, self._verdict = None, Span(puzzle.solution(), theme.LAMP)
        elif (kind := ACTION_KEYS.get(name)) and rooms_for(kind, puzzle.legal):
            self.picked, self._verdict = kind, None
        elif kind:
            self._rate(Action(kind))
        elif choosing and (room := room_numbered(puzzle.narrator.board, name)):
            self._rate(Action(choosing, room))

    def paint(self, canvas: Canvas) -> None:
        narrator, choosing = self._puzzle.narrator, self._owed or self.picked
        say, rooms = narrator.say, rooms_for(choosing, self._puzzle.legal)
        scene = layout.Scene(narrator, lambda _: panels.turn(narrator), self._puzzle.log)
        scene.highlights = Highlights(rooms)
        scene.prompt = self._verdict or Span(self._question(), theme.LAMP)
        scene.aside = None if self._verdict else Span(self._heading, theme.TITLE)
        playing = room_keys(narrator, rooms) if choosing else action_keys(narrator, self._puzzle.legal)
        scene.keys = [playing + hotkeys(*[("Esc", say("key.back"))] * bool(self.picked)), self._other_keys()]
        layout.paint(canvas, scene)

    def _question(self) -> str:
        say = self._puzzle.narrator.say
        if self._owed:
            return say(f"prompt.{self._owed}")
        return say(f"choose.{self.picked}") if self.picked else say("puzzle.ask")

    def _other_keys(self) -> Row:
        say = self._puzzle.narrator.say
        to_next = [("N", say("puzzle.next"))] if self._has_others else []
        return hotkeys(
            ("B", say("puzzle.show_best")), *to_next, ("K", say("key.cards")), ("Q", say("key.back"))
        )

    def _rate(self, action: Action) -> None:
        style = theme.YOURS if action in self._puzzle.legal else theme.BLOOD
        self.picked, self._verdict = None, Span(self._puzzle.rated(action), style)
