"""Who the player is on one server: their name, their devices, and their alerts."""

import asyncio

from revolver_client.files import saved_players, seat_life
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.front_end import Choice, confirm
from revolver_client.game.narration import Sentence
from revolver_client.language.words import Words
from revolver_client.live.private_link import ShownLink, new_device_link
from revolver_client.net.connection import Connection
from revolver_noir.players import keys
from revolver_noir.seating.context import Context
from revolver_noir.seating.naming import ask_for_name
from revolver_noir.your_games.report import PATIENCE
from revolver_shared.address import Address
from revolver_shared.failure import Failure
from revolver_shared.wire.players import Alerts, Games, Player, SignedOut

MOST_TOLD = 3  # servers that have kept the old name


class Profile:
    """Each choice has a connection of its own, since a menu may stand open for hours."""

    def __init__(self, context: Context, address: Address) -> None:
        self._context, self._front, self._say = context, context.front, context.front.say
        self._address = address

    async def run(self) -> None:
        note = ""
        while True:
            connection, player = await self._connect()
            connection.cut()
            assert connection.games
            if not (key := await self._pick(player, connection.games, note)):
                return
            try:
                note = await self._obey(key)
            except Failure as failure:
                note = self._say.failure(failure)
            if not saved_players.with_id(player.id):
                self._context.farewell = [note]
                return

    async def _connect(self) -> tuple[Connection, SavedPlayer]:
        async def as_player(connection: Connection, _: str | None) -> tuple[Connection, SavedPlayer]:
            if player := saved_players.with_id(connection.player_id):
                return connection, player
            connection.cut()
            raise Failure("not_a_player", name=self._context.preferences.name, address=self._address)

        return await self._context.admission().call_on(self._address, as_player, may_enrol=True)

    async def _pick(self, player: SavedPlayer, games: Games, note: str) -> str | None:
        say = self._say
        choices = [
            Choice("1", say("player.link")),
            Choice("2", say("player.rename")),
            Choice("3", say("player.sign_out_others")),
            Choice("4", say("player.sign_out")),
        ]
        if "alerts" in games:
            choices.append(Choice("5", say("alerts.title" if games["alerts"] else "alerts.turn_on")))
        if games.get("alerts"):
            choices.append(Choice("6", say("alerts.turn_off")))
        who = say("player.you_are", name=player.name), say("player.devices", count=games["devices"])
        return await self._front.pick("\n".join([str(self._address), *who]), choices, note)

    async def _obey(self, key: str) -> str:
        """Returns what there is to say of it."""
        say, (connection, player) = self._say, await self._connect()
        with connection:
            match key:
                case "1":
                    await self._front.show_link(await new_device_link(say, connection))
                case "2":
                    return await self._rename(connection, player)
                case "3":
                    await connection.ask_for(SignedOut, {"type": "sign_out", "others": True})
                    return say("player.others_signed_out")
                case "4":
                    return await self._sign_out(connection, player)
                case "5":
                    await self._show_alerts(connection)
                case "6":
                    await connection.ask_for(Alerts, {"type": "alerts", "on": False})
                    return say("alerts.off")
        return ""

    async def _rename(self, connection: Connection, player: SavedPlayer) -> str:
        if not (name := await ask_for_name(self._front, self._say("ask.name"), player.name)):
            return ""
        await _rename_at(connection, player, name)
        return self._say("player.renamed", name=connection.name)

    async def _sign_out(self, connection: Connection, player: SavedPlayer) -> str:
        is_last = connection.games and connection.games["devices"] == 1
        if is_last and not await confirm(self._front, self._say("player.last_device")):
            return ""
        await connection.ask_for(SignedOut, {"type": "sign_out"})
        seat_life.signed_out(player)
        others = saved_players.saved_players()
        if others and not any(other.answers_to(player.called) for other in others):  # it was borrowed
            self._context.preferences.remember(name=others[0].called)
        return self._say("player.signed_out")

    async def _show_alerts(self, connection: Connection) -> None:
        """Turning them on again only sends another trial message."""
        say = self._say
        alerts = await connection.ask_for(Alerts, {"type": "alerts", "on": True, "lang": say.lang})
        notes = [Sentence(say("alerts.secret"), "warning"), Sentence(say("alerts.how"))]
        await self._front.show_link(ShownLink(say("alerts.title"), alerts["url"] or "", notes))


async def rename_everywhere(say: Words, players: list[SavedPlayer], name: str) -> list[str]:
    """They stay the same players, even where the server keeps their old name. Returns a line on each."""

    async def rename(player: SavedPlayer) -> str:
        player = saved_players.amend(player, called=name)
        if player.is_own_server or player.is_unknown:
            return ""
        address = Address.parse(player.url)
        try:
            with await Connection.dial(address, PATIENCE) as connection:
                if await keys.sign_in(connection.only_to(player.server), player):
                    await _rename_at(connection, player, name)
        except Failure as failure:
            if failure.cause != "another_server":
                return say("friends.name_kept", address=address, name=player.name, why=say.failure(failure))
        return ""

    return list(filter(None, await asyncio.gather(*map(rename, players))))[:MOST_TOLD]


async def _rename_at(connection: Connection, player: SavedPlayer, name: str) -> None:
    await connection.ask_for(Player, {"type": "rename", "name": name})
    saved_players.amend(player, name=connection.name)
