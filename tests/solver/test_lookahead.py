import random
from dataclasses import replace

from demon_widget.model import start
from demon_widget.solver.api import probe
from demon_widget.solver.decode import _Decoder
from demon_widget.solver.lookahead import Lookahead

from ..players.games import random_position


def with_a_heel():
    return [each for each in map(random_position, range(60)) if len(each.heel) > 2]


def reshuffled(position, rng):
    *under, top = position.heel
    return replace(position, heel=(*rng.sample(under, len(under)), top))


def reveals(position, max_states, most):
    root = Lookahead(position)
    return [root.along(path) for path in root.nearest_reveals(max_states, most)]


def stages(position, lookahead):
    """The model's position after each action of the path."""
    decoder = _Decoder(position, lookahead.path, lookahead.problem.abstract)
    for action in lookahead.path:
        decoder.write(action >> 6, 1 << (action & 63))
        yield decoder.position


def test_a_way_to_a_reveal_is_legal_and_takes_from_the_heel_only_at_its_end():
    lengths = set()
    for position in with_a_heel():
        for lookahead in reveals(position, 300, 5):
            *heels, last = (each.heel for each in stages(position, lookahead))
            assert set(heels) <= {position.heel} and len(last) < len(position.heel)
            lengths.add(len(lookahead.plays))
    assert {1, 2, 3, 4} <= lengths


def test_the_ways_to_a_reveal_depend_on_no_card_under_the_top():
    rng = random.Random(1)
    for position in (each for each in with_a_heel() if not each.rules.forced_foundations):
        one, other = (
            [each.path for each in reveals(at, 300, 20)]
            for at in (position, reshuffled(position, rng))
        )
        assert one == other


def test_probing_a_lookahead_is_probing_the_position_that_it_leads_to():
    rng, verdicts = random.Random(1), set()
    for position in with_a_heel():
        for lookahead in reveals(position, 300, 2):
            real = reshuffled(position, rng)
            *_, end = stages(real, lookahead)
            found = lookahead.probe(real.heel[:-1], 2000).verdict, probe(end, 2000).verdict
            assert found[0] == found[1] or "unknown" in found
            verdicts.add(found[0])
    assert {"winnable", "unwinnable"} <= verdicts


def test_a_play_that_can_wait_for_the_reveal_is_left_out():
    # 3♣ can go from the heel onto 4♥ at once, and then the cards of the hand are still in reach.
    root = Lookahead(start(1))
    at_once = (root.action(start(1).read_move("3C-4")),)
    assert root.nearest_reveals(1000, 100).count(at_once) > 1


def test_the_start_of_a_win_is_legal_whatever_lies_under_the_heels_top():
    rng, shortened = random.Random(1), 0
    for position in with_a_heel():
        root, hidden = Lookahead(position), position.heel[:-1]
        if win := root.probe(hidden, 2000, with_path=True).path:
            begun = root.along(root.start_of_win(hidden, win))
            *_, end = stages(reshuffled(position, rng), begun)
            assert len(end.heel) < len(position.heel)
            assert begun.probe(hidden, 500_000).verdict == "winnable"
            shortened += begun.path != win[: len(begun.path)]
    assert shortened
