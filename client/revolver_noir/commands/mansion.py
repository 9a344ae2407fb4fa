"""`mansion`: prints the standard mansion file, to be copied and changed."""

from revolver_client.language.words import Words
from revolver_noir.options import Options
from revolver_server.store.mansion_file import STANDARD_FILE


async def run(options: Options, say: Words) -> None:
    print(STANDARD_FILE.read_text("utf-8"), end="")
