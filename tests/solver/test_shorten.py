"""Lines that are fit for people."""

from dataclasses import replace
from itertools import accumulate, pairwise

import pytest

from demon_widget import Position, solve, start
from demon_widget.model.steps import grouped_steps
from demon_widget.solver import decide

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["british", "forced", "canfield", "canfield-whole"])
def wins(request):
    """For each deal that is won: its positions along the line, and the line."""
    found = []
    for deal in range(1, 41):
        first = start(deal, request.param)
        if moves := solve(first, 200_000).moves:
            found.append((list(accumulate(moves, Position.play, initial=first)), moves))
    assert len(found) >= 10
    return found


def test_lines_are_shorter_than_the_first_found(wins):
    before = sum(len(decide(positions[0], 200_000).moves) for positions, _ in wins)
    assert sum(len(moves) for _, moves in wins) < 0.95 * before


def test_a_line_never_returns_to_a_position_so_no_pass_is_wasted(wins):
    for positions, _ in wins:
        assert len({replace(at, turned_over=True) for at in positions}) == len(positions)


def test_no_run_moves_twice_running(wins):
    for _, moves in wins:
        for one, next_one in pairwise(move for move in moves if move.card):
            assert not (one.card == next_one.card and one.column and next_one.column)


def test_the_grace_is_used_only_where_no_win_without_it_is_in_reach():
    used = 0
    for deal in range(1, 81):
        if any(move.source == "foundation" for move in solve(start(deal), 200_000).moves):
            used += 1
            assert decide(start(deal, "british, grace=no"), 200_000).verdict != "winnable"
    assert used


def test_steps_hold_every_move_and_name_the_card_that_a_run_of_draws_shows(wins):
    for positions, moves in wins:
        steps = grouped_steps(positions[0], moves)
        assert sum((step.moves for step in steps), ()) == moves
        ends = accumulate(len(step.moves) for step in steps)
        for step, end in zip(steps, ends, strict=True):
            before, after = positions[end - 1], positions[end]
            if step.moves[-1] == "draw" and after.score == before.score:
                assert f"draw until {after.waste[-1].symbol} shows" in step.words


def test_the_words_for_drawing():
    def words(rules, moves):
        return [step.words for step in grouped_steps(start(1, rules), moves)]

    assert words("british", ["draw"] * 2) == ["draw until 10♥ shows"]
    assert words("british", ["draw"] * 12 + ["redeal"]) == [
        "draw to the end of the hand and redeal"
    ]
    assert words("british", ["draw"] * 12 + ["redeal", "draw"]) == [
        "draw until 6♠ shows, redealing on the way"
    ]
    assert words("forced, draw_count=1", ["draw"] * 2) == [
        "draw until 2♣ shows and goes up",
        "draw until A♦ shows",
    ]
