"""A game's history, and those who listen to it."""

import copy
import threading

import pytest

from demon_widget.model import Game, IllegalMoveError, start
from demon_widget.model import game as game_module

from .positions import DEAL_1


def opened():
    game = Game(1)
    for move in ("3c-4", "draw", "6♠-3"):
        game.play(move)
    return game


def test_a_game_begins_from_a_number_a_layout_a_position_or_chance():
    assert [Game(deal).deal for deal in ("1", DEAL_1.lower(), start(1))] == [1, DEAL_1, None]
    assert Game(start(1, "casino")).rules.name == "casino"
    chosen = [Game() for _ in range(5)]
    assert len({game.deal for game in chosen}) > 1
    assert all(game.position == start(game.deal) for game in chosen)
    with pytest.raises(ValueError, match=r"its own rules \(casino\)"):
        Game(start(1, "casino"), "british")


def test_a_new_move_drops_what_could_be_redone_but_a_refused_one_does_not():
    game = opened()
    game.undo()
    with pytest.raises(IllegalMoveError):
        game.play("KS-F")
    assert (game.moves, game.undone) == (("3C-4", "draw"), ("6S-3",))
    game.play("draw")
    assert (game.undone, game.redo(), len(game.positions)) == ((), False, 4)


def test_going_back_any_distance_counts_as_one_undo():
    game = opened()
    end = game.position
    game.restart()
    assert (game.position, game.undos_used) == (start(1), 1)
    assert game.go_to(3) and not game.go_to(3)
    assert (game.position, game.undos_used) == (end, 1)
    for number in (-1, 4, 1.5, "2"):
        with pytest.raises(ValueError, match="choose from 0 to 3"):
            game.go_to(number)


def test_subscribers_hear_of_every_change_until_they_leave():
    game, heard = Game(1), []
    leave = game.subscribe(lambda game: heard.append((game.revision, len(game.moves))))
    game.play("draw")
    game.undo()
    game.undo()
    game.redo()
    game.count_hint()
    leave()
    leave()
    game.play("draw")
    assert heard == [(1, 1), (2, 0), (3, 1), (4, 1)]


def test_a_faulty_subscriber_is_reported_and_leaves_no_other_behind():
    game, heard = Game(1), []
    game.subscribe(lambda game: 1 / 0)
    game.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("draw")
    assert heard == [game] and game.position == start(1).play("draw")


def test_threads_lose_no_move():
    game = Game(1)

    def turn_the_hand():
        for _ in range(500):
            with game.lock:
                game.play(game.position.legal_moves()[-1])

    threads = [threading.Thread(target=turn_the_hand) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(Game.from_json(game.to_json()).moves) == game.revision == 1500


def test_a_copy_has_the_history_but_not_the_subscribers():
    game, heard = opened(), []
    game.subscribe(heard.append)
    twin = copy.deepcopy(game)
    twin.play("draw")
    assert (len(game.moves), len(twin.moves), heard) == (3, 4, [])


def test_a_game_never_grows_too_long_to_load(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_MOVES", 3)
    with pytest.raises(IllegalMoveError, match="at most 3 moves"):
        opened().play("draw")
