"""Who a connection speaks for, and the tokens that follow from that."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

TOKEN_LENGTH = 48


@dataclass(slots=True, eq=False, repr=False)
class Identity:
    """A player, on one of their devices."""

    player: str
    name: str
    device: int
    key: str
    is_admitted: bool  # it has given the server's present password, or there is none
    has_alerts: bool = False

    def token_for(self, code: str, seat: int) -> str:
        """The device's own token for a seat. It is the same each time, so the server stores only one."""
        seat_on_device = f"seat {code} {seat} {self.device}".encode()
        return hmac.new(self.key.encode(), seat_on_device, "sha256").hexdigest()[:TOKEN_LENGTH]


def new_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2)


def next_token(token: str) -> str:
    """A seat's token in the rematch. The server keeps only its hash, and can give it again all the same."""
    return hashlib.sha256(f"rematch {token}".encode()).hexdigest()[:TOKEN_LENGTH]
