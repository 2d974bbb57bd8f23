"""Each check against right and wrong answers. The solutions are run by test_notebooks."""

import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.feedback import PASSED
from demon_widget.course.personal import plain_game

from .answers import RIGHT, WRONG
from .lessons import EXERCISES, answer, checked, edited

ENDINGS = {
    "first_win": "straight-2",
    "building": "build-1",
    "holding_back": "hold-1",
    "using_the_grace": "grace-2",
}


def cases(table):
    return [
        pytest.param(name, given, id=f"{name}-{number}")
        for name, answers in table.items()
        for number, given in enumerate(answers)
    ]


def written(name, given):
    return answer(name, edited(name, given))


def played(first, moves, player=""):
    game = demon.Game(first)
    game.player = player
    for move in moves:
        game.play(move)
    return demon.DemonWidget(game)


def test_every_check_meets_at_least_two_wrong_answers():
    assert {*WRONG, *ENDINGS, "own_deal"} == set(EXERCISES)
    assert min(map(len, WRONG.values())) >= 2


@pytest.mark.parametrize(("name", "given"), cases(WRONG))
def test_a_wrong_answer_fails_with_a_reason(name, given, capsys):
    with pytest.raises(AssertionError, match=r"is not right yet\.\n.") as failure:
        course.check(name, written(name, given))
    assert "The check could not" not in str(failure.value)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("name", "given"), cases(RIGHT))
def test_another_right_answer_passes(name, given, capsys):
    assert course.check(name, written(name, given)) is None
    assert capsys.readouterr() == (f"✓ {EXERCISES[name]} is right.\n", "")


@pytest.mark.parametrize(("name", "puzzle"), ENDINGS.items())
def test_an_ending_must_be_the_right_one_and_won(name, puzzle):
    ending, other = course.puzzle(puzzle), course.puzzle("straight-1")
    with pytest.raises(AssertionError, match="Run its cell again"):
        course.check(name, demon.DemonWidget(1))
    with pytest.raises(AssertionError, match="51 of the 52"):
        course.check(name, played(ending.position, ending.line[:-1]))
    with pytest.raises(AssertionError, match="a different game"):
        course.check(name, played(other.position, other.line))
    board = played(ending.position, ending.line)
    board.game.restart()
    course.check(name, board)
    assert course.ready(name), "a win still counts when it has been rewound"


def test_an_own_deal_must_be_ones_own_and_half_played():
    def won_by(student, player):
        deal = course.deal_for(student)
        return played(deal, plain_game(demon.start(deal))[0], player)

    for board, reason in (
        (won_by("your name", "your name"), "Put your own name"),
        (played(1, []), "Run the cell with your name"),
        (won_by("one", "another"), "not your own deal"),
        (played(course.deal_for("one"), ["draw"], "one"), "1 of the 26"),
    ):
        with pytest.raises(AssertionError, match=reason):
            course.check("own_deal", board)
    course.check("own_deal", won_by("Zoë", " ZOË "))
    assert course.ready("own_deal")


def test_an_own_deal_stays_passed_after_restart_and_a_draw():
    deal = course.deal_for(20417)
    game = played(deal, plain_game(demon.start(deal))[0], 20417).game
    game.restart()
    game.play("draw")
    for kept in (game, demon.Game.from_json(game.to_json())):
        assert (kept.player, kept.score) == ("20417", 1)
        assert checked("own_deal", kept).outcome == PASSED


def test_each_game_belongs_to_one_played_exercise_at_most():
    def exercises(deal, player=""):
        game = played(deal, [], player).game
        return [name for name, each in EXERCISES.items() if each.played_on and each.played_on(game)]

    for name, puzzle in ENDINGS.items():
        assert exercises(course.puzzle(puzzle).position) == [name]
    assert exercises(course.deal_for("Ann"), "ann") == ["own_deal"]
    for student, player in (("Ann", "Bo"), ("Ann", "\u200b"), ("your name", "Your Name")):
        assert exercises(course.deal_for(student), player) == []
