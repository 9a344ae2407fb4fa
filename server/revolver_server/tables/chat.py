"""What the players say to each other. It stays on the disk, so that no amount of it can fill the memory."""

import asyncio

from revolver_server.tables.dealer import Client, Dealer
from revolver_server.tables.refusals import not_seated
from revolver_shared.wire.messages import ChatLog


async def say(client: Client, text: str) -> None:
    while dealer := client.dealer:
        async with dealer.lock:
            if client.dealer is dealer:  # or else a rematch has begun meanwhile
                table, seat = dealer.table, dealer.seat_of(client)
                await dealer.store.games.add_chat(
                    table, {"seat": seat, "text": text, "seq": table.match.game.seq}
                )
                table.said, table.spoke_last = table.said + 1, seat
                dealer.audience.tell_players({"type": "chat", "seat": seat, "text": text})
                return dealer.note_change()
    raise not_seated()


async def chat_log(dealer: Dealer) -> ChatLog | None:
    """The lines that the table has kept, if any. Call it with the table's lock held."""
    if not dealer.table.said:
        return None
    lines = await asyncio.to_thread(dealer.store.games.chat, dealer.table)
    return {"type": "chat_log", "lines": lines, "said": dealer.table.said}


def carried_over(chat: ChatLog | None) -> ChatLog | None:
    """The chat as the rematch has it: all said before its first action."""
    return chat and {**chat, "lines": [{**line, "seq": 0} for line in chat["lines"]]}
