"""Events and positions, as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from revolver_client.game.board import Board
from revolver_client.language.words import Words
from revolver_shared import facts
from revolver_shared.actions import HITS_TO_WIN, Action, Kind
from revolver_shared.advice import Advice
from revolver_shared.events import Event
from revolver_shared.mansion import EffectKind, Room, RoomNames

Tone = Literal["own", "other", "miss", "hit", "hurt", "chat", "note", "warning", "command", "since"]


class Sentence(NamedTuple):
    """Something to tell the player."""

    text: str
    tone: Tone = "note"
    turn: int | None = None  # set for the game's own events
    event: Event | None = None  # the one that it tells of
    seq: int = 0  # for an event or chat: how many actions there had been by then
    said: int = 0  # for chat: its number, from 1 through the series
    speaker: int | None = None  # and whose it is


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
        return facts.cost(self.mansion, self.board.room, kind)

    def advised(self, action: Action, here: str | None) -> str:
        """The action of a player in that room, as one would advise it."""
        effect = self.effect_in(here) if action.kind == "effect" else None
        places = {"room": self.room(action.room), **(self._places(effect) if effect else {})}
        return self.say(f"advice.{effect or action.kind}", **places)

    def events(self, events: Sequence[Event]) -> list[Sentence]:
        """The events that led up to this board, each with its turn."""
        return [
            sentence._replace(turn=turn, event=event)
            for turn, event in facts.with_turns(events, self.board.turn)
            for sentence in self.event(event)
        ]

    def event(self, event: Event) -> Iterator[Sentence]:
        effect = facts.effect_used(self.mansion, event)
        key = f"event.{effect or event.kind}"
        if event.called_off and not self.board.is_withdrawn:
            tone: Tone = "own" if event.seat == self.board.viewer else "other"
            yield Sentence(self.about(event.seat, "call_off.done"), tone)
        if not self.say.has(f"{key}.you"):  # the outcome tells of an abandoned game
            return
        places = {"room": self.room(event.room), "origin": self.room(event.origin)}
        if effect:
            places |= self._places(effect)
        if event.by_clock:
            yield Sentence(self.about(event.seat, "event.by_clock"), "warning")
        if event.seat == self.board.viewer:
            yield Sentence(self.say(f"{key}.you", **places), "own")
        else:
            form = "seen" if event.room and self.say.has(f"{key}.seen") else "them"
            yield Sentence(self.say(f"{key}.{form}", name=self.board.name(event.seat), **places), "other")
        if effect == "echo" and event.room:
            yield Sentence(self.about(1 - event.seat, "event.found", **places), "miss")
        if event.hit:
            yield Sentence(
                self.about(1 - event.seat, "event.hit"),
                "hurt" if 1 - event.seat == self.board.viewer else "hit",
            )
        elif event.hit is not None and event.kind != "effect":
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
            return f"{self.about(1 - board.winner, 'outcome.forfeit')} {outcome}"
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

    def effect(self, kind: EffectKind) -> str:
        name, does = (
            self.say(f"effect.{kind}.name"),
            self.say(f"effect.{kind}.does", **self._places(kind)),
        )
        return self.say("card.effect", effect=name, cost=self.mansion.effects[kind].cost, does=does)

    def card(self, room: Room) -> Iterator[str]:
        floor = self.say(f"floor.{room.floor}")
        yield self.say("card.title", number=self.number(room.id), room=self.room(room.id), floor=floor)
        yield self.say("card.move", rooms=self.rooms(room.move))
        yield self.say("card.shoot", rooms=self.rooms(room.shoot))
        effect = self.effect_in(room.id)
        yield self.effect(effect) if effect else self.say("card.no_effect")

    def hint(self, advice: Advice) -> str:
        action = Action.from_json(advice["action"])
        why, effect = advice.get("reason") or advice.get("why"), self.effect_in(action.room)
        name = self.say(f"effect.{effect}.name") if effect else ""
        because = self.say(f"hint.{why}", chance=advice.get("chance", 0), effect=name) if why else ""
        return self.say("hint.line", action=self.advised(action, self.board.room), why=because).strip()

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
