# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Methods of the wrapped structures."""


def __repr__(self: object) -> str:
    members = vars(type(self)).items()
    fields = [name for name, member in members if isinstance(member, property) and name != "thisown"]
    return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in fields)})"
