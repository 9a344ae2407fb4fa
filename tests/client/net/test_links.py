import pytest

from revolver_client.net.links import Invitation, PrivateLink
from revolver_shared.address import Address
from revolver_shared.failure import Failure

TOKEN = "0a1b" * 12
LINK = f"https://example.org/noir/#K7QMX.{TOKEN}"


AS_PASSED_ON = [
    "{page}#{end}",
    *(
        f"{{page}}#{{end}}{after}"
        for after in (".", "،", "؟", "\u200f", "\u200c", "!!", "🔫", "را", "%D8%8C", "/")
    ),
    *(f"{one}{{page}}#{{end}}{other}" for one, other in ("«»", "()", "[]", "<>", "“”", "``", "\u2068\u2069")),
    " {page}#{end}\r\n",
    "{page}%23{end}",
    "{page}?fbclid=IwAR.0a1b2c3d#{end}",
    "{page}?from=https://other.example/#{end}",
    "{page}#{end}?fbclid=IwAR.0a1b2c3d",
    "{page}#{end}&utm_source=chat.example",
    "#1 game tonight: {page}#{end}. Be quick",
    "بیا بازی:\u200f{page}#{end}، زود",
    "[play]({page}#{end})",
    "https://mail.example/go?u=https%3A%2F%2Fexample.org%2Fnoir%2F%23{end}&h=AT0",
]


@pytest.mark.parametrize("form", AS_PASSED_ON)
def test_a_link_is_read_however_it_was_passed_on(form):
    page = "https://example.org/noir/"
    assert Invitation.find(form.format(page=page, end="K7QMX")).url == f"{page}#K7QMX"
    private = form.format(page=page, end=f"K7QMX.{TOKEN}")
    assert PrivateLink.find(private).url == LINK
    with pytest.raises(Failure, match="private_link"):
        Invitation.find(private)


@pytest.mark.parametrize("typed", [LINK.lower(), LINK.replace("1", "۱").replace("7", "۷")])
def test_a_private_link_in_other_letters_or_digits(typed):
    link = PrivateLink.find(typed)
    assert (link.url, link.address, TOKEN in repr(link)) == (LINK, Address.parse(typed), False)


@pytest.mark.parametrize("typed", ["K7QMX", "#K7QMX", "«#K7QMX»", "den K7QMX", "http://den/#"])
def test_a_code_or_an_address_alone_is_no_invitation(typed):
    assert Invitation.find(typed) is None


@pytest.mark.parametrize("typed", ["K7QMX", "games.example.org", "http://10.0.0.1:8765/#K7QMX", "x/#K7QMX."])
def test_what_holds_no_token_is_no_private_link(typed):
    assert PrivateLink.find(typed) is None


@pytest.mark.parametrize("typed", [LINK[:-20], f"K7QMX.{TOKEN}", LINK.replace("https", "ftp")])
def test_a_spoilt_link_is_refused_without_its_token(typed):
    with pytest.raises(Failure) as refusal:
        PrivateLink.find(typed)
    assert TOKEN[:8] not in str(refusal.value.facts)
