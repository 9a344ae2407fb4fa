"""What every playing command has to hand, and the steps that they share."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from typing import Literal

from revolver_client.files.preferences import Preferences
from revolver_client.files.saved_seats import Embedded
from revolver_client.front_end import FrontEnd
from revolver_client.game.narration import Sentence
from revolver_client.live.archive import Archive
from revolver_client.live.game import LiveGame
from revolver_client.net.session import Session
from revolver_noir.players import keys
from revolver_noir.process.options import Options
from revolver_noir.seating.admission import Admission, Approach
from revolver_noir.seating.passwords import Passwords
from revolver_noir.your_games.game_list import GameList
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.actions import ENERGY_A_TURN
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.requests import Create, Join, Watch

Purpose = Literal["join", "watch"]  # of going to someone else's table

CATCH_UP_SECONDS = 2.0  # on leaving, for replays that are on their way

_ADVISE_RESUMING = ("server_lost", "client_failed")


@dataclass
class Context:
    """One run of a player's command."""

    front: FrontEnd
    options: Options
    preferences: Preferences
    games: GameList
    passwords: Passwords = field(default_factory=Passwords)
    is_in_menu: bool = False  # to which the player returns, and not to the shell
    farewell: list[str] = field(default_factory=list)  # told there

    def create(self) -> Create:
        options = self.options
        request: Create = {
            "type": "create",
            "name": self.preferences.name,
            "notebook": not options.no_notebook,
            "clock": options.clock,
            "listed": not options.unlisted,
        }
        if options.days:
            request["days"] = options.days
        return request

    def request(self, purpose: Purpose, code: str) -> Join | Watch:
        if purpose == "watch":
            return {"type": "watch", "code": code}
        return {"type": "join", "code": code, "name": self.preferences.name}

    async def sit_down(
        self,
        addresses: Sequence[Address],
        request: Create | Join | Watch,
        approach: Approach = "named",
        server_id: str = "",
    ) -> Session:
        self.games.being_entered = "" if request["type"] == "create" else request["code"]
        return await self.admission(approach).take(addresses, request, server_id)

    def admission(self, approach: Approach = "named") -> Admission:
        return Admission(self.front, self.options, self.preferences, self.passwords, approach)

    async def play(
        self, session: Session, invitation: Sequence[Sentence] = (), own: Embedded | None = None
    ) -> None:
        async with self.begun(session, own) as game:
            await self.front.play(game, invitation)

    @asynccontextmanager
    async def begun(self, session: Session, own: Embedded | None = None) -> AsyncIterator[LiveGame]:
        """The session's game, with its seat and replay kept. `own` is the server that this client runs."""
        say, archive, game = self.front.say, Archive(own), None
        address = session.connection.address
        try:
            try:
                game = await LiveGame.begin(say, session, archive)
                if own and (warnings := list(self._mansion_warnings(game.state.board.mansion))):
                    game.remark(*warnings)
                keys.note_use(session.connection, bool(own), bool(session.password))
                with self._catching_up(game, session):
                    yield game
            finally:
                await _leave(session, game, archive)
        except Failure as failure:
            if failure.cause in _ADVISE_RESUMING and (cause := archive.why_seat_is_lost):
                raise Failure("seat_lost", reason=say.failure(cause)) from None
            if failure.cause in _ADVISE_RESUMING and game and game.state.can_lose_by_leaving:
                reason, has_days = say.failure(failure), game.state.board.days
                raise Failure("days_may_run" if has_days else "clock_may_run", reason=reason) from None
            raise
        self.farewell = archive.farewell(say, self.is_in_menu)
        if session.connection.address != address:  # it was found again elsewhere
            keys.note_use(session.connection, bool(own), bool(session.password))
        await self.games.settled(CATCH_UP_SECONDS, unless_silent=self.front.is_interactive)

    @contextmanager
    def _catching_up(self, game: LiveGame, session: Session) -> Iterator[None]:
        """Games that ended elsewhere come into the record, and so into the score that the table shows."""
        games, fetched = self.games, self.games.replays_fetched

        def count_again() -> None:
            nonlocal fetched
            if fetched != games.replays_fetched:
                fetched = games.replays_fetched
                game.count_other_games()

        if game.state.table.token and not game.state.table.is_hosted_here:
            games.refresh(only_at=session.connection.server_id)
        games.note_seated()
        with games.followed(count_again):
            yield

    def _mansion_warnings(self, mansion: Mansion) -> Iterator[Sentence]:
        from revolver_server.rules.mansion_checks import unpayable_effects

        say = self.front.say
        for kind in unpayable_effects(mansion):
            name, cost = say(f"effect.{kind}.name"), mansion.effects[kind].cost
            yield Sentence(say("hosting.unpayable", effect=name, cost=cost, most=ENERGY_A_TURN), "warning")


async def _leave(session: Session, game: LiveGame | None, archive: Archive) -> None:
    is_clean = False
    try:
        is_clean = await session.close()
    finally:
        if game:
            game.catch_up()
        archive.close(has_heard_all=is_clean)
