"""The shapes of all that crosses the wire, and the protocol's fixed points."""
