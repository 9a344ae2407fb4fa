"""The one exit for hidden state. Views and events are built up from what the viewer may know."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypedDict, cast, get_args

from revolver_server.game.read_only import ReadOnly
from revolver_server.rules import Game, Outlook, open_actions, outlook
from revolver_server.rules.notebook import Notebook
from revolver_shared import facts
from revolver_shared.wire.actions import Action, ActionJson, Kind
from revolver_shared.wire.events import Event, EventJson
from revolver_shared.wire.mansion import Mansion
from revolver_shared.wire.view import Deck, Phase, PublicDeck, PublicView, View, WatcherView

WATCHER = None

_ANNOUNCED_WITH_ROOM = frozenset({"shoot", "detonate", "answer", "blast"})
_ANNOUNCED = _ANNOUNCED_WITH_ROOM | {
    "start", "move", "retreat", "set_trap", "effect", "listen", "end_turn", "resign", "toss", "abandon",
}  # fmt: skip


class _Marks(TypedDict):
    """What the notebook says of one seat."""

    could_be: Sequence[str] | None
    traps_could_be: Sequence[str] | None
    traps_must_be: Sequence[str] | None


def seen_by(mansion: Mansion, events: Iterable[Event], viewer: int | None) -> list[Event]:
    """What a viewer may know of the events, live or on resuming. An unlisted kind is private."""
    return [
        event if event.seat == viewer else _announcement(mansion, event)
        for event in events
        if event.seat == viewer or event.kind in _ANNOUNCED
    ]


@lru_cache(maxsize=2048)
def _announcement(mansion: Mansion, event: Event) -> Event:
    is_echo = facts.effect_used(mansion, event) == "echo"
    room = event.room if is_echo or event.kind in _ANNOUNCED_WITH_ROOM else None
    return Event(
        event.kind,
        event.seat,
        origin=event.origin,
        room=room,
        hit=event.hit,
        by_clock=event.by_clock,
        called_off=event.called_off,
    )


def events_json(mansion: Mansion, seen: Sequence[Event], turn_after: int) -> list[EventJson]:
    """Events that a viewer has seen, with the facts that follow from them."""
    return [
        {**_event_json(mansion, event), "turn": turn} for turn, event in facts.with_turns(seen, turn_after)
    ]


@lru_cache(maxsize=2048)
def _event_json(mansion: Mansion, event: Event) -> EventJson:
    """An event as JSON. It is shared, so only ever copy it."""
    data = event.to_json()
    if effect := facts.effect_used(mansion, event):
        data["effect"] = effect
    return data


def public_view(mansion: Mansion, game: Game, names: Sequence[str], notebook: Notebook | None) -> PublicView:
    view: PublicView = {
        "phase": phase(game, names),
        "turn": game.turn,
        "active": game.active,
        "energy": game.energy,
        "flooded": mansion.flooded(game.flooder is not None),
        "winner": game.winner,
        "score": facts.score((0, 0), game.winner),  # a table adds its earlier games
    }
    if game.owed:
        view["owed"] = {"seat": game.owed.seat, "kind": game.owed.kind}
    if game.over and len(names) == 2:
        view["revealed"] = (deck(game, names, notebook, 0), deck(game, names, notebook, 1))
    return view


def seat_view(
    public: PublicView,
    mansion: Mansion,
    game: Game,
    names: Sequence[str],
    notebook: Notebook | None,
    seat: int,
    number: int,
) -> View:
    has_opponent = len(names) == 2
    return {
        **cast(View, public),  # it has none of the optional fields of a seat
        "you": deck(game, names, notebook, seat),
        "opponent": _public_deck(game, names, notebook, 1 - seat) if has_opponent else None,
        "legal": _legal(mansion, outlook(game, seat)) if has_opponent else (),
        "costs": _costs(mansion, game.players[seat].room),
        "next": number,
    }


def watcher_view(
    public: PublicView, game: Game, names: Sequence[str], notebook: Notebook | None
) -> WatcherView:
    second = _public_deck(game, names, notebook, 1) if len(names) == 2 else None
    return {**public, "players": (_public_deck(game, names, notebook, 0), second)}


def deck(game: Game, names: Sequence[str], notebook: Notebook | None, seat: int) -> Deck:
    """A player's deck with its secrets: for the seat itself, or for anyone once the game is over."""
    player = game.players[seat]
    return {
        "name": names[seat],
        "room": player.room,
        "traps": player.traps,
        "charge": player.charge,
        "hits_taken": player.hits_taken,
        **_marks(notebook, seat),
    }


def _public_deck(game: Game, names: Sequence[str], notebook: Notebook | None, seat: int) -> PublicDeck:
    player = game.players[seat]
    return {
        "name": names[seat],
        "traps": len(player.traps),
        "charge": player.charge is not None,
        "hits_taken": player.hits_taken,
        **_marks(notebook, seat),
    }


@lru_cache(maxsize=2)  # the views of one position are made one after another
def _marks(notebook: Notebook | None, seat: int) -> _Marks:
    if notebook is None:
        return {"could_be": None, "traps_could_be": None, "traps_must_be": None}
    traps = notebook.traps(seat)
    return {
        "could_be": notebook.could_be(seat),
        "traps_could_be": traps.could_be,
        "traps_must_be": traps.must_be,
    }


def phase(game: Game, names: Sequence[str]) -> Phase:
    if game.over:
        return "over"
    if len(names) < 2:
        return "waiting"
    return "playing" if game.turn else "setup"


@lru_cache(maxsize=4096)
def _legal(mansion: Mansion, seen: Outlook) -> tuple[ActionJson, ...]:
    return tuple(map(_action_json, open_actions(mansion, seen)))


@lru_cache(maxsize=512)
def _action_json(action: Action) -> ActionJson:
    return cast(ActionJson, ReadOnly(action.to_json()))


@lru_cache(maxsize=256)
def _costs(mansion: Mansion, room: str | None) -> Mapping[str, int]:
    return ReadOnly({kind: cost for kind in get_args(Kind) if (cost := facts.cost(mansion, room, kind))})
