"""The products' micro-kernels, built for Arm's NEON and run under emulation."""

import shutil
import subprocess
import unittest

from harness import ROOT, Case

LESSON = ROOT / "lessons/01-matmul"
SOURCES = [ROOT / "tests/neon/products.c", *LESSON.glob("serial/[456]_*.c"),
           LESSON / "openmp/2_tuned.c",
           *(path for path in LESSON.glob("tuned/*.c") if "pu_" not in path.name)]


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@unittest.skipUnless(shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64"),
                     "needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user")
class Neon(Case):
    def test_every_cell_is_right(self):
        program = self.folder / "products"
        output("aarch64-linux-gnu-gcc", "-O2", "-fopenmp", "-I", ROOT / "common/include",
               "-I", LESSON, *SOURCES, "-o", program,
               # Only `arrange` needs these, and it is not called.
               *(f"-Wl,--defsym={name}=main"
                 for name in ("pl_format", "pl_input_copy", "pl_problem_set_size")))
        self.assertRegex(output("aarch64-linux-gnu-objdump", "-d", program), r"fmla\s+v\d+\.4s")
        self.assertEqual(output("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program),
                         "4 lanes, 32 registers: 550 products, 0 wrong cells\n")
