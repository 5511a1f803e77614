"""The model of a GPU against the counters that Nsight Compute recorded in nsight.json."""

import json
import shlex

from harness import ForEach
from profiling import SAMPLES, ProfileCase, eight_counters

KERNELS = json.loads((SAMPLES / "nsight.json").read_text())
# docs/profiling.md says why: work-items compete in the first four, and the rest merge loads.
BEYOND_THE_MODEL = {"matmul3d atomics", "bfs scan, grid", "bfs scan, Kronecker", "bfs frontier",
                    "branches", "local-float4"}


class Counters(ProfileCase):
    def counters(self, kernel):
        return eight_counters(self.profile(*shlex.split(kernel["command"]), cwd=SAMPLES))

    @ForEach({each["name"]: [each] for each in KERNELS if each["name"] not in BEYOND_THE_MODEL})
    def test_exact(self, kernel):
        self.assertEqual(self.counters(kernel), kernel["as_written"])

    @ForEach({each["name"]: [each] for each in KERNELS
              if each["name"] in BEYOND_THE_MODEL and each["name"].startswith("bfs")})
    def test_a_search_loads_as_many_sectors_whoever_wins(self, kernel):
        measured = kernel["as_written"][1]
        self.assertAlmostEqual(self.counters(kernel)[1], measured, delta=0.05 * measured)
