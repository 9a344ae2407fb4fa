"""Which actions a seat may send, and why not the others."""

from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from revolver_server.rules.state import Game
from revolver_shared.facts import cost
from revolver_shared.wire.actions import WITH_ROOM, Action, Kind
from revolver_shared.wire.mansion import Mansion, Room

MOST_TRAPS = 2

Stage = Literal["over", "start", "started", "idle", "opponent_owes", "answer", "retreat", "turn"]


class Outlook(Struct, frozen=True):
    """All that legality may depend on: what is public, and the seat's own secrets."""

    stage: Stage
    room: str = ""
    flooding: bool = False
    energy: int = 0
    traps: tuple[str, ...] = ()
    charged: bool = False
    acted: bool = False
    echoed: bool = False


def legal(mansion: Mansion, game: Game, seat: int) -> tuple[Action, ...]:
    return open_actions(mansion, outlook(game, seat))


def refusal(mansion: Mansion, game: Game, seat: int, action: Action) -> str | None:
    """The reason why the action is illegal, or None."""
    seen = outlook(game, seat)
    return None if action in open_actions(mansion, seen) else _refusal(mansion, seen, action)


def outlook(game: Game, seat: int) -> Outlook:
    player = game.players[seat]
    room = player.room
    if game.over:
        return Outlook("over")
    if room is None or game.active is None:
        return Outlook("started" if room else "start")
    flooding = game.flooder is not None
    if game.owed:
        return Outlook(game.owed.kind, room, flooding) if game.owed.seat == seat else Outlook("opponent_owes")
    if game.active != seat:
        return Outlook("idle")
    return Outlook(
        "turn",
        room=room,
        flooding=flooding,
        energy=game.energy,
        traps=player.traps,
        charged=player.charge is not None,
        acted=game.acted,
        echoed=game.echoed,
    )


@lru_cache(maxsize=4096)
def open_actions(mansion: Mansion, seen: Outlook) -> tuple[Action, ...]:
    return tuple(action for action in _every_action(mansion) if not _refusal(mansion, seen, action))


@lru_cache(maxsize=16)
def _every_action(mansion: Mansion) -> tuple[Action, ...]:
    return tuple(
        Action(kind, room)
        for kind in get_args(Kind)
        for room in (None, *mansion.ids)
        if kind == "effect" or (room is not None) == (kind in WITH_ROOM)
    )


def _refusal(mansion: Mansion, seen: Outlook, action: Action) -> str | None:
    kind, room = action
    if reason := _out_of_order(seen.stage, kind):
        return reason
    card = mansion.by_id.get(seen.room)
    if card and (reason := _unaffordable(mansion, seen, card, kind)):
        return reason
    needs_room = kind in WITH_ROOM or (kind == "effect" and card is not None and card.effect == "charge")
    if room is None:
        return "needs_room" if needs_room else None
    if not needs_room:
        return "needless_room"
    if room not in mansion.by_id:
        return "no_such_room"
    return _out_of_reach(mansion, seen, card, kind, room) if card else None


def _out_of_order(stage: Stage, kind: Kind) -> str | None:
    if stage == "over":
        return "game_over"
    if kind in ("resign", stage):
        return None
    if kind == "start":
        return "already_started"
    match stage:
        case "start" | "started":
            return "start_first"
        case "idle":
            return "not_your_turn"
        case "opponent_owes":
            return "opponent_owes"
        case "answer" | "retreat":
            return f"{stage}_owed"
    return "nothing_owed" if kind in ("answer", "retreat") else None


def _unaffordable(mansion: Mansion, seen: Outlook, card: Room, kind: Kind) -> str | None:
    """What bars a kind of action whichever room it names."""
    match kind, card.effect:
        case "set_trap", _ if len(seen.traps) == MOST_TRAPS:
            return "too_many_traps"
        case "set_trap", _ if card.id in seen.traps:
            return "already_trapped"
        case "detonate", _ if not seen.traps:
            return "no_traps"
        case "effect", None:
            return "no_effect"
        case "effect", "second_wind" if seen.acted:
            return "not_first_action"
        case "effect", "echo" if seen.echoed:
            return "already_echoed"
        case "effect", "charge" if seen.charged:
            return "charge_already_set"
        case "effect", "jump" if mansion.effects["jump"].room in mansion.flooded(seen.flooding):
            return "flooded"
    return "no_energy" if cost(mansion, card.id, kind) > seen.energy else None


def _out_of_reach(mansion: Mansion, seen: Outlook, card: Room, kind: Kind, room: str) -> str | None:
    match kind:
        case "move" | "retreat" | "answer" if room not in card.move:
            return "no_door"
        case "move" | "retreat" if room in mansion.flooded(seen.flooding):
            return "flooded"
        case "shoot" if room not in card.shoot:
            return "no_line_of_fire"
        case "detonate" if room not in seen.traps:
            return "no_trap_there"
        case "effect" if room == card.id:
            return "charge_own_room"
    return None
