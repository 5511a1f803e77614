"""`parlab run`, `list` and `devices`: output, exit status, and what a faulty variant costs."""

import csv
import io
import json
import os
import signal
import subprocess
import time
import unittest

import numpy

from harness import PARLAB, Case

SMALL = ("matmul", "--size", "5x7x3")
NAIVE = (*SMALL, "--variant", "serial/naive")

PRODUCT = """
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    static int calls;
    calls++;
    for (int cell = 0; cell < m * n; cell++) {
        float sum = 0;
        for (int i = 0; i < k; i++) sum += a[cell / n * k + i] * b[i * n + cell %% n];
        if (%s) c[cell] = sum;
    }
    %s
}
"""


def processes_with(marker):
    """The processes whose environment holds a marker."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{pid}/environ", "rb") as environment:
                if marker.encode() in environment.read():
                    found.append(pid)
        except OSError:
            pass
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


class Output(Case):
    def test_json_and_csv_agree(self):
        path = self.folder / "results.json"
        done = self.expect(0, "run", *SMALL, "--variant", "serial/naive,openmp/rows", "--threads",
                           3, "--repeat", 9, "--json", path, "--csv", "-")
        document = json.loads(path.read_text())
        self.assertEqual(document["format"], 1)
        self.assertGreaterEqual(document["machine"]["cores"], 1)
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual([row["threads"] for row in rows], ["1", "3"])
        first = document["results"][0]["seconds"]["median"]
        for result, row in zip(document["results"], rows, strict=True):
            seconds = result["seconds"]
            order = [seconds[name] for name in ("min", "low", "median", "high")]
            self.assertEqual(order, sorted(order))
            self.assertEqual(seconds["samples"], 9)
            self.assertEqual((result["problem"], result["status"]), ("5x7x3", "pass"))
            self.assertEqual(result["rate"]["unit"], "GFLOP/s")
            self.assertAlmostEqual(result["rate"]["value"] * seconds["median"] * 1e9, 210, 5)
            self.assertAlmostEqual(result["speedup"]["value"] * seconds["median"] / first, 1)
            self.assertEqual(float(row["seconds_median"]), seconds["median"])

    def test_a_piped_table_is_aligned_and_has_no_colour(self):
        done = self.expect(0, "run", *SMALL, "--variant", "serial/*", "--repeat", 2)
        self.assertNotIn("\033", done.stdout + done.stderr)
        lines = done.stdout.splitlines()
        rows = [line for line in lines if line.startswith("  serial/")]
        self.assertEqual(len(rows), 6)
        self.assertEqual({row.index("pass") for row in rows}, {lines[1].index("result")})

    def test_the_seed_decides_the_input(self):
        outputs = []
        for seed in (5, 5, 6):
            self.results(*NAIVE, "--seed", seed, "--out", self.folder / "c.npy")
            outputs.append(numpy.load(self.folder / "c.npy"))
        self.assertTrue((outputs[0] == outputs[1]).all())
        self.assertFalse((outputs[0] == outputs[2]).any())

    def test_a_slow_rung_is_skipped_unless_named(self):
        large = ("matmul", "--size", 1800, "--variant")
        skipped = self.results(*large, "serial/naiv?")["serial/naive"]
        self.assertEqual(skipped["status"], "skip")
        self.assertIn("too slow", skipped["message"])
        named = self.results(*large, "serial/naive", "--timeout", 0.3, status=1)
        self.assertEqual(named["serial/naive"]["status"], "timeout")

    def test_each_lesson_has_a_top_rung_on_each_backend(self):
        lessons = json.loads(self.expect(0, "list", "--json", "-").stdout)["lessons"]
        self.assertEqual([lesson["name"] for lesson in lessons][:5],
                         ["dot", "matmul", "matmul3d", "chip", "bfs"])
        for lesson in lessons[1:]:
            for backend in ("serial/", "openmp/", "opencl/"):
                self.assertIn(backend + "tuned", lesson["variants"])

    def test_every_lesson_runs_its_default_problem(self):
        done = self.expect(0, "run", "--variant", "serial/tuned", "--repeat", 1, "--json", "-")
        results = json.loads(done.stdout)["results"]
        self.assertGreaterEqual(len({result["lesson"] for result in results}), 4)
        self.assertEqual({result["status"] for result in results}, {"pass"})

    def test_pitfalls_run_only_when_named(self):
        names = self.results(*SMALL, "--variant", "*openmp*")
        self.assertEqual(list(names), ["openmp/rows", "openmp/tuned"])

    @unittest.skipUnless(hasattr(os, "sched_getaffinity"), "needs Linux")
    def test_pinned_openmp_threads_leave_others_their_cores(self):
        path = self.write("cores.c", """
            #define _GNU_SOURCE
            #include <parlab/variant.h>
            #include <sched.h>
            static void compute(pl_job *job) {
                cpu_set_t set;
                sched_getaffinity(0, sizeof set, &set);
                pl_job_fail(job, "%d of %d", job->threads, CPU_COUNT(&set));
            }
            PL_VARIANT(.lesson = "matmul", .name = "opencl/cores", .compute = compute);""")
        results = self.results(*NAIVE, "--file", path, status=1,
                               env={"OMP_PROC_BIND": "true", "OMP_PLACES": "cores"})
        cores = len(os.sched_getaffinity(0))
        self.assertEqual(results["file/cores.c"]["message"], f"{cores} of {cores}")

    @unittest.skipUnless(os.path.exists("/proc/loadavg"), "needs Linux")
    def test_a_busy_machine_is_pointed_out(self):
        with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as rival:
            try:
                done = self.expect(0, "run", *SMALL, "--variant", "openmp/rows", "--repeat", 3,
                                   "--threads", os.cpu_count())
            finally:
                rival.kill()
        self.assertIn("Other programs were using the cores", done.stdout)

    def test_the_default_device_is_a_cpu(self):
        document = json.loads(self.expect(0, "devices", "--json", "-").stdout)
        self.assertEqual(document["devices"][document["default"]]["type"], "cpu")


class Refusals(Case):
    def test_bad_usage_names_the_cause(self):
        self.refused(["rnu"], "did you mean run")
        self.refused(["run", "matmull"], "did you mean matmul")
        self.refused(["run", "matmul", "--szie", 3], "did you mean --size")
        self.refused(["run", "matmul", "--variant", "serial/naiv"], "did you mean serial/naive")
        self.refused(["run", "matmul", "--graph", "path:3"], "run bfs")
        self.refused(["run", "--size", 3], "run dot")
        self.refused(["run", "matmul", "--size"], "needs a value")
        self.refused(["run", *SMALL, "--size", 3], "twice")
        self.refused(["run", *SMALL, "extra"], "'extra'")
        self.refused(["run", *SMALL, "--threads", 0], "--threads")
        self.refused(["run", *SMALL, "--repeat", "1x"], "--repeat")
        self.refused(["run", *SMALL, "--timeout", "nan"], "--timeout")
        self.refused(["run", *SMALL, "--device", "tpu"], "--device")
        self.refused(["run", *SMALL, "--set", "tile"], "NAME=NUMBER")
        self.refused(["run", *SMALL, "--json", "-", "--csv", "-"], "also where --json writes")
        self.refused(["run", *SMALL, "--json", self.folder / "no" / "r.json"], "cannot write")

    def test_an_output_never_replaces_an_input(self):
        path = self.folder / "a.npy"
        numpy.save(path, numpy.eye(2))
        before = path.read_bytes()
        self.refused(["run", "matmul", "--a", path, "--b", path, "--out", path], "--a reads")
        self.assertEqual(path.read_bytes(), before)

    def test_a_kernel_is_source_in_either_letter_case(self):
        kernel = self.folder / "MINE.CL"
        kernel.write_text("kernel void matmul() {}")
        done = self.expect(1, "run", *SMALL, "--file", kernel)
        self.assertIn("launch", done.stderr)
        self.refused(["run", *SMALL, "--json", kernel], "a source file's name")

    def test_a_failed_write_leaves_the_old_file(self):
        path = self.write("results.json", "old")
        done = subprocess.run(["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", PARLAB, "list", "--json",
                               path], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual(path.read_text(), "old")
        self.assertEqual(os.listdir(self.folder), ["results.json"])

    def test_without_a_driver_only_opencl_is_skipped(self):
        env = {"OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": ""}
        results = self.results(*SMALL, env=env)
        self.assertEqual(results["openmp/tuned"]["status"], "pass")
        self.assertEqual(results["opencl/tuned"]["status"], "skip")
        self.assertIn("pocl-opencl-icd", results["opencl/tuned"]["message"])
        self.expect(3, "run", *SMALL, "--variant", "opencl/*", env=env)
        self.expect(3, "devices", env=env)

    def test_an_absent_device_is_not_replaced(self):
        self.assertIn("parlab devices", self.expect(3, "run", *SMALL, "--device", 99).stderr)


class FaultyVariants(Case):
    def outcome(self, afterwards, *options, writes="1", status=1):
        path = self.write("mine.c", PRODUCT % (writes, afterwards))
        results = self.results(*NAIVE, "--file", path, *options, status=status)
        self.assertEqual(results["serial/naive"]["status"], "pass")
        mine = results["file/mine.c"]
        self.assertEqual("speedup" in mine, mine["status"] == "pass")
        return mine["status"], mine.get("message", "")

    def test_a_right_file_passes(self):
        self.assertEqual(self.outcome("", status=0), ("pass", ""))

    def test_a_wrong_output_fails(self):
        for fault in ("c[4] = NAN;", "c[4] += 0.01f;", "if (calls > 1) c[4] = 9;"):
            status, message = self.outcome(fault)
            self.assertEqual(status, "fail")
            self.assertIn("c[1][1]", message)

    def test_a_cell_left_by_another_variant_does_not_count(self):
        status, message = self.outcome("", writes="cell != 4")
        self.assertEqual(status, "fail")
        self.assertIn("c[1][1]", message)

    def test_guard_zones_catch_both_sides(self):
        self.assertIn("c[15]", self.outcome("c[m * n] += 1;")[1])
        self.assertIn("c[-1]", self.outcome("c[-1] = 0;")[1])

    def test_a_crash_is_one_row(self):
        for fault in ("abort();", "exit(0);", "*(float *)a = 1;", 'for (;;) puts("flood");'):
            self.assertEqual(self.outcome(fault)[0], "crash", fault)

    def test_a_hang_is_one_row(self):
        self.assertEqual(self.outcome("for (;;) pause();", "--timeout", 2)[0], "timeout")

    @unittest.skipUnless(os.path.isdir("/proc"), "needs /proc")
    def test_an_interrupt_leaves_nothing_behind(self):
        started = self.folder / "started"
        path = self.write("mine.c", PRODUCT % (
            "1", f'fork(); fclose(fopen("{started}", "w")); for (;;) pause();'))
        marker = f"parlab-test-{os.getpid()}"
        temporary = self.folder / "tmp"
        temporary.mkdir()
        with subprocess.Popen([PARLAB, "run", *NAIVE, "--file", path],
                              env={**os.environ, "MARKER": marker, "TMPDIR": temporary}) as parent:
            self.assertTrue(wait_until(started.exists))
            parent.send_signal(signal.SIGTERM)
        self.assertTrue(wait_until(lambda: not processes_with(marker)))
        self.assertEqual(os.listdir(temporary), [])

    def test_odd_names_stay_plain_text(self):
        path = self.write('a,"b" \033[31m.c', PRODUCT % ("1", ""))
        done = self.expect(0, "run", *NAIVE, "--file", path, "--csv", self.folder / "r.csv")
        self.assertNotIn("\033", done.stdout)
        with open(self.folder / "r.csv", newline="") as file:
            self.assertEqual(list(csv.DictReader(file))[1]["variant"], "file/" + path.name)
