"""The `revolver-noir` command: the only package that knows both the client and the server."""
