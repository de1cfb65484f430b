"""Follows docs/getting-started/tutorial.md in an empty home folder. usage: tutorial_test.py BUILD_DIR"""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def script_of(page):
    """Its commands, and for each other block a command that saves it under the name before it."""
    steps = []
    for name, language, text in re.findall(r"(?:Save this as `([^`]+)`:\n\n)?```(\w+)\n(.*?)```", page, re.DOTALL):
        assert (language == "sh") != bool(name), f"this block is neither run nor saved: {text}"
        steps.append(f"cat > {name} <<'END'\n{text}END\n" if name else text)
    return "".join(steps)


class Tutorial(unittest.TestCase):
    def test_ends_with_debris_in_the_air(self):
        with tempfile.TemporaryDirectory() as scratch:
            home = Path(scratch)
            (home / "build").symlink_to(BUILD)
            (home / "sample_assets").symlink_to(ROOT / "sample_assets")
            environment = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "AEROBAKE"))}
            script = script_of((ROOT / "docs/getting-started/tutorial.md").read_text(encoding="utf-8"))
            run = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=home, check=False, text=True,
                                 env={**environment, "HOME": scratch}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            print(run.stdout)
            self.assertEqual(run.returncode, 0)
            self.assertIn("301 bodies, 0 warnings", run.stdout)
            self.assertTrue((home / "whirlwind/game.html").is_file())

        heights = re.findall(r"^5,[^,]+,([^,]+),[^,]+$", run.stdout, re.MULTILINE)
        self.assertGreater(float(heights[0]), 10)
        aloft = [int(count) for count in re.findall(r"(\d+) of 300 pieces", run.stdout)]
        self.assertEqual(aloft[0], 0)
        self.assertGreater(aloft[-1], 270)


if __name__ == "__main__":
    BUILD = Path(sys.argv.pop()).resolve()
    unittest.main()
