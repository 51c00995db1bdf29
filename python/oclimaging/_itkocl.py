# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs the package's own `itkocl` on objects in memory."""

import csv
import io
import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from ._core import Error
from ._grid import Grid
from ._image import Image
from ._kinds import ImageLike, read, restore_kind, stays_on_device, to_device, write
from ._programs import find_program
from ._transform import FileStep, Transform, TransformLike
from ._zarr import is_zarr

Row = dict[str, Any]


class Command:
    """One call, with a temporary folder for what is not yet a file."""

    def __init__(self, verb: str, folder: Path) -> None:
        self.verb = verb
        self.folder = folder
        self.flags: list[str] = []
        self.names: dict[str, str] = {}

    def temporary_folder(self, name: str) -> Path:
        """An empty folder, whose files are called `name` in messages."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        self.names[folder.name] = name
        return folder

    def image_file(self, name: str, image: Grid | ImageLike | None) -> Path | None:
        """`name` is that of the argument."""
        if image is None:
            return None
        if isinstance(image, str | os.PathLike) and not is_zarr(image):
            return Path(image).absolute()
        path = self.temporary_folder(name) / "image.mha"
        write(path, Image._on(image, np.zeros(image.shape, np.uint8)) if isinstance(image, Grid) else image)
        return path

    def image_files(self, name: str, images: Sequence[ImageLike]) -> list[Path | None]:
        return [self.image_file(f"{name}[{number}]", image) for number, image in enumerate(images)]

    def add_images(self, **images: Grid | ImageLike | None) -> None:
        self.add(**{name: self.image_file(name, image) for name, image in images.items()})

    def add_transform(self, transform: TransformLike, convention: str | None) -> None:
        steps = Transform(transform, convention)._steps
        conventions = {step.convention for step in steps if isinstance(step, FileStep)} - {""}
        if len(conventions) > 1:
            raise ValueError(f"the matrices have the conventions {sorted(conventions)}; save each as .tfm first")
        self.add(convention=next(iter(conventions), None))
        for step in steps:
            self.add(transform=step.to_file(self.temporary_folder("transform")))

    def add(self, **options: Any) -> None:
        """None and False leave an option out, and True makes it a flag."""
        for name, value in options.items():
            flag = "--" + name.replace("_", "-")
            if value is True:
                self.flags.append(flag)
            elif value is not None and value is not False:
                self.flags.append(f"{flag}={','.join(map(str, value)) if np.ndim(value) else value}")

    def run(self, *files: Path | None, **options: Any) -> str:
        self.add(**options)
        arguments = [str(find_program("itkocl")), self.verb, *map(str, files), *self.flags]
        done = subprocess.run(arguments, capture_output=True, stdin=subprocess.DEVNULL)
        messages = self._name_arguments(done.stderr).splitlines()
        for message in messages:
            if message.startswith("warning: "):
                warnings.warn(message.removeprefix("warning: "), stacklevel=3)
        if done.returncode != 0:
            causes = [message.removeprefix("error: ") for message in messages if not message.startswith("warning: ")]
            raise Error("\n".join(causes) or f"itkocl {self.verb} ended with the status {done.returncode}")
        return self._name_arguments(done.stdout)

    def _name_arguments(self, output: bytes) -> str:
        """The temporary files mean nothing to the caller, and are gone by the time that a message is read."""
        text = os.fsdecode(output)
        for folder, name in self.names.items():
            text = re.sub(f"'{re.escape(str(self.folder / folder))}/[^']*'", f"`{name}`", text)
        return text


@contextmanager
def itkocl(verb: str) -> Iterator[Command]:
    with tempfile.TemporaryDirectory(prefix="oclimaging-") as folder:
        yield Command(verb, Path(folder))


def read_like(path: Path, original: ImageLike) -> ImageLike:
    return to_device(path) if stays_on_device(original) else restore_kind(read(path), original)


def _parse_cell(text: str) -> Any:
    for parse in (int, float):
        with suppress(ValueError):
            return parse(text)
    return text or None


def parse_table(text: str) -> list[Row]:
    return [{title: _parse_cell(cell) for title, cell in row.items()} for row in csv.DictReader(io.StringIO(text))]
