"""What the tuned matmul rungs for CPUs promise beyond a right answer."""

import itertools
import pathlib
import unittest

import numpy as np

from harness import Case

CPU_INFO = pathlib.Path("/proc/cpuinfo")


class Tuned(Case):
    def row(self, variant, *arguments, status=0):
        return self.results("matmul", "--variant", variant, *arguments, status=status)[variant]

    def product(self, variant, size, threads):
        out = self.folder / f"{variant.replace('/', '-')}-{size}-{threads}.npy"
        self.row(variant, "--size", size, "--threads", threads, "--out", out)
        return np.load(out).tobytes()

    def test_the_bits_do_not_depend_on_the_threads(self):
        # Cut into rows, cut into columns, with B left in place, and as dot products.
        for size in ("401x530x67", "29x530x1501", "3x530x1501", "1501x530x1"):
            serial = self.product("serial/tuned", size, 1)
            for threads in (1, 2, 5):
                with self.subTest(size=size, threads=threads):
                    self.assertTrue(self.product("openmp/tuned", size, threads) == serial)

    def test_products_wider_and_taller_than_a_block(self):
        for size in ("4099x3x50", "50x3x4099"):
            for variant in ("serial/tuned", "openmp/tuned"):
                with self.subTest(size=size, variant=variant):
                    self.assertEqual(self.row(variant, "--size", size)["status"], "pass")

    @unittest.skipUnless(CPU_INFO.exists(), "needs the processor's flags from Linux")
    def test_the_widest_allowed_vectors_are_used(self):
        flags = set(CPU_INFO.read_text().split())
        widths = [(512, {"avx512vl", "avx512bw", "avx512dq"}), (256, {"avx2", "fma"}), (128, set())]
        for limit in (512, 256, 128, 0):
            best = next(bits for bits, needs in widths
                        if bits <= max(limit, 128) and needs <= flags)
            row = self.row("serial/tuned", "--size", 37, "--set", f"max_vector_bits={limit}")
            self.assertEqual(row["description"].split()[0], f"{best}-bit")

    def test_narrow_products_at_every_width(self):
        sizes = ["1x4099x1", "19x70x1", "3x70x19", "20x530x3", "1x70x2051", "7x1x17", "70x33x257"]
        for size, flags, bits in itertools.product(
                sizes, ([], ["--transpose-a"], ["--transpose-b"]), (512, 256, 128)):
            with self.subTest(size=size, flags=flags, bits=bits):
                self.row("openmp/tuned", "--size", size, "--values", "integer", *flags, "--set",
                         f"max_vector_bits={bits},thread_steps=1", "--threads", 3)

    def test_a_block_size_of_zero_is_refused_by_name(self):
        for knob in ("kc", "nc", "mc"):
            row = self.row("openmp/tuned", "--size", 9, "--set", f"{knob}=0", status=1)
            self.assertIn(f"the knob {knob} is a size", row["message"])
