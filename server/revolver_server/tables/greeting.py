"""What a client is told on entering a table, besides the game itself."""

from collections.abc import Container, Iterator, Mapping

from revolver_server.game.projection import WATCHER
from revolver_server.game.table import Table
from revolver_server.store.games import CHAT_KEPT
from revolver_server.tables.computer import Computer
from revolver_server.tables.differences import differences_of
from revolver_shared.wire.house import house_of
from revolver_shared.wire.levels import level_of
from revolver_shared.wire.messages import Message, Seated, Watching


def watching(table: Table) -> Watching:
    mansion = table.terms.mansion
    frame: Watching = {"type": "watching", "code": table.code, "mansion": mansion, "house": house_of(mansion)}
    if differences := differences_of(mansion):
        frame["differences"] = differences
    return frame


def seated(table: Table, seat: int, token: str, here: Container[int], computer: Computer | None) -> Seated:
    terms = table.terms
    frame: Seated = {
        "type": "seated",
        "code": table.code,
        "seat": seat,
        "token": token,
        "mansion": terms.mansion,
        "house": house_of(terms.mansion),
        "chat_kept": CHAT_KEPT,
    }
    if differences := differences_of(terms.mansion):
        frame["differences"] = differences
    if any(table.score_before):
        frame["score"] = table.score_before
    if table.match.game.over and 1 - seat in table.seated_people and 1 - seat not in here:
        frame["alone"] = True
    if terms.lobby == "anyone":
        frame["lobby"] = True
    if table.is_hinted:
        frame["hinted"] = True
    if table.invitee:
        frame["challenged"] = table.invitee.name
    if terms.lesson:
        frame["lesson"] = terms.lesson
    if computer and terms.strength:
        frame["strength"], frame["computer"] = terms.strength, level_of(terms.strength)
        if computer.games_studied is not None:
            frame["remembers"], frame["studied"] = True, computer.games_studied
        if computer.stands_in:
            frame["stands_in"] = True
            if frame["computer"] == "hard":
                frame["computer"], frame["stands_in_for"] = "normal", "hard"
    return frame


def earlier_news(
    table: Table, viewer: int | None, wants_rematch: Mapping[int, bool], computer: Computer | None
) -> Iterator[Message]:
    """What was told before the viewer came, and still holds. `wants_rematch` has the seats that are here."""
    for seat in sorted(table.seated_people):
        if seat not in wants_rematch and not table.match.game.over:
            yield {"type": "presence", "seat": seat, "here": False}
        if viewer is WATCHER:
            continue
        if table.rematch:
            if seat != viewer:
                yield {"type": "rematch", "seat": seat, "begun": True}
        elif table.offer_seat == seat:
            yield {"type": "rematch", "seat": seat, "wait": True}
        elif seat != viewer and wants_rematch.get(seat):
            yield {"type": "rematch", "seat": seat}
    if viewer is not WATCHER and table.answers_ahead[viewer] and not table.match.game.over:
        yield {"type": "answer_ahead", "room": table.answers_ahead[viewer]}
    if computer and computer.has_failed:
        yield {"type": "stand_in"}
