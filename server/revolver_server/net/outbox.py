"""What clients have yet to be sent, with one cap over all of them."""

from collections import Counter, deque
from collections.abc import Callable

LARGE = 64 * 1024  # a message past this goes in fragments
MOST_SMALL = 256 * 1024  # of the other messages, to one client


class Outboxes:
    """The outboxes that hold anything. A message that waits in many of them counts once."""

    def __init__(self, most_bytes: int) -> None:
        self.size = 0
        self.open: set[Outbox] = set()
        self._most_bytes = most_bytes
        self._holders = Counter[int]()  # by the message's id

    def hold(self, message: bytes) -> None:
        if not self._holders[id(message)]:
            self.size += len(message)
        self._holders[id(message)] += 1

    def release(self, message: bytes) -> None:
        self._holders[id(message)] -= 1
        if not self._holders[id(message)]:
            del self._holders[id(message)]
            self.size -= len(message)

    def trim(self) -> None:
        """Past the cap, drop the clients that are furthest behind, from the address that is."""
        while self.size > self._most_bytes:
            sizes = Counter[str]()
            for outbox in self.open:
                sizes[outbox.address] += outbox.size
            worst = max(self.open, key=lambda outbox: (sizes[outbox.address], outbox.size))
            worst.close()
            worst.drop_client()


class Outbox:
    """The messages that wait for one client, in order. It exists only while the client is behind."""

    def __init__(self, outboxes: Outboxes, address: str, drop_client: Callable[[], None]) -> None:
        self.address, self.drop_client = address, drop_client
        self.messages: deque[bytes] = deque()
        self.size = 0
        self._outboxes = outboxes
        self._small = self._buffered = 0
        outboxes.open.add(self)

    def put(self, message: bytes) -> None:
        if self not in self._outboxes.open:
            return
        self.messages.append(message)
        self._count(message, +1)
        self._outboxes.hold(message)
        if self._small > MOST_SMALL:
            self.close()
            self.drop_client()
        self._outboxes.trim()

    def remove_first(self) -> None:
        if self.messages:
            message = self.messages.popleft()
            self._count(message, -1)
            self._outboxes.release(message)

    def count_buffered(self, size: int) -> None:
        """So many bytes have left the outbox, but the system has not taken them yet."""
        if self in self._outboxes.open:
            self.size += size - self._buffered
            self._outboxes.size += size - self._buffered
            self._buffered = size
            self._outboxes.trim()

    def close(self) -> None:
        while self.messages:
            self.remove_first()
        self._outboxes.size -= self._buffered
        self._buffered = 0
        self._outboxes.open.discard(self)

    def _count(self, message: bytes, sign: int) -> None:
        self.size += sign * len(message)
        if len(message) <= LARGE:
            self._small += sign * len(message)
