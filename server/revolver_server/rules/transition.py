"""What an action does."""

from msgspec.structs import replace

from revolver_server.rules.effects import use_effect
from revolver_server.rules.legal import refusal
from revolver_server.rules.state import Game, Outcome
from revolver_shared.facts import cost
from revolver_shared.wire.actions import ENERGY_A_TURN, Action
from revolver_shared.wire.errors import Illegal
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion

# A game that gets this far is closed as abandoned. A real one has some 60 actions.
LAST_ACTION = 2_500
LAST_TURN_OF_VERSION_1, LAST_ACTION_OF_VERSION_1 = 3_000, 20_000


def play(mansion: Mansion, game: Game, seat: int, action: Action) -> Outcome:
    """The game after the action, and its events. Raises `Illegal`."""
    if reason := refusal(mansion, game, seat, action):
        raise Illegal(reason)
    game, events = _resolve(mansion, _paid(mansion, game, seat, action), seat, action)
    if not game.over and _is_too_long(game):
        return game.ended(None), (*events, Event("abandon", seat))
    return game, events


def can_call_off(game: Game) -> bool:
    """Until each player has ended a turn, or a hit has landed."""
    return game.turn <= 2 and not game.over and not any(player.hits_taken for player in game.players)


def call_off(game: Game, seat: int) -> Outcome:
    """Ends a game that has hardly begun, with no winner. Raises `Illegal`."""
    if not can_call_off(game):
        raise Illegal("game_over" if game.over else "too_late_to_call_off")
    return replace(game, seq=game.seq + 1).ended(None), (Event("abandon", seat, called_off=True),)


def _is_too_long(game: Game) -> bool:
    if game.version == 1:
        return game.turn > LAST_TURN_OF_VERSION_1 or game.seq >= LAST_ACTION_OF_VERSION_1
    return game.seq >= LAST_ACTION


def _paid(mansion: Mansion, game: Game, seat: int, action: Action) -> Game:
    """Counts the action, takes its energy, and settles any debt."""
    if game.active != seat:
        return replace(game, seq=game.seq + 1, owed=None)
    energy = game.energy - cost(mansion, game.room_of(seat), action.kind)
    return replace(game, seq=game.seq + 1, owed=None, energy=energy, acted=True)


def _resolve(mansion: Mansion, game: Game, seat: int, action: Action) -> Outcome:
    kind, room = action
    player = game.players[seat]
    announced = Event(kind, seat, room=room)
    match kind:
        case "start":
            game = game.placed(seat, room)
            if game.players[1 - seat].room is None:
                return game, (announced,)
            return _begin_turn(game, game.coin, announced, Event("toss", game.coin))
        case "move" | "retreat":
            return game.placed(seat, room), (announced,)
        case "shoot":
            game, hit = game.strike(seat, room)
            return game.owing(seat, "retreat"), (Event(kind, seat, origin=player.room, room=room, hit=hit),)
        case "listen":
            return game.owing(1 - seat, "answer"), (announced,)
        case "answer":
            return game, (announced,)
        case "set_trap":
            traps = tuple(each for each in mansion.ids if each == player.room or each in player.traps)
            game = game.with_player(seat, replace(player, traps=traps))
            return game, (Event(kind, seat, room=player.room),)
        case "detonate":
            traps = tuple(each for each in player.traps if each != room)
            game, hit = game.with_player(seat, replace(player, traps=traps)).strike(seat, room)
            return game, (Event(kind, seat, room=room, hit=hit),)
        case "effect":
            return use_effect(mansion, game, seat, room)
        case "end_turn":
            return _begin_turn(game, 1 - seat, announced)
        case "resign":
            return game.ended(1 - seat), (announced,)


def _begin_turn(game: Game, seat: int, *events: Event) -> Outcome:
    flooder = None if game.flooder == seat else game.flooder
    game = replace(
        game,
        turn=game.turn + 1,
        active=seat,
        energy=ENERGY_A_TURN,
        acted=False,
        echoed=False,
        flooder=flooder,
    )
    player = game.players[seat]
    if player.charge is None:
        return game, events
    game, hit = game.with_player(seat, replace(player, charge=None)).strike(seat, player.charge)
    return game, (*events, Event("blast", seat, room=player.charge, hit=hit))
