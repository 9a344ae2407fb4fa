"""What every playing command has to hand, and the steps that they share."""

from collections.abc import AsyncIterator, Sequence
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
from revolver_client.net.connection import refusal_code
from revolver_client.net.dialling import dial_any
from revolver_client.net.session import Session
from revolver_noir.options import Options
from revolver_shared.failure import Failure
from revolver_shared.protocol import Level
from revolver_shared.requests import Create, Join, Watch


@dataclass
class Context:
    """One run of a player's command."""

    front: FrontEnd
    options: Options
    preferences: Preferences
    farewell: list[str] = field(default_factory=list)  # printed once the terminal is the shell's again

    def create(self, opponent: Literal["human", Level] = "human") -> Create:
        options = self.options
        return {
            "type": "create",
            "name": self.preferences.name,
            "opponent": opponent,
            "notebook": not options.no_notebook,
            "clock": options.clock,
            "listed": not options.unlisted,
        }

    async def sit_down(self, addresses: Sequence[Address], request: Create | Join | Watch) -> Session:
        """Asks for the server's password if it wants one, and there is someone to ask."""
        front, request = self.front, request.copy()
        request["password"] = self.options.password
        while True:
            connection = await dial_any(addresses)
            try:
                return await Session.open(connection, request, may_search=not self.options.no_discovery)
            except Failure as failure:
                if refusal_code(failure) != "wrong_password" or not front.is_interactive:
                    raise
                key = "ask.password_again" if request["password"] else "ask.password"
                request["password"] = await front.ask(
                    front.say(key, address=connection.address), is_secret=True
                )
                if not request["password"]:
                    raise

    async def play(
        self, session: Session, invitation: Sequence[Sentence] = (), own: Embedded | None = None
    ) -> None:
        async with self.begun(session, own) as game:
            await self.front.play(game, invitation)

    @asynccontextmanager
    async def begun(self, session: Session, own: Embedded | None = None) -> AsyncIterator[LiveGame]:
        """The session's game, with its seat and replay kept. `own` is the server that this client runs."""
        archive = Archive(own)
        try:
            game = await LiveGame.begin(self.front.say, session, archive)
            yield game
        finally:
            archive.close()
            await session.close()
        if archive.seat:
            is_for_the_guest = game.state.is_over and archive.is_guest_behind
            self.farewell = [self.front.say("table.result_unseen" if is_for_the_guest else "table.seat_kept")]
