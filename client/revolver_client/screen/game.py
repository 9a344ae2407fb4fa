"""A live game on the full screen."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

from revolver_client.game.event import SeenEvent
from revolver_client.game.narration import Sentence
from revolver_client.live.game import LiveGame
from revolver_client.net.racing import first_of
from revolver_client.screen import ending
from revolver_client.screen.controls import Controls
from revolver_client.screen.dialogs import SCROLLS
from revolver_client.screen.footer import KEY_OF, key_bar, prompt, reminder
from revolver_client.screen.house.marks import Highlights
from revolver_client.screen.manual import CARDS, KEYS, RULES, open_manual
from revolver_client.screen.parts import layout, side_panel
from revolver_client.screen.parts.status import status
from revolver_client.screen.private_link import show_private_link
from revolver_client.screen.puzzle import try_again
from revolver_client.screen.replay import paint_progress, step_through
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Canvas, Span
from revolver_client.screen.widgets.window import Window
from revolver_shared.wire.actions import Action
from revolver_shared.wire.view import Instruction

STEP_SECONDS = 0.7  # between the computer's actions
BANNER_SECONDS = 1.6
UNHURRIED_CLOCK = 120  # under a shorter one the pauses shrink, since they cost the player time

_MANUAL_KEYS = {"r": RULES, "k": CARDS, "?": KEYS, "h": KEYS, "f1": KEYS}


class GameScreen:
    """Draws a live game, and hands keys to its controls."""

    def __init__(self, window: Window, game: LiveGame, invitation: Sequence[Sentence], pace: float) -> None:
        self._window, self._game, self._say, self._pace = window, game, game.say, pace
        self._invitation = invitation  # shown while the other seat is free
        self.controls = Controls(game)
        self._scroll = 0
        self._replaying: asyncio.Task[None] | None = None
        self._banner: Span | None = None
        self._struck: str | None = None
        self._banner_until = 0.0
        self._next_step_at = 0.0
        self._notice: Span | None = None  # why the last key did nothing
        self._has_news = True  # what the player missed is kept in sight until their first key

    async def run(self) -> None:
        self._window.keyboard.discard()
        await first_of(self._follow_keys(), self._follow_changes())

    async def _follow_keys(self) -> None:
        window = self._window
        while not self.controls.has_quit:
            key = await window.key(self.paint)
            state, self._notice = self._game.state, None
            self._has_news &= key.name in SCROLLS
            if self.controls.press(key):
                if key.name == "c-i":  # the log and the review scroll apart
                    self._scroll = 0
                continue
            if key.name in _MANUAL_KEYS:
                await open_manual(window, state.narrator, _MANUAL_KEYS[key.name], state)
            elif key.name == "p" and state.table.token and (link := await self._game.private_link()):
                await show_private_link(window, link)
            elif key.name in ("v", "t") and state.replay:
                if key.name == "t" and not state.replay.puzzles:
                    self._game.warn("puzzle.none")
                    continue
                look_back = step_through if key.name == "v" else try_again
                self._replaying = asyncio.create_task(look_back(window, state.replay))
                await self._until_closed(self._replaying)
            away = SCROLLS.get(key.name, 0) * (1 if self._shows_ending() and not self._news() else -1)
            self._scroll = max(0, self._scroll + away)

    async def _until_closed(self, replaying: asyncio.Task[None]) -> None:
        """Wait until the replay is closed, by its own key or by a new game."""
        try:
            await asyncio.wait([replaying])
        finally:
            replaying.cancel()
        if not replaying.cancelled():
            replaying.result()

    async def _follow_changes(self) -> None:
        while not self._game.state.board.is_withdrawn:
            was_my_move = self._game.state.is_my_move or self._game.state.requests.action is not None
            change = await self._game.next_change(computer_waits_until=self._next_step_at)
            state = self._game.state
            if (state.is_my_move and not was_my_move) or (change.kind == "new_game" and state.table.token):
                self._window.bell()
            if change.kind in ("hint", "aside") and change.sentences:
                style = theme.YOURS if change.kind == "hint" else theme.BLOOD
                self._notice = Span(change.sentences[0].text, style)
            if change.kind in ("position", "went_back"):
                self._show_position(change.events)
            if change.kind == "went_back":
                self.controls.confirming, self._banner_until = None, 0
                self._notice = Span(change.sentences[0].text, theme.BLOOD)
            if change.kind in ("new_game", "went_back") and self._replaying:
                self._replaying.cancel()
            if change.kind != "new_game":  # whose first position is right behind
                self._window.redraw()

    def _show_position(self, events: Sequence[SeenEvent]) -> None:
        state, now = self._game.state, time.monotonic()
        self._notice, self._scroll = None, 0
        self.controls.follow_position()
        pace = self._pace * (min(1, state.clock.seconds_a_turn / UNHURRIED_CLOCK) if state.clock else 1)
        self._next_step_at = now + STEP_SECONDS * pace
        for event in events[-3:]:
            if event.hit or event.is_a_miss or event.kind == "fall":
                self._banner, self._struck = self._banner_for(event), event.room
                self._banner_until = now + BANNER_SECONDS * (1 + bool(event.hit))
                self._next_step_at = now + BANNER_SECONDS * pace

    def _banner_for(self, event: SeenEvent) -> Span:
        kind, seat, room = event.kind, event.seat, event.room
        say, board = self._say, self._game.state.board
        if kind == "fall":
            return Span(say("banner.fall"), theme.FLASH)
        sound = say({"shoot": "banner.shot", "effect": "banner.water"}.get(kind, "banner.blast"))
        if not event.hit:
            return Span(
                say("banner.miss", sound=sound, room=self._game.state.narrator.room(room)), theme.FLASH
            )
        if 1 - seat == board.viewer:
            return Span(say("banner.hurt", sound=sound), theme.ALARM)
        return Span(say("banner.hit", sound=sound, name=board.name(1 - seat)), theme.CALL)

    def paint(self, canvas: Canvas) -> None:
        state, controls, narrator = self._game.state, self.controls, self._game.state.narrator
        scene = layout.Scene(narrator, partial(status, state), state.log.sentences, news=self._news())
        scene.away, scene.scroll = list(state.attendance.away), self._scroll
        hinted_room = state.choices.hint.room if state.choices.hint else None
        scene.highlights = Highlights(controls.rooms, controls.cursor or hinted_room)
        scene.prompt = prompt(state, controls, canvas.width)
        scene.keys = key_bar(state, controls, canvas.width - 1)
        if state.countdown and not state.countdown.is_stopped:
            self._window.redraw_in(state.countdown.left(time.monotonic()) % 1 or 1)
        if state.board.phase == "waiting" and not state.table.challenged:
            scene.invitation = self._invitation
        if not state.board.turn and not state.board.room:
            scene.side = partial(side_panel.paint_terms, list(state.terms()))
        if state.replay:
            scene.highlights = Highlights(
                paths={s: state.replay.latest_rooms(s, state.replay.last) for s in (0, 1)}
            )
            scene.side = partial(paint_progress, state.replay, state.replay.last)
        if (left := self._banner_until - time.monotonic()) > 0:
            scene.banner, scene.highlights = self._banner, scene.highlights._replace(struck=self._struck)
            self._window.redraw_in(left)
        if state.choices.instruction and state.is_my_move:
            scene.aside = Span(self._teach(state.choices.instruction), theme.YOURS)
            scene.prompt = self._notice or scene.prompt
        else:
            scene.aside = self._notice or reminder(state, controls) or self._window.waiting_elsewhere
        if self._shows_ending():
            ending.paint(canvas, scene, state)
        else:
            layout.paint(canvas, scene)
        self._scroll = scene.scroll

    def _news(self) -> Sequence[Sentence]:
        """What the player missed, without the review, which has its own place."""
        log = self._game.state.log.sentences if self._has_news else []
        news = next((log[at + 1 :] for at, sentence in enumerate(log) if sentence.tone == "since"), [])
        return [sentence for sentence in news if sentence.event or sentence.tone != "own"]

    def _shows_ending(self) -> bool:
        if not self._game.state.is_over or self.controls.looks_at_house:
            return False
        if (left := self._next_step_at - time.monotonic()) > 0:  # the last hit is seen first
            self._window.redraw_in(left)
        return left <= 0

    def _teach(self, instruction: Instruction) -> str:
        kind, room = Action.from_json(instruction["action"])
        keys = [KEY_OF[kind]] if kind in KEY_OF else []
        keys += [str(self._game.state.narrator.number(room))] if room else []
        press = self._say("screen.press", keys=self._say.join(keys, "then")) if keys else ""
        return self._say(f"lesson.{instruction['topic']}") + " " + press
