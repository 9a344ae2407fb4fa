"""Starts the game from this folder, first installing what it needs into .venv.

python run.py [ARGUMENTS]   the same as `revolver-noir ARGUMENTS`
python run.py test          the tests; further arguments go to pytest
python run.py lint          ruff, mypy for this system and for Windows, and the import rules

Any Python must be able to read this file, to say that it is too old. So the work is in tools/launcher.py.
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Revolver Noir needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

    from pathlib import Path

    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from tools.launcher import main

    sys.exit(main(sys.argv[1:]))
