from ipaddress import ip_interface

import pytest
from zeroconf import ServiceInfo

from revolver_client.net.nearby import read_announcement
from revolver_shared.wire.protocol import SERVICE


def test_an_announcement_is_untrusted():
    def heard(address="192.0.2.1", **properties):
        return read_announcement(
            ServiceInfo(SERVICE, f"x.{SERVICE}", 8765, properties=properties, parsed_addresses=[address]), []
        )

    assert heard(code="K7QMX", name=b"\x1b[2J\xff" + b"x" * 200).host == "[2J\ufffd" + "x" * 28
    assert heard(code="; rm") is None
    assert heard("127.0.0.1", code="K7QMX") is None


BRIDGES = [f"172.{number}.0.1" for number in range(17, 26)]
OWN = [("docker0", ip_interface("172.17.0.1/16")), ("wlan0", ip_interface("192.168.1.9/24"))]


def hosts_tried(records, own, **properties):
    service = ServiceInfo(SERVICE, f"x.{SERVICE}", 8765, properties=properties, parsed_addresses=records)
    return [address.host for address in read_announcement(service, own).addresses]


@pytest.mark.parametrize("place", range(10))
@pytest.mark.parametrize("lan", ["192.168.1.5", "10.1.1.5"], ids=["on our network", "beyond a router"])
def test_the_lan_address_is_tried_before_nine_bridges(place, lan):
    hosts = hosts_tried([*BRIDGES[:place], lan, *BRIDGES[place:]], OWN)
    assert (hosts[0], len(hosts), "172.17.0.1" in hosts) == (lan, 8, False)


def test_the_servers_own_order_decides_where_ours_cannot():
    listed = "172.30.1.5, nonsense,127.0.0.1," + ",".join(BRIDGES)
    assert hosts_tried(BRIDGES, [], addresses=listed)[:2] == ["172.30.1.5", "172.17.0.1"]
