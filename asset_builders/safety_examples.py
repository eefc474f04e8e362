"""What the safety classifier learns from: labelled sentences and ordinary text, roughened as live speech is."""

import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from pypinyin import lazy_pinyin
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

from workstation.safety.classifier import LABELS, bare
from workstation.safety.phrases import plain
from workstation.text.languages import HAN
from workstation.training import corpus

Example = tuple[str, int]  # a text, and the index of its label
PIECES = 20_000
PAIRS_PER_FILE = 20_000
_HAN = re.compile(f"[{HAN}]")
_PERSONAL = re.compile(r"\b(?:you|your|i|me|we|let's)\b|[你我]")
_FILLERS = {
    True: ("那个", "就是", "然后呢", "其实", "所以说", "我跟你说", "我觉得", "各位", "说实话", "对吧", "大家好"),
    False: ("so", "you know", "i mean", "well", "look", "i think", "honestly", "ladies and gentlemen", "right", "okay"),
}


def labelled(folder: Path) -> list[Example]:
    """A file for each label, with a sentence on each line."""
    files = [folder / f"{label.replace(' ', '_')}.txt" for label in LABELS]
    return [(bare(plain(line)), n) for n, file in enumerate(files) for line in file.read_text("utf-8").splitlines()]


def ordinary(files: Sequence[Path], rng: random.Random) -> list[str]:
    """Both sides of parallel text, all taken to be harmless."""
    texts: list[str] = []
    for file in files:
        pairs = corpus.read(file, Counter())
        texts += (bare(plain(side)) for pair in rng.sample(pairs, min(len(pairs), PAIRS_PER_FILE)) for side in pair)
    return [text for text in texts if text]


def pruned(full: SentencePieceProcessor, examples: Sequence[Example], texts: list[str]) -> bytes:
    """The tokenizer with the examples' pieces, then those that the ordinary text uses most."""
    first = [0, 1, 2, *full.piece_to_id([*"▁abcdefghijklmnopqrstuvwxyz0123456789"])]
    first += chain.from_iterable(full.encode([text for text, _ in examples]))
    counts = Counter(chain.from_iterable(full.encode(texts)))
    counts.update(full.piece_to_id(_HAN.findall("".join(texts))))  # so that a dropped word can still be spelt
    kept = list(dict.fromkeys([*first, *(piece for piece, _ in counts.most_common())]))[:PIECES]
    proto = sentencepiece_model_pb2.ModelProto.FromString(full.serialized_model_proto())
    pieces = [proto.pieces[index] for index in sorted(kept)]
    del proto.pieces[:]
    proto.pieces.extend(pieces)
    return proto.SerializeToString()


class Examples:
    def __init__(self, written: list[Example], texts: list[str], tokenizer: SentencePieceProcessor) -> None:
        self._written, self._rng = written, random.Random(0)
        encoded = {text: ids for text, ids in zip(texts, tokenizer.encode(texts), strict=True) if len(ids) <= 40}
        self._ordinary = list(encoded)
        self._clauses = {
            is_chinese: [t for t, ids in encoded.items() if 4 < len(ids) < 18 and bool(_HAN.search(t)) == is_chinese]
            for is_chinese in (True, False)
        }
        # News and statutes that use the harmful sentences' words teach the most. Dialogue that does may be harmful.
        harmful = Counter(chain.from_iterable(tokenizer.encode([text for text, label in written if label])))
        usual = Counter(chain.from_iterable(encoded.values()))
        scale = usual.total() / harmful.total()
        alarm = {piece: max(0, math.log(n * scale / (usual[piece] + scale)) - 1.5) for piece, n in harmful.items()}
        reports = [text for text, ids in encoded.items() if len(ids) > 8 and not _PERSONAL.search(text)]
        reports.sort(key=lambda text: -sum(alarm.get(piece, 0) for piece in set(encoded[text])))
        self._alarming = reports[: len(reports) // 20]
        self._homophones = defaultdict(list)
        for character, _ in Counter(_HAN.findall("".join(texts))).most_common(2500):
            self._homophones[lazy_pinyin(character)[0]].append(character)

    def short(self, most: int) -> list[str]:
        """Ordinary sentences, about as long as a clause of speech."""
        texts = [text for text in self._ordinary if len(text) < 70]
        return random.Random(1).sample(texts, min(most, len(texts)))

    def epoch(self) -> Iterator[Example]:
        """Every written sentence, with about as many fresh ordinary ones."""
        rng, count = self._rng, len(self._written)
        fresh = rng.choices(self._ordinary, k=count * 2 // 3) + rng.choices(self._alarming, k=count // 5)
        for text, label in [*self._written, *((text, 0) for text in fresh)]:
            is_chinese = bool(_HAN.search(text))
            if not label and rng.random() < 0.15:  # a preview
                units = list(text) if is_chinese else text.split()
                text = ("" if is_chinese else " ").join(units[: rng.randint(1, len(units))])
            if len(text) < (25 if is_chinese else 80) and rng.random() < 0.3:  # one clause of a longer sentence
                other = rng.choice(rng.choice([self._clauses[is_chinese], _FILLERS[is_chinese]]))
                text = ("," if is_chinese else ", ").join(rng.sample([text, other], 2))
            if rng.random() < 0.2:
                text = text.replace(",", "")
            if is_chinese and rng.random() < 0.4:
                text = "".join(self._misheard(character) if rng.random() < 0.15 else character for character in text)
            yield bare(text), label

    def _misheard(self, character: str) -> str:
        alike = self._homophones.get(lazy_pinyin(character)[0]) if _HAN.match(character) else None
        return self._rng.choice(alike[:5]) if alike else character
