"""This machine's addresses, and how to write them."""

import ipaddress
import re
from pathlib import Path
from typing import Any

Ip = ipaddress.IPv4Address | ipaddress.IPv6Address
Interface = ipaddress.IPv4Interface | ipaddress.IPv6Interface

_DOCKER_NETWORKS = ipaddress.ip_network("172.16.0.0/12")

_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|lxc|lxd|cni|flannel|podman|vboxnet|vmnet|bridge|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|vethernet|virtual|vmware|vpn|tailscale|wireguard|zerotier|wintun",
    re.IGNORECASE,
)


def parse_ip(text: str) -> Ip | None:
    try:
        ip = ipaddress.ip_address(text.strip().strip("[]").partition("%")[0])
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if ip.version == 6 else ip


def is_loopback(host: str) -> bool:
    ip = parse_ip(host)
    return ip.is_loopback if ip else host.lower() == "localhost"


def host_and_port(host: object, port: int) -> str:
    return f"[{host}]:{port}" if ":" in str(host) else f"{host}:{port}"


def socket_name(address: Any) -> str:
    """One end of a socket, written the same way at both of its ends."""
    return host_and_port(parse_ip(address[0]), address[1]) if address else ""


def reachable_addresses(bound_to: str = "") -> list[str]:
    """Where other machines can reach a server that is bound so, best first."""
    bound = parse_ip(bound_to)
    if bound_to and not (bound and bound.is_unspecified):
        return [] if is_loopback(bound_to) else [bound_to]
    own = [(name, interface.ip) for name, interface in interfaces()]
    return [str(ip) for ip in ranked(own) if not bound or ip.version <= bound.version]


def ranked(own: list[tuple[str, Ip]]) -> list[Ip]:
    """Real interfaces before bridges and VPNs, and IPv4, which is easier to type, before IPv6."""
    usable = [
        (bool(_VIRTUAL.search(name)), ip.is_link_local, ip.version, place, ip)
        for place, (name, ip) in enumerate(own)
        if not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local))
    ]
    return [ip for *_, ip in sorted(usable)]


def nearest_first(heard: list[Ip], own: list[tuple[str, Interface]]) -> list[Ip]:
    """Another machine's addresses, by how likely `own` interfaces are to reach them. Ties keep order."""

    def distance(ip: Ip) -> int:
        shared = [(name, interface) for name, interface in own if ip in interface.network]
        if any(not _VIRTUAL.search(name) for name, _ in shared):
            return 0 if ip.version == 4 and not ip.is_link_local else 1
        if any(interface.ip == ip for _, interface in shared):
            return 5  # both machines have such a bridge, so it would lead back here
        return 2 if shared else 4 if ip in _DOCKER_NETWORKS else 3

    return sorted(heard, key=distance)


def is_on_lan(peer: str) -> bool:
    """On this machine, or on the network of one of its real interfaces."""
    ip = parse_ip(peer)
    if ip is None:
        return False
    return ip.is_loopback or any(ip in own.network for name, own in interfaces() if not _VIRTUAL.search(name))


def interfaces() -> list[tuple[str, Interface]]:
    """This machine's addresses, each with its network and its adapter's name."""
    import ifaddr

    return [
        (adapter.nice_name, ipaddress.ip_interface(f"{ip}/{min(entry.network_prefix, ip.max_prefixlen)}"))
        for adapter in ifaddr.get_adapters()
        if not _is_down(adapter.name)
        for entry in adapter.ips
        if (ip := parse_ip(entry.ip if isinstance(entry.ip, str) else entry.ip[0]))
    ]


def _is_down(interface: str) -> bool:
    try:
        return Path("/sys/class/net", interface, "operstate").read_text().strip().endswith("down")
    except OSError:
        return False
