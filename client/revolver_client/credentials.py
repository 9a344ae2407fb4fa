"""What the files keep of a player and of a seat, and a connection needs."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the first screen need not wait for pydantic
    from revolver_shared.wire.requests import Resume


@dataclass(frozen=True)
class PlayerKey:
    """What makes a connection a player's."""

    id: str
    key: str = field(repr=False)
    url: str  # where its server is known to be; anywhere else, a relayed proof is not enough


@dataclass(frozen=True)
class Credentials:
    """What returns a player to a seat: its token, its owner's key, or both."""

    code: str
    token: str = field(repr=False)
    server_id: str = ""
    player: PlayerKey | None = None
    seat: int | None = None

    @property
    def request(self) -> "Resume":
        request: Resume = {"type": "resume", "code": self.code}
        if self.token:
            request["token"] = self.token
        if self.seat is not None:
            request["seat"] = self.seat
        return request
