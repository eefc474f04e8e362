"""Writes a test's results into its folder, as report.json and report.docx."""

import json
from dataclasses import asdict
from pathlib import Path

from workstation.base import paths
from workstation.evaluation import document, standard
from workstation.evaluation.results import DATA, DOCUMENT, FORMAT, Results


def save_report(results: Results, folder: Path) -> None:
    verdicts = {
        "rows": [row._asdict() for row in standard.rows(results)],
        "test_set": [demand._asdict() for demand in standard.demands(results)],
    }
    stored = {"format": FORMAT} | verdicts | asdict(results) | {"items": [item._asdict() for item in results.items]}
    paths.write_atomically(folder / DATA, json.dumps(stored, ensure_ascii=False, indent=1).encode(errors="replace"))
    with paths.drafting(folder / DOCUMENT) as draft:
        document.write(results, draft)
