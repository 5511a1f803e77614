"""What `parlab check` promises of OpenCL beyond the samples: certainty, honesty and costs."""

import json
import os
import shutil
import unittest

import opencl_samples
from harness import OCLGRIND

CHIP = """// launch: {launch}
kernel void chip(long outer, long extent, long inner, long index, global const float *in,
                 global float *out) {{
    const long id = get_global_id(0);
    {body}
}}
"""
ELEMENT = "out[e] = in[(e / inner * extent + index) * inner + e % inner];"
STRIDING = "for (long e = id; e < outer * inner; e += get_global_size(0)) " + ELEMENT
SMALL = ("--shape", "2x3x2", "--chip", "1:1")


class Simulator(opencl_samples.Case):
    def chip(self, launch, body, **settings):
        path = self.write("mine.cl", CHIP.format(launch=launch, body=body))
        return self.check("chip", path, *SMALL, **settings)

    def costs(self, launch, body, **settings):
        report = self.chip(launch, body, **settings)
        self.assertEqual(report["verdict"], "pass", report)
        return report["costs"]

    def assert_race_always_caught(self):
        path, line = self.expanded("matmul3d", "one_term_each.cl", "LOST_UPDATES")
        for _ in range(20):
            findings = self.check("matmul3d", path, "--size", 1)["findings"]
            self.assertEqual([(found["kind"], found["line"]) for found in findings],
                             [("race", line)])

    def test_the_3d_race_is_caught_every_time(self):
        self.assert_race_always_caught()

    @unittest.skipUnless(hasattr(os, "sched_setaffinity"), "this system cannot pin a process")
    def test_the_3d_race_is_caught_every_time_on_one_core(self):
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        self.assert_race_always_caught()

    def test_adding_zeros_is_still_a_race(self):
        report = self.chip("global=64 output=zeroed",
                           "out[0] += 0.0f; if (id == 0) for (long e = 0; e < outer * inner; e++) "
                           + ELEMENT, env={"OCLGRIND_BUILD_OPTIONS": "-O3", "OCLGRIND_QUICK": "1",
                                           "OCLGRIND_INTERACTIVE": "1", "OCLGRIND_PLUGINS": "none",
                                           "OCLGRIND_GLOBAL_MEM_SIZE": "nonsense"})
        self.assertEqual([finding["kind"] for finding in report["findings"]], ["race"])

    def test_bytes_of_one_word_race_only_with_themselves(self):
        for owner, kinds in ("id", []), ("id / 2", ["race"]):
            report = self.chip("global=64 local=64",
                               f"local char marks[64]; marks[{owner}] = id;" + STRIDING)
            self.assertEqual([finding["kind"] for finding in report["findings"]], kinds)

    def test_work_items_that_each_do_the_whole_job_do_not_share_it(self):
        everything = "for (long e = 0; e < outer * inner; e++) "
        keeps_its_own = "{ float x = in[(e / inner * extent + index) * inner + e % inner];" \
                        "if (e % 16 == id) out[e] = x; }"
        reads_one_more = "float own = in[id % inner];"
        for body in everything + ELEMENT, reads_one_more + everything + keeps_its_own:
            costs = self.costs("global=16", body)
            self.assertFalse(costs["parallel"])
            self.assertIn("repeat", costs["sharing"])

    def test_work_items_that_each_do_a_whole_row_do_not_share_it(self):
        costs = self.costs("global=8,outer", "for (long e = get_global_id(1) * inner; "
                           "e < (get_global_id(1) + 1) * inner; e++) " + ELEMENT)
        self.assertFalse(costs["parallel"])
        self.assertIn("repeat", costs["sharing"])

    def test_repeats_that_run_out_of_time_fail_an_exercise(self):
        path = self.write("mine.cl", """// launch: global=n,m local=8,8
            kernel void min_plus(int m, int n, int k, global const float *a,
                                 global const float *b, global float *c) {
                for (int e = 0; e < m * n; e++) {
                    float best = INFINITY;
                    for (int i = 0; i < k; i++)
                        best = fmin(best, a[e / n * k + i] + b[i * n + e % n]);
                    c[e] = best;
                }
            }""")
        finding, = self.check("matmul-min-plus", path, "--timeout", 2)["findings"]
        self.assertEqual(finding["kind"], "budget")
        self.assertIn("repeat", finding["message"])

    def test_a_loop_that_no_case_takes_round_twice_is_noted(self):
        report = self.chip("global=16 local=16", STRIDING + "for (long i = 0; i < outer; "
                           "i += 1 << 20) barrier(CLK_LOCAL_MEM_FENCE);")
        self.assertIn("loop at line 5 round twice", "".join(report["notes"]))

    def test_a_local_counter_is_to_be_set_by_every_group(self):
        for start, words in ("", "a starting value"), ("if (id == 0) seen = 0;", "by local id"):
            finding, = self.chip("global=16 local=4", "local int seen;" + start +
                                 "barrier(CLK_LOCAL_MEM_FENCE); if (atomic_inc(&seen) == 1 << 30) "
                                 "atomic_dec(&seen);" + STRIDING)["findings"]
            self.assertIn(words, finding["advice"])

    def test_a_kernel_that_was_not_put_to_the_test_is_named(self):
        spare = STRIDING + "}\nkernel void spare(global float *out) { out[0] = get_global_id(0);"
        for launch, body, words in (("global=64", spare, "spare at line 6 was never launched"),
                                    ("global=inner/1000000", STRIDING, "as one work-item")):
            report = self.chip(launch, body)
            self.assertEqual(report["verdict"], "incomplete")
            self.assertIn(words, report["missing"][0])

    def test_a_size_that_is_too_large_to_simulate_is_not_dropped(self):
        path = self.write("mine.cl", CHIP.format(launch="global=64", body=STRIDING))
        report = self.check("chip", path, "--shape", "2000x2x4000", "--chip", "1:1", "--timeout", 2)
        self.assertEqual(report["verdict"], "incomplete")
        self.assertIn("2000x2x4000", report["missing"][0])

    def test_a_full_disk_is_no_fault_and_nothing_is_left_on_it(self):
        path = self.write("mine.cl", CHIP.format(launch="global=64", body=STRIDING))
        check = f'"$PARLAB" check chip --file "{path}" {" ".join(SMALL)} --json -'
        for variable in "TMPDIR", "XDG_CACHE_HOME":
            done = self.on_own_disk(
                "size=64k",
                f'cat /dev/zero > filler; unset POCL_CACHE_DIR; {variable}="$PWD" {check}')
            report = json.loads(done.stdout)
            self.assertEqual((report["verdict"], report["findings"]), ("incomplete", []))
            self.assertRegex(report["missing"][0], "No space left|full disk")
            self.assertNotIn("install", report["missing"][0])
        done = self.on_own_disk("size=16m", f'TMPDIR="$PWD" {check} > /dev/null; echo $?; ls -A')
        self.assertEqual(done.stdout, "0\n")

    def test_one_work_item_or_a_handful_is_not_parallel(self):
        for size, parallel in (1, False), (4, False), (64, True):
            self.assertEqual(self.costs(f"global={size}", STRIDING)["parallel"], parallel)
        alone = "if (id == 0) for (long e = 0; e < outer * inner; e++) " + ELEMENT
        self.assertIn("one work-item", self.costs("global=inner", alone)["sharing"])

    def test_vectors_and_copies_are_counted_in_any_locale(self):
        body = """local float run[256];
            for (long first = 0; first < inner; first += 256) {
                const long count = min(256L, inner - first), row = get_group_id(1);
                global float *to = out + row * inner + first;
                event_t copy = async_work_group_copy(
                    run, in + (row * extent + index) * inner + first, count, 0);
                wait_group_events(1, &copy);
                if (4 * id + 4 <= count) vstore4(vload4(id, run), id, to);
                else for (long i = 4 * id; i < count; i++) to[i] = run[i];
                barrier(CLK_LOCAL_MEM_FENCE);
            }"""
        costs = self.costs("global=64,outer local=64,1", body, env={"LC_ALL": "de_DE.UTF-8"})
        names = [f"{space}_bytes_{way}" for space in ("global", "local")
                 for way in ("read", "written")]
        self.assertEqual([costs[name] for name in names], [4, 4, 4, 4])
        self.assertEqual((costs["barriers"], costs["atomics"]), (0.5, 0))

    def test_groups_that_call_different_functions_can_be_counted(self):
        calls = "".join(f"if (id == {i}) {name}(1.0f);" for i, name in enumerate(
            "sin cos tan exp log sqrt floor ceil round trunc fabs cbrt".split()))
        costs = self.costs("global=64 local=1", calls + STRIDING)
        self.assertEqual((costs["global_bytes_read"], costs["global_bytes_written"]), (4, 4))

    def test_code_that_only_the_device_can_run_is_incomplete(self):
        report = self.chip("global=64", "\n#ifndef POCL_DEVICE_ADDRESS_BITS\n#error only PoCL\n"
                           "#endif\n" + STRIDING)
        self.assertEqual((report["verdict"], report["findings"]), ("incomplete", []))
        self.assertIn("only PoCL", report["missing"][0])

    def test_a_simulator_that_stops_is_no_finding(self):
        report = self.chip("global=64", "\n#ifndef POCL_DEVICE_ADDRESS_BITS\n__builtin_trap();\n"
                           "#endif\n" + STRIDING)
        self.assertEqual((report["verdict"], report["findings"]), ("incomplete", []))
        self.assertIn("trap instruction", report["missing"][0])

    def test_without_oclgrind_the_verdict_is_incomplete(self):
        self.take_oclgrind_from_the_path()
        for tool in "ld", "env":  # PoCL links its kernels.
            (self.folder / tool).symlink_to(shutil.which(tool))
        report = self.chip("global=64", STRIDING, env={"PATH": str(self.folder)})
        self.assertEqual(report["verdict"], "incomplete")
        self.assertIn("sudo apt install oclgrind", report["missing"][0])

    def test_a_blind_oclgrind_is_not_trusted(self):
        self.take_oclgrind_from_the_path()
        blind = self.write("oclgrind", "#!/bin/sh\n"  # It drops the options for the compiler.
                           f'shift 2; exec "{OCLGRIND}" "$@"\n')
        blind.chmod(0o755)
        report = self.chip("global=64", STRIDING,
                           env={"PATH": f"{self.folder}:{os.environ['PATH']}"})
        self.assertEqual(report["verdict"], "incomplete")
        self.assertIn("planted", report["missing"][0])
        self.assertIn("apt install", report["missing"][0])
