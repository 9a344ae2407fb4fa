"""The server's password, and the limit on guessing it, a code or a token."""

from collections.abc import Iterator
from contextlib import contextmanager

from revolver_server.allowance import rate_limited
from revolver_server.tables.dealer import Client
from revolver_shared.environment import password_readings
from revolver_shared.wire.errors import Refused
from revolver_shared.wire.protocol import same_secret

_WRONG_GUESSES = ("no_such_game", "bad_token", "wrong_password", "bad_link")


@contextmanager
def guess(client: Client, right_always_passes: bool = False) -> Iterator[None]:
    """Counts a wrong code, token or password. Past the limit, a guess learns nothing."""
    guesses = client.allowance.wrong_guesses
    if guesses.is_empty() and not right_always_passes:
        raise rate_limited()
    try:
        yield
    except Refused as refused:
        if refused.frame["code"] in _WRONG_GUESSES and not guesses.take():
            raise rate_limited() from None
        raise
    if guesses.is_empty() and not right_always_passes:  # used up meanwhile, by guesses made side by side
        raise rate_limited()


def check_password(client: Client, password: str, offered: str | None) -> None:
    with guess(client):
        if not any(same_secret(offered or "", each) for each in password_readings(password)):
            raise Refused("wrong_password", "This server needs its password.")
