"""Firefox, WebKit and old Chromiums behind one small interface: go, run, click, write, picture."""

import base64
import json
import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import httpx
import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.remote.client_config import ClientConfig
from websockets.sync.client import connect

from tests.platforms.installed import need, running
from tests.support.server import free_port, until

PATIENCE = 180  # seconds: a browser starts slowly on a loaded machine


class Driven:
    """A page, through WebDriver."""

    def __init__(self, driver):
        self._driver, self.go = driver, driver.get

    def run(self, expression):
        return self._driver.execute_script(f"return ({expression})")

    def click(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def write(self, text):
        self._driver.switch_to.active_element.send_keys(text)

    def picture(self):
        return self._driver.get_screenshot_as_png()


class Inspected:
    """A page, through Chromium's DevTools."""

    def __init__(self, socket):
        self._socket = socket

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self._socket.recv(PATIENCE))):
            pass
        assert "exceptionDetails" not in answer.get("result", ["exceptionDetails"]), answer
        return answer["result"]

    def go(self, url):
        self._ask("Page.navigate", url=url)

    def run(self, expression):
        answer = self._ask("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer["result"].get("value")

    def click(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self._ask("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def write(self, text):
        self._ask("Input.insertText", text=text)

    def picture(self):
        return base64.b64decode(self._ask("Page.captureScreenshot")["data"])


@contextmanager
def _program(folder, command, port, path, **env):
    """Runs with a home of its own, and gives its first answer at that path."""

    def answer():
        assert process.poll() is None, (folder / "log").read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False).json()

    folder.mkdir()
    env |= {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "en_US.UTF-8"}
    with (
        (folder / "log").open("w") as log,
        running(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process,
    ):
        yield until(answer, PATIENCE)


@contextmanager
def _session(port, options):
    url = f"http://127.0.0.1:{port}"
    direct = webdriver.Proxy({"proxyType": "direct"})
    config = ClientConfig(url, proxy=direct, timeout=PATIENCE, websocket_timeout=PATIENCE)
    with webdriver.Remote(url, options=options, client_config=config) as driver:
        yield driver


@contextmanager
def firefox(folder, width, height):
    options, port = webdriver.FirefoxOptions(), free_port()
    options.binary_location, options.enable_bidi = str(need("firefox-esr")), True
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("media.peerconnection.ice.obfuscate_host_addresses", False)
    command = [need("gecko/bin/geckodriver"), f"--port={port}", f"--websocket-port={free_port()}"]
    with _program(folder, command, port, "/status"), _session(port, options) as driver:
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport=size)
        yield Driven(driver)


@contextmanager
def webkit(folder, width, height):
    options, port = webdriver.WebKitGTKOptions(), free_port()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    options.binary_location = str(browser or pytest.skip("no WebKit: .ci/platforms installs it"))
    options.add_argument("--automation")
    with ExitStack() as stack:
        command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "2000x1300x24"]
        screen = stack.enter_context(running(command, stdout=subprocess.PIPE, text=True))
        env = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LIBGL_ALWAYS_SOFTWARE": "1"}
        command = [need("dbus-run-session"), "--", need("WebKitWebDriver"), f"--port={port}"]
        stack.enter_context(_program(folder, command, port, "/status", **env))
        driver = stack.enter_context(_session(port, options))
        bars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_rect(0, 0, width, height + bars)
        yield Driven(driver)


@contextmanager
def chromium(version, folder, width, height):
    window, port = Path(__file__).with_name("qt_window.py"), free_port()
    command = [need(f"chromium-{version}/bin/python"), "-I", window, str(width), str(height)]
    env = {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_REMOTE_DEBUGGING": str(port),
        "QTWEBENGINE_DISABLE_SANDBOX": "1",  # so old a sandbox fails on today's Linux
        "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --no-proxy-server",
    }
    with (
        _program(folder, command, port, "/json/list", **env) as pages,
        connect(
            pages[0]["webSocketDebuggerUrl"], max_size=None, proxy=None, ping_interval=None
        ) as socket,
    ):
        page = Inspected(socket)
        assert f"Chrome/{version}." in page.run("navigator.userAgent")
        yield page


ENGINES = {"firefox": firefox, "webkit": webkit, "chromium-94": partial(chromium, 94)}
