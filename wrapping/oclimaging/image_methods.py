# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Methods of OclImage. They let it pass for the Image that it derives from."""

import math
from typing import Any

import numpy as np


def _get_plain_class(self: Any) -> type:
    return type(self).__bases__[0]


# As `__class__`: ITK's functions look an image's class up in their tables, where no subclass is.
plain_class = property(_get_plain_class)


def _share_on_host(self: Any) -> Any:
    """A plain Image with the same buffer, which it keeps alive if the pixels move to the device again."""
    self.Update()
    plain = self.__class__.New()
    plain.Graft(self)
    plain.SetMetaDataDictionary(self.GetMetaDataDictionary())
    return plain


def __array__(self: Any, dtype: Any = None, copy: bool | None = None) -> Any:
    """The pixels, after a download if need be, as a view unless `dtype` or `copy` rule that out."""
    view = np.asarray(_share_on_host(self))
    return np.asarray(view, dtype) if copy is None else np.array(view, dtype, copy=copy)


def __getitem__(self: Any, key: Any) -> Any:
    """A piece of the metadata by its name, or else a slice of `numpy.asarray(self)`."""
    return self.__class__.__getitem__(self, key) if isinstance(key, str) else self.__array__()[key]


def _count_values(self: Any) -> int:
    return int(math.prod(self.shape))


size = property(_count_values)


def _refuse_array_interface(self: Any) -> None:
    raise AttributeError("An OclImage has no fixed address. Use numpy.asarray().")


# NumPy then goes on to `__array__`.
__array_interface__ = property(_refuse_array_interface)


def __buffer__(self: Any, flags: int = 0) -> memoryview:
    return memoryview(self.__array__())


def __reduce_ex__(self: Any, protocol: int) -> Any:
    """Pickles as a plain Image, which a process without a device can load."""
    return _share_on_host(self).__reduce_ex__(protocol)


def astype(self: Any, pixel_type: Any) -> Any:
    """A plain Image of the given ITK pixel type or NumPy dtype."""
    return _share_on_host(self).astype(pixel_type)
