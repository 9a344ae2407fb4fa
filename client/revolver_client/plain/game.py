"""A game as lines."""

import asyncio
import math
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from revolver_client.commands import Order, Unclear, interpret, meaningful, spellings
from revolver_client.narration import Line
from revolver_client.plain.replay import step_through
from revolver_client.racing import race
from revolver_client.session import News
from revolver_client.sitting import Sitting
from revolver_shared.actions import Action, Kind
from revolver_shared.errors import Failure

if TYPE_CHECKING:
    from revolver_client.plain.front import Plain

AFTERWARDS = ("rematch", "replay", "review")
OUTAGE_SECONDS = 60  # how long a pipe waits for a lost server, or for a rematch
LAST_WORD_SECONDS = 10  # the same, once its input has ended
AFTERWORD_SECONDS = 0.2  # how long a pipe has, after the game, to ask for a rematch or the review


class PlainGame:
    def __init__(self, front: "Plain", sitting: Sitting) -> None:
        self._front, self._sitting, self._say = front, sitting, sitting.say
        self._is_piped = not front.is_interactive
        self._asked: Kind | None = None  # "which room?"
        self._confirming: Action | Order | None = None
        self._is_done = False

    async def run(self) -> None:
        sitting = self._sitting
        self._show(sitting.invitation if sitting.board.phase == "waiting" else [])
        self._show(sitting.log)
        self._prompt()
        while not self._is_done:
            news, line = await race(sitting.session.inbox.get(), self._next_line())
            if news.done():
                self._hear(news.result())
            elif (typed := line.result()) is None:
                return
            else:
                self._front.keyboard.drop()
                await self._obey(typed)

    async def _next_line(self) -> str | None:
        """Returns once a line is due, or None when it is time to leave."""
        sitting = self._sitting
        if sitting.is_linked and (sitting.is_asking or (sitting.sent and self._is_piped)):
            await _forever()
        if not self._is_piped:
            return await self._front.keyboard.peek()
        return await (self._next_after_the_game() if sitting.board.phase == "over" else self._next_piped())

    async def _next_piped(self) -> str | None:
        sitting, line = self._sitting, await self._front.keyboard.peek()
        is_watcher = sitting.board.viewer is None
        if line is None and not (is_watcher or sitting.sent):  # those two are seen through to their ends
            return None
        if line is not None and (is_watcher or sitting.is_my_move or self._may_jump_the_queue(line)):
            return line
        if sitting.is_linked:
            await _forever()
        await asyncio.sleep(LAST_WORD_SECONDS if line is None else OUTAGE_SECONDS)
        raise Failure("server_lost")

    def _may_jump_the_queue(self, line: str) -> bool:
        """Orders may, but not past a computer that is about to finish its turn."""
        sitting, meaning = self._sitting, self._meaning(line)
        if meaning and (not isinstance(meaning, Order) or meaning.verb in AFTERWARDS):
            return False
        if not sitting.is_linked:
            return not meaning or meaning.verb != "say"
        return not (sitting.computer or sitting.lessons)

    async def _next_after_the_game(self) -> str | None:
        sitting = self._sitting
        if sitting.board.viewer in sitting.rematch_offers and not sitting.away:
            await asyncio.sleep(OUTAGE_SECONDS)
            return None
        with suppress(TimeoutError):
            line = await asyncio.wait_for(self._front.keyboard.peek(), AFTERWORD_SECONDS)
            return line if isinstance(self._meaning(line or ""), Order | None) else None
        return None

    def _meaning(self, line: str) -> Action | Order | Unclear | None:
        sitting = self._sitting
        return interpret(line, sitting.board, sitting.legal, self._asked or sitting.owed)

    def _hear(self, news: News) -> None:
        sitting = self._sitting
        was_my_move = sitting.is_my_move
        lines = sitting.apply(news)
        if news["type"] == "record" and sitting.replay:
            self._tell(*sitting.replay.paths(), *([] if sitting.lessons else sitting.replay.review()))
        self._show(lines)
        if news["type"] == "record" and not self._is_piped:
            if sitting.lessons or sitting.board.viewer is None:
                self._is_done = True
            else:
                self._tell(self._score(), self._say("plain.after"))
        if news["type"] == "update" and not (
            was_my_move and sitting.is_my_move and sitting.board.phase == "setup"
        ):
            self._asked = None
            self._prompt()

    def _prompt(self) -> None:
        sitting, say, narrator = self._sitting, self._say, self._sitting.narrator
        board = sitting.board
        if board.phase == "waiting" and not sitting.lessons:
            self._tell(say("table.waiting", code=sitting.code))
        if not sitting.is_my_move or board.viewer is None:
            return
        if sitting.owed:
            self._tell(say(f"prompt.{sitting.owed}"))
        else:
            self._tell(
                say("plain.your_move", turn=board.turn, room=narrator.room(board.room), energy=board.energy)
            )
            if board.sides[1 - board.viewer].could_be is not None:
                self._tell(narrator.could_be(1 - board.viewer))
        if (seconds := sitting.session.seconds_left) is not None:
            self._tell(say("status.clock", seconds=math.ceil(seconds)))
        if lesson := sitting.lesson:
            self._tell(say(f"lesson.{lesson.topic}"))
        self._tell(self._offers())

    def _offers(self) -> str:
        sitting, say, narrator = self._sitting, self._say, self._sitting.narrator
        offers = []
        for kind in dict.fromkeys(action.kind for action in sitting.legal if action.kind != "resign"):
            offer, effect = say(f"typed.{kind}"), narrator.effect_in(sitting.board.room)
            if kind == "effect" and effect:
                offer += " " + say(f"effect.{effect}.name").lower()
            if rooms := sitting.rooms_for(kind):
                offer += " " + say.join(
                    (f"{narrator.room(room)} {narrator.number(room)}" for room in rooms), "or"
                )
            offers.append(
                say("plain.cost", offer=offer, cost=narrator.cost(kind)) if narrator.cost(kind) else offer
            )
        return say("plain.you_can", offers=say("list.semicolon").join(offers))

    async def _obey(self, line: str) -> None:
        if self._confirming:
            command, self._confirming = self._confirming, None
            if spellings("answers").get("".join(meaningful(line))) == "yes":
                return await self._carry_out(command)
            return self._tell(self._say("plain.play_on"))
        meaning = self._meaning(line)
        if meaning is not None:
            self._asked = None
        if isinstance(meaning, Unclear):
            self._clarify(line, meaning)
        elif (
            meaning
            and not self._is_piped
            and self._sitting.board.phase != "over"
            and meaning[0] in ("resign", "quit")
        ):
            self._confirming = meaning
            self._tell(self._say(f"confirm.{meaning[0]}") + " " + self._say("plain.yes_or_no"))
        elif meaning:
            await self._carry_out(meaning)

    def _clarify(self, line: str, unclear: Unclear) -> None:
        why, choices, kind = unclear
        say = self._say
        if why in ("unknown", "which_verb"):
            names = say.join((say(f"typed.{verb}") for verb in choices), "or")
        else:
            names = self._sitting.narrator.rooms(choices, "or")
        asks = why == "which_room" and not self._is_piped
        key = "ask_room" if asks else why if choices or why == "too_long" else "no_idea"
        self._tell(say(f"unclear.{key}", line=line.strip()[:60], choices=names))
        self._asked = None if self._is_piped else kind

    async def _carry_out(self, command: Action | Order) -> None:
        sitting, narrator = self._sitting, self._sitting.narrator
        if isinstance(command, Action):
            return sitting.act(command)
        match command.verb:
            case "status":
                self._status()
            case "where":
                self._tell(*narrator.where())
            case "cards":
                self._tell(*(" ".join(narrator.card(room)) for room in sitting.board.mansion.rooms))
            case "last":
                turn = sitting.board.turn
                self._show(
                    [line for line in sitting.log if line.turn is not None and line.turn >= turn - 1]
                    or sitting.log[-1:]
                )
            case "help" | "rules":
                self._front.tell_all(self._say("help.plain" if command.verb == "help" else "help.rules"))
            case "say":
                sitting.chat(command.text)
            case "hint" | "rematch":
                sitting.ask(command.verb)
            case "replay" | "review" if not sitting.replay:
                self._tell(self._say("reason.game_not_over"))
            case "replay" if sitting.replay:
                await step_through(self._front, sitting.replay)
            case "review" if sitting.replay:
                self._tell(*sitting.replay.review())
            case "quit":
                self._is_done = True

    def _status(self) -> None:
        sitting = self._sitting
        self._tell(*sitting.narrator.status())
        self._tell(*(self._say("presence.away", name=sitting.board.name(seat)) for seat in sitting.away))
        if (seconds := sitting.session.seconds_left) is not None:
            self._tell(self._say("status.clock", seconds=math.ceil(seconds)))
        if any(sitting.score):
            self._tell(self._score())
        if sitting.is_my_move:
            self._tell(self._offers())

    def _score(self) -> str:
        board, score = self._sitting.board, self._sitting.score
        return self._say(
            "status.score", first=board.name(0), wins=score[0], second=board.name(1), losses=score[1]
        )

    def _show(self, lines: Iterable[Line]) -> None:
        self._tell(*(f"  {line.text}" if line.tone == "command" else line.text for line in lines))

    def _tell(self, *texts: str) -> None:
        for text in texts:
            self._front.tell(text)


async def _forever() -> None:
    """Until news comes, and the question is asked afresh."""
    await asyncio.Event().wait()
