"""Keeps the includes going one way, in the order that docs/architecture.md gives the folders."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = ROOT / "runtime/src"
PIPELINE = ROOT / "pipeline"
# The benchmarks and the accuracy tool study the inside, and are not shipped.
TOOLS = [path for path in (ROOT / "tools").iterdir() if path.name not in ("bench", "accuracy")]


def sources(*places):
    for place in places:
        yield from (path for path in [place, *place.rglob("*")]
                    if path.suffix in (".cpp", ".hpp") and "node_modules" not in path.parts)


def includes(source, root):
    """The files below `root` that a source includes, as paths from there."""
    names = re.findall(r'#include ["<](.*)[">]', source.read_text())
    found = [path.resolve() for name in names for path in (root / name, source.parent / name) if path.is_file()]
    return [path.relative_to(root) for path in found if root in path.parents]


def documented_order(heading):
    section = (ROOT / "docs/architecture.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `(\w+)/` \|", section, re.MULTILINE)


class Layers(unittest.TestCase):
    def check_order(self, root, order):
        folders = {path.name for path in root.iterdir() if path.is_dir()} - {"include"}
        self.assertEqual(folders, set(order))
        for rank, folder in enumerate(order):
            for source in sources(root / folder):
                for included in includes(source, root):
                    if len(included.parts) > 1:
                        self.assertIn(included.parts[0], order[:rank + 1], f"{source} includes {included}")

    def test_the_runtime_includes_one_way(self):
        self.assertEqual([path for path in RUNTIME.iterdir() if path.is_file()], [])
        self.check_order(RUNTIME, documented_order("The runtime"))

    def test_the_pipeline_includes_one_way(self):
        self.check_order(PIPELINE, documented_order("The pipeline"))

    def test_only_the_system_folder_knows_the_system(self):
        marks = (r"_WIN32|_MSC_VER|__linux__|__MINGW|#include <(sys/|unistd|fcntl|windows|io\.h|spawn|poll)|"
                 r"(fs|filesystem)::(?!path|current_path|temp_directory_path|filesystem_error)")
        knowing = {path.parent.relative_to(ROOT).as_posix() for path in sources(PIPELINE, *TOOLS)
                   if re.search(marks, path.read_text())}
        self.assertEqual(knowing, {"pipeline/system/posix", "pipeline/system/windows"})

    def test_the_pipeline_sees_only_the_bank_and_the_model(self):
        seen = {path.parts[0] for source in sources(PIPELINE) for path in includes(source, RUNTIME)}
        self.assertEqual(seen, {"math", "bank", "model"})

    def test_the_command_and_the_page_see_nothing_of_the_inside(self):
        def types_in(*places):
            pattern = r"^(?:struct|class|enum class|enum) (\w+) (?:{|:)"
            return {name for source in sources(*places) for name in re.findall(pattern, source.read_text(), re.M)}

        inside = types_in(RUNTIME) - types_in(PIPELINE, *TOOLS)
        self.assertLessEqual({"Access", "ShapeHeader", "Volume"}, inside)
        for source in sources(*TOOLS):
            self.assertEqual(includes(source, RUNTIME), [], source)
            code = re.sub(r'//.*|"(?:\\.|[^"\\])*"', "", source.read_text())
            self.assertEqual(inside & set(re.findall(r"(?<!::)\b\w+", code)), set(), source)
            self.assertNotRegex(code, r"(\.|->)(record\.|header\(\)|volume\(\))", source)

    def test_no_other_file_of_the_runtime_names_a_plain_kind_of_wind(self):
        naming = [path.name for path in sources(RUNTIME, PIPELINE, *TOOLS) if "WindKind::Vortex" in path.read_text()]
        self.assertEqual(naming, ["vortex.cpp"])


if __name__ == "__main__":
    unittest.main()
