"""Listening, TLS, and the HTTP endpoints."""

import json
import socket
import ssl
import subprocess

from google.protobuf.json_format import MessageToDict

from support.fixtures import Case, api, channel, database
from support.programs import Daemon, connect, fetch, read_to_end, run


class Access(Case):
    def certificate(self, name, signer=None):
        pem, key = self.folder / f"{name}.pem", self.folder / f"{name}.key"
        signing = (
            [
                "-CA",
                signer[0],
                "-CAkey",
                signer[1],
                "-addext",
                "subjectAltName=DNS:localhost,IP:127.0.0.1",
            ]
            if signer
            else []
        )
        subprocess.run(
            [
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-nodes",
                "-subj",
                f"/CN={name}",
                "-out",
                pem,
                "-keyout",
                key,
                *signing,
            ],
            check=True,
            capture_output=True,
        )
        return pem, key

    def refused_start(self, *flags, status):
        return run("tilebased", "--db", database(), *flags, status=status).stderr.splitlines()[-1]

    def test_a_taken_port_or_socket_is_refused(self):
        first = self.daemon()
        self.assertIn("in use", self.refused_start("--listen", first.address, status=3))
        self.assertIn(
            "in use",
            self.refused_start(
                "--listen", "127.0.0.1:0", "--http", first.url.removeprefix("http://"), status=3
            ),
        )
        address = f"unix:{self.folder}/socket"
        local = self.daemon("--listen", address)
        self.assertIn("in use", self.refused_start("--listen", address, status=3))
        self.assertEqual(local.cli("solve", "123456708").stdout, "1\tr\n")
        local.process.kill()
        local.process.wait()
        self.daemon("--listen", address)
        self.assertEqual(
            run("tilebase", "solve", "123456708", "--server", f"{address}-gone,{address}").stdout,
            "1\tr\n",
        )

    def test_beyond_loopback_needs_tls_or_leave(self):
        for flags in (
            ["--listen", "0.0.0.0:0"],
            ["--listen", "127.0.0.1:0", "--http", "0.0.0.0:0"],
        ):
            self.assertIn("--allow-plaintext", self.refused_start(*flags, status=2))

    def test_proxy_variables_do_not_divert_calls(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
            env = dict.fromkeys(("http_proxy", "https_proxy", "grpc_proxy"), proxy)
            self.assertEqual(self.daemon().cli("solve", "123456708", env=env).stdout, "1\tr\n")

    def test_tls_and_mutual_tls(self):
        ca, other_ca = self.certificate("ca"), self.certificate("other")
        server, client = self.certificate("server", ca), self.certificate("client", ca)
        stranger = self.certificate("stranger", other_ca)
        identity = ("--tls-cert", server[0], "--tls-key", server[1])

        def solve(daemon, trusted, own=None, status=0):
            flags = ["--tls-ca", trusted[0]] if trusted else []
            flags += ["--tls-cert", own[0], "--tls-key", own[1]] if own else []
            self.assertEqual(
                daemon.cli("solve", "1203", *flags, status=status).stdout,
                "" if status else "1\tr\n",
            )

        def post(daemon, own=None):
            context = ssl.create_default_context(cafile=ca[0])
            if own:
                context.load_cert_chain(*own)
            return fetch(daemon.url + "/v1/solve", {"board": "1203"}, context)[0]

        one_way = self.daemon(*identity)
        solve(one_way, ca)
        solve(one_way, other_ca, status=3)
        solve(one_way, None, status=3)
        one_way.cli("info", "--tls-ca", ca[0], "--tls-name", "elsewhere.invalid", status=3)
        self.assertEqual(post(one_way), 200)

        mutual = self.daemon(*identity, "--tls-client-ca", ca[0])
        solve(mutual, ca, client)
        self.assertEqual(post(mutual, client), 200)
        for own in (None, stranger):
            solve(mutual, ca, own, status=3)
            self.assertRaises(OSError, post, mutual, own)
        self.assertIn(
            "TLS files",
            self.refused_start(
                "--listen", "127.0.0.1:0", "--tls-cert", server[0], "--tls-key", client[1], status=3
            ),
        )

    def test_sessions_with_client_certificates_resume(self):
        ca = self.certificate("ca")
        server, client = self.certificate("server", ca), self.certificate("client", ca)
        daemon = self.daemon(
            "--tls-cert", server[0], "--tls-key", server[1], "--tls-client-ca", ca[0]
        )
        for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
            context, session = ssl.create_default_context(cafile=ca[0]), None
            context.maximum_version = version
            context.load_cert_chain(*client)
            for turn in range(4):
                with context.wrap_socket(
                    connect(daemon.url), server_hostname="localhost", session=session
                ) as secure:
                    secure.sendall(b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
                    self.assertIn(b"SERVING", read_to_end(secure))
                    self.assertEqual(secure.session_reused, turn > 0)
                    session = secure.session

    def test_a_socket_file_admits_its_group_and_goes_with_the_daemon(self):
        path = self.folder / "socket"
        with Daemon(database(), "--listen", f"unix:{path}"):
            self.assertEqual(path.stat().st_mode & 0o070, 0o070)
        self.assertFalse(path.exists())
        kept = self.write("kept", "text")
        self.refused_start("--listen", f"unix:{kept}", status=3)
        self.assertEqual(kept.read_text(), "text")

    def test_mistyped_flags_get_a_clear_refusal(self):
        for flags, cause in [
            (["--server", "http://127.0.0.1:1"], "is a URL: use HOST:PORT"),
            (["--server", "127.0.0.1:1", "--tls-ca", ""], "--tls-ca: it is empty"),
        ]:
            self.assertIn(cause, run("tilebase", "info", *flags, status=2).stderr)
        for origin in ("game.example", "https://game.example/play"):
            done = run("tilebased", "--allow-origin", origin, status=2)
            self.assertIn("is not an origin", done.stderr)

    def test_reflection_lists_the_service(self):
        with channel(self.daemon()) as connection:
            call = connection.stream_stream(
                "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
            )
            list_services = b"\x3a\x00"
            self.assertIn(b"tilebase.v1.Solver", list(call(iter([list_services])))[0])

    def test_json_endpoints_and_metrics(self):
        daemon = self.daemon()

        def call(method, body, status=200):
            reply = fetch(f"{daemon.url}/v1/{method}", body)
            self.assertEqual(reply[0], status, reply[1])
            return json.loads(reply[1])

        self.assertEqual(call("solve", {"board": "123456780"})["distance"], 0)
        self.assertEqual(
            call("hint", {"board": "1203", "best": True})["options"], [{"move": "r", "distance": 0}]
        )
        self.assertEqual(
            call("check", {"board": "1203", "moves": "r"})["verdict"], "VERDICT_OPTIMAL"
        )
        self.assertEqual(
            call("batchSolve", {"boards": "123456708\n" * 2000})["moves"], "r\n" * 2000
        )
        self.assertEqual(
            call("generate", {"puzzle": "2x2", "minDistance": 6})["boards"], "0 3/2 1\n"
        )
        self.assertEqual(len(call("info", b"")["tables"]), 3)
        self.assertEqual(call("solve", {"board": "1 0 2/"})["nodes"], "1")
        self.assertIn("bad JSON", call("solve", b'{"b\\"\xff":', 400)["message"])
        self.assertIn("65536", call("batchSolve", {"boards": "1\n" * 70000}, 400)["message"])
        self.assertIn("larger than", call("solve", {"board": "1" * 5_000_000}, 400)["message"])
        self.assertIn("/v1/solve", call("Solve", {"board": "1203"}, 404)["message"])
        self.assertEqual(fetch(daemon.url + "/healthz")[:2], (200, "SERVING\n"))
        for series, value in [
            ('boards_total{outcome="solved",puzzle="3x3"}', 2001),
            ('calls_total{code="INVALID_ARGUMENT",method="BatchSolve"}', 1),
            ('call_seconds_count{method="Hint"}', 1),
            ("search_nodes_total", 1),
        ]:
            self.assertEqual(daemon.metric("tilebase_" + series), value, series)

    def test_json_takes_easier_forms_and_names_a_faulty_field(self):
        daemon = self.daemon()

        def call(method, status=200, **body):
            reply = fetch(f"{daemon.url}/v1/{method}", body)
            self.assertEqual(reply[0], status, reply[1])
            return json.loads(reply[1])

        board = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
        for easy in ({"notation": "tile", "timeLimit": "500ms"}, {"notation": 2, "goal": None}):
            self.assertEqual(call("solve", board=board, **easy)["moves"], "lu")
        self.assertEqual(call("solve", board=[1, 2, None, 3], time_limit="0.5s")["moves"], "r")
        self.assertEqual(call("check", board=board, moves=[5, 6])["verdict"], "VERDICT_OPTIMAL")
        batch = call(
            "batchCheck", boards=[board, "1203"], goals=[None, 1023], moves=[["r", "d"], ""]
        )
        self.assertEqual(batch["verdicts"], ["VERDICT_OPTIMAL", "VERDICT_EMPTY"])
        self.assertEqual(*(call("generate", puzzle="3x3", seed=seed) for seed in (7, "7")))
        self.assertEqual(json.loads(fetch(daemon.url + "/v1/info")[1]), call("info"))
        self.assertEqual(fetch(daemon.url + "/v1/solve")[0], 405)
        for field, value, cause in [
            ("bord", "1203", "no field 'bord'; this takes board, goal"),
            ("board", {}, "board takes text or a list"),
            ("board", "\udc00", "board takes text in UTF-8|bad JSON"),
            ("board", json.loads("[" * 50 + "]" * 50), "nested deeper"),
            ("notation", "up", "notation takes one of: blank tile numbers"),
            ("timeLimit", 500, "timeLimit takes a time with its unit"),
            ("maxMoves", 1.5, "maxMoves takes a whole number"),
            ("count", 2, "count takes true or false"),
        ]:
            self.assertRegex(call("solve", 400, **{field: value})["message"], cause)

    def test_json_is_the_standard_mapping_of_the_grpc_reply(self):
        daemon = self.daemon()
        messages, stub = api()[0], self.stub(daemon)
        boards = '123405786\n2103\n"é\\\n1 2 3 4 5 0\n'
        for method, request in [
            ("Solve", messages.SolveRequest(board="647850321", count=True, all=True, max_moves=40)),
            ("Hint", messages.HintRequest(board="123456708", time_limit={"nanos": 5 * 10**8})),
            ("Check", messages.CheckRequest(board="123405786", moves="lu")),
            ("BatchSolve", messages.BatchSolveRequest(boards=boards, count=True)),
            (
                "BatchHint",
                messages.BatchHintRequest(boards="\n", multiline=[{"board": "1 2\n0 3"}]),
            ),
            ("BatchCheck", messages.BatchCheckRequest(boards=boards, moves="rd\n\n\nu\n")),
            ("Generate", messages.GenerateRequest(puzzle="2x2", seed="é", count=5, offset=1)),
            ("GetInfo", messages.GetInfoRequest()),
        ]:
            path = method.removeprefix("Get")
            reply = fetch(f"{daemon.url}/v1/{path[0].lower()}{path[1:]}", MessageToDict(request))
            self.assertEqual(json.loads(reply[1]), MessageToDict(getattr(stub, method)(request)))

    def test_other_sites_need_the_operators_leave(self):
        daemon = self.daemon("--allow-origin", "https://Game.example:443/")

        def call(**headers):
            status, _, reply = fetch(daemon.url + "/v1/solve", {"board": "1203"}, **headers)
            return status, reply["Access-Control-Allow-Origin"]

        self.assertEqual(call(Origin=daemon.url), (200, None))
        self.assertEqual(call(Origin="https://game.example"), (200, "https://game.example"))
        self.assertEqual(call(Origin="https://other.example"), (403, None))
        self.assertEqual(call(Origin="null"), (403, None))
        self.assertEqual(
            call(Origin="http://other.example:80", Host="other.example:80"), (403, None)
        )
