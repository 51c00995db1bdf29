#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Replaces the tables of docs/performance.md with those that run-all printed."""

import argparse
from pathlib import Path

from tables import PAGE, find_sections


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the output of run-all")
    measured = find_sections(parser.parse_args().tables.read_text())
    page = PAGE.read_text()
    for name, old in find_sections(page).items():
        if name in measured:
            page = page.replace(old, measured[name])
        else:
            print(f"The table {name} was not measured, and stays as it is.")
    PAGE.write_text(page)


if __name__ == "__main__":
    main()
