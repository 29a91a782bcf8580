"""A seed's boards are the same in every release, and on a machine of any speed."""

from support.fixtures import DaemonCase

# For the seed `räund 1`, as release 8adb8ce drew them. Users rely on these: never update them.
PINNED_BOARDS = {
    "3x3 -n 2": ["1 6 5/2 7 8/0 4 3", "3 8 0/4 7 6/2 1 5"],
    "3x3 --distance 20..22 --each -n 1": [
        "3 1 4/2 8 7/0 5 6",
        "4 8 1/5 7 0/3 6 2",
        "8 3 7/4 0 5/6 1 2",
    ],
    "3x3 --unsolvable": ["1 6 5/2 8 7/0 4 3"],
    "2x4 --distance 10..11 --each -n 2": [
        "0 2 6 4/1 3 5 7",
        "6 5 0 3/1 7 2 4",
        "6 2 7 0/1 5 4 3",
        "2 5 7 0/1 6 4 3",
    ],
    "4x4 -n 1": ["4 2 9 0/3 8 14 7/12 1 11 10/5 13 6 15"],
    "4x4 --distance 30..31 --each -n 1": [
        "1 2 7 3/10 12 14 4/5 15 11 6/9 13 8 0",
        "1 3 8 10/0 2 4 14/6 15 7 11/5 9 13 12",
    ],
    "5x5 --distance 20..30 -n 2": [
        "1 2 8 3 4/6 13 0 9 5/11 7 23 15 10/16 18 12 14 20/21 17 22 19 24",
        "1 2 3 4 5/6 7 8 14 9/11 17 12 13 10/21 16 19 20 23/22 0 18 24 15",
    ],
    "knights --distance 9..10 --each -n 1": [
        "11111/0100*/01111/01001/00000",
        "01111/01101/*0111/00101/00000",
    ],
    "knights": ["*0010/00111/01010/00111/01011"],
    "4x4 --goal first-row --distance 8": ["1 2 7 3/10 11 4 9/0 5 8 14/12 15 6 13"],
    "3x3 --metric multi --distance 12": ["0 7 5/2 1 8/4 6 3"],
}


class Seeds(DaemonCase):
    def test_seed_text_is_pinned_to_boards(self):
        for arguments, expected in PINNED_BOARDS.items():
            with self.subTest(arguments):
                output = self.cli("generate", *arguments.split(), "--seed", "räund 1").stdout
                self.assertEqual(output.splitlines(), expected)

    def test_time_limit_gives_a_prefix_of_the_same_boards_and_an_error(self):
        command = ("generate", "5x5", "--distance", "40..70", "-n", 6, "--seed", "b")
        short, long = (
            self.cli(*command, "--time-limit", limit, status=None) for limit in ("20ms", "2s")
        )
        self.assertEqual(short.returncode, 1)
        self.assertIn("within the time limit", short.stderr)
        self.assertTrue(long.stdout.startswith(short.stdout))
        self.assertEqual(long.returncode, 0 if len(long.stdout.splitlines()) == 6 else 1)
