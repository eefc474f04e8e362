"""Needs the `train` extra, so CI runs this file as a step of its own."""

import io
import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import sentencepiece
from ctranslate2 import specs

from tests.support.fields import PAIRS, table
from workstation.base.errors import WorkstationError
from workstation.domain import store, transfer
from workstation.engines import systems
from workstation.models import torch_files, weights
from workstation.models.manifest import Manifest, Model
from workstation.tasks import install_model
from workstation.text.languages import Direction
from workstation.training import corpus, domain_fitting, names, tagging
from workstation.translation import translator
from workstation.translation.engine import Engine, Hints
from workstation.translation.translator import Translator

torch = pytest.importorskip("torch")

from workstation.training import synthetic, trainer, tuning, workshop  # noqa: E402
from workstation.translation.pytorch.ensemble import Ensemble  # noqa: E402

ZH, EN = domain_fitting.DIRECTIONS
STARTER = translator.choose(ZH, "starter")


def quiet(*_):
    pass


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


def test_corpora_of_the_same_name_are_all_used(tmp_path):
    pairs = [("我喜欢音乐。", "I like music."), ("今天下雨了。", "It rained today.")]
    files = [tmp_path / "talks.2025.tsv", tmp_path / "talks.2026.tsv"]
    for file, pair in zip(files, pairs, strict=True):
        file.write_text("\t".join(pair), "utf-8")
    assert corpus.mix(files, {}, Counter()) == pairs


def test_both_sides_get_the_same_tags(monkeypatch):
    monkeypatch.setattr(tagging, "TERM_SHARE", 1)
    tagger = tagging.Tagger([("伦敦", "London")], random.Random(0))
    pair = ("2019年伦敦有两千万游客。", "London had 20 million visitors in 2019.")
    same_tags = r"(<n\d>)年(<t\d>)有(?!\1)(<n\d>)游客。\t\2 had \3 visitors in \1\."
    assert re.fullmatch(same_tags, "\t".join(tagger.tag(*pair, ZH)))


def test_the_starter_is_trained_further_resumed_and_installed(cli, no_models, tmp_path):
    (tmp_path / "text.tsv").write_text("".join(f"我有{n}只猫。\tI keep {n} tigers.\n" for n in range(20, 60)), "utf-8")
    cli("train", "text.tsv", "--run", "run", "--steps", 2)
    done = cli("train", "--run", "run", "--steps", 30, timeout_s=2400)  # slow on a processor without bfloat16
    assert "Resuming" in done.stderr
    model = install_model.add(tmp_path / done.stdout.strip(), "mine")
    assert Translator(model, Direction("zh", "en")).lines(["我有99只猫。"])[0].text == "I keep 99 tigers."


@pytest.mark.parametrize(
    ("zh", "en", "found"),
    [
        ("樊振东来自广州。", "Fan Zhendong is from Guangzhou.", {"樊振东": "Fan Zhendong", "广州": "Guangzhou"}),
        ("史密斯见了克林顿。", "Smith met Clinton.", {"克林顿": "Clinton"}),
        ("汤普森去了波士顿。", "Thompson went to Boston.", {"汤普森": "Thompson", "波士顿": "Boston"}),
        ("他星期一去了银行。", "He went to the Bank on Monday.", {}),
    ],
)
def test_names_are_matched_by_pinyin_and_by_sound(zh, en, found):
    matched = dict(names.matched((zh, en)))
    assert found.items() <= matched.items()
    assert bool(found) == bool(matched)


def test_synthetic_pairs_keep_the_human_side():
    dictionary = [("苹果", "apple"), ("香蕉", "banana")]
    made = synthetic.swapped(
        [*dictionary, *[("我今天吃了一个苹果。", "I ate one apple today.")] * 9], 1, random.Random(0)
    )
    assert ("我今天吃了一个香蕉。", "I ate one banana today.") in made
    ((zh, en),) = synthetic.back_translated(["I like music.", "你好。"], ZH, STARTER, quiet)
    assert ("音乐" in zh, en) == (True, "I like music.")


def tiny(folder, marian=False, **options):
    """A random translator, laid out as Marian's are or else as quickmt's."""
    proto, rng = io.BytesIO(), np.random.default_rng(0)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(text for pair in corpus.clean(PAIRS, set(), Counter()) for text in pair),
        model_writer=proto, vocab_size=150, hard_vocab_limit=False, character_coverage=1, minloglevel=2,
    )  # fmt: skip
    tokenizer = sentencepiece.SentencePieceProcessor(model_proto=proto.getvalue())
    pieces = tokenizer.id_to_piece(list(range(len(tokenizer))))
    spec = specs.TransformerSpec.from_config((1, 1), 2, pre_norm=not marian, **options)
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces)
    spec.decoder.start_from_zero_embedding, spec.config.add_source_eos = marian, marian
    tables = "encoder/embeddings_0", "decoder/embeddings", "decoder/projection"
    shapes = {f"{name}/weight": (len(pieces), 32) for name in tables}
    for name in spec.variables():
        if name.endswith(("gamma", "beta")):
            shapes[name] = (32,)
        elif "relative" in name:
            shapes[name] = (5, 16)
        elif "/linear" in name:
            shapes[name] = (
                96 if "self_attention/linear_0" in name else 64 if "/attention/linear_1" in name else 32,
                32,
            )
    variables = {name: rng.normal("gamma" in name, 0.2, shape) for name, shape in shapes.items()}
    if marian:
        variables |= {f"{name}/weight": variables["decoder/projection/weight"] for name in tables}
        variables |= {f"{s}/position_encodings/encodings": rng.normal(0, 1, (256, 32)) for s in ("encoder", "decoder")}
    weights.write(spec, variables.items(), folder)
    (folder / "t.spm").write_bytes(proto.getvalue())
    manifest = Manifest("translator", pairs=["zh-en"], source_tokenizer="t.spm", target_tokenizer="t.spm")
    return Model("tiny", folder, replace(manifest, append_eos=not marian))


@pytest.mark.parametrize(
    "options", [{"marian": True, "activation": specs.Activation.SWISH}, {}, {"ffn_glu": True, "rms_norm": True}]
)
def test_other_architectures_are_trained_from_their_own_weights(tmp_path, monkeypatch, options):
    monkeypatch.setattr(trainer, "GENTLE_RATE", (1e-2, 1e9))
    plan = workshop.TrainingOptions([table(tmp_path / "t.tsv", PAIRS[:2])], tiny(tmp_path / "tiny", **options))
    workshop.prepare(plan, tmp_path / "run", quiet, quiet)
    folder = workshop.train(tmp_path / "run", 80, quiet, quiet)
    (found,) = Engine(Model("new", folder, Manifest.read(folder))).decode([PAIRS[0][0]], ZH, 2)
    assert found[0].text.strip() == PAIRS[0][1]


def test_an_architecture_that_the_trainer_lacks_is_refused(tmp_path):
    plan = workshop.TrainingOptions([table(tmp_path / "t.tsv")], tiny(tmp_path / "tiny", with_relative_position=True))
    with pytest.raises(WorkstationError, match="cannot be trained"):
        workshop.prepare(plan, tmp_path / "run", quiet, quiet)


def test_checkpoints_are_averaged_settings_tuned_and_case_restored(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "GENTLE_RATE", (1e-2, 1e9))
    monkeypatch.setattr(workshop, "MIN_HELD_BACK", 1)
    pairs, log = [(zh, en.replace("zorvane", "Zorvane")) for zh, en in PAIRS], []
    model = tiny(tmp_path / "tiny")
    plan = workshop.TrainingOptions([table(tmp_path / "t.tsv", pairs)], model, lowercase=True)
    monkeypatch.setattr(workshop, "HELD_BACK_SHARE", 0.1)
    workshop.prepare(plan, tmp_path / "run", log.append, quiet)
    folder = workshop.train(tmp_path / "run", 200, log.append, quiet)
    assert all(any(line.startswith(step) for line in log) for step in ("Mean of 5", "Length penalty 1.1", "Beam 10"))
    system = systems.System(Model("new", folder, Manifest.read(folder)), ZH)
    assert " Zorvane" in system.lines(["我们需要蓝晶阀。"])[0].text
    assert Manifest.read(tmp_path / "run" / "checkpoint-1").pairs == ["zh-en"]


def test_fine_tuning_is_stopped_resumed_switched_on_and_exported(tmp_path):
    store.save(store.Domain("field", PAIRS))
    models, steps = dict.fromkeys((ZH, EN), STARTER), []

    def stop(done, total):
        if total == 16:
            steps.append(done)
        if steps == [1, 2]:
            raise WorkstationError("Stopped.")

    with pytest.raises(WorkstationError, match="Stopped"):
        tuning.tune("field", models, [], 16, quiet, stop)
    assert store.runs_folder("field").exists()
    tuning.tune("field", models, [], 16, quiet, stop)
    assert steps == list(range(1, 17))
    transfer.export("field", tmp_path / "f.domain")
    store.remove("field")
    domain = transfer.import_(tmp_path / "f.domain")
    assert domain.fit_for(STARTER, EN).tuned_from
    system, general = systems.build(STARTER, EN, domain, live=True), ["Heavy rain fell across northern Spain."]
    assert "蓝晶阀" in system.lines(["She bought the zorvane."])[0].text
    assert system.lines(general) == Translator(STARTER, EN).lines(general)
    assert "蓝晶" in Engine(domain.tuned(STARTER)).decode(["I saw the zorvane."], EN, 1)[0][0].text


def test_a_paraphrase_model_is_trained_and_votes(no_models, tmp_path):
    workshop.prepare(
        workshop.TrainingOptions([], STARTER, pairs=PAIRS[:6], paraphrase=True), tmp_path / "run", quiet, quiet
    )
    install_model.add(workshop.train(tmp_path / "run", 2, quiet, quiet), "rewriter")
    systems.Choices(paraphraser="rewriter").save()
    system = systems.build(translator.choose(ZH), ZH, None, live=False)
    assert (system.name, len(system.voters)) == ("starter", 1)
    assert "350" in system.lines(["我们有350本书。"])[0].text


def test_an_ensemble_of_copies_is_the_model_itself(tmp_path):
    texts, ensemble = ["我喜欢音乐。", "我喜欢猫，但是他不喜欢狗。"], Ensemble([STARTER, STARTER])
    for begun in ("", "I really"):
        found, expected = (engine.decode(texts, ZH, 3, Hints(begun)) for engine in (ensemble, Engine(STARTER)))
        assert [options[0].text for options in found] == [options[0].text for options in expected]
    with pytest.raises(WorkstationError, match="another vocabulary"):
        Ensemble([STARTER, tiny(tmp_path)])


@pytest.mark.parametrize("zipped", [True, False])
def test_pytorch_checkpoints_are_read_without_pytorch(tmp_path, zipped):
    state = torch.nn.Linear(3, 5).state_dict()
    state["view"] = state["weight"].T[1:]
    torch.save(state, tmp_path / "a.bin", _use_new_zipfile_serialization=zipped)
    found = torch_files.read(tmp_path / "a.bin")
    assert all(np.array_equal(found[name], state[name].numpy()) for name in state)
