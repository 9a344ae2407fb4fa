"""`backup`: copies a server's games to a file, or to standard output."""

import os
import sys
import tempfile
from pathlib import Path

from revolver_client.language.words import Words
from revolver_noir.options import Options
from revolver_server.store.backup import back_up
from revolver_shared.failure import Failure


async def run(options: Options, say: Words) -> None:
    if str(options.file) == "-":
        back_up(options.server_data, sys.stdout.buffer)
    else:
        _back_up_to(options.file, options.server_data)
    print(say("operator.backed_up"), file=sys.stderr)


def _back_up_to(file: Path, data: Path) -> None:
    if file.exists():
        raise Failure("file_exists", path=file)
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, "backup")
            draft.touch(0o600)
            with draft.open("wb") as out:
                back_up(data, out)
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
    except OSError as error:
        raise Failure("unwritable_file", path=file, detail=error.strerror) from None
