import pytest
from hypothesis import given
from hypothesis import strategies as st

from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.text.languages import Direction

ZH, EN = Direction("zh", "en"), Direction("en", "zh")
TERMS = Terms(
    [
        Entry("利率", "interest rate"),
        Entry("利息", "interest"),
        Entry("提单", "bill of lading"),
        Entry("世卫组织", "WHO", zh_aliases=("世界卫生组织",), en_aliases=("World Health Organization",)),
        Entry("对冲", "hedge"),
        Entry("和服", "kimono"),
        Entry("中国", "China"),
        Entry("肝炎", "hepatitis"),
        Entry("苹果公司", "Apple"),
        Entry("诊断", "diagnosis"),
        Entry("政策", "policy"),
        Entry("5G", "5G"),
        Entry("", "Kubernetes", keep=True),
        Entry("乔治·华盛顿", "George Washington"),
        Entry("帕金森病", "Parkinson's disease"),
        Entry("头寸", "position", uses=("cues",)),
        Entry("敞口", "exposure", direction="zh-en"),
        Entry("", "C++", keep=True),
    ]
)


def found(text, direction, use="translation", terms=TERMS):
    return [(text[match.start : match.end], match.rendering) for match in terms.find(text, direction, use)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Interest rates rose.", [("Interest rates", "利率")]),
        ("the interest-rate risk", [("interest-rate", "利率")]),
        ("no interest, rate cuts", [("interest", "利息")]),
        ("an interesting hedgehog", []),
        ("bills of lading", [("bills of lading", "提单")]),
        ("Who told the WHO's chief?", [("WHO", "世卫组织")]),
        ("the world health organization", [("world health organization", "世卫组织")]),
        ("hedging and hedged", [("hedging", "对冲"), ("hedged", "对冲")]),
        ("an apple from Apple", [("Apple", "苹果公司")]),
        ("diagnoses, policies", [("diagnoses", "诊断"), ("policies", "政策")]),
        ("5g but not 15G", [("5g", "5G")]),
        ("Parkinson’s disease", [("Parkinson’s disease", "帕金森病")]),
        ("C and C++", [("C++", "C++")]),
        ("my position on exposure", []),
    ],
)
def test_english_terms(text, expected):
    assert found(text, EN) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("产品和服务", []),
        ("她穿着和服", [("和服", "kimono")]),
        ("发展中国家", []),
        ("肝炎病毒", [("肝炎", "hepatitis")]),
        ("世界衛生組織說", [("世界衛生組織", "WHO")]),
        ("用kubernetes和５Ｇ", [("kubernetes", "Kubernetes"), ("５Ｇ", "5G")]),
        ("15G流量", []),
        ("乔治华盛顿的敞口", [("乔治华盛顿", "George Washington"), ("敞口", "exposure")]),
    ],
)
def test_chinese_terms(text, expected):
    assert found(text, ZH) == expected


def test_use_and_priority():
    assert found("my position", EN, "cues") == [("position", "头寸")]
    stacked = Terms([Entry("甲", "x", en_aliases=("yield",)), Entry("收益率", "yield"), Entry("产量", "yield")])
    assert found("the yield", EN, terms=stacked) == [("yield", "收益率")]


def test_a_list_that_capitalizes_every_term_matches_lower_case():
    terms = Terms([Entry("通胀", "Inflation"), Entry("债券", "Bond")])
    assert found("inflation", EN, terms=terms) == [("inflation", "通胀")]


@given(st.lists(st.tuples(st.text(max_size=4), st.text(max_size=4)), max_size=4), st.text(max_size=9))
def test_matches_lie_in_order_inside_any_text(pairs, filler):
    terms, text = Terms(Entry(*pair) for pair in pairs), filler.join(side for pair in pairs for side in pair)
    for direction in (ZH, EN):
        edges = [edge for match in terms.find(text, direction, "cues") for edge in (match.start, match.end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
