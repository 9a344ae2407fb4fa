"""The frames that a server sends about players: who you are, your games, and the standings."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from pydantic import OnErrorOmit
from typing_extensions import TypedDict

from revolver_shared.wire.events import Seat
from revolver_shared.wire.levels import Strength
from revolver_shared.wire.view import Ending, Phase, Score


class Player(TypedDict):
    """The connection speaks for this player."""

    type: Literal["player"]
    id: str
    name: str
    needs_password: NotRequired[bool]  # it has changed, so without it they can only finish their games


class Link(TypedDict):
    """A secret that adds one device to the player."""

    type: Literal["link"]
    secret: str
    seconds: int  # for which it works


class SignedOut(TypedDict):
    """This device's key and tokens no longer work or, with `others`, only they do."""

    type: Literal["signed_out"]
    others: NotRequired[bool]


class Adopted(TypedDict):
    """The seat is the player's."""

    type: Literal["adopted"]
    code: str
    seat: Seat


class Alerts(TypedDict):
    """Where this device's alerts go. Both are null while they are off."""

    type: Literal["alerts"]
    topic: str | None
    url: str | None  # of the topic, for the ntfy app or a browser


class GameEntry(TypedDict):
    """How a game stands for one of its seats. All of it is public to that seat."""

    code: str
    seat: Seat
    phase: Phase
    turn: int
    your_move: bool  # a start, an answer and a retreat count too
    opponent: str | None
    opponent_id: NotRequired[str]
    winner: Seat | None
    ending: NotRequired[OnErrorOmit[Ending]]
    hits_taken: tuple[int, int]  # by seat
    score: Score  # of the series, with this game
    began_at: int  # in seconds since 1970, by the server's calendar
    ended_at: NotRequired[int]

    notebook: bool
    lobby: NotRequired[bool]  # the game is shown, and counts in the standings
    clock: NotRequired[float]  # seconds a turn
    clock_runs: NotRequired[bool]
    days: NotRequired[int]
    time_left: NotRequired[int]  # at a table with days: seconds, for whoever is awaited
    strength: NotRequired[OnErrorOmit[Strength]]  # of the computer
    lesson: NotRequired[int]
    hinted: NotRequired[bool]

    invited: NotRequired[bool]  # `opponent` challenges the player, who has yet to join or decline
    challenged: NotRequired[str]  # the name of the player for whom the other seat is kept
    said: NotRequired[int]  # as in `chat_log`
    spoke_last: NotRequired[Seat]
    rematch: NotRequired[Seat]  # whose offer is waiting
    next_code: NotRequired[str]  # of the rematch that has begun


class Games(TypedDict):
    """A player's games, newest first. One at which they have both seats is there twice."""

    type: Literal["games"]
    unfinished: Sequence[OnErrorOmit[GameEntry]]
    finished: Sequence[OnErrorOmit[GameEntry]]  # the latest, and any at which an offer of a rematch waits
    more: NotRequired[str]  # there are older ones: ask for `finished_games` before this code
    devices: int  # how many the player has
    linked_at: NotRequired[int]  # when a link last added a device
    operator_linked_at: NotRequired[int]  # when a link from the server's operator last did
    alerts: NotRequired[bool]  # whether they are on for this device; left out if the server offers none


class FinishedGames(TypedDict):
    """A page of a player's older games."""

    type: Literal["finished_games"]
    finished: Sequence[OnErrorOmit[GameEntry]]
    more: NotRequired[str]


class Declined(TypedDict):
    """That seat has turned down, or taken back, a challenge or an offer of a rematch."""

    type: Literal["declined"]
    code: str
    seat: Seat


class Standing(TypedDict):
    """One player's row in the standings."""

    id: str
    name: str
    won: int
    lost: int


class PairScore(TypedDict):
    """How often one player has beaten another. A pair that is left out has no wins."""

    winner: str  # ids
    loser: str
    games: int


class Result(TypedDict):
    """A game that counts in the standings."""

    code: str
    winner: str  # ids
    loser: str
    winner_name: str
    loser_name: str
    turns: int
    ending: NotRequired[OnErrorOmit[Ending]]
    ended_at: int


class Standings(TypedDict):
    """Wins and losses in the games between two players that the lobby showed."""

    type: Literal["standings"]
    since: int  # as it was asked
    players: Sequence[Standing]  # the best first
    pairs: Sequence[PairScore]
    results: Sequence[Result]  # the latest first
    more: NotRequired[bool]  # only the players with the most games are listed


PlayerMessage = Player | Link | SignedOut | Adopted | Alerts | Games | FinishedGames | Declined | Standings
