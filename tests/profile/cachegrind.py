"""Prints the misses of parlab's cache model and of Cachegrind, for the serial rungs that match."""

import json
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

BUILD = pathlib.Path(__file__).resolve().parents[2] / "build"
PARLAB = BUILD / "bin/parlab"
# Valgrind has no AVX-512 and reports other caches, and the model should see the same code.
os.environ["CCC_OVERRIDE_OPTIONS"] = "#+-mno-avx512f"
KNOBS = ["--set", "max_vector_bits=256,kc=128,nc=128"]


def output(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True,
                          check=True).stdout


def misses_by_function(path):
    misses, function = {}, None
    for line in path.read_text().splitlines():
        if line.startswith("events:"):
            columns = [line.split().index(name) for name in ("D1mr", "D1mw")]
        elif line.startswith("fn="):
            function = line[3:]
        elif line[:1].isdigit():
            misses[function] = misses.get(function, 0) + sum(int(line.split()[i]) for i in columns)
    return misses


def measured(lesson, rung, case, functions):
    """`--show` runs the code once, in the last of its workers."""
    with tempfile.TemporaryDirectory() as folder:
        output("valgrind", "--tool=cachegrind", "--cache-sim=yes", "--D1=32768,8,64",
               "--trace-children=yes", f"--cachegrind-out-file={folder}/%p", PARLAB, "run", lesson,
               "--variant", rung, *shlex.split(case), *KNOBS, "--show")
        misses = misses_by_function(max(pathlib.Path(folder).iterdir(), key=lambda p: int(p.name)))
    return sum(count for name, count in misses.items()
               if name in functions or re.match("__mem(cpy|move|set)", name))


def main():
    objects = [path for path in (BUILD / "lessons").rglob("*.o") if "harness" not in path.parts]
    functions = set(re.findall(r" [Tt] (\S+)", output("nm", *objects)))
    functions = {name for name in functions if not re.search("prepare|release|incoming", name)}
    # A worker calls memcpy and memset too, whatever it runs.
    start_up = measured("dot", "serial/naive", "--size 1", ())
    for lesson in json.loads(output(PARLAB, "list", "--json", "-"))["lessons"]:
        for rung in (name for name in lesson["variants"] if name.startswith("serial/")
                     and re.search(" ".join(sys.argv[1:]), f"{lesson['name']} {name}")):
            profile = json.loads(output(PARLAB, "profile", lesson["name"], "--variant", rung,
                                        *KNOBS, "--json", "-"))
            model = profile["counters"]["cache"]["lines_fetched"]
            real = measured(lesson["name"], rung, profile["case"], functions) - start_up
            print(f"| {lesson['name']} `{rung}` | {model:,} | {real:,} | {model / real - 1:+.1%} |",
                  flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        main()
