"""Condensing leaves out only what cannot carry meaning."""

import pytest

from tests.speech.test_speech import Hum
from workstation.speech import pieces
from workstation.speech.condensing import condense, may_have_been_condensed
from workstation.speech.narration import Narrator
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import UNRECOGNIZED, Segment

MEANINGFUL = """
We will record record profits.
He had had enough.
She said that that was wrong.
They gave her her money.
What it is is a tax.
When I saw it it was broken.
I told you you were right.
We can can the fruit here.
The police police themselves.
It is very very small.
They sailed to Bora Bora.
The score was 20 20, twenty twenty.
Dial one one zero, oh, oh, seven.
Like, share and subscribe.
Cities we know, like, and trust.
The team did well, and so did we.
Well, thank you.
Well, I hope.
Do you know, or are you guessing?
You know, and I know, that it failed.
It costs five. Actually, six.
We compare what was billed with what was actually paid.
The work is basically complete.
Put the files in order to be audited.
The gap is 5 um wide.
Um Kulthum sang there.
Er, Yb and Tm are rare earths.
After World War I I moved away.
Log in in the morning.
Sales were so so, and never never good.
Ask Li Li and He He about the yo yo.
Write the word the the second time.
He said "well, um, we we agree" and left.
Speak frankly, honestly, and briefly.
对对冲基金征税。
他、他的妻子和孩子都来了。
我、我们公司和客户都同意。
我们，我们的孩子都会受益。
请给我们我们需要的东西。
告诉他们他们错了。
你你我我都有责任。
好好学习，天天向上。
好好先生不好当。
对对联是一种传统。
这这那那的要求太多。
我们研究研究再说。
一一对应，高高兴兴。
他不是不是很好。
非常非常重要。
一个一个来，这个这个月交。
那个，不是这个。
就是，他说得对。
问题就是就是否加息达成一致。
先付款，然后，然后发货。
那么，我们就不签了。
其实验结果不可靠。
其实我们亏损了。
事实上的控制人是他。
你知道吗？
你看，我写。
嗯，但是有条件。
呃逆是一种症状。
丽丽和婷婷得了110分，电话是1122。
可以可以不可以，要看合同。
他们他们的，我们我们的。
哈哈镜和娃哈哈，都是名字。
他说“呃，我我不知道”。
我们希望贵公司能够尽快告诉我们我们需要准备哪些材料。
"""
HESITANT = """
Well, we need 3 more. → we need 3 more.
We need, um, 3 more. → We need, 3 more.
We need, you know, 3 more. → We need, 3 more.
Um, we we need the the report. → we need the report.
I I think it is uh ready. → I think it is ready.
Well, → Well,
呃，我们我们需要3个。 → 我们需要3个。
嗯……我我不同意。 → 我不同意。
这件事，怎么说呢，很难。 → 这件事，很难。
"""


def said(text, **fields):
    code = "en" if text.isascii() else "zh"
    segment = Segment(1, 1, Direction(languages.other(code), code), 0, 5, target=text, **fields)
    return languages.join([Narrator().render(Hum(), piece, 9).text for piece in pieces.cut(segment)], code)


@pytest.mark.parametrize("text", MEANINGFUL.strip().splitlines())
def test_words_that_can_carry_meaning_are_all_said(text):
    assert said(text) == text


@pytest.mark.parametrize(("text", "short"), [line.split(" → ") for line in HESITANT.strip().splitlines()])
def test_hesitation_is_left_out_unless_a_person_wrote_it(text, short):
    assert condense(text, "en" if text.isascii() else "zh", firmly=True) == short
    assert said(text, target_edited=True) == text
    assert may_have_been_condensed(text)


@pytest.mark.parametrize("direction", [Direction("zh", "en"), Direction("en", "zh")])
def test_nothing_is_said_for_unrecognized_speech(direction):
    assert pieces.cut(Segment(1, 1, direction, 0, 5, source=UNRECOGNIZED, target=UNRECOGNIZED)) == []
