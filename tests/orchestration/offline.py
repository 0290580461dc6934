"""Imported by every interpreter of an installation under test. It refuses the network, and writes down who asked."""

import os
import socket
from pathlib import Path

_look_up, _connect, _connect_ex = socket.getaddrinfo, socket.socket.connect, socket.socket.connect_ex


def _refuse(host):
    with Path(os.environ["ATTEMPTS"]).open("a") as file:
        file.write(f"{host}\n")
    raise OSError("the network is off")


def _local(connect):
    return lambda self, address: connect(self, address) if self.family == socket.AF_UNIX else _refuse(address[0])


def _own_name(host, *more, **named):
    """Airflow looks its own machine's name up."""
    return _look_up(host, *more, **named) if host in (None, socket.gethostname()) else _refuse(host)


socket.getaddrinfo, socket.socket.connect, socket.socket.connect_ex = _own_name, _local(_connect), _local(_connect_ex)
