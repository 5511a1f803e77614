"""The page of parlab report as Chromium lays it out, on a desktop and on a phone."""

import json
import shutil
import unittest

from browser import CHROMIUM, BrowserCase
from made_up_results import slowed, sweep

# Frames give the page an exact width, which a headless window does not.
PROBE = """<!DOCTYPE html>
<iframe src="report.html" width="1200" height="800"></iframe>
<iframe src="report.html" width="360" height="800"></iframe>
<script>
const box = element => element.getBoundingClientRect();
const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 &&
                         a.top >= b.top - 1 && a.bottom <= b.bottom + 1;

function examine(figure) {
  const shown = [...figure.querySelectorAll("svg")].filter(svg => box(svg).width > 0);
  const texts = [...shown[0].querySelectorAll("text")];
  const saved = decodeURIComponent(figure.querySelector("a[download]").href.replace(/.*?,/, ""));
  return {
    kind: figure.className,
    charts: shown.map(svg => svg.getAttribute("class")),
    smallest_text: Math.min(...texts.map(t => parseFloat(getComputedStyle(t).fontSize))) *
                   shown[0].getScreenCTM().a,
    clipped: texts.filter(t => !inside(box(t), box(shown[0]))).map(t => t.textContent),
    colliding: texts.filter(t => texts.some(u => t !== u && overlap(box(t), box(u))))
                    .map(t => t.textContent),
    table_beneath: box(figure.querySelector("table")).top >= box(shown[0]).bottom,
    saves: !new DOMParser().parseFromString(saved, "image/svg+xml").querySelector("parsererror"),
  };
}

onload = () => {
  const views = [...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument;
    const ids = [...page.querySelectorAll("[id]")].map(element => element.id);
    return {
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      active: page.querySelectorAll("script, [src], link, [onerror]").length,
      fetched: frame.contentWindow.performance.getEntriesByType("resource").length,
      repeated_ids: ids.length - new Set(ids).size,
      broken_links: [...page.querySelectorAll("nav a")].filter(a => !page.querySelector(a.hash)),
      figures: [...page.querySelectorAll("figure")].map(examine),
    };
  });
  document.body.innerHTML = "<pre></pre>";
  document.querySelector("pre").textContent = JSON.stringify(views);
};
</script>"""


@unittest.skipUnless(CHROMIUM and shutil.which("gnuplot"), "Chromium or gnuplot is not installed")
class Browser(BrowserCase):
    def test_wide_and_narrow(self):
        after = sweep(cpu="<img src=x onerror=alert(1)>" * 4, parallel="openmp/" + "LONG NAME" * 9)
        after = slowed(after, "serial/naive", 3)
        self.expect(0, "report", self.write("before.json", json.dumps(sweep())),
                    self.write("after.json", json.dumps(after)), "-o", self.folder / "report.html")
        for layout, view in zip(["wide", "narrow"], self.ask_browser(PROBE), strict=True):
            figures = view.pop("figures")
            self.assertEqual(view, {"overflow": 0, "active": 0, "fetched": 0, "repeated_ids": 0,
                                    "broken_links": []}, layout)
            self.assertEqual(len({figure["kind"] for figure in figures}), 10)
            for figure in figures:
                with self.subTest(layout=layout, kind=figure.pop("kind")):
                    self.assertGreaterEqual(figure.pop("smallest_text"), 9)
                    self.assertEqual(figure, {"charts": [layout], "clipped": [], "colliding": [],
                                              "table_beneath": True, "saves": True})
