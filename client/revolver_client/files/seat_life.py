"""Every change in a saved seat's life.

    `expected` ──► `sat_at` ── the end is seen ──► finished ──► `followed` by a rematch, or `outlived`
        │             ▲                               │
  `never_taken`       └──── the server goes back ─────┘

At any stage a seat may be adopted by a player, be denied by its server and be known again, or be deleted by
its own player, who forgets it or signs out. No other module writes to the seats file.
"""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from revolver_client.files import saved_players, saved_seats
from revolver_client.files.saved_players import SavedPlayer
from revolver_client.files.saved_seats import SavedSeat, Seen
from revolver_shared.failure import Failure
from revolver_shared.names import as_given

if TYPE_CHECKING:  # the menu need not wait for it
    from revolver_shared.wire.players import GameEntry


def expected(seat: SavedSeat) -> None:
    """Its token is about to be sent, in a `join` or from a private link. If this fails, `sat_at` says so."""
    with suppress(Failure):
        saved_seats.save(seat)


def sat_at(seat: SavedSeat, on_disk: SavedSeat | None, /, **facts: Any) -> SavedSeat:
    """Its player is at the table, which has told these facts. Raises `Failure`."""
    seat = replace(seat, **facts, is_gone=False, is_joining=False, went_back=False, next_code="")
    return _saved(seat, on_disk)


def looked_at(seat: SavedSeat, seen: Seen) -> SavedSeat:
    """Its player has been shown so much. Failing to write costs only the place of a mark in the log."""
    with suppress(Failure):
        return _saved(replace(seat, seen=seen), seat)
    return seat


def played_elsewhere(seat: SavedSeat, entry: "GameEntry") -> SavedSeat:
    """A host's game has moved on. Once its server stops, only the file can tell. Raises `Failure`."""
    seen = replace(seat.seen or Seen(), turn=entry["turn"], is_my_move=entry["your_move"])
    is_over = entry["phase"] == "over"
    return _saved(replace(seat, opponent=entry["opponent"] or "", seen=seen, is_finished=is_over), seat)


def followed(seat: SavedSeat, next_code: str) -> None:
    """Its rematch has begun. Raises `Failure`.

    The server may yet go back to this game, and where there is no key, only the token leads into it.
    """
    if seat.player or seat.embedded:
        saved_seats.forget(seat)
    else:
        saved_seats.save(replace(seat, is_finished=True, next_code=next_code))


def outlived(seat: SavedSeat) -> None:
    """A new token has taken its place, or its game can bring no more news. Raises `Failure`."""
    saved_seats.forget(seat)


def named(seat: SavedSeat, entry: "GameEntry", name: str = "") -> SavedSeat:
    """Its server has it, and has said which seat it is, and perhaps under which name it was taken."""
    name = seat.name or as_given(name, entry["opponent"] or "")
    return saved_seats.amend(seat, is_gone=False, seat=entry["seat"], name=name)


def heard_of(seat: SavedSeat, entry: "GameEntry", name: str = "") -> SavedSeat:
    """Its server has told how the game stands."""
    seat = named(seat, entry, name)
    is_over = entry["phase"] == "over"
    needs_no_look = entry["opponent"] is None or "next_code" in entry  # withdrawn, or seen on another device
    if is_over:
        changes = {"is_finished": seat.is_finished or needs_no_look, "went_back": False}
    else:
        changes = {"is_finished": False, "went_back": seat.went_back or seat.is_finished}
    is_unchanged = all(getattr(seat, field) == value for field, value in changes.items())
    return seat if is_unchanged or saved_seats.is_held(seat) else saved_seats.amend(seat, **changes)


def denied(seat: SavedSeat) -> SavedSeat:
    return saved_seats.amend(seat, is_gone=True)


def adopted(seat: SavedSeat, player: SavedPlayer) -> SavedSeat:
    return saved_seats.amend(seat, player=player.id, is_anothers=False)


def orphaned(seat: SavedSeat) -> SavedSeat:
    """Its token works, but the server has gone back to before it knew the seat's player."""
    return saved_seats.amend(seat, player="")


def found_to_be_anothers(seat: SavedSeat) -> SavedSeat:
    return saved_seats.amend(seat, is_anothers=True)


def left_unclaimed(seat: SavedSeat) -> SavedSeat:
    return saved_seats.amend(seat, stays_apart=True)


def never_taken(seat: SavedSeat) -> None:
    """The `join` for which it was saved did not get it."""
    with suppress(Failure):
        saved_seats.forget(seat)


def forgotten(seat: SavedSeat) -> None:
    """Its player has taken the game off their list, where the server would otherwise put it back."""
    if owner := saved_players.with_id(seat.player):
        saved_players.amend(owner, forgotten=(*owner.forgotten, seat.code))
    saved_seats.forget(seat)


def signed_out(player: SavedPlayer) -> None:
    """The player has signed this device out, so its key and its tokens are of no more use."""
    for seat in saved_seats.every_seat():
        if seat.player == player.id and not seat.embedded:
            saved_seats.forget(seat)
    saved_players.forget(player)


def _saved(seat: SavedSeat, on_disk: SavedSeat | None) -> SavedSeat:
    if seat != on_disk:
        saved_seats.save(seat)
    return seat
