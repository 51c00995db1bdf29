# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""The commands that the package brings."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from . import _core


def find_program(name: str) -> Path:
    return Path(_core.__file__).parent / "bin" / name


def main() -> NoReturn:
    """Turns this process into the program after which its script is named."""
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = find_program(Path(sys.argv[0]).name)
    os.execv(program, [str(program), *sys.argv[1:]])
