"""What a seated player can ask of their table while its game goes on."""

from revolver_server.game.table import Entry
from revolver_server.tables.dealer import Client
from revolver_shared.wire.actions import Action
from revolver_shared.wire.errors import Illegal
from revolver_shared.wire.messages import Hint

WATCHER_COST = 25e-6  # seconds of the event loop's time, for sending an update to one more watcher


async def act(client: Client, number: int, action: Action) -> None:
    dealer, _ = client.place()
    async with dealer.lock:
        await dealer.play(Entry(dealer.seat_of(client), action), number)
    if watchers := dealer.audience.watchers:
        client.allowance.loop_time.borrow(WATCHER_COST * len(watchers))


async def call_off(client: Client) -> None:
    dealer, _ = client.place()
    async with dealer.lock:
        await dealer.play(Entry(dealer.seat_of(client), None))


def why_not(client: Client, action: Action) -> None:
    dealer, seat = client.place()
    reason = dealer.table.refusal(seat, action)
    client.socket.push({"type": "why_not", "action": action.to_json(), "reason": reason})


async def hint(client: Client) -> None:
    dealer, _ = client.place()
    table, computer = dealer.table, dealer.computer
    if not computer or table.terms.lesson:
        raise Illegal("no_hints")
    async with client.allowance.thinking.job(), computer.advising:  # the seat may be resumed in mid-thought
        advice: Hint = {"type": "hint", "seq": table.match.game.seq, **await computer.advise()}
    if not table.is_hinted:
        await dealer.store.games.change(table, hinted=True)
        table.is_hinted = True
        dealer.note_change()
    client.socket.push(advice)


async def claim_win(client: Client) -> None:
    """Ends the game against a player whose days have run out. Someone who is late too cannot."""
    dealer, _ = client.place()
    async with dealer.lock:
        table, seat = dealer.table, dealer.seat_of(client)
        if table.match.game.over:
            raise Illegal("game_over")
        days, is_awaited = table.terms.days, table.match.to_act() == [1 - seat]
        if not (days and is_awaited) or table.progress.time_left(days, dealer.store.now().uptime):
            raise Illegal("time_remains")
        await dealer.play(Entry(1 - seat, Action("resign"), by_clock=True), actor=seat)


async def answer_ahead(client: Client, room: str | None) -> None:
    """Stores the room to name if the opponent listens. If they have just done so, it is named at once."""
    dealer, _ = client.place()
    async with dealer.lock:
        table, seat = dealer.table, dealer.seat_of(client)
        game, mansion = table.match.game, table.terms.mansion
        if game.over or game.players[seat].room is None:
            raise Illegal("game_over" if game.over else "start_first")
        if table.terms.lesson:
            raise Illegal("not_in_lesson")
        if room is not None and room not in mansion.by_id[game.room_of(seat)].move:
            raise Illegal("no_door" if room in mansion.by_id else "no_such_room")
        await dealer.store.games.change(table, (), **{f"ahead{seat}": room})
        table.answers_ahead[seat] = room
        client.socket.push({"type": "answer_ahead", "room": room})
        if room and game.owed == (seat, "answer"):
            await dealer.play(Entry(seat, Action("answer", room), ahead=True), actor=seat)
