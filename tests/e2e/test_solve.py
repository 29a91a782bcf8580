"""Solving through the real CLI, daemon and builder."""

import concurrent.futures
import itertools
import json
import random
import socket
import subprocess

from support import oracle
from support.fixtures import HARDEST_FIFTEEN, SANITIZED, DaemonCase, api, database
from support.programs import BIN, ENV, build, run

EVERY_BOARD = list(itertools.permutations(range(9)))


def lines(boards):
    return "".join(oracle.spell(board) + "\n" for board in boards)


class Solve(DaemonCase):
    def test_every_permutation_matches_the_oracle(self):
        right = [oracle.answer_line(board) for board in EVERY_BOARD]
        self.assert_lines(self.cli("solve", stdin=lines(EVERY_BOARD)).stdout, right)
        # Boards with a goal of their own take the general path.
        table = "board,goal\n" + lines(EVERY_BOARD).replace("\n", ",standard\n")
        self.assert_lines(self.cli("solve", "--output", "text", stdin=table).stdout, right)
        for board, moves in oracle.solutions(oracle.STANDARD).items():
            assert oracle.play(board, 3, moves) == oracle.STANDARD

    def test_random_goals_with_the_blank_on_every_square(self):
        rng = random.Random(1)
        for blank in range(9):
            goal = rng.sample(range(1, 9), 8)
            goal = (*goal[:blank], 0, *goal[blank:])
            boards = rng.sample(EVERY_BOARD, 20000)
            done = self.cli("solve", "--goal", oracle.spell(goal), stdin=lines(boards))
            self.assert_lines(done.stdout, [oracle.answer_line(board, goal) for board in boards])

    def test_boards_that_other_solvers_get_wrong(self):
        for board, goal, answer in [
            ("763508241", "spiral", "24"),
            ("102345678", "blank-first", "1"),
            ("812043765", "standard", "unsolvable"),
            ("812043765", "spiral", "5"),
            ("1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0", "standard", "unsolvable"),
            ("123456780", "standard", "0"),
            ("1 0 2 3 4/", "standard", "3"),
            ("2/1/0", "standard", "unsolvable"),
        ]:
            self.assertEqual(self.cli("solve", board, "--goal", goal).stdout.split()[0], answer)

    def test_knights_replay_and_respect_the_limit(self):
        rng = random.Random(2)
        goal = oracle.random_knights(rng, "1" * 9 + "0" * 15 + "*")
        boards = [oracle.random_knights(rng, goal) for _ in range(100)]
        answers = self.cli("solve", "--goal", goal, *boards).stdout.splitlines()
        limited = self.cli("solve", "--goal", goal, "--max-moves", 20, *boards).stdout.splitlines()
        for board, line, cut in zip(boards, answers, limited, strict=True):
            distance, moves = line.split("\t")
            self.assertEqual(oracle.play_knights(board, moves), goal)
            self.assertEqual(len(moves.split()), int(distance))
            self.assertEqual(cut, line if int(distance) <= 20 else "over-limit")
        self.assertEqual(self.cli("solve", boards[0]).stdout, "unsolvable\n")
        over = self.cli("solve", "867254301", "--max-moves", 9, "--output", "jsonl").stdout
        self.assertEqual(json.loads(over)["lower_bound"], 10)

    def test_a_bad_board_is_located_and_the_rest_are_answered(self):
        good = "1 2 3 4 5 6 7 0 8\n"
        self.write(
            "in.txt",
            good * 5000
            + "1 2 3 4 5 6 7 7 0\n1 2 3 4 5 6 7 0\n"
            + "1 2 3 4 5 6 7 8 8\n"
            + good * 5000,
        )
        out = self.cli("solve", "-i", "in.txt", status=1).stdout.splitlines()
        self.assertEqual(out[:5000] + out[5003:], ["1\tr"] * 10000)
        for line, cause in zip(
            out[5000:], ["5001: duplicate", "5002: wrong length", "5003: no blank"]
        ):
            self.assertIn("invalid\tin.txt:" + cause, line)
        self.assertIn("another shape", self.cli("solve", "1230", "--goal", good, status=1).stdout)

    def test_a_timeout_has_its_bound_and_the_table_that_helps(self):
        done = self.cli(
            "solve",
            HARDEST_FIFTEEN,
            "123456708",
            "--time-limit",
            "50ms",
            "--output",
            "jsonl",
            status=1,
        )
        late, quick = map(json.loads, done.stdout.splitlines())
        self.assertEqual(
            (late["outcome"], late["distance"], quick["moves"]), ("timeout", None, "r")
        )
        self.assertGreaterEqual(late["lower_bound"], 40)
        self.assertIn("tilebase-build 4x4-large", late["detail"])

    def test_each_line_is_answered_before_the_next_is_written(self):
        for flags, exchanges in [
            (
                [],
                [
                    ("1 2 3 4 5 6 7 0 8", "1\tr"),
                    ("123456078", "2\trr"),
                    ("1 2 3 4 5 6 7 8", "invalid"),
                    ("1 2 3\n4 5 6\n7 0 8", "1\tr"),
                    ("11111\n01111\n00*11\n00001\n00000", "0"),
                ],
            ),
            (["--judge", "poj1077"], [("1 2 3 4 5 6 7 x 8", "r")] * 2),
            ([], [("board\n123456708", "board,"), ("", "123456708,solved")]),
            ([], [('{"board":"123456708"}', '{"board":"123456708","outcome"')] * 2),
        ]:
            cli = self.start("solve", "--server", self.shared.address, *flags)
            for question, answer in exchanges:
                print(question, file=cli.stdin, flush=True)
                self.assertEqual(cli.stdout.readline()[: len(answer)], answer)

    def test_memory_does_not_grow_with_the_input(self):
        if SANITIZED:
            self.skipTest("sanitizers hold memory back")
        script = 'yes 867254301 | head -n 10000000 | /usr/bin/time -f %M "$@" | uniq -c'
        done = subprocess.run(
            ["sh", "-c", script, "-", BIN / "tilebase", "solve", "--server", self.shared.address],
            capture_output=True,
            text=True,
            env=ENV,
        )
        self.assertEqual(done.stdout.split()[:2], ["10000000", "31"])
        self.assertLess(int(done.stderr.split()[-1]), 64 * 1024)

    def test_an_answer_names_its_method_and_table(self):
        messages, stub = api()[0], self.stub(self.shared)
        source = stub.Solve(messages.SolveRequest(board="867254301", goal="spiral")).source
        self.assertEqual(
            (source.method, source.table, source.table_version, source.goal),
            (messages.METHOD_LOOKUP, "3x3.centre", 1, "1 2 3/8 0 4/7 6 5"),
        )
        reply = stub.BatchSolve(
            messages.BatchSolveRequest(
                boards="123456708\nnonsense\n10110/01*11/10111/01001/00000\n123456078",
                notation=messages.NOTATION_NUMBERS,
            )
        )
        self.assertEqual(list(reply.distances), [1, -1, 7, 2])
        boards = "812043765\nnonsense\n123456780\n867254301"
        for call, request, expected in (
            (stub.BatchSolve, messages.BatchSolveRequest(boards=boards, max_moves=9), -11),
            (stub.BatchCheck, messages.BatchCheckRequest(boards=boards), 31),
            (stub.BatchHint, messages.BatchHintRequest(boards=boards), 31),
        ):
            self.assertEqual(list(call(request).distances), [-1, -1, 0, expected])
        self.assertEqual(reply.moves.split("\n")[::3], ["8", "7 8"])
        self.assertEqual(
            [(s.first_board, s.method) for s in reply.sources], [(0, 1), (2, 2), (3, 1)]
        )
        self.assertGreater(reply.nodes, 0)


class Programs(DaemonCase):
    def test_embedded_runs_share_a_new_default_database(self):
        def solve(_):
            return run("tilebase", "solve", "2 3 4 1 5 x 7 6 8", env={"XDG_DATA_HOME": self.folder})

        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            outputs = {done.stdout for done in pool.map(solve, range(8))}
        self.assertEqual(outputs, {"19\tdlurullddrurdllurdr\n"})
        self.assertEqual([path.name for path in self.folder.glob("tilebase/*/*")], ["000001"])

    def test_variables_stand_in_for_flags_and_flags_outrank_them(self):
        info = run("tilebase", "info", env={"TILEBASE_SERVER": self.shared.address}).stdout
        for part in (self.shared.address, "3x3.edge", "181440", "65536"):
            self.assertIn(part, info)
        self.assertIn(
            "embedded",
            run(
                "tilebase", "info", "--db", database(), env={"TILEBASE_SERVER": self.shared.address}
            ).stdout,
        )
        self.assertIn(
            str(database()), run("tilebase-build", "--list", env={"TILEBASE_DB": database()}).stdout
        )

    def test_what_cannot_be_used_gets_one_line(self):
        self.assert_one_line(
            run("tilebased", "--db", self.folder, "--listen", "127.0.0.1:0", status=3).stderr,
            "tilebase-build --db",
        )
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            done = run(
                "tilebase",
                "solve",
                "1230",
                "--server",
                f"127.0.0.1:{closed.getsockname()[1]}",
                status=3,
            )
        self.assert_one_line(done.stderr, "start tilebased")
        self.assert_one_line(
            self.cli("solve", "-i", "absent", status=3).stderr, "cannot read absent"
        )
        build(self.folder)
        max(self.folder.glob("3x3.corner/*/*.sst"), key=lambda path: path.stat().st_size).unlink()
        for command in (
            ["tilebase", "solve", "123456708"],
            ["tilebase-build", "--verify"],
            ["tilebased", "--listen", "127.0.0.1:0"],
        ):
            self.assert_one_line(
                run(*command, "--db", self.folder, status=3).stderr, "damaged", "rebuild it with"
            )

    def test_bad_usage_lists_the_choices(self):
        for arguments, choice in [
            (["solve", "--judge", "poj"], "poj1077"),
            (["slove"], "generate"),
            (["solve", "--goal", "spirl"], "blank-first"),
            (["solve", "--gaol", "spiral"], "--goal"),
            (["solve", "--moves", "x"], "numbers"),
            (["check", "1230"], "MOVES"),
            (["generate", "11x11"], "10x10"),
        ]:
            self.assertIn(choice, run("tilebase", *arguments, status=2).stderr)
        self.assertIn("4x4-large", build(self.folder, "6x6", status=2).stderr)
        self.assertIn("Examples:", run("tilebase", "solve", "--help").stdout)

    def test_ldb_reads_a_row_for_each_board_by_cantor_rank(self):
        self.assertIn(f"to {self.folder}/3x3.corner/000001", build(self.folder).stdout)
        scan = subprocess.run(
            [
                "ldb",
                f"--db={self.folder}/3x3.corner/000001",
                "--try_load_options=false",
                "--hex",
                "scan",
            ],
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        solutions, rows = oracle.solutions(oracle.STANDARD), []
        for rank, cells in enumerate(itertools.permutations(oracle.STANDARD)):
            if cells in solutions:
                distance = len(solutions[cells])
                optimal = sum(
                    1 << "dlru".index(letter)
                    for letter, after in oracle.neighbours(cells)
                    if len(solutions[after]) < distance
                )
                rows.append(f"0x{rank:08X} : 0x{distance:02X}{optimal:02X}")
        self.assert_lines(scan, rows)
        self.assertEqual(build(self.folder, "--verify").stdout.count("is right"), 3)
