"""The student's loop: init, check, hint, solution, reset, progress and watch."""

import json
import os
import re
import select
import shlex
import shutil
import subprocess
import unittest

from harness import CLANG, PARLAB, ROOT, Case

FIRST = "dot-team"
SOLUTION = ROOT / "solutions" / "dot" / f"{FIRST}.c"
needs_solutions = unittest.skipUnless(SOLUTION.exists(), "this copy has no solutions")


class Workspace(Case):
    def setUp(self):
        super().setUp()
        self.work = self.folder / "my work"
        self.expect(0, "init", self.work)
        self.mine = self.work / "dot" / f"{FIRST}.c"
        self.stored = self.work / ".parlab" / "progress.json"

    def do(self, status, *arguments):
        return self.expect(status, *arguments, cwd=self.work / "matmul")

    def progress(self):
        document = json.loads(self.do(0, "progress", "--json", "-").stdout)
        return {each["name"]: each for each in document["exercises"]}

    def test_editors_get_a_command_for_each_starter(self):
        commands = json.loads((self.work / "compile_commands.json").read_text())
        self.assertEqual({command["file"] for command in commands},
                         {each["file"] for each in self.progress().values()})
        for command in (commands[0], next(c for c in commands if c["file"].endswith(".cl"))):
            # An editor reads the command with its own clang, and does not run it.
            subprocess.run([*command["arguments"], "-fsyntax-only"], executable=CLANG,
                           cwd=command["directory"], check=True)

    def test_init_again_adds_only_what_is_missing(self):
        self.mine.write_text("mine")
        (self.work / "README.md").write_text("my notes")
        self.do(0, "hint")
        gone = sorted((self.work / "bfs").glob("*.c"))[0]
        gone.unlink()
        self.assertEqual(self.progress()[gone.stem]["state"], "missing")
        before = {path: path.read_bytes() for path in self.work.rglob("*") if path.is_file()}
        self.assertIn(gone.name, self.expect(0, "init", self.work).stdout)
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual(self.progress()[gone.stem]["state"], "new")

    def test_a_released_workspace_gains_the_new_exercises_and_keeps_its_work(self):
        shutil.rmtree(self.work / "dot")
        for path in self.work.glob("matmul/matmul-vectors.*"):
            path.unlink()
        old = self.work / "matmul/matmul-transposed.c"
        old.write_text("mine")
        shutil.copy(ROOT / "tests/released/0.1.0/progress.json", self.stored)
        records = json.loads(self.stored.read_text())["exercises"]
        after = self.progress()
        self.assertEqual([after[name]["state"] for name in (FIRST, "matmul-vectors")], ["new"] * 2)
        self.assertEqual(old.read_text(), "mine")
        self.assertEqual(json.loads(self.stored.read_text())["exercises"], records)

    def test_reset_keeps_every_version(self):
        starter = self.mine.read_text()
        for version in ("one", "two", starter):
            self.mine.write_text(version)
            self.do(0, "reset", "team")
            self.assertEqual(self.mine.read_text(), starter)
        saved = [path.read_text() for path in sorted((self.work / "saved").iterdir())]
        self.assertEqual(saved, ["one", "two"])

    def test_reset_leaves_the_work_if_it_cannot_keep_a_copy(self):
        self.mine.write_text("mine")
        (self.work / "saved").write_text("in the way")
        self.do(2, "reset", FIRST)
        self.assertEqual(self.mine.read_text(), "mine")

    def test_hints_come_one_at_a_time(self):
        shown = [self.do(0, "hint").stdout.count("Hint ") for _ in range(4)]
        self.assertEqual(shown, [1, 2, 3, 3])

    def test_changes_from_many_terminals_all_count(self):
        names = list(self.progress())[:12]
        started = [subprocess.Popen([PARLAB, "hint", name], cwd=self.work,
                                    stdout=subprocess.DEVNULL) for name in names]
        self.assertEqual({process.wait() for process in started}, {0})
        after = self.progress()
        self.assertEqual([after[name]["hints"] for name in names], [1] * 12)

    def test_format_1_progress_opens_whole(self):
        record = {"passed": True, "checks": 4, "hints": 1, "solution_seen": True, "later": 1,
                  "passed_at": "2026-12-25T12:00:00Z", "passed_hash": "8d3c0f6a51be9274"}
        stored = {"format": 1, "current": FIRST, "later": [2],
                  "exercises": {FIRST: record, "retired": {"passed": True}}}
        self.stored.write_text(json.dumps(stored), encoding="utf-8-sig")
        shown = self.progress()[FIRST]
        self.assertEqual([shown[key] for key in ("state", "checks", "hints", "solution_seen")],
                         ["changed", 4, 1, True])
        self.do(0, "hint", FIRST)
        record["hints"] = 2
        self.assertEqual(json.loads(self.stored.read_text()), stored)

    def test_unreadable_progress_is_named_and_kept(self):
        for text, cause in (('{"format": 1, "exer', "damaged"), ('{"format": 9}', "newer")):
            self.stored.write_text(text)
            self.assertIn(cause, self.do(2, "hint").stderr)
            self.assertEqual(self.stored.read_text(), text)

    def test_mistakes_are_explained(self):
        self.assertIn("parlab init", self.expect(2, "progress", cwd=self.folder).stderr)
        self.assertIn(f"did you mean {FIRST}", self.do(2, "hint", "dot-taem").stderr)
        self.assertIn("could be any of", self.do(2, "reset", "matmul").stderr)
        self.refused(["init", ROOT / "new" / "work"], "inside")
        self.assertFalse((ROOT / "new").exists())

    @needs_solutions
    def test_a_solution_is_shown_and_not_put_in_place(self):
        before = self.mine.read_text()
        self.assertEqual(self.do(0, "solution", FIRST).stdout, SOLUTION.read_text())
        self.assertEqual(self.mine.read_text(), before)

    def read_until(self, process, words):
        seen = b""
        while words.encode() not in seen:
            self.assertTrue(select.select([process.stdout], [], [], 120)[0], seen)
            more = os.read(process.stdout.fileno(), 4096)
            self.assertTrue(more, seen)
            seen += more
        return seen.decode()

    @needs_solutions
    def test_watch_checks_each_save_and_moves_on(self):
        second = list(self.progress().values())[1]
        with subprocess.Popen([PARLAB, "watch"], cwd=self.work, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, bufsize=0) as watch:
            try:
                self.assertIn(f"Edit dot/{FIRST}.c", self.read_until(watch, "q quit"))
                self.mine.write_text("not C")
                self.assertIn("fail", self.read_until(watch, "q quit"))
                watch.stdin.write(b"h")
                self.assertIn("Hint 1", self.read_until(watch, "q quit"))
                self.write("renamed", SOLUTION.read_text()).rename(self.mine)
                after = self.read_until(watch, "q quit")
                self.assertIn("What you learned", after)
                self.assertIn(f"Edit {second['file']}", after)
                watch.stdin.write(b"q")
                self.assertEqual(watch.wait(60), 0)
            finally:
                watch.kill()
        self.assertEqual([self.progress()[FIRST][key] for key in ("state", "checks")],
                         ["passed", 2])


@needs_solutions
class Demands(Case):
    def refusal(self, name, suffix, change):
        (solution,) = ROOT.glob(f"solutions/*/{name}{suffix}")
        path = self.write("mine" + suffix, change(solution.read_text()))
        done = self.expect(1, "check", name, "--file", path, "--json", "-")
        (finding,) = json.loads(done.stdout)["findings"]
        self.assertEqual(finding["kind"], "budget")
        self.assertEqual(finding["reading"], "docs/checking.md#sharing-the-work")
        return f"{finding['message']} {finding['advice']}"

    def test_serial_code_does_not_pass_an_openmp_exercise(self):
        message = self.refusal("matmul-batched", ".c",
                               lambda text: text.replace("#pragma omp", "// omp"))
        self.assertIn("not shared out", message)
        self.assertIn("Put `#pragma omp parallel for`", message)

    def test_idle_threads_are_not_mistaken_for_none(self):
        message = self.refusal("matmul-batched", ".c", lambda text: re.sub(
            "#pragma omp parallel.*", "#pragma omp parallel\n#pragma omp single", text))
        self.assertIn("OpenMP is in use", message)

    def test_a_whole_program_must_print_the_right_line(self):
        right = (ROOT / "solutions/dot/dot-program.c").read_text()
        for old, new in ("i % 5", "i % 4"), ("dot = %ld", "sum %ld"), ("return 0", "return 1"):
            path = self.write("mine.c", right.replace(old, new))
            self.assertIn("fail", self.expect(1, "check", "dot-program", "--file", path).stdout)

    def test_a_misspelt_directive_is_a_fault_on_its_line(self):
        right = (ROOT / "solutions/dot/dot-for.c").read_text()
        path = self.write("mine.c", right.replace("omp parallel", "omp paralel"))
        done = self.expect(1, "check", "dot-for", "--file", path, "--json", "-")
        (finding,) = json.loads(done.stdout)["findings"]
        self.assertEqual(finding["kind"], "build")
        self.assertIn("paralel", finding["source"])

    def test_a_lock_at_every_element_does_not_stand_in_for_single(self):
        starter = (ROOT / "lessons/00-dot/exercises/dot-single/starter.c").read_text()
        path = self.write("mine.c", re.sub(r"(?m)^ +(mean|out\[i\]) = ",
                                           r"#pragma omp critical\n\g<0>", starter))
        self.assertIn("and the budget is", self.expect(1, "check", "dot-single", "--file",
                                                       path).stdout)

    def test_a_replay_names_the_exercise_and_its_case(self):
        (starter,) = ROOT.glob("lessons/*/exercises/matmul3d-lost-counts/starter.c")
        done = self.expect(1, "check", "matmul3d-lost-counts", "--file", starter, "--json", "-")
        self.assertEqual(shlex.split(json.loads(done.stdout)["findings"][0]["replay"]),
                         ["parlab", "check", "matmul3d-lost-counts", "--file", str(starter),
                          "--size", "2x5x3"])

    def test_one_work_item_does_not_pass_a_kernel_exercise(self):
        self.assertIn("not shared out", self.refusal("matmul-min-plus", ".cl", lambda _: """
            // launch: global=n,m
            kernel void min_plus(int m, int n, int k, global const float *a, global const float *b,
                                 global float *c) {
                if (get_global_id(0) != 0 || get_global_id(1) != 0) return;
                for (int cell = 0; cell < m * n; cell++) {
                    float best = INFINITY;
                    for (int i = 0; i < k; i++)
                        best = fmin(best, a[cell / n * k + i] + b[i * n + cell % n]);
                    c[cell] = best;
                }
            }"""))
