"""The page while the daemon is away, paused, or behind a proxy that fails."""

import http.server
import signal
import threading

from selenium.webdriver.common.keys import Keys

from support.browser import PageCase
from support.fixtures import database
from support.programs import Daemon, fetch, wait_until


class Faults(PageCase):
    def test_a_restart_is_ridden_out(self):
        with Daemon(database()) as first:
            url = first.url
            self.open("123405786", url)
        self.press(Keys.ARROW_DOWN)
        self.expect("#delay", "The server cannot be reached. Trying again…")
        self.assertEqual(self.text("#remaining"), "≤ 3")
        self.daemon("--http", url.removeprefix("http://"), http=False)
        self.expect("#remaining", "3")
        self.expect("#delay", "")

    def test_a_pause_is_reported_and_loses_no_key(self):
        daemon = self.daemon()
        self.open("867254301", daemon.url)
        self.press("s")
        daemon.process.send_signal(signal.SIGSTOP)
        self.addCleanup(daemon.process.send_signal, signal.SIGCONT)
        self.press("u")
        self.assertEqual((self.text("#remaining"), self.text("#delay")), ("31", ""))
        self.find("#shuffle").click()
        self.expect("#delay", "Waiting for the server…")
        self.expect("#delay", "The server is not answering. Trying again…")
        daemon.process.send_signal(signal.SIGCONT)
        self.expect("#delay", "")
        self.assertNotEqual(self.board(), "8 6 7/2 5 4/3 0 1")

    def test_a_proxys_errors(self):
        failing, upstream = {"generate", "solve"}, self.shared.url

        class Proxy(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
                status, text, headers = 502, "<h1>Bad Gateway</h1>", {"Content-Type": "text/html"}
                if self.path.removeprefix("/v1/") not in failing:
                    status, text, headers = fetch(upstream + self.path, body)
                self.send_response(status)
                self.send_header("Content-Type", headers["Content-Type"])
                self.end_headers()
                self.wfile.write(text.encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        proxy = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy))
        threading.Thread(target=proxy.serve_forever).start()
        self.addCleanup(proxy.shutdown)
        self.browser.get(f"http://127.0.0.1:{proxy.server_port}")
        self.expect("#delay", "The server is unavailable (error 502). Trying again…")
        self.press(Keys.ARROW_UP, "u", "s")
        failing.remove("generate")
        wait_until(self.board)
        self.press("s", "s")
        self.assertEqual((self.text("#remaining"), self.text("#played")), ("…", "0"))
        failing.clear()
        self.expect("#played", "2")
