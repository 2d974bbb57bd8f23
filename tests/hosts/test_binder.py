import os
import shutil
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from demon_widget.hosting.links import Repository
from demon_widget.widget.link import Link

from ..browser.jupyter import Notebook
from ..release.environments import publish, run
from .binder import PYTHON, build_image
from .demo import play_the_demo, plot_in
from .play import QUERY, win_from_the_link
from .serving import QUIET_LAB, serve

ONE_CPU = ["taskset", "--cpu-list", max(os.sched_getaffinity(0))] if shutil.which("taskset") else []
PUBLISHED = Repository.parse("https://github.com/owner/name")
GIVEN_BY_BINDER = {
    "BINDER_LAUNCH_HOST": "https://mybinder.org/",
    "BINDER_REQUEST": "v2/gh/owner/name/HEAD",
}
MEASURE = """
import psutil, resource, sys
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1024 if sys.platform == "linux" else 1)
memory = peak + psutil.Process().parent().memory_info().rss
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("repository"))


@pytest.fixture(scope="module")
def image(repository, tmp_path_factory):
    return build_image(tmp_path_factory.mktemp("image"), repository)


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


def binder_server(image, repository):
    lab = ["jupyter", "lab", "--allow-root", f"--ServerApp.root_dir={repository}", *QUIET_LAB]
    command = [*ONE_CPU, "bash", repository / "binder" / "start", *lab]
    return serve(command, image.home, image.variables | GIVEN_BY_BINDER)


def in_session(link, server):
    """Where Binder sends the visitor: to the link's `urlpath`, with the session's token."""
    (route,) = parse_qs(urlsplit(link).query)["urlpath"]
    return server.replace("/lab?", f"/{route}{'&' if '?' in route else '?'}")


def test_a_cold_link_leads_to_a_won_game_and_to_the_lessons(page, image, repository):
    link = Link.read(QUERY)[0].on_binder(PUBLISHED.binder_launch)
    with binder_server(image, repository) as url:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        assert win_from_the_link(page, in_session(link, url)) == link
        server = url.partition("/lab?")[0]
        assert [each for each in requests if not each.startswith((server, "blob:", "data:"))] == []
        page.goto(server + page.get_by_role("link", name="Lessons").get_attribute("href"))
        expect(page.locator(".jp-Notebook")).to_contain_text("1. Play")


def test_the_link_opens_a_demo_that_is_won_in_1_gb_with_nothing_to_compile(page, image, repository):
    (package,) = image.prefix.glob("lib/*/site-packages/demon_widget")
    for source in package.rglob("*.py"):  # An image keeps only whole seconds.
        os.utime(source, (int(source.stat().st_mtime),) * 2)
    built = compiled_files(package)
    assert built

    with binder_server(image, repository) as url:
        page.goto(in_session(PUBLISHED.binder_link("demo.ipynb"), url))
        notebook = Notebook(page, repository / "notebooks" / "demo.ipynb")
        notebook.run_all()
        expect(page.locator(".demon-board [data-pile=hand]")).to_be_in_viewport()
        board = play_the_demo(page)
        assert not page.locator(".Toastify__toast").count()
        notebook.run(
            "while len(board.game.position.waste + board.game.position.hand) > 1: board.step()"
        )
        board.wait_for(notebook.value("board.move_count"))
        while board.root.get_attribute("data-status") != "won":
            board.step()
        expect(plot_in(page)).to_have_attribute("data-score", "52")
        assert notebook.value("demon.__file__") == str(package / "__init__.py")
        memory = notebook.run(MEASURE, "memory")
    print(f"The server and the kernel used {memory / 1e6:.0f} MB")
    assert memory < 1e9
    assert compiled_files(package) == built


def compiled_files(package):
    return {path: path.stat().st_mtime_ns for path in package.rglob("*.nb[ic]")}
