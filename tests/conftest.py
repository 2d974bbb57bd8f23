import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# A run in the background inherits an ignored Ctrl+C, and would pass that on to what it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So does a hang-up under nohup. A handler that does nothing is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

BROWSER = ("browser/", "hosts/", "other_browsers/", "course/test_in_jupyterlab.py")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        place = item.path.relative_to(Path(__file__).parent).as_posix()
        if place.startswith(BROWSER):
            item.add_marker("browser")
        elif place.startswith("release/"):
            item.add_marker("release")
