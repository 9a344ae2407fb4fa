"""What the keys do during a game, and what is offered at the foot of the screen."""

import time
from typing import Literal

from revolver_client.screen import theme
from revolver_client.screen.canvas import Row, Span, clipped
from revolver_client.screen.dialogs import edited, tail
from revolver_client.screen.keys import Key
from revolver_client.screen.panels import hotkeys
from revolver_client.sitting import Sitting
from revolver_shared.actions import Action, Kind
from revolver_shared.text import LONGEST_CHAT

ACTION_KEYS: dict[str, Kind] = {
    "m": "move",
    "s": "shoot",
    "l": "listen",
    "t": "set_trap",
    "d": "detonate",
    "e": "effect",
    " ": "end_turn",
}
KEY_OF = {kind: "Space" if key == " " else key.upper() for key, kind in ACTION_KEYS.items()}
TELLTALE: tuple[Kind, ...] = ("shoot", "detonate", "effect")

# A key that comes this soon after an early one belongs to the same burst, whatever has appeared meanwhile.
BURST_SECONDS = 0.35


class Controls:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._say = sitting, sitting.say
        self.picked: Kind | None = None  # waiting for its room
        self.cursor: str | None = None
        self.draft: str | None = None  # of a chat line
        self.confirming: Literal["quit", "resign"] | None = None
        self.has_quit = False
        self._early_at = 0.0

    @property
    def choosing(self) -> Kind | None:
        return self._sitting.owed or (self.picked if self._sitting.is_my_move else None)

    @property
    def rooms(self) -> list[str]:
        return self._sitting.rooms_for(self.choosing) if self.choosing else []

    def reset(self) -> None:
        self.picked = self.cursor = None

    def press(self, key: Key) -> bool:
        """False if the key is not one of these controls'."""
        sitting, name = self._sitting, key.name
        is_player, is_live = sitting.board.viewer is not None, sitting.board.phase != "over"
        if self.draft is not None:
            self._type(key, self.draft)
        elif self.confirming:
            self._confirm(name == "y")
        elif name == "q":
            self.confirming, self.has_quit = ("quit", False) if is_player and is_live else (None, True)
        elif not is_player:
            return False
        elif name == "c":
            self.draft = ""
        elif name == "x" and Action("resign") in sitting.legal:
            self.confirming = "resign"
        elif name == "a" and not is_live and not sitting.lessons:
            sitting.ask("rematch")
        elif name == "h" and sitting.computer and is_live:
            sitting.ask("hint")
        elif name == "escape":
            self.reset()
        elif is_live and (name in ACTION_KEYS or name.isdigit()):
            self._play(name)
        elif self.rooms and name in ("left", "right", "up", "down", "c-i"):
            at = (
                self.rooms.index(self.cursor) + (-1 if name in ("left", "up") else 1)
                if self.cursor in self.rooms
                else 0
            )
            self.cursor = self.rooms[at % len(self.rooms)]
        elif name == "enter" and self.choosing and self.cursor:
            self._send(Action(self.choosing, self.cursor))
        else:
            return False
        return True

    def _play(self, name: str) -> None:
        sitting, now = self._sitting, time.monotonic()
        if not sitting.is_my_move or now - self._early_at < BURST_SECONDS:
            self._early_at = now
            if not sitting.is_my_move and not sitting.sent and name in ACTION_KEYS:
                sitting.refuse("reason.not_your_turn" if sitting.is_linked else "link.not_now")
        elif kind := ACTION_KEYS.get(name):
            self.reset()
            if sitting.rooms_for(kind):
                self.picked = kind
            elif not (kind == "move" and sitting.owed == "retreat"):
                sitting.act(Action(kind))
        elif not self.choosing:
            sitting.refuse("screen.action_first")
        elif room := dict(zip("123456789", sitting.board.mansion.ids, strict=False)).get(name):
            self._send(Action(self.choosing, room))

    def _send(self, action: Action) -> None:
        if action in self._sitting.legal:
            self.reset()
        self._sitting.act(action)

    def _type(self, key: Key, draft: str) -> None:
        if key.name == "enter":
            self._sitting.chat(draft)
        self.draft = None if key.name in ("enter", "escape") else edited(draft, key, LONGEST_CHAT)

    def _confirm(self, is_sure: bool) -> None:
        if is_sure and self.confirming == "resign":
            self._sitting.act(Action("resign"))
        self.has_quit = is_sure and self.confirming == "quit"
        self.confirming = None

    def prompt(self, width: int) -> Span:
        sitting, say, board = self._sitting, self._say, self._sitting.board
        if self.draft is not None:
            return Span(say("screen.chat", text=tail(self.draft, width - 12) + "_"), theme.TONES["chat"])
        if self.confirming:
            return Span(say(f"confirm.{self.confirming}"), theme.ALARM)
        if not sitting.is_linked and board.phase != "over":
            return Span(say("link.lost"), theme.ALARM)
        if board.phase == "over":
            asked = sitting.rematch_offers - {board.viewer}
            news = (
                say("rematch.asked", name=clipped(board.name(min(asked)), 16))
                if asked
                else sitting.narrator.outcome()
            )
            return Span(news, theme.CALL)
        if board.phase == "waiting":
            return Span(say("table.waiting", code=sitting.code), theme.LAMP)
        if sitting.owed:
            return Span(say(f"prompt.{sitting.owed}"), theme.CALL)
        if self.choosing:
            return Span(say(f"choose.{self.choosing}"), theme.LAMP)
        if sitting.is_my_move:
            return Span(say("screen.your_move" if board.energy else "screen.spent"), theme.LAMP)
        if sitting.sent:
            return Span(say("screen.sending"), theme.FAINT)
        awaited = board.owed["seat"] if board.owed else board.active
        if awaited is None:
            return Span(say("screen.waiting_to_start"), theme.FAINT)
        key = f"screen.waiting_{board.owed['kind']}" if board.owed else "screen.waiting_turn"
        return Span(say(key, name=clipped(board.name(awaited), 24)), theme.FAINT)

    def keys(self) -> list[Row]:
        sitting, say = self._sitting, self._say
        if self.draft is not None:
            return [hotkeys(("Enter", say("key.send")), ("Esc", say("key.back"))), []]
        if self.confirming:
            return [hotkeys(("Y", say("key.yes")), ("N", say("key.no"))), []]
        is_player, phase = sitting.board.viewer is not None, sitting.board.phase
        others = [
            ("H", "hint", bool(sitting.computer) and phase != "over"),
            ("C", "chat", is_player and not sitting.computer and not sitting.lessons),
            ("R", "rules", True),
            ("K", "cards", True),
            ("?", "help", True),
            ("X", "resign", is_player and phase in ("setup", "playing")),
            ("Q", "quit", True),
        ]
        return [
            self._offers(),
            hotkeys(*((key, say(f"key.{name}")) for key, name, is_shown in others if is_shown)),
        ]

    def _offers(self) -> Row:
        sitting, say, narrator = self._sitting, self._say, self._sitting.narrator
        if sitting.board.phase == "over":
            again = (
                [("A", say("key.rematch"))]
                if sitting.board.you and sitting.is_linked and not sitting.lessons
                else []
            )
            return hotkeys(*again, *[("V", say("key.replay"))] * bool(sitting.replay))
        if self.choosing:
            rooms = [(str(narrator.number(room)), narrator.room(room)) for room in self.rooms]
            if len(rooms) > 5:
                rooms = [(" ".join(number for number, _ in rooms), say("key.room"))]
            return hotkeys(*rooms, *[("Esc", say("key.back"))] * (not sitting.owed))
        if sitting.board.phase != "playing" or not sitting.board.you:
            return []
        open_kinds = {action.kind for action in sitting.legal}
        return [span for kind, key in KEY_OF.items() for span in self._offer(kind, key, kind in open_kinds)]

    def _offer(self, kind: Kind, key: str, is_open: bool) -> Row:
        label = self._say(f"key.{kind}") + "●" * self._sitting.narrator.cost(kind) + "!" * (kind in TELLTALE)
        if not label.startswith(key):
            return hotkeys((key, label), is_open=is_open)
        return [
            Span(f"[{key}]{label[1:]}", theme.LAMP) if is_open else Span(f" {label} ", theme.WALL),
            Span(""),
        ]
