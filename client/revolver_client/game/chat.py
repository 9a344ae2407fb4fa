"""Chat, as sentences for the log."""

from collections.abc import Iterator

from revolver_client.game.narration import Sentence
from revolver_client.game.state import GameState
from revolver_shared.text import LONGEST_CHAT
from revolver_shared.wire.messages import Chat, ChatLine, ChatLog


def latest_line(state: GameState, chat: Chat) -> Iterator[Sentence]:
    """A line that has just been counted. If the player said it to an empty seat, a note follows."""
    if _is_heard(state, chat["seat"]):
        line = ChatLine(seat=chat["seat"], text=chat["text"], seq=state.log.seq)
        yield _line(state, line, state.log.said)
    if chat["seat"] != state.board.viewer:
        return
    if not state.opponent:
        yield Sentence(state.say("away.chat_awaits_guest"))
    elif state.attendance.away:
        yield Sentence(state.say("away.chat_waits", name=state.opponent))


def missed_lines(state: GameState, kept: ChatLog) -> list[Sentence]:
    """Those of the server's lines that have not been shown yet."""
    numbered = enumerate(kept["lines"], kept["said"] - len(kept["lines"]) + 1)
    missed = ((number, line) for number, line in numbered if number > state.log.said)
    return [_line(state, line, number) for number, line in missed if _is_heard(state, line["seat"])]


def _is_heard(state: GameState, seat: int) -> bool:
    return seat == state.board.viewer or not state.is_muted


def _line(state: GameState, line: ChatLine, number: int) -> Sentence:
    text = state.say("chat.line", name=state.board.name(line["seat"]), text=line["text"][:LONGEST_CHAT])
    return Sentence(text, "chat", seq=line["seq"], said=number, speaker=line["seat"])
