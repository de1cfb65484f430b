"""Lays the runtime out as three sources that need only its public headers on the include path.

usage: make_drop.py SCHEMA_HEADER FLATBUFFERS_INCLUDE OUTPUT
"""
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNTIME = HERE.parents[1] / "runtime"
SOURCE = RUNTIME / "src"
PUBLIC = RUNTIME / "include"
QUOTED_INCLUDE = re.compile(r'^(\s*#\s*include )"([^"]+)"', re.MULTILINE)

Files = dict[str, Path]
"""Each file by the name that an #include gives it."""


def files_below(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def reached(starts: Iterable[str], files: Files) -> Files:
    """`starts`, and those of `files` that they include under any condition."""
    found: Files = {}
    waiting = list(starts)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = files[name]
            waiting += [included for _, included in QUOTED_INCLUDE.findall(read(files[name])) if included in files]
    return found


def places_in(folder: Path, names: Iterable[str]) -> Files:
    """Sources become .inl, since a game's build may compile every .cpp that it finds."""
    return {name: folder / re.sub(r"\.cpp$", ".inl", name) for name in names}


def write(files: Files, places: Files, edit: Callable[[str], str]) -> None:
    """Includes become relative, so that no header of the game's can be taken for one of these."""
    for name, original in files.items():
        place = places[name]

        def relative(match: re.Match[str]) -> str:
            if match[2] not in places:
                return match[0]
            return f'{match[1]}"{Path(os.path.relpath(places[match[2]], place.parent)).as_posix()}"'

        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_text(edit(QUOTED_INCLUDE.sub(relative, read(original))), encoding="utf-8")


def with_private_macros(text: str) -> str:
    """A game's own FlatBuffers may be in the same unity build, with the same include guards."""
    return re.sub(r"\bFLATBUFFERS_", "AEROBAKE_FLATBUFFERS_", text)


def write_flatbuffers(private: Path, schema_header: Path, include: Path) -> Files:
    offered = {f"flatbuffers/{name}": path for name, path in files_below(include / "flatbuffers").items()}
    needed = reached([schema_header.name], {schema_header.name: schema_header, **offered})
    places = places_in(private / "schema", needed)
    notice = "// Changed for aerobake: macros have the prefix AEROBAKE_, and includes are relative.\n"
    write(needed, places, lambda text: notice + with_private_macros(text))
    return places


def write_wide_path(private: Path, folder: str, sources: list[str]) -> None:
    needed = reached(sources, files_below(SOURCE) | files_below(PUBLIC))
    # GCC's #pragma once takes files of equal text for one, so each copy starts with a line of its own.
    notice = f"// A copy for {folder}. See twins.hpp.\n"
    write(needed, places_in(private / folder, needed),
          lambda text: notice + re.sub(r"(?<=namespace )aerobake\b|\baerobake(?=::)", f"aerobake_{folder}", text))


def write_list(path: Path, comment: str, includes: Iterable[str]) -> None:
    path.write_text(f"// {comment}\n" + "".join(f"#include {name}\n" for name in includes), encoding="utf-8")


def main(schema_header: Path, flatbuffers: Path, output: Path) -> None:
    private = output / "private"
    shutil.copytree(HERE / "drop", output)
    for headers in (PUBLIC, RUNTIME / "adapters/include"):
        shutil.copytree(headers, output / "include", dirs_exist_ok=True)

    for folder in "avx2", "avx512":
        names = re.findall(rf'#include "private/{folder}/(\S+)\.inl"', read(output / f"aerobake_{folder}.cpp"))
        write_wide_path(private, folder, [f"{name}.cpp" for name in names])

    own = files_below(SOURCE)
    sources = [name for name in own if name.endswith(".cpp") and not name.startswith("isa/avx")]
    # The C calls open the namespaces, and mapping brings <windows.h> and its macros, so nothing else may follow them.
    sources.sort(key=lambda name: (name == "bank/mapped_bank.cpp", name.startswith("c/"), name))
    needed = reached(sources, own)
    places = places_in(private / "runtime", needed)
    write(needed, places | write_flatbuffers(private, schema_header, flatbuffers), with_private_macros)
    write_list(private / "sources.inl", "Every source of the runtime but the wide paths.",
               (f'"{places[name].relative_to(private).as_posix()}"' for name in sources))

    standard = {name for path in (own | files_below(PUBLIC)).values()
                for name in re.findall(r"^#include (<\w+>)", read(path), re.MULTILINE)}
    write_list(private / "standard_headers.inl", "What the runtime uses of the standard library.", sorted(standard))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*(Path(argument) for argument in sys.argv[1:]))
