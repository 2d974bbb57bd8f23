"""The faults in a lesson that can be found by reading it. Each names its file and its line."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

from ...course.lesson import CHECKS, KEPT, TEXT, Lesson, LessonFiles
from ...course.lesson_text import PLACEHOLDER, SOLUTION, CodeBlock, Prose, blocks, line_at
from ..runner.cells import parse

MARKER = re.compile(r"(?i)(?:#|<!--) *(begin|end) *sol\w*")
HIDDEN_TESTS = re.compile(r"(?i)#+ *begin hidden")
# A shorter solution, such as `return 0`, may well turn up elsewhere by chance.
TELLING_LENGTH = 20


def proofread(lesson: Lesson) -> list[str]:
    found = [fault for block in blocks(lesson.text) for fault in _in_block(block, lesson)]
    faults = [f"{TEXT}, line {line}: {fault}" for line, fault in found]
    # One slip in a fence makes cells go missing, so those are worth naming only once it is mended.
    faults = faults or list(_in_exercises(lesson))
    return faults + list(_leaks(lesson.source)) if lesson.source else faults


def _in_block(block: Prose | CodeBlock, lesson: Lesson) -> Iterator[tuple[int, str]]:
    def line_of(found: re.Match[str]) -> int:
        return block.line + line_at(block.text, found.start()) - isinstance(block, Prose)

    if isinstance(block, Prose):
        if fence := re.search(r"(?m)^[ \t]*```python", block.text):
            yield line_of(fence), "A cell starts and ends with ``` at the very start of a line."
        elif marker := MARKER.search(block.text):
            yield line_of(marker), "Students would see this solution: it is in no ```python cell."
        return
    role, name = block.tag or ("", "")
    # An answer that is played on a board needs neither a solution nor a placeholder.
    is_written = role == "answer" and not getattr(lesson.exercises.get(name), "played_on", None)
    unpaired = len(MARKER.findall(block.text)) != 2 * len(SOLUTION.findall(block.text))
    if re.search(r"(?m)^```", block.text):
        yield block.line, "This cell has no ``` to end it."
    elif block.info and not (block.tag or block.is_demo):
        yield block.line, f"A tag is answer=NAME, check=NAME or demo, not{block.info:.60}."
    elif name and name not in lesson.exercises:
        yield block.line, f"There is no exercise called {name} in {CHECKS}."
    elif unpaired:
        yield block.line, "A solution lies between ### BEGIN SOLUTION and ### END SOLUTION."
    elif role != "answer" and SOLUTION.search(block.text):
        yield block.line, "A cell that holds a solution needs the tag answer=NAME."
    elif is_written and not SOLUTION.search(block.text):
        yield block.line, "This answer has no ### BEGIN SOLUTION, so students would see all of it."
    elif is_written and not PLACEHOLDER.search(block.blank):
        yield block.line, "This answer needs a placeholder, `return ...` or `= ...`, for students."
    else:
        yield from ((block.line, fault) for fault in _in_code(block, lesson))


def _in_code(block: CodeBlock, lesson: Lesson) -> Iterator[str]:
    for edition, code in (("The solved", block.solved), ("The students'", block.blank)):
        try:
            statements = parse(code).body
        except SyntaxError as error:
            yield f"{edition} cell is not Python: {error.msg}, in `{(error.text or '').strip()}`."
            return
    role, name = block.tag or ("", "")
    call = f"course.check({name!r}, {name})"
    if role == "check" and [ast.unparse(each) for each in statements[-1:]] != [call]:
        yield f'This cell must end with course.check("{name}", {name}).'
    definition = rf"(?m)^((def|class) +{name}\b|{name}\b.*=)"
    if role == "answer" and not re.search(definition, block.blank):
        yield f"This cell must define {name}, outside the solution, for students to fill in."


def _in_exercises(lesson: Lesson) -> Iterator[str]:
    lines_of = defaultdict(list)
    for block in (each for each in blocks(lesson.text) if isinstance(each, CodeBlock)):
        lines_of[block.tag].append(block.line)
    if not lesson.exercises:
        yield f"{CHECKS}: There is no exercise."
    for name, exercise in lesson.exercises.items():
        answers, checks = lines_of["answer", name], lines_of["check", name]
        for role, lines in (("answer", answers), ("check", checks)):
            if not lines:
                yield f"{TEXT}: {exercise} has no cell that starts ```python {role}={name}."
            for line in lines[1:]:
                yield f"{TEXT}, line {line}: {role}={name} is on line {lines[0]} already."
        if answers and checks and checks[0] < answers[0]:
            yield f"{TEXT}, line {checks[0]}: This check comes before its answer."
        if not exercise.points:
            yield f"{CHECKS}: {exercise} is worth no points."


def _leaks(source: LessonFiles) -> Iterator[str]:
    """What students would get, though it is a solution or is meant for marking."""
    # Each solution gives way to as many empty lines, so that the others keep their numbers.
    blanked = SOLUTION.sub(lambda found: "\n" * found[0].count("\n"), source.text)
    secrets = {
        f"the solution on line {line_at(source.text, found.start())} of {TEXT}": found[1]
        for found in SOLUTION.finditer(source.text)
    }
    kept = ast.parse(source.kept)
    for case in (s for f in kept.body if isinstance(f, ast.FunctionDef) for s in f.body):
        if "gives=" in ast.unparse(case):
            code = ast.get_source_segment(source.kept, case) or ""
            secrets[f"the case on line {case.lineno} of {KEPT}"] = code
    for file, text in ((TEXT, blanked), (CHECKS, source.checks)):
        if found := HIDDEN_TESTS.search(text) or (file == CHECKS and MARKER.search(text)):
            line = line_at(text, found.start())
            yield f"{file}, line {line}: Students get these lines. Keep them in {KEPT}."
        for what, code in secrets.items():
            letters = re.sub(r"\s", "", code)
            pattern = r"\s*".join(map(re.escape, letters))
            if len(letters) >= TELLING_LENGTH and (found := re.search(pattern, text)):
                line = line_at(text, found.start())
                yield f"{file}, line {line}: Students get this copy of {what}."
