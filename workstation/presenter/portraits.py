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
MAX_MEGAPIXELS = 64
MIN_FACE = 80  # pixels from brow to chin
MAX_TILT = 20  # degrees
SIDE, SEARCHED_SIDE = 1024, 2560
FACES_HIGH = 2.5  # the square that is kept


def add(source: Path, name: str | None = None) -> Presenter:
    path = cast.place_for(name or " ".join(re.findall(r"\w+", source.stem))[: cast.LONGEST_NAME].strip())
    picture = read(source)
    faces, _ = face_models.look_at(picture)
    picture = picture.resize((SIDE, SIDE), Image.Resampling.LANCZOS, framing(source.name, faces, picture.size))
    faces, person = face_models.look_at(picture)  # the landmarks and the mask are more exact on the cropped picture
    if np.asarray(picture)[..., 3].min() == 255:  # a picture that is cut out already keeps its own edge
        picture.putalpha(person.filter(ImageFilter.GaussianBlur(3)).point(lambda level: (level - 130) * 4))
    write(path, picture, _only_face(source.name, faces) / SIDE)
    return Presenter(path.stem, path)


def read(source: Path) -> Image.Image:
    """The picture, upright, in RGBA and at most `SEARCHED_SIDE` pixels on a side."""
    if source.is_dir():
        raise WorkstationError("{path} is a folder.", path=source)
    if not source.is_file():
        raise WorkstationError("{path} does not exist.", path=source)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=KINDS) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            opened.draft(None, (SEARCHED_SIDE, SEARCHED_SIDE))
            picture = ImageOps.exif_transpose(opened)
    except Image.DecompressionBombError as error:
        raise WorkstationError(
            "{name} is too large: over {limit} megapixels. Crop it to the head and shoulders.",
            name=source.name,
            limit=MAX_MEGAPIXELS,
        ) from error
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
    """The square around the head and shoulders. Raises if the face is unsuitable."""
    face = _only_face(name, faces)
    height = np.linalg.norm(face[CHIN] - face[FOREHEAD])
    left, right = face[list(CHEEKS)]
    across = right - left
    turn = abs(np.dot(face[NOSE] - left, across) / np.dot(across, across) - 0.5)
    if height < MIN_FACE:
        raise WorkstationError("The face in {name} is too small. Use a closer or a larger picture.", name=name)
    if turn > 0.22 or abs(np.degrees(np.arctan2(across[1], across[0]))) > MAX_TILT:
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


def _only_face(name: str, faces: list[Floats]) -> Floats:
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
                    "The portrait '{name}' was made by a newer version of the program.", name=path.stem
                )
            return picture.convert("RGBA"), np.array(stored["landmarks"], np.float32).reshape(468, 2)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise WorkstationError(
            "The portrait '{name}' is damaged. Remove it and add it again.", name=path.stem
        ) from error
