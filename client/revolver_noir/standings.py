"""How each of the player's games stands: as it was last seen, or as its server says."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_client.front_end import Choice
from revolver_client.language.bidi import isolate
from revolver_client.language.words import Words

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_shared.messages import Peek

# In the order of the list. Each has a sentence in `games`.
State = Literal[
    "your_move",
    "rematch_asked",
    "over",
    "chat_waits",
    "joining",
    "asking",
    "their_move",
    "unknown",
    "paused",
    "waiting",
    "rematch_offered",
    "gone",
]
_OFFERS: dict[str | None, State] = {"asked": "rematch_asked", "offered": "rematch_offered"}
_URGENT = ("your_move", "rematch_asked", "over", "chat_waits")
_UNFINISHED = ("your_move", "joining", "asking", "their_move", "unknown", "paused", "waiting")


@dataclass
class Standing:
    """One game."""

    seat: SavedSeat
    is_asking: bool = False  # its server has yet to answer, or to fail to
    peek: "Peek | None" = None
    has_replay: bool = False
    is_new_rematch: bool = False

    @property
    def state(self) -> State | None:
        """None for a finished game of which there is nothing new to say."""
        seat, peek = self.seat, self.peek
        if peek and peek["phase"] == "over":
            return self._after_the_end(peek)
        if peek:
            return "your_move" if peek["your_move"] else "their_move" if peek["opponent"] else "waiting"
        if seat.is_finished:  # at the player's own table, nobody else can tell of an offer
            return _OFFERS.get(self._seen.rematch) if seat.embedded else None
        if seat.is_gone or seat.is_joining:
            return "gone" if seat.is_gone else "joining"
        if self.has_replay:
            return "over"
        if seat.embedded and not (seat.opponent or seat.is_practice):
            return "waiting"
        if seat.embedded and seat.seen:  # nothing happens at a table whose server is off
            return "your_move" if seat.seen.is_my_move else "their_move"
        return "asking" if self.is_asking else "paused" if seat.embedded else "unknown"

    @property
    def is_unfinished(self) -> bool:
        return self.state in _UNFINISHED

    @property
    def is_my_move(self) -> bool | None:
        """None if nobody can tell."""
        return None if self.state in ("asking", "unknown", "paused", "joining") else self.state == "your_move"

    @property
    def has_led_on(self) -> bool:
        """To a rematch, which has a line of its own."""
        return bool(self.seat.is_finished and self.peek and "next_game" in self.peek)

    def opponent(self, say: Words) -> str | None:
        if self.seat.is_practice:
            return say("computer")
        return (self.peek["opponent"] if self.peek else self.seat.opponent) or None

    def choice(self, say: Words, key: str = "") -> Choice:
        name, code, state = self.opponent(say), self.seat.code, self.state
        turn = self.peek["turn"] if self.peek else self._seen.turn
        asides = [
            say("games.rematch_begun") if self.is_new_rematch else "",
            say("games.rematch_asked") if state == "over" and self._is_asked_for_rematch else "",
            say("games.new_chat") if self._has_new_chat and state != "chat_waits" else "",
            say("games.turn", turn=turn) if turn and self.is_unfinished else "",
            isolate(code, say.rtl) if name else "",
        ]
        label = "games.practice" if self.seat.is_practice else "games.against" if name else "games.table"
        return Choice(
            key,
            say(label, name=name, code=code),
            state=say(f"games.{state}", name=name),
            aside=say("list.comma").join(filter(None, asides)),
            is_urgent=state in _URGENT and not self.seat.is_practice,
        )

    @property
    def place(self) -> tuple[bool, int]:
        """While its server is asked, a game lies where it is likeliest to stay."""
        is_likely_mine = self.state == "asking" and self._seen.is_my_move
        return self.seat.is_practice, 0 if is_likely_mine else get_args(State).index(self.state)

    @property
    def _seen(self) -> Seen:
        return self.seat.seen or Seen()

    @property
    def _has_new_chat(self) -> bool:
        return bool(self.peek and self.peek.get("said", 0) > self._seen.said)

    @property
    def _is_asked_for_rematch(self) -> bool:
        return bool(self.peek and self.peek.get("rematch") == 1 - self.peek["seat"])

    def _after_the_end(self, peek: "Peek") -> State | None:
        if not self.seat.is_finished:
            return "over"
        if self.has_led_on or not peek["opponent"]:
            return None
        if self._is_asked_for_rematch:
            return "rematch_asked"
        return "chat_waits" if self._has_new_chat else "rematch_offered" if "rematch" in peek else None


def in_order(standings: Iterable[Standing]) -> list[Standing]:
    """Those worth showing: the player's move first, and practice last."""
    return sorted((each for each in standings if each.state), key=lambda each: each.place)
