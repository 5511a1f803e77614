"""The lessons and the manual: commands run, excerpts match their files, and links work."""

import re
import shlex
import subprocess

import pages
from harness import ROOT, Case, parlab


def drifted_line(excerpt, source):
    """The start of the first piece of an excerpt that the source lacks, or None."""
    text = "\n" + "".join(line.strip() + "\n" for line in source.splitlines())
    position = 0
    for piece in re.split(r"(?m)^// \.\.\.\n", "".join(line.strip() + "\n" for line in excerpt)):
        if piece := piece.strip("\n"):
            position = text.find(f"\n{piece}\n", position)
            if position < 0:
                return piece.splitlines()[0]
            position += len(piece) + 1
    return None


class Pages(Case):
    def blocks(self, language):
        found = [(page, block) for page in pages.PAGES for block in pages.split(page)[1]
                 if block.language == language]
        self.assertGreater(len(found), 20)
        return found

    def assert_leads_somewhere(self, page, target):
        name, _, anchor = target.partition("#")
        path = (page.parent / name).resolve() if name else page
        self.assertTrue(path.exists(), f"{page}: {target}")
        if anchor and path.suffix == ".md":
            self.assertIn(anchor, pages.anchors(path), f"{page}: {target}")

    def test_drift_is_noticed(self):
        source = "a\n  b\nc\nd\n"
        self.assertIsNone(drifted_line(["a", "b", "// ...", "d"], source))
        self.assertEqual(drifted_line(["a", "c"], source), "a")
        self.assertEqual(drifted_line(["d", "// ...", "a"], source), "a")

    def test_excerpts_match_their_files(self):
        for page, block in self.blocks("c"):
            if page.name == "task.md" or block.mark == "sketch":
                continue
            with self.subTest(f"{page}:{block.number}"):
                self.assertRegex(block.mark or "", "^excerpt: ", "say where the code is from")
                source = (ROOT / block.mark.removeprefix("excerpt: ")).read_text()
                self.assertIsNone(drifted_line(block.lines, source))

    def test_the_architecture_names_every_folder_of_common(self):
        page = (ROOT / "docs/architecture.md").read_text()
        self.assertEqual(set(re.findall(r"`common/(\w+)/`", page)),
                         {path.name for path in (ROOT / "common").iterdir() if path.is_dir()})

    def test_links_lead_somewhere(self):
        for page in pages.PAGES:
            for target in pages.links(page):
                with self.subTest(target):
                    self.assert_leads_somewhere(page, target)

    def test_the_checker_points_at_sections_that_exist(self):
        targets = {target for source in ROOT.glob("lessons/**/*.[ch]") for target in
                   re.findall(r'"((?:lessons|docs)/[^" ]*\.md[^" ]*)"', source.read_text())}
        self.assertGreater(len(targets), 4)
        for target in targets:
            with self.subTest(target):
                self.assert_leads_somewhere(ROOT / "README.md", target)

    def test_the_lessons_commands_run(self):
        for name in ("lessons", "kernels", "solutions"):
            (self.folder / name).symlink_to(ROOT / name)
        commands = {line: page for page, block in self.blocks("sh") for line in block.lines
                    if block.mark != "not run" and line.startswith("./parlab ")
                    and (page.parts[-3] == "lessons" or page.name == "commands.md")}
        self.assertGreater(len(commands), 30)
        for line, page in commands.items():
            words = shlex.split(line, comments=True)[1:]
            if words[0] == "run" and not {"--repeat", "--show"} & set(words):
                words += ["--repeat", "1"]
            allowed = {"fails": [1], "may fail": [0, 1]}.get(line.partition("# ")[2], [0])
            with self.subTest(f"{page}: {line}"):
                done = parlab(*words, cwd=self.folder)
                self.assertIn(done.returncode, allowed, done.stdout + done.stderr)

    def test_the_lessons_own_programs_build_and_run(self):
        (self.folder / "lessons").symlink_to(ROOT / "lessons")
        blocks = [block.lines for page, block in self.blocks("sh")
                  if page.parts[-3] == "lessons" and block.lines[0].startswith("gcc ")]
        self.assertGreaterEqual(len(blocks), 4)
        for lines in blocks:
            script = "\n".join(line for line in lines if not line.startswith("./parlab "))
            done = subprocess.run(["sh", "-ec", script], cwd=self.folder, capture_output=True,
                                  text=True, check=False)
            self.assertEqual((done.returncode, done.stderr, bool(done.stdout)), (0, "", True))
