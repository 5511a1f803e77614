"""Debugging one case: `run` on an exercise, --show, --debug, printf, replays, and watch's keys."""

import json
import os
import shlex
import subprocess
import time

from checking import CheckCase
from harness import PARLAB, ROOT

PRODUCT = """#include <stdio.h>
void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    printf("sizes %d %d %d\\n", m, k, n);
    for (int cell = 0; cell < m * n; cell++) {
        c[cell] = n == 3 && cell == 4;
        for (int i = 0; i < k; i++)
            c[cell] += a[cell / n * k + i] * b[i * n + cell % n];
    }
}
"""
KERNEL = """// launch: global=n,m
kernel void matmul(int m, int n, int k, global const float *a, global const float *b,
                   global float *c) {
    const int cell = get_global_id(1) * n + get_global_id(0);
    if (cell == 1) printf("hello from %d\\n", cell);
    c[cell] = 0;
}
"""


class OneCase(CheckCase):
    def test_show_prints_the_numbers(self):
        a, b = self.write("a.csv", "1,2\n3,4\n"), self.write("b.csv", "1,0,2\n0,1,2\n")
        done = self.expect(1, "run", "matmul", "--file", self.write("mine.c", PRODUCT), "--a", a,
                           "--b", b, "--show")
        self.assertRegex(done.stdout, r"(?s)m = 2, n = 3, k = 2.*a\[1\] +3 +4 .*expected.*"
                                      r"c\[1\] +3 +4 +14 .*actual.*c\[1\] +3 +5\* +14 .*"
                                      r"printed:\s+sizes 2 2 3\n\nwrong: c\[1\]\[1\]")

    def test_show_prints_a_graph_and_the_wrong_part_of_a_large_array(self):
        self.assertIn("1 -> 0 2\n", self.expect(0, "run", "bfs", "--variant", "openmp/scan",
                                                "--graph", "path:3", "--show").stdout)
        late = self.write("mine.c", PRODUCT.replace("n == 3 && cell == 4", "cell == 9050"))
        done = self.expect(1, "run", "matmul", "--file", late, "--size", 100, "--show")
        self.assertRegex(done.stdout, r"c\[90\].*\d\*")
        self.assertEqual(done.stdout.count("*"), 1)
        self.assertIn("of its 10,000 elements", done.stdout)

    def test_check_shows_what_was_printed_on_the_findings_case(self):
        for name, text, words in (("mine.c", PRODUCT, "sizes "), ("mine.cl", KERNEL, "hello from")):
            done = self.expect(1, "check", "matmul", "--file", self.write(name, text), "--size",
                               "2x2x3")
            self.assertEqual(done.stdout.split("your code printed:")[1].count(words), 1)

    def test_a_replay_runs_just_its_case(self):
        mine = self.write("mine.c",
                          PRODUCT.replace("n == 3 && cell == 4", "0 * a[n == 3 ? -1 : 0]"))
        first = self.fault("out-of-bounds", "matmul", "--file", mine)
        again = self.fault("out-of-bounds", *shlex.split(first["replay"])[2:])
        for field in ("line", "message", "case", "replay"):
            self.assertEqual(again[field], first[field])
        self.check(0, "matmul", "--file", mine, "--size", "4x4x4")

    def test_an_exercise_runs_at_any_size(self):
        (starter,) = ROOT.glob("lessons/*/exercises/matmul-shared-variables/starter.c")
        results = self.results("shared-variables", "--file", starter, "--size", "7x9x11",
                               "--threads", 1)
        self.assertEqual({name: (each["status"], each["problem"])
                          for name, each in results.items()},
                         dict.fromkeys(["reference", "file/starter.c"], ("pass", "7x9x11")))
        self.refused(["run", "matmul", "--show"], "--file or --variant")
        self.refused(["run", "matmul", "--variant", "serial/naive", "--show", "--json", "-"],
                     "cannot be used")

    def test_debug_stops_in_the_students_code(self):
        for name, text, stop in (("my code.c", PRODUCT, "Breakpoint 1, matmul (m=2, n=4, k=3"),
                                 ("my code.cl", KERNEL, "2\tkernel void matmul(")):
            done = self.expect(1, "run", "matmul", "--file", self.write(name, text.replace(
                "n == 3 && ", "")), "--size", "2x3x4", "--debug", stdin="next\nprint n\ncontinue\n")
            self.assertIn(stop, done.stdout)
            self.assertRegex(done.stdout, r"(?s) = 4\n.*wrong: c\[")

    def test_debug_takes_a_rung(self):
        done = self.expect(0, "run", "chip", "--variant", "serial/runs", "--debug", stdin="quit\n")
        self.assertIn("Breakpoint 1, compute", done.stdout)

    def test_small_costs_are_rounded_for_people(self):
        done = self.expect(0, "check", "chip", "--variant", "openmp/naive")
        self.assertIn("1 barrier in 1,024 elements", " ".join(done.stdout.split()))


class Screen(CheckCase):
    def tmux(self, *words):
        return subprocess.run(["tmux", "-f", os.devnull, "-S", self.folder / "tmux", *words],
                              capture_output=True, text=True, check=True).stdout

    def press(self, key, awaited):
        self.tmux("send-keys", key)
        for _ in range(1200):
            screen = self.tmux("capture-pane", "-p")
            if awaited in screen and (awaited == "(gdb)" or "write a picture" in screen):
                return screen
            time.sleep(0.1)
        self.fail(screen)

    def test_watch_on_24_rows(self):
        work = self.folder / "work"
        self.expect(0, "init", work)
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", work,
                  shlex.join([PARLAB, "watch", "shared-variables"]))
        self.addCleanup(self.tmux, "kill-server")
        self.press("", "Edit ")
        screen = self.press("c", "Press m for")
        self.assertRegex(screen, r"race in matmul/matmul-shared-variables.c:(\d+)\n\n.*\d+ \| ")
        self.press("m", "Replay: ")
        self.press("s", "on this case")
        self.press("p", "Cure: ")
        self.press("v", "note: wrote")
        self.assertIn("A race", (work / "matmul/matmul-shared-variables.html").read_text())
        self.press("d", "(gdb)")
        self.tmux("send-keys", "C-c")
        self.press("quit\n", "Edit ")
        record = json.loads((work / ".parlab/progress.json").read_text())["exercises"]
        self.assertEqual(record["matmul-shared-variables"]["checks"], 1)
