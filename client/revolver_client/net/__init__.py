"""Connections to servers. Nothing here touches the disk."""
