"""Work to do both on the desktop and in a browser, which is sent this file as text.

Each function returns plain data, which must be the same in both places.
"""

import ast
import contextlib
import io
import sys

import demon_widget as demon
from demon_widget import course
from demon_widget.analysis.annotation import judge_moves
from demon_widget.course import feedback
from demon_widget.players import book
from demon_widget.players.monte_carlo.memory import forget

# Pyodide's core release has none of these.
LARGE_LIBRARIES = ("matplotlib", "pandas", "scipy")
# It is still undecided at the default budget.
HARD_DEAL, HARD_RULES = 12, "british, partial_runs=no"


def solutions(deals, rules, max_states=None):
    answers = (demon.solve(demon.start(deal, rules), max_states) for deal in deals)
    return [(each.verdict, each.states, " ".join(map(str, each.moves))) for each in answers]


def hints(deals, rules, most=1000):
    """The hints of games that follow them."""
    forget()
    given = []
    for deal in deals:
        position = demon.start(deal, rules)
        while len(given) < most and (hint := demon.hint(position.view)).move:
            given.append((hint.purpose, hint.reason, " ".join(map(str, hint.plan))))
            for move in hint.plan:
                position = position.play(move)
    return given


def played_by_the_book(deal, rules, most=1000):
    game = demon.Game(deal, rules)
    while len(game.moves) < most and (move := book(game.position.view)):
        game.play(move)
    return game


def reviews(deal, rules, most=1000):
    forget()
    game = played_by_the_book(deal, rules, most)
    return demon.review(game).summary, judge_moves(game, False, None).attrs["summary"]


def lesson(cells, checks_only=False):
    """Run all of a solved lesson that needs no large library. Returns the exercises that pass.

    `checks_only` leaves out the demonstrations, which take most of the time.
    """
    forget()
    feedback._outcomes.clear()
    names = {"__name__": "lesson", "display": lambda *shown: list(map(repr, shown))}
    statements = [statement for cell in cells for statement in _statements(cell)]
    # The desktop's solver needs NumPy, so it cannot be hidden. Only the lesson goes without it.
    lost = {"numpy"}
    with without_large_libraries(), contextlib.redirect_stdout(io.StringIO()):
        for statement in statements:
            source = ast.unparse(statement)
            is_left_out = checks_only and _is_demonstration(statement, source)
            if not is_left_out and not source.startswith("import numpy"):
                try:
                    exec(compile(source, "<cell>", "exec"), names)
                    continue
                except Exception as error:
                    if not any(name in str(error) for name in (*LARGE_LIBRARIES, *lost)):
                        raise
            lost.update(f"name {name!r} is not" for name in _names_set_by(statement))
    return [name for name in feedback._outcomes if _is_ready(name)]


def _statements(cell):
    """With one name to an import, so that `plots` does not take the others with it."""
    for statement in ast.parse(cell).body:
        if isinstance(statement, ast.ImportFrom):
            yield from (ast.ImportFrom(statement.module, [name], 0) for name in statement.names)
        else:
            yield statement


def _is_ready(name):
    with contextlib.redirect_stdout(io.StringIO()):
        return course.ready(name)


def _is_demonstration(statement, source):
    if isinstance(statement, ast.Assign):
        return "simulate(" in source or "survey(" in source
    return isinstance(statement, ast.For | ast.If | ast.Expr) and "course.check(" not in source


def _names_set_by(statement):
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


@contextlib.contextmanager
def without_large_libraries():
    """So that the desktop leaves out what the browser must."""
    loaded = {name: each for name, each in sys.modules.items() if name.startswith(LARGE_LIBRARIES)}
    sys.modules.update(dict.fromkeys((*LARGE_LIBRARIES, *loaded)))
    try:
        yield
    finally:
        for name in LARGE_LIBRARIES:
            del sys.modules[name]
        sys.modules.update(loaded)
