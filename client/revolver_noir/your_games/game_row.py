"""How each of the player's games stands: as it was last seen, or as its server says."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, get_args

from revolver_client.files.muted import is_muted
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.files.saved_seats import NEWS_LASTS, SavedSeat, Seen
from revolver_client.front_end import Choice
from revolver_client.language.bidi import isolate
from revolver_client.language.words import Words
from revolver_noir.your_games.report import Contact

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_shared.wire.players import GameEntry

# In the order of the list. Each has a sentence in `games`, unless `_SENTENCES` names another.
State = Literal[
    "your_move",
    "can_claim",
    "invited",
    "rematch_asked",
    "over",
    "chat_waits",
    "joining",
    "asking",
    "their_move",
    "unknown",
    "older_server",
    "paused",
    "waiting",
    "challenging",
    "rematch_offered",
    "signed_out",
    "gone",
    "finished",
]
_SENTENCES = {
    "can_claim": "days.claim",
    "invited": "challenge.invited",
    "challenging": "challenge.waiting",
    "signed_out": "menu.signed_out",
    "finished": "menu.finished",
}
_OFFERS: dict[str | None, State] = {"asked": "rematch_asked", "offered": "rematch_offered"}
_URGENT = ("your_move", "can_claim", "invited", "rematch_asked", "over", "chat_waits")
_UNTOLD = ("joining", "asking", "unknown", "older_server", "paused")  # whose move it is
_UNFINISHED = ("your_move", "can_claim", "their_move", "waiting", "challenging", *_UNTOLD)

MOST_FINISHED = 2  # rows with no news, which lead back to a game's chat and its rematch


@dataclass(frozen=True)
class GameRow:
    """One game in the list."""

    seat: SavedSeat
    player: SavedPlayer | None = None  # who owns the seat
    entry: "GameEntry | None" = None  # without a player, it may be of a rematch to which the seat leads
    contact: Contact = "unknown"  # with its server
    has_ended: bool = False  # as far as the files tell
    is_new_rematch: bool = False
    is_home_shared: bool = False
    has_a_twin: bool = False  # another row has the same opponent

    @property
    def code(self) -> str:
        return self.entry["code"] if self.entry else self.seat.code

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for two ways to one seat."""
        seat = self.seat
        server = self.player.server if self.player else seat.server or seat.url
        return (seat.token,) if seat.seat is None else (server, self.code, seat.seat)

    @property
    def state(self) -> State | None:
        """None for a game of which there is nothing more to say."""
        seat, entry = self.seat, self.entry
        if entry:
            return self._after_the_end(entry) if entry["phase"] == "over" else _going_on(entry)
        if seat.is_finished:  # at the player's own table, nobody else can tell of an offer
            return _OFFERS.get(self._seen.rematch, "finished") if seat.embedded else None
        if seat.is_gone:
            return "signed_out" if self.player and self.player.is_unknown else "gone"
        if seat.is_joining:
            return "joining"
        if self.has_ended:
            return "over"
        if seat.embedded and not (seat.opponent or seat.is_practice):
            return "waiting"
        if seat.embedded and seat.seen:  # nothing happens at a table whose server is off
            return "your_move" if seat.seen.is_my_move else "their_move"
        if self.contact in ("asking", "older_server"):
            return "asking" if self.contact == "asking" else "older_server"
        return "paused" if seat.embedded else "unknown"

    @property
    def is_unfinished(self) -> bool:
        return self.state in _UNFINISHED

    @property
    def is_urgent(self) -> bool:
        return self.state in _URGENT and not self.seat.is_practice

    @property
    def is_my_move(self) -> bool | None:
        """None if nobody can tell."""
        return None if self.state in _UNTOLD else self.state == "your_move"

    @property
    def has_new_chat(self) -> bool:
        entry = self.entry
        if not entry or entry.get("said", 0) <= self._seen.said or entry.get("spoke_last") == entry["seat"]:
            return False
        return not is_muted(self.opponent_name or "")

    @property
    def opponent_name(self) -> str | None:
        return (self.entry["opponent"] if self.entry else self.seat.opponent) or None

    def opponent(self, say: Words) -> str | None:
        return say("computer.name") if self.seat.is_practice else self.opponent_name

    def choice(self, say: Words, key: str = "") -> Choice:
        state = self.state or "finished"
        return Choice(
            key,
            self.label(say),
            state=say(_SENTENCES.get(state) or f"games.{state}", name=self.opponent(say)),
            aside=say("list.comma").join(filter(None, self._asides(say))),
            is_urgent=self.is_urgent,
        )

    def label(self, say: Words) -> str:
        name = self.opponent(say) or (self.entry and self.entry.get("challenged"))
        own = self.player.called if self.player else self.seat.name
        if name and own and self.is_home_shared:
            return say("lobby.game", first=own, second=name)
        label = "games.practice" if self.seat.is_practice else "games.against" if name else "games.table"
        return say(label, name=name, code=self.code)

    @property
    def place(self) -> tuple[bool, int, float]:
        """While its server is asked, a game lies where it is likeliest to stay."""
        entry, is_likely_mine = self.entry, self.state == "asking" and self._seen.is_my_move
        time_left = math.inf
        if entry:
            time_left = 0 if entry.get("clock_runs") else entry.get("time_left", math.inf)
        rank = 0 if is_likely_mine else get_args(State).index(self.state)
        return self.seat.is_practice, rank, -self._ended_at if self.state == "finished" else time_left

    @property
    def _seen(self) -> Seen:
        return self.seat.seen or Seen()

    @property
    def _ended_at(self) -> float:
        return self.entry.get("ended_at", 0) if self.entry else self.seat.saved_at

    def _asides(self, say: Words) -> Iterator[str]:
        entry, state = self.entry, self.state
        if self._has_gone_back:
            yield say("games.went_back")
        if entry and "clock" in entry and entry["phase"] in ("setup", "playing"):
            yield say("games.clock_runs" if entry.get("clock_runs") else "games.clock_waits")
        if entry and "time_left" in entry:
            yield _time_left(say, entry["time_left"])
        if self.is_new_rematch or self.code != self.seat.code:
            yield say("games.rematch_begun")
        if state == "over" and self._is_asked_for_rematch:
            yield say("games.rematch_asked")
        if self.has_new_chat and state != "chat_waits":
            yield say("games.new_chat")
        if (turn := entry["turn"] if entry else self._seen.turn) and self.is_unfinished:
            yield say("games.turn", turn=turn)
        if self.opponent(say):
            yield isolate(self.code, say.rtl)
        if entry and self.has_a_twin:
            yield say("menu.begun", age=say.age(time.time() - entry["began_at"]))

    @property
    def _has_gone_back(self) -> bool:
        """The server's copy of the game is earlier than what the player has seen."""
        seat, entry = self.seat, self.entry
        if not entry or entry["phase"] == "over" or self.code != seat.code:
            return seat.went_back and not entry
        return (
            seat.went_back or entry["turn"] < self._seen.turn or bool(seat.opponent and not entry["opponent"])
        )

    @property
    def _is_asked_for_rematch(self) -> bool:
        return bool(self.entry and self.entry.get("rematch") == 1 - self.entry["seat"])

    def _after_the_end(self, entry: "GameEntry") -> State | None:
        if "next_code" in entry or not entry["opponent"]:
            return None
        if not self.seat.is_finished:
            return "over"
        if self._is_asked_for_rematch:
            return "rematch_asked"
        if self.has_new_chat or "rematch" in entry:
            return "chat_waits" if self.has_new_chat else "rematch_offered"
        return "finished" if time.time() < self._ended_at + NEWS_LASTS and not self.seat.is_practice else None


def in_order(rows: Sequence[GameRow]) -> list[GameRow]:
    """Those worth showing: the player's move first, with the least time first, and practice last."""
    shown = sorted((each for each in rows if each.state), key=lambda each: each.place)
    too_old = [each for each in shown if each.state == "finished"][MOST_FINISHED:]
    shown = [each for each in shown if each not in too_old]
    games_with = Counter(each.opponent_name for each in shown if each.is_unfinished)
    return [replace(each, has_a_twin=games_with[each.opponent_name] > 1) for each in shown]


def _going_on(entry: "GameEntry") -> State:
    if entry.get("invited"):
        return "invited"
    if entry["your_move"]:
        return "your_move"
    if not entry["opponent"]:
        return "challenging" if "challenged" in entry else "waiting"
    return "can_claim" if entry.get("time_left") == 0 else "their_move"


def _time_left(say: Words, seconds: int) -> str:
    return say("days.left", time=say.roughly(seconds)) if seconds else say("days.none_left")
