"""parlab report: the analyses, the page's safety, and the files that it refuses."""

import json

from harness import Case
from made_up_results import slowed, sweep
from reporting import ReportCase, figures

KINDS = ["roofline", "ladder", "profile", "times", "errors", "speedup", "efficiency", "phases"]


class Report(ReportCase):
    def test_each_sentence_follows_from_the_data(self):
        found = figures(self.page(sweep()))
        self.assertEqual(list(found), KINDS)
        for kind, words in [
            ("ladder", "openmp/tuned reaches 25.0 GFLOP/s, 25.0× the speed of serial/naive."),
            ("times", "pulls clear of the fastest serial rung at 256x256x256, and stays ahead."),
            ("times", "opencl/tuned is not clearly ahead"),
            ("speedup", "On 4 threads openmp/tuned runs at 2.50× its speed on one."),
            ("speedup", "serial share at 17% to 23%, for a limit of 4.42× to 5.72×"),
            ("efficiency", "On 4 threads, each works at 60% to 65%"),
            ("roofline", "serial/tuned reaches 50% of the 20.0 GFLOP/s"),
            ("phases", "Computing is 10% of a first run"),
            ("phases", "takes 3.00× as long"),
            ("errors", "the error of serial/naive is 1.0e-05, 1,024× that of serial/tuned"),
            ("profile", "level 1 of 0 to 2, with 90 vertices: 90%"),
        ]:
            self.assertIn(words, found[kind]["says"])
        self.assertEqual(found["ladder"]["table"][2][:4],
                         ["serial/tuned", "3.36 ms", "10.0×", "10.0"])
        for kind, figure in found.items():
            texts = [t.text for t in figure["svg"].iter("{http://www.w3.org/2000/svg}text")]
            self.assertGreater(len(texts), 6, kind)
            self.assertGreater(len(figure["table"]), 1, kind)

    def test_threads_beyond_the_cores_stay_out_of_the_fit(self):
        record = sweep()
        record["machine"]["cores"] = 2
        for row in record["results"]:
            if row["threads"] == 4:
                row["seconds"] = {"median": 9, "low": 8, "high": 10, "samples": 9}
        says = figures(self.page(record))["speedup"]["says"]
        self.assertIn("serial share at 15% to 25%", says)
        self.assertIn("left out of the fit", says)

    def test_two_runs_are_faster_slower_or_too_close_to_tell(self):
        after = slowed(slowed(sweep(device="Another"), "serial/naive", 2), "serial/tuned", 0.5)
        after = slowed(after, "openmp/tuned", 1.03)
        found = figures(self.page(sweep(), after))["comparison"]
        self.assertIn("faster in 4, slower in 4 and too close to tell in 8", found["says"])
        self.assertEqual({row[0]: row[4:] for row in found["table"][1:]}, {
            "serial/naive": ["0.500×", "slower", ""],
            "serial/tuned": ["2.00×", "faster", ""],
            "openmp/tuned": ["0.971×", "too close to tell", ""],
            "opencl/tuned": ["1.00×", "too close to tell", "Test device → Another"]})

    def test_any_number_of_files_and_their_curves_overlaid(self):
        found = figures(self.page(sweep(), slowed(sweep(), "openmp/tuned", 2)))
        self.assertIn("2 files have this curve", found["overlay"]["says"])
        empty = self.write("book.json", '{"format": 1, "students": []}')
        self.expect(0, "report", *[empty] * 70, "-o", "-")

    def test_a_failure_gets_no_figure(self):
        record = sweep()
        for row in record["results"]:
            if row["variant"] == "openmp/tuned":
                row.update(status="fail", message="c[0][1] is wrong")
        found = figures(self.page(record))
        self.assertIn(["openmp/tuned", "fail: c[0][1] is wrong"], found["ladder"]["table"])
        self.assertIn("serial/tuned reaches", found["ladder"]["says"])
        self.assertNotIn("speedup", found)

    def test_names_stay_plain_text(self):
        name = "`>ran`@x_1^2\"'<b>&%sZ0Z$1\\"
        record = sweep(cpu=name + "\x01\uffff", device=name, lesson="../" + name,
                       parallel="openmp/" + name)
        record["problems"][2]["x_axis"] = name + "\n!touch ran\n"
        record["problems"][2]["family"] = "é" * 300
        self.write(".gnuplot", "!touch ran\n")
        page = self.page(record, cwd=self.folder, env={"HOME": str(self.folder)})
        self.assertEqual(sorted(p.name for p in self.folder.iterdir()), [".gnuplot", "a.json"])
        self.assertNotIn("<b>", page)
        self.assertNotIn("\x01", page)
        ladder = figures(page)["ladder"]
        self.assertIn("openmp/" + name, [element.text for element in ladder["svg"].iter()])
        self.assertIn("openmp/" + name, ladder["says"])

    def test_a_file_from_run_and_the_folder_of_charts(self):
        path, charts = self.folder / "run.json", self.folder / "for slides"
        self.expect(0, "run", "matmul", "--size", 9, "--variant", "serial/*", "--repeat", 1,
                    "--json", path)
        self.expect(0, "report", path, "-o", self.folder / "run.html", "--svg", charts)
        self.assertEqual(list(figures((self.folder / "run.html").read_text())), ["ladder"])
        self.assertIn("serial/naive", (charts / "01-ladder-matmul-9x9x9.svg").read_text())

    def test_encodings_from_windows(self):
        record = sweep(cpu="Prüfstand")
        record["results"] = record["results"][:1]
        for encoding in "utf-8-sig", "utf-16":
            path = self.folder / "a.json"
            path.write_bytes(json.dumps(record, ensure_ascii=False).encode(encoding))
            self.assertIn("Prüfstand", self.expect(0, "report", path, "-o", "-").stdout)


class Refusals(Case):
    def test_damaged_foreign_and_newer_files(self):
        good = json.dumps(sweep())
        out = self.write("old.html", "<p>old</p>")
        for text, words in [
            ("", "is empty"),
            (good[:500], "damaged at line 1"),
            ("lesson,variant\n", "not a JSON object"),
            ('{"format": 1, "verdict": "pass"}', 'no list of "results"'),
            (good.replace('"format": 1', '"format": 2'), "newer parlab"),
            (json.dumps({**sweep(), "results": []}), "no results"),
            (good.replace('"median": ', '"median": -', 1), "result 1"),
            (good.replace('"low": ', '"low": 1', 1), "outside its interval"),
            (good.replace('"pass"', '"fine"'), '"status"'),
        ]:
            self.refused(["report", self.write("bad.json", text), "-o", out], "bad.json", words)
        self.assertEqual(out.read_text(), "<p>old</p>")

    def test_results_are_never_replaced_by_the_page(self):
        path = self.write("a.json", json.dumps(sweep()))
        self.refused(["report", path, "-o", path], "an input")
        self.refused(["report", path], "-o")
        self.refused(["report", "-o", self.folder / "a.html"], "results")
        self.assertEqual(json.loads(path.read_text()), sweep())

    def test_without_gnuplot(self):
        path = self.write("a.json", json.dumps(sweep()))
        done = self.expect(3, "report", path, "-o", "-", env={"PATH": str(self.folder)})
        self.assertIn("gnuplot-nox", done.stderr)
