"""For values that many games share."""

from typing import Any, NoReturn


class ReadOnly(dict[str, Any]):
    """Unlike a mapping proxy, it is encoded as JSON without being copied first."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain dictionary."""
        return dict, (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("it is shared between games, and cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse
