"""Short games on the real rules and the standard mansion, with both sides' actions laid down."""

from typing import NamedTuple

from revolver_shared.actions import Action

PUPIL_SEAT = 0  # who wins the toss


class Task(NamedTuple):
    """The action that the pupil is to play next."""

    topic: str  # under [lesson] in the sentences
    action: Action  # without a room where any will do

    def allows(self, action: Action) -> bool:
        return action.kind == "resign" or self.action in (action, Action(action.kind))


class Lesson(NamedTuple):
    """Each side's actions, in the order of their numbers."""

    pupil: tuple[Task, ...]
    tutor: tuple[Action, ...]


_FIRST = Lesson(
    pupil=(
        Task("start", Action("start", "dining_room")),
        Task("set_trap", Action("set_trap")),
        Task("move", Action("move", "foyer")),
        Task("end_turn", Action("end_turn")),
        Task("answer", Action("answer")),
        Task("effect", Action("effect")),
        Task("shoot", Action("shoot", "kitchen")),
        Task("retreat", Action("retreat", "balcony")),
        Task("end_again", Action("end_turn")),
        Task("listen", Action("listen")),
        Task("detonate", Action("detonate", "dining_room")),
    ),
    tutor=(
        Action("start", "bedroom"),
        Action("listen"),
        Action("move", "kitchen"),
        Action("end_turn"),
        Action("answer", "bedroom"),
        Action("move", "dining_room"),
        Action("end_turn"),
        Action("answer", "foyer"),
    ),
)

LESSONS = {1: _FIRST}
