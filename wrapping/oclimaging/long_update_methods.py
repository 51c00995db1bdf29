# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Methods of the classes whose update is a whole registration."""

from typing import Any


def Update(self: Any) -> None:
    """Runs the registration. Other Python threads go on meanwhile, and Ctrl-C stops it."""
    # A filter upstream may be written in Python, and would need the lock.
    self._UpdateInputs()
    self._UpdateWithoutGil()


UpdateLargestPossibleRegion = Update
