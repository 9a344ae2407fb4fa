"""A game as lines."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from revolver_client.game.commands import Command, Unclear, confirmation, interpret
from revolver_client.game.live import LiveGame
from revolver_client.game.narration import Sentence
from revolver_client.game.replay import Replay
from revolver_client.game.state import Change
from revolver_client.language.vocabulary import meaningful, spellings
from revolver_client.net.racing import race
from revolver_client.plain.briefing import Briefing
from revolver_client.plain.lines import LineTerminal
from revolver_client.plain.offers import offers, room_choices
from revolver_client.plain.private_link import tell_private_link
from revolver_client.plain.replay import step_through
from revolver_shared.actions import Action, Kind
from revolver_shared.failure import Failure
from revolver_shared.levels import STRENGTHS, STRONGEST, WEAKEST

AFTERWARDS = ("rematch", "replay", "review")
OUTAGE_SECONDS = 60  # how long a pipe waits for a lost server, or for a rematch
LAST_WORD_SECONDS = 10  # the same, once its input has ended
AFTERWORD_SECONDS = 0.2  # how long a pipe has, after the game, to ask for a rematch or the review


class PlainGame:
    """Tells a live game's changes, and obeys each line when it is due."""

    def __init__(self, terminal: LineTerminal, game: LiveGame, invitation: Sequence[Sentence]) -> None:
        self._terminal, self._game, self._say = terminal, game, game.say
        self._invitation = invitation
        self._briefing = Briefing(game.state)
        self._is_piped = not terminal.is_interactive
        self._asked: Kind | None = None  # "which room?"
        self._confirming: Action | Command | None = None
        self._is_done = False

    async def run(self) -> None:
        state = self._game.state
        self._show(self._invitation if state.board.phase == "waiting" else [])
        self._show(state.log)
        self._tell(*self._briefing.news())
        if state.replay or state.board.ending == "called_off":
            self._tell_what_next()
        while not (self._is_done or self._game.state.board.is_withdrawn):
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
        if change.kind in ("lasting", "replay"):
            self._tell(*self._briefing.lasting_score())
        if change.kind == "replay" or any(event.called_off for event in change.events):
            self._tell_what_next()
        if change.kind == "standing":
            self._tell(*self._briefing.waiting())
        if change.kind == "new_game":
            self._briefing, self._confirming = Briefing(state, self._briefing.has_heard_the_menu), None
        is_still_to_start = state.board.phase == "setup" and state.is_my_move and change.events
        if change.kind == "position" and not is_still_to_start:
            self._asked = None
            self._tell(*self._briefing.news())

    def _tell_what_next(self) -> None:
        state = self._game.state
        if self._is_piped or state.board.is_withdrawn:
            return
        if state.lesson and not state.next_step:
            self._is_done = True
        else:
            self._tell(self._afterwards())

    def _afterwards(self) -> str:
        """The menu, once the game is over."""
        state, say = self._game.state, self._say
        if state.next_step and not self._is_piped:
            return say("lines.next_step", step=state.next_step)
        if state.board.ending == "called_off":
            return say("lines.after_calling_off" if state.board.you else "lines.after_watching_no_game")
        if state.board.viewer is None:
            return say("lines.after_watching")
        return say("lines.after_the_computer" if state.can_change_level else "lines.after")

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

    async def _obey(self, line: str) -> None:
        if self._confirming:
            command, self._confirming = self._confirming, None
            if spellings("answers").get("".join(meaningful(line))) == "yes":
                return await self._carry_out(command)
            return self._tell(self._say("lines.play_on"))
        if self._is_a_yes_to_the_next_step(line):
            self._game.go_on()
            self._is_done = True
            return
        state, meaning = self._game.state, self._meaning(line)
        needs_no_confirming = self._is_piped or state.is_over or state.board.viewer is None
        if meaning is not None:
            self._asked = None
        if isinstance(meaning, Unclear):
            self._clarify(line, meaning)
        elif meaning and meaning[0] in ("resign", "quit") and not needs_no_confirming:
            self._confirm(meaning)
        elif meaning == Command("call_off") and state.can_call_off and not needs_no_confirming:
            self._confirm(Command("call_off" if state.opponent else "withdraw"))
        elif meaning:
            await self._carry_out(meaning)

    def _confirm(self, command: Action | Command) -> None:
        self._confirming = command
        self._tell(confirmation(self._say, command[0]) + " " + self._say("lines.yes_or_no"))

    def _is_a_yes_to_the_next_step(self, line: str) -> bool:
        if self._is_piped or not self._game.state.next_step:
            return False
        word = "".join(meaningful(line))
        return (
            not line.strip() or spellings("replay_verbs").get(word) == "next" or word in spellings("answers")
        )

    def _clarify(self, line: str, unclear: Unclear) -> None:
        why, choices, kind = unclear
        say, narrator = self._say, self._game.state.narrator
        if why in ("unknown", "which_verb"):
            names = say.join((say(f"lines.typed.{verb}") for verb in choices), "or")
        else:
            names = room_choices(narrator, choices)
        key: str = why if choices or why in ("too_long", "question") else "no_idea"
        if why == "which_room" and not self._is_piped:
            key = "ask_room"
        self._tell(say(f"lines.unclear.{key}", line=line.strip()[:60], choices=names))
        self._asked = None if self._is_piped else kind

    async def _carry_out(self, command: Action | Command) -> None:
        state, narrator = self._game.state, self._game.state.narrator
        if isinstance(command, Action):
            return self._game.act(command)
        match command.verb:
            case "status":
                self._tell(*self._briefing.status())
            case "menu" if state.is_over:
                self._tell(self._afterwards())
            case "menu":
                self._tell(offers(state) if state.is_my_move else self._say("lines.nothing_to_play"))
            case "where":
                self._tell(*narrator.where())
            case "cards":
                self._tell(*self._cards())
            case "last":
                turn = state.board.turn
                self._show(
                    [line for line in state.log if line.turn is not None and line.turn >= turn - 1]
                    or state.log[-1:]
                )
            case "help" | "rules":
                self._terminal.tell_all(self._say("lines.help" if command.verb == "help" else "help.rules"))
            case "say":
                self._game.chat(command.text)
            case "call_off" | "withdraw":
                self._game.call_off(only_if_unjoined=command.verb == "withdraw")
            case "link" | "qr":
                if moving := self._game.private_link():
                    tell_private_link(self._terminal, moving, with_qr=command.verb == "qr")
            case "hint":
                self._game.ask("hint")
            case "rematch":
                self._play_again(command.text)
            case "replay" | "review" if not state.replay:
                is_called_off = state.board.ending == "called_off"
                self._tell(narrator.outcome() if is_called_off else self._say("reason.game_not_over"))
            case "replay" if state.replay:
                await self._step_through(state.replay)
            case "review" if state.replay:
                self._tell(*state.replay.review.chances_in_words(), *state.replay.review.told())
            case "quit":
                self._is_done = True

    def _play_again(self, level: str) -> None:
        if level and level not in map(str, STRENGTHS):
            return self._tell(self._say("lines.no_such_level", least=WEAKEST, most=STRONGEST))
        self._game.play_again(int(level) if level else None)

    def _cards(self) -> Iterator[str]:
        state = self._game.state
        for room in state.board.mansion.rooms:
            mark = [self._say("terms.changed_card")] if room.id in state.differences["changed"] else []
            title, *rest = state.narrator.card(room)
            yield " ".join([f"{title}.", *rest, *mark])

    def _show(self, lines: Iterable[Sentence]) -> None:
        self._tell(*(f"  {line.text}" if line.tone == "command" else line.text for line in lines))

    def _tell(self, *texts: str) -> None:
        for text in texts:
            self._terminal.tell(text)


async def _forever() -> None:
    """Until the game changes, and the question is asked afresh."""
    await asyncio.Event().wait()
