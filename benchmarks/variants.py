"""A translator as it is installed, as if it knew no tags, and with no protection at all."""

from collections.abc import Iterator
from dataclasses import replace

from workstation.text import languages
from workstation.text.languages import Direction
from workstation.translation import translator
from workstation.translation.engine import Engine
from workstation.translation.translator import Translator

DIRECTIONS = Direction("zh", "en"), Direction("en", "zh")


def protected(direction: Direction, name: str | None) -> Iterator[tuple[str, Translator]]:
    """The second variant acts like the downloadable models, none of which was trained on tags."""
    model = translator.choose(direction, name)
    yield model.name, Translator(model, direction)
    if model.manifest.placeholder:
        untagged = replace(model, manifest=replace(model.manifest, placeholder=""))
        yield f"{model.name}, tags not declared", Translator(untagged, direction)


def unprotected(direction: Direction, name: str | None, texts: list[str]) -> list[str]:
    sentences = [languages.sentences(text, direction.source) for text in texts]
    engine = Engine(translator.choose(direction, name))
    found = iter(engine.decode([one for line in sentences for one in line], direction, translator.BEAM))
    lines = [languages.join([next(found)[0].text for _ in line], direction.target) for line in sentences]
    return [languages.tidy(line, direction.target) for line in lines]
