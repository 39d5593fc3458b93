"""The figures' colours as readers get them: on a light or a dark page, and colour-blind or not."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from semgauge.report.style import COLOURS, GREY

PALETTE = (*COLOURS, GREY)
# Filter Effects Module Level 1, feColorMatrix: hueRotate is LUMA + cos(angle) * (I - LUMA) + a
# term in sin(angle), which is 0 at 180 degrees.
LUMA = np.tile([0.213, 0.715, 0.072], (3, 1))
HALF_TURN = LUMA - (np.eye(3) - LUMA)
# Machado, Oliveira and Fernandes (2009), at full severity. They apply to linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def light(colour):
    return np.array(to_rgb(colour))


def dark(colour):
    """Under the page's filter, invert(0.9) hue-rotate(180deg)."""
    inverted = 0.9 + light(colour) * (0.1 - 0.9)
    return np.clip(HALF_TURN @ inverted, 0, 1)


def linear(rgb):
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(colour, mode):
    """With the figure's background, as WCAG 2 defines it."""
    low, high = sorted(TO_XYZ[1] @ linear(mode(one)) for one in (colour, "white"))
    return (high + 0.05) / (low + 0.05)


def cielab(rgb, vision):
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ linear(rgb), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz / (3 * (6 / 29) ** 2) + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def test_the_arithmetic_gives_known_values():
    assert dark("white") == pytest.approx(light("#1a1a1a"), abs=0.003)  # the dark page's own
    assert contrast("black", light) == pytest.approx(21)
    assert cielab(light("red"), "usual") == pytest.approx([53.2, 80.1, 67.2], abs=0.1)
    assert contrast("#F0E442", dark) < 2  # a pale yellow all but vanishes


@pytest.mark.parametrize("mode", [light, dark])
def test_every_colour_has_the_contrast_that_wcag_asks_of_graphics(mode):
    assert [colour for colour in PALETTE if contrast(colour, mode) < 3] == []


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("mode", [light, dark])
def test_any_two_colours_can_be_told_apart(mode, vision):
    seen = {colour: cielab(mode(colour), vision) for colour in PALETTE}
    # A distance of about 2.3 is just noticeable.
    alike = [(a, b) for a, b in combinations(PALETTE, 2) if np.linalg.norm(seen[a] - seen[b]) < 15]
    assert alike == []
