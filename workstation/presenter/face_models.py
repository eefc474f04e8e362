"""MediaPipe, and its models. Our release of it has no models, so they come from an older wheel."""

import importlib.metadata
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.models import download
from workstation.models.catalog import PublishedModel
from workstation.presenter.shapes import Floats

VERSION = "0.10.32"  # later ones report their use to Google
ENTRY = PublishedModel(
    "face-models",
    "finding the face in a portrait",
    36,
    "Apache-2.0",
    repository="",
    files=(),
    mirror="https://files.pythonhosted.org/packages/ad/83/56f760fecdc60de84c529d6c05c9dfc7d972617c6632bd254d5e021e5b16/"
    "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl",
    mirror_sha256="05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3",
)
MEMBERS = (
    "face_detection/face_detection_short_range.tflite",
    "face_landmark/face_landmark.tflite",
    "selfie_segmentation/selfie_segmentation.tflite",
)
TIMEOUT_S = 120


def path() -> Path:
    return paths.models() / "face-models.zip"


def check_library() -> None:
    remedy = tr("In the program's folder, run `uv sync --extra portraits`.")
    try:
        installed = importlib.metadata.version("mediapipe")
    except importlib.metadata.PackageNotFoundError as error:
        raise WorkstationError(
            "A portrait needs MediaPipe {version}. {remedy}", version=VERSION, remedy=remedy
        ) from error
    if installed != VERSION:
        raise WorkstationError(
            "A portrait needs MediaPipe {version}, and {installed} is installed. {remedy}",
            version=VERSION,
            installed=installed,
            remedy=remedy,
        )


def get(progress: Progress) -> None:
    try:
        wheel = download.fetch(ENTRY, lambda done, _: progress(done, ENTRY.megabytes * 10**6))
    except WorkstationError as error:
        raise WorkstationError("Cannot get the face models: {error}.", error=error) from error
    take_from(wheel)
    shutil.rmtree(download.holding_area(ENTRY))


def take_from(wheel: Path) -> None:
    """Copy the models out of any platform's wheel of MediaPipe 0.10.21. Nothing in it is run."""
    paths.models().mkdir(parents=True, exist_ok=True)
    try:
        with zipfile.ZipFile(wheel) as source, paths.drafting(path()) as draft, zipfile.ZipFile(draft, "w") as kept:
            for member in MEMBERS:
                kept.writestr(member.partition("/")[2], source.read(f"mediapipe/modules/{member}"))
    except (zipfile.BadZipFile, KeyError) as error:
        raise WorkstationError(
            "{wheel} does not hold the face models. Use a wheel of MediaPipe 0.10.21.", wheel=wheel
        ) from error


def look_at(picture: Image.Image) -> tuple[list[Floats], Image.Image]:
    """Each face's landmarks, and the person's segmentation mask."""
    check_library()
    if not path().exists():
        raise WorkstationError("The face models are not installed. Get them with `workstation presenters get`.")
    with tempfile.TemporaryDirectory(dir=paths.home(), prefix=".portrait-") as folder:
        bitmap, mask = Path(folder) / "picture.bmp", Path(folder) / "mask.bmp"
        picture.convert("RGB").save(bitmap)
        command = [sys.executable, "-P", str(Path(__file__).with_name("face_finder.py")), path(), bitmap, mask]
        try:
            result = subprocess.run(list(map(str, command)), capture_output=True, timeout=TIMEOUT_S, check=True)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            cause = (error.stderr or b"").decode(errors="replace").strip().rpartition("\n")[2] or tr(
                "it did not finish"
            )
            raise WorkstationError("MediaPipe failed: {cause}", cause=cause) from error
        with Image.open(mask) as person:
            return [np.array(face) for face in json.loads(result.stdout)], person.copy()
