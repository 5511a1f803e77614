"""An installation, used by an ordinary user who cannot see the source or build tree."""

import json
import os
import pathlib
import shutil
import subprocess
import unittest

from harness import BUILD, PARLAB, ROOT, Case

NOBODY = 65534

WRONG_PLUG_IN = """
#include "matmul.h"
static void compute(pl_job *job) {
    const matmul_view p = matmul_view_of(job->problem);
    for (int64_t i = 0; i < p.m * p.n; i++) p.c[i] = 1.0f;
}
PL_VARIANT(.lesson = "matmul", .name = "serial/constant", .compute = compute);
"""


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, timeout=300, check=False, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done


def disguise():
    """The command that hides both trees, where bubblewrap works, and gives up root."""
    hide = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", BUILD, "--tmpfs", ROOT]
    works = shutil.which("bwrap") and subprocess.run([*hide, "true"], check=False).returncode == 0
    humble = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    return (hide if works else []) + (humble if os.getuid() == 0 else [])


class Installed(Case):
    @classmethod
    def setUpClass(cls):
        top = cls.class_folder("parlab-install-")
        call("cmake", "--install", BUILD, "--prefix", top / "first")
        cls.prefix = (top / "first").rename(top / "moved here")
        cls.home = top / "home"
        cls.home.mkdir()
        cls.home.chmod(0o777)
        cls.disguise = disguise()

    def expect(self, status, *arguments, env=None, cwd=None):
        self.folder.chmod(0o777)
        done = subprocess.run(
            list(map(str, [*self.disguise, self.prefix / "bin/parlab", *arguments])),
            env={"PATH": os.environ["PATH"], "HOME": self.home, **(env or {})},
            cwd=cwd or self.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True,
            timeout=300, check=False)
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stdout}\n{done.stderr}")
        return done

    def findings(self, status, *arguments, **options):
        done = self.expect(status, "check", *arguments, "--json", "-", **options)
        self.assertEqual(json.loads(done.stdout)["missing"], [])
        return json.loads(done.stdout)["findings"]

    def test_run_and_report(self):
        self.expect(0, "run", "chip", "--shape", "4x5x6", "--chip", "1:2", "--repeat", 1,
                    "--variant", "serial/naive,openmp/tuned,peer/memcpy", "--json", "run.json")
        results = json.loads((self.folder / "run.json").read_text())["results"]
        self.assertEqual([result["status"] for result in results], ["pass"] * 3)
        self.expect(0, "report", "run.json", "-o", "report.html")
        self.assertIn("openmp/tuned", (self.folder / "report.html").read_text())

    def test_a_workspace(self):
        self.expect(0, "init", "course")
        course = self.folder / "course"
        self.assertEqual((course / "parlab").resolve(), self.prefix / "bin/parlab")
        self.assertTrue(self.findings(1, cwd=course))

    def test_check_finds_races_in_the_installed_sources(self):
        pitfalls = {"matmul": "openmp-shared-counter", "matmul3d": "opencl-lost-updates"}
        for lesson, name in pitfalls.items():
            first = self.findings(1, lesson, "--variant", f"pitfall/{name}")[0]
            self.assertEqual(first["kind"], "race")
            lines = (self.prefix / "share/parlab" / first["file"]).read_text().splitlines()
            self.assertEqual(lines[first["line"] - 1].strip(), first["source"].strip())

    def run_plug_in(self, status, path):
        results = self.results("matmul", "--size", 3, "--variant", "serial/naive", "--file", path,
                               status=status)
        return results[f"file/{pathlib.Path(path).name}"]["status"]

    def test_a_plug_in_built_with_pkg_config(self):
        # pkg-config's output is split at spaces.
        (self.home / "prefix").symlink_to(self.prefix)
        source = self.prefix / "share/parlab/lessons/01-matmul/serial/1_naive.c"
        shutil.copy(source, self.folder / "mine.c")
        call("sh", "-c", "cc -shared -fPIC mine.c -o mine.so $(pkg-config --cflags --libs parlab) "
             "-I$(pkg-config --variable=lessonsdir parlab)/01-matmul", cwd=self.folder,
             env={**os.environ, "PKG_CONFIG_PATH": self.home / "prefix/lib/pkgconfig"})
        self.assertEqual(self.run_plug_in(0, "mine.so"), "pass")
        self.refused(["check", "matmul", "--file", "mine.so"], "source")
        self.refused(["run", "matmul", "--file", "absent.so"], "absent.so")

    def test_a_plug_in_built_with_cmake_is_judged(self):
        self.write("wrong.c", WRONG_PLUG_IN)
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(wrong C)\n"
                   "find_package(parlab 0.1 REQUIRED)\nparlab_add_plugin(wrong matmul wrong.c)\n")
        generator = ["-G", "Ninja"] if shutil.which("ninja") else []
        call("cmake", "-S", self.folder, "-B", self.folder / "build", *generator,
             f"-DCMAKE_PREFIX_PATH={self.prefix}")
        call("cmake", "--build", self.folder / "build")
        self.assertEqual(self.run_plug_in(1, "build/wrong.so"), "fail")

    def completions(self, line):
        script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); compopt() { echo FILES; }; '
                  '_parlab; echo "${COMPREPLY[@]}"')
        file = self.prefix / "share/bash-completion/completions/parlab"
        return call("bash", "-c", script, file, "parlab", *line.split(" ")).stdout.split()

    def test_completion(self):
        for line, expected in {"doc": ["doctor"], "tune matmul3": ["matmul3d"],
                               "run bfs --un": ["--undirected"], "run matmul --un": [],
                               "run chip --layout ": ["row", "col"], "run --threads ": [],
                               "check bfs --variant serial/q": ["serial/queue"],
                               "run --file ": ["FILES"], "init ": ["FILES"]}.items():
            self.assertEqual(self.completions(line), expected, line)
        lessons = json.loads(self.expect(0, "list", "--json", "-").stdout)["lessons"]
        self.assertEqual(self.completions("hint "),
                         [name for lesson in lessons for name in lesson["exercises"]])
        zsh = (self.prefix / "share/zsh/site-functions/_parlab").read_text()
        self.assertTrue(zsh.startswith("#compdef parlab\n"))

    def test_the_man_page_has_every_command_and_option(self):
        page = (self.prefix / "share/man/man1/parlab.1").read_text().replace("\\-", "-")
        commands = self.completions("")
        self.assertIn("run", commands)
        for command in commands:
            section = page.split(f".SS \\&parlab {command} ")[1].split("\n.S")[0]
            for option in set(self.completions(f"{command} --")) - {"--help"}:
                self.assertIn(f".B \\&{option} ", section)


class Packages(Case):
    def pack(self, generator, pattern):
        call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.folder)
        return next(self.folder.glob(pattern))

    def test_the_tarball_runs_where_it_is_unpacked(self):
        archive = self.pack("TGZ", "*.tar.gz")
        call("tar", "-xf", archive, "-C", self.folder)
        top = self.folder / archive.name.removesuffix(".tar.gz")
        self.assertIn(".SH COMMANDS", call(top / "bin/parlab", "manual").stdout)
        self.assertTrue((top / "share/man/man1/parlab.1").is_file())

    @unittest.skipUnless(shutil.which("dpkg-deb"), "this is not a Debian system")
    def test_the_deb_requires_what_the_program_links_and_no_peer(self):
        package = self.pack("DEB", "*.deb")
        depends = call("dpkg-deb", "--field", package, "Depends").stdout
        self.assertNotRegex(depends, "blas|eigen|cuda|oclgrind")
        owners = {"libc": "libc6", "libm": "libc6", "libz": "zlib1g", "libgomp": "libgomp1",
                  "libomp": "libomp", "libjansson": "libjansson4", "libOpenCL": "libopencl1",
                  "libarchive": "libarchive13", "libcsv": "libcsv3", "libxml2": "libxml2"}
        for line in call("readelf", "-d", PARLAB, BUILD / "lib/libparlab.so").stdout.splitlines():
            name = line.partition("[")[2].partition(".so")[0]
            if "(NEEDED)" in line and name.startswith("lib") and name != "libparlab":
                self.assertIn(owners[name], depends)
        files = call("dpkg-deb", "--contents", package).stdout
        for name in ("bin/parlab", "share/zsh/vendor-completions/_parlab"):
            self.assertIn(f"./usr/{name}\n", files)
