"""`parlab profile`: counts that can be worked out by hand, and advice on the right line."""

import json

import pages
from harness import ROOT, ForEach
from profiling import SAMPLES, ProfileCase, eight_counters

SPIN = "static float spin(int n) { float x = 1; while (n-- > 0) x = x * 0.5f + 1; return x; }"


def of_array(profile, name):
    (array,) = (each for each in profile["arrays"] if each["name"] == name)
    return array["counters"]


class Advice(ProfileCase):
    @ForEach({path.name: [path] for path in sorted((SAMPLES / "advice").iterdir())})
    def test_a_sample_gets_it_and_its_twin_does_not(self, path):
        lesson, kind = path.name.split(".")[:2]
        lines = path.read_text().splitlines()
        marked = [number for number, line in enumerate(lines, 1) if line.endswith("// Here.")]
        first = self.profile(lesson, "--file", path)["advice"][0]
        # With no mark, it is the launch line.
        self.assertEqual((first["kind"], [first["line"]]), (kind, marked or [2]))
        page, _, anchor = first["reading"].partition("#")
        self.assertIn(anchor, pages.anchors(ROOT / page))
        twin = self.write("twin" + path.suffix, "\n".join(["#define CURED 1", *lines[1:]]))
        self.assertNotIn(kind, [a["kind"] for a in self.profile(lesson, "--file", twin)["advice"]])

    def test_good_code_gets_none(self):
        for rung in ("serial/blocked", "opencl/local-tiles"):
            self.assertIn("Nothing stands out", self.expect(0, "profile", "matmul", "--variant",
                                                            rung).stdout)

    def test_the_source_is_shown_with_its_counts(self):
        done = self.expect(0, "profile", "matmul", "--file",
                           SAMPLES / "advice/matmul.uncoalesced.cl")
        self.assertRegex(done.stdout, r"\d+% +16\.5 +10 > +sum \+= a\[")
        self.assertIn("In `a`, the lanes of a warp are 128 bytes apart", done.stdout)
        self.assertIn("Cure: ", done.stdout)


class Kernels(ProfileCase):
    def test_a_wider_warp_makes_half_the_requests(self):
        self.assertEqual(eight_counters(self.chip(""))[:4], [2, 8, 2, 8])
        self.assertEqual(eight_counters(self.chip("", "--warp", 64))[:4], [1, 8, 1, 8])

    def test_lanes_meet_again_in_each_round_of_a_loop(self):
        # Half of the lanes load in each of four rounds. No lane loads more than twice.
        for body in ("for (int r = 0; r < 4; r++) if ((i + r) % 2) out[i] = in[i];",
                     "int r = 0; while (r++ < 4) { if ((i + r) % 2) continue; out[i] = in[i]; }"):
            self.assertEqual(eight_counters(self.chip(body))[0], 2 * 4 + 2, body)

    def test_a_function_is_entered_once_from_each_branch(self):
        profile = self.chip("if (i % 2) out[i] = get(in, i); else out[i] = -get(in, i);",
                            before="float get(global const float *a, int i) { return a[i]; }")
        self.assertEqual(eight_counters(profile)[0], 2 * 2 + 2)
        self.assertGreater(profile["metrics"]["idle_lanes"], 0.25)

    def test_constant_memory_and_private_arrays_make_no_requests(self):
        profile = self.chip("float own[3] = {1, 2, 3}; out[i] = own[i % 3] + table[i % 2];",
                            before="constant float table[] = {4, 5};")
        self.assertEqual(eight_counters(profile)[:4], [2, 8, 4, 16])

    def test_an_asynchronous_copy_is_dealt_out_to_the_group(self):
        profile = self.chip("local float s[64]; event_t e = async_work_group_copy(s, in, 64, 0);"
                            "wait_group_events(1, &e);")
        self.assertEqual(eight_counters(profile), [4, 16, 2, 8, 0, 0, 2, 2])

    def test_a_stride_is_seen_where_threads_take_turns(self):
        path = self.write("mine.c", """
            void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
                for (int cell = 0; cell < m * n; cell++) {
                    c[cell] = 0;
                    #pragma omp parallel for
                    for (int i = 0; i < k; i++)
                        #pragma omp critical
                        c[cell] += a[cell / n * k + i] * b[i * n + cell % n];
                }
            }""")
        advice = self.profile("matmul3d", "--file", path, "--size", "2x4096x16")["advice"]
        self.assertIn("Each access is 64 bytes from the last", str(advice))

    def test_a_loop_that_loads_through_a_helper_is_written_in_vectors(self):
        loops = self.profile("matmul", "--variant", "serial/packed")["loops"]
        self.assertEqual(max(loops, key=lambda loop: loop["share"])["state"], "written-in-vectors")

    def test_atomics_and_occupancy(self):
        profile = self.chip("local int bins[12000]; atomic_xchg(&bins[i % 4], i);")
        self.assertEqual(profile["counters"]["atomic"],
                         {"operations": 64, "collisions": 56, "addresses": 4})
        self.assertEqual(profile["kernels"], [
            {"name": "chip", "launches": 1, "group": [64, 1, 1], "local_bytes": 48000,
             "occupancy": 0.125, "limit": "local memory"}])

    def test_every_level_of_a_search_counts(self):
        profile = self.profile("bfs", "--variant", "opencl/scan", "--graph", "path:9",
                               "--source", 0)
        self.assertEqual(profile["kernels"][0]["launches"], 9)
        self.assertEqual(of_array(profile, "parent")["global_store"]["sectors"], 8)


class Host(ProfileCase):
    def test_misses_follow_the_cache(self):
        # 16 KiB of `in` is read three times. The copy then takes it and `out`.
        body = "volatile float x; for (int r = 0; r < 3; r++) " \
               "for (int i = 0; i < inner; i += 16) " \
               "x = in[i];"
        self.assertEqual(of_array(self.host(body), "in")["cache"]["lines_fetched"], 256)
        small = of_array(self.host(body, "--cache", 8), "in")["cache"]
        self.assertEqual([small[key] for key in ("lines_fetched", "lines_refetched", "bytes_used")],
                         [1024, 768, 768 * 4 + 256 * 64])

    @ForEach({"stack": ["float sums[4] = {0};", ""], "global": ["", "float sums[4];"],
              "heap": ["float *sums = calloc(4, sizeof *sums);", ""]})
    def test_false_sharing_is_put_down_to_its_variable(self, local, outside):
        profile = self.host(local + """
            #pragma omp parallel for
            for (int i = 0; i < inner; i++) sums[omp_get_thread_num()] += in[i];""", before=outside)
        self.assertGreater(of_array(profile, "sums")["sharing"]["false_transfers"], 2048)
        self.assertEqual(of_array(profile, "in")["sharing"]["false_transfers"], 0)
        self.assertIn("`sums`", profile["advice"][0]["message"])

    @ForEach({"static": ["static", 2.2, 2.4], "dynamic": ["dynamic", 3.7, 4],
              "cyclic": ["static, 1", 3.7, 4]})
    def test_a_schedule_decides_the_speed_up(self, schedule, least, most):
        # The last quarter of a triangle is 7/16 of it.
        profile = self.host(f"""
            #pragma omp parallel for schedule({schedule})
            for (int i = 0; i < 128; i++) out[i * 16] = spin(20 * i);""", before=SPIN)
        self.assertTrue(least < profile["speedup"] < most, profile["thread_work"])

    def test_tasks_are_shared_out_as_far_as_they_may_be(self):
        tree = SPIN + """
            static void tree(int depth) {
                if (depth == 0) { spin(5000); return; }
                #pragma omp task
                tree(depth - 1);
                #pragma omp task
                tree(depth - 1);
                #pragma omp taskwait
            }"""
        team = "\n#pragma omp parallel\n#pragma omp single\n"
        self.assertGreater(self.host(team + "tree(5);", before=tree)["speedup"], 3.5)
        chains = self.host(team + """for (int i = 0; i < 32; i++) {
            #pragma omp task depend(inout : out[i % 2])
            spin(5000); }""", before=SPIN)
        self.assertAlmostEqual(chains["speedup"], 2, delta=0.1)

    def test_amdahls_law(self):
        profile = self.host("""spin(50000);
            #pragma omp parallel for
            for (int i = 0; i < 8; i++) spin(25000);""", "--threads", 8, before=SPIN)
        self.assertAlmostEqual(profile["metrics"]["serial_share"], 0.2, delta=0.01)
        self.assertAlmostEqual(profile["speedup"], 1 / (0.2 + 0.8 / 8), delta=0.05)

    def test_the_counts_depend_on_nothing_around_them(self):
        arguments = ["bfs", "--variant", "openmp/frontier", "--graph", "kron:10"]
        self.assertEqual(self.profile(*arguments), self.profile(
            *arguments, env={"OMP_NUM_THREADS": "7", "PADDING": "x" * 1234}, cwd=self.folder))


class Limits(ProfileCase):
    def test_bad_requests(self):
        naive = ["profile", "matmul", "--variant", "opencl/naive"]
        self.refused([*naive, "--size", 1024], "smaller case", "--timeout")
        self.refused([*naive, "--warp", 16], "32 or 64")
        self.refused([*naive, "--cache", 48], "power of two")
        self.refused(["profile", "matmul"], "--file or --variant")
        self.refused(["profile", "--file", "mine.c"], "which lesson or exercise")

    def test_code_that_fails(self):
        start = "void matmul(int m, int n, int k, const float *a, const float *b, float *c) {"
        for body, words in (("oops }", "build in"), ("c[-100000] = 0; }", "parlab check")):
            done = self.expect(1, "profile", "matmul", "--file", self.write("mine.c", start + body))
            self.assertIn(words, done.stderr)
        wrong = self.profile("matmul", "--file", self.write("mine.c", start + "}"), status=1)
        self.assertIn("never written", wrong["wrong"])


class Budgets(ProfileCase):
    def test_an_exercise_can_set_one_on_a_metric(self):
        folder = self.folder / "lessons/01-matmul/exercises/tidy"
        folder.mkdir(parents=True)
        sample = SAMPLES / "advice/matmul.uncoalesced.cl"
        (folder / "starter.cl").write_text(sample.read_text())
        (folder / "task.md").write_text("# Tidy\n")
        (folder / "exercise.json").write_text(json.dumps(
            {"format": 1, "title": "Tidy", "backend": "opencl",
             "budget": {"sectors_per_request": 4}}))
        check = ["check", "tidy", "--course", self.folder, "--json", "-", "--file"]
        (finding,) = json.loads(self.expect(1, *check, sample).stdout)["findings"]
        self.assertEqual((finding["kind"], finding["line"]), ("budget", 10))
        self.assertIn("and the budget is 4", finding["message"])
        self.expect(0, *check, self.write("cured.cl", sample.read_text().replace("D 0", "D 1", 1)))
