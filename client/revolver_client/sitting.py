"""A game as this player has been shown it so far. The screen and the line mode both sit on this."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from revolver_client.board import Board, is_forfeit
from revolver_client.narration import Line, Narrator
from revolver_client.replay import Replay, save_record
from revolver_client.session import LinkNews, News, Session
from revolver_client.tutorial import Lesson
from revolver_client.words import Words
from revolver_shared.actions import Action, Kind
from revolver_shared.errors import Failure
from revolver_shared.events import Event
from revolver_shared.mansion import mansion_adapter
from revolver_shared.messages import Error, Seated, Update, Watching
from revolver_shared.text import LONGEST_CHAT, is_blank
from revolver_shared.view import Clock

LONGEST_LOG = 5_000
ASIDES = ("why_not", "note", "hint", "error")  # answers to this player, which are no part of the story
OWED: tuple[Kind, ...] = ("start", "answer", "retreat")


class Sitting:
    def __init__(
        self, say: Words, session: Session, invitation: Sequence[Line], lessons: Sequence[Lesson]
    ) -> None:
        self.say, self.session, self.invitation, self.lessons = say, session, invitation, lessons
        self.is_linked = True
        self._asked: str | None = None

    def _sit(self, news: Seated | Watching) -> Iterator[Line]:
        try:
            mansion = mansion_adapter().validate_python(news["mansion"])
        except ValidationError:
            raise Failure("other_protocol", address=self.session.link.address) from None
        seated = news if news["type"] == "seated" else None
        self.board = Board(mansion, seated["seat"] if seated else None, {})
        self.code = news["code"]
        self.computer = seated.get("computer") if seated else None
        self.log: list[Line] = []
        self.events: list[Event] = []  # of the latest update
        self.sent: Action | None = None
        self.hint: Action | None = None
        self.clock: Clock | None = None
        self.replay: Replay | None = None
        self.away: set[int] = set()
        self.rematch_offers: set[int] = set()
        self._score = seated.get("score", (0, 0)) if seated else (0, 0)
        self._legal: list[Action] = []
        self._number, self._seq, self._turn = 1, -1, 0
        self._is_stuck = False
        if seated and "stands_in_for" in seated:
            yield Line(self.say("table.stand_in"), "warning")

    async def begin(self) -> None:
        """Take in the first frames, so that there is something to show."""
        while True:
            news = await self.session.inbox.get()
            self.apply(news)
            if news["type"] == "update":
                return

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.say, self.board)

    @property
    def lesson(self) -> Lesson | None:
        is_due = self.board.phase != "over" and self._number <= len(self.lessons)
        return self.lessons[self._number - 1] if is_due else None

    @property
    def legal(self) -> list[Action]:
        """What may be sent now. Nothing may, while an action waits for its answer."""
        if self.sent or not self.is_linked:
            return []
        return [action for action in self._legal if not self.lesson or self.lesson.allows(action)]

    @property
    def is_my_move(self) -> bool:
        return any(action.kind != "resign" for action in self.legal)

    @property
    def owed(self) -> Kind | None:
        """The kind of action that must come before any other."""
        return next((action.kind for action in self.legal if action.kind in OWED), None)

    @property
    def score(self) -> tuple[int, int]:
        return self._score[0] + (self.board.winner == 0), self._score[1] + (self.board.winner == 1)

    def rooms_for(self, kind: Kind) -> list[str]:
        return [action.room for action in self.legal if action.kind == kind and action.room]

    def act(self, action: Action) -> None:
        """Send a legal action. For any other, the reason comes back as news."""
        if action in self.legal:
            self.sent, self.hint = action, None
            self.session.act(self._number, action)
        elif not self.is_linked:
            self.refuse("link.not_now")
        elif self.sent:
            self.refuse("link.in_flight")
        elif self.lesson and self.is_my_move:
            self.refuse("lesson.not_now")
        else:
            self.ask("why_not", action=action.to_json())

    def chat(self, text: str) -> None:
        if len(text) > LONGEST_CHAT:
            self.refuse("chat.too_long", most=LONGEST_CHAT)
        elif not is_blank(text):
            self.ask("chat", text=text)

    def ask(self, request: str, **fields: object) -> None:
        """Send anything but an action. `is_asking` until its answer has been applied."""
        if not self.is_linked:
            return self.refuse("link.not_now")
        self._asked = request
        self.session.send({"type": request, **fields})

    @property
    def is_asking(self) -> bool:
        return self._asked is not None

    def apply(self, news: News) -> list[Line]:
        """What there is to say about it. Raises `Failure` when the sitting cannot go on."""
        if self._answers(news):
            self._asked = None
        lines = list(self._take(news))
        if news["type"] not in ASIDES:
            self.log += lines
            del self.log[:-LONGEST_LOG]
        return lines

    def _answers(self, news: News) -> bool:
        if news["type"] in ("chat", "rematch"):
            return news["type"] == self._asked and news.get("seat") == self.board.viewer
        return news["type"] in ("error", "link", "note", "seated") or news["type"] == self._asked

    def _take(self, news: News) -> Iterator[Line]:
        say = self.say
        match news["type"]:
            case "seated" | "watching":
                yield from self._sit(news)
            case "update":
                yield from self._update(news)
            case "error":
                yield from self._error(news)
            case "why_not":
                action = Action.from_json(news["action"])
                yield Line(self.narrator.why_not(news["reason"] or "", action), "warning")
            case "presence":
                yield from self._presence(news["seat"], news["here"])
            case "chat":
                yield Line(
                    say("chat.line", name=self.board.name(news["seat"]), text=news["text"][:LONGEST_CHAT]),
                    "chat",
                )
            case "rematch":
                self.rematch_offers.add(news["seat"])
                key = "rematch.offered" if news["seat"] == self.board.viewer else "rematch.asked"
                yield Line(say(key, name=self.board.name(news["seat"])))
            case "hint" if news["seq"] == self._seq:
                self.hint = Action.from_json(news["action"])
                yield Line(self.narrator.hint(news))
            case "record":
                yield from self._keep(news["record"])
            case "link":
                yield self._relink(news)
            case "trouble":
                if news["is_final"]:
                    raise news["failure"]
                yield Line(say("link.unsaved", cause=say.failure(news["failure"])), "warning")
            case "note":
                yield Line(news["text"], "warning")

    def _update(self, update: Update) -> Iterator[Line]:
        before, view = self.board, update["view"]
        self.board = Board.of_view(before.mansion, before.viewer, view)
        if self.computer:
            self.board = self.board.renamed(1, self.say("computer"))
        if "legal" in view:
            if view["next"] != self._number or view["phase"] == "over":
                self.sent, self._is_stuck = None, False
            self._legal, self._number = list(map(Action.from_json, view["legal"])), view["next"]
        self._seq, self.hint = update["seq"], None
        self.clock = view.get("clock")
        self.events = list(map(Event.from_json, update["events"]))
        self.board = self.board._replace(is_forfeit=before.is_forfeit or is_forfeit(self.events))
        if before.phase == "waiting" and len(self.board.sides) == 2:
            first, second = map(self.board.name, self.board.seats)
            level = self.computer and self.say(f"level.{self.computer}")
            yield Line(
                self.say("table.computer" if level else "table.met", first=first, second=second, level=level)
            )
        narrator = self.narrator
        for event in self.events:
            yield from (line._replace(turn=self._turn) for line in narrator.event(event))
            self._turn += event.kind in ("toss", "end_turn")
        yield from self._warn_of_strikes()
        if self.board.phase == "over" and before.phase != "over":
            yield Line(narrator.outcome())
            if self.lessons and self._number > len(self.lessons) and self.board.winner == self.board.viewer:
                yield Line(self.say("lesson.done"))
        if self.board.phase == "over" and not self.replay:
            self.ask("record")

    def _warn_of_strikes(self) -> Iterator[Line]:
        seat = self.board.viewer
        ran_out = any(event.by_clock and event.seat == seat for event in self.events[-3:])
        strikes = self.clock["strikes"][seat] if self.clock and seat is not None else 0
        if ran_out and strikes and self.board.phase != "over":
            yield Line(self.say("status.strikes", strikes=strikes), "warning")

    def _error(self, error: Error) -> Iterator[Line]:
        code, action = error["code"], self.sent
        if error.get("about", "act") == "act":
            if code in ("unavailable", "rate_limited") and self.sent:  # the session tries again
                if not self._is_stuck:
                    yield Line(self.say(f"link.{code}"), "warning")
                self._is_stuck = True
                return
            self.sent = None
        if code == "illegal_action":
            yield Line(self.narrator.why_not(error.get("reason", ""), action), "warning")
        else:
            yield Line(
                self.say(f"error.{code}") if self.say.has(f"error.{code}") else error["message"], "warning"
            )

    def _relink(self, news: LinkNews) -> Line:
        self.is_linked, self.away, self.rematch_offers = news["is_up"], set(), set()
        if self.is_linked:
            return Line(self.say("link.back"))
        if "failure" in news:
            return Line(self.say.failure(news["failure"]), "warning")
        return Line(self.say("table.closed" if self.board.phase == "over" else "link.lost"), "warning")

    def _presence(self, seat: int, here: bool) -> Iterator[Line]:
        self.away = self.away - {seat} if here else self.away | {seat}
        self.rematch_offers.discard(seat)
        key = "back" if here else "left" if self.board.phase == "over" else "away"
        yield Line(self.say(f"presence.{key}", name=self.board.name(seat)))

    def _keep(self, record: dict[str, Any]) -> Iterator[Line]:
        try:
            self.replay = Replay(self.say, record, self.session.link.address)
            if not self.lessons:
                yield Line(self.say("replay.saved", path=save_record(record, self.code)))
        except Failure as failure:
            yield Line(self.say.failure(failure), "warning")

    def refuse(self, key: str, **facts: object) -> None:
        self._asked = "note"
        self.session.inbox.put_nowait({"type": "note", "text": self.say(key, **facts)})
