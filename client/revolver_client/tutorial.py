"""A short game on the real rules, with both sides' actions laid down. The pupil wins the toss."""

from typing import NamedTuple

from revolver_client.session import Session
from revolver_shared.actions import Action


class Lesson(NamedTuple):
    topic: str  # under [lesson] in the locales
    action: Action  # without a room where any will do

    def allows(self, action: Action) -> bool:
        return action.kind == "resign" or self.action in (action, Action(action.kind))


LESSONS = (
    Lesson("start", Action("start", "dining_room")),
    Lesson("set_trap", Action("set_trap")),
    Lesson("move", Action("move", "foyer")),
    Lesson("end_turn", Action("end_turn")),
    Lesson("answer", Action("answer")),
    Lesson("effect", Action("effect")),
    Lesson("shoot", Action("shoot", "kitchen")),
    Lesson("retreat", Action("retreat", "balcony")),
    Lesson("end_again", Action("end_turn")),
    Lesson("listen", Action("listen")),
    Lesson("detonate", Action("detonate", "dining_room")),
)

_TUTOR = (
    Action("start", "bedroom"),
    Action("listen"),
    Action("move", "kitchen"),
    Action("end_turn"),
    Action("answer", "bedroom"),
    Action("move", "dining_room"),
    Action("end_turn"),
    Action("answer", "foyer"),
)


async def play_tutor(session: Session) -> None:
    while not session.is_over:
        news = await session.inbox.get()
        if news["type"] == "update" and "legal" in (view := news["view"]):
            for action in _TUTOR[view["next"] - 1 : view["next"]]:
                if action.to_json() in view["legal"]:
                    session.act(view["next"], action)
