"""The fair review on the board, and trying again at its faults."""

from threading import Event

import pytest

import demon_widget as demon
from demon_widget.players import book, judging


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
        assert "gives up" in again["words"] and again["tryAgainAt"] == number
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

    monkeypatch.setattr(judging, "judge", pausing)
    board, page = show(hasty_game)
    page.send("annotate")
    assert reached.wait(120)
    page.send("sync")
    assert page.snapshot["shareDone"] == 3 / board.move_count
    page.send("dismiss")
    go_on.set()
    assert "Only the first 4 of" in page.do("sync")["advice"]["words"]
