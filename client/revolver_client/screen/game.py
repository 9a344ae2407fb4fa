"""A live game on the full screen."""

import asyncio
import math
import time

from revolver_client.narration import Line
from revolver_client.racing import race
from revolver_client.screen import layout, panels, theme
from revolver_client.screen.canvas import Canvas, Row, Span
from revolver_client.screen.controls import KEY_OF, Controls
from revolver_client.screen.dialogs import SCROLLS
from revolver_client.screen.floor_plan import Highlights
from revolver_client.screen.manual import CARDS, KEYS, RULES, open_manual
from revolver_client.screen.replay import step_through
from revolver_client.screen.terminal import Terminal
from revolver_client.session import News
from revolver_client.sitting import ASIDES, Sitting
from revolver_client.tutorial import Lesson

STEP_SECONDS = 0.7  # between the computer's actions
MOMENT_SECONDS = 1.6
HURRY_SECONDS = 10
UNHURRIED_CLOCK = 120  # under a shorter one the pauses shrink, since they cost the player time

_MANUAL_KEYS = {"r": RULES, "k": CARDS, "?": KEYS, "h": KEYS, "f1": KEYS}


class GameScreen:
    def __init__(self, terminal: Terminal, sitting: Sitting, pace: float) -> None:
        self._terminal, self._sitting, self._say, self._pace = terminal, sitting, sitting.say, pace
        self._controls = Controls(sitting)
        self._scroll = 0
        self._viewer: asyncio.Task[None] | None = None  # of the replay
        self._banner: Span | None = None
        self._struck: str | None = None
        self._banner_until = 0.0
        self._next_step_at = 0.0
        self._notice: Span | None = None  # why the last key did nothing

    async def run(self) -> None:
        self._terminal.keyboard.discard()
        keys, news = await race(self._follow_keys(), self._follow_news())
        (keys if keys.done() else news).result()

    async def _follow_keys(self) -> None:
        terminal, sitting = self._terminal, self._sitting
        while not self._controls.has_quit:
            key = await terminal.key(self._paint)
            self._notice = None
            if self._controls.press(key):
                continue
            if key.name in _MANUAL_KEYS:
                await open_manual(terminal, sitting.narrator, _MANUAL_KEYS[key.name])
            elif key.name == "v" and sitting.replay:
                self._viewer = asyncio.create_task(step_through(terminal, sitting.replay))
                await self._until_closed(self._viewer)
            self._scroll = max(0, self._scroll - SCROLLS.get(key.name, 0))

    async def _until_closed(self, viewer: asyncio.Task[None]) -> None:
        """By its own key, or by a rematch."""
        try:
            await asyncio.wait([viewer])
        finally:
            viewer.cancel()
        if not viewer.cancelled():
            viewer.result()

    async def _follow_news(self) -> None:
        sitting = self._sitting
        while True:
            news = await sitting.session.inbox.get()
            if self._is_computer_acting(news):
                await asyncio.sleep(self._next_step_at - time.monotonic())
            was_my_move = sitting.is_my_move or sitting.sent is not None
            self._hear(news, sitting.apply(news))
            if (sitting.is_my_move and not was_my_move) or news["type"] == "seated":
                self._terminal.bell()
            if news["type"] not in ("seated", "watching"):
                self._terminal.redraw()
            elif self._viewer:  # a new game, whose first update is right behind
                self._viewer.cancel()

    def _is_computer_acting(self, news: News) -> bool:
        sitting = self._sitting
        if news["type"] != "update" or not (sitting.computer or sitting.lessons) or not sitting.board.turn:
            return False
        return any(event["seat"] != sitting.board.viewer for event in news["events"][:1])

    def _hear(self, news: News, lines: list[Line]) -> None:
        sitting = self._sitting
        if news["type"] in ASIDES and lines:
            self._notice = Span(lines[0].text, theme.YOURS if news["type"] == "hint" else theme.BLOOD)
        if news["type"] == "record" and sitting.replay and not sitting.lessons:
            sitting.log[-1:-1] = [Line(text, "own") for text in sitting.replay.review()]
        if news["type"] != "update":
            return
        self._notice, self._scroll = None, 0
        if sitting.board.phase != "setup":
            self._controls.reset()
        now = time.monotonic()
        pace = self._pace * (min(1, sitting.clock["seconds"] / UNHURRIED_CLOCK) if sitting.clock else 1)
        self._next_step_at = now + STEP_SECONDS * pace
        for event in sitting.events[-3:]:
            if event.hit or (event.hit is not None and event.kind != "effect") or event.kind == "fall":
                self._banner, self._struck = (
                    self._moment(event.kind, event.seat, event.hit, event.room),
                    event.room,
                )
                self._banner_until = now + MOMENT_SECONDS * (1 + bool(event.hit))
                self._next_step_at = now + MOMENT_SECONDS * pace

    def _moment(self, kind: str, seat: int, hit: bool | None, room: str | None) -> Span:
        say, board = self._say, self._sitting.board
        if kind == "fall":
            return Span(say("moment.fall"), theme.FLASH)
        sound = say({"shoot": "moment.shot", "effect": "moment.water"}.get(kind, "moment.blast"))
        if not hit:
            return Span(say("moment.miss", sound=sound, room=self._sitting.narrator.room(room)), theme.FLASH)
        if 1 - seat == board.viewer:
            return Span(say("moment.hurt", sound=sound), theme.ALARM)
        return Span(say("moment.hit", sound=sound, name=board.name(1 - seat)), theme.CALL)

    def _paint(self, canvas: Canvas) -> None:
        sitting, controls, narrator = self._sitting, self._controls, self._sitting.narrator
        frame = layout.Frame(narrator, self._status(), sitting.log, list(panels.live_sections(narrator)))
        frame.away, frame.scroll = list(sitting.away), self._scroll
        frame.highlights = Highlights(controls.rooms, controls.cursor or (sitting.hint and sitting.hint.room))
        frame.prompt, frame.keys = controls.prompt(canvas.width), controls.keys()
        if sitting.board.phase == "waiting":
            frame.poster = sitting.invitation
        if sitting.replay:
            frame.highlights = Highlights(
                trails={s: sitting.replay.trail(s, sitting.replay.last) for s in (0, 1)}
            )
            frame.sections = [panels.paths(sitting.replay, narrator, sitting.replay.last), self._score()]
        if (left := self._banner_until - time.monotonic()) > 0:
            frame.banner, frame.highlights = self._banner, frame.highlights._replace(struck=self._struck)
            self._terminal.redraw_in(left)
        if sitting.lesson and sitting.is_my_move:
            frame.aside = Span(self._teach(sitting.lesson), theme.YOURS)
            frame.prompt = self._notice or frame.prompt
        else:
            frame.aside = self._notice
        layout.paint(canvas, frame)
        self._scroll = frame.scroll

    def _teach(self, lesson: Lesson) -> str:
        kind, room = lesson.action
        keys = [KEY_OF[kind]] if kind in KEY_OF else []
        keys += [str(self._sitting.narrator.number(room))] if room else []
        press = self._say("lesson.press", keys=self._say.join(keys, "then")) if keys else ""
        return f"{self._say(f'lesson.{lesson.topic}')} {press}"

    def _score(self) -> panels.Section:
        board, score = self._sitting.board, self._sitting.score
        return panels.Section(
            self._say("screen.score"),
            [[Span(str(score[seat]), theme.LAMP), Span(board.name(seat))] for seat in board.seats],
        )

    def _status(self) -> Row:
        sitting, say, board = self._sitting, self._say, self._sitting.board
        row = panels.turn(sitting.narrator)
        if not sitting.is_linked:
            row.insert(0, Span(say("screen.offline"), theme.ALARM))
        elif board.you and board.phase in ("setup", "playing"):
            is_mine = sitting.is_my_move or sitting.sent
            row.insert(
                0,
                Span(say("screen.yours"), theme.CALL) if is_mine else Span(say("screen.theirs"), theme.FAINT),
            )
        if (seconds := sitting.session.seconds_left) is not None:
            whole = math.ceil(seconds)
            row.append(
                Span(f"{whole // 60}:{whole % 60:02}", theme.ALARM if whole <= HURRY_SECONDS else "bold")
            )
            self._terminal.redraw_in(seconds % 1 or 1)
        if any(sitting.score) and board.phase != "over":
            wins = [str(sitting.score[seat]) for seat in board.seats]
            row.append(Span("-".join(reversed(wins) if say.rtl else wins)))
        return row if sitting.computer or sitting.lessons else [*row, Span(sitting.code, theme.FAINT)]
