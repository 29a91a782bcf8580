"""Every way in gives the same answers, to any text and by default."""

import csv
import io
import json
import random

from e2e.test_access import fetch
from support import oracle
from support.fixtures import DaemonCase, api, database
from support.programs import run

BOARDS = [
    "867254301",
    "2 3 4 1 5 x 7 6 8",
    "8 6 7/2 5 4/3 0 1",
    "1 2 3\n4 5 6\n7 0 8",
    "[[4,1,2],[5,0,3]]",
    "1 2 3 4 0 5",
    "1 0 2/",
    "1 2\n0 3",
    "11111\n01111\n00011\n00001\n0*000",
]
NOISE = ["\n"] * 5 + [
    "\r\n",
    "\r",
    "/",
    ";",
    " ",
    "\t",
    ",",
    "[",
    "]",
    "0",
    "x",
    "é",
    "\u00a0",
    '"',
]


def mangled(rng, text):
    for _ in range(rng.randrange(3)):
        at = rng.choice([0, len(text), rng.randrange(len(text) + 1)])
        text = text[:at] + rng.choice(NOISE) + text[at:]
    return text


def named(enum, value):
    return enum.Name(value).partition("_")[2].lower().replace("_", "-")


class Agreement(DaemonCase):
    def test_a_line_feed_after_a_board_changes_nothing(self):
        moves = oracle.solutions(oracle.STANDARD)[oracle.parse("8 6 7 2 5 4 3 0 1")]
        record = json.dumps({"board": "867254301\n", "moves": moves})
        self.assertEqual(
            self.cli("solve", "--output", "text", stdin=record).stdout, f"31\t{moves}\n"
        )
        self.assertEqual(self.cli("check", "--output", "text", stdin=record).stdout, "optimal\n")

    def test_any_text_means_the_same(self):
        messages, stub, rng = api()[0], self.stub(self.shared), random.Random(1)
        goals = ["", "", "", "standard", "blank-first", "1 2 3\n8 0 4\n7 6 5"]
        cases = [
            (mangled(rng, rng.choice(BOARDS)), mangled(rng, rng.choice(goals))) for _ in range(600)
        ]
        singles = [
            stub.Solve(messages.SolveRequest(board=board, goal=goal)) for board, goal in cases
        ]
        right = [(named(messages.Outcome, answer.outcome), answer.moves) for answer in singles]
        self.assertEqual({outcome for outcome, _ in right}, {"solved", "unsolvable", "invalid"})

        request = messages.BatchSolveRequest()
        for place, (board, goal) in enumerate(cases):
            if "\n" in board + goal:
                request.multiline.add(place=place, board=board, goal=goal)
                board = goal = ""
            request.boards += board + "\n"
            request.goals += goal + "\n"
        reply = stub.BatchSolve(request)
        outcomes = [named(messages.Outcome, outcome) for outcome in reply.outcomes]
        self.assertEqual(list(zip(outcomes, reply.moves.split("\n"))), right)
        self.assertEqual(reply.details.split("\n")[:-1], [answer.detail for answer in singles])

        for (board, goal), (outcome, moves) in list(zip(cases, right))[:100]:
            answer = json.loads(
                fetch(self.shared.url + "/v1/solve", {"board": board, "goal": goal})[1]
            )
            self.assertEqual(
                (answer["outcome"][8:].lower(), answer.get("moves", "")), (outcome, moves)
            )

        def answers(*arguments, stdin=""):
            done = run("tilebase", "solve", "--output", "jsonl", *arguments, stdin=stdin, status=1)
            records = map(json.loads, done.stdout.split("\n")[:-1])
            return [(record["outcome"], record["moves"] or "") for record in records]

        lines = "".join(json.dumps({"board": board, "goal": goal}) + "\n" for board, goal in cases)
        table = io.StringIO()
        csv.writer(table, quoting=csv.QUOTE_ALL).writerows([("board", "goal"), *cases])
        plain = [(board, answer) for (board, goal), answer in zip(cases, right) if not goal]
        for way in (["--server", self.shared.address], ["--db", self.folder]):
            self.assertEqual(answers(*way, stdin=lines), right)
            self.assertEqual(answers(*way, stdin=table.getvalue()), right)
            self.assertEqual(answers(*way, *(b for b, _ in plain)), [answer for _, answer in plain])

    def test_only_the_cli_names_its_flags(self):
        messages, stub = api()[0], self.stub(self.shared)
        answer = stub.Solve(messages.SolveRequest(board="1 2 3 4 0 5"))
        self.assertNotIn("--", answer.detail)
        self.assertEqual(list(answer.remedies), [messages.REMEDY_GIVE_SIZE])
        self.assertIn(
            answer.detail + " or give --size", self.cli("solve", "1 2 3 4 0 5", status=1).stdout
        )

    def test_a_daemon_and_the_cli_have_the_same_tables_by_default(self):
        def both(*arguments):
            embedded = run("tilebase", *arguments, "--db", self.folder).stdout
            self.assertEqual(self.cli(*arguments).stdout, embedded)
            return embedded

        both("generate", "2x4", "--distance", "20..30", "-n", 20, "--seed", 1)
        board = oracle.spell(oracle.random_solvable(random.Random(2), 4))
        both("solve", board)
        source = self.stub(self.shared).Solve(api()[0].SolveRequest(board=board)).source
        self.assertEqual((source.table, source.table_version), ("4x4.corner", 0))
        self.assertEqual(len(list(database().iterdir())), 3)

    def test_the_cli_answers_where_it_cannot_store_a_table(self):
        done = run("tilebase", "solve", "123456708", "--db", self.write("file", "") / "db")
        self.assertEqual(done.stdout, "1\tr\n")
        self.assertIn("not stored", done.stderr)
