import json
import zipfile
from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fields import PAIRS, TERMS, table
from tests.support.stored import MEETING, stored
from workstation.base.errors import WorkstationError
from workstation.domain import memory, reranking, store, transfer
from workstation.domain.adaptation import Adaptation
from workstation.domain.store import Domain
from workstation.engines import systems
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.store.glossaries import Glossaries
from workstation.store.review import Review
from workstation.training import domain_fitting, domain_material
from workstation.training.domain_material import DomainMaterial
from workstation.translation import scoring, translator

ZH, EN = domain_fitting.DIRECTIONS
STARTER = translator.choose(ZH, "starter")
MODELS = dict.fromkeys(domain_fitting.DIRECTIONS, STARTER)


def quiet(*_):
    pass


@pytest.fixture(scope="module")
def field():
    return domain_fitting.fit(Domain("field", PAIRS), MODELS, quiet)


def system(domain, direction=ZH, model=STARTER):
    return systems.build(model, direction, domain, live=True)


def test_terms_are_mined_and_used_in_new_sentences_and_drafts(field):
    assert [fit.on and fit.trial.after > fit.trial.before for fit in field.fits] == [True, True]
    chinese, english = system(field), system(field, EN)
    (result,) = chinese.lines(["明天我们会送来25个蓝晶阀。"])
    assert "zorvane" in result.text
    assert "25" in result.text
    assert not result.flags
    assert "zorvane" in chinese.draft("我昨天看见了蓝晶阀").text
    assert "云纹管" in english.lines(["I saw a trellock yesterday."])[0].text
    assert {"zorvane", "蓝晶阀"} <= {entry.zh or entry.en for entry in field.vocabulary}


@pytest.mark.parametrize(
    ("text", "found"),
    [("SARS-CoV-2的程序", ["procedures"]), ("应用程序", []), ("三百人", [])],
)
def test_mined_terms_cut_into_no_word_code_or_number(text, found):
    phrases = [("CoV", "CoVs"), ("程序", "procedures"), ("三百人", "a crowd")]
    fit = store.Fit("starter", "zh-en", store.HeldOutScore(0, 0, 0, 1), True, phrases)
    mined = Adaptation(Domain("d", []), fit, ZH).phrases
    assert [match.rendering for match in mined.find(text, ZH, "translation")] == found


def test_a_glossary_overrules_both_the_mined_terms_and_the_memory(field):
    chosen = system(field)
    terms = Terms([Entry("蓝晶阀", "blue valve")])
    assert all(
        "blue valve" in result.text for result in chosen.lines(["请检查蓝晶阀。", "我昨天看见了蓝晶阀。"], terms)
    )


def test_what_was_fitted_to_one_translator_is_not_used_with_another(field):
    other = system(field, model=replace(STARTER, name="other"))
    known, new = other.lines(["请检查蓝晶阀。", "我昨天看见了蓝晶阀。"])
    assert (known.text, "zorvane" in new.text) == ("Please check the zorvane.", False)
    assert "not fitted to other" in other.notice


def test_what_makes_held_back_text_worse_stays_off():
    _, held = domain_fitting.split(PAIRS)
    own = system(None).lines(domain_fitting.side(held, "zh"))
    known, mining = [pair for pair in PAIRS if pair not in held], Future()
    mining.set_result(domain_fitting.PhraseMiner(known))
    fitted = domain_fitting._Fitting(
        Domain("field", PAIRS),
        STARTER,
        ZH,
        known,
        [(zh, result.text) for (zh, _), result in zip(held, own, strict=True)],
        quiet,
    ).run(mining.result(), mining, None)
    assert fitted.trial.after < fitted.trial.before
    chosen = system(Domain("field", PAIRS, fits=[fitted]))
    assert "zorvane" not in chosen.lines(["我昨天看见了蓝晶阀。"])[0].text
    assert "did not help" in chosen.notice


def test_a_table_whose_columns_slipped_is_refused():
    slipped = [(zh, PAIRS[(7 * row + 13) % len(PAIRS)][1]) for row, (zh, _) in enumerate(PAIRS)]
    with pytest.raises(WorkstationError, match="line up"):
        domain_fitting.build("bad", DomainMaterial(slipped), MODELS, quiet)
    assert store.names() == []


@pytest.mark.parametrize(
    ("code", "one", "other", "is_reused"),
    [
        ("zh", "您的体温是多少？", "嗯，你体温是多少?", True),
        ("zh", "价格已经上升了5%。", "價格已上升了5％", True),
        ("zh", "请勤洗手，并保持距离。", "勤洗手并保持距离", True),
        ("en", "We don't have the results.", "Well, we do not have results", True),
        ("en", "and are you having a fever now?", "Are you having a fever now", True),
        ("zh", "今年第一季度的销售价格上升了5%。", "今年第一季度的销售价格下降了5%。", False),
        ("zh", "今年第一季度的销售价格上升了3.5%。", "今年第一季度的销售价格上升了35%。", False),
        ("zh", "每天服用三次，每次两片。", "每天服用两次，每次三片。", False),
        ("zh", "我们同意这个方案。", "我们不同意这个方案。", False),
        ("zh", "不，要签字。", "不要签字。", False),
        ("zh", "下面请张伟先生发言。", "下面请张玮先生发言。", False),
        ("zh", "中国向美国出口。", "美国向中国出口。", False),
        ("zh", "你有胸痛。", "你有头痛。", False),
        ("zh", "你同意。", "你同意？", False),
        ("en", "We have a few cases.", "We have few cases.", False),
        ("en", "No, more tests.", "No more tests.", False),
        ("en", "They told US staff.", "They told us staff.", False),
        ("en", "It was -5 degrees.", "It was 5 degrees.", False),
        ("en", "We can do it.", "We can't do it.", False),
        ("en", "Prices rose by $5.", "Prices rose to $5.", False),
    ],
)
def test_the_memory_reuses_only_what_means_the_same(code, one, other, is_reused):
    pair, direction = ((one, "stored"), ZH) if code == "zh" else (("stored", one), EN)
    assert (memory.Memory([pair], direction).find(other) == "stored") == is_reused


@given(st.text("ab AB12.,?'-不的啊，。"), st.sampled_from(["zh", "en"]))
def test_no_digit_is_lost_from_a_key(text, code):
    assert list(filter(str.isdigit, memory.key(text, code))) == list(filter(str.isdigit, text))


def test_a_clause_gets_the_rest_of_its_stored_sentence():
    chosen = system(Domain("d", [("大家好，欢迎光临。", "Hello all, do come in.")]))
    assert chosen.clause("欢迎光临。", [("大家好，", "Hello all,")]).text == "do come in."
    assert chosen.clause("欢迎光临。", [("大家好，", "Hi,")]).text != "do come in."


def test_sessions_give_only_what_a_person_vouched_for(library):
    session = stored(library, MEETING)
    with pytest.raises(WorkstationError, match="corrected or reviewed"):
        domain_material.gather([], library, [session.id])
    review = Review(library, session.id)
    review.edit(3, target="Revenue grew 25% last year.")
    assert list(domain_material.corrected(library, session.id)) == [
        ("去年收入增长了25%。", "Revenue grew 25% last year.")
    ]
    review.set_deleted([4], True)
    review.name_speaker(5, 5, "Li")
    library.update(session.id, reviewed=True)
    assert list(domain_material.corrected(library, session.id, "Li")) == [MEETING[4][1:]]
    Glossaries(library.database).add("terms", [Entry("收入", "turnover")])
    domain = domain_fitting.build("client", domain_material.gather([], library, [session.id], ["terms"]), MODELS, quiet)
    assert ("大家早上好，欢迎各位。", "Good morning, and welcome.") in domain.pairs
    assert "secretproject" not in str(domain)
    assert "turnover" in system(domain).lines(["我们的收入很高。"])[0].text
    assert list(map(str, library.delete(session.id))) == ["the domain 'client'"]


def test_a_domain_travels_as_one_file(field, tmp_path):
    store.save(replace(field, sessions=[1]))
    transfer.export("field", tmp_path / "f.domain")
    assert b"client's sentences" in zipfile.ZipFile(tmp_path / "f.domain").comment
    with pytest.raises(WorkstationError, match="exists"):
        transfer.import_(tmp_path / "f.domain")
    store.remove("field")
    transfer.import_(tmp_path / "f.domain")
    assert store.load("field") == field


@pytest.mark.parametrize(
    ("change", "extra", "message"),
    [
        ({}, "../run.py", "no domain does"),
        ({}, "tuned/starter/model.pkl", "no domain does"),
        ({"name": "../out"}, None, "cannot name"),
        ({"pairs": [[1, 2]]}, None, "damaged"),
        ({"fits": "tuned"}, None, "weights for 'starter' are missing"),
        ({"fits": "tuned"}, "tuned/starter/model.bin", "not a whole domain file"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing(field, tmp_path, change, extra, message):
    content = json.loads(store.serialized(field))
    if "fits" in change:
        change = {"fits": [content["domain"]["fits"][0] | {"tuned_from": "abc"}]}
    content["domain"] |= change
    with zipfile.ZipFile(tmp_path / "bad.domain", "w") as archive:
        archive.writestr(store.FILE, json.dumps(content))
        if extra:
            archive.writestr(extra, "x")
    with pytest.raises(WorkstationError, match=message):
        transfer.import_(tmp_path / "bad.domain")
    assert list(store.root().iterdir()) == []


def test_a_file_whose_offsets_are_damaged_is_refused(tmp_path):
    store.save(Domain("d", PAIRS[:1]))
    transfer.export("d", path := tmp_path / "d.domain")
    content = bytearray(path.read_bytes())
    content[content.rfind(b"PK\x05\x06") + 18] = 1  # where the zip's directory begins
    path.write_bytes(content)
    with pytest.raises(WorkstationError, match="not a whole domain file"):
        transfer.import_(path, "copy")


@pytest.mark.parametrize(
    ("gain", "tuned_from", "states"),
    [(3, "", ["not used", "on"]), (1, "", ["on", "not used"]), (3, "another tokenizer", ["on", "not used"])],
)
def test_only_the_fit_that_is_used_is_shown_as_on(gain, tuned_from, states):
    plain = store.Fit("starter", "zh-en", store.HeldOutScore(9, 10, 12, 0), True)
    tuned = replace(
        plain, trial=store.HeldOutScore(9, 10, 10 + gain, 0), tuned_from=tuned_from or store.fingerprint(STARTER)
    )
    domain = Domain("d", [], fits=[plain, tuned, replace(plain, direction="en-zh", on=False)])
    assert [line.rpartition(": ")[2] for line in domain.summary()[1:]] == [*states, "OFF, no better"]


def test_bleu_is_sacrebleus_and_only_a_real_gain_is_significant():
    references = domain_fitting.side(PAIRS, "en")
    poor = [text.replace(TERMS["蓝晶阀"], "valve").replace("Please ", "") for text in references]
    assert scoring.score(poor, references, "en") == pytest.approx(sacrebleu.corpus_bleu(poor, [references]).score)
    assert scoring.compare(poor, references, references, "en")[2] < 0.01
    assert scoring.compare(poor, [references[0], *poor[1:]], references, "en")[2] > 0.05
    assert scoring.compare(poor, poor, references, "en")[2] == 1
    assert "|tok:zh|smooth:exp|" in scoring.signature("zh")


def test_tuning_favours_the_feature_that_picks_the_reference():
    features = np.zeros((2, len(reranking.USUAL_WEIGHTS)))
    features[0, 0] = features[1, 1] = 1  # the model prefers the first candidate, and fluency the second
    candidates = ["Shut that thing at once.", "Please close the valve now."]
    weights = reranking.tune([features], [candidates], candidates[1:], "en")
    assert weights["fluency"] > weights["model"]


def test_the_command_line(cli, no_models, tmp_path):
    assert "7 sentence pairs" in cli("domain", "build", "医疗", table(tmp_path / "t.tsv", PAIRS[:7])).stdout
    done = cli("translate", "--from", "en", "--domain", "医疗", text="We need the zorvane.\n\n")
    assert done.stdout == "我们需要蓝晶阀。\n\n"
    assert "client's sentences" in cli("domain", "export", "医疗", "out.domain").stderr
    assert "not a whole domain" in cli("domain", "import", "t.tsv", status=1).stderr
