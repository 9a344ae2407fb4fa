"""The other player: their coming and going, chat, and offers of a rematch."""

from collections.abc import Iterator

from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState
from revolver_shared.messages import Chat, ChatLine, ChatLog, Presence, RematchOffer
from revolver_shared.text import LONGEST_CHAT


def present(state: GameState, presence: Presence) -> Iterator[Sentence]:
    seat, is_here = presence["seat"], presence["here"]
    state.away = state.away - {seat} if is_here else state.away | {seat}
    state.knows_who_is_here = True
    if not state.rematch_offers.get(seat):
        state.rematch_offers.pop(seat, None)
    gone = "left" if state.is_over else "away"
    yield Sentence(state.say(f"presence.{'back' if is_here else gone}", name=state.board.name(seat)))
    if not is_here and (note := waiting_offer(state)):
        yield Sentence(note)


def offered(state: GameState, offer: RematchOffer) -> Iterator[Sentence]:
    seat = offer["seat"]
    state.rematch_offers[seat] = offer.get("wait", False)
    if seat != state.board.viewer:
        yield Sentence(state.say("rematch.asked", name=state.board.name(seat)))
        return
    yield Sentence(state.say("rematch.offered"))
    if state.away:
        yield Sentence(waiting_offer(state) or state.say("away.offer_lapses"))


def waiting_offer(state: GameState) -> str | None:
    """What becomes of the player's own offer, if it is one that waits."""
    if state.board.viewer is None or not state.rematch_offers.get(state.board.viewer):
        return None
    return state.say(
        "hosting.offer_waits" if state.is_hosted_here else "away.offer_waits", name=state.opponent
    )


def absence(state: GameState, name: str | None = None) -> str | None:
    """That the game waits for a player who is away, if it does. `name` may be a shorter one for them."""
    if (seat := state.awaited) not in state.away or seat is None:
        return None
    move = "their_start" if state.board.phase == "setup" else "their_move"
    table = "hosting" if state.is_hosted_here else "away.timed" if state.clock else "away"
    key = f"{table}.{move}"
    return state.say(key if state.board.you else "presence.away", name=name or state.board.name(seat))


def why_chat_is_lost(state: GameState) -> str | None:
    """A server that keeps no chat passes it only to someone who is there."""
    if state.keeps_chat or (state.opponent and not state.away):
        return None
    return state.say("away.chat_lost" if state.opponent else "away.chat_unheard", name=state.opponent)


def heard(state: GameState, chat: Chat) -> Iterator[Sentence]:
    is_own = chat["seat"] == state.board.viewer
    if is_own and (why := why_chat_is_lost(state)):  # they left while it was on its way
        yield Sentence(why, "warning")
        return
    state.said += state.keeps_chat  # as the server counts
    yield _line(state, {"seat": chat["seat"], "text": chat["text"], "seq": state.seq}, state.said)
    if not is_own:
        state.knows_who_is_here = True
    elif not state.opponent:
        yield Sentence(state.say("away.chat_awaits_guest"))
    elif state.away:
        yield Sentence(state.say("away.chat_waits", name=state.opponent))
    elif not state.knows_who_is_here:
        yield Sentence(state.say("away.chat_unsure", name=state.opponent), "warning")


def kept(state: GameState, log: ChatLog) -> list[Sentence]:
    """The lines that have not been shown yet."""
    shown, state.said = state.said, log["said"]
    lines = enumerate(log["lines"], log["said"] - len(log["lines"]) + 1)
    return [_line(state, line, number) for number, line in lines if number > shown]


def _line(state: GameState, line: ChatLine, number: int) -> Sentence:
    text = state.say("chat.line", name=state.board.name(line["seat"]), text=line["text"][:LONGEST_CHAT])
    return Sentence(text, "chat", seq=line["seq"], said=number, speaker=line["seat"])
