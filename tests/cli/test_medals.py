"""Challenges, in a workspace. The medals' ratios are set far from any speed, so none is timed."""

import json
import unittest

from harness import ROOT, Case

NAME = "chip-challenge-cpu"
SOLUTION = ROOT / f"solutions/chip/{NAME}.c"


@unittest.skipUnless(SOLUTION.exists(), "this copy has no solutions")
class Medals(Case):
    def attempt(self, *ratios):
        (path,) = self.course.glob(f"lessons/*/exercises/{NAME}/exercise.json")
        description = json.loads(path.read_text())
        for terms, ratio in zip(description["medals"].values(), ratios):
            terms["ratio"] = ratio
        description["timing"]["options"] = "--shape 2x20000 --chip 0:1"
        path.write_text(json.dumps(description))
        said = " ".join(self.expect(0, "check", NAME, cwd=self.work).stdout.split())
        progress = json.loads((self.work / ".parlab/progress.json").read_text())
        return said, progress["exercises"][NAME]

    def test_the_best_is_kept_and_the_next_step_is_named(self):
        self.course, self.work = self.copy_the_course(), self.folder / "work"
        self.expect(0, "init", self.work)
        (self.work / f"chip/{NAME}.c").write_text(SOLUTION.read_text())
        said, first = self.attempt(1e-9, 1e-9, 1e9)
        for words in "That earns silver", "It is your best", "For gold: Move", "parlab profile":
            self.assertIn(words, said)
        said, second = self.attempt(1e9, 1e9, 1e9)
        self.assertIn("That earns no medal. You keep your silver.", said)
        self.assertEqual((second["passed"], second["medal"]), (True, "silver"))
        self.assertGreaterEqual(second["best_ratio"], first["best_ratio"])
        self.assertIn("silver", self.expect(0, "progress", cwd=self.work).stdout)
