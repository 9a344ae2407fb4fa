"""Shows a challenge to whoever it is for, before they take the seat."""

from revolver_client.front_end import Choice, FrontEnd
from revolver_client.net.connection import Connection
from revolver_noir.seating.introduction import BackedOut
from revolver_shared.wire.players import Declined


class ChallengeQuestion:
    """It is asked once, however often the `join` must be sent. A pipe that names a challenge accepts it."""

    def __init__(self, front: FrontEnd) -> None:
        self._front, self._is_accepted = front, not front.is_interactive

    async def confirm(self, connection: Connection, code: str) -> None:
        """Raises `BackedOut` unless the player accepts. Going back leaves the challenge waiting."""
        entry = {each["code"]: each for each in connection.entries if "invited" in each}.get(code)
        if self._is_accepted or not entry:
            return
        say, name = self._front.say, entry["opponent"]
        terms = say.terms(entry.get("clock"), entry.get("days"), entry["notebook"])
        audience = say("challenge.shown" if entry.get("lobby") else "challenge.private")
        question = "\n".join([say("challenge.asks", name=name), terms, audience])
        answers = [Choice("1", say("challenge.accept")), Choice("2", say("challenge.decline"))]
        match await self._front.pick(question, answers):
            case "1":
                self._is_accepted = True
            case "2":
                await connection.ask_for(Declined, {"type": "decline", "code": code})
                raise BackedOut(say("challenge.declined", name=name))
            case _:
                raise BackedOut
