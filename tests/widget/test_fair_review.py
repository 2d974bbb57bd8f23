"""The fair review on the board, and trying again at its faults."""

import re
from threading import Event

import pytest

import demon_widget as demon
from demon_widget.players import accounts, book, greedy, judging

from ..players.claims import CARD, PLACE, finds, named


@pytest.fixture
def hasty_game():
    """The traditional advice sends a card up that is needed, and later draws past a play."""
    game = demon.Game(8)
    while move := book(game.position.view):
        game.play(move)
    return game


def faults(page):
    marks = page.snapshot["fairReview"]["marks"]
    return [mark["moveNumber"] for mark in marks if "luck" not in mark["kind"]]


def test_the_review_marks_the_faults_that_annotate_finds(show, hasty_game):
    board, page = show(hasty_game)
    advice = page.do("annotate")["advice"]
    notes = board.annotate()
    found = notes[~notes["judgement"].isin(["best", "good"])]
    assert faults(page) == list(found["move_number"]) != []
    assert advice["tryAgainAt"] == found["move_number"][found["loss"].idxmax()]
    assert "could see" in advice["title"] and advice["words"] == notes.attrs["summary"]
    assert len(page.snapshot["fairReview"]["outlook"]) == board.move_count + 1
    assert board.game.solutions_used == 0
    assert page.deal(2)["fairReview"] is None


def test_trying_again_tells_nothing_until_asked_and_works_at_every_fault(show, hasty_game):
    board, page = show(hasty_game)
    played = board.game.moves
    page.do("annotate")
    for number in faults(page):
        asked = page.do("try_again", move_number=number)
        assert (board.game.moves, asked["line"]) == (played[: number - 1], None)
        again = page.play([played[number - 1]])["advice"]
        assert "That cuts" in again["words"] and again["tryAgainAt"] == number
        page.do("try_again", move_number=number)
        for move in demon.hint(board.position.view).plan:
            if "Nothing is lost" not in (words := page.play([move])["advice"]["words"]):
                break
        assert "You found it" in words
        page.do("try_again", move_number=number)
        assert page.do("hint")["line"]["purpose"]
    assert "no fault" in page.send("try_again", move_number=0)["refusal"]


def test_without_undo_there_is_no_trying_again(show, hasty_game):
    _, page = show(hasty_game, allow_undo=False)
    page.do("annotate")
    assert "taken back" in page.send("try_again", move_number=faults(page)[0])["refusal"]


def test_a_review_shows_its_progress_and_what_it_had_when_stopped(show, hasty_game, monkeypatch):
    judge, judged, reached, go_on = judging.judge, [], Event(), Event()

    def pausing(view, move):
        judged.append(move)
        if len(judged) == 4:
            reached.set()
            go_on.wait(60)
        return judge(view, move)

    monkeypatch.setattr(accounts, "judge", pausing)
    board, page = show(hasty_game)
    page.send("annotate")
    assert reached.wait(120)
    page.send("sync")
    assert page.snapshot["shareDone"] == 3 / board.move_count
    page.send("dismiss")
    go_on.set()
    assert "Only the first 4 of" in page.do("sync")["advice"]["words"]


def test_a_fault_says_what_it_cost_as_the_chart_shows_it(show, hasty_game):
    board, page = show(hasty_game)
    notes = board.annotate()
    number = int(notes["move_number"][notes["loss"].idxmax()])
    (mark,) = (m for m in page.snapshot["fairReview"]["marks"] if m["moveNumber"] == number)
    had, left = notes.attrs["outlook"][number - 1 : number + 1]
    assert f"from about {had:.0%} to {left:.0%}. {notes['why'][number - 1]}" in mark["words"]
    assert list(notes["why"] != "") == list(~notes["judgement"].isin(["best", "good"]))


def test_going_back_to_a_fault_does_not_hide_it_from_a_later_review(show, hasty_game):
    _, page = show(hasty_game)
    worst = page.do("annotate")["advice"]["tryAgainAt"]
    whole, marks = page.do("review")["advice"]["words"], faults(page)
    page.do("try_again", move_number=worst)
    assert page.do("review")["advice"]["words"] == whole
    page.do("annotate")
    assert faults(page) == marks


def test_undo_keeps_a_retry_going_and_other_play_labels_the_review(show, hasty_game):
    _, page = show(hasty_game)
    worst = page.do("annotate")["advice"]["tryAgainAt"]
    page.do("try_again", move_number=worst)
    page.do("redo")
    assert "find a better move" in page.do("undo")["advice"]["words"]
    assert page.do("restart")["advice"] is None
    assert "earlier play" not in page.snapshot["fairReview"]["summary"]
    page.play(["draw"] * 12 + ["redeal"] + ["draw"] * 12)
    assert "earlier play" in page.snapshot["fairReview"]["summary"]


def test_the_solvers_moves_are_not_the_players(show):
    board, _ = show(2)
    board.show_solution()
    for _ in range(12):
        board.step()
    notes = board.annotate()
    assert not notes["loss"].any() and not notes["luck"].any()
    assert f"The solver chose {board.move_count} of the moves" in notes.attrs["summary"]


def test_show_me_plays_the_fault_until_the_plan_breaks_and_then_the_better_way(show):
    game = demon.Game(8)
    while move := greedy(game.position.view):
        game.play(move)
    board, page = show(game)
    played, notes = game.moves, board.annotate()
    number = int(notes[notes["why"].str.contains("the plan needs")]["move_number"].iloc[-1])
    assert page.do("show_me", move_number=number)["line"]["next"]["text"] == played[number - 1]
    while board.step():
        pass
    ending = page.snapshot["line"]["words"]
    card, place = re.match(rf"Now ({CARD}) should go ({PLACE}), but", ending).groups()
    assert card in notes["why"][number - 1] and not any(finds([board.position], card, place, True))

    assert page.snapshot["helpOnOffer"] == "Now the better way"
    page.do("take_offer")
    assert board.game.moves == played[: number - 1]
    while "ruled out" not in page.snapshot["line"]["aside"]:
        assert board.step()
    assert named(board.position, card, place) == page.snapshot["line"]["next"]["text"]


def test_a_second_opinion_calls_a_move_sound_only_on_evidence(show, hasty_game):
    _, page = show(hasty_game.fork(hasty_game.moves))
    words = page.do("review")["advice"]["words"]
    found = demon.review(hasty_game)
    view = hasty_game.positions[found.last_winnable].view
    assert found.losing_move != demon.hint(view).move
    assert not judging.is_sound(view, found.losing_move) and "bad luck" not in words
