"""Budgets: how much work each kind of search may do, on a fast backend and on a slow one.

They count work and never seconds, so every machine with the same backend gives the same answers.
"""


class Budgets:
    """The one table of budgets, for the solver and the players. Numbers are states unless noted."""

    def __init__(self, *, fast: bool) -> None:
        # `solve`. A state takes about 65 bytes in an array, and five times that in a list.
        self.solve = 2_000_000 if fast else 10_000
        self.solve_with_a_clock = 12_000_000 if fast else 1_000_000
        # The most that a large search takes, for the board's offer of one.
        self.bytes_per_state = 70 if fast else 350
        # The states to expand in up to 40 ms, after which the clock and interrupts get their turn.
        self.slice = 4000 if fast else 40
        # The quick search that comes before the thorough one.
        self.quick_start = 2000
        # The thorough search that comes before those with loose cards, and each of those.
        self.before_loose = 10_000
        self.loose = 150_000
        self.workspace = 1 << 15 if fast else 1 << 11

        # Shortening a win: to do without the grace, for weighted A*, and (in actions) local search.
        self.spare_the_grace = 50_000
        self.weighted_search = 6000
        self.local_search = 15_000

        # `review`: for one position in each of its rounds, and for the whole game.
        self.review_rounds = (5000, 50_000, 500_000) if fast else (100, 1000, 5000)
        self.review = 1_500_000 if fast else 20_000

        # `winnable_deal`: for each deal, and the most deals to try.
        self.winnable_deal = 100_000 if fast else 3000
        self.deals_to_try = 5000 if fast else 100

        # `expert`: for one determinization, and for a position with nothing hidden.
        self.determinization = 1000 if fast else 500
        self.endgame = 50_000 if fast else 1500
        # How many times larger a determinization's budget may be, where that decides too few.
        self.deeper = 4 if fast else 1
        # The determinizations that each macro-move has had after each round of elimination.
        self.rounds: tuple[int, ...] = (4, 8, 16, 32, 64) if fast else (1, 2, 3)
        # The shortest macro-moves to compare, and the states to search after each play for them.
        self.macro_moves = 8 if fast else 3
        self.reveals = 500 if fast else 60
        # The wins to look for after each play, for longer macro-moves, and the states for one.
        self.wins = 2 if fast else 1
        self.win = 1500 if fast else 500
        # The determinizations for a chance, and for the second look at a suspect move.
        self.chance = 48 if fast else 3
        self.second_look = 128 if fast else 12
        # The determinizations in which the obvious move must lose nothing, to be the hint.
        self.obvious = 32 if fast else 3
        # To prove that another play would lose, which makes the line's own a key move.
        self.key_move = 5000 if fast else 300
        # The most plays in one plan. No game has 200.
        self.plan = 200 if fast else 2
        # Playouts for one option, where `expert` plays for the score.
        self.playouts = 3000 if fast else 60
