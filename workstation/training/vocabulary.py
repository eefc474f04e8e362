"""Cuts a multilingual SentencePiece model down to the pieces that our two languages use."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

from workstation.domain.store import Pair
from workstation.translation.rare_items.item import STARTER_TAG, TAGS_PER_KIND

PIECES_PER_LANGUAGE = 12_000
DIRECTION_TOKENS = {"zh": "<2zh>", "en": "<2en>"}  # opens the source and names the target language
TAGS = [STARTER_TAG.format(kind=kind, index=i + 1) for kind in "nt" for i in range(TAGS_PER_KIND)]
UNKNOWN, BEGIN, END = 0, 1, 2


def prune(model: bytes, pairs: Sequence[Pair]) -> bytes:
    full = SentencePieceProcessor(model_proto=model)
    keep = {UNKNOWN, BEGIN, END}
    for side in zip(*pairs, strict=True):
        counts = Counter(chain.from_iterable(full.encode(list(side))))
        characters = {full.piece_to_id(character) for character in {"▁", *"".join(side)}}
        longer = [piece for piece, _ in counts.most_common() if piece not in characters]
        keep |= characters | set(longer[: max(0, PIECES_PER_LANGUAGE - len(characters) // 2)])
    proto = sentencepiece_model_pb2.ModelProto.FromString(model)
    pieces = [proto.pieces[index] for index in sorted(keep)]
    del proto.pieces[:]
    proto.pieces.extend(pieces)
    for token in TAGS:
        proto.pieces.add(piece=token, type=proto.SentencePiece.USER_DEFINED)
    for token in DIRECTION_TOKENS.values():
        proto.pieces.add(piece=token, type=proto.SentencePiece.CONTROL)
    return proto.SerializeToString()


def pieces_of(tokenizer: SentencePieceProcessor) -> list[str]:
    return tokenizer.id_to_piece(list(range(len(tokenizer))))


def output_pieces(tokenizer: SentencePieceProcessor, sentences: Sequence[Sequence[int]]) -> list[int]:
    """The pieces that the model may write in one language. A smaller softmax trains and decodes faster."""
    common = Counter(chain.from_iterable(sentences)).most_common(PIECES_PER_LANGUAGE)
    return sorted(({piece for piece, _ in common} | {END, *tokenizer.piece_to_id(TAGS)}) - {UNKNOWN})
