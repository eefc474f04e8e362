"""Several translators with one vocabulary, decoding together: each next piece's probability is their mean."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from workstation.base.errors import WorkstationError
from workstation.models.manifest import Model
from workstation.text.languages import Direction
from workstation.translation.engine import NO_HINTS, Engine, Hints, Hypothesis, NBest, text_of
from workstation.translation.pytorch.codec import Codec
from workstation.translation.pytorch.network import Cache, Network, padded

BATCH_SIZE = 16


class Ensemble(Engine):
    """Only the first model makes drafts, and the retries that forbid repetition."""

    def __init__(self, models: Sequence[Model]) -> None:
        super().__init__(models[0])
        self._codec, *others = codecs = [Codec(model) for model in models]
        for model, codec in zip(models[1:], others, strict=True):
            if (codec.source_pieces, codec.pieces) != (self._codec.source_pieces, self._codec.pieces):
                raise WorkstationError("{name} has another vocabulary, so it cannot join an ensemble.", name=model.name)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._networks = [Network(codec.folder).requires_grad_(False).to(self._device) for codec in codecs]
        self._outputs = self._codec.outputs()

    def decode(self, texts: Sequence[str], direction: Direction, beam: int, hints: Hints = NO_HINTS) -> list[NBest]:
        if beam == 1 or hints.no_repeats:
            return super().decode(texts, direction, beam, hints)
        codec = self._codec
        sources, (prefix,) = codec.sources(texts, direction.target), codec.targets([hints.prefix])
        allowed = sorted(set(self._outputs.get(direction.target, range(len(codec.pieces)))) - {codec.unknown})
        rows, outputs = sorted(range(len(texts)), key=lambda row: len(sources[row])), dict[int, NBest]()
        for start in range(0, len(rows), BATCH_SIZE):
            batch = rows[start : start + BATCH_SIZE]
            source = padded([sources[row][:200] for row in batch]).to(self._device)
            with torch.inference_mode():
                results = self._beam_search(source, prefix[-100:], torch.tensor(allowed, device=self._device), beam)
            outputs |= dict(zip(batch, results, strict=True))
        return [outputs[row] for row in range(len(texts))]

    def _beam_search(self, source: Tensor, prefix: list[int], allowed: Tensor, beam: int) -> list[NBest]:
        codec, penalty = self._codec, self._codec.manifest.length_penalty or 1
        layers = [network.output_layer(allowed) for network in self._networks]
        encoded = [network.encode(source) for network in self._networks]
        caches: list[Cache] = [{} for _ in self._networks]
        bias, active, ending = encoded[0][1], list(range(len(source))), allowed == codec.end
        written = torch.tensor([[codec.begin, *prefix]] * len(source), device=self._device)
        scores, last = torch.zeros(len(source), 1, device=self._device), written
        finished: list[list[tuple[float, Hypothesis]]] = [[] for _ in active]
        longest = min(2 * source.shape[1] + 8, 250 - len(prefix))
        for length in range(1, longest + 1):
            probabilities = sum(
                functional.linear(network.decode(last, memory, bias, cache)[:, -1], *layer).softmax(-1)
                for network, (memory, _), cache, layer in zip(self._networks, encoded, caches, layers, strict=True)
            )
            log_probabilities = torch.as_tensor(probabilities).log() - math.log(len(layers))
            if length in (1, longest):  # never empty, and never without an end
                log_probabilities.masked_fill_(ending if length == 1 else ~ending, -1e4)
            totals, indexes = (scores.view(-1, 1) + log_probabilities).view(len(active), -1).topk(2 * beam)
            origins = (
                indexes // len(allowed) + scores.shape[1] * torch.arange(len(active), device=self._device)[:, None]
            )
            pieces = allowed[indexes % len(allowed)]
            for row, rank in (pieces[:, :beam] == codec.end).nonzero().tolist():
                ids, total = written[origins[row, rank], 1 + len(prefix) :].tolist(), totals[row, rank].item()
                hypothesis = Hypothesis(text_of([codec.pieces[i] for i in ids], codec.writer), total / length)
                finished[active[row]].append((total / length**penalty, hypothesis))
            unfinished = [row for row, sentence in enumerate(active) if len(finished[sentence]) < beam]
            if not unfinished:
                break
            scores, ranks = totals.masked_fill(pieces == codec.end, -1e9)[unfinished].topk(beam)
            origins, last = (part[unfinished].gather(1, ranks).flatten() for part in (origins, pieces))
            is_same_shape = length > 1 and len(unfinished) == len(active)  # the sources' keys and values then stay
            last, bias, active = last[:, None], bias[origins], [active[row] for row in unfinished]
            written = torch.cat([written[origins], last], 1)
            for cache in caches:
                cache |= {k: v[origins] for k, v in cache.items() if k.endswith("self_attention") or not is_same_shape}
        return [[hypothesis for _, hypothesis in sorted(options, reverse=True)[:beam]] for options in finished]
