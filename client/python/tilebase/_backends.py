"""The engine's backends, one for each database or daemon, kept usable across `fork`."""

from __future__ import annotations

import os
from typing import NamedTuple

from . import _engine


class Address(NamedTuple):
    database: str | None = None
    servers: str | None = None
    tls: tuple[str, str, str, str] | None = None


_open: dict[Address, _engine.Backend] = {}
_grpc_is_running = False
_grpc_is_broken = False


def backend_at(address: Address) -> _engine.Backend:
    global _grpc_is_running
    if address in _open:
        return _open[address]
    if address.servers is None:
        made = _engine.local(address.database or os.environ.get("TILEBASE_DB") or "")
    elif _grpc_is_broken:
        raise RuntimeError("this process was forked during a call to a daemon, and cannot connect")
    else:
        made = _engine.remote(address.servers, address.tls)
        _grpc_is_running = True
    return _open.setdefault(address, made)


def _close_connections() -> None:
    """gRPC ends its threads with its last connection, and can then start anew on either side."""
    global _grpc_is_running
    for address in list(_open):
        if address.servers is not None:
            _open.pop(address, None)
    _grpc_is_running = _grpc_is_running and not _engine.wait_for_grpc_to_end()


def _carry_on_in_child() -> None:
    global _grpc_is_broken, _grpc_is_running
    _grpc_is_broken, _grpc_is_running = _grpc_is_broken or _grpc_is_running, False
    for backend in _open.values():
        backend.after_fork()


os.register_at_fork(before=_close_connections, after_in_child=_carry_on_in_child)
