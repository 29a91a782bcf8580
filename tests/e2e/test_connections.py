"""The daemon under many, slow, oversized and vanishing callers, and the client in a rollout."""

import contextlib
import http.client
import json
import os
import resource
import selectors
import time

import grpc

from support import oracle
from support.fixtures import SANITIZED, Case, api
from support.programs import ENV, connect, fetch, read_to_end, wait_until

FEW_DESCRIPTORS = ["prlimit", "--nofile=1024:1024"]
HARD = oracle.spell((*range(24, 0, -1), 0))
HEALTH = b"GET /healthz HTTP/1.1\r\n\r\n"


def post(path, body, *headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    lines = [f"POST {path} HTTP/1.1", f"Content-Length: {len(body)}", *headers, "", ""]
    return "\r\n".join(lines).encode() + body


def read_reply(connection):
    with http.client.HTTPResponse(connection) as reply:
        reply.begin()
        return reply.status, reply.read()


def answered(connections):
    with selectors.DefaultSelector() as selector:
        for connection in connections:
            selector.register(connection, selectors.EVENT_READ)
        return [key.fileobj for key, _ in selector.select(0)]


class Connections(Case):
    @classmethod
    def setUpClass(cls):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))

    def connections(self, address, count):
        return [self.enterContext(connect(address)) for _ in range(count)]

    def exchange(self, daemon, *pieces):
        """All that the daemon sends before it closes the connection."""
        with connect(daemon.url) as connection:
            with contextlib.suppress(ConnectionError):
                for piece in pieces:
                    connection.sendall(piece)
            return read_to_end(connection)

    def assert_serves(self, daemon):
        self.assertEqual(fetch(daemon.url + "/healthz")[0], 200)
        self.assertEqual(daemon.cli("solve", "123456708").stdout, "1\tr\n")

    @contextlib.contextmanager
    def memory_bound(self, daemon, mib):
        before = daemon.memory_mib("VmHWM")
        yield
        if not SANITIZED:
            self.assertLess(daemon.memory_mib("VmHWM"), before + mib)

    def test_grpc_serves_again_after_idle_connections_took_every_descriptor(self):
        daemon = self.daemon(wrapper=FEW_DESCRIPTORS)
        idle = self.connections(daemon.address, 1030)
        wait_until(lambda: "too many are open" in daemon.log())
        self.assertEqual(fetch(daemon.url + "/healthz")[0], 200)
        for connection in idle[10:]:
            connection.close()
        wait_until(lambda: daemon.open_files() < 100)
        self.assert_serves(daemon)
        # Each read ends only when the daemon gives up on that connection.
        for connection in idle[:10] + self.connections(daemon.url, 1):
            read_to_end(connection)

    def test_idle_http_connections_give_way(self):
        daemon = self.daemon(wrapper=FEW_DESCRIPTORS)
        channels = [self.stub(daemon) for _ in range(200)]
        for stub in channels:
            stub.GetInfo(api()[0].GetInfoRequest())
        for _ in range(1100):
            (connection,) = self.connections(daemon.url, 1)
            connection.sendall(HEALTH)
            self.assertEqual(read_reply(connection)[0], 200)
        self.assertEqual(fetch(daemon.url + "/healthz")[0], 200)
        self.assertEqual(channels[0].Solve(api()[0].SolveRequest(board="1203")).moves, "r")

    def test_grpcs_errors_reach_the_log(self):
        daemon = self.daemon(wrapper=["env", "GRPC_TRACE=nonsense"])
        self.assertRegex(daemon.log(), "warning gRPC: .*nonsense")

    def test_thousands_of_clients_are_served_beside_slow_bodies(self):
        daemon = self.daemon(wrapper=["prlimit", "--nofile=1024:"])
        request = post("/v1/hint", {"board": "123456708", "best": True})
        slow = self.connections(daemon.url, 100)
        for connection in slow:
            connection.sendall(request[:-5])
        clients = self.connections(daemon.url, 2000)
        for _ in range(3):
            for connection in clients:
                connection.sendall(request)
            self.assertEqual({read_reply(connection)[0] for connection in clients}, {200})
        self.assert_serves(daemon)
        for connection in slow:
            connection.sendall(request[-5:])
            self.assertEqual(json.loads(read_reply(connection)[1])["moves"], "r")

    def test_a_reply_is_never_compressed(self):
        daemon = self.daemon()
        accepts = {"Accept-Encoding": "br, gzip"}
        _, text, headers = fetch(daemon.url + "/v1/batchSolve", {"boards": "1203\n" * 9}, **accepts)
        self.assertEqual(
            (json.loads(text)["moves"], headers["Content-Encoding"]), ("r\n" * 9, None)
        )

    def test_searches_end_when_their_callers_leave(self):
        daemon = self.daemon()
        callers = self.connections(daemon.url, 100)
        for connection in callers:
            connection.sendall(post("/v1/hint", {"board": HARD, "timeLimit": "10m"}))
        wait_until(lambda: daemon.metric("tilebase_queued_searches") == 100)
        self.assert_serves(daemon)
        for connection in callers:
            connection.close()
        wait_until(lambda: daemon.metric("tilebase_queued_searches") == 0)

    def test_a_long_time_limit_is_honoured(self):
        daemon = self.daemon("--workers", 1)
        start = time.monotonic()
        status, text, _ = fetch(daemon.url + "/v1/solve", {"board": HARD, "timeLimit": "32s"})
        self.assertEqual((status, json.loads(text)["outcome"]), (200, "OUTCOME_TIMEOUT"))
        self.assertGreaterEqual(time.monotonic() - start, 32)

    def test_oversized_http_requests_are_refused_in_bounded_memory(self):
        daemon, mib = self.daemon(), b"a" * 2**20
        chunked = b"POST /any HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
        ranges = ",".join(["0-"] * 200).encode()
        with self.memory_bound(daemon, 30):
            for status, *pieces in [
                (431, b"GET / HTTP/1.1\r\nX: ", *[mib] * 50),
                (431, b"GET / HTTP/1.1\r\n", *[b"X: y\r\n" * 100_000] * 50),
                (431, b"GET /", *[mib] * 50),
                ("400|431", chunked + b"1;a=", *[mib] * 50),
                (416, b"GET /game.js HTTP/1.1\r\nRange: bytes=" + ranges + b"\r\n\r\n"),
                (400, b"GET / HTTP/1.1\r\nContent-Length: 1048576\r\n\r\n", mib),
                (400, chunked, *[b"100000\r\n" + mib + b"\r\n"] * 50),
                (400, post("/v1/solve", mib * 50)),
                (415, post("/v1/solve", b"x", "Content-Encoding: gzip")),
            ]:
                reply = self.exchange(daemon, *pieces)
                self.assertRegex(reply.decode(), f"^HTTP/1.1 ({status}) ")
        self.assert_serves(daemon)

    def test_unfinished_bodies_share_a_bound(self):
        daemon = self.daemon()
        request = post("/v1/solve", b" " * 4_000_000)
        with self.memory_bound(daemon, 200):
            callers = self.connections(daemon.url, 100)
            for connection in callers:
                connection.sendall(request[:-1])
            # 128 MiB holds 33 of them. Which ones depends on the order in which they are read.
            wait_until(lambda: len(answered(callers)) >= 100 - 33)
            self.assertEqual({read_reply(caller)[0] for caller in answered(callers)}, {429})
            self.assert_serves(daemon)

    def test_a_compressed_grpc_message_is_not_inflated(self):
        daemon = self.daemon()
        request = api()[0].SolveRequest(board="1" * 300_000_000)
        with self.memory_bound(daemon, 30), self.assertRaises(grpc.RpcError) as refusal:
            self.stub(daemon).Solve(request, compression=grpc.Compression.Gzip)
        self.assertIn("gzip", refusal.exception.details())
        self.assert_serves(daemon)

    def test_an_oversized_grpc_message_is_refused(self):
        daemon = self.daemon()
        request = api()[0].SolveRequest(board="1" * 150_000_000)
        with self.memory_bound(daemon, 200), self.assertRaises(grpc.RpcError) as refusal:
            self.stub(daemon).Solve(request)
        self.assertEqual(refusal.exception.code(), grpc.StatusCode.RESOURCE_EXHAUSTED)
        self.assert_serves(daemon)

    def test_the_body_of_a_refused_request_never_runs(self):
        daemon = self.daemon()
        inner = post("/v1/solve", {"board": "1203"})
        foreign = post("/v1/solve", inner, "Origin: https://other.example")
        for outer in [
            foreign,
            *(foreign.replace(b"POST", method, 1) for method in (b"GET", b"OPTIONS", b"PUT")),
            foreign.replace(b"Content-Length", b"Transfer-Encoding", 1),
            foreign.replace(b"Origin", b"Transfer-Encoding: chunked\r\nOrigin"),
        ]:
            reply = self.exchange(daemon, outer, b"GET /healthz HTTP/1.0\r\n\r\n")
            self.assertRegex(reply, b"^HTTP/1.1 40[03] ")
        self.assertEqual(daemon.metric("tilebase_calls_total"), 0)

    def test_a_client_may_ask_before_it_sends_and_may_pipeline(self):
        daemon = self.daemon()
        request = post("/v1/solve", b'{"board":"1203"}', "Expect: 100-continue")
        (connection,) = self.connections(daemon.url, 1)
        connection.sendall(request[:-16])
        self.assertEqual(connection.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")
        connection.sendall(request[-16:] + b"HEAD / HTTP/1.1\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n")
        replies = read_to_end(connection).split(b"HTTP/1.1 200 OK")[1:]
        bodies = [reply.split(b"\r\n\r\n")[1] for reply in replies]
        self.assertEqual((json.loads(bodies[0])["moves"], *bodies[1:]), ("r", b"", b"SERVING\n"))

    def test_a_run_follows_its_name_to_moved_and_added_replicas(self):
        old = self.daemon("--listen", "127.0.0.2:0")
        port = old.address.split(":")[1]
        moved, added = (self.daemon("--listen", f"127.0.0.{n}:{port}") for n in (3, 4))

        def name(*hosts):
            self.write("new", "".join(f"127.0.0.{n} tilebase.test\n" for n in hosts))
            hosts_file = (self.folder / "new").replace(self.folder / "hosts")
            os.utime(hosts_file, (sum(hosts),) * 2)  # nss_wrapper goes by whole seconds.
            return hosts_file

        own_hosts = {
            "GRPC_DNS_RESOLVER": "native",
            "LD_PRELOAD": "libnss_wrapper.so",
            "NSS_WRAPPER_HOSTS": str(name(2)),
            "NSS_WRAPPER_DISABLE_DEEPBIND": "1",
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }
        cli = self.start("solve", "--server", f"tilebase.test:{port}", env={**ENV, **own_hosts})

        def serves(daemon):
            print("123456708", file=cli.stdin, flush=True)
            self.assertEqual(cli.stdout.readline(), "1\tr\n")
            return daemon.metric("tilebase_boards_total") > 0

        self.assertTrue(serves(old))
        name(3)
        old.process.terminate()
        old.process.wait()
        self.assertTrue(serves(moved))
        name(3, 4)
        wait_until(lambda: serves(added))
        cli.stdin.close()
        self.assertEqual(cli.wait(), 0)
