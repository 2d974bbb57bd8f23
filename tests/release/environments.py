"""Copies of the project, and fresh environments, outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import metadata
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHONS = re.findall(r"Python :: (3\.\d+)", str(metadata("demon-widget")))
OLDEST, NEWEST = PYTHONS[0], PYTHONS[-1]
UV = (sys.executable, "-m", "uv", "--quiet")


def run(*command, **options):
    """The command's output. If it fails, the test shows everything that it printed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def publish(folder):
    """A git repository that holds what the checkout would, were everything committed."""
    listing = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    )
    for name in listing.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    settings = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "A copy"]):
        run("git", *settings, *step, cwd=folder)
    return folder


def find_python(version, scratch):
    """That version of Python: one that is installed, or else one from conda-forge or from uv."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    installed = sorted(pyenv.glob(f"versions/{version}.*/bin/python"))
    for python in (*installed, shutil.which(f"python{version}")):
        if python and _succeeds(python, "--version"):
            return python
    create = ("micromamba", "create", "--yes", "--prefix", scratch, "--channel", "conda-forge")
    if shutil.which("micromamba"):
        fetched = _succeeds(*create, f"python={version}")
    else:
        fetched = _succeeds(*UV, "python", "install", "--no-bin", "--install-dir", scratch, version)
    assert fetched, f"Python {version} is needed, and could not be fetched: install it"
    return next(scratch.glob(f"**/bin/python{version}"))


def _succeeds(*command):
    return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0


class Environment:
    """A new virtual environment, with an empty folder to work in."""

    def __init__(self, folder, version):
        self.prefix, self.home = folder / "environment", folder / "home"
        self.bin = self.prefix / "bin"
        self.python = self.bin / "python"
        self.home.mkdir()
        python = find_python(version, folder / "python")
        run(*UV, "venv", "--no-project", "--python", python, self.prefix)

    @property
    def variables(self):
        """As if it were activated."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        return inherited | {"PATH": os.pathsep.join([str(self.bin), os.environ["PATH"]])}

    def install(self, *arguments, cwd=None):
        run(*UV, "pip", "install", "--python", self.python, *arguments, cwd=cwd or self.home)

    def install_oldest(self, *extras):
        """The oldest release that pyproject.toml allows of each library, without the package."""
        project = ("--requirements", CHECKOUT / "pyproject.toml", *extras)
        self.install("--resolution", "lowest-direct", "--only-binary", ":all:", *project)

    def run(self, *command, cwd=None, **variables):
        return run(*command, cwd=cwd or self.home, env=self.variables | variables)

    def version_of(self, name):
        code = f"from importlib.metadata import version; print(version({name!r}))"
        return self.run(self.python, "-c", code).strip()
