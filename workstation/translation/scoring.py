"""BLEU scores and paired significance tests, all computed by sacreBLEU with its default settings."""

import logging
from collections.abc import Sequence

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.significance import PairedTest, Result

# On Windows, every paired test would warn that it cannot run in parallel.
logging.getLogger("sacrebleu").setLevel(logging.ERROR)


def metric(code: str, effective_order: bool = False) -> BLEU:
    return BLEU(tokenize="zh" if code == "zh" else "13a", effective_order=effective_order)


def score(translations: Sequence[str], references: Sequence[str], code: str) -> float:
    return metric(code).corpus_score(translations, [references]).score


def signature(code: str) -> str:
    """sacreBLEU's record of the settings behind `score`."""
    bleu = metric(code)
    bleu.corpus_score([""], [[""]])  # it has a signature only once it has counted the references
    return str(bleu.get_signature())


def compare(
    before: Sequence[str], after: Sequence[str], references: Sequence[str], code: str
) -> tuple[float, float, float]:
    """Both scores, and the p-value of their difference by paired bootstrap resampling (Koehn, 2004)."""
    _, results = PairedTest([("before", before), ("after", after)], {"BLEU": metric(code)}, [references], "bs")()
    old, new = results["BLEU"]
    assert isinstance(old, Result) and isinstance(new, Result) and new.p_value
    # sacreBLEU counts the resamples with a strictly larger difference, so it would call no difference significant.
    return old.score, new.score, 1.0 if old.score == new.score else new.p_value
