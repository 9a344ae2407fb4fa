"""The menu of what may be typed now. A cost comes before its actions, so that no two numbers meet."""

from collections.abc import Sequence

from revolver_client.game.narration import Narrator
from revolver_client.game.state import GameState, rooms_for
from revolver_client.language.folding import fold
from revolver_client.plain.parser import Unclear
from revolver_shared.wire.actions import Action, Kind


def offers(state: GameState) -> str:
    """A lesson says the costs itself."""
    return menu_of(state.narrator, state.legal, with_costs=not state.choices.instruction)


def menu_of(narrator: Narrator, legal: Sequence[Action], with_costs: bool = True) -> str:
    say, by_cost = narrator.say, dict[int, list[str]]()
    for kind in dict.fromkeys(action.kind for action in legal if action.kind != "resign"):
        cost = narrator.cost(kind) if with_costs else 0
        by_cost.setdefault(cost, []).append(_offer(narrator, kind, rooms_for(kind, legal)))
    groups = []
    for cost in sorted(by_cost, key=lambda cost: (cost == 0, cost)):
        listed = say("list.semicolon").join(by_cost[cost])
        is_all_free = not cost and len(by_cost) == 1
        groups.append(
            listed if is_all_free else say("lines.paid" if cost else "lines.free", cost=cost, offers=listed)
        )
    groups[1:] = [group[0].upper() + group[1:] for group in groups[1:]]
    return say("lines.you_can", offers=". ".join(groups))


def room_choices(narrator: Narrator, rooms: Sequence[str]) -> str:
    """A room's number is given only where its name would not do."""
    names = [fold(narrator.room(room)) for room in narrator.mansion.ids]

    def spoken(room: str) -> str:
        name = narrator.room(room)
        return f"{name} {narrator.number(room)}" if names.count(fold(name)) > 1 else name

    return narrator.say.join(map(spoken, rooms), "or")


def _offer(narrator: Narrator, kind: Kind, rooms: Sequence[str]) -> str:
    say = narrator.say
    words = [say(f"lines.typed.{kind}")]
    if kind == "effect" and (effect := narrator.effect_in(narrator.board.room)):
        words.append(say(f"lines.typed.{effect}"))
    if rooms:
        words.append(room_choices(narrator, rooms))
    return " ".join(words)


def clarification(narrator: Narrator, line: str, unclear: Unclear, may_ask: bool) -> str:
    """Why a line was not acted on, and what it may have meant."""
    why, choices, _ = unclear
    say = narrator.say
    if why in ("unknown", "which_verb"):
        names = say.join((say(f"lines.typed.{verb}") for verb in choices), "or")
    else:
        names = room_choices(narrator, choices)
    key: str = why if choices or why in ("too_long", "question", "not_utf8") else "no_idea"
    if why == "which_room" and may_ask:
        key = "ask_room"
    return say(f"lines.unclear.{key}", line=line.strip()[:60], choices=names)
