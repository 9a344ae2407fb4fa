"""A place at a table that outlives its connections.

After a break it resumes by itself, sends an unanswered action again under the same number, and passes on only
the events that were missed. So its reader sees one unbroken game.
"""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import replace
from typing import Literal, NotRequired, Self, TypedDict

from filelock import BaseFileLock
from websockets import ConnectionClosed

from revolver_client import saved_seats
from revolver_client.link import Link, refusal_code
from revolver_client.reach import reach_seat
from revolver_client.saved_seats import Embedded, SavedSeat
from revolver_shared.actions import Action
from revolver_shared.errors import Failure
from revolver_shared.messages import Message, Seated, Update
from revolver_shared.protocol import SEAT_TAKEN_OVER

FIRST_WAIT, LONGEST_WAIT = 0.25, 4.0
RETRY_SECONDS = 1.0


class LinkNews(TypedDict):
    type: Literal["link"]
    is_up: bool
    failure: NotRequired[Failure]  # why it stays down, when waiting may not be enough


class Trouble(TypedDict):
    type: Literal["trouble"]
    failure: Failure
    is_final: bool


class Note(TypedDict):
    type: Literal["note"]
    text: str


News = Message | LinkNews | Trouble | Note


class Session:
    def __init__(
        self, link: Link, request: Mapping[str, object], embedded: Embedded | None, keep: bool
    ) -> None:
        self.link = link
        self.inbox: asyncio.Queue[News] = asyncio.Queue()
        self.seat: SavedSeat | None = None  # None for a watcher
        self.code = ""
        self.is_over = False
        self.has_password = bool(request.get("password") or (embedded and embedded.password))
        self._request, self._embedded, self._keep = request, embedded, keep
        self._held: BaseFileLock | None = None
        self._events_seen = 0
        self._is_catching_up = False
        self._is_guest_away = False
        self._runs_out_at: float | None = None
        self._unanswered: tuple[int, Action] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(
        cls, link: Link, request: Mapping[str, object], embedded: Embedded | None = None, keep: bool = True
    ) -> Self:
        """`request` is a `create`, `join`, `resume` or `watch`. With `keep`, the seat is saved."""
        session = cls(link, request, embedded, keep)
        try:
            reply = await link.ask(request)
            if reply["type"] not in ("seated", "watching"):
                raise Failure("not_this_game", address=link.address)
        except BaseException:
            link.cut()
            raise
        session._take(reply)
        session._spawn(session._run())
        return session

    @property
    def is_kept(self) -> bool:
        """A finished game's seat is kept only by a host whose guest has not seen the end."""
        is_needed = not self.is_over or bool(self._embedded and self._is_guest_away)
        return self._keep and self.seat is not None and is_needed

    @property
    def seconds_left(self) -> float | None:
        """On the server's clock, which does not wait for the updates to be shown."""
        return self._runs_out_at and max(0.0, self._runs_out_at - time.monotonic())

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._held:
            self._held.release()
        await self.link.close()

    def send(self, request: Mapping[str, object]) -> None:
        self._spawn(self.link.send(request))

    def act(self, number: int, action: Action) -> None:
        self._unanswered = number, action
        self._send_unanswered()

    def _send_unanswered(self) -> None:
        if self._unanswered:
            number, action = self._unanswered
            self.send({"type": "act", "n": number, "action": action.to_json()})

    async def _run(self) -> None:
        try:
            while True:
                try:
                    self._take(await self.link.receive())
                except ConnectionClosed as closed:
                    if closed.rcvd and closed.rcvd.code == SEAT_TAKEN_OVER:
                        raise Failure("seat_taken_over") from None
                    self.inbox.put_nowait({"type": "link", "is_up": False})
                    await self._come_back()
        except Failure as failure:
            self.inbox.put_nowait({"type": "trouble", "failure": failure, "is_final": True})

    async def _come_back(self) -> None:
        wait, told = FIRST_WAIT, {"refused", "no_answer", "busy"}
        while True:
            await asyncio.sleep(wait * random.uniform(0.7, 1))
            wait = min(2 * wait, LONGEST_WAIT)
            try:
                await self._resume()
            except Failure as failure:
                if refusal_code(failure) in ("no_such_game", "bad_token", "wrong_password"):
                    raise
                if failure.cause not in told:
                    told.add(failure.cause)
                    self.inbox.put_nowait({"type": "link", "is_up": False, "failure": failure})
            else:
                self._is_catching_up = True
                self.inbox.put_nowait({"type": "link", "is_up": True})
                return

    async def _resume(self) -> None:
        seat = self.seat
        link = await (reach_seat(seat) if seat else Link.dial(self.link.address))
        try:
            await link.ask(
                {"type": "resume", "code": seat.code, "token": seat.token} if seat else self._request
            )
        except BaseException:
            link.cut()
            raise
        self.link = link
        if seat and seat.url != link.address.url:
            self._save(replace(seat, url=link.address.url))

    def _take(self, message: Message) -> None:
        self.inbox.put_nowait(message)
        match message["type"]:
            case "seated":
                self._sit(message)
            case "watching":
                self._request, self._events_seen = {**self._request, "code": message["code"]}, 0
            case "update":
                self._follow(message)
            case "presence" if message["here"] or not self.is_over:
                self._is_guest_away = not message["here"]
                self._forget_if_done()
            case "error" if message.get("about", "act") == "act":
                if message["code"] in ("unavailable", "rate_limited"):
                    asyncio.get_running_loop().call_later(RETRY_SECONDS, self._send_unanswered)
                else:
                    self._unanswered = None

    def _sit(self, seated: Seated) -> None:
        self.code = seated["code"]
        seat = SavedSeat(self.code, seated["token"], self.link.address.url, self.link.server_id)
        seat = replace(seat, embedded=self._embedded, is_practice="computer" in seated)
        self._events_seen, self._unanswered, self.is_over, self._is_guest_away = 0, None, False, False
        self._save(seat)
        if self._held:
            self._held.release()
        self._held = saved_seats.hold(seat) if self._keep else None

    def _follow(self, update: Update) -> None:
        view, seen = update["view"], self._events_seen
        self._events_seen = len(update["events"]) + (0 if self._is_catching_up else seen)
        self.is_over = view["phase"] == "over"
        if self._unanswered and (self.is_over or self._unanswered[0] != view.get("next")):
            self._unanswered = None
        if self._is_catching_up:
            self._is_catching_up = False
            update["events"] = update["events"][seen:]
            self._send_unanswered()
        is_timed = "clock" in view and view["phase"] in ("setup", "playing")
        self._runs_out_at = time.monotonic() + view["clock"]["left"] if is_timed else None
        if self.seat and not self.seat.opponent and "opponent" in view and view["opponent"]:
            self._save(replace(self.seat, opponent=view["opponent"]["name"]))
        self._forget_if_done()

    def _forget_if_done(self) -> None:
        if self.seat and not self.is_kept:
            self._write(saved_seats.forget, self.seat)

    def _save(self, seat: SavedSeat) -> None:
        self.seat = seat
        self._write(saved_seats.save, seat)

    def _write(self, change: Callable[[SavedSeat], None], seat: SavedSeat) -> None:
        try:
            if self._keep:
                change(seat)
        except Failure as failure:
            self._keep = False
            self.inbox.put_nowait({"type": "trouble", "failure": failure, "is_final": False})

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
