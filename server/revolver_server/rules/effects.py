"""The six room effects. The energy is already paid."""

from msgspec.structs import replace

from revolver_server.rules.state import Game, Outcome
from revolver_shared.wire.events import Event
from revolver_shared.wire.mansion import Mansion


def use_effect(mansion: Mansion, game: Game, seat: int, room: str | None) -> Outcome:
    card = mansion.by_id[game.room_of(seat)]
    assert card.effect is not None
    effect = mansion.effects[card.effect]
    opponent, hideout = 1 - seat, game.room_of(1 - seat)
    used = Event("effect", seat, origin=card.id)
    match card.effect:
        case "second_wind":
            return replace(game, energy=game.energy + 1), (used,)
        case "echo":
            game = replace(game, echoed=True)
            if mansion.by_id[hideout].floor == effect.floor:
                return game, (used._replace(room=hideout),)
            return game.owing(opponent, "answer"), (used,)
        case "jump":
            return game.placed(seat, effect.room), (used,)
        case "flood":
            game, hit = _drown(mansion, replace(game, flooder=seat), seat)
            return game, (used._replace(hit=hit),)
        case "trapdoor":
            if hideout != effect.room:
                return game, (used._replace(hit=False),)
            game, hit = _drown(mansion, game.placed(opponent, effect.into), seat)
            return game, (used._replace(hit=hit), Event("fall", opponent))
        case "charge":
            game = game.with_player(seat, replace(game.players[seat], charge=room))
            return game, (used._replace(room=room),)


def _drown(mansion: Mansion, game: Game, attacker: int) -> tuple[Game, bool]:
    """An opponent who stands in the water takes a hit, and must retreat."""
    hideout = game.room_of(1 - attacker)
    if hideout not in mansion.flooded(game.flooder is not None):
        return game, False
    game, hit = game.strike(attacker, hideout)
    return game.owing(1 - attacker, "retreat"), hit
