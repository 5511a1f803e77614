"""The page of `parlab profile`, as Chromium runs it."""

import unittest

from browser import CHROMIUM, BrowserCase
from profiling import SAMPLES

# Every page goes through this, and then through the `steps` of its test.
PROBE = """<!DOCTYPE html>
<iframe src="page.html" width="1280" height="720"></iframe>
<script>
onload = async () => {
  const frame = document.querySelector("iframe"), page = frame.contentDocument, said = [];
  const at = selector => page.querySelector(selector);
  const say = selector => said.push([...page.querySelectorAll(selector)].map(e => e.textContent)
                                                                        .join("|"));
  const press = key => page.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const choose = (id, value) => { at(id).value = value; at(id).dispatchEvent(new Event("input")); };
  const step = () => Number(at("#time").value);
  const facts = {errors: []};
  frame.contentWindow.onerror = message => facts.errors.push(message);
  frame.contentWindow.HTMLAnchorElement.prototype.click = function () {
    const saved = new DOMParser().parseFromString(decodeURIComponent(this.href.replace(/.*?,/, "")),
                                                  "image/svg+xml");
    facts.saves = !saved.querySelector("parsererror") && saved.querySelectorAll("path").length > 3;
  };
  const ground = () => at("#stage rect").getAttribute("fill");
  const light = ground();
  press("t");
  facts.themes = new Set([light, ground()]).size;
  press("Home"); press("ArrowRight"); press("ArrowRight"); press("ArrowLeft");
  facts.stepped = step();
  press(" ");
  await new Promise(done => setTimeout(done, 500));
  facts.plays = step() > 1;
  if (at("#play").textContent === "Pause") press(" ");
  press("s");
  const edge = at("#stage svg").getBoundingClientRect();
  facts.clipped = [...page.querySelectorAll("#stage text")].filter(
      text => text.getBoundingClientRect().right > edge.right + 1).map(text => text.textContent);
  facts.overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  facts.active = page.querySelectorAll("script, [src], link, [onerror]").length;
  facts.fetched = frame.contentWindow.performance.getEntriesByType("resource").length;
  facts.lines = page.querySelectorAll("#source .now").length > 0;
  STEPS
  document.body.innerHTML = "<pre></pre>";
  document.querySelector("pre").textContent = JSON.stringify([facts, said]);
};
</script>"""


@unittest.skipUnless(CHROMIUM, "Chromium or gnuplot is not installed")
class Picture(BrowserCase):
    def look(self, arguments, steps, status=0):
        self.expect(status, "profile", *arguments, "-o", self.folder / "page.html")
        facts, said = self.ask_browser(PROBE.replace("STEPS", steps))
        self.assertEqual(facts, {"errors": [], "themes": 2, "stepped": 1, "plays": True,
                                 "saves": True, "clipped": [], "overflow": 0, "active": 1,
                                 "fetched": 0, "lines": True})
        return said

    def test_a_cell_and_a_warp_of_a_kernel(self):
        cell, stage = self.look(["matmul", "--file", SAMPLES / "advice/matmul.bank-conflict.cl",
                                 "--size", "8x2x32"], """
            choose("#array", [...at("#array").options].find(o => o.text === "c").value);
            choose("#element", 35); say("#cell h2, #cell td");
            choose("#warp", "warp 1 of group 0"); press("Home"); press("ArrowRight");
            say("#stage text");""")
        self.assertEqual(cell, "c[1][3]: 0 reads and 1 write|■|work-item (3,1)|writes|line 21")
        self.assertIn("warp 1 of group 0 writes columns", stage)
        self.assertIn("32 turns at the 32 banks", stage)

    def test_a_race(self):
        race, cell, stage = self.look(
            ["matmul3d", "--variant", "pitfall/openmp-lost-updates"],
            'say("#race text"); say("#cell h2"); say("#stage text");', status=1)
        self.assertRegex(race, r"A is thread \d, which writes (c\S+) at line 15.*B is thread \d, "
                               r"which reads \1 .*A reads 5\|5\|B reads 5.*One update is lost")
        self.assertIn(cell.split(":")[0] + " at line", race)
        self.assertIn("thread 3|works|waits", stage)

    def test_a_search_goes_level_by_level(self):
        counts = self.look(["bfs", "--variant", "opencl/scan", "--graph", "grid:3x3",
                            "--source", 0],
                           """press("Home");
            const blank = at("#stage circle:last-of-type").getAttribute("fill");
            for (let level = 1; level <= 4; level++) {
              press("]");
              said.push(page.querySelectorAll(`#stage circle:not([fill="${blank}"])`).length);
            }""")
        self.assertEqual(counts, [3, 6, 8, 9])

    def test_a_long_run_is_cut_and_text_stays_text(self):
        hostile = "</script></div><img src=x onerror=alert(1)><!-- &amp; \x1b"
        mine = self.write("<b>&.c", f"""#include <stdint.h>
            void chip(int64_t outer, int64_t extent, int64_t inner, int64_t index, const float *in,
                      float *out) {{
                for (int64_t i = 0; i < inner; i++) out[i] = in[i]; /* {hostile} */
            }}""")
        left_out, source, title = self.look(
            ["chip", "--file", mine, "--shape", "1x1x50000", "--chip", "1:0"],
            'say("#left-out li"); say("#source td"); say("h1");')
        self.assertIn("makes 100,000 accesses, and only the first 60,000", left_out)
        self.assertIn("first 4,096 cells are drawn of in, out", left_out)
        self.assertIn(hostile, source)
        self.assertEqual(title, str(mine))
