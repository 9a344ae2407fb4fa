"""`backup`: copies a server's games to a file, or to standard output."""

import sys
from pathlib import Path

from revolver_client.language.words import Words
from revolver_noir.process.options import Options
from revolver_noir.process.signals import interruptible
from revolver_server.store.backup import back_up_to_file, back_up_to_stream
from revolver_shared.failure import Failure


async def run(options: Options, say: Words) -> None:
    with interruptible():
        if str(options.file) == "-":
            # Unbuffered, or what a signal left in the buffer would stall again at the exit.
            with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as out:
                back_up_to_stream(options.server_data, out)
        else:
            _back_up_to(options.file, options.server_data)
    print(say("operator.backed_up"), file=sys.stderr)


def _back_up_to(file: Path, data: Path) -> None:
    try:
        if file.exists():
            raise Failure("file_exists", path=file)
        back_up_to_file(data, file)
    except OSError as error:
        raise Failure("unwritable_file", path=file, detail=error.strerror) from None
