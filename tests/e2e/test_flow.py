"""Answers leave as they are done, and no search holds up another's."""

import random
import signal

import grpc

from support import oracle
from support.fixtures import Case, api, database
from support.programs import wait_until

ENDLESS = oracle.spell(oracle.random_solvable(random.Random(1), 7))
KNIGHTS = "11111/01111/00011/00001/0*000"
EASY = ["123456708"] * 10 + [KNIGHTS]
ANSWERS = ["1\tr\n"] * 10 + ["1\tc3b1\n"]


class Flow(Case):
    def start_easy_then_endless(self, *flags):
        """The easy boards' answers have come when this returns."""
        file = self.write("boards", "\n".join([*EASY, ENDLESS, "123456708"]))
        cli = self.start("solve", "-i", file, "--time-limit", "5m", *flags)
        self.assertEqual([cli.stdout.readline() for _ in EASY], ANSWERS)
        return cli

    def test_a_signal_loses_no_answer_that_was_done(self):
        for flags in (["--db", database()], ["--server", self.daemon().address]):
            for ending in (signal.SIGINT, signal.SIGTERM):
                cli = self.start_easy_then_endless(*flags)
                cli.send_signal(ending)
                self.assertEqual((cli.stdout.read(), cli.wait()), ("", -ending))

    def test_a_run_goes_on_from_its_last_answer_after_a_shutdown(self):
        address = f"unix:{self.folder}/socket"
        first = self.daemon("--listen", address, "--drain", "1ms")
        file = self.write("boards", "\n".join([*EASY, ENDLESS, "123456078"]))
        cli = self.start("solve", "-i", file, "--time-limit", "2s", "--server", address)
        self.assertEqual([cli.stdout.readline() for _ in EASY], ANSWERS)
        first.process.terminate()
        first.process.wait()
        self.daemon("--listen", address)
        self.assertRegex(cli.stdout.read(), "^timeout\t.*\n2\trr\n$")

    def test_easy_searches_pass_hard_batches_and_hard_single_calls(self):
        daemon = self.daemon("--workers", 2)
        hog = self.start(
            "solve", "--server", daemon.address, "-i", self.write("hard", f"{ENDLESS}\n" * 1000)
        )
        stub = self.stub(daemon)
        singles = [stub.Solve.future(api()[0].SolveRequest(board=ENDLESS)) for _ in range(20)]
        wait_until(lambda: daemon.metric("tilebase_queued_searches") >= 20 + 64)
        self.assertEqual(daemon.cli("solve", KNIGHTS, KNIGHTS).stdout, ANSWERS[-1] * 2)
        self.assertEqual((hog.poll(), [call.cancel() for call in singles]), (None, [True] * 20))
        hog.kill()

    def test_a_draw_prints_its_boards_as_they_are_found(self):
        daemon = self.daemon()
        cli = self.start(
            "generate",
            "5x5",
            "--distance",
            48,
            "-n",
            20000,
            "--seed",
            1,
            "--server",
            daemon.address,
        )
        self.assertEqual(daemon.cli("solve", cli.stdout.readline()).stdout[:3], "48\t")
        self.assertIsNone(cli.poll())
        cli.kill()

    def test_a_draw_that_runs_out_keeps_what_it_found(self):
        # Far fewer than 2,000 boards lie this far from this goal, and each is quick to find.
        draw = "knights --goal 11110/00000/00*00/00000/00000 --distance 27 -n 2000 --seed 1"
        done = self.daemon().cli("generate", *draw.split(), "--time-limit", "1s", status=1)
        found = len(done.stdout.splitlines())
        self.assertGreater(found, 0)
        self.assert_one_line(done.stderr, f"found {found} of 2000", "tilebase-build")

    def test_a_draw_that_cannot_be_had_says_why(self):
        daemon = self.daemon()
        done = daemon.cli("generate", "4x4", "--distance", 81, status=1)
        self.assert_one_line(done.stderr, "none is farther than 80")
        self.assertNotIn("computing", daemon.log())
        with self.assertRaises(grpc.RpcError) as refusal:
            request = api()[0].GenerateRequest(puzzle="7x7", min_distance=250)
            self.stub(daemon).Generate(request, timeout=1)
        self.assertEqual(refusal.exception.code(), grpc.StatusCode.DEADLINE_EXCEEDED)
