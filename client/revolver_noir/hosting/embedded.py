"""A server inside the player's own process. Each has its own folder, so that any number can run at once."""

import logging
import os
import secrets
from pathlib import Path, PureWindowsPath

from revolver_client.files.home import home
from revolver_client.files.saved_seats import Embedded
from revolver_server.app import RunningServer
from revolver_server.settings import Settings
from revolver_server.store.folder import DATABASE
from revolver_shared.failure import Failure
from revolver_shared.text import printable
from revolver_web.site import site

LOOPBACK = "127.0.0.1"
SPARE_PORTS = 100
FOLDER_PREFIX = "table-"

logging.getLogger().addHandler(logging.NullHandler())  # nothing may write over the screen


def new_folder(data: Path | None) -> Path:
    return (data or home()).absolute() / "embedded" / f"{FOLDER_PREFIX}{secrets.token_hex(5)}"


def remembered(settings: Settings, server: RunningServer) -> Embedded:
    return Embedded(
        str(settings.data),
        settings.host,
        server.port,
        settings.password,
        settings.discovery,
        settings.public_address,
    )


def settings_of(own: Embedded, data: Path | None) -> Settings:
    """On its old port, if that is free."""
    return Settings(
        _folder_of(own, data),
        printable(own.host),
        own.port,
        SPARE_PORTS,
        password=own.password,
        discovery=own.discovery,
        public_address=own.public_address,
        site=site,
    )


def _folder_of(own: Embedded, data: Path | None) -> Path:
    """Under `data` or the home, since either may have been moved or copied, or else where it was."""
    parts = PureWindowsPath(own.folder).parts  # it reads both systems' paths
    tails = [Path(*parts[start:]) for start in reversed(range(len(parts)))]
    moved = [root / tail for root in (data, home()) if root for tail in tails]
    for folder in (*moved, Path(own.folder)):
        if os.path.isfile(folder / DATABASE):  # noqa: PTH113 (this one never raises)
            return folder.absolute()
    raise Failure("folder_gone", path=printable(own.folder))
