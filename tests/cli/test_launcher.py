"""The ./parlab launcher, with stand-ins for the package manager and CMake that log their calls."""

import os
import pty
import shutil
import subprocess
import time
import unittest

from harness import ROOT, Case

LOG = 'echo "$(basename "$0") $*" >> "$CALLS"\n'
STAND_INS = {
    "id": 'echo "$USER_ID"',
    "sudo": LOG + '"$@"',
    "apt-get": LOG + "echo apt noise",
    "apt-cache": "echo Version: 1",
    "dpkg-query": 'shift 3; for p; do [ "$p" = "$ABSENT" ] || printf "installed:%s " "$p"; done',
    "cmake": LOG + r"""
        [ -z "$BROKEN" ] || { echo "naive.c:3: error: oops"; exit 1; }
        [ "$1" = -S ] || exit 0
        mkdir -p "$4/bin" "$4/share"
        printf %s "$2" > "$4/share/parlab-source"
        printf '#!/bin/sh\nprintf "[%%s]" "$PWD" "$@"; exit 7\n' > "$4/bin/parlab"
        chmod +x "$4/bin/parlab"
    """,
}


class Launcher(Case):
    def setUp(self):
        super().setUp()
        self.checkout = self.folder / "a checkout"
        for name in ("cmake", "common", "kernels", "lessons"):
            (self.checkout / name).mkdir(parents=True)
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        shutil.copy(ROOT / "parlab", self.checkout)
        shutil.copy(ROOT / "CMakeLists.txt", self.checkout)
        (self.folder / "bin").mkdir()
        for name, body in STAND_INS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)
        (self.folder / "link").symlink_to("a checkout/parlab")

    def launch(self, *arguments, answer=None, **settings):
        """Returns the finished launcher and the calls that it made."""
        calls = self.write("calls", "")
        env = {"PATH": f"{self.folder}/bin:/usr/bin:/bin", "CALLS": calls, "USER_ID": "1000"}
        keyboard, terminal = pty.openpty()
        os.write(keyboard, f"{answer}\n".encode())
        done = subprocess.run([self.folder / "link", *arguments], env={**env, **settings},
                              cwd=self.folder, stdin=terminal if answer else subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=60, check=False)
        os.close(keyboard)
        os.close(terminal)
        return done, calls.read_text()

    def test_it_passes_on_arguments_folder_and_status(self):
        done, _ = self.launch("run", "--yes", "two words", "*")
        self.assertEqual(done.stdout, f"[{self.folder.resolve()}][run][two words][*]")
        self.assertEqual(done.returncode, 7)

    def test_it_builds_only_after_a_change(self):
        self.assertIn("cmake --build", self.launch("run")[1])
        self.assertEqual(self.launch("run")[1], "")
        source = self.checkout / "lessons" / "new.c"
        source.touch()
        os.utime(source, (time.time() + 5,) * 2)
        self.assertIn("cmake --build", self.launch("run")[1])

    def test_a_failed_build_shows_why_and_runs_nothing(self):
        done, _ = self.launch("run", BROKEN="1")
        self.assertIn("naive.c:3: error", done.stderr)
        self.assertEqual((done.stdout, done.returncode), ("", 3))

    def test_it_installs_only_with_leave(self):
        for arguments, settings, installs in [
            ([], {}, False),
            (["--yes"], {}, True),
            ([], {"CI": "true"}, True),
            ([], {"USER_ID": "0"}, True),
            ([], {"answer": "y"}, True),
            ([], {"answer": "n"}, False),
        ]:
            with self.subTest(arguments=arguments, settings=settings):
                done, calls = self.launch("run", *arguments, ABSENT="zlib1g-dev", **settings)
                self.assertIn("missing: zlib1g-dev\n", done.stderr)
                self.assertEqual("apt-get install" in calls, installs)
                self.assertNotIn("noise", done.stdout)

    def test_a_no_is_remembered(self):
        self.launch("run", ABSENT="zlib1g-dev", answer="n")
        done, calls = self.launch("run", ABSENT="zlib1g-dev", answer="y")
        self.assertNotIn("Install them", done.stderr)
        self.assertNotIn("apt-get", calls)

    def test_a_conda_environment_needs_no_packages(self):
        settings = {"ABSENT": "zlib1g-dev", "CONDA_PREFIX": self.folder}
        self.write("bin/cc", "").chmod(0o755)
        self.assertIn("apt-get", self.launch("run", "--yes", **settings)[1])
        (self.folder / "include").mkdir()
        self.write("include/jansson.h", "")
        self.assertNotIn("apt-get", self.launch("run", "--yes", **settings)[1])

    def test_only_the_default_clangs_sanitizers_count(self):
        self.write("bin/clang", f"#!/bin/sh\necho '{self.folder}/14'\n").chmod(0o755)
        for version, installs in (("15", True), ("14", False)):
            (self.folder / version / "lib/linux").mkdir(parents=True)
            self.write(f"{version}/lib/linux/libclang_rt.tsan-x86_64.a", "")
            calls = self.launch("test", "--yes", ABSENT="libclang-rt-dev")[1]
            self.assertEqual("libclang-rt-dev" in calls, installs)

    def test_doctor_installs_no_detector(self):
        self.assertNotIn("apt-get", self.launch("doctor", "--yes", ABSENT="libomp-dev")[1])

    def test_run_needs_no_detector(self):
        self.assertNotIn("apt-get", self.launch("run", "--yes", ABSENT="libomp-dev")[1])
        self.assertIn("libomp-dev", self.launch("test", "--yes", ABSENT="libomp-dev")[1])


if __name__ == "__main__":
    unittest.main()
