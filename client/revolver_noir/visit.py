"""What every playing command has to hand, and the steps that they share."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from revolver_client.address import Address
from revolver_client.front import Front
from revolver_client.link import refusal_code
from revolver_client.narration import Line
from revolver_client.preferences import Preferences
from revolver_client.reach import dial_any
from revolver_client.saved_seats import Embedded
from revolver_client.session import Session
from revolver_client.sitting import Sitting
from revolver_client.tutorial import Lesson
from revolver_shared.errors import Failure


@dataclass
class Visit:
    front: Front
    options: Namespace
    preferences: Preferences
    notes: list[Line] = field(default_factory=list)  # for the log, as the game opens
    farewell: list[str] = field(default_factory=list)  # printed once the terminal is the shell's again

    def create(self, opponent: str = "human") -> dict[str, object]:
        options = self.options
        return {
            "type": "create",
            "name": self.preferences.name,
            "opponent": opponent,
            "notebook": not options.no_notebook,
            "clock": options.clock,
            "listed": not options.unlisted,
        }

    async def sit_down(
        self, addresses: Sequence[Address], request: Mapping[str, object], embedded: Embedded | None = None
    ) -> Session:
        """Asks for the server's password if it wants one, and there is someone to ask."""
        front, password = self.front, self.options.password
        while True:
            link = await dial_any(addresses)
            try:
                return await Session.open(link, {**request, "password": password}, embedded)
            except Failure as failure:
                if refusal_code(failure) != "wrong_password" or not front.is_interactive:
                    raise
                question = front.say(
                    "ask.password_again" if password else "ask.password", address=link.address
                )
                if not (password := await front.ask(question, is_secret=True)):
                    raise

    async def play(
        self, session: Session, invitation: Sequence[Line] = (), lessons: Sequence[Lesson] = ()
    ) -> None:
        try:
            sitting = Sitting(self.front.say, session, invitation, lessons)
            await sitting.begin()
            sitting.log += self.notes
            await self.front.play(sitting)
        finally:
            await session.close()
        if session.is_kept:
            self.farewell[:] = [
                self.front.say("table.result_unseen" if session.is_over else "table.seat_kept")
            ]
