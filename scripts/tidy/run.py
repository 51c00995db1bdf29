#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs clang-tidy on the .cxx files among FILE..., and on the project's headers that they include.

usage: run.py BUILD_DIR JOBS FILE...

Nearly all of clang-tidy's time goes on ITK's headers and their instantiations. Files with the same flags are
therefore checked as one translation unit, which pays that once.
"""

import collections
import concurrent.futures
import json
import math
import re
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LARGEST_GROUP = 16


def make_groups(build: Path, sources: list[Path]) -> list[list[Path]]:
    commands = json.loads((build / "compile_commands.json").read_text())
    flags = {Path(entry["file"]).resolve(): entry["command"].rpartition(" -o ")[0] for entry in commands}
    alike: dict[str, list[Path]] = collections.defaultdict(list)
    for source in sources:
        # clang-tidy borrows a neighbour's flags for a file that this build does not compile.
        alike[flags.get(source, str(source))].append(source)

    groups = []
    for files in alike.values():
        # A translation unit has room for one main().
        programs = [path for path in files if re.search(rb"^main\(", path.read_bytes(), re.MULTILINE)]
        groups += [[program] for program in programs[1:]]
        rest = [path for path in files if path not in programs[1:]]
        size = math.ceil(len(rest) / math.ceil(len(rest) / LARGEST_GROUP))
        groups += [rest[start : start + size] for start in range(0, len(rest), size)]
    return sorted(groups, key=len, reverse=True)


def check(build: Path, group: list[Path]) -> bool:
    """Prints the findings, and returns whether there were none."""
    root = re.sub(r"[][(){}.*+?^$|\\]", r"\\\g<0>", str(ROOT))
    command = [
        "clang-tidy",
        "--quiet",
        f"-p={build}",
        f"--header-filter=^{root}/(apps|benchmark|examples|include|src|test)/",
        # Warnings are the compiler's job, and in a group one file's names would shadow another's.
        "--extra-arg=-w",
        "--checks=-bugprone-suspicious-include",
        # A template's body is then read only if it is used, and most of ITK's are not.
        "--extra-arg=-fdelayed-template-parsing",
        *(f"--extra-arg=-include{path}" for path in [HERE / "ItkUnderClang.h", *group[:-1]]),
        str(group[-1]),
    ]
    start = time.monotonic()
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    title = f"clang-tidy: {time.monotonic() - start:.0f} s for {' '.join(path.name for path in group)}"

    # Two files may give one private name to different things.
    clash = re.search(r".*\[clang-diagnostic-error\]", result.stdout)
    if clash and len(group) > 1:
        print(f"{title}; checking each half, because together: {clash[0]}", flush=True)
        middle = len(group) // 2
        outcomes = [check(build, half) for half in (group[:middle], group[middle:])]
        return all(outcomes)
    print(title if result.returncode == 0 else f"{title}\n{result.stdout}", flush=True)
    return result.returncode == 0


def main(build: str, jobs: str, *files: str) -> int:
    folder = Path(build)
    sources = [Path(name).resolve() for name in files if name.endswith(".cxx")]
    with concurrent.futures.ThreadPoolExecutor(int(jobs)) as pool:
        passed = list(pool.map(lambda group: check(folder, group), make_groups(folder, sources)))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
