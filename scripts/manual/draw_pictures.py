#!/usr/bin/python3
# Copyright The OclImaging Authors
# SPDX-License-Identifier: Apache-2.0

"""Draws the tutorial's pictures into docs/images, from the folder that scripts/tutorial left. It needs python3-pil."""

import argparse
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from run_tutorial import ROOT, TEMPLATES, read_image

Pixels = NDArray[numpy.float64]
IMAGES = ROOT / "docs/images"
WHITE_LEVEL = 150
CAPTION_HEIGHT = 26
GAP = 12


def grey(volume: Pixels) -> Pixels:
    return numpy.clip(volume / WHITE_LEVEL, 0, 1)


def overlay(fixed: Pixels, moving: Pixels) -> Pixels:
    """Magenta and green, which add up to grey."""
    return numpy.stack([grey(fixed), grey(moving), grey(fixed)], axis=-1)


def paint_labels(volume: Pixels, labels: Pixels) -> Pixels:
    colours = numpy.random.default_rng(1).random((256, 3))[labels.astype(int)]
    opacity = 0.5 * (labels > 0)[..., None]
    return numpy.asarray((1 - opacity) * grey(volume)[..., None] + opacity * colours)


def draw_slices(volume: Pixels, caption: str) -> Image.Image:
    """An axial and a sagittal slice of a colour volume, side by side under a caption."""
    axial, sagittal = (
        Image.fromarray((255 * numpy.rot90(plane)).astype(numpy.uint8)) for plane in (volume[:, :, 85], volume[80])
    )
    panel = Image.new("RGB", (axial.width + sagittal.width, CAPTION_HEIGHT + axial.height))
    panel.paste(axial, (0, CAPTION_HEIGHT))
    panel.paste(sagittal, (axial.width, CAPTION_HEIGHT + (axial.height - sagittal.height) // 2))
    font = ImageFont.truetype("DejaVuSans.ttf", 15)
    ImageDraw.Draw(panel).text((panel.width / 2, CAPTION_HEIGHT / 2), caption, font=font, anchor="mm")
    return panel


def save_pair(before: Pixels, after: Pixels, name: str) -> None:
    left, right = draw_slices(before, "Before registration"), draw_slices(after, "After registration")
    picture = Image.new("RGB", (left.width + GAP + right.width, left.height), "white")
    picture.paste(left)
    picture.paste(right, (left.width + GAP, 0))
    picture.quantize(256).save(IMAGES / name, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "build/tutorial")
    folder = parser.parse_args().folder
    subject = read_image(folder / "subject/result.nii.gz")
    for name, draw, before, after in (
        ("before-after.png", overlay, "ch2.nii.gz", "registered/result.1.nii.gz"),
        ("labels.png", paint_labels, "aal.nii.gz", "subject-labels.nii.gz"),
    ):
        save_pair(draw(subject, read_image(TEMPLATES / before)), draw(subject, read_image(folder / after)), name)
    # A palette would spoil the Jacobian's scale.
    Image.open(folder / "registered/report.png").save(IMAGES / "report.png", optimize=True)


if __name__ == "__main__":
    main()
