"""Slow reruns of the tests on other versions: scripts/test --matrix"""

import os
import sys
from importlib.metadata import requires

import pytest

from ..hosts.binder import build_image
from ..hosts.serving import QUIET_LAB, serve
from .environments import CHECKOUT, NEWEST, OLDEST, UV, Environment, publish, run

pytestmark = [pytest.mark.matrix, pytest.mark.timeout(3600)]

EXTRAS = ("--extra=lab", "--extra=dask", "--extra=gym", "--extra=nbgrader")
IN_PAIRS = ("-q", "--numprocesses=2", "--dist=loadfile")
# These install a version of their own, or drive a browser.
LEFT_OUT = [
    f"--ignore=tests/{name}"
    for name in ("browser", "course/test_in_jupyterlab.py", "hosts", "other_browsers", "release")
]


@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_the_whole_package(version, tmp_path):
    environment = Environment(tmp_path, version)
    if version == OLDEST:
        environment.install_oldest(*EXTRAS)
    project = ("--editable", ".", "--requirements", "pyproject.toml", *EXTRAS, "--group", "test")
    environment.install(*project, cwd=CHECKOUT)
    assert environment.run("python", "--version").startswith(f"Python {version}.")
    print(environment.run("pytest", *IN_PAIRS, *LEFT_OUT, cwd=CHECKOUT))


def test_the_board_on_binders_jupyterlab(tmp_path):
    image = build_image(tmp_path, publish(tmp_path / "repository"))
    assert image.version_of("jupyterlab").startswith("4.4.")
    assert not image.version_of("ipykernel").startswith("7.0.")
    variables = os.environ | {"DEMON_TEST_PYTHON": str(image.python)}
    print(
        run(sys.executable, "-m", "pytest", *IN_PAIRS, "tests/browser", cwd=CHECKOUT, env=variables)
    )


def test_a_slow_start_on_the_oldest_anywidget(tmp_path):
    environment = Environment(tmp_path, OLDEST)
    environment.install(".[lab]", "anywidget==0.9.18", cwd=CHECKOUT)
    assert "anywidget>=0.9.18" in requires("demon-widget")
    variables = os.environ | {"DEMON_TEST_PYTHON": str(environment.python)}
    tests = ("tests/browser/test_as_a_widget.py", "-k", "slow_start or dashboard")
    print(run(sys.executable, "-m", "pytest", "-q", *tests, cwd=CHECKOUT, env=variables))


def test_windows_has_a_wheel_of_every_library_and_every_function_that_we_call(tmp_path):
    for version in (OLDEST, NEWEST):
        target = ("--python-platform=windows", f"--python-version={version}", "--only-binary=:all:")
        pins = tmp_path / f"{version}.txt"
        run(
            *UV,
            "pip",
            "compile",
            *target,
            "--extra=lab",
            "pyproject.toml",
            "-o",
            pins,
            cwd=CHECKOUT,
        )
        assert "numba==" in pins.read_text()
    run(sys.executable, "-m", "mypy", "--platform=win32", f"--cache-dir={tmp_path}", cwd=CHECKOUT)


def test_the_play_script_in_a_fresh_clone(tmp_path):
    clone = publish(tmp_path / "a clone")
    # The first run installs, which takes longer than a server is given to start.
    assert "9 new" in run(clone / "scripts" / "play", "--copy-only", "mine", cwd=tmp_path)
    with serve([clone / "scripts" / "play", "mine", *QUIET_LAB], tmp_path, os.environ) as url:
        assert "/lab/tree/01-play.ipynb" in url
