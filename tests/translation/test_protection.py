"""Terms and rare items in a translation: on the starter, on it as if it knew no tags, and on scripted engines."""

from dataclasses import replace

import pytest

from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.text.languages import Direction
from workstation.translation import placeholders, spelling, translator
from workstation.translation.engine import Engine, Hypothesis
from workstation.translation.protocol import Translation

ZH, EN = Direction("zh", "en"), Direction("en", "zh")
STARTER = translator.choose(ZH, "starter")
UNTAGGED = replace(STARTER, manifest=replace(STARTER.manifest, placeholder=""))
TERMS = Terms(
    [
        Entry("量子退火", "Quantum Annealing"),
        Entry("信使核糖核酸", "mRNA"),
        Entry("医生", "physician", forbidden=("doctor", "大夫")),
        Entry("政策", "policy"),
        Entry("艾克米公司", "Acme Inc."),
        Entry(en="npm", keep=True),
        Entry("二十国集团", "G20"),
        Entry("美元", "greenback", direction="en-zh"),
    ]
)


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module", params=[STARTER, UNTAGGED], ids=["tags", "no tags"])
def models(request):
    return {way: translator.Translator(request.param, way) for way in (ZH, EN)}


@pytest.mark.parametrize("beam", [1, 4], ids=["draft", "final"])
@pytest.mark.parametrize(
    ("way", "text", "parts"),
    [
        (ZH, "我们用量子退火来研究信使核糖核酸。", ["Quantum Annealing", "mRNA"]),
        (ZH, "他是一名醫生。", ["a physician"]),
        (ZH, "二十国集团投资了3.5亿欧元。", ["G20", "350 million euros"]),
        (ZH, "鲍威尔和王小明在下午三点十五见面。", ["Powell", "Wang Xiaoming", "3:15 pm"]),
        (EN, "The physicians like quantum annealing.", ["医生", "量子退火"]),
        (EN, "We install it with npm.", ["npm"]),
        (EN, "Prices rose by two and a half percent.", ["2.5%"]),
        (EN, "They paid three hundred and fifty million euros.", ["3.5亿欧元"]),
    ],
)
def test_terms_and_items_come_through(models, way, text, parts, beam):
    result = (models[way].draft if beam == 1 else models[way].clause)(text, terms=TERMS)
    missing = [part for part in parts if part not in result.text]
    if beam == 1 and missing:  # a draft makes few attempts, and int8 results differ between processors
        assert all(any(part.removeprefix("a ") in flag for flag in result.flags) for part in missing)
    else:
        assert (missing, result.flags) == ([], ())


@pytest.mark.parametrize(
    ("translation", "flags"),
    [("价格的两半升升了。", ("2.5% is missing",)), ("价格上涨了百分之二点五。", ())],
)
def test_the_parts_of_a_percentage_do_not_pass_for_it(models, translation, flags):
    assert models[EN].check("Prices rose by two and a half percent.", translation) == flags


def test_a_term_in_the_clause_before_is_not_said_again(models):
    result = models[ZH].clause(
        "我们就用信使核糖核酸。", [("如果量子退火失败了，", "If Quantum Annealing fails,")], TERMS
    )
    assert "mRNA" in result.text
    assert "Quantum" not in result.text


def test_the_probe_is_run_once(monkeypatch):
    engine = Engine(UNTAGGED)
    styles = placeholders.probe_once(UNTAGGED, engine, ZH)
    monkeypatch.setattr(engine, "decode", None)
    assert placeholders.probe_once(UNTAGGED, engine, ZH) == styles


class Scripted:
    """Gives the same answers to whatever has a tag in it, and others to whatever has none."""

    def __init__(self, plain, tagged):
        self.answers = plain, tagged

    def decode(self, texts, *_):
        return [[Hypothesis(answer, -1.0) for answer in self.answers["<" in text].split("|")] for text in texts]


@pytest.mark.parametrize(
    ("way", "text", "plain", "tagged", "expected", "flags"),
    [
        (ZH, "量子退火很快。", "quantum-annealing is fast.", "", "Quantum Annealing is fast.", ()),
        (ZH, "政策变了。", "policies changed", "", "Policies changed.", ()),
        (ZH, "新政策", "New rules", "New <t1>s", "New policies", ()),
        (ZH, "这些政策", "These rules", "These <t1>", "These policies", ()),
        (ZH, "信使核糖核酸疫苗", "A vaccine", "A <t1> vaccine", "An mRNA vaccine", ()),
        (ZH, "npm很好。", "", "<t1> is good.", "npm is good.", ()),
        (ZH, "这是艾克米公司。", "This is it", "This is <t1>.", "This is Acme Inc.", ()),
        (ZH, "医生来了", "The doctor came", "The doctor <t1> came|The <t1> came", "The physician came", ()),
        (
            ZH,
            "医生来了",
            "A doctor physician",
            "A doctor <t1>",
            "A doctor physician",
            ("doctor is a forbidden translation",),
        ),
        (ZH, "政策变了", "It changed", "It changed", "It changed", ("the term policy is missing",)),
        (ZH, "有三百人", "", "There are < N1> people", "There are 300 people", ()),
        (ZH, "要五百元", "", "It is $<n1>", "It is 500 yuan", ()),
        (ZH, "利润是三亿", "", "Profit is $<n1> million", "Profit is 300 million", ()),
        (ZH, "我们上午8时开会", "We meet", "We meet in <n1> o'clock", "We meet at 8 am", ()),
        (ZH, "3月13日，他来了", "Then he came", "<n1>, he came", "On March 13, he came", ()),
        (EN, "It is 35% Japanese", "", "是<n1>日本的", "是35%日本的", ()),
    ],
)
def test_what_is_made_of_a_models_answers(way, text, plain, tagged, expected, flags):
    model = translator.Translator(STARTER, way, engine=Scripted(plain, tagged))
    result = model.clause(text, terms=TERMS)
    assert (result.text, result.flags) == (expected, flags)


def test_a_model_that_drops_every_stand_in_is_given_the_term_itself():
    class Copier:
        def decode(self, texts, *_):
            return [[Hypothesis("We use mRNA" if "mRNA" in text else "We use it", -1.0)] for text in texts]

    model = translator.Translator(UNTAGGED, ZH, engine=Copier())
    assert model.lines(["我们使用信使核糖核酸"], TERMS)[0] == Translation("We use mRNA", score=-1.0)


def test_a_model_that_drops_the_end_of_a_sentence_is_given_less_at_a_time():
    class Hasty:
        def decode(self, texts, *_):
            return [[Hypothesis("We have met" if "我们" in text else "and sold <n1> books", -1.0)] for text in texts]

    result = translator.Translator(STARTER, ZH, engine=Hasty()).clause("我们已经见过面了，还卖了三百本书。")
    assert (result.text, result.flags) == ("We have met, and sold 300 books.", ())


def test_a_translation_from_elsewhere_is_checked(models):
    assert models[EN].check("The G20 has 19 physicians.", "二十國集團有十九名醫生。", TERMS) == ()
    assert models[EN].check("The G20 has 19 physicians.", "二十国集团有90名大夫。", TERMS) == (
        "the term 医生 is missing",
        "大夫 is a forbidden translation",
        "19 is missing",
        "90 is not in the source",
    )


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("café", "two Cafes", "cafés"),
        ("WHO", "who is the WHO", "WHO"),
        ("C++", "c or c++", "C++"),
        ("art", "a part", ""),
    ],
)
def test_a_term_is_found_as_a_whole_word_and_respelled(term, text, expected):
    found = [spelling.respelled(term, text[start:end]) for start, end in spelling.places(term, text, "en")]
    assert found == expected.split()
