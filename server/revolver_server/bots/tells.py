"""Finds the habits that give a player away, in their finished games.

A habit leads from something that the opponent hears to a room that is meant to be secret. It is named only if
guessing that room would usually be right, and if neither good play nor luck would pick it so often.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from revolver_server.bots.analyst import Analyst, RoomOdds
from revolver_server.bots.past import PastGame, Replayed
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.tells import Tell, TellKind

MOST_TELLS = 3
FEWEST_GAMES = 3  # in which a habit has shown
USUALLY = 2 / 3  # the share of right guesses that makes a habit worth using
FALSE_ALARMS = 0.05  # the most chance of naming any habit at all, in a player who has none
FAVOURITE_TARGET = 0.5  # good play aims fewer of its charges than this at any one room


class Occasion(NamedTuple):
    """A time that the opponent could have guessed a secret room."""

    kind: TellKind
    cue: str | None
    room: str
    innocent: RoomOdds  # how likely each room is by good play or by blind luck, whichever favours it more
    is_fresh: bool  # staying in a room is one choice, however many occasions it gives


def occasions_in(mansion: Mansion, analyst: Analyst, game: PastGame) -> list[Occasion]:
    """The analyst stands for good play, and must have read nothing yet."""
    occasions: list[Occasion] = []
    seen_here: set[TellKind] = set()  # since the player came to their room
    known_room: str | None = None
    for step in game.replayed(mansion):
        analyst.read(step.events)
        odds = analyst.room_odds(game.seat)
        if step.before.players[game.seat].room != step.after.players[game.seat].room:
            seen_here.clear()
        if step.is_chosen and (secret := _secret_chosen(step, game.seat, known_room)):
            kind, cue, room = secret
            if kind == "charge":
                occasions.append(
                    Occasion(kind, cue, room, dict.fromkeys(mansion.ids, FAVOURITE_TARGET), True)
                )
            else:
                innocent = {each: max(chance, 1 / len(odds)) for each, chance in odds.items()}
                occasions.append(Occasion(kind, cue, room, innocent, kind not in seen_here))
                seen_here.add(kind)
        known_room = next(iter(odds)) if len(odds) == 1 else None
    return occasions


def _secret_chosen(
    step: Replayed, seat: int, known_room: str | None
) -> tuple[TellKind, str | None, str] | None:
    """The kind of habit that the action could show, what the opponent has to go on, and the secret room."""
    action, here = step.action, step.after.room_of(seat)
    match action.kind:
        case "start":
            return "start", None, here
        case "end_turn":
            return "rest", None, here
        case "retreat" if step.before.active == seat:  # after a shot, and not out of the water
            return "retreat", known_room, here
        case "move" if known_room:
            return "move", known_room, here
        case "answer":
            return "answer", action.room, here
        case "set_trap":
            return "trap", None, here
        case "effect" if action.room:
            return "charge", None, action.room
    return None


def find_tells(mansion: Mansion, games: Sequence[Sequence[Occasion]]) -> list[Tell]:
    """The habits that the occasions of these games show, the plainest first."""
    alike = defaultdict[tuple[TellKind, str | None], list[Occasion]](list)
    games_with = Counter[tuple[TellKind, str | None, str]]()
    for game in games:
        games_with.update({(occasion.kind, occasion.cue, occasion.room) for occasion in game})
        for occasion in game:
            alike[occasion.kind, occasion.cue].append(occasion)
    found: list[tuple[float, Tell]] = []
    for (kind, cue), occasions in alike.items():
        [(room, times)] = Counter(occasion.room for occasion in occasions).most_common(1)
        if times < USUALLY * len(occasions) or games_with[kind, cue, room] < FEWEST_GAMES:
            continue
        fluke = _chance_of_a_fluke(room, [occasion for occasion in occasions if occasion.is_fresh])
        if fluke * _comparisons(mansion) <= FALSE_ALARMS:
            tell = Tell(kind=kind, room=room, times=times, out_of=len(occasions))
            found.append((fluke, {**tell, "cue": cue} if cue else tell))
    return [tell for _, tell in sorted(found, key=lambda each: each[0])[:MOST_TELLS]]


def _chance_of_a_fluke(room: str, occasions: Sequence[Occasion]) -> float:
    """The chance that a player with no habit would pick the room at least as often."""
    missing = [1.0] + [0.0] * sum(occasion.room != room for occasion in occasions)  # by the number of misses
    for occasion in occasions:
        chance = occasion.innocent.get(room, 0)
        missing = [
            as_many * chance + one_fewer * (1 - chance)
            for as_many, one_fewer in zip(missing, [0.0, *missing], strict=False)
        ]
    return sum(missing)


def _comparisons(mansion: Mansion) -> int:
    """How many habits there are to look for: four kinds for each room, and three for each way out of one."""
    return sum(4 + 3 * len(room.move) for room in mansion.rooms)
