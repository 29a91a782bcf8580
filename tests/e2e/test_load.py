"""Limits, fairness, shutdown and replicas."""

import concurrent.futures
import random
import time
import urllib.error

import grpc
from google.protobuf.duration_pb2 import Duration

from support import oracle
from support.fixtures import HARDEST_FIFTEEN, SANITIZED, Case, api, channel
from support.programs import HTTP, run, wait_until

messages, stubs = api()
Code = grpc.StatusCode
KNIGHTS = "10110/01*11/10111/01001/00000"
FOREVER = Duration(seconds=600)
ENDLESS = oracle.spell(oracle.random_solvable(random.Random(1), 7))


def batch(*boards, **fields):
    return messages.BatchSolveRequest(boards="\n".join(boards), **fields)


def health(daemon):
    """grpc.health.v1's status: 1 is SERVING, and 2 is NOT_SERVING."""
    with channel(daemon) as connection:
        return connection.unary_unary("/grpc.health.v1.Health/Check")(b"")[1]


def queued(daemon):
    return daemon.metric("tilebase_queued_searches")


class Load(Case):
    def assert_refused(self, code, cause, call, request):
        with self.assertRaises(grpc.RpcError) as refusal:
            call(request)
        self.assertEqual(refusal.exception.code(), code)
        self.assertIn(cause, refusal.exception.details())

    def occupy(self, daemon, boards=4):
        call = self.stub(daemon).BatchSolve.future(batch(*[ENDLESS] * boards, time_limit=FOREVER))
        wait_until(lambda: queued(daemon) >= boards)
        return call

    def test_past_a_limit_is_a_clear_refusal(self):
        daemon = self.daemon("--max-queued", 5)
        solve = self.stub(daemon).BatchSolve
        self.assert_refused(Code.INVALID_ARGUMENT, "at most 65536", solve, batch(*["1230"] * 65537))
        self.assert_refused(
            Code.RESOURCE_EXHAUSTED, "larger than max", solve, batch("1" * 5_000_000)
        )
        self.assert_refused(
            Code.INVALID_ARGUMENT,
            "at most 10m",
            solve,
            batch("1230", time_limit=Duration(seconds=601)),
        )
        self.assert_refused(
            Code.INVALID_ARGUMENT, "goals has 3 lines", solve, batch("1230", goals="a\nb\nc")
        )
        hog = self.occupy(daemon)
        self.assert_refused(
            Code.RESOURCE_EXHAUSTED, "queue is full", solve, batch(KNIGHTS, KNIGHTS)
        )
        hog.cancel()

    def test_lookups_and_single_boards_pass_a_batch_and_leaving_ends_it(self):
        daemon = self.daemon("--workers", 2)
        hog, stub = self.occupy(daemon), self.stub(daemon)
        self.assertEqual(list(stub.BatchSolve(batch("867254301", "123456708")).distances), [31, 1])
        self.assertEqual(stub.Solve(messages.SolveRequest(board=KNIGHTS)).distance, 7)
        self.assertFalse(hog.done())
        hog.cancel()
        wait_until(lambda: queued(daemon) == 0)

    def test_a_long_draw_takes_turns_and_ends_when_its_caller_leaves(self):
        daemon = self.daemon("--workers", 1)
        stub = self.stub(daemon)
        draw = stub.Generate.future(
            messages.GenerateRequest(puzzle="4x4", min_distance=36, count=40000, seed="1")
        )
        wait_until(lambda: queued(daemon))
        self.assertEqual(list(stub.BatchSolve(batch(KNIGHTS, KNIGHTS)).distances), [7, 7])
        self.assertFalse(draw.done())
        draw.cancel()
        wait_until(lambda: queued(daemon) == 0)

    def test_waiting_in_the_queue_is_not_counted(self):
        daemon = self.daemon("--workers", 1)
        hog = self.occupy(daemon)
        start = time.monotonic()
        reply = self.stub(daemon).BatchSolve(batch(ENDLESS, time_limit=Duration(seconds=1)))
        # Two callers take turns, so a second of searching takes nearly two.
        self.assertGreater(time.monotonic() - start, 1.5)
        self.assertEqual(list(reply.outcomes), [messages.OUTCOME_TIMEOUT])
        hog.cancel()

    def test_a_deadline_returns_what_there_is(self):
        stub = self.stub(self.daemon())
        reply = stub.BatchSolve(batch(KNIGHTS, ENDLESS, "123456708"), timeout=4)
        self.assertEqual(
            list(reply.outcomes),
            [messages.OUTCOME_SOLVED, messages.OUTCOME_PENDING, messages.OUTCOME_SOLVED],
        )
        answer = stub.Solve(messages.SolveRequest(board=ENDLESS), timeout=4)
        self.assertEqual(answer.outcome, messages.OUTCOME_TIMEOUT)
        self.assertGreater(answer.lower_bound, 100)

    def test_no_reply_outgrows_a_message(self):
        daemon = self.daemon()
        for request in (batch(*["647850321"] * 6000, all=True), batch(*["1 2 3 4 5 0"] * 65536)):
            outcomes = list(self.stub(daemon).BatchSolve(request).outcomes)
            self.assertNotEqual(outcomes[0], messages.OUTCOME_PENDING)
            self.assertEqual(outcomes[-1], messages.OUTCOME_PENDING)
        lines = daemon.cli("solve", "--all", stdin="647850321\n" * 6000).stdout.splitlines()
        self.assertEqual((len(lines), len(set(lines)), lines[0].count(",")), (6000, 1, 39))

    def test_two_hundred_clients(self):
        daemon = self.daemon()

        def client(number):
            with channel(daemon) as connection:
                stub = stubs.SolverStub(connection)
                for turn in range(number, number + 8):
                    try:
                        if turn % 4 == 0:
                            reply = stub.BatchSolve(batch(*["867254301"] * 2000))
                            self.assertEqual(list(reply.distances), [31] * 2000)
                        elif turn % 4 == 1:
                            stub.BatchSolve(batch(*[HARDEST_FIFTEEN] * 500), timeout=0.5)
                        elif turn % 4 == 2:
                            call = stub.Solve.future(messages.SolveRequest(board=ENDLESS))
                            time.sleep(0.1)
                            call.cancel()
                        else:
                            stub.BatchSolve(batch("1" * 4_300_000))
                            self.fail("an oversized request was served")
                    except grpc.RpcError as error:
                        self.assertNotEqual(turn % 4, 0, error)
                        self.assertIn(
                            error.code(), (Code.RESOURCE_EXHAUSTED, Code.DEADLINE_EXCEEDED)
                        )

        with concurrent.futures.ThreadPoolExecutor(200) as pool:
            list(pool.map(client, range(200)))
        wait_until(lambda: queued(daemon) == 0)
        self.assertEqual(health(daemon), 1)
        self.assertEqual(daemon.cli("solve", KNIGHTS).stdout[0], "7")
        if not SANITIZED:
            self.assertLess(daemon.memory_mib("VmHWM"), 768)

    def test_a_thousand_knight_goals_do_not_grow_the_daemon(self):
        daemon, rng = self.daemon(), random.Random(3)
        goals = [oracle.random_knights(rng) for _ in range(50 if SANITIZED else 1000)]
        out = daemon.cli(
            "solve",
            "--output",
            "text",
            stdin="board,goal\n" + "".join(f"{goal},{goal}\n" for goal in goals),
        ).stdout
        self.assertEqual(out, "0\t\n" * len(goals))
        if not SANITIZED:
            self.assertLess(daemon.memory_mib("VmHWM"), 150)

    def test_sigterm_turns_health_drains_and_exits(self):
        daemon = self.daemon("--drain", "3s")
        self.assertEqual(health(daemon), 1)
        hog = self.occupy(daemon)
        daemon.process.terminate()
        wait_until(lambda: health(daemon) == 2)
        with self.assertRaisesRegex(urllib.error.HTTPError, "503"):
            HTTP.open(daemon.url + "/healthz")
        self.assertEqual(daemon.cli("solve", "123456708").stdout, "1\tr\n")
        self.assertEqual(list(hog.result().outcomes), [messages.OUTCOME_PENDING] * 4)
        self.assertEqual(daemon.process.wait(timeout=30), 0)

    def test_a_replica_that_dies_changes_no_answer(self):
        rng = random.Random(4)
        boards = [oracle.random_knights(rng) + "\n" for _ in range(1500 if SANITIZED else 12000)]
        file = self.write("boards", "".join(boards))
        replicas = [self.daemon() for _ in range(3)]
        servers = ",".join(replica.address for replica in replicas).replace(
            "127.0.0.1", "localhost", 1
        )
        with (self.folder / "out").open("w") as out:
            cli = self.start(
                "solve", "--server", servers, "-i", file, "--goal", "standard", stdout=out
            )
        wait_until(lambda: replicas[1].metric("tilebase_boards_total") and queued(replicas[1]))
        replicas[1].process.kill()
        self.assertEqual((cli.stderr.read(), cli.wait()), ("", 0))
        self.assertGreater(replicas[0].metric("tilebase_boards_total"), 0)
        self.assertGreater(replicas[2].metric("tilebase_boards_total"), 0)
        undisturbed = run("tilebase", "solve", "--server", replicas[0].address, "-i", file).stdout
        self.assert_lines((self.folder / "out").read_text(), undisturbed.splitlines())
