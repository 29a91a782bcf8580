"""The 8-puzzle: bulk runs, formats, other operations, single calls and cold runs."""

import itertools
import json
import subprocess

from bench.harness import duration, faster, row, times
from support import oracle
from support.programs import BIN, ENV, Daemon, run, wait_until


def shuffled(bench, copies):
    boards = list(itertools.permutations(range(9))) * copies
    bench.rng.shuffle(boards)
    return boards


def write_boards(bench, name, boards):
    texts = {board: oracle.spell(board).replace("0", "x") for board in set(boards)}
    return bench.write(name, map(texts.get, boards))


def check(bench, boards, goal=oracle.STANDARD):
    right = {board: oracle.answer_line(board, goal) for board in set(boards)}
    assert bench.lines() == list(map(right.get, boards))


def bulk(bench):
    boards = shuffled(bench, 10)
    file = write_boards(bench, "eight", boards)
    once = write_boards(bench, "once", shuffled(bench, 1))
    best = bench.peer("eight-table", file)
    reference = bench.peer("eight", bench.write("unsolvable", ["2 1 3 4 5 6 7 8 x"]))

    def rate(seconds):
        return f"{duration(seconds)}, {len(boards) / seconds / 1e6:.1f} M boards/s"

    with Daemon(bench.database()) as daemon:
        plain = bench.cli(daemon, "solve", "-i", file)
        check(bench, boards)
        row("3,628,800 boards, CLI to daemon", rate(plain), faster(plain, best, "eight-table"))
        spiral = bench.cli(daemon, "solve", "-i", file, "--goal", "spiral")
        check(bench, boards, oracle.SPIRAL)
        row("  --goal spiral", rate(spiral), times(spiral, plain, "the standard goal"))
        for flags in (["--moves", "tile"], ["--max-moves", 22]):
            seconds = bench.cli(daemon, "solve", "-i", file, *flags)
            row(f"  {flags[0]} {flags[1]}", rate(seconds), times(seconds, plain, "the plain run"))
        embedded = bench.seconds(BIN / "tilebase", "solve", "--db", bench.database(), "-i", file)
        check(bench, boards)
        row("  CLI embedded", rate(embedded), faster(embedded, best, "eight-table"))
        runs = [run("api_probe", "library", daemon.address, file).stdout.split() for _ in range(5)]
        assert int(runs[0][1]) == 10 * sum(map(len, oracle.solutions(oracle.STANDARD).values()))
        library = sorted(float(seconds) for seconds, _ in runs)[2]
        row("  C++ library", rate(library), faster(library, best, "eight-table"))
        peak, _ = bench.peak_mib(BIN / "tilebase", "solve", "--server", daemon.address, "-i", file)
        row("  CLI's peak memory", f"{peak:.0f} MiB")
        seconds = bench.cli(daemon, "solve", "-i", once)
        row("362,880 boards, CLI to daemon", duration(seconds), times(seconds, reference, "eight"))

    seconds = sorted(
        bench.seconds(BIN / "tilebase-build", "--db", bench.folder / f"new{i}", runs=1)
        for i in range(5)
    )[2]
    row(
        "Building and verifying the 3x3 tables",
        duration(seconds),
        times(seconds, reference, "eight"),
    )


def formats(bench):
    boards = shuffled(bench, 10)
    texts = {board: oracle.spell(board) for board in set(boards)}
    forms = {
        "txt": ([], lambda i, text: text, lambda line: line.partition("\t")[2]),
        "csv": (["id,board"], lambda i, text: f"{i},{text}", lambda line: line.split(",")[4]),
        "jsonl": (
            [],
            lambda i, text: f'{{"id":{i},"board":"{text}"}}',
            lambda line: json.loads(line)["moves"] or "",
        ),
    }
    plain = None
    with Daemon(bench.database()) as daemon:
        for extension, (header, record, moves_of) in forms.items():
            results = []
            for count in (len(boards) // 10, len(boards)):
                records = (record(i, texts[board]) for i, board in enumerate(boards[:count]))
                file = bench.write(f"boards.{extension}", itertools.chain(header, records))
                peak, _ = bench.peak_mib(
                    BIN / "tilebase", "solve", "--server", daemon.address, "-i", file
                )
                results.append((bench.cli(daemon, "solve", "-i", file), peak))
            right = oracle.solutions(oracle.STANDARD)
            assert list(map(moves_of, bench.lines()[len(header) :])) == [
                right.get(board, "") for board in boards
            ]
            (small, small_peak), (large, peak) = results
            row(
                f"3,628,800 records of {extension}",
                f"{duration(large)}, {peak:.0f} MiB",
                times(large, plain, "plain text"),
                f"a tenth: {duration(small)}, {small_peak:.0f} MiB",
            )
            plain = plain or large


def operations(bench):
    right = oracle.solutions(oracle.STANDARD)
    boards = bench.rng.sample(list(right), len(right))
    few = write_boards(bench, "solvable", boards)
    many = write_boards(bench, "solvable10", boards * 10)
    # Half are optimal; the rest are cut short or take a detour.
    undo = {"d": "u", "l": "r", "r": "l", "u": "d"}
    answers = [
        (
            board,
            moves
            if i % 2 or len(moves) < 2
            else moves[:-1]
            if i % 4
            else moves[0] + undo[moves[0]] + moves,
        )
        for i, (board, moves) in enumerate((board, right[board]) for board in boards)
    ]
    graded = bench.write(
        "graded.csv",
        ["board,answer"] + [f"{oracle.spell(board)},{moves}" for board, moves in answers] * 10,
    )
    tabbed = bench.write(
        "graded.txt", [f"{oracle.spell(board)}\t{moves}" for board, moves in answers] * 10
    )
    with Daemon(bench.database()) as daemon:
        solve = bench.cli(daemon, "solve", "-i", many)
        seconds = bench.cli(daemon, "hint", "-i", many)
        assert [line.split("\t")[1][0] for line in bench.lines()[: len(boards)]] == [
            right[board][:1] or "l" for board in boards
        ]
        row("hint, 1,814,400 boards", duration(seconds), times(seconds, solve, "solve"))
        verdicts = [
            "optimal"
            if moves == right[board]
            else "longer"
            if len(moves) > len(right[board])
            else "unfinished"
            for board, moves in answers
        ]
        seconds = bench.cli(daemon, "check", "-i", tabbed, status=1)
        assert [line.split("\t")[0] for line in bench.lines()] == verdicts * 10
        row("check, 1,814,400 lines", duration(seconds), times(seconds, solve, "solve"))
        solve = bench.cli(daemon, "solve", "-i", graded)
        seconds = bench.cli(daemon, "check", "-i", graded, "--moves-column", "answer", status=1)
        assert [line.split(",")[2] for line in bench.lines()[1:]] == verdicts * 10
        row(
            "check, 1,814,400 CSV records",
            duration(seconds),
            times(seconds, solve, "solve on them"),
        )
        solve = bench.cli(daemon, "solve", "-i", few)
        for name, flags in (("", []), (" by distance", ["--distance", "0..31"])):
            seconds = bench.cli(daemon, "generate", "3x3", "-n", len(boards), *flags)
            assert set(map(oracle.parse, bench.lines())) == set(boards)
            row(
                f"generate{name}, all 181,440 boards",
                duration(seconds),
                times(seconds, solve, "solve"),
            )


def latency(bench):
    def measure(*addresses):
        lines = run("api_probe", "latency", 20000, *addresses).stdout.splitlines()
        return [[float(figure) / 1e6 for figure in line.split()] for line in lines]

    hard = bench.write(
        "hard", (oracle.spell(oracle.random_solvable(bench.rng, 5)) for _ in range(1000))
    )
    with subprocess.Popen(
        [BIN / "api_probe", "serve-empty"], stdout=subprocess.PIPE
    ) as empty, Daemon(bench.database()) as daemon, Daemon(bench.database(), http=False) as bare:
        address = empty.stdout.readline().decode().strip()
        (floor, _), (median, _), (counted, idle) = measure(address, bare.address, daemon.address)
        empty.kill()
        row("One Solve call, median", duration(median), times(median, floor, "an empty call"))
        row("  with --http metrics", duration(counted), times(counted, floor, "an empty call"))
        with subprocess.Popen(
            [BIN / "tilebase", "solve", "--server", daemon.address, "-i", hard],
            stdout=subprocess.DEVNULL,
            env=ENV,
        ) as load:
            wait_until(lambda: daemon.metric("tilebase_queued_searches"))
            busy = max(measure(daemon.address)[0][1] for _ in range(5))
            easy = ["10110/01*11/10111/01001/00000"] * 2
            slowest = max(bench.cli(daemon, "solve", *easy, runs=1) for _ in range(50))
            load.kill()
        row(
            "  p99 while searches fill every worker, worst of 5",
            duration(busy),
            times(busy, idle, "idle"),
        )
        row("Two easy knight boards meanwhile, worst of 50 runs", duration(slowest))


def cold(bench):
    empty = bench.seconds(BIN / "empty_program", runs=21)
    board = oracle.random_solvable(bench.rng, 3)
    solve = (BIN / "tilebase", "solve", "--db", bench.database())
    seconds = bench.seconds(*solve, oracle.spell(board), runs=21)
    check(bench, [board])
    row(
        "Cold embedded run, one 8-puzzle board",
        duration(seconds),
        times(seconds, empty, "an empty program"),
    )
    file = bench.write(
        "scoi",
        run(
            "tilebase",
            "generate",
            "knights",
            "--db",
            bench.database(),
            "--distance",
            "10..18",
            "-n",
            10,
            "--judge",
            "scoi2005",
            "--seed",
            bench.rng.random(),
        ).stdout.splitlines(),
    )
    seconds = bench.seconds(*solve, "--judge", "scoi2005", stdin=file, runs=21)
    ours = bench.lines()
    assert len(ours) == 10 and (not bench.peer("knights", file) or bench.lines() == ours)
    row(
        "Cold embedded run, ten scoi2005 boards",
        duration(seconds),
        times(seconds, empty, "an empty program"),
    )
