"""Tracebacks for beginners: the error and their own lines, without those of any library."""

import sys
import traceback

_LIBRARIES = {__name__.partition(".")[0], "IPython", *sys.stdlib_module_names}
_MAX_LINES = 4


def last_line(error: BaseException) -> str:
    # pandas and others reword the error for a library that they lack.
    if isinstance(error, ImportError) and isinstance(error.__context__, ModuleNotFoundError):
        error = error.__context__
    return traceback.format_exception_only(error)[-1].strip()


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The calls in the user's own code that led to an error, outermost first."""
    scopes = (frame.f_globals for frame, _ in traceback.walk_tb(error.__traceback__))
    # A module of ours that a child process runs is named "__main__", as a notebook is.
    modules = (scope.get("__package__") or scope.get("__name__") for scope in scopes)
    return [
        place
        for module, place in zip(modules, traceback.extract_tb(error.__traceback__), strict=True)
        if str(module).partition(".")[0] not in _LIBRARIES and "site-packages" not in place.filename
    ]


def describe_error(error: BaseException) -> str:
    """The error, and the user's own lines that led to it, outermost first."""
    places: dict[str, str] = {}
    function = ""
    for place in own_frames(error):
        # A comprehension or a lambda is part of the function that it is written in.
        function = function if place.name.startswith("<") else place.name
        if place.line:
            places.setdefault(place.line, function)
    steps = list(places.items())
    del steps[_MAX_LINES - 1 : -1]
    lines = [
        f"which led to this line of {name}: {line}" if number and name else f"on the line: {line}"
        for number, (line, name) in enumerate(steps)
    ]
    return "  " + "\n  ".join([last_line(error)[:300], *lines])
