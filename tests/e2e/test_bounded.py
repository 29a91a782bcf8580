"""Boards too large to prove, through the CLI, gRPC and JSON."""

import csv
import json
import random
from concurrent.futures import ThreadPoolExecutor

import grpc

from support import oracle
from support.fixtures import SANITIZED, DaemonCase, api
from support.programs import fetch, wait_until

RANDOM = random.Random(13)
FIVE, SEVEN, TEN = (oracle.random_solvable(RANDOM, side) for side in (5, 7, 10))


class Bounded(DaemonCase):
    def record(self, *arguments, **options):
        return json.loads(self.cli(*arguments, "--output", "jsonl", **options).stdout)

    def assert_solves(self, board, moves):
        side = round(len(board) ** 0.5)
        self.assertEqual(oracle.play(board, side, moves), oracle.ordered(len(board)))

    def assert_unproved(self, answer, board, outcome="bounded"):
        self.assertEqual(
            (answer["outcome"], answer["distance"], answer["moves"]), (outcome, None, None)
        )
        self.assert_solves(board, answer["found_moves"])
        self.assertEqual(answer["upper_bound"], len(answer["found_moves"]))
        self.assertLess(answer["lower_bound"], answer["upper_bound"])

    def test_every_way_in_gives_the_same_moves(self):
        text, messages = oracle.spell(FIVE), api()[0]
        answer = self.record("solve", text, "--effort", 2)
        self.assert_unproved(answer, FIVE)
        moves, lower, upper = answer["found_moves"], answer["lower_bound"], answer["upper_bound"]
        line = f"bounded\tneeds at least {lower} moves"
        self.assertRegex(
            self.daemon("--workers", 1).cli("solve", text, "--effort", 2).stdout,
            f"^{line}[^\t]*\t{upper}\t{moves}\n$",
        )
        (row,) = csv.DictReader(
            self.cli("solve", text, "--effort", 2, "--output", "csv").stdout.splitlines()
        )
        self.assertEqual((row["distance"], row["moves"], row["found_moves"]), ("", "", moves))

        stub = self.stub(self.shared)
        single = stub.Solve(messages.SolveRequest(board=text, effort=2))
        self.assertEqual((single.outcome, single.moves), (messages.OUTCOME_BOUNDED, ""))
        self.assertFalse(single.HasField("distance"))
        self.assertEqual(
            (single.lower_bound, single.upper_bound, single.found_moves), (lower, upper, moves)
        )
        batch = stub.BatchSolve(messages.BatchSolveRequest(boards=f"123456708\n{text}\n", effort=2))
        self.assertEqual((batch.moves, list(batch.distances)), ("r\n\n", [1, -1 - lower]))
        self.assertEqual([(found.board, found.found_moves) for found in batch.found], [(1, moves)])
        reply = json.loads(fetch(self.shared.url + "/v1/solve", {"board": FIVE, "effort": 2})[1])
        self.assertEqual((reply["upperBound"], reply["foundMoves"]), (upper, moves))

    def test_easy_boards_are_proved_at_any_effort(self):
        near = oracle.spell(oracle.play(oracle.ordered(49), 7, "uullddr"))
        boards = ["867254301", "10110/01*11/10111/01001/00000", near, "812043765"]
        self.assertEqual(
            self.cli("solve", *boards, "--effort", 0).stdout, self.cli("solve", *boards).stdout
        )

    def test_a_timeout_carries_moves(self):
        for flags in (["1ms"], ["300ms"], ["1ms", "--effort", 9]):
            answer = self.record("solve", oracle.spell(TEN), "--time-limit", *flags, status=1)
            self.assert_unproved(answer, TEN, "timeout")
        request = api()[0].SolveRequest(board=oracle.spell(SEVEN))
        self.assert_solves(SEVEN, self.stub(self.shared).Solve(request, timeout=5).found_moves)

    def test_steps_and_other_notations_follow_the_found_moves(self):
        answer = self.record(
            "solve", oracle.spell(FIVE), "--effort", 0, "--steps", "--moves", "tile"
        )
        self.assert_solves(FIVE, answer["found_moves"].translate(str.maketrans("udlr", "durl")))
        self.assertEqual(len(answer["steps"]), answer["upper_bound"])
        self.assertEqual(oracle.parse(answer["steps"][-1]), oracle.ordered(25))

    def test_known_moves_are_never_beaten_by_longer_ones(self):
        text = oracle.spell(SEVEN)
        known = self.record("solve", text, "--effort", 3)["found_moves"]
        self.assertGreater(self.record("hint", text, "--effort", 0)["upper_bound"], len(known))
        hint = self.record("hint", text, "--effort", 0, "--known", known, "--best")
        self.assertEqual(hint["found_moves"], known)
        self.assertEqual([(o["move"], o["distance"]) for o in hint["options"]], [(known[0], None)])
        file = self.write("in.csv", f"board,plan\n{text},{known}\n{text},\n{text},{known[:-1]}\n")
        done = self.cli("solve", "-i", file, "--effort", 0, "--known-column", "plan", status=1)
        kept, fresh, wrong = csv.DictReader(done.stdout.splitlines())
        self.assertEqual((kept["found_moves"], fresh["outcome"]), (known, "bounded"))
        self.assertIn("in.csv:4: the known moves do not end at the goal", wrong["detail"])
        self.assertIn(
            "known move 2", self.cli("hint", "123456708", "--known", "rr", status=1).stdout
        )
        request = {"board": text, "effort": 0, "knownMoves": list(known)}
        self.assertEqual(
            json.loads(fetch(self.shared.url + "/v1/hint", request)[1])["foundMoves"], known
        )

    def test_check_compares_with_the_best_found(self):
        text = oracle.spell(SEVEN)
        poor, good = (self.record("solve", text, "--effort", e)["found_moves"] for e in (0, 3))
        longer = self.record("check", text, poor, "--effort", 3)
        self.assertEqual((longer["verdict"], longer["upper_bound"]), ("longer", len(good)))
        self.assertIn(f"{len(poor) - len(good)} more than the best found", longer["detail"])
        self.assertNotIn("excess", longer)
        self.assertEqual(self.record("check", text, good, "--effort", 0)["verdict"], "unproved")
        self.cli("check", text, good, "--effort", 0, "--shortest", status=1)

    def test_generate_labels_boards(self):
        draw = ("generate", "6x6", "-n", 5, "--seed", "a", "--goal", "spiral")
        labelled = self.cli(*draw, "--label", "--effort", 0, "--output", "csv").stdout
        boards = self.cli(*draw).stdout
        solved = self.cli(
            "solve", "--goal", "spiral", "--effort", 0, "--output", "csv", stdin=boards
        )
        names = ["board", "goal", "distance", "lower_bound", "upper_bound"]
        rows = list(csv.DictReader(labelled.splitlines()))
        self.assertEqual(
            rows, [{n: row[n] for n in names} for row in csv.DictReader(solved.stdout.splitlines())]
        )
        self.assertEqual(
            self.cli(*draw, "--label", "--effort", 0).stdout,
            "".join("{board}\t{lower_bound}..{upper_bound}\n".format(**row) for row in rows),
        )
        self.assertRegex(self.cli("generate", "3x3", "--distance", 9, "--label").stdout, "\t9\n$")

    def test_settings_that_cannot_hold_are_refused(self):
        for flags in (["--effort", 10], ["--effort", 1, "--count"], ["--known", "r", "123456708"]):
            self.cli("solve", "123456708", *flags, status=2)
        stub, messages = self.stub(self.daemon("--search-memory", "64MiB")), api()[0]
        self.assertEqual(stub.GetInfo(messages.GetInfoRequest()).limits.max_effort, 6)
        for settings in ({"effort": -1}, {"effort": 7}, {"effort": 0, "all": True}):
            with self.assertRaises(grpc.RpcError) as refusal:
                stub.Solve(messages.SolveRequest(board="123456708", **settings))
            self.assertEqual(refusal.exception.code(), grpc.StatusCode.INVALID_ARGUMENT)

    def test_the_daemon_bounds_the_memory_of_all_searches(self):
        daemon = self.daemon("--search-memory", "100MiB")
        stub, request = self.stub(daemon), api()[0].SolveRequest
        before = daemon.memory_mib("VmHWM")
        calls = [stub.Solve.future(request(board=oracle.spell(TEN), effort=7)) for _ in range(12)]
        wait_until(lambda: daemon.metric("tilebase_queued_searches") == 12)
        with ThreadPoolExecutor() as pool:
            for answer in pool.map(stub.Solve, [request(board=oracle.spell(FIVE), effort=1)] * 4):
                self.assert_solves(FIVE, answer.found_moves)
        if not SANITIZED:
            done = wait_until(lambda: [call for call in calls if call.done()], seconds=300)
            self.assert_solves(TEN, done[0].result().found_moves)
            self.assertLess(daemon.memory_mib("VmHWM"), before + 150)
        for call in calls:
            call.cancel()
        wait_until(lambda: daemon.metric("tilebase_queued_searches") == 0)
