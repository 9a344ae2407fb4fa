"""What the keys do during a game."""

import re
import time
from collections.abc import Sequence

from revolver_client.game.board import Board
from revolver_client.game.questions import Step
from revolver_client.game.state import rooms_for
from revolver_client.live.game import LiveGame
from revolver_client.terminal.field import Field
from revolver_client.terminal.keys import NOT_ESCAPE, Key
from revolver_shared.text import LONGEST_CHAT
from revolver_shared.wire.actions import ENERGY_A_TURN, Action, Kind
from revolver_shared.wire.levels import STRENGTHS

ACTION_KEYS: dict[str, Kind] = {
    "m": "move",
    "s": "shoot",
    "l": "listen",
    "t": "set_trap",
    "d": "detonate",
    "e": "effect",
    " ": "end_turn",
}

# A key that comes this soon after an early one belongs to the same burst, whatever has appeared meanwhile.
BURST_SECONDS = 0.35

# A room's number, alone or after an action's key, and perhaps pressed again since nothing seemed to happen.
_KEYS_OF_A_MOVE = re.compile(r"\s*(?:[^\W\d]?\d\s*)+")


def room_numbered(board: Board, digit: str) -> str | None:
    return dict(zip("123456789", board.mansion.ids, strict=False)).get(digit)


class Controls:
    """What the player is in the middle of: picking a room, typing or confirming."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self.picked: Kind | None = None  # waiting for its room
        self.cursor: str | None = None
        self.draft: Field | None = None  # of a chat line
        self.confirming: Step | None = None
        self.doubtful_chat = ""  # it looks like the keys of a move, so it waits for a yes
        self.has_quit = False
        self.looks_at_house = False  # in place of the end's screen
        self.is_passing = False  # Space was pressed once, with all energy unspent
        self.is_choosing_level = False
        self._ahead_choice: bool | None = None  # the player has opened it, or closed it, in this turn
        self._early_at = 0.0
        self._before_escape: tuple[Kind | None, str | None, Field | None] | None = None

    @property
    def choosing(self) -> Kind | None:
        """The action whose room a digit would name. While the player types or is asked, it names none."""
        state = self._game.state
        return (state.owed or self.picked) if state.is_my_move and not self._is_busy else None

    @property
    def is_answering_ahead(self) -> bool:
        """Whether a digit would name the room for an answer ahead."""
        state = self._game.state
        is_offered = state.should_answer_ahead and not state.can_claim
        is_open = is_offered if self._ahead_choice is None else self._ahead_choice
        return bool(is_open and state.rooms_to_answer_ahead) and not self._is_busy

    @property
    def rooms(self) -> Sequence[str]:
        if self.is_answering_ahead:
            return self._game.state.rooms_to_answer_ahead
        return rooms_for(self.choosing, self._game.state.legal)

    @property
    def _is_busy(self) -> bool:
        return self.draft is not None or bool(self.confirming or self.doubtful_chat)

    def follow_position(self) -> None:
        """Drop whatever was begun for the position before."""
        state = self._game.state
        self.looks_at_house &= state.is_over
        if state.is_over:
            self.confirming = None
        if state.board.active == state.board.viewer:
            self._ahead_choice = None
        if state.board.phase != "setup":
            self._reset()

    def press(self, key: Key) -> bool:
        """Obey a key. False if it is not one of these controls'."""
        name = key.name
        self.is_passing &= name == " "
        self.is_choosing_level &= name in map(str, STRENGTHS)
        before_escape = self._before_escape
        self._before_escape = (self.picked, self.cursor, self.draft) if name == "escape" else None
        if key == NOT_ESCAPE:  # or the rest of a chat line would be taken for hotkeys
            self.picked, self.cursor, self.draft = before_escape or (self.picked, self.cursor, self.draft)
        elif self.draft is not None:
            self._type(key, self.draft)
        elif self.confirming or self.doubtful_chat:
            self._answer(is_yes=name == "y")
        elif name == "escape":
            self._ahead_choice = False if self.is_answering_ahead else self._ahead_choice
            self._reset()
        elif name == "u" and self._game.state.can_mute:
            self._game.mute(not self._game.state.is_muted)
        elif name == "c" and self._game.state.board.you:
            self._open_draft()
        else:
            return self._press_after_the_game(name) if self._game.state.is_over else self._press_in_game(name)
        return True

    def _press_in_game(self, name: str) -> bool:
        state = self._game.state
        if not state.board.you:
            self.has_quit = name == "q"
            return self.has_quit
        if name == "q":
            self.confirming = "quit"
        elif name == "x" and Action("resign") in state.legal:
            self.confirming = "resign"
        elif name == "o" and state.choices.can_call_off:
            self.confirming = "call_off" if state.opponent else "withdraw"
        elif name == "o":
            self._game.call_off()  # the server says why not
        elif name == "h" and state.would_be_first_hint:
            self.confirming = "hint"
        elif name == "h" and state.table.strength:
            self._game.ask_for_hint()
        elif name == "w" and state.deadline:
            self._game.claim_win()  # if it is too soon, the server says so
        elif name == "a" and state.rooms_to_answer_ahead:
            self._ahead_choice = True
        elif name == "0" and state.answer_ahead and state.rooms_to_answer_ahead:
            self._answer_ahead(None)
        elif name.isdigit() and self.is_answering_ahead and not self._is_in_a_burst():
            if room := room_numbered(state.board, name):
                self._answer_ahead(room)
        elif name == "enter" and self.is_answering_ahead and self.cursor:
            self._answer_ahead(self.cursor)
        elif name in ACTION_KEYS or name.isdigit():
            self._play(name)
        elif self.rooms and name in ("left", "right", "up", "down", "c-i"):
            self._move_cursor(-1 if name in ("left", "up") else 1)
        elif name == "enter" and self.choosing and self.cursor:
            self._send(Action(self.choosing, self.cursor))
        else:
            return False
        return True

    def _press_after_the_game(self, name: str) -> bool:
        state = self._game.state
        if self.is_choosing_level:
            self._reset()
            self._game.play_again(int(name))
        elif name == "q":
            self.has_quit = True
        elif name == "c-i":
            self.looks_at_house = not self.looks_at_house
        elif name == "a" and state.board.you and not state.table.lesson:
            self._game.play_again()
        elif name == "n" and state.attendance.offers and state.board.you:
            self._game.decline()
        elif name == "o" and state.replay:
            state.replay.review.shows_computers ^= True
        elif name == "l" and state.table.strength:
            self.is_choosing_level = True
        elif name in ("enter", "n") and state.next_step:
            self._game.go_on()
            self.has_quit = True
        else:
            return False
        return True

    def _reset(self) -> None:
        self.picked = self.cursor = None
        self.is_passing = self.is_choosing_level = False

    def _move_cursor(self, step: int) -> None:
        rooms = self.rooms
        self.cursor = rooms[(rooms.index(self.cursor) + step) % len(rooms) if self.cursor in rooms else 0]

    def _answer_ahead(self, room: str | None) -> None:
        if room is None or room in self.rooms:
            self._ahead_choice, self.cursor = False, None
        self._game.answer_ahead(room)

    def _is_in_a_burst(self) -> bool:
        return time.monotonic() - self._early_at < BURST_SECONDS

    def _play(self, name: str) -> None:
        state = self._game.state
        if not state.is_my_move or self._is_in_a_burst():
            self._early_at = time.monotonic()
            if not state.is_my_move and not state.requests.action and name in ACTION_KEYS:
                self._game.warn(
                    "reason.not_your_turn" if state.requests.is_connected else "connection.not_now"
                )
        elif kind := ACTION_KEYS.get(name):
            must_ask = kind == "end_turn" and not self.is_passing and self._would_waste_the_turn()
            self._reset()
            if must_ask:
                self.is_passing = True
            elif rooms_for(kind, state.legal):
                self.picked = kind
            elif not (kind == "move" and state.owed == "retreat"):
                self._game.act(Action(kind))
        elif not self.choosing:
            self._game.warn("screen.action_first")
        elif room := room_numbered(state.board, name):
            self._send(Action(self.choosing, room))

    def _would_waste_the_turn(self) -> bool:
        """Whether no energy has been spent. A lesson lets the turn end only where it asks for that."""
        state = self._game.state
        return (
            state.board.energy >= ENERGY_A_TURN
            and Action("end_turn") in state.legal
            and not state.table.lesson
        )

    def _send(self, action: Action) -> None:
        if action in self._game.state.legal:
            self._reset()
        self._game.act(action)

    def _open_draft(self) -> None:
        """Start a chat line, from any that did not get through."""
        self.draft = Field(LONGEST_CHAT)
        self.draft.press(Key("paste", self._game.state.requests.unsent_chat))

    def _type(self, key: Key, draft: Field) -> None:
        draft.press(key)
        if key.name == "enter" and self._game.state.is_my_move and _KEYS_OF_A_MOVE.fullmatch(draft.text):
            self.doubtful_chat = draft.text
        elif key.name == "enter":
            self._game.chat(draft.text)
        if key.name in ("enter", "escape"):
            self.draft = None

    def _answer(self, is_yes: bool) -> None:
        step, line = self.confirming, self.doubtful_chat
        self.confirming, self.doubtful_chat = None, ""
        if not is_yes:
            return
        match step:
            case "quit":
                self.has_quit = True
            case "resign":
                self._game.act(Action("resign"))
            case "call_off" | "withdraw":
                self._game.call_off(only_if_unjoined=step == "withdraw")
            case "hint":
                self._game.ask_for_hint()
            case None:
                self._game.chat(line)
