"""The player's games as a list to choose from. It is shown at once, and filled in as the servers answer."""

from collections.abc import Sequence
from contextlib import suppress

from revolver_client.files import saved_seats
from revolver_client.files.saved_seats import SavedSeat
from revolver_client.front_end import Choice, FrontEnd, Keys, Listing
from revolver_client.net.racing import race
from revolver_noir.inquiry import Inquiry
from revolver_shared.failure import Failure

MENU_KEYS = "abcdfgikm"  # none begins an item of the menu, which the line mode takes by its first letters


async def pick_game_or(front: FrontEnd, menu: Sequence[Choice], note: str) -> SavedSeat | str | None:
    """The first screen. It has room for as many games as there are keys."""
    seats = saved_seats.finished_seats()
    with suppress(Failure):  # resuming will say what is wrong
        seats = [*(seat for seat in saved_seats.saved_seats() if not seat.is_gone), *seats]
    return await _pick(front, Inquiry(seats), Keys(MENU_KEYS), menu, note)


async def choose_game(front: FrontEnd, seats: Sequence[SavedSeat]) -> SavedSeat | None:
    """For `resume`. A lone game is not asked about, and a finished one counts only if there is news of it."""
    unfinished = [seat for seat in seats if not seat.is_finished]
    if len(unfinished) == 1 or (unfinished and not front.is_interactive):
        return unfinished[0]
    inquiry = Inquiry(seats)
    if not unfinished:
        await inquiry.ask_once()
        if not (standings := inquiry.standings):
            raise Failure("nothing_to_resume")
        if len(standings) == 1 or not front.is_interactive:
            return standings[0].seat
    chosen = await _pick(front, inquiry, Keys())
    return chosen if isinstance(chosen, SavedSeat) else None


async def _pick(
    front: FrontEnd, inquiry: Inquiry, keys: Keys, menu: Sequence[Choice] = (), note: str = ""
) -> SavedSeat | str | None:
    say, listing = front.say, Listing()
    shown: dict[str, SavedSeat] = {}

    def update() -> None:
        standings = inquiry.standings
        fitting = standings[: len(MENU_KEYS)] if menu else standings
        shown.update({keys.of(each.seat.token): each.seat for each in fitting})
        games = [each.choice(say, keys.of(each.seat.token)) for each in fitting]
        if others := len(standings) - len(fitting):
            games.append(Choice(label=say("games.others", count=others)))
        title = Choice(label=say("games.title" if menu else "menu.which_game"))
        listing.change([title, *games, *([Choice(), *menu] if menu else ())] if games else menu, note)

    update()
    picking, asking = await race(front.follow(listing), inquiry.keep_asking(update))
    key = (picking if picking.done() else asking).result()
    return shown.get(key or "", key)
