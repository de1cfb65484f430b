"""Windows's own ways, tried on aerobake.exe under Wine. scripts/check_windows.sh sets up the environment."""
import filecmp
import json
import os
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "sample_assets"
CRATE = (SAMPLES / "crate.obj").read_bytes()
BIN = Path(os.environ["AEROBAKE_WINDOWS_BIN"])
LINUX = os.environ["AEROBAKE"]
DEVICES = Path(os.environ["WINEPREFIX"]) / "dosdevices"
QUICK = ["--model", "box", "--law", "basic"]


def drive_path(path, drive="Z:"):
    return drive + str(path).replace("/", "\\")


class Windows(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "AEROBAKE_CACHE": drive_path(self.folder / ".cache")}

    def run_exe(self, *arguments, status=0, stdin=b""):
        done = subprocess.run(["wine", BIN / "relay.exe", *arguments], cwd=self.folder, env=self.environment,
                              input=stdin, capture_output=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr.decode())
        return done

    def run_linux(self, *arguments, stdin=b""):
        return subprocess.run([LINUX, *arguments], cwd=self.folder, input=stdin, capture_output=True, check=True)

    def bake(self, *arguments, status=0):
        return self.run_exe("bake", *QUICK, *arguments, status=status).stderr.decode()

    def names(self, bank="out.aero"):
        return [body["name"] for body in json.loads(self.run_linux("inspect", "--json", bank).stdout)["bodies"]]

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)

    def crates(self, *names):
        for name in names:
            self.write(name, CRATE)

    def listing(self, name="."):
        return sorted(os.listdir(self.folder / name))

    def test_the_samples_bank_and_page_are_those_of_linux(self):
        self.assertEqual(self.run_exe("bake", "-q", drive_path(SAMPLES), "-o", "windows/all.aero").stderr, b"")
        self.run_linux("bake", "-q", "--no-cache", SAMPLES, "-o", "linux/all.aero")
        self.run_exe("view", "linux/all.aero", "-o", "windows/all.html")
        self.run_linux("view", "linux/all.aero", "-o", "linux/all.html")
        for name in "all.aero", "all.html":
            self.assertTrue(filecmp.cmp(self.folder / "windows" / name, self.folder / "linux" / name, False), name)

    def test_a_mapped_bank_is_replaced_and_its_game_keeps_the_old_one(self):
        self.crates("first.obj", "second.obj", "third.obj")
        self.bake("first.obj", "-o", "out/level.aero")
        with subprocess.Popen(["wine", BIN / "hold_bank.exe", "out/level.aero"], cwd=self.folder, text=True, bufsize=1,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            for name in "second", "third", None:
                game.stdin.write("\n")
                self.assertEqual(game.stdout.readline(), "first\n")
                if name:
                    self.bake(f"{name}.obj", "-o", "out/level.aero")
                    self.assertEqual(self.names("out/level.aero"), [name])
        self.bake("first.obj", "-o", "out/level.aero")
        self.assertEqual(self.listing("out"), ["level.aero"])

    def test_many_bakers_fill_one_new_folder_and_cache_at_once(self):
        self.crates(*(f"art/{i // 4}/deep/{i}.obj" for i in range(48)))
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda _: self.bake("art", "-j", "4", "-o", "baked"), range(6)))
        self.assertIn("0 of 48 banks stale", self.bake("art", "-o", "baked", "--check", "--no-cache"))

    def test_a_read_only_bank_is_named_and_kept(self):
        self.crates("first.obj", "second.obj")
        self.bake("first.obj", "-o", "out/level.aero")
        (self.folder / "out/level.aero").chmod(0o444)
        self.assertIn("out/level.aero: cannot write", self.bake("second.obj", "-o", "out/level.aero", status=3))
        self.assertEqual((self.listing("out"), self.names("out/level.aero")), (["level.aero"], ["first"]))

    def test_unicode_names_pass_through_arguments_scans_and_outputs(self):
        self.crates("美術/箱.obj", "美術/Küste 🌪.obj")
        self.assertIn("箱.obj", self.bake("美術\\箱.obj", "-o", "箱.aero"))
        self.assertEqual(self.names("箱.aero"), ["箱"])
        for _ in range(2):
            self.assertNotIn("gone", self.bake("美術", "-o", "焼", "--prune"))
        self.assertEqual(self.listing("焼"), ["Küste 🌪.obj.aero", "箱.obj.aero"])

    def test_a_side_file_that_is_named_in_the_old_code_page_is_found(self):
        self.write("a.obj", "mtllib Küste.mtl\nusemtl a\n".encode("cp1252") + CRATE)
        self.write("Küste.mtl", b"newmtl a\n")
        self.bake("a.obj", "-o", "out.aero", "--depfile", "out.d")
        self.assertIn("/Küste.mtl", (self.folder / "out.d").read_text())

    def test_long_paths_are_scanned_cached_written_and_pruned(self):
        deep = "/".join(["a folder with a long name"] * 14)
        self.crates(f"art/{deep}/a.obj", f"art/{deep}/b.obj")
        arguments = ["art", "-o", "baked", "--cache", f"cache/{deep}", "--prune"]
        self.bake(*arguments)
        (self.folder / f"art/{deep}/b.obj").unlink()
        self.assertIn("1 cached", self.bake(*arguments))
        self.assertEqual(self.listing(f"baked/{deep}"), ["a.obj.aero"])
        self.run_exe("pack", f"baked/{deep}", "-o", f"{deep}/all.aero")
        self.assertEqual(self.names(f"{deep}/all.aero"), [f"{deep}/a"])

    def test_every_spelling_of_a_path_gives_the_same_name(self):
        self.crates("art/props/crate.obj")
        file, root = self.folder / "art/props/crate.obj", self.folder / "art"
        for source, top in [(drive_path(file, "z:"), drive_path(root)),
                            (drive_path(file), drive_path(root, "z:") + "\\"),
                            (".\\art\\props\\crate.obj", "ART"), (drive_path(file, "\\\\?\\Z:"), "art"),
                            ("Z:" + str(file), "art\\props\\..")]:
            with self.subTest(source):
                self.bake(source, "--root", top, "-o", "out.aero")
                self.assertEqual(self.names(), ["props/crate"])

    def test_sources_and_outputs_may_lie_on_a_share_or_another_drive(self):
        self.crates("art/props/crate.obj")
        (DEVICES / "unc/server").mkdir(parents=True, exist_ok=True)
        for link in DEVICES / "unc/server/share", DEVICES / "p:":
            link.unlink(missing_ok=True)
            link.symlink_to(self.folder)
            self.addCleanup(link.unlink)
        for top in "\\\\server\\share", "p:":
            with self.subTest(top):
                self.write("list.txt", f"{top}\\art\\props\\crate.obj\r\n".encode())
                self.bake("@list.txt", "--root", f"{top}\\art", "-o", f"{top}\\new\\out.aero")
                self.assertEqual(self.names("new/out.aero"), ["props/crate"])
                (self.folder / "new/out.aero").unlink()
                self.bake(f"{top}\\art", "-o", "baked")
                self.assertEqual(self.listing("baked/props"), ["crate.obj.aero"])

    def test_wildcards_are_expanded_in_lists_of_files_alone(self):
        self.crates("art/a [1].obj", "art/B.OBJ", "art/.hidden.obj", "art/deep/c.obj", "art/d.obj.bak")
        self.bake("art\\*.obj", "-o", "out.aero")
        self.assertEqual(self.names(), ["B", "a [1]"])
        self.bake("art\\? [1].*", "a*\\*\\?.obj", "-o", "two.aero")
        self.assertEqual(self.names("two.aero"), ["a [1]", "c"])
        self.assertEqual(len(self.run_exe("verify", "*.aero").stdout.splitlines()), 2)
        self.assertIn("art/*.fbx: no such file", self.bake("art\\*.fbx", "-o", "none.aero", status=1))

    def test_crlf_is_read_and_never_written(self):
        self.write("art/crate.obj", CRATE.replace(b"\n", b"\r\n"))
        self.write("art/aerobake.toml", b"[defaults]\r\nmass = 3\r\n")
        self.bake("art", "-o", "out.aero", "--report", "report.json", "--depfile", "out.d")
        text = self.run_exe("inspect", "--json", "out.aero").stdout
        self.assertEqual(json.loads(text)["bodies"][0]["mass"], 3)
        self.assertNotIn(b"\r", b"".join([text, *((self.folder / n).read_bytes() for n in ("report.json", "out.d"))]))
        self.assertEqual(self.run_exe("eval", "out.aero", stdin=b"10 0 0 0 0 0\r\n0 5 0 0 0 1\r\n").stdout,
                         self.run_linux("eval", "out.aero", stdin=b"10 0 0 0 0 0\n0 5 0 0 0 1\n").stdout)

    def test_a_reserved_name_is_refused_and_nul_swallows_an_output(self):
        self.crates("crate.obj")
        self.assertRegex(self.bake("crate.obj", "-o", "Aux.aero", status=3), "Aux.aero: Windows reserves this name")
        self.bake("crate.obj", "-o", "out.aero", "--report", "NUL", "--depfile", "nul")
        self.assertEqual(self.listing(), [".cache", "crate.obj", "out.aero"])

    def test_a_depfile_has_drives_and_forward_slashes(self):
        self.crates("my art/a#1.obj")
        self.bake("my art", "-o", drive_path(self.folder / "out/a.aero", "z:"), "--depfile", "out\\a.d")
        words = re.split(r" \\\n  |\n", (self.folder / "out/a.d").read_text())
        names = "out/a.aero:", r"my\ art", r"my\ art/a\#1.obj"
        self.assertEqual(words[:3], [f"Z:{self.folder}/{name}" for name in names])

    def test_the_default_cache_is_in_the_users_local_data(self):
        self.crates("crate.obj")
        del self.environment["AEROBAKE_CACHE"]
        self.bake("crate.obj", "-o", "out.aero")
        self.assertIn("1 cached", self.bake("crate.obj", "-o", "out.aero"))
        self.assertTrue(list(DEVICES.glob("c:/users/*/AppData/Local/aerobake/??/*")))

    def test_an_import_that_is_late_fails_alone(self):
        self.crates("art/crate.obj")
        self.write("art/slow.obj", b"v 0 0 0\n" * 5_000_000)
        self.write("art/aerobake.toml", b"[[rule]]\nasset = 'slow.obj'\nmax_import_time = 0.001\n")
        self.assertRegex(self.bake("art", "-o", "out.aero", status=1), "slow.obj: .*raise --max-import-time")
        self.assertEqual(self.names(), ["crate"])

    def test_a_list_and_a_report_pass_through_the_standard_streams(self):
        self.crates("crate.obj")
        done = self.run_exe("bake", *QUICK, "@/dev/stdin", "-o", "out.aero", "--report", "/dev/stdout",
                            stdin=b"crate.obj\r\n")
        self.assertEqual(json.loads(done.stdout)["assets"][0]["bodies"][0]["name"], "crate")

    def test_openfoam_is_refused_by_name(self):
        self.crates("crate.obj")
        refusal = self.run_exe("bake", "crate.obj", "--law", "openfoam", "--model", "table", "-o", "out.aero", status=1)
        self.assertRegex(refusal.stderr.decode(), "crate.obj: .*OpenFOAM does not run on Windows")
        self.assertEqual(self.listing(), ["crate.obj"])


if __name__ == "__main__":
    unittest.main()
