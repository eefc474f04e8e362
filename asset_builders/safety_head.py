"""Fits the safety classifier's head: kernel ridge regression on the vectors of its exported encoder."""

import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np

from asset_builders.safety_examples import Example, Examples
from workstation.safety.classifier import HEAD, LABELS, Classifier, SentenceEncoder, Vectors, likeness, unit

LANDMARKS, RIDGE = 4000, 0.5
SEARCHED = 9000  # ordinary sentences, among which those that alarm a first fit are learnt by the second
ALARMING = 0.15, 0.8  # ordinary text that scores higher may really be harmful


def fit(written: list[Example], texts: list[str], folder: Path) -> None:
    encoder = SentenceEncoder(folder)
    embed = functools.cache(lambda text: encoder.embed(encoder.tokenizer.encode(text)))
    examples = Examples(written, texts, encoder.tokenizer)
    rows = [*written, *reversed(list(examples.epoch())), *examples.epoch()]
    _regress(rows, embed, folder)
    first, (least, most) = Classifier(folder), ALARMING
    hard = [(text, 0) for text in examples.short(SEARCHED) if least < first.weigh(embed(text)).sum() < most]
    _regress(rows + hard, embed, folder)


def _regress(rows: list[Example], embed: Callable[[str], Vectors], folder: Path) -> None:
    """The first rows are the Nystrom landmarks."""
    texts, labels = zip(*dict.fromkeys(rows), strict=True)
    vectors = np.stack(list(map(embed, texts)))
    mean, spread = vectors.mean(0), vectors.std(0)
    vectors = unit((vectors - mean) / spread)
    stored = np.rint(vectors[:LANDMARKS] * 127 / np.abs(vectors[:LANDMARKS]).max()).astype(np.int8)
    landmarks = unit(stored.astype(np.float32))
    features = likeness(vectors, landmarks).astype(np.float64)
    penalty = RIDGE * likeness(landmarks, landmarks) + 1e-4 * np.eye(len(landmarks))
    fitted = np.linalg.solve(features.T @ features + penalty, features.T @ np.eye(len(LABELS))[list(labels), 1:])
    np.savez_compressed(folder / HEAD, mean=mean, spread=spread, landmarks=stored, weights=fitted.astype(np.float32))
