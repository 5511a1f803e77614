"""A report says only what its data supports. Each case is made up to tempt a false sentence."""

import json

from made_up_results import slowed, sweep
from reporting import ReportCase, figures


def rows(record, variant, size=None, threads=None):
    return [row for row in record["results"] if row["variant"] == variant
            and size in (None, int(row["problem"].split("x")[0]))
            and threads in (None, row["threads"])]


def with_caches(record):
    """The ladder's 768 KiB fit in level 2, and only the largest problem needs main memory."""
    for ceiling in record["ceilings"]:
        ceiling["gigabytes_per_second"] = 0.1
        ceiling["caches"] = [{"level": 1, "bytes": 1 << 15, "gigabytes_per_second": 500},
                             {"level": 2, "bytes": 1 << 20, "gigabytes_per_second": 0.3}]
    return record


class Claims(ReportCase):
    def figure(self, kind, record):
        return figures(self.page(record))[kind]

    def prepared(self, runs):
        """openmp/tuned first spends as long as so many runs of serial/tuned."""
        record = sweep()
        (rival,) = rows(record, "serial/tuned", 256)
        for row in rows(record, "openmp/tuned", 256):
            row["phases"]["prepare"] = runs * rival["seconds"]["median"]
        return record

    def test_a_speed_up_is_given_with_its_preparation_too(self):
        found = figures(self.page(self.prepared(4)))
        self.assertIn("25.0× the speed", found["ladder"]["says"])
        self.assertIn("one run takes 14.8 ms, where serial/naive takes 33.6 ms: 2.27×",
                      found["ladder"]["says"])
        self.assertEqual([row[-1] for row in found["preparation"]["table"][1:]],
                         ["–", "–", "pays from 7 runs on", "–"])
        self.assertIn("For one run, serial/tuned takes the least", found["preparation"]["says"])
        # It saves 0.6 of a run each time, so 6 runs fall short of 4 and 7 do not.
        self.assertIn("openmp/tuned pays from 7 runs on", found["preparation"]["says"])
        self.assertIn("openmp/tuned, once prepared,", found["times"]["says"])

    def test_one_run_has_no_winner_by_a_hair(self):
        self.assertIn("too close to tell from serial/tuned",
                      self.figure("preparation", self.prepared(0.59))["says"])
        self.assertNotIn("too close", self.figure("preparation", self.prepared(0.3))["says"])

    def test_a_preparation_that_saves_nothing_never_pays(self):
        for factor, words in (5, "never pays"), (2.5, "may never pay"):
            record = slowed(self.prepared(4), "openmp/tuned", factor)
            self.assertIn(f"openmp/tuned {words}", self.figure("preparation", record)["says"])

    def test_a_run_says_how_edges_are_counted(self):
        said = " ".join(self.expect(0, "run", "bfs", "--graph", "kron:8", "--variant",
                                    "serial/lists,serial/queue", "--repeat", 2).stdout.split())
        self.assertIn("Graph500's rate would be half", said)
        self.assertIn("with `prepare` one run", said)

    def test_the_roof_is_that_of_the_level_which_holds_the_data(self):
        found = self.figure("roofline", with_caches(sweep()))
        self.assertEqual([row[4:6] for row in found["table"][1:]], [
            ["level-1 cache of 32.0 KiB", "arithmetic"], ["level-2 cache of 1.0 MiB", "bandwidth"],
            ["level-2 cache of 1.0 MiB", "bandwidth"], ["main memory", "bandwidth"]])
        self.assertIn("that level-2 cache can feed", found["says"])

    def test_without_cache_roofs_small_data_is_not_blamed_on_memory(self):
        record = sweep()
        for ceiling in record["ceilings"]:
            ceiling["gigabytes_per_second"] = 0.1
        found = self.figure("roofline", record)
        self.assertNotIn("memory", found["says"])
        self.assertEqual({row[4] for row in found["table"][1:]}, {"perhaps a cache"})

    def test_a_rate_in_bytes_stands_beside_its_own_ceiling(self):
        for record, words in [(with_caches(sweep()), "fit in level-1 cache, which gave 500 GB/s"),
                              (sweep(), "may stay in a cache, for which no ceiling was measured")]:
            for row in record["results"]:
                row.update(work=4096, rate={"value": row["rate"]["value"], "unit": "GB/s"})
            self.assertIn(words, self.figure("ladder", record)["says"])

    def test_overlapping_intervals_do_not_stay_ahead(self):
        record = sweep()
        for row in rows(record, "openmp/tuned", 1024):
            row["seconds"]["high"] *= 3
        says = self.figure("times", record)["says"]
        self.assertNotIn("stays ahead", says)
        self.assertIn("serial rung at 256x256x256, but not at 1024x1024x1024", says)

    def test_no_limit_comes_from_a_speed_up_too_close_to_tell(self):
        record = sweep()
        for row in rows(record, "openmp/tuned", threads=4):
            row["seconds"]["high"] *= 3
        found = self.figure("speedup", record)
        self.assertIn("too close to tell", found["says"])
        self.assertNotIn("Amdahl", found["says"])
        self.assertFalse(any("%" in cell for row in found["table"][1:] for cell in row))

    def test_no_limit_comes_from_intervals_that_allow_none(self):
        record = sweep()
        for row in rows(record, "openmp/tuned", threads=1):
            row["seconds"]["high"] *= 2
        self.assertIn("gives no limit", self.figure("speedup", record)["says"])

    def test_few_samples_say_what_they_cover(self):
        record = sweep()
        self.assertNotIn("% sure)", self.page(record))
        for row in record["results"]:
            row["seconds"]["samples"] = 3
        self.assertIn("only 75% sure", self.page(record))

    def test_an_interval_has_enough_samples_unless_told_otherwise(self):
        for repeat, covers in ((), True), (("--repeat", 3), False):
            done = self.expect(0, "run", "dot", "--variant", "openmp/atomics", "--size", 20000000,
                               *repeat, "--json", "-")
            (result,) = json.loads(done.stdout)["results"]
            self.assertEqual(result["seconds"]["coverage"] >= 0.95, covers)

    def test_a_peer_is_named_with_its_version_kernel_and_handicap(self):
        record = sweep()
        for row in rows(record, "openmp/tuned", 256, 4):
            record["results"].insert(record["results"].index(row) + 1, {
                **row, "variant": "peer/openblas", "description":
                "OpenBLAS 0.3.21, Prescott; it runs 128-bit vectors where there are 512"})
        found = self.figure("ladder", record)
        self.assertIn("OpenBLAS 0.3.21, Prescott (held back)",
                      [part.text for part in found["svg"].iter()])
        self.assertIn("Beware of OpenBLAS 0.3.21, Prescott: it runs 128-bit", found["says"])
