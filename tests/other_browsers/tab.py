"""A board in a JupyterLab tab, played with WebDriver's real pointer and key events."""

import ast
import io
import time
import uuid

from PIL import Image
from selenium.webdriver import Keys

from ..browser.board import CARD_POINT, PILE_POINT, target_of
from ..browser.jupyter import EXECUTE, KERNEL_READY, PANEL, TIMEOUT_MS

LAPTOP = (1366, 650)
BOARD = ".demon-board"
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}

SHOW = f"""async source => {{
    {PANEL}.content.widgets[0].model.sharedModel.setSource(source);
    await jupyterapp.commands.execute("notebook:run-all-cells");
}}"""
BUTTON_POINT = f"""name => {{
    const button = [...document.querySelectorAll("{BOARD} button")].find(
        each => each.offsetParent && (each.getAttribute("aria-label") ?? each.innerText) === name);
    const box = button?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}}"""


def card(name):
    return f'{BOARD} [data-card="{name}"]'


def pile(name):
    return f'{BOARD} [data-pile="{name}"]'


def move_to(x, y):
    return {"type": "pointerMove", "duration": 0, "x": round(x), "y": round(y)}


class Tab:
    def __init__(self, browser, server):
        self.browser = browser
        name, workspace = server.write_notebook(""), uuid.uuid4().hex[:8]
        browser.go(f"{server.url}lab/workspaces/{workspace}/tree/{name}?token={server.token}")
        self.resize(*LAPTOP)
        self.until(self.call, KERNEL_READY)

    def resize(self, width, height):
        """Size the page, and not the window around it."""
        edges = self.call("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.browser.size_window(width=width + edges[0], height=height + edges[1])
        self.until(lambda: self.call("() => [innerWidth, innerHeight]") == [width, height])

    def call(self, function, *arguments):
        return self.browser.run(f"return ({function})(...arguments)", arguments)

    def on(self, selector, function):
        """What a function in the page returns for the first element that matches."""
        return self.call(f"selector => ({function})(document.querySelector(selector))", selector)

    def until(self, condition, *arguments):
        deadline = time.monotonic() + TIMEOUT_MS / 2000
        while not (result := condition(*arguments)):
            assert time.monotonic() < deadline, (
                f"Gave up on {condition.__name__}{arguments}. "
                f"The page says: {self.on('body', 'body => body.innerText')!r}"
            )
            time.sleep(0.03)
        return result

    def has(self, selector):
        return self.on(selector, "Boolean")

    def text(self):
        return self.on(BOARD, "board => board.innerText")

    def show(self, source):
        """Make this the notebook's only cell, run it, and wait for its board."""
        self.call(SHOW, source)
        self.wait_for(0)
        self.on(BOARD, "board => board.scrollIntoView()")

    def value(self, expression):
        result = self.call(EXECUTE, ["", expression])["user_expressions"]["value"]
        return ast.literal_eval(result["data"]["text/plain"])

    def wait_for(self, move_count):
        self.until(self.has, f'{BOARD}[data-move-count="{move_count}"][data-busy="false"]')

    def mouse(self, *actions):
        self.browser.perform([{"type": "pointer", "id": "mouse", "actions": actions}])

    def type(self, *keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.browser.perform([{"type": "key", "id": "keyboard", "actions": strokes}])

    def press(self, name):
        """Click the button that has this name."""
        self.mouse(move_to(*self.until(self.call, BUTTON_POINT, name)), DOWN, UP)

    def pick(self, name):
        self.mouse(move_to(*self.on(card(name), CARD_POINT)), DOWN, UP)

    def click(self, move):
        if move.card:
            self.pick(move.card)
        self.mouse(move_to(*self._target_point(move)), DOWN, UP)

    def drag(self, move):
        if not move.card:
            return self.click(move)
        x, y = self.on(card(move.card), CARD_POINT)
        path = move_to(x + 10, y + 10), move_to(*self._target_point(move))
        self.mouse(move_to(x, y), DOWN, *path, UP)

    def keys(self, move):
        """With the arrows and Enter alone, and `d`. The focus must be on the board."""
        if not move.card:
            return self.type("d")
        source, on_top = self.on(
            card(move.card),
            """card => [card.closest("[data-pile]").dataset.pile,
                        [...card.parentNode.children].reverse().indexOf(card)]""",
        )
        self._walk_to(source)
        self.type(*[Keys.UP] * on_top, Keys.RETURN)
        self._walk_to(target_of(move))
        self.type(Keys.RETURN)

    def _walk_to(self, name):
        order, here = self.on(
            BOARD,
            """board => [[...board.querySelectorAll("[data-pile]")].map(pile => pile.dataset.pile),
                         document.activeElement.closest("[data-pile]")?.dataset.pile ?? "hand"]""",
        )
        ahead = order.index(name) - order.index(here)
        self.type(*[Keys.RIGHT if ahead > 0 else Keys.LEFT] * abs(ahead))

    def _target_point(self, move):
        return self.on(pile(target_of(move) if move.card else "hand"), PILE_POINT)

    def screenshot(self):
        return Image.open(io.BytesIO(self.browser.screenshot())).convert("RGB")

    def glows(self, name):
        """Whether the screen shows gold just outside both sides of a card."""
        box = self.on(card(name), "card => card.getBoundingClientRect().toJSON()")
        screen = self.screenshot()
        rows = range(round(box["top"]), round(box["bottom"]))
        sides = (box["left"] - 2, box["right"] + 1)
        pixels = [screen.getpixel((x, y)) for x in sides for y in rows]
        gold = [red > 200 and green > 140 and blue < 120 for red, green, blue in pixels]
        return sum(gold) > len(gold) / 2
