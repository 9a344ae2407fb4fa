"""A short game on the real rules, with both sides' actions laid down. The pupil wins the toss."""

from typing import NamedTuple

from revolver_shared.actions import Action


class Instruction(NamedTuple):
    """The action that the pupil is to play next."""

    topic: str  # under [lesson] in the sentences
    action: Action  # without a room where any will do

    def allows(self, action: Action) -> bool:
        return action.kind == "resign" or self.action in (action, Action(action.kind))


LESSON = (
    Instruction("start", Action("start", "dining_room")),
    Instruction("set_trap", Action("set_trap")),
    Instruction("move", Action("move", "foyer")),
    Instruction("end_turn", Action("end_turn")),
    Instruction("answer", Action("answer")),
    Instruction("effect", Action("effect")),
    Instruction("shoot", Action("shoot", "kitchen")),
    Instruction("retreat", Action("retreat", "balcony")),
    Instruction("end_again", Action("end_turn")),
    Instruction("listen", Action("listen")),
    Instruction("detonate", Action("detonate", "dining_room")),
)

TUTOR = (
    Action("start", "bedroom"),
    Action("listen"),
    Action("move", "kitchen"),
    Action("end_turn"),
    Action("answer", "bedroom"),
    Action("move", "dining_room"),
    Action("end_turn"),
    Action("answer", "foyer"),
)
