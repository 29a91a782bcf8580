"""Runs the real programs. TILEBASE_BUILD names the build folder."""

import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TILEBASE_BUILD", ROOT / "build"))
BIN = BUILD / "bin"
ENV = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith("TILEBASE_") and not name.lower().endswith("_proxy")
}
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(program, *arguments, stdin="", status=0, env=None, **options):
    """Runs a program to its end, and checks its exit status unless that is None."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [BIN / program, *map(str, arguments)],
        input=data,
        capture_output=True,
        env={**ENV, **(env or {})},
        timeout=900,
        **options,
    )
    done.stdout = done.stdout.decode(errors="surrogateescape")
    done.stderr = done.stderr.decode(errors="surrogateescape")
    assert status in (None, done.returncode), (done.returncode, done.stderr, done.stdout[:500])
    return done


def build(database, *tables, **options):
    return run("tilebase-build", "--db", database, *tables, **options)


def wait_until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"timeout after {seconds} s; last value: {result!r}"
        time.sleep(0.005)
    return result


def fetch(url, body=None, context=None, **headers):
    """The status, the text and the headers of a reply."""
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    )
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        reply = opener.open(urllib.request.Request(url, data, headers))
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, reply.read().decode(), reply.headers


def connect(address):
    """A TCP connection to `HOST:PORT`, or to a URL's."""
    host, port = address.split("//")[-1].split(":")
    return socket.create_connection((host, int(port)), timeout=60)


def read_to_end(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


class Daemon:
    """A running tilebased, on free loopback ports unless the flags say otherwise."""

    def __init__(
        self, database, *flags, http=True, wrapper=(), programs=BIN, waits_for_tables=True
    ):
        flags = [str(flag) for flag in flags]
        if "--listen" not in flags:
            flags += ["--listen", "127.0.0.1:0"]
        # No answer may depend on how busy the machine is.
        flags += ["--time-limit", "5m"]
        if http:
            flags += ["--http", "127.0.0.1:0"]
        self._log = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [*wrapper, programs / "tilebased", "--db", database, *flags], stderr=self._log, env=ENV
        )
        wait_until(lambda: "listening on" in self.log() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log()
        # The benchmark's baseline may load all its tables before it listens.
        if waits_for_tables and programs == BIN:
            wait_until(lambda: "finished loading" in self.log(), seconds=600)
        self.address = re.search(r"listening on (\S+)", self.log())[1]
        self.url = re.search(r"page is at (\S+)/", self.log())[1] if http else None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Ends it as an operator would. A crash or a sanitizer's report fails the test."""
        self.process.terminate()
        status = self.process.wait(timeout=60)
        log = self.log()
        self._log.close()
        assert status in (0, -signal.SIGKILL), log

    def log(self):
        return Path(self._log.name).read_text(errors="replace")

    def cli(self, command, *arguments, **options):
        return run("tilebase", command, "--server", self.address, *arguments, **options)

    def metric(self, name):
        """The sum of the samples that start with `name`."""
        lines = HTTP.open(self.url + "/metrics").read().decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))

    def memory_mib(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(field + r":\s*(\d+)", status)[1]) / 1024

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def open_files(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))
