"""Training text that a machine makes: back-translations, dictionary swaps, a paraphraser's inputs, general text."""

import random
import re
from collections.abc import Mapping, Sequence

import ctranslate2
import numpy as np

from workstation.base.progress import Progress
from workstation.domain.store import Pair, oriented
from workstation.engines.systems import System
from workstation.models.manifest import Model
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.training.domain_fitting import side
from workstation.training.examples import Example
from workstation.training.tagging import Tagger
from workstation.translation import translator
from workstation.translation.engine import text_of
from workstation.translation.pytorch.codec import Codec

CHUNK = 256
Models = Mapping[Direction, Model]


def drafts(texts: Sequence[str], model: Model, direction: Direction, progress: Progress) -> list[str]:
    system, translations = System(model, direction), dict[str, str]()
    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    for start in range(0, len(ordered), CHUNK):
        chunk = ordered[start : start + CHUNK]
        translations |= {text: options[0].text for text, options in zip(chunk, system.options(chunk, 1), strict=True)}
        progress(len(translations), len(ordered))
    return [translations[text] for text in texts]


def back_translated(lines: Sequence[str], direction: Direction, model: Model, progress: Progress) -> list[Pair]:
    """Those of `lines` that are in the target language, with the machine's sources (Sennrich and others, 2016)."""
    is_chinese = direction.target == "zh"
    texts = [line for line in lines if line.strip() and bool(re.search(f"[{languages.HAN}]", line)) == is_chinese]
    made = drafts(texts, model, direction.swapped(), progress) if texts else []
    return [oriented(pair, direction.source) for pair in zip(made, texts, strict=True)]


def swapped(pairs: Sequence[Pair], share: float, rng: random.Random) -> list[Pair]:
    """Sentences with a noun changed, on both sides, for another that the dictionary has."""
    from jieba.posseg import dt

    tagger, classes = Tagger(pairs, rng), dt.word_tag_tab
    nouns = {
        zh: plain
        for zh, meanings in tagger.dictionary.items()
        if classes.get(zh) == "n" and (plain := [en for en in meanings if en.replace(" ", "").isalpha()])
    }
    supply, made = list(nouns), []
    for zh, en in (pair for pair in pairs if len(pair[0]) > 8 and rng.random() < share):
        if terms := [term for term in tagger.terms((zh, en)) if term[0] in nouns]:
            (word, meaning), new = rng.choice(terms), rng.choice(supply)
            changed, count = re.subn(rf"\b{re.escape(meaning)}\b", rng.choice(nouns[new]), en)
            if count == zh.count(word):
                made.append((zh.replace(word, new), changed))
    return made


def rewrites(pairs: Sequence[Pair], models: Models, progress: Progress) -> list[Example]:
    """A paraphraser's examples: the machine's translation as the input, and the person's as the target."""
    examples: list[Example] = []
    for direction, model in models.items():
        within = Direction(direction.target, direction.target)
        made = drafts(side(pairs, direction.source), model, direction, progress)
        examples += [(within, *example) for example in zip(made, side(pairs, direction.target), strict=True)]
    return examples


def recalled(count: int, direction: Direction, model: Model, progress: Progress) -> list[Pair]:
    """Synthetic general text, which is mixed into fine-tuning so that the model does not forget.

    The translator for the other direction is given random words, and its samples are the sources.
    """
    other = model if str(direction.swapped()) in model.manifest.pairs else translator.choose(direction.swapped())
    codec, rng = Codec(other), np.random.default_rng(0)
    word = f"▁?[{languages.HAN}]+" if direction.target == "zh" else "▁[A-Za-z]{2,}"
    ids = [i for i in range(len(codec.reader)) if re.fullmatch(word, codec.reader.id_to_piece(i))]
    weights = np.exp(0.7 * np.clip([codec.reader.get_score(i) for i in ids], -16, -4))  # BPE's scores are ranks
    stop = languages.language(direction.target).marks[0]
    draws = rng.choice(ids, (count, 24), p=weights / weights.sum())
    seeds = [codec.reader.decode(row[: rng.integers(6, 24)].tolist()) + stop for row in draws]
    sampler = ctranslate2.Translator(str(codec.folder), compute_type="auto", intra_threads=1)
    texts = []
    for start in range(0, count, CHUNK):
        sources = [codec.tokens(row) for row in codec.sources(seeds[start : start + CHUNK], direction.source)]
        results = sampler.translate_batch(
            sources,
            beam_size=1,
            sampling_topk=10,
            max_decoding_length=48,
            disable_unk=True,
            use_vmap=bool(codec.outputs()),
        )
        texts += [text_of(result.hypotheses[0], codec.writer).strip() for result in results]
        progress(0, 1)
    made = drafts(texts, model, direction, progress)
    return [oriented(pair, direction.source) for pair in zip(texts, made, strict=True)]
