"""A server inside the player's own process. Each has its own folder, so that any number can run at once."""

import logging
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from revolver_client.files.home import home
from revolver_client.files.saved_seats import Embedded
from revolver_server.app import RunningServer
from revolver_server.settings import Settings
from revolver_server.store.folder import hold
from revolver_server.store.games import ABANDONED_LASTS
from revolver_shared.failure import Failure

LOOPBACK = "127.0.0.1"
SPARE_PORTS = 100
FOLDER_PREFIX = "table-"

logging.getLogger().addHandler(logging.NullHandler())  # nothing may write over the screen


def new_folder(data: Path | None) -> Path:
    parent = (data or home()).absolute() / "embedded"
    _clear_out(parent)
    return parent / f"{FOLDER_PREFIX}{secrets.token_hex(5)}"


def remembered(settings: Settings, server: RunningServer) -> Embedded:
    return Embedded(
        str(settings.data),
        settings.host,
        server.port,
        settings.password,
        settings.discovery,
        settings.public_address,
    )


def settings_of(own: Embedded) -> Settings:
    """On its old port, if that is free."""
    return Settings(
        Path(own.folder),
        own.host,
        own.port,
        SPARE_PORTS,
        password=own.password,
        discovery=own.discovery,
        public_address=own.public_address,
    )


def _clear_out(parent: Path) -> None:
    """Remove the folders whose games have all had time to expire."""
    with suppress(OSError):
        for folder in parent.glob(f"{FOLDER_PREFIX}*"):
            touched = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if touched < time.time() - ABANDONED_LASTS:
                with suppress(Failure):
                    hold(folder).release()
                    shutil.rmtree(folder)
