from zeroconf import ServiceInfo

from revolver_client.net.nearby import read_announcement
from revolver_shared.protocol import SERVICE


def test_an_announcement_is_untrusted():
    def heard(address="192.0.2.1", **properties):
        return read_announcement(
            ServiceInfo(SERVICE, f"x.{SERVICE}", 8765, properties=properties, parsed_addresses=[address]), []
        )

    assert heard(code="K7QMX", name=b"\x1b[2J\xff" + b"x" * 200).host == "[2J\ufffd" + "x" * 28
    assert heard(code="; rm") is None
    assert heard("127.0.0.1", code="K7QMX") is None
