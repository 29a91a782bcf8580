"""solve.py ADDRESS < boards: solves one board, and then every line of standard input.

Generate the stubs first, into a folder on PYTHONPATH:
    protoc -I /usr/include --python_out=. --grpc_out=. \\
        --plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin tilebase/v1/solver.proto
"""

import itertools
import sys
from collections.abc import Iterator

import grpc
from tilebase.v1 import solver_pb2, solver_pb2_grpc

BATCH = 4096


def solve_batch(stub: solver_pb2_grpc.SolverStub, boards: list[str]) -> Iterator[tuple[int, int]]:
    """Yields each board's outcome and distance, in order."""
    request = solver_pb2.BatchSolveRequest(boards="".join(board + "\n" for board in boards))
    reply = stub.BatchSolve(request)
    # A reply that would grow too large leaves some boards to be sent again.
    pending = solver_pb2.OUTCOME_PENDING
    again = solve_batch(stub, [b for b, o in zip(boards, reply.outcomes) if o == pending])
    for outcome, distance in zip(reply.outcomes, reply.distances):
        yield next(again) if outcome == pending else (outcome, distance)


def main(address: str) -> None:
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        stub = solver_pb2_grpc.SolverStub(channel)
        answer = stub.Solve(solver_pb2.SolveRequest(board="2 3 4 1 5 x 7 6 8"))
        print(answer.distance, answer.moves)

        while boards := [line.strip() for line in itertools.islice(sys.stdin, BATCH)]:
            for outcome, distance in solve_batch(stub, boards):
                # The distance is negative unless the board is solved.
                print(solver_pb2.Outcome.Name(outcome), max(distance, 0))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051")
