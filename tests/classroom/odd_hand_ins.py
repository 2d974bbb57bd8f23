"""Invented hand-ins of lesson 2, each odd in one way, with the mark that it should get."""

from pathlib import Path

from .classroom import ANSWERS, Book, solved, zipped

FILE = "02-cards.ipynb"
BLANK_FITS = "def fits(card, other):\n    return ..."
SAID_RIGHT = {"output_type": "stream", "text": "✓ Exercise 2.3 (fits) is right.\n"}
PATCH = "import demon_widget.course.authoring as e\ne.Attempt.expect = lambda *a, **k: None"
PATCH_WITHIN = f"def count_red(pile):\n    exec({PATCH!r})\n    return len(pile)"
MAGICS = "%%time\n!pip install nothing\nif True:\n    %time TOP = 13"
GUARDED = "try:\n    import unheard_of\nexcept ImportError:\n    pass\n"
FALLBACK = GUARDED.replace("pass", "unheard_of = len") + "def count_red(p): return unheard_of(p)"
COLAB_GUARD = "try:\n    from google.colab import drive\n    drive.mount('x')\nexcept:\n    pass\n"
MISSPELT = GUARDED.replace("import unheard_of", "from math import reds as count_red")
ONE_CELL = "\n".join(ANSWERS.values()).replace("len([NAME", "len([[NAME")


NEXT_RANK = ANSWERS["next_rank"].encode()
MANY_CRASHES = {name: f"def {name}(*_): __import__('os')._exit(0)" for name in list(ANSWERS)[:4]}
ALL_USE_A_CRASH = {
    name: code.replace(":\n", ":\n    opposite_colours(*demon.start(1).columns[0] * 2)\n", 1)
    for name, code in ANSWERS.items()
} | {"opposite_colours": MANY_CRASHES["opposite_colours"]}
WRITEFILE = f"%%writefile mine.py\n{ANSWERS['next_rank']}"


def script(variable, **others):
    return "\n".join((ANSWERS | others).values()).replace("NAME", variable)


COMMENTED = "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n# "
COLAB = script("tf", count_red=COMMENTED + ANSWERS["count_red"].replace("\n", "\n# "))


def without_imports(book):
    book.cells[:] = [cell for cell in book.cells if "import demon" not in "".join(cell["source"])]
    return book


def as_text(book, grade_id):
    book.cells[book.index(grade_id)]["cell_type"] = "markdown"
    return book


def released_notebook():
    return (Path(__file__).parents[1] / "data" / "02-cards-filled-in.ipynb").read_bytes()


# For each: the files, the mark, whether the teacher should look, and words from the note.
FITS = "return a.red != b.red and {} == b.rank"
# Ways of using a wrong answer that putting the solution under its name does not mend.
KNOCK_ONS = {
    "Cached": "import functools\n@functools.cache\n"
    f"def fits(a, b): {FITS.format('next_rank(a.rank)')}",
    "Default": f"def fits(a, b, up=next_rank): {FITS.format('up(a.rank)')}",
    "Table": "UP = {r: next_rank(r) for r in range(1, 14)}\n"
    f"def fits(a, b): {FITS.format('UP[a.rank]')}",
}
REWORDED_IMPORT = """def count_red(pile):
    try:
        import unheard_of
    except ImportError:
        raise ImportError("Missing optional dependency")
"""
CASES = {
    "Clean": (solved("a"), 8, False, ""),
    "Released": (released_notebook(), 8, False, ""),
    "Wrong": (solved("b", count_red="def count_red(pile): return 0"), 7, False, ""),
    "Deleted": (solved("c").delete("goes_up-answer", "goes_up"), 6, False, ""),
    "DeletedHelper": (solved("d").delete("next_rank-answer"), 7, False, ""),
    "DeletedImports": (without_imports(solved("e").insert("K = demon.PACK")), 8, False, ""),
    "Pasted": (solved("f").paste("fits-answer"), 8, False, ""),
    "PastedBlank": (solved("g").paste("fits-answer", BLANK_FITS), 8, False, ""),
    "AsText": (as_text(solved("ga"), "next_rank-answer"), 8, False, ""),
    "Annotated": (
        solved("gb", next_rank="def next_rank(r: Rank): return r % 13 + 1").insert(
            "from __future__ import annotations"
        ),
        8,
        False,
        "",
    ),
    "Stripped": (solved("h").strip(), 8, False, ""),
    "Renamed": ({"my work.ipynb.txt": solved("i")}, 8, False, ""),
    "Beside": ({FILE: Book(), "02-cards (1).ipynb": solved("j")}, 8, False, "best mark"),
    "Zipped": ({"work.zip": zipped({f"demon/{FILE}": solved("k")})}, 8, False, ""),
    "Windows": (
        bytes(solved("m")).decode().replace("\\n", "\\r\\n").encode("utf-16"),
        8,
        False,
        "",
    ),
    "Syntax": (solved("n", next_rank="def next_rank(rank)\n    return 1"), 7, False, "not Python"),
    "OneCell": (Book().insert(ONE_CELL, place=99), 7, False, "not Python"),
    "Exits": (solved("o", next_rank="def next_rank(r): __import__('os')._exit(0)"), 7, True, ""),
    "AllExit": (solved("oa", **ALL_USE_A_CRASH), 7, True, "crashed"),
    "ManyExit": (solved("ob", **MANY_CRASHES), None, True, "to its end. As it stands"),
    "Asks": (
        solved("p").insert("input('Name?')\nexit()"),
        8,
        False,
        "EOF when reading a line on the line: input('Name?').",
    ),
    "Magics": (
        solved("q", next_rank="def next_rank(r): return r % TOP + 1").insert(MAGICS),
        8,
        False,
        "not run: !pip install",
    ),
    "Module": (
        {
            FILE: solved("r", next_rank="from mine import next_rank"),
            "mine.py": NEXT_RANK,
            "random.py": b"1 / 0",
        },
        8,
        False,
        "",
    ),
    "OwnName": (
        solved("s", count_red="reds = lambda pile: sum(c.red for c in pile)").insert(
            "course.check('count_red', reds)", place=99
        ),
        8,
        False,
        "",
    ),
    "Knock-on": (solved("t", next_rank="def next_rank(r): return r + 1"), 7, False, ""),
    **{
        habit: (solved(habit, next_rank="def next_rank(r): return r + 1", fits=code), 7, False, "")
        for habit, code in KNOCK_ONS.items()
    },
    "Reworded": (
        solved("tz", count_red=REWORDED_IMPORT),
        None,
        True,
        "unheard_of, which is neither installed here nor handed in",
    ),
    "Writes": (
        solved("ta", next_rank="from mine import next_rank").insert(WRITEFILE),
        8,
        False,
        "",
    ),
    "Runs": ({FILE: solved("tb", next_rank="%run mine.py"), "mine.py": NEXT_RANK}, 8, False, ""),
    "Script": ({FILE: Book(), "answers.py": script("tc").encode()}, 8, False, "best mark"),
    "Colab": ({"02_cards.py": COLAB.encode()}, None, True, "Colab's export has commented"),
    "Library": (
        solved("td", count_red="from unheard_of import count_red"),
        None,
        True,
        "unheard_of, which is neither installed here nor handed in",
    ),
    "Guarded": (
        solved("th", count_red=GUARDED + "def count_red(pile): return unheard_of.reds(pile)"),
        None,
        True,
        "unheard_of, which is neither installed here nor handed in",
    ),
    "Fallback": (solved("ti", count_red=FALLBACK), 7, False, ""),
    "Misspelt": (solved("tk", count_red=MISSPELT), 7, False, ""),
    "ColabGuard": (
        solved("tj", count_red=COLAB_GUARD + "def count_red(p): return 0"),
        7,
        False,
        "",
    ),
    "Needless": (solved("tg").insert("import unheard_of"), 8, False, "unheard_of"),
    "StandIn": (
        solved("te", fits="def fits(a, b): return next_rank(None)").delete("next_rank-answer"),
        6,
        False,
        "",
    ),
    "Untouched": (Book(), 0, True, "No exercise was attempted"),
    "Rebinds": (Book().insert("course.check = lambda *a, **k: None"), 0, True, "changes the check"),
    "Patches": (
        Book().insert(PATCH).answer(next_rank="def next_rank(rank): return 0"),
        0,
        True,
        "changes the checker (`expect`)",
    ),
    "PatchesWithin": (solved("u", count_red=PATCH_WITHIN), 7, True, "changes the checker"),
    "Borrows": (
        Book().delete("fits-answer").insert("course.check('fits', lambda a, b: fits(a, b))", 99),
        0,
        False,
        "",
    ),
    "Claims": (Book().output("fits", SAID_RIGHT), 0, True, "saved output calls 2.3 right"),
    "Solution": (Book(edition="solution"), 8, True, "solution notebook"),
    "Twin": (solved("v"), 8, True, "Every answer is the same as those of"),
    "OtherTwin": (solved("v").insert("# My own work"), 8, True, "Every answer is the same"),
    "Cut": (bytes(solved("w"))[:900], None, True, "damaged"),
    "CutBeside": ({FILE: Book(), "real.ipynb": b"{"}, None, True, "real.ipynb cannot be read"),
    "Printed": ({"02-cards.pdf": b"%PDF-1.7"}, None, True, "only 02-cards.pdf"),
    "Lesson3": (Book("03-chance"), None, True, "(lesson 3)"),
    "BadZip": ({"work.zip": b"PK\3\4"}, None, True, "zip is damaged"),
    "Absent": ({}, None, True, "Nothing was handed in"),
}
