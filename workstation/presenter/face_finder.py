"""Runs MediaPipe, in a process of its own: it brings OpenCV, whose copy of Qt must not meet the window's.

`face_finder.py MODELS PICTURE MASK` prints each face's 468 landmarks as JSON, in pixels, and writes to MASK how much
of each pixel is a person.
"""
# ruff: noqa: E402

import io
import json
import sys
import zipfile
from typing import Any

sys.modules["sounddevice"] = None  # type: ignore[assignment]  # or importing MediaPipe probes every sound device

import flatbuffers
import mediapipe
import numpy as np
from mediapipe.tasks.metadata import schema_py_generated as tflite
from PIL import Image

LANDMARKS, WITH_IRISES = 468, 478
vision, Options = mediapipe.tasks.vision, mediapipe.tasks.BaseOptions


def _widened(model: bytes) -> bytes:
    """The landmarker reads 478 points, and this model gives 468. Its last layer is made to repeat the first ten."""
    network = tflite.ModelT.InitFromPackedBuf(model)
    for tensor in network.subgraphs[0].tensors:
        if tensor.shape is not None and 3 * LANDMARKS in tensor.shape:
            tensor.shape = np.where(tensor.shape == 3 * LANDMARKS, 3 * WITH_IRISES, tensor.shape)
            if (weights := network.buffers[tensor.buffer]).data is not None:
                weights.data = np.resize(weights.data, len(weights.data) // LANDMARKS * WITH_IRISES)
    builder = flatbuffers.Builder()
    builder.Finish(network.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def _image(picture: Image.Image) -> Any:
    return mediapipe.Image(mediapipe.ImageFormat.SRGB, np.array(picture))


def faces(models: zipfile.ZipFile, picture: Image.Image) -> list[Any]:
    with zipfile.ZipFile(task := io.BytesIO(), "w") as bundle:
        bundle.writestr("face_detector.tflite", models.read("face_detection_short_range.tflite"))
        bundle.writestr("face_landmarks_detector.tflite", _widened(models.read("face_landmark.tflite")))
    options = vision.FaceLandmarkerOptions(Options(model_asset_buffer=task.getvalue()), num_faces=5)
    all_faces: list[Any] = []
    with vision.FaceLandmarker.create_from_options(options) as landmarker:
        # The detector misses a face that is small in what it is shown, so it is shown overlapping parts too.
        for divisor in (1, 2, 4):
            side = max(1, max(picture.size) // divisor)
            lefts, tops = (range(0, max(1, length - side // 2), max(1, side // 2)) for length in picture.size)
            for left, top in ((left, top) for left in lefts for top in tops):
                part = picture.crop((left, top, left + side, top + side))
                for face in landmarker.detect(_image(part)).face_landmarks:
                    points = np.array([(point.x, point.y) for point in face[:LANDMARKS]]) * side + (left, top)
                    centre = points.mean(0)
                    if not any((other.min(0) < centre).all() and (centre < other.max(0)).all() for other in all_faces):
                        all_faces.append(points)
    return all_faces


def person(models: zipfile.ZipFile, picture: Image.Image) -> Image.Image:
    options = vision.ImageSegmenterOptions(Options(model_asset_buffer=models.read("selfie_segmentation.tflite")))
    with vision.ImageSegmenter.create_from_options(options) as segmenter:
        confidence = segmenter.segment(_image(picture)).confidence_masks[-1].numpy_view()
        return Image.fromarray((confidence.reshape(picture.height, picture.width) * 255).astype(np.uint8))


if __name__ == "__main__":
    with zipfile.ZipFile(sys.argv[1]) as archive, Image.open(sys.argv[2]) as shown:
        print(json.dumps([face.round(2).tolist() for face in faces(archive, shown.convert("RGB"))]))
        person(archive, shown.convert("RGB")).save(sys.argv[3])
