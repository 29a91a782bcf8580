"""Small requests must not stall the daemon, exhaust its memory or end its process."""

import concurrent.futures
import json
import os
import random
import resource
import time
import unittest

import grpc

from support import oracle
from support.fixtures import HARD_FIFTEEN, SANITIZED, TOOLS, Case, api, needs_tools, shell
from support.programs import BIN, Daemon, build, fetch, run, wait_until

messages, stubs = api()
KNIGHTS = "10110/01*11/10111/01001/00000"
HARD_FIVE = oracle.spell((*range(24, 0, -1), 0))
OPEN_CORNER = "1 2 3 4/5 6 7 8/9 10 ? ?/13 14 ? ?"
needs_plain_allocator = unittest.skipIf(SANITIZED, "sanitizers reserve and hold back memory")


def post_solve(daemon, **request):
    status, body, _ = fetch(daemon.url + "/v1/solve", request)
    return status, json.loads(body)


class Resources(Case):
    def open_unread_stream(self, daemon, boards):
        options = ("grpc.enable_http_proxy", "grpc.http2.bdp_probe")
        channel = grpc.insecure_channel(
            daemon.address,
            [*((name, 0) for name in options), ("grpc.use_local_subchannel_pool", 1)],
        )
        request = messages.StreamRequest(boards="\n".join(boards).encode())
        return stubs.SolverStub(self.enterContext(channel)).StreamAnswers(request)

    def test_unread_streams_hold_no_queue_slot_and_time_out(self):
        daemon = self.daemon("--write-timeout", "8s")
        easy = oracle.spell(oracle.play(oracle.ordered(16), 4, "uuullldddrrr"))
        streams = [self.open_unread_stream(daemon, [easy] * 65536) for _ in range(2)]
        wait_until(lambda: daemon.metric("tilebase_queued_searches") == 2 * 65536)
        wait_until(lambda: daemon.metric("tilebase_queued_searches") == 0)
        ended = 'tilebase_calls_total{code="OK",method="StreamAnswers"'
        self.assertEqual(daemon.metric(ended), 0)
        request = messages.BatchSolveRequest(boards=f"{KNIGHTS}\n{KNIGHTS}")
        self.assertEqual(list(self.stub(daemon).BatchSolve(request).distances), [7, 7])
        wait_until(lambda: daemon.metric(ended) == 2)
        for stream in streams:
            with self.assertRaises(grpc.RpcError) as failure:
                list(stream)
            self.assertEqual(failure.exception.code(), grpc.StatusCode.CANCELLED)

    def test_unread_final_reply_times_out(self):
        daemon = self.daemon("--write-timeout", "500ms")
        stream = self.open_unread_stream(daemon, ["867254301"] * 60000)
        wait_until(lambda: daemon.metric("tilebase_calls_total"))
        time.sleep(3)
        with self.assertRaises(grpc.RpcError):
            list(stream)

    @needs_plain_allocator
    def test_failed_threads_and_allocations_fail_only_their_calls(self):
        for limit_mib in (4096, 200):
            with Daemon(
                self.make_database(), wrapper=("prlimit", f"--data={limit_mib << 20}")
            ) as daemon:
                with concurrent.futures.ThreadPoolExecutor(300) as pool:
                    request = {"board": HARD_FIVE, "timeLimit": "20ms"}
                    calls = [pool.submit(post_solve, daemon, **request) for _ in range(300)]
                # With no memory left to read a request, its connection is closed instead.
                replies = [
                    call.result()
                    for call in calls
                    if limit_mib > 200 or not isinstance(call.exception(), OSError)
                ]
                self.assertLessEqual({status for status, _ in replies}, {200, 429})
                causes = {reply.get("message", "")[:13] for _, reply in replies}
                self.assertEqual("out of memory" in causes, limit_mib == 200)
                self.assertEqual(post_solve(daemon, board="867254301")[1]["distance"], 31)

    def make_database(self, *tables):
        build(self.folder / "db", "3x3", *tables)
        return self.folder / "db"

    @needs_plain_allocator
    def test_cli_reports_exhausted_memory(self):
        def solve(*arguments, **options):
            limit = (220_000 << 10,) * 2
            return run(
                "tilebase",
                "solve",
                "--db",
                self.folder / "db",
                *arguments,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit),
                **options,
            )

        self.assertEqual(solve(KNIGHTS).stdout[:2], "7\t")
        self.assertIn("timeout", solve(HARD_FIVE, "--time-limit", "1s", status=1).stdout)
        self.make_database("3x4")
        self.assert_one_line(solve("1 2 3 4/5 6 7 8/9 10 0 11", status=3).stderr, "memory")

    def test_tables_are_computed_only_for_a_search_that_needs_them(self):
        daemon = self.daemon()
        rules = {"goal": OPEN_CORNER, "metric": "multi", "timeLimit": "10ms"}
        for moves, distance in (("", 0), ("lllu", 2)):
            board = oracle.spell(oracle.play(oracle.ordered(16), 4, moves))
            self.assertEqual(post_solve(daemon, board=board, **rules)[1]["distance"], distance)
        self.assertNotIn("computing", daemon.log())

    def test_table_computation_stops_when_its_caller_leaves(self):
        daemon = self.daemon()
        request = messages.SolveRequest(
            board=HARD_FIFTEEN, goal=OPEN_CORNER, metric=messages.METRIC_MULTI
        )
        call = self.stub(daemon).Solve.future(request)
        wait_until(lambda: "computing" in daemon.log())
        call.cancel()
        wait_until(lambda: daemon.metric("tilebase_calls_total"))
        self.assertEqual(daemon.log().count("computing"), 1)
        if not SANITIZED:
            self.assertLess(daemon.memory_mib(), 100)

    def test_computed_tables_count_against_table_memory(self):
        daemon = self.daemon("--table-memory", "200MiB")
        _, reply = post_solve(daemon, board=HARD_FIFTEEN, metric="multi", timeLimit="10ms")
        self.assertEqual(reply["outcome"], "OUTCOME_TIMEOUT")
        self.assertNotIn("computing", daemon.log())

    def test_cached_table_needs_no_turn_at_the_search_memory(self):
        daemon, rng = self.daemon("--search-memory", "400MiB"), random.Random(2)
        stub = self.stub(daemon)
        board = oracle.spell(oracle.random_solvable(rng, 4))
        request = messages.SolveRequest(board=board, goal="fringe", effort=0)
        expected = stub.Solve(request)
        large = messages.SolveRequest(board=oracle.spell(oracle.random_solvable(rng, 10)), effort=9)
        hogs = [stub.Solve.future(large) for _ in range(10)]
        wait_until(lambda: daemon.memory_mib() > 200 and daemon.cpu_seconds() > 12, seconds=300)
        self.assertEqual(stub.Solve(request), expected)
        self.assertFalse(any(hog.done() for hog in hogs))
        for hog in hogs:
            hog.cancel()

    def test_small_puzzles_are_served_while_another_table_loads(self):
        database = self.make_database("4x4")
        # Opening a FIFO blocks, as a cold disk would.
        current, fifo = database / "4x4.corner/000001/CURRENT", self.folder / "fifo"
        original = current.rename(self.folder / "CURRENT")
        content = original.read_bytes()
        os.mkfifo(fifo)
        os.link(fifo, current)
        daemon = self.daemon(db=database, waits_for_tables=False)
        stub = self.stub(daemon)
        waiting = stub.Solve.future(messages.SolveRequest(board=HARD_FIFTEEN, max_moves=60))
        wait_until(lambda: daemon.metric("tilebase_queued_searches"))
        lines = daemon.cli("solve", "867254301", KNIGHTS).stdout.splitlines()
        self.assertEqual([line.split()[0] for line in lines], ["31", "7"])
        self.assertFalse(waiting.done())
        original.replace(current)
        fifo.write_bytes(content)
        source = waiting.result(timeout=120).source
        self.assertEqual((source.table, source.table_version), ("4x4.corner", 1))

    @needs_tools
    def test_grpcurl_finds_the_health_service(self):
        command = (TOOLS / "bin/grpcurl", "-plaintext", self.daemon().address)
        self.assertEqual(
            json.loads(shell(*command, "grpc.health.v1.Health/Check")), {"status": "SERVING"}
        )

    @needs_plain_allocator
    def test_cli_memory_does_not_grow_with_knight_goals(self):
        rng, peaks = random.Random(8), []
        for row_count in (100_000, 300_000):
            # A board with a knight too many is unsolvable, and so takes no search.
            rows = (
                f"{'1' * 13}{'0' * 11}*,{oracle.random_knights(rng)}\n" for _ in range(row_count)
            )
            source = self.write("goals.csv", "board,goal\n" + "".join(rows))
            peak_file = self.folder / "peak"
            shell(
                *("/usr/bin/time", "-f", "%M", "-o", peak_file, BIN / "tilebase", "solve"),
                *("--db", self.folder / "db", "-i", source, "-o", self.folder / "out.csv"),
            )
            peaks.append(int(peak_file.read_text()) / 1024)
        self.assertLess(peaks[1], peaks[0] + 15)
