import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workstation.translation import rare_items


def renderings(text, source):
    return [item.rendering for item in rare_items.find(text, source, "en" if source == "zh" else "zh")]


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("zh", "增长百分之十，达到两千万", ["10%", "20 million"]),
        ("zh", "三十六点八五和3.5亿", ["36.85", "350 million"]),
        ("zh", "二〇〇二年3月", ["2002"]),
        ("zh", "3千人，3万5千人，两万五，5千克", ["3,000", "35,000", "25,000"]),
        ("zh", "F35B见www.example.org。", ["F35B", "www.example.org"]),
        ("zh", "十分重要，万一，千万不要，一定，第25届，十五六个，几十万", []),
        ("zh", "这一点一定要注意，一点一滴，统一百姓，十万火急", []),
        ("zh", "三十六度，两千万元，五十美元，一点五倍", ["36", "20 million", "50", "1.5"]),
        ("en", "350 million people, or 5 percent", ["3.5亿", "5%"]),
        ("en", "COVID-19 at 9:30, write to a.b@example.org.", ["COVID-19", "9:30", "a.b@example.org"]),
        ("en", "one of the 1970s, the 21st, 3 days", []),
    ],
)
def test_items(source, text, expected):
    assert renderings(text, source) == expected


@given(st.integers(11, 10**12))
def test_spelled_numbers_keep_their_value_there_and_back(number):
    (item,) = rare_items.find(f"有{cn2an.an2cn(number)}人", "zh", "en")
    (back,) = rare_items.find(f"{item.rendering} people", "en", "zh")
    assert item.value == back.value == str(number)


@given(st.text("0123456789一二两十百千万亿点分之.,%: aA-"), st.sampled_from(["zh", "en"]))
def test_items_never_overlap(text, source):
    edges = [edge for item in rare_items.find(text, source, "zh") for edge in (item.start, item.end)]
    assert edges == sorted(edges)
