"""The environment: a game, in Gymnasium's terms of actions, observations and rewards."""

from __future__ import annotations

from operator import index
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..model import Game, Position, Rules, read_deal, start
from ..model.episode import STALL_MOVES, tally
from ..players.macro_actions import distinct_routes, follow
from ..players.routes import Route
from ..wording import quoted
from .encoding import ACTIONS, OBSERVATION_SIZE, action_of, observe

Observation = NDArray[np.float32]
Info = dict[str, Any]
# Deals with small numbers are left for testing a policy on.
RANDOM_DEALS = (1_000_000, 2**31)


class DemonEnv(gymnasium.Env[Observation, np.int64]):
    """Demon, for reinforcement learning. Observations and masks come from the view alone.

    Args:
        rules: A preset's name, or `Rules`.
        reward: "score" gives 1 for each card that goes up. "win" gives 1 for a win.
        actions: With "plays", an action includes the drawing that reaches its card. With "moves",
            each draw is an action.
        render_mode: "ansi" for text, "rgb_array" for pixels, or "human" to watch in a notebook.

    Example:
        >>> import gymnasium
        >>> env = gymnasium.make("demon_widget.gym:Demon-v0", rules="canfield")
        >>> observation, info = env.reset(seed=42)
        >>> info["deal"], observation.shape
        (42, (422,))
    """

    metadata = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = "british",
        reward: Literal["score", "win"] = "score",
        actions: Literal["plays", "moves"] = "plays",
        render_mode: str | None = None,
    ) -> None:
        for name, value, choices in (
            ("reward", reward, ["score", "win"]),
            ("actions", actions, ["plays", "moves"]),
            ("render_mode", render_mode, [None, *self.metadata["render_modes"]]),
        ):
            if value not in choices:
                raise ValueError(f"{name} is one of {choices}, not {quoted(value)}")
        self._rules, self._reward, self._actions = Rules.of(rules), reward, actions
        self.render_mode, self._rules_name = render_mode, self._rules.name
        self.observation_space = spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32)
        self.action_space = spaces.Discrete(ACTIONS)
        self._current: Position | None = None
        self._choices: dict[int, Route] = {}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal `options["deal"]`, or else the deal numbered `seed`, or else one at random."""
        if unknown := set(options or ()) - {"deal"}:
            raise ValueError(f"The only option is 'deal', not {quoted(unknown.pop())}")
        super().reset(seed=seed)
        deal = (options or {}).get("deal", seed)
        self._deal = (
            int(self.np_random.integers(*RANDOM_DEALS)) if deal is None else read_deal(deal, None)
        )
        self._moves = ""
        self._idle_steps = 0
        self._display: Any = None
        self._go_to(start(self._deal, self._rules))
        return observe(self._position.view), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action. One that is masked changes nothing, and sets `info["illegal"]`."""
        before = self._position
        if not 0 <= index(action) < ACTIONS:
            raise ValueError(f"An action is from 0 to {ACTIONS - 1}, not {action}")
        if chosen := self._choices.get(index(action)):
            self._moves = " ".join([self._moves, *map(str, chosen.moves)]).lstrip()
            self._go_to(follow(before, chosen))
        now = self._position
        is_progress = tally(now) != tally(before) or (chosen and self._actions == "plays")
        self._idle_steps = 0 if is_progress else self._idle_steps + 1
        terminated = not self._choices
        truncated = not terminated and self._idle_steps >= STALL_MOVES
        reward = now.score - before.score if self._reward == "score" else now.won - before.won
        info = self._info(illegal=chosen is None)
        return observe(now.view), float(reward), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions can be taken now."""
        mask = np.zeros(ACTIONS, np.bool_)
        for action in self._choices:
            mask[action] = True
        return mask

    @property
    def game(self) -> Game:
        """A copy of the episode so far, to put on a board or to save."""
        rules = self._position.rules
        return Game(self._deal, rules).fork(self._moves.split())

    def render(self) -> Any:
        """The view, in the form that `render_mode` asks for."""
        view = self._position.view
        if self.render_mode == "rgb_array":
            from .frames import frame

            return frame(view)
        if self.render_mode == "human":
            from IPython.display import display

            if self._display:
                self._display.update(view)
            else:
                self._display = display(view, display_id=True)  # type: ignore[no-untyped-call]
        return str(view) if self.render_mode == "ansi" else None

    @property
    def _position(self) -> Position:
        if self._current is None:
            raise gymnasium.error.ResetNeeded("Call reset() first, to deal the cards")
        return self._current

    def _go_to(self, position: Position) -> None:
        self._current, view = position, position.view
        if self._actions == "plays":
            choices = distinct_routes(view)
        else:
            moves = view.legal_moves() if view.status == "playing" else []
            choices = [Route((), (), move, view.columns, len(view.waste)) for move in moves]
        self._choices = {action_of(each.move, each.columns, view.base): each for each in choices}
        if self.render_mode == "human":
            self.render()

    def _info(self, illegal: bool = False) -> Info:
        position = self._position
        return {
            # With these it is a row like `simulate`'s, wherever a wrapper cuts the episode off.
            "strategy": "agent",
            "rules": self._rules_name,
            "moves": self._moves,
            "deal": self._deal,
            "score": position.score,
            "is_success": position.won,
            "illegal": illegal,
            # In the type that `action_space.sample` takes.
            "action_mask": self.action_masks().view(np.int8),
        }
