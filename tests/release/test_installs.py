"""A wheel, a source package and a git URL, each installed and run outside the checkout."""

import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

import demon_widget

from ..browser.jupyter import Notebook, chromium, new_page
from ..hosts.serving import QUIET_LAB, serve
from .environments import CHECKOUT, NEWEST, OLDEST, UV, Environment, publish, run

MAIN_JOB = Path(__file__).with_name("main_job.py")
PAGE = "demon_widget/hosting/page"
SCROLL_TO_FIRST_CODE = """() => {
    const { content } = jupyterapp.shell.currentWidget;
    return content.scrollToCell(content.widgets.find(cell => cell.model.type === "code"), "start");
}"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("repository"))


@pytest.fixture(scope="module")
def built(repository, tmp_path_factory):
    """The source package, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--out-dir", folder, repository)
    stem = f"demon_widget-{demon_widget.__version__}"
    return {"sdist": folder / f"{stem}.tar.gz", "wheel": folder / f"{stem}-py3-none-any.whl"}


@pytest.fixture(scope="module")
def oldest(built, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("oldest"), OLDEST)
    environment.install_oldest("--extra", "lab")
    environment.install("--no-deps", built["wheel"])
    return environment


@pytest.fixture(scope="module")
def newest(built, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("newest"), NEWEST)
    environment.install(built["sdist"], "pip")
    return environment


def do_the_main_job(environment, folder, **variables):
    shutil.copy(MAIN_JOB, folder)
    output = environment.run("python", MAIN_JOB.name, cwd=folder, **variables)
    assert environment.run("demon", "--version") == f"demon {demon_widget.__version__}\n"
    return output.strip()


def test_the_wheel_holds_the_package_the_notebooks_and_voilas_template_alone(built, repository):
    tracked = run("git", "ls-files", "demon_widget", "notebooks", cwd=repository).split()
    with zipfile.ZipFile(built["wheel"]) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    package = {f"demon_widget/{name.removeprefix('demon_widget/')}" for name in tracked}
    shared = f"demon_widget-{demon_widget.__version__}.data/data/share/jupyter/voila/templates"
    template = {f"{shared}/demon/{file.name}" for file in (repository / PAGE).iterdir()}
    assert held == package | template
    needed = ("py.typed", "widget/static/board.js", "notebooks/01-play.ipynb")
    assert held > {f"demon_widget/{name}" for name in needed}


def test_the_source_package_holds_the_whole_repository(built, repository):
    with tarfile.open(built["sdist"]) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    assert held == {"PKG-INFO", *run("git", "ls-files", cwd=repository).split()}


def test_the_wheel_on_the_oldest_python_and_libraries(oldest, tmp_path):
    assert oldest.version_of("pandas") in (CHECKOUT / "pyproject.toml").read_text()
    assert do_the_main_job(oldest, tmp_path) == "compiled"


def test_demon_lab_opens_the_first_notebook_from_the_wheel_and_it_runs(oldest):
    folder = oldest.home / "Zoë's notebooks"
    command = [oldest.bin / "demon", "lab", folder, *QUIET_LAB]
    with serve(command, oldest.home, oldest.variables) as url, chromium() as browser:
        page = new_page(browser)
        page.goto(url)
        notebook = Notebook(page, folder / "01-play.ipynb")
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "01-play.ipynb"
        notebook.run_all()
        page.evaluate(SCROLL_TO_FIRST_CODE)
        notebook.board().play("draw")
        assert notebook.value("board.move_count") == 1
        notebook.save()
    assert '"output_type": "error"' not in notebook.path.read_text(encoding="utf-8")
    assert '"execution_count": null' not in notebook.path.read_text(encoding="utf-8")


def test_the_source_package_on_the_newest_python_and_libraries(newest, tmp_path):
    assert do_the_main_job(newest, tmp_path) == "compiled"


def test_pip_installs_from_a_git_url_with_no_node(newest, repository, tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    only_git = {"PATH": f"{newest.bin}:{tools}"}
    pip = ("pip", "install", "--force-reinstall", "--no-deps", f"git+{repository.as_uri()}")
    newest.run(*pip, **only_git)
    assert "git+file:" in newest.run("pip", "freeze", **only_git)
    # Compiling the same solver a third time would prove nothing more.
    assert do_the_main_job(newest, tmp_path, NUMBA_DISABLE_JIT="1", **only_git) == "uncompiled"
