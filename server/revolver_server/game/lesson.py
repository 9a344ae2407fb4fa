"""Short games on the real rules and the standard mansion, with both sides' actions laid down."""

from typing import NamedTuple

from revolver_shared.wire.actions import Action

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

_SECOND = Lesson(
    pupil=(
        Task("effects.start", Action("start", "basement")),
        Task("effects.charge", Action("effect", "kitchen")),
        Task("effects.slip_away", Action("move", "library")),
        Task("effects.wait", Action("end_turn")),
        Task("effects.trapdoor", Action("effect")),
        Task("effects.to_the_hall", Action("move", "hall")),
        Task("effects.end_turn", Action("end_turn")),
        Task("effects.to_the_balcony", Action("move", "balcony")),
        Task("effects.jump", Action("effect")),
        Task("effects.listen", Action("listen")),
        Task("effects.stay", Action("end_turn")),
        Task("effects.second_wind", Action("effect")),
        Task("effects.listen_again", Action("listen")),
        Task("effects.to_the_bedroom", Action("move", "bedroom")),
        Task("effects.flood", Action("effect")),
    ),
    tutor=(
        Action("start", "kitchen"),
        Action("effect"),
        Action("move", "bedroom"),
        Action("shoot", "hall"),
        Action("retreat", "kitchen"),
        Action("end_turn"),
        Action("move", "dining_room"),
        Action("end_turn"),
        Action("answer", "kitchen"),
        Action("move", "basement"),
        Action("end_turn"),
        Action("answer", "library"),
    ),
)

LESSONS = {1: _FIRST, 2: _SECOND}
