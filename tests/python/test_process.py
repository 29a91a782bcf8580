"""The installed package within a process: threads, signals, `fork` and the database."""

import signal
import subprocess
import sys
import textwrap

from support.fixtures import DaemonCase, database, generate_stubs, shell
from support.programs import BIN, ENV, ROOT, build

START = """
import os, sys, threading, time, tilebase
ENDLESS = " ".join(map(str, [*range(24, 0, -1), 0]))
KNIGHTS = "10110/01*11/10111/01001/00000"
solver = tilebase.connect(sys.argv[1]) if sys.argv[1] else tilebase.Solver()
"""


class Process(DaemonCase):
    def command(self, code, server=""):
        return [sys.executable, "-c", START + textwrap.dedent(code), server]

    def output(self, code, server="", db=None):
        env = {**ENV, "TILEBASE_DB": str(db or database())}
        return shell(*self.command(code, server), env=env, cwd=self.folder, timeout=120)

    def test_ctrl_c_stops_the_work_and_leaves_the_package_usable(self):
        for server in ("", self.shared.address):
            for call in (
                "solve(ENDLESS",
                "distances([ENDLESS] * 5000",
                "generate('5x5', distance=120",
            ):
                code = f"""
                    def report(done, total, said=[]):
                        said or said.append(print("working", flush=True))
                    try:
                        solver.{call}, time_limit=200, progress=report)
                    except KeyboardInterrupt:
                        print(solver.solve(KNIGHTS).distance)
                    """
                with subprocess.Popen(
                    self.command(code, server), stdout=subprocess.PIPE, env=ENV
                ) as run:
                    self.assertEqual(run.stdout.readline(), b"working\n")
                    run.send_signal(signal.SIGINT)
                    self.assertEqual((run.communicate(timeout=60)[0], run.returncode), (b"7\n", 0))

    def test_other_threads_run_meanwhile_and_progress_is_shown(self):
        code = """
            options = {"time_limit": 1, "progress": True}
            work = threading.Thread(target=solver.solve, args=[ENDLESS], kwargs=options)
            work.start()
            answered = 0
            while work.is_alive():
                answered += solver.solve("123456708").distance
            assert answered > 100
            """
        self.assertRegex(self.output(code), r"(?s)0 of 1 boards.*1 of 1 boards\n$")

    def test_both_sides_of_a_fork_carry_on(self):
        code = """
            def work():
                assert list(solver.distances([KNIGHTS, "867254301"] * 3000)[:2]) == [7, 31]
            for _ in range(3):
                work()
                if os.fork() == 0:
                    work()
                    assert solver.solve("4 5 0/1 2 3").distance == 21
                    sys.exit(0)
                assert os.wait()[1] == 0
            """
        for server in (
            "",
            self.shared.address,
            self.shared.address.replace("127.0.0.1", "localhost"),
        ):
            self.assertEqual(self.output(code, server), "")

    def test_a_fork_during_a_search(self):
        code = """
            begun = threading.Event()
            options = {"time_limit": 1, "progress": lambda *_: begun.set()}
            threading.Thread(target=solver.solve, args=[ENDLESS], kwargs=options).start()
            begun.wait()
            if os.fork() == 0:
                os._exit(solver.solve(KNIGHTS).distance)
            print(os.waitstatus_to_exitcode(os.wait()[1]))
            """
        self.assertEqual(self.output(code), "7\n")

    def test_it_reads_the_clis_database_and_needs_none(self):
        code = (
            "print(solver.solve(KNIGHTS, stats=True).nodes > 0, solver.solve('867254301').distance)"
        )
        self.assertEqual(self.output(code, db=self.folder / "none"), "True 31\n")
        self.assertFalse((self.folder / "none").exists())
        build(self.folder / "db", "knights")
        self.assertEqual(self.output(code, db=self.folder / "db"), "False 31\n")

    def test_table_that_is_built_later_is_used(self):
        code = f"""
            import subprocess
            print(solver.solve(KNIGHTS, stats=True).nodes > 0)
            subprocess.run(["{BIN}/tilebase-build", "knights"], capture_output=True, check=True)
            print(solver.solve(KNIGHTS, stats=True).nodes > 0)
            """
        self.assertEqual(self.output(code, db=self.folder / "db"), "True\nFalse\n")

    def test_failed_thread_start_raises_memory_error(self):
        code = """
            import resource
            solver.solve("123456708")
            limits = resource.getrlimit(resource.RLIMIT_AS)
            size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (size + (1 << 20), limits[1]))
            for boards in (KNIGHTS, [KNIGHTS] * 5000):
                try:
                    solver.solve(boards)
                except MemoryError:
                    print("MemoryError")
            resource.setrlimit(resource.RLIMIT_AS, limits)
            print(solver.solve(KNIGHTS).distance)
            """
        self.assertEqual(self.output(code), "MemoryError\nMemoryError\n7\n")

    def test_generated_stubs_are_still_found(self):
        generate_stubs(ROOT / "proto", self.folder)
        code = (
            "import importlib.util; print(bool(importlib.util.find_spec('tilebase.v1.solver_pb2')))"
        )
        self.assertEqual(self.output(code), "True\n")
