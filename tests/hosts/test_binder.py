import os
import shutil
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from demon_widget.hosting.links import Repository

from ..browser.jupyter import Notebook
from ..release.environments import publish, run
from .binder import PYTHON, build_image
from .demo import play_the_demo, plot_in, step
from .serving import QUIET_LAB, serve

ONE_CPU = ["taskset", "--cpu-list", max(os.sched_getaffinity(0))] if shutil.which("taskset") else []
MEASURE = """
import psutil, resource, sys
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1024 if sys.platform == "linux" else 1)
memory = peak + psutil.Process().parent().memory_info().rss
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("repository"))


def test_repo2docker_copies_the_project_then_installs_builds_and_starts_it(repository):
    user = ("--user-name", "jovyan", "--user-id", "1000")
    dockerfile = run(sys.executable, "-m", "repo2docker", "--no-build", *user, repository)
    steps = (
        f"-2d{PYTHON.replace('.', '-2e')}-2d",  # The lock file's name, as repo2docker escapes it.
        "src/ ${REPO_DIR}/",
        'pip install --no-cache-dir -r "binder/requirements.txt"',
        "RUN ./binder/postBuild",
        'R2D_ENTRYPOINT="${REPO_DIR}/binder/start"',
    )
    places = [dockerfile.index(each) for each in steps]
    assert places == sorted(places)


def test_the_link_opens_a_demo_that_is_won_in_1_gb_with_nothing_to_compile(
    page, repository, tmp_path
):
    image = build_image(tmp_path, repository)
    (package,) = image.prefix.glob("lib/*/site-packages/demon_widget")
    for source in package.rglob("*.py"):  # An image keeps only whole seconds.
        os.utime(source, (int(source.stat().st_mtime),) * 2)
    built = compiled_files(package)
    assert built

    link = Repository.parse("https://github.com/owner/name").binder_link("demo.ipynb")
    (route,) = parse_qs(urlsplit(link).query)["urlpath"]
    lab = ["jupyter", "lab", "--allow-root", f"--ServerApp.root_dir={repository}", *QUIET_LAB]
    command = [*ONE_CPU, "bash", repository / "binder" / "start", *lab]
    with serve(command, image.home, image.variables) as url:
        page.goto(url.replace("/lab?", f"/{route}?"))
        notebook = Notebook(page, repository / "notebooks" / "demo.ipynb")
        notebook.run_all()
        expect(page.locator(".demon-board [data-pile=hand]")).to_be_in_viewport()
        board = play_the_demo(page)
        notebook.run(
            "while len(board.game.position.waste + board.game.position.hand) > 1: board.step()"
        )
        board.wait_for(notebook.value("board.move_count"))
        while board.root.get_attribute("data-status") != "won":
            step(board)
        expect(plot_in(page)).to_have_attribute("data-score", "52")
        assert notebook.value("demon.__file__") == str(package / "__init__.py")
        memory = notebook.run(MEASURE, "memory")
    print(f"The server and the kernel used {memory / 1e6:.0f} MB")
    assert memory < 1e9
    assert compiled_files(package) == built


def compiled_files(package):
    return {path: path.stat().st_mtime_ns for path in package.rglob("*.nb[ic]")}
