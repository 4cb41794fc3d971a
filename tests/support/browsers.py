"""Chromium and Firefox behind one small interface, with real clicks and key presses.

Playwright drives Chromium. It needs commands that Firefox ESR lacks, so that speaks WebDriver BiDi.
"""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest

_SCOPE = """const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const film = $("video");"""
_QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "ui.prefersReducedMotion": 1,
}
_KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "Space": " ",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


class Tab:
    """A browser gives `evaluate`, `click_at`, `press` and `close`, and notes what goes wrong."""

    errors: list
    requests: list

    def js(self, expression, *arguments):
        """`$`, `$$` and `film` are at hand, and the arguments are `a` and `b`."""
        given = f"const [a, b] = {json.dumps(arguments)};"
        result = f"return JSON.stringify((await ({expression})) ?? null);"
        return json.loads(self.evaluate(f"(async () => {{ {_SCOPE} {given} {result} }})()"))

    def until(self, condition, *arguments):
        waiting = f"""new Promise((done) => {{
            const look = (left) =>
                ({condition}) || !left ? done(left) : setTimeout(look, 20, left - 1);
            look(3000);
        }})"""
        assert self.js(waiting, *arguments), f"never: {condition}"

    def texts(self, selector):
        return self.js("$$(a).map((each) => each.textContent)", selector)

    def text(self, selector):
        return self.js("$(a).innerText", selector)

    def click(self, selector):
        """Only what a user could hit."""
        x, y, hit = self.js(
            """(() => {
                $(a).scrollIntoView({ block: "nearest", inline: "nearest" });
                const { x, y, width, height } = $(a).getBoundingClientRect();
                const at = [Math.round(x + width / 2), Math.round(y + height / 2)];
                return [...at, $(a).contains(document.elementFromPoint(...at))];
            })()""",
            selector,
        )
        assert hit, f"{selector} is hidden or covered"
        self.click_at(x, y)

    def in_sight(self, selector):
        """Whether each is drawn, and wholly within the window."""
        return self.js(
            """$$(a).length > 0 && $$(a).map((each) => each.getBoundingClientRect()).every((box) =>
                box.height && Math.min(box.top, box.left) > -1
                && box.bottom < innerHeight + 1 && box.right < innerWidth + 1)""",
            selector,
        )


class _ChromiumTab(Tab):
    def __init__(self, browser, url, size):
        self.errors, self.requests = [], []
        page = browser.new_page(viewport=size, reduced_motion="reduce")
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(url, timeout=0)
        self.evaluate, self.close = page.evaluate, page.close
        self.click_at, self.press = page.mouse.click, page.keyboard.press


class _FirefoxTab(Tab):
    def __init__(self, socket, url, size):
        self.errors, self.requests, self._socket, self._ids = [], [], socket, count(1)
        self._context = self._send("browsingContext.create", type="window")["context"]
        self._here("browsingContext.setViewport", viewport=size)
        events = ["log.entryAdded", "network.beforeRequestSent"]
        self._send("session.subscribe", events=events, contexts=[self._context])
        self._here("browsingContext.navigate", url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._context}
        done = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return done["result"]["value"]

    def click_at(self, x, y):
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *presses)

    def press(self, key):
        value = _KEYS.get(key, key)
        self._act("key", *({"type": kind, "value": value} for kind in ("keyDown", "keyUp")))

    def close(self):
        self._here("browsingContext.close")

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._here("input.performActions", actions=[source])

    def _here(self, method, **parameters):
        return self._send(method, context=self._context, **parameters)

    def _send(self, method, **parameters):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv())).get("id") != asked:
            if "request" in (event := reply["params"]):
                self.requests.append(event["request"]["url"])
            elif event["level"] == "error":
                self.errors.append(event["text"])
        assert reply["type"] == "success", reply
        return reply["result"]


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


@contextmanager
def chromium(_):
    program = _program("chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    quiet = "gpu", "quic", "background-networking", "component-update", "sync"
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in quiet)]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield lambda url, size: _ChromiumTab(browser, url, size)


@contextmanager
def firefox(profile):
    program = _program("firefox-esr", "firefox")
    client = pytest.importorskip("websockets.sync.client")
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _QUIET_FIREFOX.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0"]
    with subprocess.Popen(
        [*command, "--profile", profile], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            process.stderr.close()
            with client.connect(f"{address}/session", proxy=None, max_size=None) as socket:
                session = {"id": 0, "method": "session.new", "params": {"capabilities": {}}}
                socket.send(json.dumps(session))
                socket.recv()
                yield lambda url, size: _FirefoxTab(socket, url, size)
        finally:
            process.terminate()
