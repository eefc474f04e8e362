"""Shortens the spoken text when the voice is behind, by leaving out only what cannot carry meaning.

Most repeated words and most "fillers" sometimes mean something: record record profits, 对对冲基金, "Actually, six".
So each rule lists its words, and the places in which they can be nothing but hesitation.
"""

import re
from collections.abc import Callable, Sequence

_OPENS = r"(?:^|(?<=[,.;?!] ))"
_NO_CONJUNCTION = r"(?!(?:and|or|nor|but|because|since|as|so|if|though|who|which|\w+n['’]t)\b)"
_SUBJECT = r"(?:I|[Ww]e|[Tt]hey|[Ss]he|he)(?:['’](?:m|re|s|ve|ll|d))?"
_ZH_OPENS = "(?:^|(?<=[，。；？！]))"
# What each pattern matches is left out.
_LIGHT = {
    "en": [
        rf"{_OPENS}(?:u+m+|u+h+m?|erm?|Uh+m?|Umm+|Erm), {_NO_CONJUNCTION}",
        rf"{_OPENS}Um, (?={_SUBJECT} )",  # Um is also a surname
        r"(?<= )(?:uh+m?|umm+|erm) (?!oh\b|huh\b|uh\b)(?<!uh uh )(?=[a-z])",  # but um is also a micrometre
        rf"{_OPENS}({_SUBJECT}) (?=(?i:\1) [a-z])(?=I|[a-z])",
        r"(?<![\w'’-])(?<!word )([Tt]he) (?=the \w)",
    ],
    "zh": [
        rf"{_ZH_OPENS}呃+[，…]+|{_ZH_OPENS}嗯+…+，?",  # 嗯 alone can mean yes
        rf"{_ZH_OPENS}(我们|你们|他们|因为|所以|但是|如果)(?=\1(?!的|自己))|{_ZH_OPENS}我(?=我[^你他的们自])",
    ],
}
_FIRM = {
    "en": [
        r"^Well, (?=(?:we|you|they|he|she|it|the|this|that|there|let|I(?! (?:hope|think|trust)\W*$))\b)",
        rf"{_OPENS}[Yy]ou know, {_NO_CONJUNCTION}(?!(?:I|we|they|he|she) knows?\b)",
    ],
    "zh": [rf"{_ZH_OPENS}怎么说呢，"],
}
# Wider than the rules above, since release 0.2.0 left out more, and the voice that it recorded is still stored.
_EVER_CONDENSED = re.compile(
    r"(?i)\b((?:[a-z'’]+ ){0,3}[a-z'’]+) \1\b|([\u4e00-\u9fff]{1,2})[，、]?\2"
    r"|\b(?:u+m+|u+h+m?|erm?|hm+|actually|basically|in order to|due to the fact|at this point in time|you know)\b"
    r"|\b(?:well|mean|see|like|oh|ah|anyway|fact|honest|honestly|frankly|obviously|speak|say|words|know|said|way),"
    r"|so to speak|[嗯呃]|其实|也就是说|实际上|事实上|你知道吗|(?:[说讲话看道吗的吧是了知么个呢啊呀嘛哦噢唉哎哈呵])，"
)
Spans = Sequence[tuple[int, int]]


def condense(text: str, language: str, firmly: bool, protected: Callable[[str], Spans] = lambda _: ()) -> str:
    """`protected` gives the spans of a text that must stay, such as glossary terms. The result is never empty."""
    for pattern in [*_LIGHT.get(language, ()), *(_FIRM.get(language, ()) if firmly else ())]:
        if not (matches := list(re.finditer(pattern, text))):
            continue
        kept, shorter = protected(text), text
        for match in reversed(matches):
            if not any(start < match.end() and match.start() < end for start, end in kept):
                shorter = shorter[: match.start()] + shorter[match.end() :]
        if any(map(str.isalnum, shorter)):
            text = shorter.strip()
    return text


def may_have_been_condensed(text: str) -> bool:
    """Whether a recording of the voice reading `text` could lack some of its words."""
    return bool(_EVER_CONDENSED.search(text))
