# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Makes pairs of lung images whose true map is known, to choose and to judge parameters without any landmarks.

A pair is elastix's follow-up scan and a warped copy. The copy's density follows its change of volume, and each image
gets noise of its own, so that a finer grid cannot win by matching the noise.
"""

import array
import math
import random
import re
import subprocess
import zlib
from pathlib import Path

AIR = -1000
NOISE = 40
# The spacing of each random B-spline, and the spread of its control points, in mm.
WARP_SCALES = [(17, 1.0), (37, 3.5), (83, 9.0)]
TYPE_CODES = {"MET_UCHAR": "B", "MET_SHORT": "h", "MET_FLOAT": "f"}


class MetaImage:
    def __init__(self, file: Path) -> None:
        header, _, data = file.read_bytes().partition(b"ElementDataFile = LOCAL\n")
        self.fields = dict(re.findall(r"(\w+) = (.*)", header.decode()))
        is_compressed = self.fields.get("CompressedData") == "True"
        self.pixels = array.array(
            TYPE_CODES[self.fields["ElementType"]], zlib.decompress(data) if is_compressed else data
        )

    def numbers(self, key: str) -> list[float]:
        return [float(word) for word in self.fields[key].split()]

    def write_with(self, pixels: list[float], file: Path) -> None:
        """As floats, on this image's grid."""
        header = "".join(f"{key} = {self.fields[key]}\n" for key in ("NDims", "Offset", "ElementSpacing", "DimSize"))
        header += "ElementType = MET_FLOAT\nElementDataFile = LOCAL\n"
        file.write_bytes(header.encode() + array.array("f", pixels).tobytes())

    def point_at(self, offset: int) -> list[float]:
        point = []
        for side, spacing, origin in zip(*map(self.numbers, ("DimSize", "ElementSpacing", "Offset")), strict=True):
            offset, index = divmod(offset, int(side))
            point.append(origin + index * spacing)
        return point


def entries(**values: object) -> str:
    def words(value: object) -> str:
        return (
            " ".join(map(str, value))
            if isinstance(value, list)
            else f'"{value}"'
            if isinstance(value, str)
            else str(value)
        )

    return "".join(f"({key} {words(value)})\n" for key, value in values.items())


def write_warp(image: MetaImage, folder: Path, draw: random.Random) -> Path:
    """Three B-splines and an affine map in a row, which no single grid can represent. Returns the last file."""
    first, last = image.point_at(0), image.point_at(len(image.pixels) - 1)
    steps = []
    for spacing, spread in WARP_SCALES:
        sides = [math.ceil((high - low) / spacing) + 7 for low, high in zip(first, last, strict=True)]
        origin = [low - spacing * draw.uniform(2.5, 3.5) for low in first]
        grid = entries(GridSize=sides, GridIndex=[0] * 3, GridSpacing=[spacing] * 3, GridOrigin=origin)
        steps.append(("BSplineTransform", grid, [draw.gauss(0, spread) for _ in range(3 * math.prod(sides))]))
    centre = entries(CenterOfRotationPoint=[(low + high) / 2 for low, high in zip(first, last, strict=True)])
    matrix = [draw.gauss(entry % 4 == 0, 0.04) for entry in range(9)]
    steps.append(("AffineTransform", centre, matrix + [draw.gauss(0, 6) for _ in range(3)]))

    initial = "NoInitialTransform"
    for number, (kind, own_entries, parameters) in enumerate(steps):
        file = folder / f"truth{number}.txt"
        file.write_text(
            own_entries
            + entries(Transform=kind, NumberOfParameters=len(parameters), TransformParameters=parameters)
            + entries(InitialTransformParametersFileName=initial, HowToCombineTransforms="Compose")
            + entries(FixedImageDimension=3, MovingImageDimension=3, UseDirectionCosines="true", Index=[0] * 3)
            + entries(Size=[int(side) for side in image.numbers("DimSize")], Spacing=image.numbers("ElementSpacing"))
            + entries(Origin=first, ResultImageFormat="mha", ResultImagePixelType="float", DefaultPixelValue=AIR)
        )
        initial = str(file)
    return file


def make_pair(lungs: Path, folder: Path, seed: int, transformix: str) -> None:
    """Writes fixed.mha, mask.mha and moving.mha, and the corresponding points fixed.txt and moving.txt."""
    folder.mkdir(parents=True, exist_ok=True)
    draw = random.Random(seed)
    scan = MetaImage(lungs / "3DCT_lung_followup.mha")
    warp = write_warp(scan, folder, draw)

    def apply(*flags: str | Path) -> None:
        subprocess.run([transformix, "-tp", warp, "-out", folder, *flags], check=True, stdout=subprocess.DEVNULL)

    apply("-in", lungs / "3DCT_lung_followup_mask.mha")
    mask = [float(value > 0.5) for value in MetaImage(folder / "result.mha").pixels]
    apply("-in", lungs / "3DCT_lung_followup.mha", "-jac", "all")
    warped, growth = (MetaImage(folder / f"{name}.mha").pixels for name in ("result", "spatialJacobian"))
    # Air is squeezed, and tissue is not.
    denser = (
        min(AIR + (value - AIR) * factor, 0) if value < 0 else value
        for value, factor in zip(warped, growth, strict=True)
    )
    scan.write_with([value + draw.gauss(0, NOISE) for value in denser], folder / "fixed.mha")
    scan.write_with([value + draw.gauss(0, NOISE) for value in scan.pixels], folder / "moving.mha")
    scan.write_with(mask, folder / "mask.mha")

    inside = [offset for offset, value in enumerate(mask) if value]
    points = [" ".join(map(str, scan.point_at(offset))) for offset in draw.sample(inside, 1000)]
    (folder / "fixed.txt").write_text("\n".join(["point", "1000", *points, ""]))
    apply("-def", folder / "fixed.txt")
    mapped = re.findall(r"OutputPoint = \[ (.*?) \]", (folder / "outputpoints.txt").read_text())
    (folder / "moving.txt").write_text("\n".join(["point", "1000", *mapped, ""]))
