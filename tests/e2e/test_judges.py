"""Each judge's input, output, checker and generated files."""

from support.fixtures import DaemonCase

TOKENS = "1 2 3 4 x 5 7 8 6\n2 1 3 4 5 6 7 8 x\n1 2 3 4 5 6 7 8 x\n"
FAR = "00000\n10000\n11*00\n11110\n11111\n"
NEAR = "11111\n01111\n00011\n00001\n0*000\n"
CASES = {
    "poj1077 hdu1043 acwing179": ("3x3", TOKENS, "rd\nunsolvable\n\n"),
    "uva652": ("3x3", "3\n\n" + TOKENS.replace("\n", "\n\n"), "rd\n\nunsolvable\n\n\n"),
    "acwing845": ("3x3", TOKENS, "2\n-1\n0\n"),
    "hdu3567": (
        "3x3",
        "2\n1234X5786\n12345678X\nX12345678\nX12345678\n",
        "Case 1: 2\nrd\nCase 2: 0\n\n",
    ),
    "p1379": ("3x3", "812043765\n", "5\n"),
    "boj1525": ("3x3", "2 1 3\n4 5 6\n7 8 0\n1 2 3\n4 5 6\n7 0 8\n", "-1\n1\n"),
    "aizu": (
        "4x4",
        "2 1 3\n4 5 6\n7 8 0\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n",
        "-1\n1\n",
    ),
    "leetcode773": ("2x3", "[[1,2,3],[0,4,5]]\n[[2,1,3],[4,5,0]]\n", "2\n-1\n"),
    "uva10181": (
        "4x4",
        "2\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n"
        "2 1 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n",
        "RD\nThis puzzle is not solvable.\n",
    ),
    "scoi2005 p2324 bzoj1085": ("knights", "2\n" + NEAR + FAR, "1\n-1\n"),
    "uva10422": (
        "knights",
        "3\n" + (NEAR + FAR).replace("*", " ") + "11111 \n01111\n00111\n0000\n00000\n",
        "Solvable in 1 move(s).\nUnsolvable in less than 11 move(s).\n" "Solvable in 1 move(s).\n",
    ),
}
RIGHT, CLAIM = "optimal", "right-claim"
VERDICTS = {
    **dict.fromkeys(("poj1077", "uva652", "acwing845", "uva10422"), [RIGHT, CLAIM, RIGHT]),
    **dict.fromkeys(("leetcode773", "uva10181", "scoi2005"), [RIGHT, CLAIM]),
    "hdu3567": [RIGHT, RIGHT],
    "p1379": [RIGHT],
    **dict.fromkeys(("aizu", "boj1525"), [CLAIM, RIGHT]),
}


class Judges(DaemonCase):
    def check(self, judge, boards, answers, status=0):
        done = self.cli(
            "check",
            "--judge",
            judge,
            "-i",
            self.write("in", boards),
            "--answers",
            self.write("out", answers),
            status=status,
        )
        return [line.split("\t")[0] for line in done.stdout.splitlines()]

    def test_wording_and_blank_lines(self):
        for names, (_, boards, answers) in CASES.items():
            for name in names.split():
                done = self.cli("solve", "--judge", name, stdin=boards)
                self.assertEqual((name, done.stdout, done.stderr), (name, answers, ""))
                self.assertEqual(
                    self.check(name, boards, answers), VERDICTS[names.split()[0]], name
                )

    def test_generated_files_are_read_back(self):
        for names, (puzzle, _, _) in CASES.items():
            name = names.split()[0]
            boards = self.cli(
                "generate", puzzle, "--judge", name, "-n", 40, "--distance", "7..10"
            ).stdout
            # Editors strip the hole from the end of a row.
            boards = "".join(line.rstrip() + "\n" for line in boards.splitlines())
            answers = self.cli("solve", "--judge", name, stdin=boards).stdout
            self.assertEqual(self.check(name, boards, answers), ["optimal"] * 40, name)

    def test_draws_follow_the_judges_limits(self):
        def lengths(judge, puzzle, *flags):
            boards = self.cli("generate", puzzle, "--judge", judge, "--seed", 1, *flags).stdout
            return self.cli("solve", "--judge", judge, stdin=boards).stdout.splitlines()

        spread = lengths("scoi2005", "knights", "-n", 200)
        self.assertGreater(len(set(spread)), 10)
        self.assertTrue(0 < spread.count("-1") < 100)
        far = lengths("scoi2005", "knights", "-n", 200, "--distance", "any")
        self.assertGreater(far.count("-1"), 180)
        self.assertLessEqual(max(map(len, lengths("uva10181", "4x4", "-n", 10))), 45)
        done = self.cli("generate", "4x4", "--judge", "uva10181", "--distance", 46, status=2)
        self.assertIn("at most 45", done.stderr)
        self.assertLessEqual(max(map(int, lengths("aizu", "4x4", "-n", 10))), 45)
        self.assertIn("31", lengths("aizu", "3x3", "--distance", "max"))
        for judge, flags, cause in (
            ("aizu", ["--distance", 46], "at most 45"),
            ("boj1525", [], "boards are 3x3"),
        ):
            self.assertIn(
                cause, self.cli("generate", "4x4", "--judge", judge, *flags, status=2).stderr
            )

    def test_the_checker_keeps_the_judges_letter_case_and_cap(self):
        board = "1\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n"
        self.assertEqual(self.check("uva10181", board, "LR" * 24 + "RD\n"), ["longer"])
        for answer in ("rd\n", "LR" * 25 + "RD\n"):
            self.assertEqual(self.check("uva10181", board, answer, status=1), ["illegal"])
        self.assertEqual(self.check("poj1077", TOKENS[:18], "RD\n", status=1), ["illegal"])

    def test_words_may_break_anywhere_as_for_a_contest_program(self):
        for text in (TOKENS.replace(" ", "\n"), TOKENS.replace("\n", "  ")):
            self.assertEqual(
                self.cli("solve", "--judge", "poj1077", stdin=text).stdout, "rd\nunsolvable\n\n"
            )
        text = ("2\n" + NEAR + FAR).replace("\n", " ")
        self.assertEqual(self.cli("solve", "--judge", "scoi2005", stdin=text).stdout, "1\n-1\n")

    def test_a_bad_board_goes_to_stderr_and_is_not_called_unsolvable(self):
        done = self.cli("solve", "--judge", "poj1077", stdin="1 2 3 4 5 6 7 x\n" + TOKENS, status=1)
        self.assertEqual(done.stdout, "rd\nunsolvable\n\n")
        self.assert_one_line(done.stderr, "stdin:1: wrong length")
        done = self.cli(
            "solve", "--judge", "scoi2005", status=1, stdin="3\n" + FAR.replace("*", "1") + NEAR
        )
        self.assertEqual(done.stdout, "1\n")
        self.assertRegex(done.stderr, "stdin:2: no hole.*\n.*cut short")
        done = self.cli("solve", "--judge", "aizu", stdin="1 2 3\n4 0 5\n", status=1)
        self.assert_one_line(done.stdout + done.stderr, "3x3 or 4x4")

    def test_the_checker_takes_any_shortest_answer_and_no_wrong_one(self):
        board = "2 3 4 1 5 x 7 6 8\n"
        self.assertEqual(self.check("poj1077", board, "ullddrurdllurdruldr\r\n"), ["optimal"])
        self.assertEqual(
            self.check("poj1077", TOKENS * 2, "rlrd\nu\nunsolvable\nrr\n", status=1),
            ["longer", "unfinished", "wrong-claim", "illegal", "empty", "optimal"],
        )
        self.assertEqual(
            self.check("poj1077", TOKENS, "5 6\n-1\n\n", status=1),
            ["illegal", "illegal", "optimal"],
        )
        self.assertEqual(
            self.check("scoi2005", "2\n" + NEAR + FAR, "3\n36\n", status=1), ["wrong-claim"] * 2
        )
        self.assertEqual(self.check("p1379", "812043765\n", "5\n5\n", status=1), ["optimal"])
