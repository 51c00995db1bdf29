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
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LARGEST_GROUP = 32
BUILD_ONLY = re.compile(
    r" (-O\d|-Winvalid-pch|-fpch-preprocess|--param=\S+|-include (\S*|\"[^\"]*)/cmake_pch\.hxx\"?)(?= )"
)
# A finding or a compiler's error, with the notes that follow it.
DIAGNOSTIC = re.compile(
    r"^(/[^:\n]+):\d+:\d+: (?:error|warning): (.*)((?:\n(?!/\S+: (?:error|warning): ).*)*)", re.MULTILINE
)


def write_commands(build: Path, folder: Path) -> dict[Path, str]:
    """Copies the build's commands without optimisation and precompiled headers, and returns each source's flags."""
    commands = json.loads((build / "compile_commands.json").read_text())
    for entry in commands:
        entry["command"] = BUILD_ONLY.sub("", entry["command"])
    (folder / "compile_commands.json").write_text(json.dumps(commands))
    return {Path(entry["file"]).resolve(): entry["command"].rpartition(" -o ")[0] for entry in commands}


def make_groups(flags: dict[Path, str], sources: list[Path]) -> list[list[Path]]:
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


def find_clashing(group: list[Path], output: str) -> list[Path] | None:
    """The sources that caused all the diagnostics, or None if that is unclear or the other sources have findings."""
    texts = {path: path.read_text() for path in group}
    clashing, blamed = set(), set()
    for name, message, notes in DIAGNOSTIC.findall(output):
        file = Path(name)
        sources = [file] if file in group else []
        if not sources and file.suffix == ".cl":
            sources = [path for path in group if f'{file.name}"' in texts[path]]
        sources = sources or [path for path in group if f"{path}:" in notes]
        if not sources:
            return None
        blamed.update(sources)
        if message.endswith("[clang-diagnostic-error]"):
            clashing.update(sources)
    return sorted(clashing) if blamed == clashing and 0 < len(clashing) < len(group) else None


def check(commands: Path, group: list[Path]) -> bool:
    """Prints the findings, and returns whether there were none."""
    root = re.sub(r"[][(){}.*+?^$|\\]", r"\\\g<0>", str(ROOT))
    command = [
        "clang-tidy",
        "--quiet",
        f"-p={commands}",
        f"--header-filter=^{root}/(apps|benchmark|examples|include|python|src|test)/",
        # Warnings are the compiler's job, and in a group one file's names would shadow another's.
        "--extra-arg=-w",
        "--extra-arg=-ferror-limit=0",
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
        # The sources that compiled have been checked in full, unless an error was fatal.
        clashing = None if "file not found" in result.stdout else find_clashing(group, result.stdout)
        middle = len(group) // 2
        parts = [clashing] if clashing else [group[:middle], group[middle:]]
        again = " ".join(path.name for path in clashing) if clashing else "each half"
        print(f"{title}; checking {again} again, because together: {clash[0]}", flush=True)
        outcomes = [check(commands, part) for part in parts]
        return all(outcomes)
    print(title if result.returncode == 0 else f"{title}\n{result.stdout}", flush=True)
    return result.returncode == 0


def main(build: str, jobs: str, *files: str) -> int:
    sources = [Path(name).resolve() for name in files if name.endswith(".cxx")]
    with tempfile.TemporaryDirectory() as folder, concurrent.futures.ThreadPoolExecutor(int(jobs)) as pool:
        groups = make_groups(write_commands(Path(build), Path(folder)), sources)
        passed = list(pool.map(lambda group: check(Path(folder), group), groups))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
