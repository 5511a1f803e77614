"""Runs a script of ours beside a page, in Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

from harness import Case

CHROMIUM = shutil.which("chromium")


class BrowserCase(Case):
    def ask_browser(self, probe):
        """The JSON list that a page leaves in its <pre>."""
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--allow-file-access-from-files", f"--user-data-dir={self.folder / 'profile'}",
                 "--virtual-time-budget=5000"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        done = subprocess.run(
            [CHROMIUM, *flags, "--dump-dom", self.write("probe.html", probe).as_uri()],
            capture_output=True, text=True, timeout=300, check=False)
        answer = re.search(r"<pre>(\[.*)</pre>", done.stdout, re.S)
        self.assertTrue(answer, done.stdout + done.stderr)
        return json.loads(html.unescape(answer[1]))
