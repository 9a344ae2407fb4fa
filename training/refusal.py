"""The way in which a command fails."""


class Refusal(Exception):
    """A command cannot go on. The message names a cause that its user can put right."""
