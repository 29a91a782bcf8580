"""Boards as courses, papers and data sets write them: read right, or refused with a cause."""

import csv
import gzip
import io
import json
import random

from support import oracle
from support.fixtures import DaemonCase

NEAR = (1, 2, 3, 4, 0, 5, 7, 8, 6)
TWO = "2\trd\n"
KNIGHTS = ["11111", "01111", "00011", "00001", "0*000"]


def flat(separator, before="", after=""):
    return lambda cells: before + separator.join(cells) + after + "\n"


def grid(separator, before="", after="", rule=""):
    def spell(cells):
        rows = [before + separator.join(cells[i : i + 3]) + after + "\n" for i in (0, 3, 6)]
        return rule + rule.join(rows) + rule

    return spell


def under(heading, spell):
    return lambda cells: heading + spell(cells)


LAYOUTS = [
    flat(";", "[", "]"),
    flat(";"),
    flat("/"),
    flat(", ", "{", "}"),
    flat(", ", "(", ")"),
    flat(" ", "Start: "),
    flat(", ", "initial_state = [", "]"),
    flat(", ", "array([", "], dtype=int8)"),
    under("3\n", flat(" ")),
    under("3x3\n", flat(" ")),
    under("3\n", flat("\n")),
    under("Puzzle 1\n", grid(" ")),
    grid(" | ", "| ", " |", "+---+---+---+\n"),
    grid(" │ ", "│ ", " │", "├───┼───┼───┤\n"),
    lambda cells: grid(" | ", "| ", " |")(cells).replace("\n", "\n|---|---|---|\n", 1),
    lambda cells: "{{%s,%s,%s},\n {%s,%s,%s},\n {%s,%s,%s}}\n" % tuple(cells),
    lambda cells: "array([[%s, %s, %s],\n  [%s, %s, %s],\n  [%s, %s, %s]])\n" % tuple(cells),
]
BLANKS = ["0", "9", "-", "-1", ".", "b", "__", "None", "null"]


def spellings(board):
    """The text of `board` in each layout, and with each blank."""

    def cells(blank="0", tile=str):
        return [tile(n) if n else blank for n in board]

    yield from (layout(cells()) for layout in LAYOUTS)
    for blank in BLANKS:
        yield from (layout(cells(blank)) for layout in (flat(" "), flat(",", "[", "]"), grid(" ")))
    yield from (layout(cells("")) for layout in (flat(","), grid(","), grid("|", "|", "|")))
    yield flat("-")(cells())
    yield flat("", after=";")(cells())
    yield flat(" ", "[", "]")(cells("0.", "{}.".format))
    yield grid(" ")(cells("_", lambda n: chr(64 + n)))


class Forms(DaemonCase):
    def solve(self, text, *flags, status=0):
        return self.cli("solve", "--output", "text", *flags, stdin=text, status=status)

    def test_every_spelling_gives_the_boards_answer(self):
        right = oracle.solutions(oracle.STANDARD)
        for board in [NEAR, *random.Random(1).sample(sorted(right), 2)]:
            for text in spellings(board):
                with self.subTest(text=text):
                    self.assertEqual(
                        self.solve(text).stdout, f"{len(right[board])}\t{right[board]}\n"
                    )

    def test_no_spelling_makes_a_faulty_board_valid(self):
        duplicate, two_blanks = (1, 2, 3, 4, 0, 5, 7, 7, 6), (1, 2, 3, 4, 0, 5, 7, 0, 6)
        texts = [*spellings(duplicate), *spellings(two_blanks)]
        texts += [text.replace("8", "") for text in spellings(NEAR) if "8" in text]
        for text in texts:
            with self.subTest(text=text):
                self.assertRegex(self.solve(text, status=1).stdout, r"\A(invalid\t.*\n)+\Z")

    def test_fifteen_puzzles_in_hex_and_with_sixteen_for_the_blank(self):
        numbers = " ".join(map(str, [*range(1, 15), 16, 15]))
        for text in ("123456789ABCDE0F", "1234 5678 9abc de0f", "ABCD/EFGH/IJKL/MN_O", numbers):
            self.assertEqual(self.solve(text).stdout, "1\tr\n", text)

    def test_a_line_of_a_square_number_of_cells_needs_its_size(self):
        self.assertEqual(self.solve("1;2;3;4;0;5;7;8;6\n" * 5).stdout, TWO * 5)
        self.assertEqual(self.solve("1/3/4/8/0/2/7/6/5", "--goal", "spiral").stdout[:2], "4\t")
        self.assertEqual(self.solve("1 0 2 3/", "--size", "1x4").stdout, "2\trr\n")
        line = self.cli("generate", "4x1", "--distance", 3).stdout
        self.assertEqual(self.solve(line).stdout, "3\tddd\n")

    def test_a_missing_row_is_named(self):
        self.assertIn("a row is missing", self.solve("3x3\n1 2 3\n4 0 5\n", status=1).stdout)
        done = self.solve("\n".join(KNIGHTS + KNIGHTS[1:] + KNIGHTS * 2), status=1)
        self.assertRegex(done.stderr, "stdin:[16]: .* may be shifted")

    def test_a_known_length_is_no_tile(self):
        text = "123405786 2\n123456708 1\n"
        self.assertEqual(self.solve(text).stdout, TWO + "1\tr\n")
        rows = csv.DictReader(io.StringIO(self.cli("solve", "--output", "csv", stdin=text).stdout))
        self.assertEqual([row["numbers"] for row in rows], ["2", "1"])

    def test_a_start_and_its_goal(self):
        start, goal = "1 2 3\n4 0 5\n7 8 6\n", "1 2 3\n4 5 0\n7 8 6\n"
        for text, flags in [
            (start + "\n" + goal, ["--pairs"]),
            ("123405786 123450786\n", ["--pairs"]),
            (f"Start:\n{start}Goal:\n{goal}", []),
            (f"Goal state:\n{goal}\nInitial state:\n{start}", []),
            (f"{start}Goal:\n{goal}", []),
            ("Goal: standard\nPuzzle 1\n123456708\n", []),
        ]:
            done = self.solve(text, *flags)
            self.assertEqual((done.stdout, done.stderr), ("1\tr\n", ""), text)
        done = self.solve(start + "\n" + goal)
        self.assertEqual(done.stdout, TWO + "1\td\n")
        self.assertIn("--pairs", done.stderr)
        self.assertIn("no goal after it", self.solve(start, "--pairs", status=1).stdout)

    def test_no_label_turns_a_board_into_a_goal_unseen(self):
        for between in ("Final test:\n", "End of puzzle 1:\nPuzzle 2:\n"):
            text = f"Puzzle 1\n123405786\n{between}123456708\n"
            self.assertEqual(self.solve(text).stdout, TWO + "1\tr\n")
        done = self.solve("Goal: 123450786\nStart: 123405786\nGoal: 123456078\n", status=1)
        self.assertIn("stdin:3: this goal", done.stderr)

    def test_a_doubtful_reading_is_named(self):
        text = "1 2 3\n4 0 5\n7 8 6\n\n1 2 3\n4 0 5\n"
        self.assertIn("stdin:5: this grid is read as 2x3", self.solve(text).stderr)
        text = "0,1,2,3,4,5,6,7,8\n1,2,3,4,0,5,7,8,6\n"
        self.assertIn("--input csv", self.solve(text).stderr)
        self.assertEqual(self.solve(text, "--input", "csv").stdout, TWO)

    def test_a_hash_is_the_blank_only_where_a_board_lacks_one(self):
        text = "# 1 2 3 4 5 6 7 8\n1 2 3 4 # 5 7 8 6\n#123405786\n123405786 #\n1234#5786\n"
        self.assertEqual(self.solve(text).stdout, TWO * 3)

    def test_a_faulty_first_row_is_not_the_header(self):
        for name in ("state", "mine"):
            text = f"Boards,\nid,{name}\n1,12345678\nb,lost\n3,123405786\n"
            rows = csv.DictReader(io.StringIO(self.cli("solve", stdin=text, status=1).stdout))
            self.assertEqual(
                [(row["id"], row["moves"]) for row in rows], [("1", ""), ("b", ""), ("3", "rd")]
            )

    def test_the_assumed_goal_is_named_once(self):
        text = "102345678\n" * 3
        self.assert_one_line(self.solve(text).stderr, "standard", "--goal")
        self.assertEqual(self.solve(text, "--goal", "blank-first").stderr, "")
        self.assertEqual(self.cli("solve", "102345678").stderr, "")

    def test_fields_under_other_names(self):
        cells = ",".join(map(str, NEAR))
        for text, flags, answer in [
            ("id,state\n1,123405786\n", [], TWO),
            ("start,goal_state\n123405786,123450786\n", [], "1\tr\n"),
            ('{"board":"123405786","goalBoard":"123450786"}', [], "1\tr\n"),
            ("board,target\n123405786,123450786\n", ["--goal-column", "target"], "1\tr\n"),
            ("board,target\n123405786,123450786\n", ["--goal", "standard"], TWO),
            ("board,target\n123405786,2\n", [], TWO),
            ('{"id":1,"metadata":{"board":"123405786"}}', ["--column", "metadata.board"], TWO),
            ('{"board":[1,2,3,4,0,5],"size":"2x3"}', [], "1\tr\n"),
            (",".join(f"t{i}" for i in range(9)) + f",cost\n{cells},2\n", [], TWO),
            ("r1c1,r2c1,r1c2,r2c2,r1c3,r2c3\n1,4,2,0,3,5\n", [], "1\tr\n"),
            (json.dumps([NEAR, "123405786", [[1, 2], [0, 3]]]), [], TWO * 2 + "1\tr\n"),
            (json.dumps([NEAR] * 2, indent=2), [], TWO * 2),
            (json.dumps([{"board": NEAR}] * 2, indent=2), [], TWO * 2),
            (json.dumps({"name": "a", "puzzle": NEAR}, indent=2), [], TWO),
        ]:
            self.assertEqual(self.solve(text, *flags).stdout, answer, text)
        done = self.solve("board,target\n123405786,123450786\n", status=3)
        self.assertEqual(done.stdout, "")
        self.assert_one_line(done.stderr, "--goal-column", "--goal")
        self.assertIn("--column", self.solve("a,b\n123405786,123450786\n", status=3).stderr)

    def test_gzip(self):
        data = gzip.compress(b"id,board\n" + b"1,123405786\n" * 50000)
        self.assertEqual(self.solve("", "-i", self.write("a.csv.gz", data)).stdout, TWO * 50000)
        self.assertIn("cut short", self.solve(data[:-20], status=3).stderr)

    def test_a_foreign_file_gets_one_message_that_names_it(self):
        for data, kind in [
            (b"; eight\n(define (problem p)\n(:domain n-puzzle)\n)\n", "PDDL"),
            (b"PAR1\x15\x04\0\0\n\x15", "Parquet"),
            (b"PK\x03\x04\x14\0\n\0", "xlsx"),
        ]:
            done = self.solve(data, status=3)
            self.assertEqual(done.stdout, "")
            self.assert_one_line(done.stderr, kind)

    def test_a_faulty_character_is_quoted_whole(self):
        self.assertIn("'♞'", self.solve("/".join(KNIGHTS).replace("1", "♞", 1), status=1).stdout)

    def test_answer_files(self):
        for text, flags in [
            ("123405786\trd\tby A*\n", []),
            ("123405786\t2\trd\n", []),
            ("2\nRD\n", ["--board", "123405786"]),
            ("2\nright\ndown\n", ["--board", "123405786"]),
        ]:
            self.assertRegex(self.cli("check", *flags, stdin=text).stdout, r"\Aoptimal.*\n\Z")
        self.cli("check", "123405786", "lrrd")
        self.cli("check", "123405786", "lrrd", "--shortest", status=1)


class UsersFields(DaemonCase):
    PIECES = [" ", "\t", ",", ";", '"', "\r\n", "\n", "\r", "=", "é", "♞", "\\", "#", "a", "1203"]

    def notes(self, rng, count):
        return ["".join(rng.choices(self.PIECES, k=rng.randrange(6))) for _ in range(count)]

    def test_any_field_survives_a_round_trip(self):
        rng = random.Random(2)
        for delimiter in ",;\t" * 5:
            header = ["x" + self.notes(rng, 1)[0], "board", "last"]
            rows = [[a, "123405786", b] for a, b in zip(*(self.notes(rng, 200) for _ in "ab"))]
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter).writerows([header, *rows])
            with self.subTest(header=header):
                out = self.cli("solve", "--no-formula-guard", stdin=text.getvalue()).stdout
                back = csv.reader(io.StringIO(out, newline=""), delimiter=delimiter)
                self.assertEqual([row[:3] for row in back], [header, *rows])
                out = self.cli("solve", "--output", "jsonl", stdin=text.getvalue()).stdout
                records = [json.loads(line) for line in out.split("\n")[:-1]]
                self.assertEqual([[record[name] for name in header] for record in records], rows)

    def test_any_json_value_survives_a_round_trip(self):
        rng = random.Random(3)
        records = [
            {"n" + note: [note, {"k": rng.random()}], "board": "123405786", "s": note}
            for note in self.notes(rng, 300)
        ]
        lines = "\n".join(json.dumps(record, ensure_ascii=False) for record in records)
        for text in (lines, json.dumps(records, indent=1)):
            out = self.cli("solve", stdin=text).stdout.split("\n")[:-1]
            for line, record in zip(out, records, strict=True):
                self.assertEqual(json.loads(line), json.loads(line) | record | {"moves": "rd"})

    def test_what_cannot_be_kept_is_refused(self):
        done = self.cli("solve", "--output", "jsonl", stdin=b"a,board\nZo\xeb,1203\n", status=3)
        self.assertEqual(done.stdout, "")
        self.assertIn("UTF-8", done.stderr)
        files = [self.write(name, f"{name},board\n1,1203\n") for name in ("a.csv", "b.csv")]
        done = self.cli("solve", "-i", *files, status=3)
        self.assertEqual(len(done.stdout.splitlines()), 2)
        self.assertIn("columns", done.stderr)

    def test_a_row_that_holds_a_board_is_no_title(self):
        text = "7,123405786\nid,board\n8,123456708\n"
        done = self.cli("solve", "--output", "text", stdin=text, status=1)
        self.assertTrue(done.stdout.startswith(TWO), done.stdout)

    def test_marked_formulas_are_counted(self):
        done = self.cli("solve", "--goal", "standard", stdin="board,a\n1203,=1\n1203,@b\n1203,c\n")
        self.assert_one_line(done.stderr, "2 fields", "--no-formula-guard")

    def test_label_leaves_a_leading_hole_to_its_board(self):
        board = "*1111/01111/00111/00001/00000"
        expected = self.cli("solve", board).stdout
        self.assertEqual(expected[:2], "4\t")
        for label in (
            "Start: ",
            "Start:",
            "**Start:** ",
            "**Start:**",
            "**Start: **",
            "**Start**: ",
            "* Start: ",
        ):
            self.assertEqual(self.cli("solve", stdin=label + board).stdout, expected, label)
        board, flags = "knights: *11/110", ("--goal", "011/11*")
        self.assertEqual(
            self.cli("solve", *flags, stdin=board).stdout, self.cli("solve", *flags, board).stdout
        )

    def test_any_well_formed_json_value_is_kept(self):
        values = ['"\\ud83d"', '"\\udc00\\ud83dx"', "1e999", "[-1.5E+400]", "-" + "9" * 400]
        records = [f'{{"x":{value},"board":"123456708","\\ud83d":1' for value in values]
        output = self.cli("solve", stdin="".join(record + "}\n" for record in records)).stdout
        for line, record in zip(output.splitlines(), records, strict=True):
            self.assertTrue(line.startswith(record + ',"outcome":"solved","distance":1,'), line)
        self.assertEqual(self.cli("solve", stdin=output).stdout, output)
        for value in ("1e", "1.e999", "0" + "9" * 400, '"\\ud83"'):
            text = f'{{"board":"123456708","x":{value}}}'
            self.assertIn("bad JSON", self.cli("solve", stdin=text, status=1).stdout)
