"""The way in which a whole command fails."""


class Failure(Exception):
    """A command cannot go on. `cause` is a sentence under `[failure]`, which `facts` fill."""

    def __init__(self, cause: str, **facts: object) -> None:
        super().__init__(cause, facts)
        self.cause, self.facts = cause, facts
