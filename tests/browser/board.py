"""Playing a board in a page as a person does: by mouse, finger or keys. Works in any host."""

import time

from playwright.sync_api import expect

from demon_widget import Move

# Where a card comes to rest, even while it glides: in the strip that shows in the tightest column.
CARD_POINT = """card => {
    const pile = card.offsetParent.getBoundingClientRect();
    const { offsetLeft, offsetTop, offsetWidth } = card;
    return [pile.x + offsetLeft + offsetWidth / 2, pile.y + offsetTop + 7];
}"""
PILE_POINT = """pile => {
    const { x, y, width, height } = pile.getBoundingClientRect();
    return [x + Math.min(width, height) / 2, y + Math.min(width, height) / 2];
}"""

# A second tap that comes sooner is taken for part of the first.
SAME_GESTURE_SECONDS = 0.95


def target_of(move):
    return f"column-{move.column}" if move.column else f"foundation-{move.card.suit}"


class Board:
    """`root` is a locator of one `.demon-board`."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self._gesture_ends = 0
        self.message = root.locator(".demon-message")
        self.title = root.locator(".demon-message-title")
        self.announcer = root.locator(".demon-announcer")
        self.silence = root.locator(".demon-silence")
        self.panel = root.locator(".demon-panel")
        self.dialog = root.get_by_role("dialog")

    def pile(self, name):
        return self.root.locator(f'[data-pile="{name}"]')

    def card(self, card):
        return self.root.locator(f'[data-card="{card}"]')

    def cards(self, pile):
        cards = self.pile(pile).locator("[data-card]")
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def choose(self, item):
        """Choose from the More menu."""
        self.button("More").click()
        self.root.locator(".demon-menu").get_by_role("button", name=item).click()

    def move_row(self, number):
        """In the side panel's list."""
        return self.panel.locator(f'[data-move="{number}"]')

    def figure(self, name):
        """ "score", "moves", "pass", "grace" or "money"."""
        return self.root.locator(f'[data-figure="{name}"] b')

    @property
    def move_count(self):
        return int(self.root.get_attribute("data-move-count"))

    def wait_until_ready(self):
        self.root.locator(".demon-table").scroll_into_view_if_needed()
        self.wait_for(self.move_count)

    def wait_for(self, move_count):
        """Wait until Python has confirmed this many moves, and the board shows them."""
        self.root.evaluate(
            """(board, count) => new Promise((resolve, reject) => {
                const { dataset } = board, deadline = Date.now() + 45000;
                const check = () => {
                    if (dataset.moveCount === count && dataset.busy === "false") resolve();
                    else if (Date.now() < deadline) setTimeout(check, 5);
                    else reject(Error(`Not at move ${count}: ${JSON.stringify(board.innerText)}`));
                };
                check();
            })""",
            str(move_count),
        )

    def step(self, button="Next"):
        """Play a step of a line or a plan, however many moves it has."""
        before = self.move_count
        self.button(button).click()
        expect(self.root).not_to_have_attribute("data-move-count", str(before))
        expect(self.root).to_have_attribute("data-busy", "false")

    def tab(self, name):
        return self.panel.get_by_role("tab", name=name)

    def expect_status(self, status):
        expect(self.root).to_have_attribute("data-status", status)

    def card_point(self, card):
        return self.card(card).evaluate(CARD_POINT)

    def pile_point(self, name):
        return self.pile(name).evaluate(PILE_POINT)

    def target_point(self, move):
        pile = self.pile(target_of(move))
        return (pile.locator(".demon-under") if move.under else pile).evaluate(PILE_POINT)

    def play(self, moves, by="click"):
        """Play moves by "click", "drag", "tap", "swipe" or "keys", waiting for each in turn."""
        count = self.move_count
        for move in moves.split() if isinstance(moves, str) else moves:
            getattr(self, by)(move)
            count += 1
            self.wait_for(count)

    def click(self, move):
        move, click = Move.parse(str(move)), self.page.mouse.click
        if move.card is None:
            return click(*self.pile_point("hand"))
        click(*self.card_point(move.card))
        click(*self.target_point(move))

    def tap(self, move):
        """A card with one sensible place goes at the first tap, and only others need a second."""
        move, tap = Move.parse(str(move)), self.page.touchscreen.tap
        if move.card is None:
            return tap(*self.pile_point("hand"))
        self.page.wait_for_timeout(max(0, self._gesture_ends - time.monotonic()) * 1000)
        tap(*self.card_point(move.card))
        self._gesture_ends = time.monotonic() + SAME_GESTURE_SECONDS
        if self.root.locator(".demon-picked").count():
            tap(*self.target_point(move))

    def show_solution(self):
        self.button("Show solution").click()
        self.button("Show it").click()

    def drag(self, move):
        move = Move.parse(str(move))
        if move.card is None:
            return self.click(move)
        self.lift(move.card)
        self.page.mouse.move(*self.target_point(move))
        self.page.mouse.up()

    def swipe(self, move):
        """Drag with a finger."""
        move = Move.parse(str(move))
        (x, y), (to_x, to_y) = self.card_point(move.card), self.pile_point(target_of(move))
        screen = self.page.context.new_cdp_session(self.page)
        for kind, points in [
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": (x + to_x) / 2, "y": (y + to_y) / 2}]),
            ("touchMove", [{"x": to_x, "y": to_y}]),
            ("touchEnd", []),
        ]:
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.detach()

    def lift(self, card):
        x, y = self.card_point(card)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 10, y + 10)

    def keys(self, move):
        """With the arrows and Enter alone, and `d`. The focus must be on the board."""
        move = Move.parse(str(move))
        press = self.page.keyboard.press
        if move.card is None:
            return press("d")
        source, on_top = self.card(move.card).evaluate(
            """card => [card.closest("[data-pile]").dataset.pile,
                        [...card.parentNode.children].reverse().indexOf(card)]"""
        )
        self._walk_to(source)
        for key in ["ArrowUp"] * on_top + ["Enter"]:
            press(key)
        self._walk_to(target_of(move))
        for key in ["ArrowUp"] * move.under + ["Enter"]:
            press(key)

    def _walk_to(self, pile):
        order, here = self.root.evaluate(
            """board => [[...board.querySelectorAll("[data-pile]")].map(pile => pile.dataset.pile),
                         board.getRootNode().activeElement.closest("[data-pile]")?.dataset.pile]"""
        )
        ahead = (order.index(pile) - order.index(here or "hand")) % len(order)
        behind = len(order) - ahead
        for key in ["ArrowRight"] * ahead if ahead <= behind else ["ArrowLeft"] * behind:
            self.page.keyboard.press(key)
