"""This machine's addresses, and how to write them."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any

Ip = ipaddress.IPv4Address | ipaddress.IPv6Address

_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|lxc|lxd|cni|flannel|podman|vboxnet|vmnet|bridge|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|vethernet|virtual|vmware|vpn|tailscale|wireguard|zerotier|wintun",
    re.IGNORECASE,
)


def is_on(value: str | None) -> bool:
    """Reads a yes-or-no environment variable."""
    return (value or "").strip().lower() not in ("", "0", "false", "no", "off")


def discovery_allowed() -> bool:
    return not is_on(os.environ.get("REVOLVER_NO_DISCOVERY"))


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
    return [str(ip) for ip in ranked(_interfaces()) if not bound or ip.version <= bound.version]


def ranked(interfaces: list[tuple[str, Ip]]) -> list[Ip]:
    """Real interfaces before bridges and VPNs, and IPv4, which is easier to type, before IPv6."""
    usable = [
        (bool(_VIRTUAL.search(name)), ip.is_link_local, ip.version, place, ip)
        for place, (name, ip) in enumerate(interfaces)
        if not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local))
    ]
    return [ip for *_, ip in sorted(usable)]


def _interfaces() -> list[tuple[str, Ip]]:
    import ifaddr

    return [
        (adapter.nice_name, ip)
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
