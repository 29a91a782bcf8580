"""What the end-to-end tests share."""

import functools
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from support import programs

# Sanitizers hold freed memory back, so figures of memory mean nothing under them.
SANITIZED = os.environ.get("TILEBASE_SANITIZE") == "ON"
HARD_FIFTEEN = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"
# Even with the 4x4 table, this one takes seconds.
HARDEST_FIFTEEN = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
# tests/run makes it from tests/environment.yml, if there is micromamba.
TOOLS = programs.ROOT / "build/tools"
needs_tools = unittest.skipUnless(TOOLS.exists(), "this test's tools need micromamba")
# tests/run unpacks Debian's own libstdc++6 and libgcc-s1 here. An installed GCC 16 shadows them.
STOCK_RUNTIME = programs.ROOT / "build/stock-runtime"
STOCK_ENV = {
    **programs.ENV,
    "LD_LIBRARY_PATH": ":".join(str(path.parent) for path in STOCK_RUNTIME.rglob("lib*.so.?")),
}
_SHARED = tempfile.TemporaryDirectory()


@functools.cache
def database():
    """The 3x3 tables, for tests that do not change them."""
    path = Path(_SHARED.name) / "db"
    programs.build(path)
    return path


def shell(*command, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, **{"env": programs.ENV, **options}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def list_shared_libraries(binary):
    """The path of each library that `binary` loads under STOCK_ENV, by name without `.so`."""
    lines = [line.split() for line in shell("ldd", binary, env=STOCK_ENV).splitlines()]
    return {
        words[0].partition(".")[0]: Path(words[2]).resolve() for words in lines if "=>" in words
    }


def generate_stubs(proto_root, folder):
    subprocess.run(
        [
            "protoc",
            "-I",
            proto_root,
            f"--python_out={folder}",
            f"--grpc_out={folder}",
            "--plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin",
            "tilebase/v1/solver.proto",
        ],
        check=True,
    )


@functools.cache
def api():
    """The generated modules of messages and of stubs."""
    generate_stubs(programs.ROOT / "proto", _SHARED.name)
    sys.path.append(_SHARED.name)
    from tilebase.v1 import solver_pb2, solver_pb2_grpc

    return solver_pb2, solver_pb2_grpc


def channel(daemon):
    import grpc

    return grpc.insecure_channel(
        daemon.address, [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    )


class Case(unittest.TestCase):
    """A test with a folder of its own."""

    maxDiff = 2000

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def daemon(self, *flags, db=None, **options):
        return self.enterContext(programs.Daemon(db or database(), *flags, **options))

    def stub(self, daemon):
        return api()[1].SolverStub(self.enterContext(channel(daemon)))

    def start(self, *arguments, **options):
        """Starts the CLI, with pipes unless `options` says otherwise."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self.enterContext(
            subprocess.Popen(
                [programs.BIN / "tilebase", *map(str, arguments)],
                **{"env": programs.ENV, "text": True, **pipes, **options},
            )
        )
        # A read that would wait for ever fails instead.
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.addCleanup(process.kill)
        return process

    def assert_uses_stock_runtime(self, binary):
        libraries = list_shared_libraries(binary)
        for name in ("libstdc++", "libgcc_s"):
            self.assertTrue(libraries[name].is_relative_to(STOCK_RUNTIME), libraries[name])
        self.assertNotRegex(shell("objdump", "--private-headers", binary), r"PATH +(\S*:)?/")
        # Exported libstdc++ symbols would override the system's in the other libraries.
        exported = shell("nm", "--dynamic", "--defined-only", binary)
        self.assertNotRegex(exported, r" (__cxa_throw|_ZZ?NSt)")

    def assert_programs_solve_both_puzzles(self, bin_directory, env):
        """Runs the builder, the embedded CLI and the daemon. Returns the running daemon."""
        db = self.folder / "db"
        shell(bin_directory / "tilebase-build", "--db", db, env=env)
        wrapper = ("env", f"LD_LIBRARY_PATH={env['LD_LIBRARY_PATH']}")
        daemon = self.daemon(db=db, programs=bin_directory, wrapper=wrapper)
        boards = ("123456708", "11111/01111/00011/00001/0*000")
        for backend in (("--db", db), ("--server", daemon.address)):
            output = shell(bin_directory / "tilebase", "solve", *backend, *boards, env=env)
            self.assertEqual(output, "1\tr\n1\tc3b1\n")
        self.assertEqual(daemon.metric("tilebase_boards_total"), len(boards))
        return daemon

    def assert_one_line(self, text, *parts):
        self.assertEqual(len(text.splitlines()), 1, text)
        for part in parts:
            self.assertIn(part, text)

    def assert_lines(self, text, expected):
        """Compares long outputs without the cost of a diff."""
        lines = text.splitlines()
        self.assertEqual(len(lines), len(expected))
        for number, (line, right) in enumerate(zip(lines, expected), 1):
            if line != right:
                self.fail(f"line {number} is {line!r}, not {right!r}")


class DaemonCase(Case):
    """Tests that share one daemon, and run the CLI in their folder."""

    @classmethod
    def setUpClass(cls):
        cls.shared = cls.enterClassContext(programs.Daemon(database()))

    def cli(self, *arguments, **options):
        return self.shared.cli(*arguments, cwd=self.folder, **options)
