"""A game as lines."""

import asyncio
from collections.abc import Coroutine, Iterable, Iterator, Sequence
from contextlib import suppress

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Sentence
from revolver_client.game.questions import Step, question
from revolver_client.game.state import Change
from revolver_client.game.tactics import tactics
from revolver_client.language.vocabulary import meaningful, spellings
from revolver_client.live.game import LiveGame
from revolver_client.net.racing import first_of, race
from revolver_client.plain.briefing import Briefing
from revolver_client.plain.lines import LineTerminal
from revolver_client.plain.offers import clarification, offers
from revolver_client.plain.parser import Command, Unclear, interpret
from revolver_client.plain.private_link import tell_private_link
from revolver_client.plain.puzzle import try_again
from revolver_client.plain.replay import review_in_words, step_through
from revolver_shared.failure import Failure
from revolver_shared.wire.actions import Action, Kind
from revolver_shared.wire.levels import STRENGTHS, STRONGEST, WEAKEST

AFTERWARDS = ("rematch", "replay", "review", "puzzle", "decline")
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
        self._is_asked_ahead = False  # so a lone room is the one to name if the opponent listens
        self._confirming: Step | None = None
        self._is_done = False

    async def run(self) -> None:
        state = self._game.state
        self._show(self._invitation if state.board.phase == "waiting" and not state.table.challenged else [])
        self._show(state.log.sentences)
        self._tell(*self._briefing.news())
        self._offer_to_answer_ahead()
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
        awaits_an_answer = state.requests.other or (state.requests.action and self._is_piped)
        if state.requests.is_connected and awaits_an_answer:
            await _forever()
        if not self._is_piped:
            return await self._terminal.reader.peek()
        return await (self._next_after_the_game() if state.is_over else self._next_piped())

    async def _next_piped(self) -> str | None:
        state, line = self._game.state, await self._terminal.reader.peek()
        is_watcher = state.board.viewer is None
        must_see_it_through = is_watcher or state.requests.action
        if line is None and not must_see_it_through:
            return None
        if line is not None and (is_watcher or state.is_my_move or self._may_jump_the_queue(line)):
            return line
        if state.requests.is_connected:
            await _forever()
        await asyncio.sleep(LAST_WORD_SECONDS if line is None else OUTAGE_SECONDS)
        raise Failure("server_lost")

    def _may_jump_the_queue(self, line: str) -> bool:
        """Commands may, but not past a computer that is about to finish its turn."""
        state, meaning = self._game.state, self._meaning(line)
        if meaning and (not isinstance(meaning, Command) or meaning.verb in AFTERWARDS):
            return False
        if not state.requests.is_connected:
            return not meaning or meaning.verb != "say"
        return not state.table.is_against_a_program

    async def _next_after_the_game(self) -> str | None:
        state = self._game.state
        line = None
        with suppress(TimeoutError):
            line = await asyncio.wait_for(self._terminal.reader.peek(), AFTERWORD_SECONDS)
        meaning = self._meaning(line or "")
        is_awaiting_an_answer = state.board.viewer in state.attendance.offers and not state.attendance.away
        if is_awaiting_an_answer and meaning not in (Command("take_back"), Command("decline")):
            await asyncio.sleep(OUTAGE_SECONDS)
            return None
        return line if isinstance(meaning, Command | None) else None

    def _meaning(self, line: str) -> Action | Command | Unclear | None:
        state = self._game.state
        if self._is_piped or not state.rooms_to_answer_ahead:
            return interpret(line, state.board, state.legal, self._asked or state.owed)
        meaning = interpret(line, state.board, state.legal, "answer" if self._is_asked_ahead else None)
        match meaning:
            case Action("answer", room):
                return Command("ahead", room or "")
        return meaning

    def _offer_to_answer_ahead(self) -> None:
        self._is_asked_ahead &= bool(self._game.state.rooms_to_answer_ahead)
        for offer in () if self._is_piped else self._briefing.offer_to_answer_ahead():
            self._is_asked_ahead = True
            self._tell(offer)

    def _report(self, change: Change) -> None:
        state = self._game.state
        if change.kind == "replay" and state.replay:
            self._tell(*state.replay.paths(), *state.replay.review.chances_in_words())
        self._show(change.sentences)
        if change.kind in ("new_game", "went_back"):
            self._briefing = Briefing(state, self._briefing.has_heard_the_menu)
            self._confirming = self._asked = None
        match change.kind:
            case "all_time":
                self._tell(*self._briefing.all_time_score())
            case "replay":
                self._tell(*self._briefing.all_time_score())
                self._tell_what_next()
            case "table":
                self._tell(*self._briefing.waiting(), *(() if self._is_piped else self._briefing.new_offer()))
            case "went_back":
                self._tell(*state.narrator.status(), *self._briefing.news())
            case "position":
                self._report_position(change.events)
        self._offer_to_answer_ahead()

    def _report_position(self, events: Sequence[SeenEvent]) -> None:
        state = self._game.state
        if any(event.called_off for event in events):
            self._tell_what_next()
        is_still_to_start = state.board.phase == "setup" and state.is_my_move and events
        if not is_still_to_start:
            self._asked = None
            self._tell(*self._briefing.news())

    def _tell_what_next(self) -> None:
        state = self._game.state
        if self._is_piped or state.board.is_withdrawn:
            return
        if state.table.lesson and not state.next_step:
            self._is_done = True
        else:
            self._tell(*self._afterwards())

    def _afterwards(self) -> Iterator[str]:
        """The menu, once the game is over."""
        replay = self._game.state.replay
        yield self._ways_on()
        if replay and replay.puzzles:
            yield self._say("lines.puzzle")
        if replay and replay.review.has_computers:
            yield self._say("lines.review_all")

    def _ways_on(self) -> str:
        state, say = self._game.state, self._say
        if state.next_step and not self._is_piped:
            return say("lines.next_step", step=state.next_step)
        if state.board.ending == "called_off":
            return say("lines.after_calling_off" if state.board.you else "lines.after_watching_no_game")
        if state.board.viewer is None:
            return say("lines.after_watching")
        return say("lines.after_the_computer" if state.table.strength else "lines.after")

    async def _look_back(self, looking: Coroutine[None, None, None]) -> None:
        """The game goes on meanwhile, and what changed is told afterwards."""
        changes = []

        async def collect() -> None:
            while True:
                changes.append(await self._game.next_change())

        await first_of(looking, collect())
        for change in changes:
            self._report(change)

    async def _obey(self, line: str) -> None:
        if step := self._confirming:
            self._confirming = None
            if spellings("answers").get("".join(meaningful(line))) == "yes":
                return await self._carry_out(Action("resign") if step == "resign" else Command(step))
            return self._tell(self._say("lines.play_on"))
        if self._is_a_yes_to_the_next_step(line):
            self._game.go_on()
            self._is_done = True
            return
        if (meaning := self._meaning(line)) is None:
            return
        self._asked = None
        if isinstance(meaning, Unclear):
            return self._clarify(line, meaning)
        step = self._step_to_confirm(meaning)
        if step and not self._is_piped:
            self._confirming = step
            return self._tell(f"{question(self._game.state, step)} {self._say('lines.yes_or_no')}")
        if step == "hint":  # nothing can be asked of a pipe
            self._tell(self._say("lines.first_hint"))
        await self._carry_out(meaning)

    def _step_to_confirm(self, meaning: Action | Command) -> Step | None:
        state = self._game.state
        if state.is_over or state.board.viewer is None:
            return None
        match meaning:
            case Action("resign"):
                return "resign"
            case Command("quit"):
                return "quit"
            case Command("call_off") if state.choices.can_call_off:
                return "call_off" if state.opponent else "withdraw"
            case Command("hint") if state.would_be_first_hint:
                return "hint"
        return None

    def _is_a_yes_to_the_next_step(self, line: str) -> bool:
        if self._is_piped or not self._game.state.next_step:
            return False
        word = "".join(meaningful(line))
        return (
            not line.strip() or spellings("replay_verbs").get(word) == "next" or word in spellings("answers")
        )

    def _clarify(self, line: str, unclear: Unclear) -> None:
        self._tell(clarification(self._game.state.narrator, line, unclear, may_ask=not self._is_piped))
        self._asked = None if self._is_piped else unclear.kind

    async def _carry_out(self, command: Action | Command) -> None:
        state, narrator = self._game.state, self._game.state.narrator
        if isinstance(command, Action):
            return self._game.act(command)
        match command.verb:
            case "status":
                self._tell(*self._briefing.status())
            case "menu" if state.is_over:
                self._tell(*self._afterwards())
            case "menu":
                self._tell(offers(state) if state.is_my_move else self._say("lines.nothing_to_play"))
            case "where":
                self._tell(*narrator.where())
            case "cards":
                self._tell(*self._cards())
            case "last":
                turn = state.board.turn
                self._show(
                    [line for line in state.log.sentences if line.turn is not None and line.turn >= turn - 1]
                    or state.log.sentences[-1:]
                )
            case "help" | "rules":
                self._terminal.tell_all(self._say("lines.help" if command.verb == "help" else "help.rules"))
            case "tactics":
                self._tell(*tactics(self._say))
            case "claim":
                self._game.claim_win()
            case "ahead":
                self._answer_ahead(command.text)
            case "take_back" if not state.is_over:
                self._take_back_the_answer()
            case "decline" | "take_back":
                self._decline()
            case "mute" | "unmute":
                self._game.mute(command.verb == "mute")
            case "say":
                self._game.chat(command.text)
            case "call_off" | "withdraw":
                self._game.call_off(only_if_unjoined=command.verb == "withdraw")
            case "link" | "qr":
                if link := await self._game.private_link():
                    tell_private_link(self._terminal, link, with_qr=command.verb == "qr")
            case "hint":
                self._game.ask_for_hint()
            case "rematch":
                self._play_again(command.text)
            case "replay" | "review" | "puzzle" if not state.replay:
                is_called_off = state.board.ending == "called_off"
                self._tell(narrator.outcome() if is_called_off else self._say("reason.game_not_over"))
            case "replay" if state.replay:
                await self._look_back(step_through(self._terminal, state.replay))
            case "puzzle" if state.replay:
                await self._look_back(try_again(self._terminal, state.replay))
                if self._game.state.is_over:
                    self._tell_what_next()
            case "review" if state.replay:
                self._tell(*review_in_words(state.replay, command.text, state.tells))
            case "quit":
                self._is_done = True

    def _answer_ahead(self, room: str) -> None:
        if room:
            self._is_asked_ahead = False
            self._game.answer_ahead(room)
        elif self._game.state.rooms_to_answer_ahead and not self._is_piped:
            self._is_asked_ahead = True
            self._tell(self._briefing.ahead_question())
        else:
            self._tell(self._say("lines.ahead_needs_a_room"))

    def _take_back_the_answer(self) -> None:
        if self._game.state.answer_ahead:
            self._game.answer_ahead(None)
        else:
            self._tell(self._say("lines.nothing_to_take_back"))

    def _decline(self) -> None:
        if self._game.state.attendance.offers:
            self._game.decline()
        else:
            self._tell(self._say("lines.no_offer"))

    def _play_again(self, level: str) -> None:
        if level and level not in map(str, STRENGTHS):
            return self._tell(self._say("lines.no_such_level", least=WEAKEST, most=STRONGEST))
        self._game.play_again(int(level) if level else None)

    def _cards(self) -> Iterator[str]:
        state = self._game.state
        for room in state.board.mansion.rooms:
            mark = [self._say("terms.changed_card")] if room.id in state.table.differences["changed"] else []
            title, *rest = state.narrator.card(room)
            yield " ".join([f"{title}.", *rest, *mark])

    def _show(self, lines: Iterable[Sentence]) -> None:
        self._tell(*(f"  {line.text}" if line.tone == "command" else line.text for line in lines))

    def _tell(self, *texts: str) -> None:
        """Each stays on one line, whatever a name or a chat may hold."""
        for text in texts:
            self._terminal.tell(text)


async def _forever() -> None:
    """Wait until the game changes, and the question is asked afresh."""
    await asyncio.Event().wait()
