"""Each starter fails for its intended reason, and each solution passes the full check."""

import json

from harness import ROOT, Case, ForEach


def exercises():
    """Each exercise's name, description, starter and solution."""
    for path in sorted(ROOT.glob("lessons/*/exercises/*/exercise.json")):
        name = path.parent.name
        (starter,) = path.parent.glob("starter.*")
        solutions = list(ROOT.glob(f"solutions/*/{name}{starter.suffix}"))
        yield name, json.loads(path.read_text()), starter, solutions


class Exercises(Case):
    def test_each_lesson_has_every_backend_and_kind(self):
        described = {name: description for name, description, _, _ in exercises()}
        self.assertGreaterEqual(len(described), 52)
        self.assertEqual({len(each["hints"]) for each in described.values()}, {3})
        for lesson in json.loads(self.expect(0, "list", "--json", "-").stdout)["lessons"][:5]:
            own = [described[name] for name in lesson["exercises"]]
            self.assertEqual(len({each["order"] for each in own}), len(own))
            self.assertEqual({each["backend"] for each in own}, {"serial", "openmp", "opencl"})
            self.assertLessEqual({"write", "fix", "cheaper"}, {each["kind"] for each in own})
            self.assertEqual([each["backend"] for each in own if "medals" in each],
                             [] if lesson["name"] == "dot" else ["openmp", "opencl"])

    @ForEach({each[0]: each[:3] for each in exercises()})
    def test_starter_fails_as_intended(self, name, description, starter):
        done = self.expect(1, "check", name, "--file", starter, "--json", "-")
        findings = json.loads(done.stdout)["findings"]
        intended = description["starter_fails"]
        self.assertEqual({finding["kind"] for finding in findings}, {intended["kind"]})
        words = " ".join(str(value) for each in findings for value in each.values())
        self.assertIn(intended["says"], words)

    @ForEach({each[0]: each for each in exercises()})
    def test_solution_passes_and_is_timed_beside_a_rung(self, name, description, _, solutions):
        if not (ROOT / "solutions").is_dir():
            self.skipTest("this copy has no solutions")
        (solution,) = solutions
        done = self.expect(0, "check", name, "--file", solution)
        if "medals" in description:
            rows = [rf"{medal} +{terms['rung']}" for medal, terms in description["medals"].items()]
        elif "timing" in description:
            rows = ["yours", description["timing"].get("rung", r"(reference|serial/naive)")]
        else:
            return
        for row in rows:
            self.assertRegex(done.stdout, rf"\n  {row} +[\d.]+ [mun]?s ")
