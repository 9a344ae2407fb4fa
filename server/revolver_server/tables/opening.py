"""Opens a table on the terms that a client asks for."""

import asyncio

from revolver_server.allowance import rate_limited
from revolver_server.game.alerts import Alert
from revolver_server.game.table import Holder, Invitee, ShownTo, Table, Terms
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.entering import resume
from revolver_server.tables.identity import new_token
from revolver_server.tables.registry import Registry
from revolver_shared.names import told_apart
from revolver_shared.sentences import LANGUAGES, sentences
from revolver_shared.wire.errors import Illegal, Refused
from revolver_shared.wire.levels import STRENGTH_OF
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.protocol import token_hash
from revolver_shared.wire.requests import Create, Shown

COMPUTER_NAME = "Computer"
MOST_CHALLENGES = 20  # that wait for one player; half are kept from addresses that have opened many tables

_SHOWN_TO: dict[Shown, ShownTo | None] = {True: "anyone", "lan": "lan", False: None}


async def create(registry: Registry, client: Client, request: Create, name: str) -> None:
    """Opens a table. The same request with the same token gets it again, in case the answer was lost."""
    terms, token = _terms(request, registry.mansion), request.get("token") or new_token()
    names, hashed, identity = _names(name, terms), token_hash(token), client.identity
    if "token" in request and (code := await asyncio.to_thread(registry.store.games.created_with, hashed)):
        dealer = await registry.find_for(client, code)
        if _is_repeat(dealer.table, terms, names[0], request.get("for")):
            return await resume(dealer, client, token)
    table = registry.new_table(terms, names, {hashed: Holder(0, identity.device if identity else None)})
    table.owners[0] = identity.player if identity else None
    is_listed = terms.lobby or "for" in request or (terms.listed and not terms.has_computer)
    table.gives_way = bool(is_listed) and not client.allowance.listed_tables.take()
    if "for" in request:
        dealer = await _challenge(registry, table, request["for"])
    else:
        studied = await registry.study.prepare(table, client.allowance.thinking)
        dealer = await registry.open_table(table, studied=studied)
    dealer.opened_by = client.allowance.address
    dealer.timekeeper.note_arrival(0)
    dealer.admit(client, 0, token)
    dealer.greet(client)


async def _challenge(registry: Registry, table: Table, invited: str) -> Dealer:
    """Opens the table for that one player. A pair has one challenge at a time."""
    store, challenger = registry.store, table.owners[0]
    if challenger is None:
        raise Refused("no_player", "Only a player can challenge another. Say `hello` first.")
    if invited == challenger or table.terms.has_computer:
        raise Refused("bad_message", "The field `for` is wrong: a challenge is for another person.")
    async with registry.challenging:
        player = await asyncio.to_thread(store.players.player, invited)
        if player is None:
            raise Refused("no_such_player", "This server has no such player.")
        to_them, to_us = [
            await asyncio.to_thread(store.lists.challenges_to, each) for each in (invited, challenger)
        ]
        if any(each.player0 in (challenger, invited) for each in (*to_them, *to_us)):
            raise Illegal("already_challenged")
        if len(to_them) >= (MOST_CHALLENGES // 2 if table.gives_way else MOST_CHALLENGES):
            raise rate_limited()
        table.invitee = Invitee(player.id, player.name)
        return await registry.open_table(table, [Alert(player.id, "challenge")])


def _terms(request: Create, mansion: Mansion) -> Terms:
    if lesson := request.get("lesson"):
        return Terms(standard_mansion(), lesson=lesson)
    opponent = request.get("opponent", "human")
    terms = Terms(
        mansion,
        notebook=request.get("notebook", True),
        clock=request.get("clock"),
        days=request.get("days"),
        strength=request.get("strength") or (None if opponent == "human" else STRENGTH_OF[opponent]),
        listed=request.get("listed", True) and "for" not in request,
        lobby=_SHOWN_TO[request.get("lobby", False)],
    )
    if terms.days and (terms.clock or terms.has_computer):
        raise Refused(
            "bad_message", "The field `days` is wrong: it is for two people, and in place of `clock`."
        )
    return terms


def _names(creator: str, terms: Terms) -> list[str]:
    """The names at a new table. A player's must differ from the computer's in every language."""
    if not terms.has_computer:
        return [creator]
    key = "lesson.tutor" if terms.lesson else "computer.name"
    return [told_apart(creator, COMPUTER_NAME, *(sentences(lang)[key] for lang in LANGUAGES)), COMPUTER_NAME]


def _is_repeat(table: Table, terms: Terms, creator: str, invited: str | None) -> bool:
    chosen = table.terms._replace(mansion=terms.mansion)  # the mansion is the server's choice
    is_for_the_same = invited in (table.invitee and table.invitee.id, table.owners[1])
    return (
        (chosen, table.match.names[0]) == (terms, creator) and is_for_the_same and not table.match.game.over
    )
