"""Write the page's half of the board's and the pool's protocols, in TypeScript, from Python's."""

import ast
import json
from itertools import pairwise, starmap
from pathlib import Path
from typing import get_args

from demon_widget.widget.commands import HANDLERS, READS, fields_of

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "demon_widget/widget/protocol.py"
TARGET = ROOT / "js/src/transport/protocol.ts"
POOL_SOURCE = ROOT / "demon_widget/classroom/pool/protocol.py"
POOL_TARGET = ROOT / "js/src/pool/protocol.ts"
BANNER = "// @generated from {}/protocol.py by scripts/make_protocol.py. Do not edit.\n"
SCALARS = {"str": "string", "int": "number", "float": "number", "bool": "boolean"}


def type_of(node):
    match node:
        case ast.Constant(value):
            return json.dumps(value)
        case ast.Name(name):
            return SCALARS.get(name, name)
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{type_of(left)} | {type_of(right)}"
        case ast.Subscript(ast.Name("Literal"), values):
            return " | ".join(map(type_of, getattr(values, "elts", [values])))
        case ast.Subscript(ast.Name("list"), item):
            return f"{type_of(item)}[]" if isinstance(item, ast.Name) else f"({type_of(item)})[]"
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, value])):
            return f"Record<{type_of(key)}, {type_of(value)}>"
    raise ValueError(f"Line {node.lineno}: there is no TypeScript for {ast.unparse(node)}")


def comment(words, indent=""):
    return f"{indent}/** {' '.join(words.split())} */\n" if words else ""


def documented(body):
    """Each statement, with the string that stands after it, if one does."""
    for node, following in pairwise([*body, None]):
        yield node, following.value.value if isinstance(following, ast.Expr) else None


def interface(node):
    bases = ", ".join(base.id for base in node.bases if base.id != "TypedDict")
    mark = "?" if any(keyword.arg == "total" for keyword in node.keywords) else ""
    fields = "".join(
        f"{comment(words, '  ')}  {field.target.id}{mark}: {type_of(field.annotation)};\n"
        for field, words in documented(node.body)
        if isinstance(field, ast.AnnAssign)
    )
    heading = f"export interface {node.name}" + (f" extends {bases}" if bases else "")
    return f"{comment(ast.get_docstring(node))}{heading} {{\n{fields}}}\n"


def commands(names):
    def field(name, kind):
        literals = " | ".join(map(json.dumps, get_args(kind)))
        return f"; {name}: {literals or SCALARS[kind.__name__]}"

    fields = {name: "".join(starmap(field, fields_of(name).items())) for name in sorted(names)}
    return "".join(f'\n  | {{ do: "{name}"{rest} }}' for name, rest in fields.items())


def typescript(source=SOURCE):
    parts = [BANNER.format(source.parent.name)]
    for node, words in documented(ast.parse(source.read_text(encoding="utf-8")).body):
        match node:
            case ast.ClassDef():
                parts.append(interface(node))
            case ast.Assign([ast.Name(name)], value):
                parts.append(f"{comment(words)}export type {name} = {type_of(value)};\n")
    if source == SOURCE:
        parts.append(f"export type Read ={commands(READS)};\n")
        parts.append(f"export type Command =\n  | Read{commands(HANDLERS.keys() - READS)};\n")
    return "\n".join(parts)


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
    POOL_TARGET.write_text(typescript(POOL_SOURCE), encoding="utf-8", newline="\n")
