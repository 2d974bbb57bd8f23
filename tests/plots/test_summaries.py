import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgba

from demon_widget import Game, plots
from demon_widget.analysis import rate

from ..analysis.samples import recorded_game, results_of, verdicts_of

RESULTS = results_of(good=[52, 10, 52, 52, 10, 10, 10, 52], poor=[1, 2, 2, 2, 2, 2, 3, 52])
VERDICTS = verdicts_of({"british": "WWWWWWLLL?"})
EVERY_PLOT = [
    (plots.win_rates, RESULTS),
    (plots.scores, RESULTS),
    (plots.convergence, RESULTS),
    (plots.winnable, VERDICTS),
    (plots.history, [recorded_game(1)]),
    (plots.progress, Game(1)),
]


def whisker_ends(ax):
    return [tuple(segment[:, 0]) for segment in ax.collections[0].get_segments()]


def test_win_rates_are_bars_with_intervals():
    ax = plots.win_rates(RESULTS)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["good", "poor"]
    assert [bar.get_width() for bar in ax.patches] == [4 / 8, 1 / 8]
    assert whisker_ends(ax) == [pytest.approx(rate(wins, 8)[1:]) for wins in (4, 1)]


def test_scores_are_histograms_to_one_scale():
    good, poor = ([bar.get_height() for bar in bars] for bars in plots.scores(RESULTS).containers)
    assert [score for score, height in enumerate(good) if height] == [10, 52]
    assert good[52] == pytest.approx(4 * poor[52]) and poor[2] == pytest.approx(5 * poor[52])


def test_an_estimate_converges_inside_its_interval():
    ax = plots.convergence(RESULTS)
    assert list(ax.lines[0].get_ydata()[:4]) == [1, 1 / 2, 2 / 3, 3 / 4]
    last = {y for x, y in ax.collections[0].get_paths()[0].vertices if x == 8}
    assert last == set(rate(4, 8)[1:])
    assert ax.lines[0].get_linestyle() != ax.lines[1].get_linestyle()
    assert plots.convergence(RESULTS, measure="score").lines[0].get_ydata()[-1] == 31


def test_a_surveys_plot_shows_the_unknown_deals_apart():
    ax = plots.winnable(VERDICTS)
    proved, unknown = ax.patches
    assert (proved.get_width(), unknown.get_x(), unknown.get_width()) == pytest.approx(
        (0.6, 0.6, 0.1)
    )
    assert whisker_ends(ax) == [pytest.approx((rate(6, 10).low, rate(7, 10).high))]


def test_history_plots_each_deal_once():
    lost, won = recorded_game(1), recorded_game(52)
    ax = plots.history([lost, won, recorded_game(52)])
    assert list(ax.lines[0].get_ydata()) == [7, 52]
    assert ax.get_legend().get_texts()[0].get_text() == "british: won 1 of 2\nstreak 1, best 1"


def test_history_marks_a_win_with_the_solver():
    lost, won = recorded_game(1), recorded_game(52)
    won.count_solution()
    ax = plots.history([lost, won])
    assert ax.collections[0].get_offsets().tolist() == [[2, 52]]
    assert "1 with the solver" in ax.get_legend().get_texts()[0].get_text()


@pytest.mark.parametrize(("plot", "given"), EVERY_PLOT)
def test_a_plot_uses_the_axes_that_it_is_given(plot, given):
    _, ax = pyplot.subplots()
    assert plot(given, ax=ax) is ax
    assert len(pyplot.get_fignums()) == 1 and ax.get_xlabel()


@pytest.mark.parametrize(("plot", "given"), EVERY_PLOT)
def test_a_plot_brings_its_own_background_and_follows_a_dark_style(plot, given):
    with pyplot.rc_context({"figure.facecolor": (1, 1, 1, 0)}):
        assert plot(given).figure.get_facecolor() == (1, 1, 1, 1)
    with pyplot.style.context("dark_background"):
        ax = plot(given)
    inks = {to_rgba(artist.get_color()) for artist in (*ax.lines, *ax.texts)}
    assert ax.figure.get_facecolor() == (0, 0, 0, 1) and (0, 0, 0, 1) not in inks


@pytest.mark.parametrize(("plot", "given"), EVERY_PLOT[:-1])
def test_nothing_to_plot_says_so(plot, given):
    assert [text.get_text() for text in plot(given[:0]).texts] == ["No games yet"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("plot", [plots.win_rates, plots.scores, plots.convergence])
def test_names_stay_text(plot):
    ax = plot(
        results_of(
            **{
                "_mine": [1],
                r"$\oops$": [2],
                "Zoë": [3],
                "李雷": [4],
                "\U000e0fff": [5],
                "x" * 999: [6],
            }
        )
    )
    ax.figure.canvas.draw()
    labels = ax.get_legend().get_texts() if ax.get_legend() else ax.get_yticklabels()
    assert [label.get_text() for label in labels[:3]] == ["_mine", r"\$\oops\$", "Zoë"]
    assert labels[3].get_text() in ("李雷", "[674E][96F7]")
    assert labels[4].get_text() == "[E0FFF]"
