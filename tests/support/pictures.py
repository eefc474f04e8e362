"""Checks on the pictures that a presenter's scene paints."""

import numpy as np

from workstation.presenter.motion import Pose
from workstation.presenter.shapes import SHAPES


def pixels(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)


def assert_changes_are_declared(scene):
    for sign in (-1, 1):
        moved = Pose(nod=sign, turn=sign, tilt=sign)
        for before, after in ((Pose(), moved), (moved, Pose(SHAPES["a"].mouth, 1, 1, *moved.head))):
            area, differs = scene.changed(before, after), pixels(scene.picture(before)) != pixels(scene.picture(after))
            differs[area.top() : area.bottom() + 1, area.left() : area.right() + 1] = False
            assert not differs.any()
