"""`restore`: puts a backup in place of a stopped server's games."""

import sys

from revolver_client.language.words import Words
from revolver_noir.interruption import interruptible
from revolver_noir.options import Options
from revolver_server.store.backup import restore
from revolver_shared.failure import Failure


async def run(options: Options, say: Words) -> None:
    file = options.file
    if str(file) == "-" and sys.stdin is None:  # closed by the shell
        raise Failure("bad_backup")
    try:
        with interruptible(), sys.stdin.buffer if str(file) == "-" else file.open("rb") as backup:
            aside = restore(options.server_data, backup)
    except OSError as error:
        raise Failure("unreadable_file", path=file, detail=error.strerror) from None
    print(say("operator.replaced", path=aside) if aside else say("operator.restored"), file=sys.stderr)
