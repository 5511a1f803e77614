"""A rung, a pitfall or a kernel that is copied out of the tree works with --file."""

import json
import re
import shutil
import subprocess

from checking import CheckCase
from harness import BUILD, ROOT, ForEach, parlab

LESSONS = {each["name"]: each
           for each in json.loads(parlab("list", "--json", "-").stdout)["lessons"]}
SOURCES = [path for folder in ("serial", "openmp", "opencl", "pitfalls")
           for path in sorted(ROOT.glob(f"lessons/*/{folder}/*.c"))]
KERNELS = [path for path in sorted(ROOT.glob("kernels/*/*.cl")) if "// launch:" in path.read_text()]
NAIVE = ROOT / "lessons/01-matmul/serial/1_naive.c"


def by_name(paths):
    return {str(path.relative_to(ROOT)): [path] for path in paths}


class Copies(CheckCase):
    @ForEach(by_name(SOURCES))
    def test_variant(self, path):
        (lesson, name), = re.findall(r'\.lesson = "(\w+)",\s+\.name = "(.+?)"', path.read_text())
        copy = shutil.copy(path, self.folder)
        if name in LESSONS[lesson]["pitfalls"]:
            self.fault(LESSONS[lesson]["details"][name]["fault"], lesson, "--file", copy)
        else:
            small = {"dot": ("--size", 70), "chip": ("--shape", "5x6x7"),
                     "bfs": ("--graph", "kron:6")}
            emulated = ("--set", "emulate_mma=1") if name == "opencl/tensor-core" else ()
            results = self.results(lesson, *small.get(lesson, ("--size", "5x7x3")), *emulated,
                                   "--file", copy, "--variant", "serial/*")
            (own,) = set(results) - set(LESSONS[lesson]["details"])
            self.assertEqual(results[own]["status"], "pass")

    @ForEach(by_name(KERNELS))
    def test_kernel_alone(self, path):
        report = self.check(int(path.name.startswith("pitfall")), path.parent.name,
                            "--file", shutil.copy(path, self.folder))
        for finding in report["findings"]:
            self.assertIn(finding["kind"], ("race", "barrier", "out-of-bounds"))

    def test_a_kernel_beside_the_copy_replaces_the_embedded_one(self):
        copy = shutil.copy(ROOT / "lessons/01-matmul/pitfalls/opencl_missing_guard.c", self.folder)
        self.write("pitfall_missing_guard.cl", (ROOT / "kernels/matmul/naive.cl").read_text())
        self.check(0, "matmul", "--file", copy)

    def test_a_kernel_that_needs_its_host_code_says_so(self):
        copy = shutil.copy(ROOT / "kernels/chip/no_guard.cl", self.folder)
        self.refused(("check", "chip", "--file", copy), "rung's .c file")

    def test_a_plug_in_built_for_another_version_is_sent_back(self):
        headers = shutil.copytree(ROOT / "common/include", self.folder / "include")
        run = ("run", "matmul", "--size", 8, "--variant", "serial/tuned", "--repeat", 1, "--file")
        for name, status in (("current.so", 0), ("old.so", 1)):
            subprocess.run(["cc", "-shared", "-fPIC", NAIVE, "-I", headers, "-I", NAIVE.parents[1],
                            "-L", BUILD / "lib", "-lparlab", "-o", self.folder / name], check=True)
            said = " ".join(self.expect(status, *run, self.folder / name).stdout.split())
            self.assertEqual("another version of parlab; build it again" in said, status == 1)
            (headers / "parlab/version.h").write_text('#define PL_VERSION "0.0.1"\n')
