"""What a person should check in a segment.

Flags are stored, exported and printed as these English texts, so their wording is part of the released formats.
"""

from workstation.base.messages import tr, translatable

_TEMPLATES = (
    MISSING_TERM := translatable("the term {words} is missing"),
    MISSING_ITEM := translatable("{words} is missing"),
    FORBIDDEN_TERM := translatable("{words} is a forbidden translation"),
    ADDED_ITEM := translatable("{words} is not in the source"),
    REPEATED_ITEM := translatable("{words} is repeated"),
    MAYBE_INVENTED := translatable("a number or name may be invented"),
    REPETITION_CUT := translatable("repetition was cut"),
    EMPTY_TRANSLATION := translatable("nothing was translated"),
    UNTRANSLATED := translatable("not translated"),
    TRANSLATOR_FAILED := translatable("the translator failed on this segment"),
    NOT_RECOGNIZED := translatable("speech was heard here, but not recognized"),
    SOURCE_CHANGED := translatable("the source was changed after this was translated"),
)


def describe(flag: str) -> str:
    """A stored flag in the interface's language."""
    for template in _TEMPLATES:
        before, has_words, after = template.partition("{words}")
        if has_words and flag.startswith(before) and flag.endswith(after):
            return tr(template, words=flag.removeprefix(before).removesuffix(after))
    return tr(flag)
