"""The public facts of a table, as every list tells them. They are stored with each action."""

from typing import NamedTuple

from revolver_shared import facts
from revolver_shared.names import told_apart
from revolver_shared.wire.messages import Invitation
from revolver_shared.wire.players import GameEntry
from revolver_shared.wire.view import Ending, Phase

DAY = 86_400


class Progress(NamedTuple):
    """How far a game has got."""

    turn: int = 0
    awaits0: bool = False  # seat 0 has something to do
    awaits1: bool = False
    awaited_since: int = 0  # by the server's uptime
    hits_taken0: int = 0
    hits_taken1: int = 0
    winner: int | None = None
    ending: Ending | None = None
    ended_at: int | None = None  # in seconds since 1970

    def awaits(self, seat: int) -> bool:
        return bool(self.awaits1 if seat else self.awaits0)

    def time_left(self, days: int, uptime: int) -> int:
        """In seconds, for whoever is awaited."""
        return max(0, days * DAY - max(0, uptime - self.awaited_since))


class Summary(NamedTuple):
    """A table without its game. It holds no secret, so no list can tell one."""

    id: int
    code: str
    name0: str
    name1: str | None
    player0: str | None
    player1: str | None
    invited: str | None  # the player for whom the second seat is kept, until they take it
    invited_name: str | None
    notebook: bool
    clock: float | None
    days: int | None
    strength: int | None
    lesson: int | None
    lobby: str | None
    gives_way: bool
    score0: int
    score1: int
    hinted: bool
    said: int
    spoke_last: int | None
    offer_seat: int | None
    rematch: str | None
    seated_at: int
    progress: Progress
    clock_runs: bool = False

    @property
    def names(self) -> tuple[str, str | None]:
        return self.name0, self.name1 and told_apart(self.name1, self.name0)

    @property
    def phase(self) -> Phase:
        if self.progress.ending:
            return "over"
        if self.name1 is None:
            return "waiting"
        return "playing" if self.progress.turn else "setup"

    @property
    def is_withdrawn(self) -> bool:
        return self.phase == "over" and self.name1 is None

    @property
    def is_in_standings(self) -> bool:
        players = {self.player0, self.player1} - {None}
        return self.lobby == "anyone" and len(players) == 2

    def seats_of(self, player: str) -> list[int]:
        """The seats that are the player's, or kept for them."""
        owners = (self.player0, self.player1 or self.invited)
        return [seat for seat in (0, 1) if owners[seat] == player]

    def invitation(self) -> Invitation:
        invitation: Invitation = {
            "type": "invitation",
            "code": self.code,
            "phase": self.phase,
            "names": self.names,
            "clock": self.clock,
            "notebook": bool(self.notebook),
            "lobby": self.lobby == "anyone",
            "kept": self.invited is not None,
        }
        if self.days:
            invitation["days"] = self.days
        return invitation

    def entry(self, seat: int, uptime: int) -> GameEntry:
        progress = self.progress
        entry: GameEntry = {
            "code": self.code,
            "seat": seat,
            "phase": self.phase,
            "turn": progress.turn,
            "your_move": progress.awaits(seat),
            "opponent": self.names[1 - seat],
            "winner": progress.winner,
            "hits_taken": (progress.hits_taken0, progress.hits_taken1),
            "score": facts.score((self.score0, self.score1), progress.winner),
            "began_at": self.seated_at,
            "notebook": bool(self.notebook),
        }
        if opponent := self.player0 if seat else self.player1 or self.invited:
            entry["opponent_id"] = opponent
        if progress.ending:
            entry["ending"], entry["ended_at"] = progress.ending, progress.ended_at or 0
        if self.days and self.phase in ("setup", "playing"):
            entry["time_left"] = progress.time_left(self.days, uptime)
        self._add_terms(entry)
        self._add_what_waits(entry)
        return entry

    def _add_terms(self, entry: GameEntry) -> None:
        if self.lobby == "anyone":
            entry["lobby"] = True
        if self.clock:
            entry["clock"] = self.clock
        if self.clock_runs:
            entry["clock_runs"] = True
        if self.days:
            entry["days"] = self.days
        if self.strength:
            entry["strength"] = self.strength
        if self.lesson:
            entry["lesson"] = self.lesson
        if self.hinted:
            entry["hinted"] = True

    def _add_what_waits(self, entry: GameEntry) -> None:
        if self.invited_name and entry["seat"] == 0:
            entry["challenged"] = self.invited_name
        elif self.invited_name:
            entry["invited"] = True
        if self.said:
            entry["said"] = self.said
        if self.spoke_last is not None:
            entry["spoke_last"] = self.spoke_last
        if self.rematch:
            entry["next_code"] = self.rematch
        elif self.offer_seat is not None:
            entry["rematch"] = self.offer_seat
