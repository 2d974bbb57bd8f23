import os

from demon_widget.hosting import lab
from demon_widget.solver import cache, warm_up


def test_compile_says_where_the_solver_is_kept(demon):
    status, out, _ = demon("compile")
    assert status == 0 and f"is in {cache.KEPT['advance'].parent}, for " in out


def test_compile_fails_if_the_solver_cannot_be_kept(demon, monkeypatch):
    warm_up()
    monkeypatch.setitem(cache.KEPT, "advance", None)
    status, _, err = demon("compile")
    assert status == 1 and "could not be kept" in err


def test_lab_starts_the_compiler_before_its_server(demon, monkeypatch):
    children, start_compiler = [], lab.start_compiler

    def start():
        children.append(start_compiler())
        return children[0]

    def serve(_arguments):
        assert children[0].wait() == 0

    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(lab, "start_compiler", start)
    monkeypatch.setattr("jupyterlab.labapp.main", serve)
    assert demon("lab", "--copy-only").status == 0 and not children
    assert demon("lab").status == 0 and children
