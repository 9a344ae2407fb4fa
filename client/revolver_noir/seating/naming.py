"""Asks for a name."""

from revolver_client.front_end import FrontEnd
from revolver_noir.process.arguments import valid_name
from revolver_shared.failure import Failure


async def ask_for_name(front: FrontEnd, question: str, offered: str) -> str | None:
    """None for going back. A name that cannot be used is asked for again."""
    asked = question
    while typed := await front.ask(asked, offered):
        try:
            return valid_name(typed)
        except ValueError:
            asked = f"{front.say.failure(Failure('bad_name'))} {question}"
    return None
