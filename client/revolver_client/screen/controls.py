"""What the keys do during a game, and what is offered at the foot of the screen."""

import time
from typing import Literal

from revolver_client.game.commands import confirmation
from revolver_client.game.company import absence
from revolver_client.game.live import LiveGame
from revolver_client.screen import theme
from revolver_client.screen.canvas import Row, Span
from revolver_client.screen.field import Field
from revolver_client.screen.hotkeys import hotkeys, packed
from revolver_client.screen.keys import NOT_ESCAPE, Key
from revolver_client.screen.marks import short_name
from revolver_shared.actions import ENERGY_A_TURN, Action, Kind
from revolver_shared.levels import STRENGTHS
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
REVEALING: tuple[Kind, ...] = ("shoot", "detonate", "effect")
ROOMS_ON_A_LINE = 66  # cells; past that, rooms are offered by their numbers alone

# A key that comes this soon after an early one belongs to the same burst, whatever has appeared meanwhile.
BURST_SECONDS = 0.35


class Controls:
    """What the player is in the middle of: picking a room, typing or confirming."""

    def __init__(self, game: LiveGame) -> None:
        self._game, self._say = game, game.say
        self.picked: Kind | None = None  # waiting for its room
        self.cursor: str | None = None
        self.draft: Field | None = None  # of a chat line
        self.confirming: Literal["quit", "resign", "call_off", "withdraw"] | None = None
        self.has_quit = False
        self.looks_at_house = False  # in place of the end's screen
        self._is_passing = False  # Space was pressed once, with all energy unspent
        self._is_choosing_level = False
        self._early_at = 0.0
        self._before_escape: tuple[Kind | None, str | None, Field | None] | None = None

    @property
    def choosing(self) -> Kind | None:
        return self._game.state.owed or (self.picked if self._game.state.is_my_move else None)

    @property
    def rooms(self) -> list[str]:
        return self._game.state.rooms_for(self.choosing) if self.choosing else []

    def reset(self) -> None:
        self.picked = self.cursor = None
        self._is_passing = self._is_choosing_level = False

    def press(self, key: Key) -> bool:
        """False if the key is not one of these controls'."""
        state, name = self._game.state, key.name
        is_player, is_live = state.board.viewer is not None, not state.is_over
        self._is_passing &= name == " "
        self._is_choosing_level &= name in map(str, STRENGTHS)
        before_escape = self._before_escape
        self._before_escape = (self.picked, self.cursor, self.draft) if name == "escape" else None
        if key == NOT_ESCAPE:  # or the rest of a chat line would be taken for hotkeys
            self.picked, self.cursor, self.draft = before_escape or (self.picked, self.cursor, self.draft)
        elif self.draft is not None:
            self._type(key, self.draft)
        elif self.confirming:
            self._confirm(name == "y")
        elif self._is_choosing_level:
            self.reset()
            self._game.play_again(int(name))
        elif name == "q":
            self.has_quit = not (is_player and is_live)
            self.confirming = None if self.has_quit else "quit"
        elif name == "c-i" and not is_live:
            self.looks_at_house = not self.looks_at_house
        elif not is_player:
            return False
        elif name == "c":
            self.draft = Field(LONGEST_CHAT)
        elif name == "x" and Action("resign") in state.legal:
            self.confirming = "resign"
        elif name == "o" and state.can_call_off:
            self.confirming = "call_off" if state.opponent else "withdraw"
        elif name == "o" and is_live:
            self._game.call_off()  # which says why not
        elif name == "a" and not is_live and not state.lesson:
            self._game.play_again()
        elif name == "l" and not is_live and state.can_change_level:
            self._is_choosing_level = True
        elif name in ("enter", "n") and state.next_step:
            self._game.go_on()
            self.has_quit = True
        elif name == "h" and state.computer and is_live:
            self._game.ask("hint")
        elif name == "escape":
            self.reset()
        elif is_live and (name in ACTION_KEYS or name.isdigit()):
            self._play(name)
        elif self.rooms and name in ("left", "right", "up", "down", "c-i"):
            self._move_cursor(-1 if name in ("left", "up") else 1)
        elif name == "enter" and self.choosing and self.cursor:
            self._send(Action(self.choosing, self.cursor))
        else:
            return False
        return True

    def _move_cursor(self, step: int) -> None:
        rooms = self.rooms
        self.cursor = rooms[(rooms.index(self.cursor) + step) % len(rooms) if self.cursor in rooms else 0]

    def _play(self, name: str) -> None:
        state, now = self._game.state, time.monotonic()
        if not state.is_my_move or now - self._early_at < BURST_SECONDS:
            self._early_at = now
            if not state.is_my_move and not state.sent and name in ACTION_KEYS:
                self._game.warn("reason.not_your_turn" if state.is_connected else "connection.not_now")
        elif kind := ACTION_KEYS.get(name):
            must_ask = kind == "end_turn" and not self._is_passing and self._would_waste_the_turn()
            self.reset()
            if must_ask:
                self._is_passing = True
            elif state.rooms_for(kind):
                self.picked = kind
            elif not (kind == "move" and state.owed == "retreat"):
                self._game.act(Action(kind))
        elif not self.choosing:
            self._game.warn("screen.action_first")
        elif room := dict(zip("123456789", state.board.mansion.ids, strict=False)).get(name):
            self._send(Action(self.choosing, room))

    def _would_waste_the_turn(self) -> bool:
        """A lesson allows the turn to end only where it asks for that."""
        state = self._game.state
        return state.board.energy >= ENERGY_A_TURN and Action("end_turn") in state.legal and not state.lesson

    def _send(self, action: Action) -> None:
        if action in self._game.state.legal:
            self.reset()
        self._game.act(action)

    def _type(self, key: Key, draft: Field) -> None:
        draft.press(key)
        if key.name == "enter":
            self._game.chat(draft.text)
        if key.name in ("enter", "escape"):
            self.draft = None

    def _confirm(self, is_sure: bool) -> None:
        if is_sure and self.confirming == "resign":
            self._game.act(Action("resign"))
        if is_sure and self.confirming in ("call_off", "withdraw"):
            self._game.call_off(only_if_unjoined=self.confirming == "withdraw")
        self.has_quit = is_sure and self.confirming == "quit"
        self.confirming = None

    def prompt(self, width: int) -> Span:
        state, say, board = self._game.state, self._say, self._game.state.board
        if self.draft is not None:
            return Span(say("screen.chat", text=self.draft.shown(width - 12)), theme.TONES["chat"])
        if self.confirming:
            return Span(confirmation(say, self.confirming), theme.ALARM)
        if not state.is_connected and not state.is_over:
            return Span(say("connection.lost"), theme.ALARM)
        if self._is_choosing_level:
            return Span(say("ending.which_level", level=state.strength), theme.LAMP)
        if state.is_over:
            if asked := state.rematch_offers.keys() - {board.viewer}:
                return Span(say("rematch.asked", name=short_name(board.name(min(asked)), 16)), theme.CALL)
            return Span(state.narrator.outcome(), theme.CALL) if self.looks_at_house else Span("")
        if board.phase == "waiting":
            return Span(say("table.waiting", code=state.code), theme.LAMP)
        if state.owed:
            return Span(say(f"prompt.{state.owed}"), theme.CALL)
        if self._is_passing:
            return Span(say("screen.unspent", energy=board.energy), theme.CALL)
        if self.choosing:
            return Span(say(f"choose.{self.choosing}"), theme.LAMP)
        if state.is_my_move:
            return Span(say("screen.your_move" if board.energy else "screen.spent"), theme.LAMP)
        if state.sent:
            return Span(say("screen.sending"), theme.FAINT)
        if (awaited := state.awaited) is None:
            return Span(say("screen.waiting_to_start"), theme.FAINT)
        if why := absence(state, short_name(board.name(awaited), 12)):
            return Span(why, theme.LAMP)
        if board.phase == "setup":
            return Span(say("screen.waiting_to_start"), theme.FAINT)
        key = f"screen.waiting_{board.owed['kind']}" if board.owed else "screen.waiting_turn"
        return Span(say(key, name=short_name(board.name(awaited), 24)), theme.FAINT)

    def keys(self, width: int) -> list[Row]:
        state, say = self._game.state, self._say
        if self.draft is not None:
            return [hotkeys(("Enter", say("key.send")), ("Esc", say("key.back"))), []]
        if self.confirming:
            return [hotkeys(("Y", say("key.yes")), ("N", say("key.no"))), []]
        is_player, phase = state.board.viewer is not None, state.board.phase
        others = [
            ("H", "hint", bool(state.computer) and not state.is_over),
            ("C", "chat", is_player and not state.is_against_a_program),
            ("R", "rules", True),
            ("K", "cards", True),
            ("?", "help", True),
            ("X", "resign", is_player and phase in ("setup", "playing")),
            ("O", "call_off" if state.opponent else "withdraw", state.can_call_off),
            ("P", "link", state.has_link),
            ("Q", "quit", True),
        ]
        shown = {key: say(f"key.{name}") for key, name, is_shown in others if is_shown}
        offers = self._offers()
        if phase != "playing" and "O" in shown:  # the first row has room for it
            offers += hotkeys(("O", shown.pop("O")))
        for spare in "PK" if "O" in shown else "P":  # rather than take a row from the log; help has them
            if len(packed([offers, hotkeys(*shown.items())], width)) > 2:
                shown.pop(spare, None)
        return [offers, hotkeys(*shown.items())]

    def _offers(self) -> Row:
        state, say, narrator = self._game.state, self._say, self._game.state.narrator
        if state.is_over:
            return self._next_steps()
        if self.choosing:
            rooms = [(str(narrator.number(room)), narrator.room(room)) for room in self.rooms]
            if sum(len(name) + len("[1]  ") for _, name in rooms) > ROOMS_ON_A_LINE:
                rooms = [(" ".join(number for number, _ in rooms), say("key.room"))]
            return hotkeys(*rooms, *[("Esc", say("key.back"))] * (not state.owed))
        if state.board.phase != "playing" or not state.board.you:
            return []
        open_kinds = {action.kind for action in state.legal}
        return [span for kind, key in KEY_OF.items() for span in self._offer(kind, key, kind in open_kinds)]

    def _next_steps(self) -> Row:
        state, say = self._game.state, self._say
        if self._is_choosing_level:
            levels = f"{STRENGTHS[0]}-{STRENGTHS[-1]}"
            return hotkeys((levels, say("key.that_level")), ("Esc", say("key.back")))
        can_play_again = state.board.you and state.is_connected and not state.lesson
        steps = (
            ("Enter", state.next_step),
            ("A", can_play_again and say("key.rematch")),
            ("L", can_play_again and state.can_change_level and say("key.level")),
            ("V", state.replay and say("key.replay")),
            ("Tab", say("key.result" if self.looks_at_house else "key.house")),
        )
        return hotkeys(*((key, label) for key, label in steps if label))

    def _offer(self, kind: Kind, key: str, is_open: bool) -> Row:
        label = (
            self._say(f"key.{kind}") + "●" * self._game.state.narrator.cost(kind) + "!" * (kind in REVEALING)
        )
        if not label.startswith(key):
            return hotkeys((key, label), is_open=is_open)
        return [
            Span(f"[{key}]{label[1:]}", theme.LAMP) if is_open else Span(f" {label} ", theme.RULE),
            Span(""),
        ]
