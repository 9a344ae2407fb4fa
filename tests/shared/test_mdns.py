import sys

import pytest
from zeroconf import IPVersion

from revolver_shared import mdns

BOTH = ["192.168.1.5", "2001:db8::1"]


@pytest.mark.parametrize(
    ("platform", "addresses", "opened"),
    [
        ("linux", BOTH, (BOTH, IPVersion.All)),
        ("darwin", BOTH, (BOTH[:1], IPVersion.V4Only)),
        ("darwin", BOTH[1:], (BOTH[1:], IPVersion.V6Only)),
    ],
)
def test_macos_uses_one_family(monkeypatch, platform, addresses, opened):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(mdns, "reachable_addresses", lambda _: addresses)
    monkeypatch.setattr(mdns, "AsyncZeroconf", lambda chosen, ip_version: (chosen, ip_version))
    assert mdns.open_mdns() == opened
