"""`restore`: puts a backup in place of a stopped server's games."""

import sys
from pathlib import Path

from revolver_client.language.words import Words
from revolver_noir.process.options import Options
from revolver_noir.process.signals import interruptible
from revolver_server.store.backup import restore
from revolver_server.store.folder import DATABASE
from revolver_shared.failure import Failure

STANDARD_INPUT = Path("/dev/stdin")  # on Linux, a link to the file after `<`


async def run(options: Options, say: Words) -> None:
    file, is_streamed = options.file, str(options.file) == "-"
    if is_streamed and sys.stdin is None:  # closed by the shell
        raise Failure("bad_backup")
    try:
        if file.is_dir():  # such as one that a restore has set aside
            file /= DATABASE
        with interruptible(), sys.stdin.buffer if is_streamed else file.open("rb") as backup:
            games, aside = restore(options.server_data, backup, STANDARD_INPUT if is_streamed else file)
    except OSError as error:
        raise Failure("unreadable_file", path=file, detail=error.strerror) from None
    except Failure as failure:
        if failure.cause in ("newer_file", "not_our_database"):  # these name the copy that was checked
            raise Failure(failure.cause, path=file) from None
        raise
    print(say("operator.games_in_backup", count=games), file=sys.stderr)
    print(say("operator.replaced", path=aside) if aside else say("operator.restored"), file=sys.stderr)
