"""The menu of what may be typed now. A cost comes before its actions, so that no two numbers meet."""

from collections.abc import Sequence

from revolver_client.game.narration import Narrator
from revolver_client.game.state import GameState
from revolver_client.language.folding import fold
from revolver_shared.actions import Kind


def offers(state: GameState) -> str:
    say, by_cost = state.say, dict[int, list[str]]()
    for kind in dict.fromkeys(action.kind for action in state.legal if action.kind != "resign"):
        cost = 0 if state.instruction else state.narrator.cost(kind)  # a lesson has just said it
        by_cost.setdefault(cost, []).append(_offer(state, kind))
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


def _offer(state: GameState, kind: Kind) -> str:
    say, narrator = state.say, state.narrator
    words = [say(f"lines.typed.{kind}")]
    if kind == "effect" and (effect := narrator.effect_in(state.board.room)):
        words.append(say(f"lines.typed.{effect}"))
    if rooms := state.rooms_for(kind):
        words.append(room_choices(narrator, rooms))
    return " ".join(words)
