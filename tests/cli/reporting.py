"""What the tests of `parlab report` share."""

import html
import json
import re
import shutil
import unittest
import urllib.parse
import xml.etree.ElementTree as xml

from harness import Case


def figures(page):
    """Each kind of figure's first sentence block, saved SVG and table."""
    found = {}
    for kind, body in re.findall(r'<figure class="(\w+)"(.*?)</figure>', page, re.S):
        link = re.search(r'href="data:image/svg\+xml,([^"]*)"', body)
        found.setdefault(kind, {
            "says": html.unescape(re.search(r'class="finding">(.*?)</p>', body)[1]),
            "svg": link and xml.fromstring(urllib.parse.unquote_to_bytes(link[1])),
            "table": [list(map(html.unescape, re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row)))
                      for row in re.findall(r"<tr>(.*?)</tr>", body)]})
    return found


@unittest.skipUnless(shutil.which("gnuplot"), "gnuplot is not installed")
class ReportCase(Case):
    def page(self, *records, **options):
        paths = [self.write(f"{name}.json", json.dumps(r)) for name, r in zip("ab", records)]
        return self.expect(0, "report", *paths, "-o", "-", **options).stdout
