"""All that a page may send."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, TypeAdapter

from workstation.sharing import limits
from workstation.text.characters import visible

_ONE_LINE = AfterValidator(lambda text: visible(" ".join(text.split())))
Code = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]


class Hear(BaseModel):
    """Send me the voice when it speaks one of these."""

    type: Literal["hear"]
    languages: frozenset[Code]


class Earlier(BaseModel):
    type: Literal["earlier"]
    before: float


class Typed(BaseModel):
    type: Literal["typed"]
    text: Annotated[str, StringConstraints(max_length=limits.TYPED_CHARACTERS), _ONE_LINE]


class Open(BaseModel):
    """I am about to correct this segment: if it is still growing, end it here."""

    type: Literal["open"]
    id: int


class Correction(BaseModel):
    type: Literal["correction"]
    id: int
    side: Literal["source", "target"]
    text: Annotated[str, StringConstraints(max_length=limits.CORRECTION_CHARACTERS), _ONE_LINE]
    based_on: str


class Note(BaseModel):
    type: Literal["note"]
    text: Annotated[str, StringConstraints(max_length=limits.NOTE_CHARACTERS), _ONE_LINE]


Request = Hear | Earlier | Typed | Open | Correction | Note
parse = TypeAdapter[Request](Annotated[Request, Field(discriminator="type")]).validate_json
