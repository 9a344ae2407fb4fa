"""What the players say to each other. It stays on the disk, so that no amount of it can fill the memory."""

import asyncio

from revolver_server.tables.dealer import Client, Dealer, not_seated
from revolver_shared.messages import ChatLog


async def say(client: Client, text: str) -> None:
    while dealer := client.dealer:
        async with dealer.lock:
            if client.dealer is dealer:  # or else a rematch has begun meanwhile
                table, seat = dealer.table, dealer.seat_of(client)
                await dealer.store.add_chat(table, {"seat": seat, "text": text, "seq": table.match.game.seq})
                table.said += 1
                return dealer.audience.tell_players({"type": "chat", "seat": seat, "text": text})
    raise not_seated()


async def chat_log(dealer: Dealer) -> ChatLog | None:
    """Call with the table's lock held."""
    if not dealer.table.said:
        return None
    lines = await asyncio.to_thread(dealer.store.chat, dealer.table)
    return {"type": "chat_log", "lines": lines, "said": dealer.table.said}


def carried_over(chat: ChatLog | None) -> ChatLog | None:
    """As the rematch has it: all said before its first action."""
    return chat and {**chat, "lines": [{**line, "seq": 0} for line in chat["lines"]]}
