"""A resumable training run."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn import functional

from workstation.errors import WorkstationError
from workstation.training import conversion, corpus, examples, vocabulary
from workstation.training.examples import PAD, Batch
from workstation.training.network import Network

BATCHES_PER_STEP = 4
WARM_UP_STEPS = 100
DECAY_SHARE = 0.6  # the rate holds, then falls linearly over this last share of the steps
CHECKPOINT_EVERY_S = 120
Report = Callable[[str], None]


def prepare(paths: Sequence[Path], shares: Mapping[str, float], start: Path, run: Path, report: Report) -> None:
    """Clean and tokenize the text, and write the first checkpoint. `start` is a BERT or an export."""
    torch.manual_seed(0)
    dropped: Counter[str] = Counter()
    pairs = list(chain.from_iterable(corpus.mix(paths, shares, dropped).values()))
    if not pairs:
        raise WorkstationError(f"No pair survived cleaning: {dict(dropped)}")
    outputs: dict[str, list[int]] = {}
    if (start / conversion.TOKENIZER).exists():
        tokenizer = SentencePieceProcessor(model_file=str(start / conversion.TOKENIZER))
        network, outputs = conversion.from_export(start)
    else:
        pruned = vocabulary.prune((start / conversion.BERT_TOKENIZER).read_bytes(), pairs)
        tokenizer = SentencePieceProcessor(model_proto=pruned)
        network = conversion.from_bert(start, tokenizer)
    pairs = examples.well_aligned(pairs, tokenizer, network.embeddings.detach(), dropped)
    report(f"{len(pairs):,} pairs kept; dropped: {dict(dropped)}")
    batches = examples.make_batches(pairs, tokenizer, outputs, seed=0)
    run.mkdir(parents=True, exist_ok=True)
    (run / conversion.TOKENIZER).write_bytes(tokenizer.serialized_model_proto())
    flat = torch.cat([ids.flatten() for batch in batches for ids in batch[1:]])
    shapes = [(language, len(source), source.shape[1], target.shape[1]) for language, source, target in batches]
    torch.save({"ids": flat, "shapes": shapes, "outputs": outputs}, run / "data.pt")
    _save(run, {"network": network.state_dict(), "optimizers": [], "step": 0, "tokens": 0})


def is_prepared(run: Path) -> bool:
    return (run / "checkpoint.pt").exists()


def train(run: Path, steps: int, report: Report) -> Path:
    """Train until the run has had `steps` in all, and return the exported translator's folder."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    data, state = torch.load(run / "data.pt"), torch.load(run / "checkpoint.pt", map_location="cpu")
    network = Network.from_state(state["network"]).to(device)
    optimizers = _optimizers(network)
    peaks = [group["lr"] for optimizer in optimizers for group in optimizer.param_groups]
    for optimizer, saved in zip(optimizers, state["optimizers"], strict=False):
        optimizer.load_state_dict(saved)
    outputs = {language: torch.tensor(ids, device=device) for language, ids in data["outputs"].items()}
    batches = islice(_epochs(data), state["step"] * BATCHES_PER_STEP, None)
    losses: list[float] = []
    saved_at = time.monotonic()
    while state["step"] < steps:
        state["step"] += 1
        scale = min(state["step"] / WARM_UP_STEPS, 1, 0.02 + (1 - state["step"] / steps) / DECAY_SHARE)
        for group, peak in zip(chain(*(o.param_groups for o in optimizers)), peaks, strict=True):
            group["lr"] = peak * scale
        loss, tokens = _step(network, optimizers, list(islice(batches, BATCHES_PER_STEP)), outputs)
        losses.append(loss)
        state["tokens"] += tokens
        if time.monotonic() > saved_at + CHECKPOINT_EVERY_S or state["step"] == steps:
            state |= {"network": network.state_dict(), "optimizers": [o.state_dict() for o in optimizers]}
            _save(run, state)
            mean = sum(losses) / len(losses)
            report(f"step {state['step']} of {steps}, {state['tokens']:,} target tokens, loss {mean:.3f}")
            saved_at, losses = time.monotonic(), []
    conversion.export(network, (run / conversion.TOKENIZER).read_bytes(), data["outputs"], run / "translator")
    return run / "translator"


def _optimizers(network: Network) -> list[torch.optim.Optimizer]:
    """Muon for the decoder's fresh matrices, and gentler AdamW for what is pretrained."""
    named = dict(network.named_parameters())
    fresh = [named.pop(n) for n in list(named) if n.startswith("decoder.layer_") and n.endswith("weight")]
    pretrained = [named.pop(n) for n in list(named) if n.startswith("encoder")]
    groups = [
        {"params": pretrained, "lr": 3e-4},
        {"params": [named.pop("embeddings")], "lr": 1e-3},
        {"params": list(named.values()), "lr": 2e-3},
    ]
    return [
        torch.optim.Muon(fresh, lr=2e-3, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True),
    ]


def _step(
    network: Network,
    optimizers: list[torch.optim.Optimizer],
    batches: list[Batch],
    outputs: dict[str, Tensor],
) -> tuple[float, int]:
    device = network.embeddings.device
    tokens = sum(int((target != PAD).sum()) for _, _, target in batches)
    total = 0.0
    gradient = network.embeddings.grad
    network.zero_grad()
    # Look-ups add their few rows to one dense gradient, where each would otherwise make a table of its own.
    network.embeddings.grad = torch.zeros_like(network.embeddings) if gradient is None else gradient.zero_()
    tables = {
        language: network.embeddings.detach()[ids].bfloat16().requires_grad_()
        for language, ids in outputs.items()
        if any(batch[0] == language for batch in batches)
    }
    with torch.autocast(device.type, torch.bfloat16):  # one block, so that weights are cast once a step
        for language, source, target in batches:
            source, target = source.to(device), target.to(device)
            previous = functional.pad(target[:, :-1], (1, 0), value=vocabulary.BEGIN)
            states = network(source, previous)[target != PAD]
            logits = functional.linear(states, tables[language], network.output_bias[outputs[language]])
            labels = torch.searchsorted(outputs[language], target[target != PAD])
            with torch.autocast(device.type, enabled=False):
                loss = -logits.log_softmax(-1).gather(1, labels[:, None]).float().sum() / tokens
                loss.backward()
            total += loss.item()
    for language, table in tables.items():
        assert table.grad is not None
        network.embeddings.grad.index_add_(0, outputs[language], table.grad.float())
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    for optimizer in optimizers:
        optimizer.step()
    return total, tokens


def _epochs(data: Mapping[str, Any]) -> Iterator[Batch]:
    sizes = [rows * width for _, rows, *widths in data["shapes"] for width in widths]
    parts = iter(data["ids"].split(sizes))
    batches = [(lang, next(parts).view(rows, -1), next(parts).view(rows, -1)) for lang, rows, *_ in data["shapes"]]
    for epoch in count():
        random.Random(epoch).shuffle(batches)
        yield from batches


def _save(run: Path, state: Mapping[str, Any]) -> None:
    torch.save(state, run / "checkpoint.tmp")
    (run / "checkpoint.tmp").replace(run / "checkpoint.pt")
