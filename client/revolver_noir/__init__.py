"""The `revolver-noir` command: the only package that knows both the client and the server."""

import os

# A browser sends the server other sites' cookies too. websockets reads this once, when it is first imported.
os.environ.setdefault("WEBSOCKETS_MAX_LINE_LENGTH", "65536")
