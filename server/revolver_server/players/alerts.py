"""Turns a device's alerts on and off, and sends those that are due. No table ever waits for it."""

import asyncio
import logging
import secrets
from functools import partial

from revolver_server.game.alerts import Kind, still_holds, warning_time
from revolver_server.game.summary import Summary
from revolver_server.players.ntfy import POSTS_AT_ONCE, Notice, NotPosted, Ntfy
from revolver_server.players.roster import Roster, identity_of
from revolver_server.store import Store
from revolver_server.store.alerts import Unsent
from revolver_server.tables.dealer import Client
from revolver_shared.address import Address
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import token_hash

log = logging.getLogger(__name__)

MOST_A_DAY = 60  # to all of one player's devices, besides the warnings of deadlines
RETRY_SECONDS = (2, 5, 15, 30, 60, 120, 300, *[600] * 144)  # for about a day


class Alerter:
    """A server's alerts, which all go to the one ntfy that its operator has named."""

    def __init__(self, store: Store, roster: Roster, ntfy: Ntfy, public: Address) -> None:
        self._store, self._roster, self._ntfy, self._page = store, roster, ntfy, public.page
        self._is_failing = False
        self._posted: set[int] = set()  # the alerts that have gone, while the disk has yet to say so

    async def set(self, client: Client, is_on: bool | None, lang: str) -> None:
        """Turns the device's alerts on or off, or with None neither, and tells the client where they go."""
        async with self._roster.turn_of(client):
            identity = identity_of(client)
            device = await asyncio.to_thread(self._store.players.device, token_hash(identity.key))
            assert device
            topic = device.topic
            if is_on:
                topic = topic or f"noir-{secrets.token_hex(16)}"
                lang = lang.lower()[:2] if lang.lower()[:2] in LANGUAGES else LANGUAGES[0]
                await self._store.alerts.turn_on(device.id, topic, lang, self._warnings(identity.player))
            elif is_on is not None:
                topic = None
                await self._store.alerts.turn_off(device.id)
            for each in map(identity_of, self._roster.clients_of(identity.player)):
                if each.device == device.id:
                    each.has_alerts = topic is not None
        client.socket.push({"type": "alerts", "topic": topic, "url": topic and self._ntfy.url_of(topic)})
        if bool(topic) != bool(device.topic):
            self._roster.retell(identity.player)

    async def send_what_is_due(self) -> None:
        store = self._store
        while due := await asyncio.to_thread(store.alerts.due, store.now().uptime, POSTS_AT_ONCE):
            one_a_player = {alert.player: alert for alert in reversed(due)}  # so that the count is right
            sending = asyncio.gather(*map(self._send, one_a_player.values()))
            try:
                await asyncio.shield(sending)
            except asyncio.CancelledError:  # the server is stopping, and its next start must not repeat these
                await asyncio.wait([sending])
                raise

    def _warnings(self, player: str) -> dict[int, int]:
        """When to warn of each deadline that is running for the player, unless that time has passed."""
        warnings = {
            game.id: warning_time(game.days, game.progress)
            for game in self._roster.games_of(player)
            if game.days and game.player0 != game.player1 and game.progress.awaits(game.seats_of(player)[0])
        }
        return {game: due for game, due in warnings.items() if due > self._store.now().uptime}

    async def _send(self, alert: Unsent) -> None:
        alerts = self._store.alerts
        game = await asyncio.to_thread(self._store.lists.by_id, alert.game) if alert.game else None
        seats = game.seats_of(alert.player) if game else []
        is_wanted = alert.kind == "trial" or (game and seats and still_holds(alert.kind, game, seats[0]))
        if not is_wanted or not _is_within_cap(alert.kind, alert.sent_today):
            return await alerts.drop(alert)
        try:
            if alert.id not in self._posted:
                await self._ntfy.post(self._notice(alert, game))
        except NotPosted as failure:
            return await self._put_off(alert, failure)
        if self._is_failing:
            self._is_failing = False
            log.warning("alerts work again")
        self._posted.add(alert.id)
        await alerts.mark_sent(alert)
        self._posted.discard(alert.id)

    async def _put_off(self, alert: Unsent, failure: NotPosted) -> None:
        if not self._is_failing:
            self._is_failing = True
            log.warning("cannot send alerts through ntfy (%s); they will be tried again", failure)
        if alert.tries < len(RETRY_SECONDS):
            return await self._store.alerts.put_off(
                alert, self._store.now().uptime + RETRY_SECONDS[alert.tries]
            )
        log.warning("an alert was given up after %d tries (%s)", alert.tries + 1, failure)
        await self._store.alerts.drop(alert)

    def _notice(self, alert: Unsent, game: Summary | None) -> Notice:
        words, key = sentences(alert.lang), f"alert.{alert.kind}"
        notice = partial(Notice, alert.topic, f"alert-{alert.id}", words["alert.title"])
        if game is None:
            return notice(words[key], self._page)
        seat, winner = game.seats_of(alert.player)[0], game.progress.winner
        if alert.kind == "result":
            key += ".none" if winner is None else ".won" if winner == seat else ".lost"
        name = game.names[1 - seat]
        message = words[key].format(name=f"\u2068{name}\u2069")  # so that a name cannot reorder its sentence
        return notice(message, f"{self._page}#game.{game.code}")


def _is_within_cap(kind: Kind, sent_today: int) -> bool:
    """Whether the day has room for it. What anyone can repeat at will must leave room for games in play."""
    if kind in ("challenge", "rematch"):
        return sent_today < MOST_A_DAY / 2
    return kind == "deadline" or sent_today < MOST_A_DAY


def no_alerts() -> Refused:
    return Refused("unavailable", "This server's operator has not set up alerts.")
