"""A board that is killed in the middle of autosaving leaves a game that opens, and no litter."""

import json
import sys

from ..release.environments import CHECKOUT, run

KILLS = 200


def test_the_game_opens_after_each_of_200_kills(tmp_path):
    script = ("-m", "tests.bad_input.killing", tmp_path, KILLS)
    outcome = json.loads(run(sys.executable, *script, cwd=CHECKOUT))
    assert outcome == {"opened": KILLS, "killed while writing": KILLS, "drafts left": 0}
