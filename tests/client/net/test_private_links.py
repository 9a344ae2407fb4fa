import pytest

from revolver_client.net.address import Address, PrivateLink
from revolver_shared.failure import Failure

TOKEN = "0a1b" * 12
LINK = f"https://example.org/noir/#K7QMX.{TOKEN}"


@pytest.mark.parametrize(
    "typed",
    [LINK, f" <{LINK}>\r\n", f"{LINK}.", LINK.lower(), LINK.replace("#", "%23"), LINK.replace("1", "۱")],
)
def test_a_private_link_is_read_however_it_was_pasted(typed):
    link = PrivateLink.find(typed)
    assert (link.url, link.address, TOKEN in repr(link)) == (LINK, Address.parse(typed), False)


@pytest.mark.parametrize("typed", ["K7QMX", "games.example.org", "http://10.0.0.1:8765/#K7QMX", "x/#K7QMX."])
def test_what_holds_no_token_is_no_private_link(typed):
    assert PrivateLink.find(typed) is None


@pytest.mark.parametrize("typed", [LINK[:-20], f"K7QMX.{TOKEN}", LINK.replace("https", "ftp")])
def test_a_spoilt_link_is_refused_without_its_token(typed):
    with pytest.raises(Failure) as refusal:
        PrivateLink.find(typed)
    assert TOKEN[:8] not in str(refusal.value.facts)
