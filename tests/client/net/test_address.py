import pytest

from revolver_client.net.address import Address
from revolver_shared.failure import Failure


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("den", "ws://den:8765/v1"),
        (" Den.LAN:۹۰۰۰ ", "ws://den.lan:9000/v1"),
        ("https://example.org/games/noir/", "wss://example.org/games/noir/v1"),
        ("HTTP://example.org", "ws://example.org/v1"),
        ("wss://example.org:8443/v1", "wss://example.org:8443/v1"),
        ("2001:db8::1", "ws://[2001:db8::1]:8765/v1"),
        ('"[2001:db8::1]:9000"', "ws://[2001:db8::1]:9000/v1"),
    ],
)
def test_an_address(typed, url):
    address = Address.parse(typed)
    assert address.url == url
    assert Address.parse(str(address)) == Address.parse(url) == address


@pytest.mark.parametrize("typed", ["", "den:port", "den:99999", "den:0", "a b", "[::1", "ftp://den", "ws://"])
def test_what_is_no_address(typed):
    with pytest.raises(Failure, match="bad_address"):
        Address.parse(typed)
