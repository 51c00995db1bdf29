# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""A bar for work that takes a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_SECONDS_WITHOUT_BAR = 1


@contextmanager
def show_progress(title: str, is_wanted: bool | None) -> Iterator[Callable[[float], None] | None]:
    """Gives the function that takes the share of the work that is done. None wants it in terminals and notebooks."""
    if is_wanted is None:
        is_wanted = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        first_drawing = time.monotonic() + _SECONDS_WITHOUT_BAR
    else:
        first_drawing = time.monotonic()
    bar: Any = None

    def report(share: float) -> None:
        nonlocal bar
        if bar is None and time.monotonic() >= first_drawing:
            from tqdm.auto import tqdm

            bar = bars.enter_context(tqdm(desc=title, total=1, leave=False, bar_format="{l_bar}{bar}| {elapsed}"))
        if bar is not None:
            bar.update(share - bar.n)

    with ExitStack() as bars:
        yield report if is_wanted else None
