"""The board in JupyterLab, in Firefox and in WebKit."""

import itertools

from demon_widget import Move

from ..browser.jupyter import PANEL
from ..browser.test_whole_games import SHORT_DEAL, short_win
from .tab import BOARD

SHOW = f"""import demon_widget as demon
board = demon.DemonWidget({SHORT_DEAL!r})
display(board, board.live_plot())"""


def test_a_game_is_won_by_drags_clicks_and_keys_and_the_plot_follows(tab):
    tab.show(SHOW)
    moves, means = short_win(), itertools.cycle([tab.drag, tab.keys, tab.click])
    for count, (move, play) in enumerate(zip(moves, means, strict=False), start=1):
        play(move)
        tab.wait_for(count)
    tab.until(lambda: "You beat the Demon!" in tab.text())
    assert tab.value("[str(move) for move in board.game.moves]") == list(map(str, moves))
    tab.until(tab.has, f'.demon-plot[data-score="52"][data-move-count="{len(moves)}"]')


def test_a_legal_target_glows(tab):
    tab.show(SHOW)
    assert not tab.glows("QH")
    tab.pick("JC")
    tab.until(tab.glows, "QH")
    assert not tab.glows("KS")


def test_a_hint_glows_and_is_played(tab):
    tab.show(SHOW)
    tab.value("[board.play('draw') for _ in range(12)] and None")  # Until then, the hint is "draw".
    tab.wait_for(12)
    advised = tab.value("str(demon.hint(board.game.position.view).move.card)")
    assert not tab.glows(advised)
    tab.press("Hint")
    tab.press("Show the move")
    tab.until(tab.glows, advised)
    tab.press("Play it")
    tab.wait_for(13)
    assert tab.value("board.game.hints_used") == 1


def test_after_a_click_on_a_button_keys_reach_the_board_and_not_the_notebook(tab):
    tab.show(SHOW)
    tab.click(Move.parse("draw"))
    tab.wait_for(1)
    tab.press("Undo")
    tab.wait_for(0)
    tab.type("d", "d")  # To the notebook, this means "delete the cell".
    tab.wait_for(2)
    assert tab.call(f"() => {PANEL}.content.widgets.length") == 1
    assert tab.has(BOARD)
