"""Machines on a LAN of their own: network namespaces round a bridge, with no way out."""

import os
import secrets
import shutil
import subprocess

import pytest

from tests.support.processes import PROGRAM


class Machine:
    def __init__(self, namespace):
        self.namespace = namespace

    def ip(self, command):
        subprocess.run(["ip", "-n", self.namespace, *command.split()], check=True, capture_output=True)

    def filter(self, rule):
        """An nftables rule for what arrives, in place of the last."""
        if not shutil.which("nft"):
            pytest.skip("packet loss needs nftables")
        chain = f"chain c {{\ntype filter hook input priority 0;\n{rule}\n}}"
        rules = f"flush ruleset\ntable inet t {{\n{chain}\n}}\n"
        subprocess.run([*self.inside, "nft", "-f", "-"], input=rules.encode(), check=True)

    @property
    def inside(self):
        return ("ip", "netns", "exec", self.namespace)

    @property
    def user(self):
        """Options that start the program here, with discovery on."""
        return {"program": (*self.inside, *PROGRAM), "user": self.namespace, "REVOLVER_NO_DISCOVERY": None}


class Lan:
    def __init__(self):
        self._name = f"noir{os.getpid()}{secrets.token_hex(2)}"
        self._machines = []

    def __enter__(self):
        try:
            self._switch = self._namespace()
            self._switch.ip("link add lan up type bridge mcast_snooping 0")
        except (OSError, subprocess.CalledProcessError) as error:
            self.__exit__()
            pytest.skip(f"network namespaces cannot be made here: {getattr(error, 'stderr', error)}")
        return self

    def __exit__(self, *_):
        for machine in self._machines:
            subprocess.run(["ip", "netns", "delete", machine.namespace], check=False)

    def machine(self, *addresses):
        machine, port = self._namespace(), f"port{len(self._machines)}"
        self._switch.ip(f"link add {port} master lan up type veth peer name eth0 netns {machine.namespace}")
        subprocess.run(
            [*machine.inside, "sh", "-c", "echo 0 > /proc/sys/net/ipv6/conf/eth0/accept_dad"], check=True
        )
        machine.ip("link set lo up")
        machine.ip("link set eth0 up")
        for address in addresses:
            machine.ip(f"address add {address} dev eth0")
        return machine

    def _namespace(self):
        name = f"{self._name}-{len(self._machines)}"
        subprocess.run(["ip", "netns", "add", name], check=True, capture_output=True)
        self._machines.append(Machine(name))
        return self._machines[-1]
