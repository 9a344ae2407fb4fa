"""The port: HTTP, websockets, the limits on clients, and mDNS."""
