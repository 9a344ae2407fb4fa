from revolver_server.net.discovery import Announcer

LAN = "192.168.1.20"


def announced(addresses):
    service = Announcer(None, "abc", "", 8765)._service(addresses)
    return service.parsed_addresses(), service.properties[b"addresses"].decode().split(",")


def test_every_address_is_announced_and_the_best_comes_first():
    addresses = [LAN, *(f"172.{17 + bridge}.0.1" for bridge in range(9))]
    records, ranked = announced(addresses)
    assert (set(records), ranked) == (set(addresses), addresses)


def test_only_whole_addresses_are_announced_when_not_all_fit():
    addresses = [LAN, *(f"2001:db8:1111:2222:3333:4444:5555:{host}" for host in range(1000, 1030))]
    assert announced(addresses)[1] == addresses[:6]
