"""Shortens the spoken text when the voice is behind. Removes only listed fillers and exact repetitions."""

import re
from collections.abc import Callable, Sequence

from workstation.text import languages

_OPENS = r"(?:^|(?<=[,.;:?!] ))"
_ASIDES = (
    "well|you know|i mean|you see|like|oh|ah|anyway|basically|actually|in fact"
    "|honestly|frankly|to be honest|obviously|so to speak|that is to say|in other words|as you know|as we all know"
    "|as you can see|as i said|by the way"
)
_NEGATIONS = r"no|not|never|none|nor|neither|nothing|nobody|cannot|without|\w+n['’]t"
_NUMBERS = (
    r"zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|hundred|thousand|\w+illion"
)
_PLAIN_WORD = rf"(?!(?:{_NEGATIONS}|{_NUMBERS})\b)(?:I|[a-z]+)(?:['’][a-z]+)?"  # and so not a name
_ZH_OPENS = "(?:^|(?<=[，。；：？！]))"
_ZH_ASIDES = (
    "也就是说|就是说|换句话说|怎么说呢|你知道[吗的吧]?|你看|我是说|我的意思是|说实话|老实说|坦[率白][地]?[说讲]|事实上|实际上"
    "|其实|当然了|众所周知|大家都?知道|那么|那个|就是|然后呢|[啊哦噢唉哎]+|[哈呵]{2,}"
)
_ZH_STUTTERS = "我们|你们|他们|这个|那个|就是|然后|因为|所以|但是|如果|其实|可能|可以|非常|真的|这些|这样|已经|还是"
# Patterns and their replacements. Of a repetition, the last copy is kept.
_LIGHT = {
    "en": [
        (rf"{languages.language('en').fillers}[,.]*\s*", ""),
        (
            rf"(?<![\w'’-])((?:{_PLAIN_WORD} ){{0,3}}?{_PLAIN_WORD})(?<!\bhad)(?<!\bthat)(?<!\bher) (?=\1(?![\w'’-]))",
            "",
        ),
    ],
    "zh": [
        (rf"{languages.language('zh').fillers}[，…]*", ""),
        (rf"({_ZH_STUTTERS})，?(?=\1)|{_ZH_OPENS}([我你他她这那对好]|是的|对的|好的)[，、]?(?=\2(?![好象方于]))", ""),
    ],
}
_FIRM = {
    "en": [
        (rf"(?i){_OPENS}(?:{_ASIDES}),(?: |$)", ""),
        (r", (?:you know|so to speak)(?=[.?]$)", ""),
        (r"(?<!not)(?<!n't) (?:actually|basically)(?= [a-z])", ""),
        (r"\bin order (?=to )", ""),
        (r"\bdue to the fact that\b", "because"),
        (r"\bat this point in time\b", "now"),
    ],
    "zh": [
        (rf"{_ZH_OPENS}(?:{_ZH_ASIDES})[呢啊]?，", ""),
        (
            rf"{_ZH_OPENS}(?:也就是说|(?:实际|事实)上(?=[我你他她它这那]))|(?:{_ZH_OPENS}|(?<=[我你他她它们这那]))其实(?=[我你他她它这那是就也都很不没还并有在])",
            "",
        ),
        (r"，你知道吗(?=[？。，])|(?<=[\u4e00-\u9fff]{2})[啊呀嘛](?=，)", ""),
    ],
}
Spans = Sequence[tuple[int, int]]


def condense(text: str, language: str, firmly: bool, protected: Callable[[str], Spans] = lambda _: ()) -> str:
    """`protected` gives the spans of a text that must stay, such as glossary terms. The result is never empty."""
    for pattern, replacement in [*_LIGHT.get(language, ()), *(_FIRM.get(language, ()) if firmly else ())]:
        if not (matches := list(re.finditer(pattern, text))):
            continue
        kept, shorter = protected(text), text
        for match in reversed(matches):
            if not any(start < match.end() and match.start() < end for start, end in kept):
                shorter = shorter[: match.start()] + replacement + shorter[match.end() :]
        if any(map(str.isalnum, shorter)):
            text = shorter.strip()
    return text
