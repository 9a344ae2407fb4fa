"""The fixed points of protocol version 1, outside its frames."""

import hashlib
import hmac

from revolver_shared.text import CODE_ALPHABET, CODE_LENGTH

PROTOCOL = 1
PATH = f"/v{PROTOCOL}"
DEFAULT_PORT = 8765
LARGEST_FRAME = 4096
SEAT_TAKEN_OVER, SIGNED_OUT, TABLE_REMOVED = 4001, 4002, 4003  # why the server closes a connection
MOST_DAYS = 14
SHORTEST_CLOCK, LONGEST_CLOCK = 1, 86_400
LINK = r"https?://[!-~]{1,400}"  # what a server will draw as a QR code

# Headers of the server's HTTP responses.
PROTOCOLS_HEADER = "Revolver-Protocols"
RELEASE_HEADER = "Revolver-Release"
SERVER_HEADER = "Revolver-Server"
ADDRESS_HEADER = "Revolver-Address"

SERVICE = "_revolver-noir._tcp.local."


def is_code(code: str) -> bool:
    return len(code) == CODE_LENGTH and all(char in CODE_ALPHABET for char in code)


def token_hash(token: str) -> bytes:
    """All that a server keeps of a token or a key. They are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def claim(hashed: bytes, nonce: str) -> str:
    """Shows that a client holds the token whose hash is `hashed`, without sending it."""
    return hmac.new(hashed, f"claim {nonce}".encode(), "sha256").hexdigest()


def proof(hashed: bytes, nonce: str, dialled: str, direct: bool) -> str:
    """Shows that a server holds the hash, and whether `dialled` is its own address or a go-between's."""
    return hmac.new(hashed, f"proof {nonce} {dialled} {int(direct)}".encode(), "sha256").hexdigest()


def same_secret(one: str, other: str) -> bool:
    return hmac.compare_digest(token_hash(one), token_hash(other))
