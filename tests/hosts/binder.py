"""Binder's build, with a fresh environment in place of Docker's image."""

import re
from importlib.resources import files

from ..release.environments import CHECKOUT, Environment

PYTHON = (CHECKOUT / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
IN_THE_IMAGE = "jupyterlab notebook ipykernel ipywidgets jupyterlab_widgets"


def build_image(folder, repository):
    image = Environment(folder, PYTHON)
    image.install(*_pins())
    image.install("--requirements", "binder/requirements.txt", cwd=repository)
    image.run("bash", "binder/postBuild", cwd=repository)
    return image


def _pins():
    """The versions that Binder's image holds before it installs anything of ours."""
    lock = files("repo2docker") / f"buildpacks/conda/environment.py-{PYTHON}-linux-64.lock"
    return [
        name + "==" + re.search(rf"/{name}-([\d.]+)-", lock.read_text())[1]
        for name in IN_THE_IMAGE.split()
    ]
