"""The check command: builds, replays, plug-ins, runaway code and missing detectors."""

import os
import shlex

from checking import SAMPLES, CheckCase, expand
from harness import CLANG, ROOT

SIGNATURE = "void matmul(int m, int n, int k, const float *a, const float *b, float *c)"
KERNEL = ("kernel void matmul(int m, int n, int k, global const float *a, global const float *b, "
          "global float *c)")
LESSON = ROOT / "lessons" / "01-matmul"
ONE_CASE = ("--size", "3x4x5")


class Builds(CheckCase):
    def build_error(self, name, text):
        return self.fault("build", "matmul", "--file", self.write(name, text))

    def test_a_syntax_error_has_its_line(self):
        for name, head in (("mine.c", SIGNATURE), ("mine.cl", KERNEL)):
            finding = self.build_error(name, f"// launch: global=n,m\n{head} {{\nc[0] = x;\n}}\n")
            self.assertEqual((finding["file"], finding["line"]), (str(self.folder / name), 3))
            self.assertEqual(finding["source"], "c[0] = x;")

    def test_a_wrong_signature_shows_the_right_one(self):
        for name, text, line, expected in (
            ("mine.c", "\nvoid matmul(int n, float *c) {}\n", 2, SIGNATURE),
            ("mine.c", "void product(void) {}\n", 0, SIGNATURE),
            ("mine.cl", "// launch: global=n\nkernel void matmul(int n) {}\n", 2, KERNEL),
        ):
            finding = self.build_error(name, text)
            self.assertEqual(finding["line"], line)
            self.assertIn(expected, finding["message"])

    def test_a_kernel_cannot_allocate(self):
        text = f"// launch: global=n\n{KERNEL} {{\nfloat *row = malloc(n);\n}}\n"
        self.assertIn("CSR", self.build_error("mine.cl", text)["advice"])

    def test_a_refused_launch_says_what_would_fit(self):
        path = self.write("mine.cl", f"\n// launch: global=n,m local=512,512\n{KERNEL} {{}}\n")
        finding = self.fault("launch", "matmul", "--file", path)
        self.assertEqual(finding["line"], 2)
        self.assertIn("would fit", finding["message"])

    def test_bad_usage(self):
        self.refused(["check", "matmul", "--file", self.folder / "absent.c"], "absent.c")
        self.refused(["check", "matmul", "--variant", "serial/*"], "one at a time")
        self.refused(["check", "matmul", "--variant", "serial/naive", "--size", "0"], "--size")


class Findings(CheckCase):
    def test_the_replay_command_gives_the_same_finding(self):
        text = expand(SAMPLES / "matmul" / "edge_tile_dropped.c", faulty=True)[0]
        first = self.fault("wrong-result", "matmul", "--file", self.write("it's mine.c", text))
        self.assertEqual(first["case"], "--size 21 --values integer")
        self.assertTrue(first["map"])
        again = self.fault("wrong-result", *shlex.split(first["replay"])[2:])
        self.assertEqual(again["message"].splitlines()[0], first["message"].splitlines()[0])

    def test_a_race_is_given_no_pattern_or_rule(self):
        body = "#pragma omp parallel\nc[0] = m;"
        finding = self.fault("race", "matmul", "--file",
                             self.write("mine.c", f"{SIGNATURE} {{\n{body}\n}}\n"), *ONE_CASE)
        self.assertRegex(finding["effect"], r"^The output is wrong with [^\n]*$")
        self.assertIsNone(finding["map"])

    def test_habits_that_clang_trips_over_and_the_lessons_own_name(self):
        self.check(0, "matmul3d", "--file", SAMPLES / "habits.c", *ONE_CASE)

    def test_unset_memory_is_blamed_only_when_it_is_the_codes_own(self):
        for kind, body in (
            ("wrong-result", "#pragma omp task\nc[0] = m;"),
            ("uninitialised", "float *sum = malloc(4);\n*sum += a[0] * b[0];\nc[0] = *sum;"),
            ("uninitialised", "float sum;\nc[0] = 1;\n#pragma omp atomic\nc[0] += sum;"),
        ):
            path = self.write("mine.c", f"#include <stdlib.h>\n{SIGNATURE} {{\n{body}\n}}\n")
            self.fault(kind, "matmul", "--file", path, "--size", 1)

    def test_the_tools_log_shows_only_when_asked(self):
        path = self.write("mine.c", f"{SIGNATURE} {{\nc[m * n] = 0;\n}}\n")
        arguments = ("check", "matmul", "--file", path, *ONE_CASE)
        plain = self.expect(1, *arguments).stdout
        self.assertIn("c[m * n] = 0;", plain)
        self.assertNotIn("ERROR", plain)
        self.assertIn("ERROR: AddressSanitizer", self.expect(1, *arguments, "--verbose").stdout)


class RunawayCode(CheckCase):
    def stopped(self, kind, body):
        """The finding for a function that also records its process, which must be gone."""
        record = self.folder / "processes"
        path = self.write("mine.c", f"""#include <stdio.h>
            #include <stdlib.h>
            #include <unistd.h>
            {SIGNATURE} {{
                FILE *record = fopen("{record}", "a");
                fprintf(record, "%d ", getpid());
                fclose(record);
                {body}
            }}""")
        finding = self.fault(kind, "matmul", "--file", path, "--timeout", 1)
        for process in set(record.read_text().split()):
            self.assertRaises(ProcessLookupError, os.kill, int(process), 0)
        return finding

    def test_endless_printing(self):
        self.assertEqual(self.stopped("timeout", 'for (;;) printf("row %d\\n", m);')["line"], 8)

    def test_a_flood_that_would_end(self):
        body = 'for (int i = 0; i < 20; i++) fprintf(stderr, "%1000000d", i);'
        self.assertIn("printing more than", self.stopped("timeout", body)["message"])

    def test_an_abort(self):
        self.assertEqual(self.stopped("crash", "abort();")["line"], 8)

    def test_an_exit(self):
        self.assertIn("exited", self.stopped("crash", "exit(0);")["message"])


class PlugIns(CheckCase):
    def copy(self, name, old="", new=""):
        text = (LESSON / name).read_text()
        self.assertIn(old, text)
        return self.write("mine.c", text.replace(old, new))

    def test_a_plug_in_gets_the_detectors(self):
        path = self.copy("openmp/1_rows.c", "c[row * n + col] +=", "c[col] +=")
        self.fault("race", "matmul", "--file", path, *ONE_CASE)

    def test_a_copy_of_a_tuned_rung_is_linked_with_its_parts(self):
        path = self.copy("openmp/2_tuned.c", ", .forms = matmul_plan_forms")
        self.check(0, "matmul", "--file", path, *ONE_CASE)

    def test_each_form_of_a_plug_in_is_checked(self):
        path = self.write("mine.c", """#include <parlab/variant.h>
            #include "matmul.h"
            static void compute(pl_job *job) {
                const matmul_view p = matmul_view_of(job->problem);
                for (int64_t row = pl_knob(job, "first", 0); row < p.m; row++) {
                    for (int64_t col = 0; col < p.n; col++) {
                        p.c[row * p.n + col] = 0;
                        for (int64_t i = 0; i < p.k; i++) {
                            p.c[row * p.n + col] += matmul_a(&p, row, i) * matmul_b(&p, i, col);
                        }
                    }
                }
            }
            static const char *const forms[] = {"first=1", NULL};
            PL_VARIANT(.lesson = "matmul", .name = "serial/mine", .compute = compute,
                       .forms = forms);""")
        finding = self.fault("wrong-result", "matmul", "--file", path, *ONE_CASE)
        self.assertEqual(finding["knobs"], "first=1")

    def test_a_memory_fault_on_the_host_side_of_a_kernel(self):
        path = self.copy("opencl/1_naive.c", "i < BUFFERS; i++", "i <= BUFFERS; i++")
        finding = self.fault("out-of-bounds", "matmul", "--file", path, *ONE_CASE)
        self.assertIn("s->buffers[i]", finding["source"])

    def test_a_kernel_built_on_every_run_is_noted(self):
        launch = "// OpenCL 1.2 wants a whole number of groups in each dimension."
        path = self.copy("opencl/1_naive.c", launch,
                         "state again = *s; build_program(job, &again, pl_cl_device(job)->id);")
        notes = self.check(0, "matmul", "--file", path)["notes"]
        self.assertIn("build it once", " ".join(notes))

    def test_a_kernel_left_in_the_queue_is_noted(self):
        for wait, noted in (("clFinish(s->queue)", False), ("clFlush(s->queue)", True)):
            path = self.copy("opencl/1_naive.c", "clFinish(s->queue)", wait)
            notes = self.check(0, "matmul", "--file", path, *ONE_CASE)["notes"]
            self.assertEqual(any("still queued" in note for note in notes), noted, notes)
            self.assertNotIn("build it once", " ".join(notes))


class Detectors(CheckCase):
    ARGUMENTS = ("matmul", "--variant", "openmp/rows", *ONE_CASE)

    def incomplete(self, clang):
        environment = {"PARLAB_CLANG": str(clang), "XDG_CACHE_HOME": str(self.folder)}
        report = self.check(3, *self.ARGUMENTS, env=environment)
        self.assertEqual(report["verdict"], "incomplete")
        self.assertIn("parlab doctor", report["missing"][0])
        return " ".join(report["missing"])

    def test_without_clang(self):
        self.assertIn("clang was not found", self.incomplete(self.folder / "absent"))

    def test_a_detector_that_sees_nothing_is_not_trusted(self):
        blind = self.write("clang", f'#!/bin/sh\nexec {CLANG} "$@" -fno-sanitize=address\n')
        blind.chmod(0o755)
        self.assertIn("AddressSanitizer could not run", self.incomplete(blind))

    def test_a_cache_that_cannot_be_written(self):
        blocked = self.write("file", "")
        self.check(0, "matmul", "--file", SAMPLES / "correct" / "parallel_taskloop.c", *ONE_CASE,
                   env={"XDG_CACHE_HOME": str(blocked)})
