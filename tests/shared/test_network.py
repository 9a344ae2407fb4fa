from ipaddress import ip_address

from revolver_shared.network import ranked


def test_real_interfaces_come_before_bridges_and_vpns():
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "2001:db8::1"}
    interfaces |= {"eth1": "fe80::1", "eth2": "169.254.3.4", "wlan0": "192.168.1.5"}
    order = ranked([(name, ip_address(address)) for name, address in interfaces.items()])
    assert list(map(str, order)) == ["192.168.1.5", "2001:db8::1", "169.254.3.4", "172.17.0.1", "10.8.0.2"]
