"""No starter or solution uses a construct before a chapter has shown it."""

import json
import re

from harness import ROOT, Case

CALLS = (r"omp_\w+|get_\w+_(?:id|size)|get_num_groups|barrier|atomic_\w+|cl[A-Z]\w+|v(?:load|store)"
         r"|(?:float|int)\d+\b(?<!int\d\d)|as_\w+|__builtin_\w+|vector_size|kernel|global|local")


def constructs(code):
    """OpenMP's directives and clauses, and the names that OpenMP, OpenCL or gcc add to C."""
    code = re.sub(r"//.*", "", code)
    found = set(re.findall(rf"\b(?:{CALLS})", re.sub(r"\b(?:global|local|kernel)_?\w+", "", code)))
    for pragma in re.findall(r"#pragma (.*)", code):
        found.update(re.findall(r"\w+", re.sub(r"\([^()]*\)", "", pragma)))
        found.update(re.findall(r"schedule\((\w+)", pragma))
        found.update(["[:n]"] if "[:" in pragma else [])
    return found


def shown(chapter):
    """The code of a chapter, without its prose."""
    return " ".join(re.findall(r"```.*?```|`[^`\n]+`", chapter, re.S))


def untaught(code, chapters):
    text = shown(chapters)
    return {word for word in constructs(code)
            if not re.search(rf"(?<!\w){re.escape(word)}(?![a-z_])", text)
            and not (word == "[:n]" and word in text)}


class TaughtFirst(Case):
    def test_a_construct_counts_only_in_code(self):
        code = "#pragma omp for nowait schedule(dynamic)\nint i = get_local_id(0); // barrier"
        self.assertEqual(untaught(code, "`#pragma omp for schedule(static)` and nowait"),
                         {"nowait", "dynamic", "get_local_id"})

    def test_the_course(self):
        earlier, count = "", 0
        for lesson in sorted(ROOT.glob("lessons/*/")):
            chapter = (lesson / "README.md").read_text()
            for folder in lesson.glob("exercises/*/"):
                # One that the chapter sets on the way may use only what comes before that point.
                place = re.search(rf"Exercises?: .*\[{folder.name}\]", chapter)
                self.assertTrue(place or lesson.name != "00-dot", folder.name)
                self.assertIn(f"(exercises/{folder.name}/task.md)", chapter)
                read = earlier + (chapter[:place.end()] if place else chapter)
                for path in [*folder.glob("starter.*"), *ROOT.glob(f"solutions/*/{folder.name}.*")]:
                    count += 1
                    with self.subTest(str(path.relative_to(ROOT))):
                        self.assertEqual(untaught(path.read_text(), read), set())
            earlier += chapter
        self.assertGreaterEqual(count, 52)

    def test_the_warm_up_is_set_in_the_order_of_its_chapter(self):
        lesson = json.loads(self.expect(0, "list", "--json", "-").stdout)["lessons"][0]
        chapter = (ROOT / "lessons/00-dot/README.md").read_text()
        self.assertEqual(re.findall(r"\(exercises/([\w-]+)/", chapter), lesson["exercises"])
