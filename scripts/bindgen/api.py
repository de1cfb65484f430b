"""Reads the C API with libclang. Each struct and field takes its comment from its C++ namesake."""
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from clang.cindex import CursorKind, Diagnostic, Index, TranslationUnit, TypeKind

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "runtime/include"
WASM_HOST = ROOT / "bindings/js/wasm/callbacks.c"
PREFIX = "aerobake_"

Files = dict[str, list[str]]
"""The lines of each file, by its path in the checkout."""


@dataclass(frozen=True)
class Type:
    name: str
    """Of what it points to or holds: a scalar of C, `callback`, or a struct or an enum without the prefix."""
    pointers: int = 0
    length: int = 0
    """Of an array, or else 0."""


@dataclass
class Function:
    name: str
    result: Type
    parameters: dict[str, Type]


class Shape(Enum):
    """How a field and those after it make up one value."""
    PLAIN = auto()
    COUNTED = auto()
    """A pointer, followed by its `count`."""
    COUNT = auto()
    GRID = auto()
    """A pointer, followed by `columns` and `rows`."""


@dataclass
class Field:
    name: str
    type: Type
    wasm_size: int
    wasm_align: int
    required: bool
    comment: str
    callback: Function | None
    shape: Shape = Shape.PLAIN


@dataclass
class Struct:
    name: str
    comment: str
    fields: list[Field]

    @property
    def opaque(self) -> bool:
        return self.fields[0].name == "opaque"


@dataclass
class Api:
    structs: dict[str, Struct] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)
    """The members' full names. Each has the value of its place."""
    functions: dict[str, Function] = field(default_factory=dict)
    host_functions: dict[str, Function] = field(default_factory=dict)
    """What the WebAssembly module adds."""
    handles: set[str] = field(default_factory=set)
    """The structs that are only declared."""
    constants: dict[str, str] = field(default_factory=dict)
    """The C++ type of each constant that a macro repeats."""

    def words(self, enum: str) -> list[str]:
        """The members in lower case, less the words that all start with."""
        shared = os.path.commonprefix([member.split("_") for member in self.enums[enum]])
        return [member.lower().split("_", len(shared))[-1] for member in self.enums[enum]]

    @property
    def wind_kinds(self) -> list[str]:
        return self.words("wind_kind")

    def reached(self, starts: Iterable[str], follow: Callable[[Field], bool] = lambda _: True) -> list[str]:
        """`starts` and the types of their fields, with each after those that it holds."""
        found = set(starts)
        for struct in reversed(self.structs.values()):
            if struct.name in found:
                found |= {member.type.name for member in struct.fields if follow(member)}
        return [name for name in (*self.enums, *self.structs) if name in found]


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    return name[:1] + pascal(name)[1:]


def renamed(comment: str, case: Callable[[str], str]) -> str:
    """The comment with the C++ names in it spelt as a binding does."""
    return re.sub(r"`(\w+::)?([a-z][a-z_]*)`",
                  lambda match: f"`{(match[1] or '').replace('::', '.')}{case(match[2])}`", comment)


def parse(source: str, *flags: str) -> Any:
    builtin = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    unit = Index.create().parse(
        "api", [*flags, f"-I{INCLUDE}", f"-resource-dir={builtin}"], [("api", source)],
        TranslationUnit.PARSE_SKIP_FUNCTION_BODIES | TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    errors = [str(found) for found in unit.diagnostics if found.severity >= Diagnostic.Error]
    if errors:
        sys.exit("\n".join(errors))
    return unit.cursor


def children(cursor: Any, kind: Any) -> Iterator[Any]:
    return (child for child in cursor.get_children() if child.kind == kind)


def comment_of(cursor: Any) -> str:
    return " ".join(re.sub(r"///<?", "", cursor.raw_comment or "").split())


def read_cpp() -> tuple[dict[str, str], dict[str, str]]:
    """The comments of structs and of their fields, as `Storm` and `Storm.radius`, and the types of constants."""
    comments: dict[str, str] = {}
    constants: dict[str, str] = {}
    top = parse('#include "aerobake/aerobake.hpp"', "-xc++", "-std=c++17")
    for namespace in children(top, CursorKind.NAMESPACE):
        if namespace.spelling != "aerobake":
            continue
        for constant in children(namespace, CursorKind.VAR_DECL):
            constants[constant.spelling] = constant.type.spelling.split("::")[-1]
        for struct in filter(lambda found: found.is_definition(), children(namespace, CursorKind.STRUCT_DECL)):
            comments[struct.spelling] = comment_of(struct)
            # A sentence may run on over several fields, and then all of them get it.
            names: list[str] = []
            sentence = ""
            for member in children(struct, CursorKind.FIELD_DECL):
                names.append(f"{struct.spelling}.{member.spelling}")
                sentence = f"{sentence} {comment_of(member)}".strip()
                comments.update(dict.fromkeys(names, sentence))
                if not re.search(r"(,| [a-z]{2,})$", sentence):
                    names, sentence = [], ""
    return comments, constants


def type_of(given: Any) -> Type:
    if given.kind == TypeKind.CONSTANTARRAY:
        return replace(type_of(given.element_type), length=given.element_count)
    if given.kind == TypeKind.POINTER:
        if given.get_pointee().get_canonical().kind == TypeKind.FUNCTIONPROTO:
            return Type("callback")
        target = type_of(given.get_pointee())
        return replace(target, pointers=target.pointers + 1)
    name = given.spelling.removeprefix("const ")
    if name.startswith(PREFIX) and given.get_canonical().kind == TypeKind.ULONGLONG:
        return Type("uint64_t")
    return Type("bool" if name == "_Bool" else name.removeprefix(PREFIX))


def function_of(cursor: Any, signature: Any) -> Function:
    parameters = {found.spelling: type_of(found.type) for found in children(cursor, CursorKind.PARM_DECL)}
    return Function(cursor.spelling, type_of(signature.get_result()), parameters)


def struct_of(cursor: Any, comments: dict[str, str]) -> Struct:
    name = cursor.spelling.removeprefix(PREFIX)
    lines = Path(cursor.location.file.name).read_text(encoding="utf-8").split("\n")
    fields = []
    for member in children(cursor, CursorKind.FIELD_DECL):
        held = type_of(member.type)
        fields.append(Field(
            member.spelling, held, member.type.get_size(), member.type.get_align(),
            required="/* Required. */" in lines[member.location.line - 1],
            comment=comments.get(f"{pascal(name)}.{member.spelling}", ""),
            callback=function_of(member, member.type.get_pointee()) if held.name == "callback" else None))
    for i, member in enumerate(fields):
        after = [later.name for later in fields[i + 1:i + 3]]
        if member.type.pointers and after == ["columns", "rows"]:
            member.shape = Shape.GRID
        elif member.type.pointers and after and re.fullmatch(r"(\w+_)?count|\w+_size", after[0]):
            member.shape, fields[i + 1].shape = Shape.COUNTED, Shape.COUNT
    return Struct(name, comments.get(pascal(name), ""), fields)


def c_headers() -> list[str]:
    return sorted(path.relative_to(INCLUDE).as_posix() for path in INCLUDE.glob("aerobake/*.h"))


def read_api() -> Api:
    comments, constants = read_cpp()
    api = Api()
    source = "".join(f'#include "{header}"\n' for header in (*c_headers(), WASM_HOST))
    for cursor in parse(source, "-xc", "--target=wasm32", "-ffreestanding").get_children():
        if not cursor.spelling.lower().startswith(PREFIX):
            continue
        name = cursor.spelling.lower().removeprefix(PREFIX)
        if cursor.kind == CursorKind.MACRO_DEFINITION and name in constants:
            api.constants[name] = constants[name]
        elif cursor.kind == CursorKind.STRUCT_DECL and cursor.is_definition():
            api.structs[name] = struct_of(cursor, comments)
        elif cursor.kind == CursorKind.STRUCT_DECL:
            api.handles.add(name)
        elif cursor.kind == CursorKind.ENUM_DECL:
            members = list(children(cursor, CursorKind.ENUM_CONSTANT_DECL))
            if [member.enum_value for member in members] != list(range(len(members))):
                sys.exit(f"error: the members of {cursor.spelling} must count up from 0")
            api.enums[name] = [member.spelling for member in members]
        elif cursor.kind == CursorKind.FUNCTION_DECL:
            (api.host_functions if name.startswith("host_") else api.functions)[name] = function_of(cursor, cursor.type)
    return api
