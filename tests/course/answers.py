"""Answers that students give. A pair is an edit to the solution; text is a whole cell."""

WRONG = {
    "heel_plays": [
        ("len(play.after.heel) < len(view.heel)", "play.move.source == 'heel'"),
        ("[play for", "[play.move for"),
        (" < ", " <= "),
    ],
    "look_ahead": [
        ("max(", "min("),
        ("value(play.after))", "value(play))"),
        ("value(play.after))", "value(play.after)).after"),
        ("value(play.after))", "play.after.score)"),
    ],
    "rollout_value": [(" / 20", ""), ("sum(players.rollouts(view, 20)) / 20", "view.score")],
    "refit": [
        ("[-keep:]", "[:keep]"),
        ("elite.mean(axis=0)", "elite.mean()"),
        ("elite.std(axis=0)", "candidates.std(axis=0)"),
        (", elite.std(axis=0)", ""),
    ],
    "my_weights": ["my_weights = [0] * 6", "my_weights = [1, 2]", "my_weights = learn"],
    "last_spade": [
        ('"3S"', '"KS"'),
        ('"3S"', '"4S"'),
        ('"3S"', '"3H"'),
        ('"3S"', "3"),
        ("3S", "four of spades"),
        ("3S", "three"),
        ("3S", ""),
    ],
    "fit_on_ace": [
        ("KH KD", "2H 2D"),
        ("KH KD", "KH KC"),
        ("KH KD", "KH"),
        ("KH KD", "AS KH"),
        ("KH KD", "king of hearts and king of hearts"),
    ],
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
    "count_red": [
        ("    return count", "        return count"),
        ("in pile", "in pile[:6]"),
        ("card.red:", "card.suit == 'H':"),
    ],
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
        ("mean.low", "profit(min(scores))"),
        ("mean.high", "profit(max(scores))"),
        ("mean.low > 0", "analysis.mean(scores).low > 10"),
        ("mean.high < 0", "analysis.mean(scores).high < 11"),
        ("mean.low > 0", "mean.low > 1"),
    ],
    "upward_moves": [("move.target", "move.source"), ("==", "!="), ('"]', '"][:1]')],
    "heel_first": [
        ('"waste", "hand"', '"hand", "waste"'),
        ("upward_moves(view)", "[]"),
        ('"waste", "hand"', '"waste", "column", "hand"'),
        ("return None", "return moves[0]"),
        ("return None", "return 'draw'"),
        ("return None", "return ..."),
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
        ("return False", "return position.won"),
        ("return position.won", "return position.won and len(line) > 0"),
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
        ("cost(after)", "at_least(after)"),
        ("cost(after)", "len(line)"),
    ],
    "bounds": [
        ("(won + unknown)", "unknown"),
        ("return won / len(verdicts)", "return won / max(1, len(verdicts) - unknown)"),
    ],
    "missed": [
        ("len(chances)", "len(wins)"),
        ('== "winnable"', '!= "unwinnable"'),
        ("count(False)", "count(True)"),
        "def missed(verdicts, wins): return 1 - sum(wins) / verdicts.count('winnable')",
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
        (" / n", " / 100"),
        ("range(n)", "range(1, n)"),
    ],
    "record_scores": [
        ("[board.score]", "[]"),
        ("change.new", "change.old"),
        (
            "scores.append(change.new)",
            "scores.append(change.new) if change.new > change.old else 0",
        ),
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
        ('"position"', '"move_count"'),
        ('"position"', '["move_count", "score", "status"]'),
        ("    update()\n", ""),
        ("def press(button)", "def press()"),
        ("change=None", ""),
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
    "follow": [
        ('"position"', '"move_count"'),
        ("draw(board", "str(board"),
        ('"position"', '"score"'),
        ("    update()\n", ""),
        ("(update, ", "(update(), "),
    ],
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
OWN_INTERVAL = """
from statistics import fmean, stdev
def judge_bet(scores):
    profits = [profit(score) for score in scores]
    if abs(fmean(profits)) <= 1.96 * stdev(profits) / sqrt(len(profits)):
        return "unclear"
    return "good" if fmean(profits) > 0 else "bad"
"""
BY_TRYING = """
def is_solution(position, line):
    try:
        for move in line:
            position = position.play(move)
    except ValueError:
        return False
    return position.score == 52
"""

RIGHT = {
    "look_ahead": [("players.plays(view)", "players.plays(view)[::-1]")],
    "rollout_value": [
        ("sum(players.rollouts(view, 20)) / 20", "np.mean(players.rollouts(view, 20))")
    ],
    "refit": [("np.argsort(scores)[-keep:]", "np.argsort(scores)[::-1][:keep]")],
    "last_spade": [
        ('"3S"', '" 3 s"'),
        ('"3S"', '"3♠"'),
        ('"3S"', 'demon.Card(3, "S")'),
        ("3S", "three of spades"),
        ("3S", "The 3 of Spades."),
        ("3S", "3 spade"),
    ],
    "fit_on_ace": [
        ("KH KD", "kd, kh"),
        ("KH KD", "K♥ and K♦"),
        ('"KH KD"', '"KH", "KD"'),
        ("KH KD", "the king of hearts and the king of diamonds"),
        ("KH KD", "KH & KD"),
        ("KH KD", "KHKD"),
    ],
    "next_rank": ["next_rank = lambda rank: rank % 13 + 1"],
    "count_red": ["import numpy\ndef count_red(pile): return numpy.sum([c.red for c in pile])"],
    "fits": [
        (
            "opposite_colours(card, other) and next_rank(card.rank) == other.rank",
            "card.red != other.red and (other.rank - card.rank) % 13 == 1",
        )
    ],
    "columns_for": [("[1, 2, 3, 4]", "[4, 3, 2, 1]"), ("return numbers", "return tuple(numbers)")],
    "goes_up": [("next_rank(pile[-1].rank)", "(position.base + len(pile) - 1) % 13 + 1")],
    "chance_of_buried": [
        "from math import comb\nchance_of_buried = 1 - comb(48, 13) / comb(51, 13)"
    ],
    "judge_bet": [OWN_INTERVAL],
    "upward_moves": [("[move for", "[str(move) for")],
    "is_solution": [BY_TRYING],
    "at_least": [("(len(position.hand) + 2) // 3", "-(-len(position.hand) // 3)")],
    "share_winnable": [("/ n", "/ len(answers)")],
    "record_scores": [("change.new", "change['new']"), ("change.new", "board.score")],
    "score_bar": [("IntProgress", "FloatProgress")],
    "up_button": [("ups()[0]", "ups()[-1]"), ('update, "position"', "update")],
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
    "breadth_first": [
        MARKED_WHEN_EXPANDED.format(name="breadth_first", end=0),
        ("seen.add(after)", "seen.add(after)\n                if after.won: return [*line, move]"),
    ],
    "depth_first": [RECURSIVE, MARKED_WHEN_EXPANDED.format(name="depth_first", end=-1)],
    "best_first": [
        ("len(seen), after", "-len(seen), after"),
        ("cost(after)", "cost(after) + len(line)"),
    ],
    "pile_chart": [("ylim=(0, 52)", "title='Piles'")],
    "follow": [('"position"', '["position", "score"]')],
}
