"""The JSON API over HTTP."""

import json
import re
import resource
import selectors
import statistics
import subprocess
import time
from pathlib import Path

from bench.harness import duration, row, times
from support import oracle
from support.programs import BIN, Daemon, connect, fetch


def lookups_a_second(bench, daemon, connections):
    """By wrk, whose one thread shares the cores with the daemon."""
    boards = [oracle.spell(oracle.random_solvable(bench.rng, 3)) for _ in range(1000)]
    script = bench.write(
        "lookups.lua",
        [
            "local boards, requests, turn = {%s}, {}, 0" % ",".join(map(repr, boards)),
            "function init() for i, board in ipairs(boards) do",
            """  requests[i] = wrk.format("POST", nil, nil, '{"board":"' .. board .. '"}')""",
            "end end",
            "function request() turn = turn % #requests + 1 return requests[turn] end",
        ],
    )
    command = ["wrk", "-t1", f"-c{connections}", "-d2s", "-s", script, daemon.url + "/v1/solve"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s*(\S+)", report)[1])


def latencies_of_many_clients(daemon, clients, interval=0.5, rounds=10):
    """Each client keeps its connection, and asks for a hint once an interval."""
    body = b'{"board":"867254301"}'
    request = b"POST /v1/hint HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    connections = [connect(daemon.url) for _ in range(clients)]
    waiting, latencies, sent, start = selectors.DefaultSelector(), [], 0, time.perf_counter()
    while len(latencies) < clients * rounds:
        due = start + sent * interval / clients
        if sent < clients * rounds and due <= time.perf_counter():
            waiting.register(connections[sent % clients], selectors.EVENT_READ, due)
            connections[sent % clients].sendall(request)
            sent += 1
        for key, _ in waiting.select(0):
            assert b'"distance":31' in key.fileobj.recv(4096)
            latencies.append(time.perf_counter() - key.data)
            waiting.unregister(key.fileobj)
    for connection in connections:
        connection.close()
    return latencies


def http(bench):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    baseline = Path(bench.options.baseline or BIN)
    with Daemon(bench.database()) as daemon, Daemon(bench.database(), programs=baseline) as other:
        for connections in (1, 16, 60):
            turns = [
                [lookups_a_second(bench, d, connections) for d in (daemon, other)] for _ in "123"
            ]
            ours, theirs = map(statistics.median, zip(*turns))
            row(
                f"HTTP lookups, {connections} connections",
                f"{ours:,.0f}/s",
                bench.options.baseline and f"{ours / theirs:.2f}x the baseline ({theirs:,.0f}/s)",
            )
        latencies = latencies_of_many_clients(daemon, 2000)
        row(
            "2,000 clients, a hint every 0.5 s, p99",
            duration(statistics.quantiles(latencies, n=100)[98]),
        )
        batch = json.dumps({"boards": "867254301\n" * 60000}).encode()

        def seconds(**headers):
            start = time.perf_counter()
            assert fetch(daemon.url + "/v1/batchSolve", batch, **headers)[0] == 200
            return time.perf_counter() - start

        turns = [(seconds(**{"Accept-Encoding": "br, gzip"}), seconds()) for _ in range(9)]
        offered, plain = map(statistics.median, zip(*turns))
        row(
            "A batch of 60,000, compression offered",
            duration(offered),
            times(offered, plain, "plain"),
        )
