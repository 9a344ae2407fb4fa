import pytest

from revolver_shared.address import Address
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
        ("«10.0.0.7:9000»،\u200f", "ws://10.0.0.7:9000/v1"),
        ("(https://example.org/noir/?fbclid=a.b)", "wss://example.org/noir/v1"),
        ("den:9000.", "ws://den:9000/v1"),
        ("https://بازی۲.example/بازی", "wss://xn--mgbb5a23c4f.example/%D8%A8%D8%A7%D8%B2%DB%8C/v1"),
    ],
)
def test_an_address(typed, url):
    address = Address.parse(typed)
    assert address.url == url
    assert Address.parse(str(address)) == Address.parse(url) == address


@pytest.mark.parametrize(
    ("typed", "origin", "page"),
    [
        ("Den", "http://den:8765", "http://den:8765/"),
        ("wss://example.org:443/noir/v1", "https://example.org", "https://example.org/noir/"),
        ("::1", "http://[::1]:8765", "http://[::1]:8765/"),
    ],
)
def test_an_address_as_a_browser_writes_it(typed, origin, page):
    assert (Address.parse(typed).origin, Address.parse(typed).page) == (origin, page)


@pytest.mark.parametrize("typed", ["", "den:port", "den:99999", "den:0", "a b", "[::1", "ftp://den", "ws://"])
def test_what_is_no_address(typed):
    with pytest.raises(Failure, match="bad_address"):
        Address.parse(typed)
