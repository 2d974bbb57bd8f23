"""Answers that students give. A pair is an edit to the solution; text is a whole cell."""

WRONG = {
    "last_spade": [('"3S"', '"KS"'), ('"3S"', '"4S"'), ('"3S"', '"3H"'), ('"3S"', "3")],
    "fit_on_ace": [("KH KD", "2H 2D"), ("KH KD", "KH KC"), ("KH KD", "KH"), ("KH KD", "AS KH")],
    "opposite_colours": [
        ("card.red != other.red", "card.red and not other.red"),
        ("card.red != other.red", "card.suit != other.suit"),
        ("return card.red != other.red", "print(card.red != other.red)"),
    ],
    "next_rank": [("rank == 13", "False"), ("return 1", "return 0"), ("rank + 1", "rank - 1")],
    "fits": [
        ("next_rank(card.rank)", "card.rank + 1"),
        ("next_rank(card.rank) == other.rank", "next_rank(other.rank) == card.rank"),
        (" and ", " or "),
    ],
    "count_red": [("    return count", "        return count"), ("card.red:", "card.suit == 'H':")],
    "columns_for": [
        ("append(number)", "append(number - 1)"),
        ("column[-1]", "column[0]"),
        ("len(column) > 0 and ", ""),
        ("numbers.append(number)", "return [number]"),
    ],
    "goes_up": [("position.base", "1"), ("next_rank(pile[-1].rank)", "pile[-1].rank + 1")],
    "chance_of_fit": [("2 / 51", "2 / 52"), ("2 / 51", "4 / 51"), ("2 / 51", "3.9")],
    "chance_of_buried": [
        ("1 - ", ""),
        "chance_of_buried = 3 * 13 / 51",
        "chance_of_buried = 1 - (38 / 51) ** 3",
    ],
    "estimate": [
        (" / len(deals)", ""),
        ("in deals", "in range(len(deals))"),
        ("demon.start(deal)", "deal"),
    ],
    "margin": [("1.96 * ", ""), ("(1 - share) / n)", "(1 - share)) / n"), ("1.96", "2")],
    "profit": [(" - 52", ""), ("5 * score - 52", "52 - 5 * score"), ("score -", "(score - 1) -")],
    "judge_bet": [
        ("profit(score)", "score"),
        ("mean.low", "mean.value"),
        ("mean.high", "mean.value"),
    ],
    "upward_moves": [("move.target", "move.source"), ("==", "!="), ('"]', '"][:1]')],
    "heel_first": [
        ('"waste", "hand"', '"hand", "waste"'),
        ("upward_moves(view)", "[]"),
        ('"waste", "hand"', '"waste", "column", "hand"'),
        "def heel_first(view): return view.legal_moves()[0].card",
    ],
    "tally": [("a > b", "a >= b"), ("a < b", "a <= b"), ("return ahead", "return behind")],
    "gains": [("a - b", "b - a"), ("a - b", "abs(a - b)"), ("d, deals)", "d, range(1, 6))")],
    "my_strategy": [
        "def my_strategy(view): return heel_first(view)",
        "def my_strategy(view): return view.legal_moves()[0]",
        "def my_strategy(view): return players.random(view)",
        "def my_strategy(view): return 'draw'",
        (" if column]", "]"),
    ],
    "successors": [
        ("(move, position.play(move))", "position.play(move)"),
        ("(move, position.play(move))", "(position.play(move), move)"),
        ("position.play(move)", "position"),
    ],
    "is_solution": [
        ("position.won", "True"),
        ("return False", "continue"),
        ("position = position.play", "position.play"),
    ],
    "breadth_first": [
        ("popleft()", "pop()"),
        ("seen.add(after)", "pass"),
        ("[*line, move]", "[move, *line]"),
        ("expand(position)", "successors(position)"),
        ("return None", "return []"),
    ],
    "depth_first": [
        ("pop()", "popleft()"),
        ("seen.add(after)", "pass"),
        ("[*line, move]", "line.append(move) or line"),
    ],
    "at_least": [(" + 2) // 3", ") // 3"), ("// 3", "/ 3"), ("52 - ", "")],
    "best_first": [
        ("cost(after)", "-cost(after)"),
        ("heappop(frontier)", "frontier.pop()"),
        ("len(seen), after", "0, after"),
    ],
    "bounds": [
        ("(won + unknown)", "unknown"),
        ("return won / len(verdicts)", "return won / max(1, len(verdicts) - unknown)"),
    ],
    "missed": [
        ("len(chances)", "len(wins)"),
        ('== "winnable"', '!= "unwinnable"'),
        ("count(False)", "count(True)"),
    ],
    "strict": [
        ("passes=3", "passes=2"),
        ("partial_runs=False, ", ""),
        ("usual.replace", "demon.Rules"),
    ],
    "spoilt": [
        ('("winnable", "unwinnable")', '("unwinnable", "winnable")'),
        "def spoilt(before, after): return before.count('winnable') - after.count('winnable')",
    ],
    "share_winnable": [
        (" / n", ""),
        ("for _ in range(n)]", "] * n"),
        ("view.sample()", "view.sample(random.Random(1))"),
        ("view.sample()", "view"),
    ],
    "record_scores": [
        ("[board.score]", "[]"),
        ("change.new", "change.old"),
        (
            'change.new)\n\n    board.observe(update, "score',
            'board.score)\n    board.observe(update, "position',
        ),
    ],
    "score_bar": [
        ("max=52, ", ""),
        ('"score"', '"move_count"'),
        ('widgets.dlink((board, "score"), (bar, "value"))', "bar.value = board.score"),
    ],
    "up_button": [
        ('"position"', '"score"'),
        ("button.on_click(press)", ""),
        ("not ups()", "bool(ups())"),
        ("board.play(ups()[0])", "while ups(): board.play(ups()[0])"),
    ],
    "pile_chart": [
        ("sum([len(column) for column in position.columns])", "len(position.columns)"),
        ("position.score", "len(position.foundations)"),
        ('ylabel="Cards", ', ""),
        ("return figure", "return ax"),
    ],
    "follow": [('"position"', '"score"'), ("    update()\n", ""), ("(update, ", "(update(), ")],
}

RECURSIVE = """
def depth_first(start, expand):
    seen = set()
    def visit(position):
        seen.add(position)
        if position.won:
            return []
        for move, after in expand(position):
            if after not in seen and (rest := visit(after)) is not None:
                return [move, *rest]
    return visit(start)
"""
MARKED_WHEN_EXPANDED = """
def {name}(start, expand):
    frontier, done = [(start, [])], set()
    while frontier:
        position, line = frontier.pop({end})
        if position.won:
            return line
        if position not in done:
            done.add(position)
            frontier += [(after, line + [move]) for move, after in expand(position)]
"""

RIGHT = {
    "last_spade": [('"3S"', '" 3 s"'), ('"3S"', '"3♠"'), ('"3S"', 'demon.Card(3, "S")')],
    "fit_on_ace": [("KH KD", "kd, kh"), ("KH KD", "K♥ and K♦"), ('"KH KD"', '"KH", "KD"')],
    "next_rank": ["next_rank = lambda rank: rank % 13 + 1"],
    "count_red": ["import numpy\ndef count_red(pile): return numpy.sum([c.red for c in pile])"],
    "chance_of_fit": [
        ("2 / 51", "0.039"),
        "from fractions import Fraction as F\nchance_of_fit = F(2, 51)",
    ],
    "margin": [("1.96", "1.959964")],
    "heel_first": [("moves = view.legal_moves()", "moves = view.legal_moves()[::-1]")],
    "tally": [
        (
            "return ahead, len(first) - ahead - behind, behind",
            "return [ahead, len(first) - ahead - behind, behind]",
        )
    ],
    "breadth_first": [MARKED_WHEN_EXPANDED.format(name="breadth_first", end=0)],
    "depth_first": [RECURSIVE, MARKED_WHEN_EXPANDED.format(name="depth_first", end=-1)],
    "best_first": [("len(seen), after", "-len(seen), after")],
    "pile_chart": [("ylim=(0, 52)", "title='Piles'")],
    "follow": [('"position"', '"move_count"')],
}
