"""A user's picture, kept as a presenter: a square PNG whose alpha is the person, and whose text holds the face mesh."""

import json
import re
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter, ImageOps, PngImagePlugin

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.presenter import cast, face_models
from workstation.presenter.cast import Presenter
from workstation.presenter.shapes import Floats
from workstation.presenter.warp import CHEEKS, CHIN, FOREHEAD, NOSE

FORMAT = 1
KINDS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")
MOST_MEGAPIXELS = 64
LEAST_FACE = 80  # pixels from brow to chin
MOST_TILT = 20  # degrees
SIDE, SEARCHED_SIDE = 1024, 2560
FACES_HIGH = 2.5  # the square that is kept


def add(source: Path, name: str | None = None) -> Presenter:
    path = cast.place_for(name or " ".join(re.findall(r"\w+", source.stem))[: cast.LONGEST_NAME].strip())
    picture = read(source)
    faces, _ = face_models.look_at(picture)
    picture = picture.resize((SIDE, SIDE), Image.Resampling.LANCZOS, framing(source.name, faces, picture.size))
    faces, person = face_models.look_at(picture)  # both are finer from close up
    if np.asarray(picture)[..., 3].min() == 255:  # a picture that is cut out already keeps its own edge
        picture.putalpha(person.filter(ImageFilter.GaussianBlur(3)).point(lambda level: (level - 130) * 4))
    write(path, picture, _only(source.name, faces) / SIDE)
    return Presenter(path.stem, path)


def read(source: Path) -> Image.Image:
    """Upright, in RGBA, and no larger than is of use."""
    huge = f"{source.name} is too large: over {MOST_MEGAPIXELS} megapixels. Crop it to the head and shoulders."
    if not source.is_file():
        raise WorkstationError(
            "{source} {value}.", source=source, value="is a folder" if source.is_dir() else "does not exist"
        )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=KINDS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 1e6:
                raise WorkstationError(huge)
            opened.draft(None, (SEARCHED_SIDE, SEARCHED_SIDE))
            picture = ImageOps.exif_transpose(opened)
    except Image.DecompressionBombError as error:
        raise WorkstationError(huge) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise WorkstationError(
            "{name} is damaged, or is not a picture. Save it as JPEG or PNG.", name=source.name
        ) from error
    if picture.mode.startswith("I;16"):  # which Pillow would clip to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert("RGBA")
    picture.thumbnail((SEARCHED_SIDE, SEARCHED_SIDE))
    return picture


def framing(name: str, faces: list[Floats], size: tuple[int, int]) -> tuple[float, float, float, float]:
    """The square around the head and shoulders. Raises if the face will not do."""
    face = _only(name, faces)
    height = np.linalg.norm(face[CHIN] - face[FOREHEAD])
    left, right = face[list(CHEEKS)]
    across = right - left
    turn = abs(np.dot(face[NOSE] - left, across) / np.dot(across, across) - 0.5)
    if height < LEAST_FACE:
        raise WorkstationError("The face in {name} is too small. Use a closer or a larger picture.", name=name)
    if turn > 0.22 or abs(np.degrees(np.arctan2(across[1], across[0]))) > MOST_TILT:
        raise WorkstationError(
            "The face in {name} is turned or tilted. Use one that is upright and faces the camera.", name=name
        )
    if (face < 0).any() or (face > size).any():
        raise WorkstationError(
            "The face in {name} runs off the picture's edge. Use one that shows the whole head.", name=name
        )
    side = min(FACES_HIGH * height, *size)
    x, y = np.clip(face.mean(0) - side * np.array([0.5, 0.45]), 0, np.array(size) - side).tolist()
    return x, y, min(x + side, size[0]), min(y + side, size[1])


def _only(name: str, faces: list[Floats]) -> Floats:
    if not faces:
        raise WorkstationError(
            "No face was found in {name}. Use a picture of one person's head and shoulders.", name=name
        )
    if len(faces) > 1:
        raise WorkstationError("{name} shows {count} faces. Crop it to one person.", name=name, count=len(faces))
    return faces[0]


def write(path: Path, picture: Image.Image, landmarks: Floats) -> None:
    """`landmarks` run from 0 to 1. Nothing else is kept of the original's metadata, such as where it was taken."""
    text = PngImagePlugin.PngInfo()
    text.add_text("presenter", json.dumps({"format": FORMAT, "landmarks": landmarks.round(5).tolist()}))
    paths.private_folder(path.parent)
    with paths.drafting(path, overwrite=False) as draft:
        picture.save(draft, pnginfo=text, compress_level=1)


def load(path: Path) -> tuple[Image.Image, Floats]:
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            stored = json.loads(picture.info["presenter"])
            if stored["format"] != FORMAT:
                raise WorkstationError(
                    "The portrait '{stem}' was made by a newer version of the program.", stem=path.stem
                )
            return picture.convert("RGBA"), np.array(stored["landmarks"], np.float32).reshape(468, 2)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise WorkstationError(
            "The portrait '{stem}' is damaged. Remove it and add it again.", stem=path.stem
        ) from error
