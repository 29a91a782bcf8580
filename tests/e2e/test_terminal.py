"""What a person sees."""

import contextlib
import json
import os
import pty

from support.fixtures import HARDEST_FIFTEEN, DaemonCase
from support.programs import ENV


class Terminal(DaemonCase):
    def screen(self, *arguments, **env):
        ours, theirs = pty.openpty()
        self.start(
            *arguments,
            "--server",
            self.shared.address,
            stdout=theirs,
            stderr=theirs,
            env={**ENV, "NO_COLOR": "", **env},
        )
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # Linux's way to say that the other end has closed.
            while data := os.read(ours, 65536):
                shown += data
        os.close(ours)
        return shown.decode().replace("\r\n", "\n")

    def test_a_board_is_drawn_with_its_goal_and_steps(self):
        self.assertEqual(
            self.screen("solve", "123405786", "--steps", NO_COLOR="1"),
            """\
┌───────┐
│ 1 2 3 │  2 moves
│ 4 · 5 │  goal: standard (1 2 3/4 5 6/7 8 0)
│ 7 8 6 │  blank: r d
└───────┘
1. r      2. d
┌───────┐ ┌───────┐
│ 1 2 3 │ │ 1 2 3 │
│ 4 5 · │ │ 4 5 6 │
│ 7 8 6 │ │ 7 8 · │
└───────┘ └───────┘
""",
        )

    def test_colour_and_the_other_commands(self):
        self.assertIn("\x1b[", self.screen("solve", "123405786"))
        self.assertIn(
            "knights: c3b1 leaves 0", self.screen("hint", "11111/01111/00011/00001/0*000")
        )
        self.assertIn("optimal: 2 moves", self.screen("check", "123405786", "rd", NO_COLOR="1"))

    def test_unproved_moves_are_told_apart(self):
        board = "14 20 11 23 12/24 3 4 6 7/13 15 17 19 9/2 8 1 21 5/16 0 18 10 22"
        shown = self.screen("solve", board, "--effort", "1", NO_COLOR="1")
        self.assertRegex(shown, r"\d+ moves; the shortest has at least \d+\n.*\n.*blank: [udlr] ")
        self.assertRegex(self.screen("hint", board, "--effort", "1"), r"at least \d+, at most \d+")

    def test_a_hard_board_shows_its_bounds_meanwhile(self):
        board = " ".join(map(str, (*range(24, 0, -1), 0)))
        self.assertRegex(
            self.screen("solve", board, "--time-limit", "3s"), r"board 1: at least \d+"
        )

    def test_a_long_run_has_a_bar_and_a_summary(self):
        file = self.write("hard", (HARDEST_FIFTEEN + "\n") * 8 * os.cpu_count() + "1203\n")
        shown = self.screen("solve", "-i", file, "--time-limit", "100ms")
        self.assertIn("█", shown)
        self.assertRegex(shown, r"boards in [\d.]+ s: 1 solved, \d+ timeout\n$")

    def test_escape_sequences_in_records_stay_text(self):
        note = "\x1b]0;title\x07 \x9b2J \r é"
        source = self.write("in.csv", f'note,board\n"{note}",123456708\n')
        for output in ("csv", "jsonl"):
            shown = self.screen("solve", "-i", source, "--output", output, "--goal", "standard")
            self.assertNotRegex(shown, "[\x1b\x07\x9b\r]")
            self.assertIn("é", shown)
        self.assertEqual(json.loads(shown)["note"], note)
        self.assertIn(note, self.cli("solve", "-i", source).stdout)
