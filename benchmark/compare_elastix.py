#!/usr/bin/env python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Runs elastix-ocl and elastix on the same files, and prints their errors and times as a Markdown table.

Errors are measured through transformix. A run whose folder holds a result is not repeated.
"""

import argparse
import array
import dataclasses
import gzip
import json
import math
import re
import shutil
import statistics
import struct
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import known_warps

Point = list[float]
NIFTI_HEADER_BYTES = 352
PARAMETERS = Path(__file__).parent / "parameters"
OUTSIDE = -32768


@dataclasses.dataclass
class Case:
    name: str
    flags: list[str | Path]
    parameters: list[Path]
    # From the last transform file, and a folder to work in.
    measure: Callable[[Path, Path], float]
    changes: dict[str, str] = dataclasses.field(default_factory=dict)


def changed(text: str, changes: dict[str, str]) -> str:
    for key, value in changes.items():
        text = re.sub(rf"(?m)^\s*\({key}\s.*$", "", text) + f"\n({key} {value})\n"
    return text


def variance(values: Sequence[float]) -> float:
    mean = statistics.fmean(values)
    return statistics.fmean((value - mean) ** 2 for value in values)


def read_points(file: Path) -> list[Point]:
    return [[float(word) for word in line.split()] for line in file.read_text().splitlines()[2:] if line.strip()]


def write_points(file: Path, points: list[Point]) -> Path:
    file.write_text(f"point\n{len(points)}\n" + "".join(" ".join(map(str, point)) + "\n" for point in points))
    return file


def read_nifti_mask(file: Path) -> list[bool]:
    image = gzip.decompress(file.read_bytes())
    width = struct.unpack_from("<h", image, 72)[0] // 8
    first = max(int(struct.unpack_from("<f", image, 108)[0]), NIFTI_HEADER_BYTES)
    return [any(image[start : start + width]) for start in range(first, len(image), width)]


class Comparison:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.data: Path = options.data.resolve()
        self.work.mkdir(parents=True, exist_ok=True)

    def transformix(self, transform: Path, *flags: str | Path) -> None:
        # Before version 5.2, transformix looks for the earlier stages only in its working folder.
        program = shutil.which(self.options.transformix) or self.options.transformix
        words = (Path(program), "-tp", transform, *flags)
        arguments = [word.absolute() if isinstance(word, Path) else word for word in words]
        subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL, cwd=transform.parent)

    def mean_miss(self, fixed: Path, moving: Path) -> Callable[[Path, Path], float]:
        def measure(transform: Path, folder: Path) -> float:
            self.transformix(transform, "-def", fixed, "-out", folder)
            found = re.findall(r"OutputPoint = \[(.*?)\]", (folder / "outputpoints.txt").read_text())
            pairs = zip(found, read_points(moving), strict=True)
            return statistics.mean(math.dist([float(word) for word in text.split()], true) for text, true in pairs)

        return measure

    def w5(self) -> Iterator[Case]:
        folder = self.options.w5.resolve()
        yield Case(
            "W5",
            ["-f", folder / "fixed.mha", "-m", folder / "moving.mha"],
            [folder / "affine.txt", folder / "bspline.txt"],
            self.mean_miss(folder / "fixed.txt", folder / "moving.txt"),
        )

    def lung_case(self, name: str, parameters: list[Path]) -> Case:
        image = self.data / "images/lung3d/3DCT_lung"
        points = [image.with_name(f"CT_3D_lung_{side}_point_set_corrected.txt") for side in ("fixed", "moving")]
        flags: list[str | Path] = ["-f", f"{image}_baseline.mha", "-m", f"{image}_followup.mha"]
        flags += ["-fMask", f"{image}_baseline_mask.mha", "-fp", points[0], "-mp", points[1]]
        return Case(name, flags, parameters, self.mean_miss(*points))

    def lung_stages(self) -> list[Path]:
        files = self.data / "params/elastix-testing"
        usual = [files / f"parameters.3D.{stage}.ASGD.001.txt" for stage in ("NC.affine", "MI.bspline")]
        return self.options.stages or usual

    def lung(self) -> Iterator[Case]:
        yield self.lung_case("Lung", self.lung_stages())

    def rigidity(self) -> Iterator[Case]:
        """The lungs with their bones, which are what is above 200 HU, kept rigid."""
        moving = known_warps.MetaImage(self.data / "images/lung3d/3DCT_lung_followup.mha")
        bones = self.work / "bones.mha"
        moving.write_with([value > 200 for value in moving.pixels], bones)
        case = self.lung_case("Lung-rigid-bones", [self.lung_stages()[0], PARAMETERS / "lung-rigidity.txt"])
        case.changes = {"MovingRigidityImageName": f'"{bones}"'}
        yield case

    def heart(self) -> Iterator[Case]:
        """In place of an error, the variance over time that remains in the result, where every frame reaches."""

        def measure(_: Path, folder: Path) -> float:
            size = re.search(r"DimSize = .* (\d+)\n", (folder / "result.0.mhd").read_text())
            assert size
            values = array.array("f", (folder / "result.0.raw").read_bytes())
            length = len(values) // int(size[1])
            voxels = (values[voxel::length] for voxel in range(length))
            return statistics.fmean(variance(frames) for frames in voxels if OUTSIDE not in frames)

        series = self.data / "images/heart4d/img4d.nii.gz"
        flags: list[str | Path] = ["-f", series, "-m", series]
        yield Case("Heart", flags, [PARAMETERS / "heart-groupwise.txt"], measure, {"DefaultPixelValue": str(OUTSIDE)})

    def warps(self) -> Iterator[Case]:
        """Lungs under known maps, on which to choose settings."""
        for seed in (1, 2, 3):
            pair = self.work / f"warp{seed}"
            if not (pair / "moving.txt").exists():
                known_warps.make_pair(self.data / "images/lung3d", pair, seed, self.options.transformix)
            yield Case(
                f"Warp{seed}",
                ["-f", pair / "fixed.mha", "-m", pair / "moving.mha", "-fMask", pair / "mask.mha"],
                self.lung_stages(),
                self.mean_miss(pair / "fixed.txt", pair / "moving.txt"),
            )

    def presets(self) -> Iterator[Case]:
        """Each on the lungs, and from the same linear result if it deforms."""
        start = next(self.lung())
        start.name, start.parameters = "start", start.parameters[:1]
        self.run(start, "elastix", self.options.elastix, 1)
        for name in self.options.presets:
            file = self.data / "params/slicerelastix" / f"{name}.txt"
            case = self.lung_case(name, [file])
            if "BSplineTransform" in re.sub("//.*", "", file.read_text(errors="replace")):
                case.flags += ["-t0", self.work / "start/elastix-1/TransformParameters.0.txt"]
            case.changes = {"WriteResultImage": '"false"', "WriteResultImageAfterEachResolution": '"false"'}
            yield case

    def slices(self) -> Iterator[Case]:
        """The second of each pair is the first, shifted by 13 and 17 pixels."""
        images = self.data / "images/itk-slices"
        for first, ending, degrees in [
            ("ProtonDensity", ".png", 0),
            ("T1", ".png", 0),
            ("ProtonDensity", "DirectionPlus30.mhd", 30),
            ("T1", "DirectionMinus30.mhd", -30),
        ]:
            turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
            pixels = [complex(x, y) for x in range(50, 180, 20) for y in range(50, 210, 20)]
            files = []
            for side, shift in (("fixed", 0), ("moving", 13 + 17j)):
                points = [turn * (pixel + shift) for pixel in pixels]
                files.append(write_points(self.work / f"{side}{degrees}.txt", [[p.real, p.imag] for p in points]))
            fixed = images / f"Brain{first}SliceBorder20{ending}"
            yield Case(
                f"{first}-slice{degrees:+}",
                ["-f", fixed, "-m", images / f"BrainProtonDensitySliceShifted13x17y{ending}"],
                [self.data / "params/elastix-example/parameters_Rigid.txt"],
                self.mean_miss(*files),
            )

    def overlap(self, fixed_mask: Path, moving_mask: Path) -> Callable[[Path, Path], float]:
        def measure(transform: Path, folder: Path) -> float:
            nearest = folder / "nearest.txt"
            changes = {"FinalBSplineInterpolationOrder": "0", "ResultImagePixelType": '"unsigned char"'}
            nearest.write_text(changed(transform.read_text(), changes))
            self.transformix(nearest, "-in", moving_mask, "-out", folder)
            moved = [value != 0 for value in (folder / "result.raw").read_bytes()]
            brain = read_nifti_mask(fixed_mask)
            both = sum(one and other for one, other in zip(moved, brain, strict=True))
            return 2 * both / (sum(moved) + sum(brain))

        return measure

    def dice(self) -> Iterator[Case]:
        """In place of an error, the overlap of two heads' brain masks."""
        heads = {
            "ch2": [self.options.templates / f"{name}.nii.gz" for name in ("ch2", "ch2bet")],
            "T1": [
                self.data / f"images/brain3d-itk/KmeansTest_T1{name}.nii.gz" for name in ("UCharRaw", "RawSkullStrip")
            ],
        }
        for fixed, moving in (("ch2", "T1"), ("T1", "ch2")):
            yield Case(
                f"Dice-on-{fixed}",
                ["-f", heads[fixed][0], "-m", heads[moving][0]],
                [self.data / f"params/slicerelastix/Parameters_{stage}.txt" for stage in ("Affine", "BSpline")],
                self.overlap(heads[fixed][1], heads[moving][1]),
                {"WriteResultImage": '"false"'},
            )

    def run(self, case: Case, label: str, program: str, seed: int) -> list[float]:
        """The error, or NaN if the program fails, and the seconds."""
        folder = self.work / case.name / f"{label}-{seed}"
        result = folder / "result.json"
        if not result.exists():
            folder.mkdir(parents=True, exist_ok=True)
            command = [program, *case.flags, "-out", folder]
            for stage, file in enumerate(case.parameters):
                text = changed(file.read_text(errors="replace"), {**case.changes, "RandomSeed": str(seed)})
                command += ["-p", folder / f"stage{stage}.txt"]
                (folder / f"stage{stage}.txt").write_text(text)
            start = time.monotonic()
            status = subprocess.run(command, check=False, capture_output=True).returncode
            seconds = time.monotonic() - start
            last = folder / f"TransformParameters.{len(case.parameters) - 1}.txt"
            result.write_text(json.dumps([case.measure(last, folder) if status == 0 else math.nan, seconds]))
        return list(json.loads(result.read_text()))

    def summarize(self, case: Case, label: str, program: str, seeds: int) -> tuple[float, str]:
        errors, times = zip(*(self.run(case, label, program, seed + 1) for seed in range(seeds)), strict=True)
        mean = sum(errors) / seeds
        return mean, f"{mean:.4f} ({min(errors):.4f} to {max(errors):.4f}) | {statistics.median(times):.2f}"

    def print_table(self) -> None:
        print("| Case | Our error | Our time, s | elastix's error | Its time, s | Ratio of errors |")
        print("|---|--:|--:|--:|--:|--:|")
        for name in self.options.cases:
            for case in getattr(self, name)():
                seeds = self.options.seeds
                ours, our_cells = self.summarize(case, "ours", self.options.ours, seeds)
                if self.options.elastix_seeds == 0:
                    print(f"| {case.name} | {our_cells} | | | |", flush=True)
                    continue
                real, real_cells = self.summarize(
                    case, "elastix", self.options.elastix, self.options.elastix_seeds or seeds
                )
                print(f"| {case.name} | {our_cells} | {real_cells} | {ours / real:.3f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", nargs="+", choices=["w5", "lung", "rigidity", "heart", "warps", "slices", "dice", "presets"]
    )
    parser.add_argument("--work", type=Path, required=True, help="a folder for the runs")
    parser.add_argument("--data", type=Path, required=True, help="the folder of ITK_OCL_TEST_DATA")
    parser.add_argument("--w5", type=Path, default=Path("w5"), help="from OclImagingRegistrationBenchmark --save")
    parser.add_argument("--templates", type=Path, default=Path("/usr/share/mricron/templates"))
    parser.add_argument("--presets", nargs="*", default=[], help="names of Slicer's parameter files")
    parser.add_argument("--stages", nargs="*", type=Path, help="parameter files for lung and warps")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--elastix-seeds", type=int, help="if fewer; 0 leaves elastix out")
    parser.add_argument("--ours", default="elastix-ocl")
    parser.add_argument("--elastix", default="elastix")
    parser.add_argument("--transformix", default="transformix")
    Comparison(parser.parse_args()).print_table()


if __name__ == "__main__":
    main()
