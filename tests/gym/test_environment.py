import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import demon_widget as demon
from demon_widget.gym import encoding
from demon_widget.model import PRESETS
from demon_widget.model.deals import dealt_cards, write_deal

from ..players.games import random_rules

NAME = "demon_widget.gym:Demon-v0"
both_kinds_of_action = pytest.mark.parametrize("actions", ["plays", "moves"])


def at_random(env, seed):
    """What each step of an episode returns."""
    env.action_space.seed(seed)
    _, info = env.reset(seed=seed)
    while True:
        step = env.step(env.action_space.sample(info["action_mask"]))
        yield step
        *_, terminated, truncated, info = step
        if terminated or truncated:
            return


def action_for(env, move):
    position = env.unwrapped.game.position
    return encoding.action_of(position.read_move(move), position.columns, position.base)


@both_kinds_of_action
@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.filterwarnings("error:.*WARN")  # Gymnasium's own
def test_it_passes_gymnasiums_checker(rules, actions):
    env = gymnasium.make(NAME, rules=rules, actions=actions).unwrapped
    check_env(env)
    assert env.game.rules.name == rules


@both_kinds_of_action
def test_an_episode_is_a_legal_game_and_its_rewards_add_up_to_the_score(actions):
    for seed in range(40):
        env = gymnasium.make(NAME, rules=random_rules(random.Random(seed)), actions=actions)
        steps = list(at_random(env, seed))
        observation, _, terminated, truncated, info = steps[-1]
        game = env.unwrapped.game
        assert game.deal == info["deal"] == seed
        assert sum(step[1] for step in steps) == game.score - game.start.score
        assert (terminated, truncated) == (game.status != "playing", game.status == "playing")
        assert (observation == encoding.observe(game.position.view)).all()
        assert all(step[0] in env.observation_space and not step[4]["illegal"] for step in steps)
        assert demon.analysis.replay(info).position == game.position


def test_the_last_info_and_the_game_both_open_on_a_board():
    env = gymnasium.make(NAME)
    *_, (*_, info) = at_random(env, 7)
    board = demon.DemonWidget(info)
    while board.step():
        pass
    assert board.position == demon.DemonWidget(env.unwrapped.game).position
    assert board.score == info["score"]


@both_kinds_of_action
def test_nothing_depends_on_a_hidden_card(actions):
    cards = dealt_cards(1)
    # The heel's twelve hidden cards change places with twelve of the hand.
    other = (*cards[40:], *cards[12:40], *cards[:12])
    seen = []
    for deal in (1, write_deal(other)):
        env = gymnasium.make(NAME, actions=actions, render_mode="ansi")
        env.reset(options={"deal": deal})
        observation, *_ = env.step(encoding.TURN)
        seen.append((list(observation), list(env.unwrapped.action_masks()), env.render()))
    assert seen[0] == seen[1]


def test_the_layout_is_as_the_manual_gives_it():
    # The base is a two. The heel shows 3♣, which fits on 4♥.
    observation, info = gymnasium.make(NAME).reset(seed=1)
    assert list(info["action_mask"].nonzero()[0]) == [2 * 52 + 1, 312]
    rows = observation[:416].reshape(8, 52)
    hearts = [28, 29, 31, 35]
    assert [list(row.nonzero()[0]) for row in rows] == [[13], [1], *[hearts] * 3, [], [], []]
    assert list(observation[416:]) == [1, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(("reward", "total"), [("score", 51), ("win", 1)])
def test_the_solvers_line_wins(reward, total):
    env = gymnasium.make(NAME, reward=reward, actions="moves")
    env.reset(seed=2)
    steps = [env.step(action_for(env, move)) for move in demon.solve(demon.start(2)).moves]
    assert sum(step[1] for step in steps) == total
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert steps[-1][4]["is_success"]


@pytest.mark.parametrize(("actions", "action"), [("moves", encoding.TURN), ("plays", 0)])
def test_getting_nowhere_is_cut_off_and_not_ended(actions, action):
    env = gymnasium.make(NAME, actions=actions)
    env.reset(seed=1)
    steps = [env.step(action) for _ in range(100)]
    assert [step[2:4] for step in steps] == [(False, False)] * 99 + [(False, True)]
    assert steps[-1][4]["illegal"] == (actions == "plays")


def test_later_deals_follow_from_the_seed_and_leave_small_numbers_alone():
    def deals(env):
        return [env.reset(seed=5)[1]["deal"], env.reset()[1]["deal"], env.reset()[1]["deal"]]

    first, *later = deals(gymnasium.make(NAME))
    assert [first, *later] == deals(gymnasium.make(NAME))
    assert first == 5 and min(later) >= 1_000_000 and len(set(later)) == 2


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_in_a_vector_environment(mode):
    envs = gymnasium.make_vec(NAME, 2, mode, {"context": "spawn"} if mode == "async" else {})
    try:
        _, info = envs.reset(seed=10)
        assert list(info["deal"]) == [10, 11]
        ended = 0
        for _ in range(200):
            masks = np.array(envs.call("action_masks"))
            assert (masks == info["action_mask"]).all()
            _, _, terminated, _, info = envs.step(masks.argmax(axis=1))
            ended += terminated.sum()
    finally:
        envs.close()
    assert ended >= 4


def test_a_frame_follows_the_game():
    env = gymnasium.make(NAME, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    env.step(encoding.TURN)
    assert first.shape == (560, 512, 3) and (first != env.render()).any()


@pytest.mark.parametrize("option", ["rules", "reward", "actions"])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match="nonsense"):
        gymnasium.make(NAME, **{option: "nonsense"})


def test_misuse_is_named():
    env = gymnasium.make(NAME).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="only option is 'deal'"):
        env.reset(options={"seed": 1})
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 312"):
        env.step(313)


def test_an_episode_that_a_wrapper_cuts_off_opens_on_a_board():
    env = gymnasium.make(NAME, max_episode_steps=1)
    env.reset(seed=1)
    *_, truncated, info = env.step(encoding.TURN)
    board = demon.DemonWidget(info)
    assert truncated and board.step() and board.position == env.unwrapped.game.position
