"""The package's main job, as a script for an installed copy to run far from the checkout."""

import sys
from pathlib import Path

import demon_widget as demon

assert not {"matplotlib", "numba", "pandas"} & set(sys.modules)
package = Path(demon.__file__).parent
assert package.is_relative_to(sys.prefix) and (package / "py.typed").is_file()

board = demon.DemonWidget(319, autosave="games")
board.live_plot()
assert "demon-board" in board._esm and "<svg" in board.position._repr_svg_()
assert board.hint().move in board.position.legal_moves()
assert board.show_solution().verdict == "winnable"
while board.step():
    pass
assert board.status == "won"

(saved,) = Path("games").glob("*.json")
game = demon.Game.load(saved)
assert game.moves == board.game.moves
assert len(demon.stats(game)) == len(game.moves) + 1
demon.plots.progress(game).figure.savefig("progress.png")

results = demon.simulate(["greedy", "book"], deals=range(1, 6), seed=1, progress=False)
assert len(results) == 10 and set(results["ended"]) <= {"won", "stuck", "stalled", "resigned"}
demon.plots.win_rates(results).figure.savefig("win_rates.png")
verdicts = demon.survey(deals=[7], rules="forced", progress=False)
assert list(verdicts["verdict"]) == ["unwinnable"]
assert len(demon.course.puzzles()) > 0 and len(demon.course.write_solutions("solutions")) == 8

from demon_widget.solver import COMPILED  # noqa: E402

print("compiled" if COMPILED else "uncompiled")
