"""Needs the `train` extra, so CI runs this file as a step of its own."""

import random
import re
from collections import Counter

import numpy as np
import pytest

from workstation import paths
from workstation.languages import Direction
from workstation.models import install, torch_files
from workstation.training import corpus, tagging
from workstation.translation.translator import Translator

torch = pytest.importorskip("torch")


def test_cleaning_repairs_what_it_can_and_counts_what_it_drops():
    pairs = [
        ("這是 ＡＢＣ 的書。", "It&#39;s ABC’s book."),
        ("这是ABC的书。", "It's ABC's book."),
        ("乱\ufffd码", "garbled"),
        ("not Chinese", "English"),
        ("好", "a far too long translation for one single character"),
    ]
    dropped = Counter()
    assert list(corpus.clean(pairs, set(), dropped)) == [pairs[1]]
    assert dropped == {"duplicate": 1, "garbled": 1, "wrong language": 1, "length ratio": 1}


def test_both_sides_get_the_same_tags(monkeypatch):
    monkeypatch.setattr(tagging, "TERM_SHARE", 1)
    tagger = tagging.Tagger([("伦敦", "London")], random.Random(0))
    pair = ("2019年伦敦有两千万游客。", "London had 20 million visitors in 2019.")
    same_tags = r"(<n\d>)年(<t\d>)有(?!\1)(<n\d>)游客。\t\2 had \3 visitors in \1\."
    assert re.fullmatch(same_tags, "\t".join(tagger.tag(pair, "zh")))


def test_the_starter_is_trained_further_resumed_and_installed(cli, no_models, tmp_path):
    (tmp_path / "text.tsv").write_text("".join(f"我有{n}只猫。\tI keep {n} tigers.\n" for n in range(20, 60)), "utf-8")
    cli("train", "text.tsv", "--run", "run", "--steps", 2)
    done = cli("train", "--run", "run", "--steps", 30)
    assert "Resuming" in done.stderr
    model = install.add(tmp_path / done.stdout.strip(), "mine")
    assert Translator(model, Direction("zh", "en")).lines(["我有99只猫。"])[0].text == "I keep 99 tigers."


def test_an_export_read_back_is_the_same_network():
    from sentencepiece import SentencePieceProcessor

    from workstation.training import conversion

    network, outputs = conversion.from_export(paths.assets() / "starter")
    tokenizer = SentencePieceProcessor(model_file=str(paths.assets() / "starter" / conversion.TOKENIZER))
    source = torch.tensor([[tokenizer.piece_to_id("<2en>"), *tokenizer.encode("我喜欢音乐。"), 2]])
    target = tokenizer.encode("I like music.")
    logits = network(source, torch.tensor([[1, *target]]))[0] @ network.embeddings.T + network.output_bias
    assert [outputs["en"][i] for i in logits[:, outputs["en"]].argmax(1)] == [*target, 2]


@pytest.mark.parametrize("zipped", [True, False])
def test_pytorch_checkpoints_are_read_without_pytorch(tmp_path, zipped):
    state = torch.nn.Linear(3, 5).state_dict()
    state["view"] = state["weight"].T[1:]
    torch.save(state, tmp_path / "a.bin", _use_new_zipfile_serialization=zipped)
    found = torch_files.read(tmp_path / "a.bin")
    assert all(np.array_equal(found[name], state[name].numpy()) for name in state)
