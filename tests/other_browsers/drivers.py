"""Firefox and WebKit as Debian ships them. Playwright can drive only its own builds of these."""

import os
import shutil
from contextlib import contextmanager
from unittest import mock

import pytest
from marionette_driver.marionette import Marionette
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver.remote.command import Command

from ..browser.jupyter import TIMEOUT_MS
from ..hosts.serving import free_port


def find(*names, package):
    for path in filter(None, map(shutil.which, names)):
        return path
    pytest.fail(
        f"{names[0]} is not installed. On Debian: sudo apt install {package}. "
        "To test without it: scripts/test --ignore tests/other_browsers",
        pytrace=False,
    )


class Firefox:
    """Over Marionette, which is built into Firefox: Debian has no geckodriver."""

    # Marionette turns off updates and telemetry. With no name lookups, nothing else can call home.
    PREFERENCES = (("network.dns.disabled", True), ("gfx.webrender.software", True))

    def __init__(self, client):
        self.client = client
        self.go, self.size_window = client.navigate, client.set_window_rect

    @classmethod
    @contextmanager
    def start(cls, folder):
        names = [os.environ["FIREFOX"]] if "FIREFOX" in os.environ else ["firefox-esr", "firefox"]
        client = Marionette(
            bin=find(*names, package="firefox-esr"),
            app="fxdesktop",
            headless=True,
            port=free_port(),
            prefs=dict(cls.PREFERENCES),
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        try:
            client.start_session({"timeouts": {"script": TIMEOUT_MS}})
            yield cls(client)
        finally:
            client.cleanup()

    def run(self, script, arguments):
        return self.client.execute_script(script, arguments, sandbox=None)

    def perform(self, actions):
        self.client.actions.perform(actions)

    def screenshot(self):
        return self.client.screenshot(format="binary", full=False)


class WebKit:
    """WebKitGTK, which has Safari's engine, over WebDriver. It needs a screen."""

    # Selenium is given its driver, and must never download one or report on its use.
    OFFLINE = (("SE_OFFLINE", "true"), ("SE_AVOID_STATS", "true"))

    def __init__(self, client):
        self.client = client
        self.go, self.size_window = client.get, client.set_window_size
        self.screenshot = client.get_screenshot_as_png

    @classmethod
    @contextmanager
    def start(cls, folder):
        driver = find("WebKitWebDriver", package="webkit2gtk-driver")
        find("Xvfb", package="xvfb")
        screen = Display(size=(1600, 1200), manage_global_env=False)
        with screen, mock.patch.dict(os.environ, cls.OFFLINE):
            variables = screen.env() | {
                "HOME": str(folder),
                "GDK_BACKEND": "x11",
                # With no graphics card, imitating one takes more time than everything else.
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            log = str(folder / "webkit.log")
            service = webdriver.WebKitGTKService(driver, env=variables, log_output=log)
            with webdriver.WebKitGTK(service=service) as client:
                client.set_script_timeout(TIMEOUT_MS / 1000)
                yield cls(client)

    def run(self, script, arguments):
        return self.client.execute_script(script, *arguments)

    def perform(self, actions):
        self.client.execute(Command.W3C_ACTIONS, {"actions": actions})
