"""Drives the page in a headless browser, which may reach nothing but the loopback address."""

import os
import shutil
import urllib.parse

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.select import Select

from support.fixtures import TOOLS, DaemonCase
from support.programs import wait_until


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-sync",
        "disable-background-networking",
        "disable-component-update",
        "no-proxy-server",
        "disable-dev-shm-usage",
        "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.ignore_local_proxy_environment_variables()
    service = FirefoxService(str(TOOLS / "bin/geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


class PageCase(DaemonCase):
    """A test in Chromium, which fails if a script throws."""

    start_browser = staticmethod(chromium)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser = cls.start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        errors = [
            entry for entry in self.browser.get_log("browser") if entry["source"] != "network"
        ]
        self.assertEqual(errors, [])

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.browser.execute_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", selector
        )

    def board(self):
        return self.find("#board").get_attribute("data-board")

    def expect(self, selector, text):
        wait_until(lambda: self.text(selector) == text)

    def expect_part(self, selector, text):
        wait_until(lambda: text in self.text(selector))

    def emulate(self, width, height, scheme="light"):
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 900},
        )
        self.browser.execute_cdp_cmd(
            "Emulation.setEmulatedMedia",
            {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
        )

    def open(self, board=None, url=None, **link):
        self.browser.get("about:blank")
        fragment = "/#" + urllib.parse.urlencode({"board": board, **link}) if board else ""
        self.browser.get((url or self.shared.url) + fragment)
        wait_until(lambda: self.text("#remaining") != "…")

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def choose(self, menu, value):
        Select(self.find(menu)).select_by_value(value)

    def paste(self, text):
        self.find("#pasted").clear()
        self.find("#pasted").send_keys(text)
        self.find("#load").click()

    def is_on_screen(self, selector):
        return self.browser.execute_script(
            "const box = arguments[0].getBoundingClientRect();"
            "return box.top > -1 && box.bottom < innerHeight + 1 && box.right < innerWidth + 1",
            self.find(selector),
        )
