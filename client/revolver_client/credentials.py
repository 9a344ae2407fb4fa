"""What the files keep of a seat, and a connection needs."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the first screen need not wait for pydantic
    from revolver_shared.requests import Resume


@dataclass(frozen=True)
class Credentials:
    """What returns a player to a seat."""

    code: str
    token: str = field(repr=False)
    server_id: str = ""

    @property
    def request(self) -> "Resume":
        return {"type": "resume", "code": self.code, "token": self.token}
