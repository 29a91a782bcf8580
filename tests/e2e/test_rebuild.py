"""Rebuilding a database in use, and surviving faults."""

import concurrent.futures
import os
import random
import resource
import shutil
import signal
import subprocess
import threading
import time

from support import oracle
from support.fixtures import SANITIZED, Case
from support.programs import BIN, ENV, build, run, wait_until

BOARDS = random.Random(1).sample(list(oracle.solutions(oracle.STANDARD)), 3000)
QUESTIONS = "\n".join(map(oracle.spell, BOARDS))
ANSWERS = list(map(oracle.answer_line, BOARDS))


class Rebuild(Case):
    def setUp(self):
        super().setUp()
        self.db = self.folder / "db"
        self.corner = self.db / "3x3.corner"
        build(self.db)

    def assert_serves(self, daemon):
        self.assert_lines(daemon.cli("solve", stdin=QUESTIONS).stdout, ANSWERS)

    def version(self, daemon, table="3x3.corner"):
        return daemon.metric(f'tilebase_table_version{{table="{table}"}}')

    def publish_copy(self, version, change):
        """Publishes a changed copy of version 1, in one step as the builder would."""
        copy = shutil.copytree(self.corner / "000001", self.folder / "copy")
        change(copy)
        copy.rename(self.corner / f"{version:06}")

    def versions(self):
        return sorted(path.name for path in self.corner.iterdir())

    @staticmethod
    def cut_rows(folder):
        rows = max(folder.glob("*.sst"), key=lambda path: path.stat().st_size)
        rows.write_bytes(rows.read_bytes()[:-1])

    def test_damage_to_any_file_gives_a_refusal_or_right_answers(self):
        statuses = set()
        for file in sorted((self.corner / "000001").iterdir()):
            whole = file.read_bytes()
            offsets = {len(whole) * i // 6 for i in range(6)} | {len(whole) - 1} if whole else ()
            damaged = (
                [None]
                + [whole[:at] for at in offsets]
                + [
                    whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]
                    for at in offsets
                ]
            )
            for content in damaged:
                file.unlink() if content is None else file.write_bytes(content)
                done = run("tilebase", "solve", "--db", self.db, stdin=QUESTIONS, status=None)
                statuses.add(done.returncode)
                self.assert_lines(done.stdout, ANSWERS if done.returncode == 0 else [])
                if done.returncode != 0:
                    self.assert_one_line(
                        run(
                            "tilebased", "--db", self.db, "--listen", "127.0.0.1:0", status=3
                        ).stderr,
                        "rebuild it with",
                    )
            file.write_bytes(whole)
        self.assertEqual(statuses, {0, 3})

    def test_a_new_version_or_table_is_noticed_and_a_bad_one_refused(self):
        daemon = self.daemon(db=self.db)
        self.publish_copy(2, self.cut_rows)
        wait_until(lambda: "still serving version 1" in daemon.log())
        self.assertEqual(daemon.metric("tilebase_failed_reloads_total"), 1)
        self.assert_serves(daemon)
        build(self.db, "3x3", "2x4")
        wait_until(lambda: self.version(daemon) == 3 and self.version(daemon, "2x4.corner") == 1)
        self.assertEqual(self.versions(), ["000001", "000003"])
        shutil.rmtree(self.db)
        self.assert_serves(daemon)
        build(self.db, "--all")
        wait_until(lambda: self.version(daemon) == 1)

    def test_a_damaged_newest_version_falls_back_loudly(self):
        self.publish_copy(2, self.cut_rows)
        daemon = self.daemon(db=self.db)
        self.assertRegex(daemon.log(), "error.*version 2 is damaged.*FALLING BACK to version 1")
        self.assert_serves(daemon)
        self.assertIn(
            "older version", run("tilebase", "solve", "--db", self.db, "123456708").stderr
        )
        build(self.db, "--verify", status=3)
        build(self.db)
        build(self.db, "--verify")

    def test_a_table_that_cannot_be_read_is_not_damaged_and_is_kept(self):
        # Permissions do not bind root, unless it gives up that right.
        plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)

        def run_plainly(program, *arguments):
            command = [*plain, BIN / program, *arguments, "--db", self.db]
            return subprocess.run(command, env=ENV, capture_output=True, text=True)

        for name in ("*.sst", "CURRENT", "MANIFEST-*"):
            for file in (self.corner / "000001").glob(name):
                file.chmod(0)
                done = run_plainly("tilebase", "solve", "123456708")
                self.assertEqual(done.returncode, 3)
                self.assert_one_line(done.stderr, "cannot be used", "Permission denied")
                file.chmod(0o644)
        min((self.corner / "000001").glob("*.sst")).chmod(0)
        self.assertEqual(run_plainly("tilebase-build").returncode, 0)
        self.assertEqual(self.versions(), ["000001", "000002"])

    def test_a_want_of_descriptors_is_not_damage(self):
        if SANITIZED:
            self.skipTest("sanitizers need descriptors of their own")
        said = ""
        for most in range(4, 12):

            def limit():
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

            said += build(self.db, "--verify", "3x3.corner", preexec_fn=limit, status=None).stderr
        self.assertIn("Too many open files", said)
        self.assertNotIn("damaged", said)

    def test_a_newer_format_or_an_edited_row_is_refused(self):
        def ldb(*command):
            return lambda copy: subprocess.run(
                ["ldb", f"--db={copy}", "--try_load_options=false", *command],
                check=True,
                capture_output=True,
            )

        self.publish_copy(2, ldb("--hex", "put", "0x00000001", "0x0101"))
        self.assertIn("damaged", build(self.db, "--verify", status=3).stderr)
        self.publish_copy(3, ldb("--column_family=about", "put", "format", "2"))
        self.assertIn(
            "3x3.corner version 3 cannot be used (it is in format 2", self.daemon(db=self.db).log()
        )
        build(self.db)
        self.assertEqual(self.versions(), ["000001", "000003", "000004"])

    def test_a_reload_without_memory_for_both_versions_is_refused(self):
        daemon = self.daemon("--table-memory", "700KiB", db=self.db)
        build(self.db)
        daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "KiB is free" in daemon.log())
        self.assertEqual(self.version(daemon), 1)
        self.assert_serves(daemon)

    def test_computed_tables_make_room_for_a_reload(self):
        daemon = self.daemon("--table-memory", "2700KiB", db=self.db)
        daemon.cli("solve", "1 2 3 4 5/6 7 8 0 9")
        self.assertIn("computing 2x5.corner", daemon.log())
        build(self.db)
        wait_until(lambda: self.version(daemon) == 2)

    def test_a_builder_killed_at_a_hundred_moments(self):
        daemon, rng = self.daemon(db=self.db), random.Random(2)
        start = time.monotonic()
        build(self.db)
        lifetime = time.monotonic() - start
        for _ in range(100):
            with subprocess.Popen(
                [BIN / "tilebase-build", "--db", self.db], env=ENV, stdout=subprocess.DEVNULL
            ) as builder:
                time.sleep(rng.uniform(0, 1.1 * lifetime))
                builder.kill()
            done = run("tilebase", "solve", "--db", self.db, oracle.spell(BOARDS[0]))
            self.assertEqual((done.stdout, done.stderr), (ANSWERS[0] + "\n", ""))
        self.assert_serves(daemon)
        self.assertEqual(daemon.metric("tilebase_failed_reloads_total"), 0)
        build(self.db, "--verify")
        build(self.db)
        self.assertEqual(len(list(self.db.glob("*/*"))), 6)

    def test_a_failing_write_or_too_little_memory_changes_nothing(self):
        def limit(which, most):
            return {"preexec_fn": lambda: resource.setrlimit(which, (most, most)), "status": 3}

        for most in (10, 5000, 500000):
            self.assertIn(
                "cannot write", build(self.db, **limit(resource.RLIMIT_FSIZE, most)).stderr
            )
            self.assertEqual(self.versions(), ["000001"])
        if not SANITIZED:
            self.assert_one_line(
                build(self.db, "4x4-large", **limit(resource.RLIMIT_AS, 400 << 20)).stderr,
                "of memory, and only",
            )
        self.assert_serves(self.daemon(db=self.db))

    def test_builders_at_once_and_in_the_wrong_folder(self):
        own = [self.write(name, "mine") for name in ("notes.txt", "CURRENT", "000001.sst")]
        (self.folder / "3x3.corner/000001").mkdir(parents=True)
        own.append(self.write("3x3.corner/000001/thesis.tex", "mine"))
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            list(pool.map(build, [self.folder] * 4))
        self.assertEqual([path.read_text() for path in own], ["mine"] * 4)
        self.assertIn("3x3.corner: version 5 is right", build(self.folder, "--verify").stdout)

    def test_fifty_rebuilds_under_constant_queries(self):
        daemon, stop = self.daemon(db=self.db), threading.Event()

        def query():
            while not stop.is_set():
                self.assert_serves(daemon)

        footprints = []
        with concurrent.futures.ThreadPoolExecutor() as pool:
            queries = pool.submit(query)
            try:
                for version in range(2, 52):
                    build(self.db)
                    daemon.process.send_signal(signal.SIGHUP)
                    wait_until(lambda: self.version(daemon) == version)
                    disk = sum(path.stat().st_size for path in self.db.rglob("*"))
                    footprints.append((daemon.memory_mib(), daemon.open_files(), disk / 2**20))
            finally:
                stop.set()
            queries.result()
        self.assertEqual(daemon.metric("tilebase_failed_reloads_total"), 0)
        # The least of ten samples leaves out what a call or a reload in flight holds.
        early, late = (
            [min(column) for column in zip(*footprints[at : at + 10])] for at in (10, 40)
        )
        for before, after, slack in list(zip(early, late, (8, 2, 0.1)))[SANITIZED:]:
            self.assertLess(after, before + slack, footprints)
