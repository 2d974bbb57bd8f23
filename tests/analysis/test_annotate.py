import random
from itertools import pairwise
from threading import Event

import pytest

import demon_widget as demon
from demon_widget.analysis import annotate_games
from demon_widget.players import book, expert, greedy, judging, seed_players
from demon_widget.players import random as at_random
from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.players.monte_carlo.memory import forget

from ..players.test_hints import with_unseen_cards_shuffled
from ..solver.test_reductions import positions

COLUMNS = ["move_number", "move", "best", "loss", "luck", "judgement", "why"]


def played(strategy, deal, rules=None, moves=1000):
    game = demon.Game(deal, rules)
    while len(game.moves) < moves and (move := strategy(game.position.view)):
        game.play(move)
    return game


def annotate(game, **options):
    return demon.annotate(game, **{"progress": False} | options)


@pytest.fixture(scope="module")
def careless():
    """The book's game, in which move 45 is a build that ruins the chances."""
    return played(book, 2, moves=46)


@pytest.mark.parametrize("rules", ["canfield", "forced", "casino"])
def test_a_hinted_move_is_always_best_and_only_a_reveal_has_luck(rules):
    game = played(expert, 3, rules, moves=60)
    notes = annotate(game)
    assert list(notes) == COLUMNS
    assert list(notes["move_number"]) == list(range(1, len(game.moves) + 1))
    assert list(notes["move"]) == list(notes["best"]) == list(map(str, game.moves))
    assert set(notes["judgement"]) == {"best"} and not notes["loss"].any()
    hidden = [unseen(position.view) for position in game.positions]
    lucky = notes[notes["luck"] != 0]["move_number"]
    assert len(lucky) and all(hidden[number] < hidden[number - 1] for number in lucky)
    assert len(notes.attrs["outlook"]) == len(game.positions)
    assert notes.attrs["unit"] == ("cards" if rules == "casino" else "chance")
    assert "No move of yours" in notes.attrs["summary"]


def test_a_move_that_ruins_the_chances_is_a_blunder(careless):
    notes = annotate(careless)
    assert list(notes[notes["judgement"] == "blunder"]["move_number"]) == [45]
    assert notes["loss"].max() > 0.2
    assert "Move 45 was" in notes.attrs["summary"]


GAME_A = (
    f"4S-2 draw JD-4 3C-3 {'draw ' * 8} TH-F {'draw ' * 3} redeal draw draw 7S-1 2D-3 draw 3H-2 "
    "draw draw JS-F draw draw JH-F draw draw 2S-2 AD-2"
)


@pytest.mark.parametrize(
    "game",
    [
        lambda: demon.Game(10).fork(GAME_A.split()),
        lambda: played(greedy, 6),
        lambda: played(greedy, 3, "casino"),
    ],
)
def test_each_step_of_the_chart_is_its_moves_loss_and_luck(game):
    notes = annotate(game())
    chart = notes.attrs["outlook"]
    steps = [after - before for before, after in pairwise(chart)]
    assert steps == pytest.approx(list(notes["luck"] - notes["loss"]))
    assert (notes["loss"] >= 0).all() and "points" not in notes.attrs["summary"]
    limits = judging.CARDS_LOST if notes.attrs["unit"] == "cards" else judging.CHANCE_LOST
    for fault, least in zip(judging.FAULTS, limits, strict=True):
        assert (notes[notes["judgement"] == fault]["loss"] >= least).all()


def test_most_random_games_have_a_mistake_that_is_found():
    seed_players(1)
    games = [played(at_random, deal, "canfield", moves=80) for deal in range(1, 8)]
    assert sum(bool({"mistake", "blunder"} & {*annotate(game)["judgement"]}) for game in games) > 3


def test_a_judgement_depends_on_no_hidden_card(careless):
    before, move = careless.positions[44], careless.moves[44]
    rows = []
    for position in (before, with_unseen_cards_shuffled(before, random.Random(1))):
        forget()
        rows.append(annotate(demon.Game(position).fork([move])).drop(columns="luck"))
    assert rows[0].equals(rows[1]) and rows[0]["loss"][0] > 0


def test_noise_is_not_blamed():
    rng = random.Random(1)
    blamed = 0
    for _ in range(500):
        better, worse = ([rng.random() < 0.5 for _ in range(96)] for _ in range(2))
        blamed += judging._paired(sum(better) / 96, sum(worse) / 96, better, worse).is_clear
    assert blamed < 20


def test_with_nothing_hidden_a_blunder_is_a_move_proved_to_lose_a_won_game():
    blunders = 0
    endgames = positions("draws folded into actions", (14, 30), 150)
    for position in (each for each in endgames if unseen(each.view) <= 1):
        for move in position.legal_moves():
            if judging.judge(position.view, move).judgement not in ("best", "good"):
                verdicts = [demon.solve(at).verdict for at in (position, position.play(move))]
                assert verdicts == ["winnable", "unwinnable"]
                blunders += 1
    assert blunders


def only_drawing(deal):
    return played(lambda view: "draw" if view.hand else None, deal, "casino")


def test_drawing_past_a_play_is_judged():
    notes = annotate(only_drawing(1))
    assert {"mistake", "blunder"} & set(notes["judgement"])


def test_it_reports_progress_and_can_be_stopped(capsys):
    game, stop, calls = only_drawing(1), Event(), []

    def progress(done, total):
        calls.append((done, total))
        if done == 2:
            stop.set()

    notes = annotate(game, progress=progress, stop=stop)
    assert calls == [(1, 34), (2, 34)]
    assert len(notes) == 2 and not notes.attrs["complete"]
    assert "Only the first 2 of 34 moves" in notes.attrs["summary"]
    assert demon.annotate(game, stop=stop).empty
    assert "Stopped: 0 of 34" in capsys.readouterr().err


def test_it_takes_a_board_with_no_moves_and_refuses_a_position():
    notes = annotate(demon.DemonWidget(1))
    assert list(notes) == COLUMNS and notes.empty and notes.attrs["complete"]
    with pytest.raises(TypeError, match="needs a Game"):
        annotate(demon.start(1))


def test_a_folder_gives_each_games_loss_in_order_and_the_usual_faults(tmp_path, capsys):
    poor, good = only_drawing(1), played(expert, 2, "casino")
    loss = annotate(poor)["loss"].sum()
    poor.restart()
    poor.save(tmp_path / "z.json")
    good.save(tmp_path / "a.json")
    demon.Game(3).save(tmp_path / "unplayed.json")
    (tmp_path / "notes.txt").write_text("not a game")
    table = annotate_games(tmp_path, progress=False)
    assert list(table["deal"]) == [1, 2]
    assert list(table["loss"]) == pytest.approx([loss, 0])
    assert list(table["usual_fault"]) == ["drawing past a play", ""]
    faults = table[["inaccuracies", "mistakes", "blunders"]].to_numpy().sum()
    assert table.attrs["kinds"] == {"drawing past a play": faults}
    assert "Skipped notes.txt" in capsys.readouterr().err

    stop = Event()
    table = annotate_games(tmp_path, progress=lambda done, _: done == 40 and stop.set(), stop=stop)
    assert list(table["deal"]) == [1] and not table.attrs["complete"]
