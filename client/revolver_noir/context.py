"""What every playing command has to hand, and the steps that they share."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Literal

from revolver_client.files.preferences import Preferences
from revolver_client.files.saved_seats import Embedded
from revolver_client.front_end import FrontEnd
from revolver_client.game.archive import Archive
from revolver_client.game.live import LiveGame
from revolver_client.game.narration import Sentence
from revolver_client.net.address import Address
from revolver_client.net.session import Session
from revolver_noir.options import Options
from revolver_noir.passwords import Passwords
from revolver_noir.seating import Seating
from revolver_shared.actions import ENERGY_A_TURN
from revolver_shared.failure import Failure
from revolver_shared.mansion import Mansion
from revolver_shared.requests import Create, Join, Watch

Purpose = Literal["join", "watch"]  # of going to someone else's table

_ADVISE_RESUMING = ("server_lost", "client_failed")


@dataclass
class Context:
    """One run of a player's command."""

    front: FrontEnd
    options: Options
    preferences: Preferences
    passwords: Passwords = field(default_factory=Passwords)
    farewell: list[str] = field(default_factory=list)  # printed once the terminal is the shell's again

    def create(self) -> Create:
        options = self.options
        return {
            "type": "create",
            "name": self.preferences.name,
            "notebook": not options.no_notebook,
            "clock": options.clock,
            "listed": not options.unlisted,
        }

    def request(self, purpose: Purpose, code: str) -> Join | Watch:
        if purpose == "watch":
            return {"type": "watch", "code": code}
        return {"type": "join", "code": code, "name": self.preferences.name}

    async def sit_down(
        self, addresses: Sequence[Address], request: Create | Join | Watch, is_named: bool = True
    ) -> Session:
        """`is_named` is false for a server that was found, whose address the player did not give."""
        return await self.seating(is_named).take(addresses, request)

    def seating(self, is_named: bool = True) -> Seating:
        return Seating(self.front, self.options, self.passwords, is_named)

    async def play(
        self, session: Session, invitation: Sequence[Sentence] = (), own: Embedded | None = None
    ) -> None:
        async with self.begun(session, own) as game:
            await self.front.play(game, invitation)

    @asynccontextmanager
    async def begun(self, session: Session, own: Embedded | None = None) -> AsyncIterator[LiveGame]:
        """The session's game, with its seat and replay kept. `own` is the server that this client runs."""
        say, archive, game = self.front.say, Archive(own), None
        try:
            try:
                game = await LiveGame.begin(say, session, archive)
                if own and (warnings := list(self._mansion_warnings(game.state.board.mansion))):
                    game.remark(*warnings)
                yield game
            finally:
                await _leave(session, game, archive)
        except Failure as failure:
            if failure.cause in _ADVISE_RESUMING and (cause := archive.why_seat_is_lost):
                raise Failure("seat_lost", reason=say.failure(cause)) from None
            raise
        self.farewell = archive.farewell(say)

    def _mansion_warnings(self, mansion: Mansion) -> Iterator[Sentence]:
        from revolver_server.rules.mansion_checks import unpayable_effects

        say = self.front.say
        for kind in unpayable_effects(mansion):
            name, cost = say(f"effect.{kind}.name"), mansion.effects[kind].cost
            yield Sentence(say("table.unpayable", effect=name, cost=cost, most=ENERGY_A_TURN), "warning")


async def _leave(session: Session, game: LiveGame | None, archive: Archive) -> None:
    is_clean = False
    try:
        is_clean = await session.close()
    finally:
        if game:
            game.catch_up()
        archive.close(has_heard_all=is_clean)
