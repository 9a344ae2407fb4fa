"""Events and positions, as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from revolver_client.game.board import Board
from revolver_client.game.event import SeenEvent
from revolver_client.language.words import Words
from revolver_shared import facts
from revolver_shared.wire.actions import HITS_TO_WIN, Action, Kind
from revolver_shared.wire.advice import Advice, Because
from revolver_shared.wire.mansion import EffectKind, Room, RoomNames

Tone = Literal["own", "other", "miss", "hit", "hurt", "chat", "note", "warning", "command", "since"]


class Sentence(NamedTuple):
    """Something to tell the player."""

    text: str
    tone: Tone = "note"
    event: SeenEvent | None = None  # the one that it tells of
    seq: int = 0  # for an event or chat: how many actions there had been by then
    said: int = 0  # for chat: its number, from 1 through the series
    speaker: int | None = None  # and whose it is

    @property
    def turn(self) -> int | None:
        return self.event.turn if self.event else None


class Narrator:
    """Words a board, and the events on it, for its viewer."""

    def __init__(self, say: Words, board: Board) -> None:
        self.say, self.board, self.mansion = say, board, board.mansion

    def room(self, room_id: str | None) -> str:
        room = self.mansion.by_id.get(room_id or "")
        return self.named(room.name) if room else "?"

    def named(self, names: RoomNames) -> str:
        return names.fa if self.say.lang == "fa" and names.fa else names.en

    def number(self, room_id: str | None) -> int:
        return self.mansion.ids.index(room_id) + 1 if room_id in self.mansion.by_id else 0

    def rooms(self, room_ids: Iterable[str | None], last: str = "comma") -> str:
        return self.say.join(map(self.room, room_ids), last)

    def effect_in(self, room_id: str | None) -> EffectKind | None:
        return facts.effect_in(self.mansion, room_id)

    def cost(self, kind: Kind) -> int:
        return self.board.costs.get(kind, 0)

    def advised(self, action: Action, here: str | None) -> str:
        """The action of a player in that room, as one would advise it."""
        effect = self.effect_in(here) if action.kind == "effect" else None
        places = {"room": self.room(action.room), **(self._places(effect) if effect else {})}
        return self.say(f"advice.{effect or action.kind}", **places)

    def events(self, events: Sequence[SeenEvent]) -> list[Sentence]:
        return [sentence._replace(event=event) for event in events for sentence in self.event(event)]

    def event(self, event: SeenEvent) -> Iterator[Sentence]:
        tone: Tone = "own" if event.seat == self.board.viewer else "other"
        if event.kind == "abandon":  # the outcome tells the rest
            if event.called_off and not self.board.is_withdrawn:
                yield Sentence(self.about(event.seat, "call_off.done"), tone)
            return
        if event.by_clock and self.board.days:
            claim = self.about(1 - event.seat, "days.claimed")
            yield Sentence(claim, "other" if tone == "own" else "own")
            return
        if event.by_clock:
            yield Sentence(self.about(event.seat, "event.by_clock"), "warning")
        yield Sentence(self.deed(event), tone)
        yield from self._result(event)

    def deed(self, event: SeenEvent) -> str:
        """What a seat did, or what the clock did for it, without what came of it."""
        if event.ahead and event.seat == self.board.viewer:
            return self.say("ahead.used", room=self.room(event.room))
        key = f"event.clock.{event.kind}" if event.by_clock else f"event.{event.topic}"
        places = {"room": self.room(event.room), "origin": self.room(event.origin)}
        if event.effect:
            places |= self._places(event.effect)
        if event.seat != self.board.viewer and event.room and self.say.has(f"{key}.seen"):
            return self.say(f"{key}.seen", name=self.board.name(event.seat), **places)
        return self.about(event.seat, key, **places)

    def _result(self, event: SeenEvent) -> Iterator[Sentence]:
        target = 1 - event.seat
        if event.effect == "echo" and event.room:
            yield Sentence(self.about(target, "event.found", room=self.room(event.room)), "miss")
        if event.hit:
            yield Sentence(self.about(target, "event.hit"), "hurt" if target == self.board.viewer else "hit")
        elif event.is_a_miss:
            yield Sentence(self.say("event.miss"), "miss")

    def outcome(self) -> str:
        board = self.board
        if board.ending == "called_off":
            return self.say("withdraw.done" if board.is_withdrawn else "call_off.outcome")
        if board.winner is None:
            return self.say("outcome.abandoned")
        key = "won" if board.winner == board.viewer else "watched" if board.viewer is None else "lost"
        outcome = self.say(f"outcome.{key}", name=board.name(board.winner))
        if board.ending == "out_of_time":
            why = self.about(1 - board.winner, "days.outcome" if board.days else "outcome.forfeit")
            return f"{why} {outcome}"
        return outcome

    def status(self) -> Iterator[str]:
        board = self.board
        if board.phase == "over":
            yield self.outcome()
        elif board.active is not None:
            yield self.about(board.active, "status.turn", turn=board.turn, energy=board.energy)
        for seat in board.seats:
            side = board.sides[seat]
            yield self.about(
                seat, "status.side", hits=side.hits_taken, most=HITS_TO_WIN, traps=side.trap_count
            )
            if side.has_charge and not side.charge:
                yield self.say("status.has_charge", name=side.name)
        yield from self.where()

    def strikes(self, seat: int) -> str:
        """The seat's strikes, or that they have been cleared."""
        strikes = self.board.strikes[seat]
        if not strikes:
            return self.about(seat, "status.no_strikes")
        key = "status.strikes" if seat == self.board.viewer else "status.strikes_of"
        return self.say(key, name=self.board.name(seat), strikes=strikes)

    def where(self) -> Iterator[str]:
        for seat in self.board.seats:
            side = self.board.sides[seat]
            if side.room:
                yield self.about(seat, "status.room", room=self.room(side.room))
            if side.traps:
                yield self.about(seat, "status.traps", rooms=self.rooms(side.traps, "and"))
            if side.charge:
                yield self.about(seat, "status.charge", room=self.room(side.charge))
        yield from (self.could_be(seat) for seat in reversed(self.board.seats))
        for seat in reversed(self.board.seats):
            yield from self.traps(seat)
        if self.board.flooded:
            yield self.say("status.flooded", rooms=self.rooms(self.board.flooded, "and"))

    def could_be(self, seat: int) -> str:
        side = self.board.sides[seat]
        if side.could_be is None:
            return self.about(seat, "notebook.off")
        others = [room for room in self.mansion.ids if room not in side.could_be]
        if not others:
            return self.about(seat, "notebook.anywhere")
        if len(others) <= 2 < len(side.could_be):
            return self.about(seat, "notebook.except", rooms=self.rooms(others, "or"))
        key = "notebook.certain" if len(side.could_be) == 1 else "notebook.some"
        return self.about(seat, key, rooms=self.rooms(side.could_be, "or"))

    def traps(self, seat: int) -> Iterator[str]:
        """What the notebook has of the seat's traps, unless they are another's and have been shown."""
        side = self.board.sides[seat]
        if seat != self.board.viewer and not side.has_hidden_traps:
            return
        if side.traps_must_be:
            yield self.about(seat, "notebook.traps_must_be", rooms=self.rooms(side.traps_must_be, "and"))
        doubtful = [room for room in side.traps_could_be if room not in side.traps_must_be]
        clear = [room for room in self.mansion.ids if room not in side.traps_could_be]
        if not clear:
            yield self.about(seat, "notebook.traps_anywhere")
        elif len(clear) <= 2 < len(doubtful):
            yield self.about(seat, "notebook.traps_except", rooms=self.rooms(clear, "or"))
        elif doubtful:
            yield self.about(seat, "notebook.traps_could_be", rooms=self.rooms(doubtful, "or"))

    def effect(self, kind: EffectKind) -> str:
        name = self.say(f"effect.{kind}.name")
        does = self.say(f"effect.{kind}.does", **self._places(kind))
        return self.say("card.effect", effect=name, cost=self.mansion.effects[kind].cost, does=does)

    def card(self, room: Room) -> Iterator[str]:
        floor = self.say(f"floor.{room.floor}")
        yield self.say("card.title", number=self.number(room.id), room=self.room(room.id), floor=floor)
        yield self.say("card.move", rooms=self.rooms(room.move))
        yield self.say("card.shoot", rooms=self.rooms(room.shoot))
        effect = self.effect_in(room.id)
        yield self.effect(effect) if effect else self.say("card.no_effect")

    def hint(self, advice: Advice) -> str:
        action = self.advised(Action.from_json(advice["action"]), self.board.room)
        return self.say("hint.line", action=action, why=self.because(advice.get("because", ()))).strip()

    def because(self, points: Because) -> str:
        """A reason, as it is told to the player who chooses."""
        sentences = []
        for point in points:
            plan = [
                self.advised(Action.from_json(each["action"]), each["origin"])
                for each in point.get("plan", ())
            ]
            sentences.append(
                self.say(
                    f"because.{point['kind']}",
                    room=self.room(point.get("room")),
                    origin=self.room(point.get("origin")),
                    rooms=self.rooms(point.get("rooms", ()), "or"),
                    plan=self.say.join(plan, "then"),
                    count=point.get("count", 0),
                    most=point.get("most", 0),
                    chance=point.get("chance", 0),
                )
            )
        return " ".join(sentences)

    def why_not(self, reason: str, action: Action | None) -> str:
        if not self.say.has(key := f"reason.{reason}"):
            return self.say("error.illegal_action")
        kind, room = action or Action("end_turn")
        return self.say(
            key,
            here=self.room(self.board.room),
            room=self.room(room),
            cost=self.cost(kind),
            energy=self.board.energy,
        )

    def about(self, seat: int, key: str, **details: object) -> str:
        """The sentence's `you` or `them`, whichever the seat is to the viewer."""
        return self.say(
            f"{key}.{'you' if seat == self.board.viewer else 'them'}", name=self.board.name(seat), **details
        )

    def _places(self, kind: EffectKind) -> dict[str, str]:
        effect = self.mansion.effects[kind]
        floor = self.say(f"floor.{effect.floor or 'upper'}")
        return {"target": self.room(effect.room), "into": self.room(effect.into), "floor": floor}
