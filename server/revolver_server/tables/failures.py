"""Logs what went wrong inside the server, without giving away a secret."""

import logging
import traceback

log = logging.getLogger(__name__)


def log_failure(what: str, error: BaseException) -> None:
    """The error's kind and place. Its text is left out, since that may quote a token or a room."""
    place = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("%s failed: %s\n%s", what, type(error).__name__, place)
