#!/usr/bin/python3
"""Writes what follows from the C headers: the TypeScript and C# declarations, and the proof that C has C++'s layout.

usage: generate_bindings.py [--check]
--check writes nothing, and fails if a file is stale. It needs the packages of scripts/packages/lint.txt.
"""
import sys

from bindgen import csharp, layout_check, typescript
from bindgen.api import ROOT, read_api

NOTICE = "Written by scripts/generate_bindings.py from the C headers. Do not edit."


def main(check: bool) -> None:
    api = read_api()
    stale = []
    for name, lines in (layout_check.files(api) | typescript.files(api) | csharp.files(api)).items():
        path = ROOT / name
        text = "\n".join([f"// {NOTICE}", *lines]).rstrip("\n") + "\n"
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        stale.append(name)
        if not check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
    if check and stale:
        sys.exit(f"error: {', '.join(stale)} must be written again; run scripts/generate_bindings.py")


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    main(len(sys.argv) > 1)
