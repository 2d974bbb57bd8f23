"""Demon as a Gymnasium environment: `gymnasium.make("demon_widget.gym:Demon-v0")`."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError('This needs Gymnasium: pip install "demon-widget[gym]"') from error

from .environment import DemonEnv

gymnasium.register("Demon-v0", f"{__name__}:DemonEnv")

__all__ = ["DemonEnv"]
