"""What each lesson's prose says of its results, other than figures, as code to run after it.

The solver and the built-in players may be tuned, so no lesson quotes their figures.
"""

CLAIMS = {
    "01-play": """
assert own_deal.status == "won" and demon.solve(demon.start(2)).verdict == "winnable"
assert demon.start(166).play("4C-F").play("AH-1").play("draw").columns[1][0].symbol == "5♥"
assert "7D-2" not in demon.start(166).play("4C-F").play("AH-1").legal_moves()
""",
    "02-cards": """
assert short_columns(position) == [2, 3, 4] and position.foundations["C"] == ()
""",
    "03-chance": """
assert {judge_bet(scores[:n]) for n in [20, 50, 200, 1000]} == {"bad"}
assert evening.high < analysis.mean(scores).value
assert max(scores[:20]) < 15 and max(scores) > 25
""",
    "04-strategy": """
watched = analysis.replay(trial.iloc[0])
assert trial["ended"][0] == "stalled" and len({move.card for move in watched.moves[-50:]}) == 1
rates = analysis.win_rate(results)
assert rates["low"].max() < rates["high"].min() and rates["rate"].max() < 0.1
assert analysis.compare(results, "heel_first", "random").score.low < 0
assert analysis.compare(advice, "book", "empty_heel").score.low > 0
assert counts[2] > 0 and analysis.compare(results, "greedy", "heel_first").score.low > 0
means = [sum(scores_of("greedy", range(n, n + 10))) / 10 for n in [1, 11, 21, 31, 41]]
assert max(means) - min(means) > 2
""",
    "05-search": """
assert course.run_search(breadth_first, start).line[0] != "5H-F"
assert all(demon.solve(demon.start(deal)).verdict == "winnable" for deal in deals)
assert result.gave_up
assert max(52 - each.position.score for each in course.puzzles()) <= 20
""",
    "06-difficulty": """
assert usual == demon.Rules.preset("british").replace(
    grace=False, build_on_base=False, late_gaps="any", last_two_singly=False
)
shares = analysis.winnable_share(both).set_index("rules")
assert shares["at_least"].min() > 0.5
assert shares["at_most"]["canfield"] < shares["at_least"]["british"]
assert not book["won"][canfield["verdict"] == "unwinnable"].any()
assert share > 0.5
reviewed = [analysis.replay(row) for row in thrown_away.head(8).itertuples()]
assert review.first_unwinnable
assert any(len(g.moves) - (demon.review(g).first_unwinnable or 999) >= 24 for g in reviewed)
assert list(worth["gained"][:2]) == [0, 0] and worth["lost"][2] == 0
assert 2 * worth["lost"][0] < min(worth["lost"][1], worth["gained"][2])
assert 0 < share_winnable(view, 30) < 1
wins = results.groupby("strategy")["won"].sum()
assert wins["book"] < wins["expert"] <= (seen["verdict"] != "unwinnable").sum()
""",
    "07-widget": """
controls.children[0].click()
assert (table.score, controls.children[2].value) == (2, 2)
""",
    "08-learning": """
assert players.plays(view)[0].after.heel[-1] is None
level = analysis.compare(first_rung)
assert level.score.low < 0 < level.score.high and level.wins.low < 0 < level.wins.high
ahead = analysis.compare(second_rung)
assert ahead.score.low > 5 and ahead.wins.low > 0.05
wins = ladder.groupby("strategy")["won"].sum()
assert wins["learner"] >= 3 * wins["book"] and min(my_weights[4:]) > 0
assert analysis.compare(ladder, "learner", "roller").score.low < 0
""",
}
