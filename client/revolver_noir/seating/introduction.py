"""Says who is coming, before a place is asked for. A guest needs only a name, and a pipe is asked nothing."""

from collections.abc import Sequence

from revolver_client.files import saved_players
from revolver_client.files.preferences import Preferences
from revolver_client.front_end import Choice, FrontEnd
from revolver_client.net.connection import Connection, refusal_code
from revolver_client.net.links import DeviceLink
from revolver_noir.players import keys
from revolver_noir.seating.naming import ask_for_name
from revolver_shared.address import Address
from revolver_shared.failure import Failure

# After these there is no player, but a seat can still be had by a token.
_NO_KEY_FILE = ("unwritable_file", "unreadable_file", "newer_file", "large_file")


class BackedOut(Exception):
    """The player has chosen not to go on. Its text, if it has any, is for them."""


class Introduction:
    """It remembers the player's answers, since a wrong password or a lost answer brings it round again."""

    def __init__(self, front: FrontEnd, preferences: Preferences, may_enrol: bool) -> None:
        self._front, self._say, self._preferences = front, front.say, preferences
        self._may_enrol = may_enrol
        self._name = preferences.name  # to ask the server for, which may differ from the one used here
        self._is_guest = self._starts_afresh = False

    async def make(self, connection: Connection, password: str | None) -> Connection:
        """The connection to go on with, which has no `key` if the game is to be played by a token."""
        while not self._is_guest:
            try:
                with connection.cut_on_failure():
                    if await self._has_introduced(connection, password):
                        break
                connection.cut()
                await self._ask_about_unknown_key()
            except Failure as failure:
                await self._get_round(failure, connection)
            connection = await connection.redial()
        return connection

    async def _has_introduced(self, connection: Connection, password: str | None) -> bool:
        """False if the server has stopped knowing this device, and there is a player to ask."""
        called = self._preferences.name
        if not await keys.sign_in_as(connection, called) and self._may_enrol:
            if saved_players.named(connection.server_id, called) and not self._starts_afresh:
                return not self._front.is_interactive
            await keys.enrol(connection, called, self._name, password)
        return True

    async def _get_round(self, failure: Failure, connection: Connection) -> None:
        may_ask, refusal = self._front.is_interactive and self._may_enrol, refusal_code(failure)
        if refusal == "name_taken" and may_ask:
            await self._ask_about_taken_name(str(failure.facts.get("suggestion", self._name)))
        elif failure.cause == "impostor" and may_ask:
            await self._ask_about_new_address(connection, failure)
        elif refusal in ("name_taken", "rate_limited") or failure.cause in ("impostor", *_NO_KEY_FILE):
            self._is_guest = True
        else:
            raise failure

    async def _ask_about_taken_name(self, suggestion: str) -> None:
        say = self._say
        answers = [say("player.play_as", name=suggestion), say("player.another_name"), say("player.it_is_me")]
        match await self._pick(say("player.is_it_you", name=self._name), answers):
            case "1":
                self._name = suggestion
            case "2":
                self._name = await ask_for_name(self._front, say("ask.name"), suggestion) or self._name
            case _:
                await self._ask_for_link()

    async def _ask_about_unknown_key(self) -> None:
        say = self._say
        answers = [say("player.start_afresh"), say("player.as_guest"), say("ask.link_again")]
        key = await self._pick(say("player.unknown", name=self._name), answers)
        self._starts_afresh, self._is_guest = key == "1", key == "2"
        if key == "3":
            await self._ask_for_link()

    async def _ask_about_new_address(self, connection: Connection, failure: Failure) -> None:
        """Through a proxy, a server cannot show that its proof was not relayed by someone else."""
        say, url = self._say, connection.address.url
        known = saved_players.named(connection.server_id, self._preferences.name)
        elsewhere = [each for each in known if each.url != url]
        if not elsewhere:
            raise failure
        question = say("ask.same_server", address=connection.address, known=Address.parse(elsewhere[0].url))
        self._is_guest = await self._pick(question, [say("player.as_guest"), say("ask.trust_server")]) == "1"
        if not self._is_guest:
            saved_players.amend(elsewhere[0], url=url)

    async def _ask_for_link(self) -> None:
        """With no link, the question before this one is asked again."""
        say, lines = self._say, [self._say("player.how_to_link"), self._say("ask.link")]
        while typed := await self._front.ask(" ".join(lines)):
            try:
                if link := DeviceLink.find("".join(typed.split())):
                    return self._preferences.remember(name=(await keys.link(link)).called)
                lines[0] = say("ask.not_a_link")
            except Failure as failure:
                lines[0] = say.failure(failure)

    async def _pick(self, question: str, answers: Sequence[str]) -> str:
        choices = [Choice(str(number), answer) for number, answer in enumerate(answers, 1)]
        if not (key := await self._front.pick(question, choices)):
            raise BackedOut
        return key
