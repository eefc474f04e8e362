"""Rules that rewrite an English text, in order, until a voice need only read words and plain numbers."""

import re

from workstation.speech import pinyin
from workstation.speech.units import ANY_CURRENCY, ANY_UNIT, CURRENCIES, UNITS, Replacement

_N = r"\d+(?:,\d{3})*(?:\.\d+)?"
_MONTHS = re.findall(r"\w+", "January February March April May June July August September October November December")
_MONTH = "|".join(_MONTHS)
_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion", "tn": "trillion"}
_YEAR = r"(?<![\w.,])(1\d|20)(\d\d)(?![\w%]|[.,]\d)"
_BEFORE_YEAR = rf"(?i:in|since|by|from|until|till|of|year|early|late|mid|before|after|between|the|during)|{_MONTH}"
_COUNTED = r" (?!(?:was|is|has|as|its|his|this)\b)(?:[a-z]+s|people|men|women|children|feet|yuan|yen|percent|square)\b"
_DECADES = dict(enumerate(re.findall(r"\w+", "hundreds tens twenties thirties forties fifties sixties seventies")))
_DECADES |= {8: "eighties", 9: "nineties"}
_PARTS = {2: "half", 3: "third", 4: "quarter", 5: "fifth", 6: "sixth", 8: "eighth", 10: "tenth"}
_TITLES = {"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor", "Prof": "Professor", "St": "Saint"}
_TITLES |= {"Mt": "Mount", "Gen": "General", "Gov": "Governor", "Sen": "Senator", "Rev": "Reverend"}
_SHORT = {"vs": "versus", "approx": "approximately", "Ltd": "Limited", "Corp": "Corporation", "Jr": "Junior"}
_NUMBERED = "War|Part|Phase|Chapter|Type|Class|Stage|Grade|Level|Title|Article|Volume|Section|Act|Annex|Tier|Category"
# Spellings that mark a word as pinyin, and English names that have them too.
_PINYIN = re.compile(
    r"^(?:x[iu]|q(?:i|u$|u[ae]n?$)|zh|c(?:ao|ai$|ui|en?g|ong$)|li$|yu$)|zh|[^e]x[iu]|qi|iu|uo|iao|[iu]ang|[dfhmpz]eng"
    r"|^hu[aei]|hui$|^s?ui$|ji[ae]n?$|^[wy]ang|yuan|wei$"
)
_NOT_PINYIN = {"Duo", "Maxi", "Taxi", "Dixie", "Mexican", "Hue", "Huge", "Qua"}


def _ordinal(number: str) -> str:
    value = int(number)
    return f"{value}{'th' if 10 < value % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"


def _year(century: str, rest: str) -> str:
    if century[1] == "0" and rest < "10":
        return century + rest
    return f"{century} {'hundred' if rest == '00' else 'oh ' + rest[1] if rest < '10' else rest}"


def _decade(match: re.Match[str]) -> str:
    return "two thousands" if match[0].startswith("2000") else f"{match[1] or ''} {_DECADES[int(match[2])]}"


def _money(match: re.Match[str]) -> str:
    article, symbol, number, scale, noun = match.groups()
    unit = CURRENCIES[symbol]
    if scale:
        number += " " + _SCALES.get(scale.strip().lower(), scale.strip())
    whole, _, cents = number.partition(".")
    if len(cents) == 2 and unit.one.endswith(("dollar", "euro")):
        amount = f"{article or ''}{whole} {unit.one if whole == '1' else unit.several}"
        return f"{amount} {int(cents)} cents" if int(cents) else amount
    return f"{article or ''}{number} {unit.one if number == '1' or (article and noun) else unit.several}"


def _clock(match: re.Match[str]) -> str:
    hours, minutes, half = int(match[1]), int(match[2]), match[3]
    on_the_hour = "" if half else "o'clock" if 0 < hours < 13 else "hundred"
    return f"{hours} {minutes if minutes > 9 else f'oh {minutes}' if minutes else on_the_hour}"


def _fraction(match: re.Match[str]) -> str:
    top, bottom = int(match[2]), int(match[3])
    if top >= bottom or bottom not in _PARTS:
        return f"{match[1] or ''}{top} {'' if match[0] == '24/7' or match[0] == '9/11' else 'over '}{bottom}"
    return f"{match[1] + 'and ' if match[1] else ''}{top} {_PARTS[bottom]}{'s' if top > 1 else ''}"


def _roman(numeral: str) -> str:
    values = [{"I": 1, "V": 5, "X": 10}[letter] for letter in numeral]
    return str(sum(-value if value < max(values[i:]) else value for i, value in enumerate(values)))


def _chinese_name(match: re.Match[str]) -> str:
    word = match[0].lower().replace("ü", "v")
    if match[0] in _NOT_PINYIN or not _PINYIN.search(word):
        return match[0]
    syllables = _syllables(word)
    return f"⟦{' '.join(syllables)}⟧" if 0 < len(syllables) < 4 else match[0]


def _syllables(word: str) -> list[str]:
    """Without an apostrophe, only a word's first syllable can start with a vowel."""
    for size in range(min(6, len(word)), 0, -1):
        first, rest = word[:size], word[size:]
        if first in pinyin.syllables() and not rest.startswith(tuple("aeiou")):
            others = _syllables(rest.lstrip("'"))
            if others or not rest:
                return [first, *others]
    return []


RULES: list[tuple[str, Replacement]] = [
    (rf"\b({'|'.join(_TITLES)})\.? (?=[A-Z⟦])", lambda m: _TITLES[m[1]] + " "),
    (rf"\b({'|'.join(_SHORT)})\b(?:\.(?!$))?", lambda m: _SHORT[m[1]]),
    (r"\bNo\. ?(?=\d)|#(?=\d)", "number "),
    (r"\b(Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?(?= \d)",
     lambda m: next(month for month in _MONTHS if month.startswith(m[1]))),
    (r"\b(\d{4})([-/])(0?[1-9]|1[012])\2([0-3]?\d)\b", lambda m: f"{_MONTHS[int(m[3]) - 1]} {m[4]}, {m[1]}"),
    (rf"\b({_MONTH}) ([0-3]?\d)[-–]([0-3]?\d)\b", lambda m: f"{m[1]} {m[2]} to {_ordinal(m[3])}"),
    (rf"\b({_MONTH}) ([0-3]?\d)\b(?![.,:]\d)", lambda m: f"{m[1]} {_ordinal(m[2])}"),
    (rf"(?:\b[Tt]he )?(?<![\w.,:-])([0-3]?\d) (?=(?:{_MONTH})\b)", lambda m: f"the {_ordinal(m[1])} of "),
    (r"\d+(?:\.\d+){2,}", lambda m: m[0].replace(".", " point ")),
    (r"(?<![\w.,])(?:\+\d{1,3}[- ])?(?:\(\d{3}\) ?\d{3}-\d{4}|\d{3,4}-\d{3,4}-\d{4}|1[3-9]\d{9}|0\d{2,})\b",
     lambda m: ", ".join(map(" ".join, re.findall(r"\d+", m[0])))),
    (rf"(\b[Aa]n? )?(?<![A-Za-z])({ANY_CURRENCY}) ?({_N}(?:[-–]{_N})?)"
     r"( (?:thousand|[mb]illion|trillion)\b|(?i:[kmb]|[mbt]n)\b)?(?: dollars)?(?=( [a-z])?)", _money),
    (r"(?<=\d)\.(?=[0-5]\d ?[AaPp]\.?[Mm]\b)", ":"),
    (r"(?<![\d:])([01]?\d|2[0-4]):([0-5]\d)(?![\d:])(?=( ?[AaPp]\.?[Mm]\b)?)", _clock),
    (r"(?<=\d) {0,2}([AaPp])\.?[Mm]\b(?:\.(?!$))?", lambda m: f" {m[1].upper()}M"),
    (r"(?<=\d):(?=\d)", " to "),
    (r"(?<=\d)\^(?=[-−]?\d)", " to the power of "),
    (r"(?<![\w%])[-−](?=\d)", "minus "),
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r"(?<=\d) sq\.? (km|mi|ft|m)\b", lambda m: f" square {UNITS[m[1]].several}"),
    (rf"(?<![\w.])({_N})(?: ?|(-))({ANY_UNIT})(?![\w/])",
     lambda m: f"{m[1]} {UNITS[m[3]].one if m[1] == '1' or m[2] else UNITS[m[3]].several}"),
    (r"(?<![\w/.])(\d+ )?(\d{1,3})/(\d{1,3})(?![\w/])", _fraction),
    (r"(?<=\d)½", " and a half"),
    (r"(?<=[\d%])(?:[-–~]| – )(?=\d)", " to "),
    (r"~ ?(?=\d)", "about "),
    (r"< ?(?=\d)", " less than "),
    (r"> ?(?=\d)", " more than "),
    (r"(?<![\w.])'?(1\d|20)?(\d)0'?s\b", _decade),
    (rf"\b({_BEFORE_YEAR})([ -]){_YEAR}(?! (?:people|yuan|dollars|meters|years))",
     lambda m: f"{m[1]} {_year(m[3], m[4])}"),
    (rf"{_YEAR}(?!{_COUNTED})", lambda m: _year(m[1], m[2])),
    (r"(?<![\w.,])(\d)(\d{3})(?![\w]|[.,]\d)", r"\1,\2"),  # or eSpeak says "nineteen hundred and"
    (r"(?<=[A-Za-z])-(?=\d)", ""),
    (r"(?<=[A-Z])(\d)([1-9]\d)\b", r"-\1 \2"),
    (r"(?<=[A-Z])\d{4,}\b", lambda m: "-" + " ".join(m[0])),
    (rf"\b({_NUMBERED}) ([IVX]+)\b", lambda m: f"{m[1]} {_roman(m[2])}"),
    (r"(?<=[a-z] )(?<!the )(?!XX)([IVX]{2,})\b", lambda m: f"the {_ordinal(_roman(m[1]))}" if m[1] != "IV" else m[1]),
    (r"\b[A-Z][a-zü]{1,17}(?:'[aeo][a-z]+)?\b(?!['’]s)", _chinese_name),
    (r"(?<=[A-Za-z])/(?=[A-Za-z])", " "),
    (r" ?[—–()] ?| - ", ", "),
    (r"[*_<>\[\]{}|\\^`]", " "),
]  # fmt: skip
