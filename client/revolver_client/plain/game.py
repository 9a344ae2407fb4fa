"""A game as lines."""

import asyncio
import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from revolver_client.game.commands import Command, Unclear, interpret
from revolver_client.game.live import LiveGame
from revolver_client.game.narration import Sentence
from revolver_client.game.replay import Replay
from revolver_client.game.state import Change
from revolver_client.language.folding import fold
from revolver_client.language.vocabulary import meaningful, spellings
from revolver_client.net.racing import race
from revolver_client.plain.lines import LineTerminal
from revolver_client.plain.replay import step_through
from revolver_shared.actions import Action, Kind
from revolver_shared.failure import Failure

AFTERWARDS = ("rematch", "replay", "review")
OUTAGE_SECONDS = 60  # how long a pipe waits for a lost server, or for a rematch
LAST_WORD_SECONDS = 10  # the same, once its input has ended
AFTERWORD_SECONDS = 0.2  # how long a pipe has, after the game, to ask for a rematch or the review


class PlainGame:
    """Tells a live game's changes, and obeys each line when it is due."""

    def __init__(self, terminal: LineTerminal, game: LiveGame, invitation: Sequence[Sentence]) -> None:
        self._terminal, self._game, self._say = terminal, game, game.say
        self._invitation = invitation
        self._is_piped = not terminal.is_interactive
        self._asked: Kind | None = None  # "which room?"
        self._confirming: Action | Command | None = None
        self._is_done = False

    async def run(self) -> None:
        state = self._game.state
        self._show(self._invitation if state.board.phase == "waiting" else [])
        self._show(state.log)
        self._prompt()
        while not self._is_done:
            change, line = await race(self._game.next_change(), self._next_line())
            if change.done():
                self._report(change.result())
            elif (typed := line.result()) is None:
                return
            else:
                self._terminal.reader.drop()
                await self._obey(typed)

    async def _next_line(self) -> str | None:
        """Returns once a line is due, or None when it is time to leave."""
        state = self._game.state
        if state.is_connected and (state.asked or (state.sent and self._is_piped)):
            await _forever()
        if not self._is_piped:
            return await self._terminal.reader.peek()
        return await (self._next_after_the_game() if state.is_over else self._next_piped())

    async def _next_piped(self) -> str | None:
        state, line = self._game.state, await self._terminal.reader.peek()
        is_watcher = state.board.viewer is None
        if line is None and not (is_watcher or state.sent):  # those two are seen through to their ends
            return None
        if line is not None and (is_watcher or state.is_my_move or self._may_jump_the_queue(line)):
            return line
        if state.is_connected:
            await _forever()
        await asyncio.sleep(LAST_WORD_SECONDS if line is None else OUTAGE_SECONDS)
        raise Failure("server_lost")

    def _may_jump_the_queue(self, line: str) -> bool:
        """Commands may, but not past a computer that is about to finish its turn."""
        state, meaning = self._game.state, self._meaning(line)
        if meaning and (not isinstance(meaning, Command) or meaning.verb in AFTERWARDS):
            return False
        if not state.is_connected:
            return not meaning or meaning.verb != "say"
        return not state.is_against_a_program

    async def _next_after_the_game(self) -> str | None:
        state = self._game.state
        if state.board.viewer in state.rematch_offers and not state.away:
            await asyncio.sleep(OUTAGE_SECONDS)
            return None
        with suppress(TimeoutError):
            line = await asyncio.wait_for(self._terminal.reader.peek(), AFTERWORD_SECONDS)
            return line if isinstance(self._meaning(line or ""), Command | None) else None
        return None

    def _meaning(self, line: str) -> Action | Command | Unclear | None:
        state = self._game.state
        return interpret(line, state.board, state.legal, self._asked or state.owed)

    def _report(self, change: Change) -> None:
        state = self._game.state
        if change.kind == "replay" and state.replay:
            self._tell(*state.replay.paths(), *state.replay.review.chances_in_words())
        self._show(change.sentences)
        if change.kind == "replay" and not self._is_piped:
            if state.lesson or state.board.viewer is None:
                self._is_done = True
            else:
                self._tell(self._score(), self._say("plain.after"))
        is_still_to_start = state.board.phase == "setup" and state.is_my_move and change.events
        if change.kind == "position" and not is_still_to_start:
            self._asked = None
            self._prompt()

    async def _step_through(self, replay: Replay) -> None:
        """The game goes on meanwhile, and what changed is told afterwards."""
        changes = []

        async def collect() -> None:
            while True:
                changes.append(await self._game.next_change())

        stepping, collecting = await race(step_through(self._terminal, replay), collect())
        (stepping if stepping.done() else collecting).result()
        for change in changes:
            self._report(change)

    def _prompt(self) -> None:
        state, say, narrator = self._game.state, self._say, self._game.state.narrator
        board = state.board
        if board.phase == "waiting" and not state.lesson:
            self._tell(say("table.waiting", code=state.code))
        if not state.is_my_move or board.viewer is None:
            return
        if state.owed:
            self._tell(say(f"prompt.{state.owed}"))
        else:
            self._tell(
                say("plain.your_move", turn=board.turn, room=narrator.room(board.room), energy=board.energy)
            )
            if board.sides[1 - board.viewer].could_be is not None:
                self._tell(narrator.could_be(1 - board.viewer))
        if (seconds := state.seconds_left) is not None:
            self._tell(say("status.clock", seconds=math.ceil(seconds)))
        if instruction := state.instruction:
            self._tell(say(f"lesson.{instruction['topic']}"))
        self._tell(self._offers())

    def _offers(self) -> str:
        state, say, narrator = self._game.state, self._say, self._game.state.narrator
        offers = []
        for kind in dict.fromkeys(action.kind for action in state.legal if action.kind != "resign"):
            offer, effect = say(f"typed.{kind}"), narrator.effect_in(state.board.room)
            if kind == "effect" and effect:
                offer += " " + say(f"effect.{effect}.name").lower()
            if rooms := state.rooms_for(kind):
                offer += " " + self._numbered(rooms)
            offers.append(
                say("plain.cost", offer=offer, cost=narrator.cost(kind)) if narrator.cost(kind) else offer
            )
        return say("plain.you_can", offers=say("list.semicolon").join(offers))

    def _numbered(self, rooms: Sequence[str]) -> str:
        narrator = self._game.state.narrator
        return self._say.join((f"{narrator.room(room)} {narrator.number(room)}" for room in rooms), "or")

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
            meaning and meaning[0] in ("resign", "quit") and not (self._is_piped or self._game.state.is_over)
        ):
            self._confirming = meaning
            self._tell(self._say(f"confirm.{meaning[0]}") + " " + self._say("plain.yes_or_no"))
        elif meaning:
            await self._carry_out(meaning)

    def _clarify(self, line: str, unclear: Unclear) -> None:
        why, choices, kind = unclear
        say, narrator = self._say, self._game.state.narrator
        if why in ("unknown", "which_verb"):
            names = say.join((say(f"typed.{verb}") for verb in choices), "or")
        elif len({fold(narrator.room(room)) for room in choices}) < len(choices):
            names = self._numbered(choices)
        else:
            names = narrator.rooms(choices, "or")
        key: str = why if choices or why in ("too_long", "question") else "no_idea"
        if why == "which_room" and not self._is_piped:
            key = "ask_room"
        self._tell(say(f"unclear.{key}", line=line.strip()[:60], choices=names))
        self._asked = None if self._is_piped else kind

    async def _carry_out(self, command: Action | Command) -> None:
        state, narrator = self._game.state, self._game.state.narrator
        if isinstance(command, Action):
            return self._game.act(command)
        match command.verb:
            case "status":
                self._status()
            case "where":
                self._tell(*narrator.where())
            case "cards":
                self._tell(*(" ".join(narrator.card(room)) for room in state.board.mansion.rooms))
            case "last":
                turn = state.board.turn
                self._show(
                    [line for line in state.log if line.turn is not None and line.turn >= turn - 1]
                    or state.log[-1:]
                )
            case "help" | "rules":
                self._terminal.tell_all(self._say("help.plain" if command.verb == "help" else "help.rules"))
            case "say":
                self._game.chat(command.text)
            case "hint":
                self._game.ask("hint")
            case "rematch":
                self._game.ask("rematch")
            case "replay" | "review" if not state.replay:
                self._tell(self._say("reason.game_not_over"))
            case "replay" if state.replay:
                await self._step_through(state.replay)
            case "review" if state.replay:
                self._tell(*state.replay.review.chances_in_words(), *state.replay.review.told())
            case "quit":
                self._is_done = True

    def _status(self) -> None:
        state = self._game.state
        self._tell(*state.narrator.status())
        self._tell(*(self._say("presence.away", name=state.board.name(seat)) for seat in state.away))
        if (seconds := state.seconds_left) is not None:
            self._tell(self._say("status.clock", seconds=math.ceil(seconds)))
        if any(state.score):
            self._tell(self._score())
        if state.is_my_move:
            self._tell(self._offers())

    def _score(self) -> str:
        board, score = self._game.state.board, self._game.state.score
        return self._say(
            "status.score", first=board.name(0), wins=score[0], second=board.name(1), losses=score[1]
        )

    def _show(self, lines: Iterable[Sentence]) -> None:
        self._tell(*(f"  {line.text}" if line.tone == "command" else line.text for line in lines))

    def _tell(self, *texts: str) -> None:
        for text in texts:
            self._terminal.tell(text)


async def _forever() -> None:
    """Until the game changes, and the question is asked afresh."""
    await asyncio.Event().wait()
