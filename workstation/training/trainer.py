"""A resumable training run, in a folder: `start/` (the first weights), `data.pt`, `checkpoint.pt` and `snapshots/`."""

import random
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, count, islice
from pathlib import Path
from statistics import fmean
from typing import Any

import ctranslate2
import torch
from torch import Tensor
from torch.nn import functional

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.base.progress import Progress
from workstation.models.manifest import Manifest, Model
from workstation.training import starter
from workstation.training.corpus import Report
from workstation.training.examples import Batch
from workstation.translation.pytorch.codec import Codec, Outputs
from workstation.translation.pytorch.network import EMBEDDINGS, OUTPUT_BIAS, PAD, PROJECTION, Network

DECAY_SHARE = 0.6  # the rate holds, then falls linearly over this last share of the steps
CHECKPOINT_EVERY_S = 120
GENTLE_RATE = 3e-4, 25e6  # the rate for so many parameters; a larger model takes less in proportion
_STATUS = translatable("step {step} of {steps}, {tokens:,} target tokens, loss {loss:.3f}")


@dataclass(frozen=True)
class Recipe:
    gentle: bool = False  # for a translator that is good already: a low rate, small steps, dropout
    seed: int = 0
    snapshots: int = 0  # how many to keep of those taken every twentieth of the run

    @property
    def batches_per_step(self) -> int:
        return 2 if self.gentle else 4


def is_prepared(run: Path) -> bool:
    return (run / "data.pt").exists()


def first_model(run: Path) -> Model:
    return Model("start", run / "start", Manifest.read(run / "start"))


def prepare(run: Path, start: Model, batches: Sequence[Batch], outputs: Outputs, recipe: Recipe) -> None:
    if not batches:
        raise WorkstationError("No sentence pair is left to train on: the translator's vocabulary fits none of them.")
    _check_same_as_ctranslate2(start, batches[0])
    if start.folder != run / "start":
        shutil.copytree(start.folder, run / "start", dirs_exist_ok=True, copy_function=shutil.copyfile)
        start.manifest.write(run / "start")
    flat = torch.cat([ids.flatten() for batch in batches for ids in batch[1:]])
    shapes = [(language, len(source), source.shape[1], target.shape[1]) for language, source, target in batches]
    _save({"ids": flat, "shapes": shapes, "outputs": outputs, "recipe": asdict(recipe)}, run / "data.pt")


class TrainingRun:
    def __init__(self, folder: Path) -> None:
        self.folder, self._checkpoint = folder, folder / "checkpoint.pt"
        self._data = torch.load(folder / "data.pt")
        self._state: dict[str, Any] = {"step": 0, "tokens": 0}
        if self._checkpoint.exists():
            self._state = torch.load(self._checkpoint, "cpu")
        if "embeddings" in self._state.get("network", ()):  # the first release's layout, which had no `start/`
            starter.write(self._state.pop("network"), (folder / starter.TOKENIZER).read_bytes(), folder / "start")
            del self._state["optimizers"]
        self.recipe, self.codec = Recipe(**self._data.get("recipe", {})), Codec(first_model(folder))
        self.network = Network(self.codec.folder, dropout=0.1 if self.recipe.gentle else 0)
        if "network" in self._state:
            self.network.load_state_dict(self._state.pop("network"))
        self.network.to("cuda" if torch.cuda.is_available() else "cpu")
        everything = range(len(self.codec.pieces))
        self._outputs = {
            code: torch.tensor(self._data["outputs"].get(code, everything), device=self.network.device)
            for code in {shape[0] for shape in self._data["shapes"]}
        }

    @property
    def steps_per_epoch(self) -> float:
        return len(self._data["shapes"]) / self.recipe.batches_per_step

    def train(self, steps: int, report: Report, progress: Progress) -> None:
        """Train until the run has had `steps` in all. If `progress` raises, a checkpoint is saved first."""
        state, size, optimizers = self._state, self.recipe.batches_per_step, self._optimizers()
        peaks = [group["lr"] for optimizer in optimizers for group in optimizer.param_groups]
        for optimizer, saved in zip(optimizers, state.pop("optimizers", ()), strict=False):
            optimizer.load_state_dict(saved)
        batches = islice(self._epochs(), state["step"] * size, None)
        losses: list[float] = []
        saved_at = time.monotonic()
        while state["step"] < steps:
            state["step"] = step = state["step"] + 1
            torch.manual_seed(self.recipe.seed * 1_000_000 + step)
            scale = min(step / (20 if self.recipe.gentle else 100), 1, 0.02 + (1 - step / steps) / DECAY_SHARE)
            for group, peak in zip(chain(*(o.param_groups for o in optimizers)), peaks, strict=True):
                group["lr"] = peak * scale
            loss, tokens = self._step(optimizers, list(islice(batches, size)))
            losses.append(loss)
            state["tokens"] += tokens
            left, between = divmod(steps - step, max(10, steps // 20))
            if not between and left < self.recipe.snapshots:
                _save(self.network.state_dict(), self.folder / "snapshots" / f"{left}.pt")
            is_due = True
            try:
                progress(step, steps)
                is_due = time.monotonic() > saved_at + CHECKPOINT_EVERY_S or step == steps
            finally:
                if is_due:
                    parts = {"network": self.network.state_dict(), "optimizers": [o.state_dict() for o in optimizers]}
                    _save(state | parts, self._checkpoint)
                    report(tr(_STATUS, step=step, steps=steps, tokens=state["tokens"], loss=fmean(losses)))
                    saved_at, losses = time.monotonic(), []

    def take_average(self, snapshots: Sequence[Path]) -> None:
        states = [torch.load(path, "cpu", mmap=True) for path in snapshots]
        self.network.load_state_dict({name: sum(s[name] for s in states) / len(states) for name in states[0]})

    def export(self, folder: Path) -> None:
        """The CTranslate2 files, without tokenizers."""
        self.codec.write(self._data["outputs"], folder)
        self.network.save(folder)

    def _optimizers(self) -> list[torch.optim.Optimizer]:
        """For a starter: Muon for the decoder's fresh matrices, and gentler AdamW for what is pretrained."""
        named = dict(self.network.variables.items())
        adam: dict[str, Any] = {"betas": (0.9, 0.98), "weight_decay": 0.0, "fused": True}
        if self.recipe.gentle:
            rate = GENTLE_RATE[0] * min(1, GENTLE_RATE[1] / sum(tensor.numel() for tensor in named.values()))
            return [torch.optim.AdamW(named.values(), rate, **adam)]
        tables = [named.pop(n) for n in list(named) if n in (PROJECTION, *EMBEDDINGS.values())]
        fresh = [named.pop(n) for n in list(named) if n.startswith("decoder/layer_") and n.endswith("weight")]
        pretrained = [named.pop(n) for n in list(named) if n.startswith("encoder")]
        rates = (pretrained, 3e-4), (tables, 1e-3), (list(named.values()), 2e-3)
        return [
            torch.optim.Muon(fresh, lr=2e-3, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW([{"params": group, "lr": rate} for group, rate in rates], **adam),
        ]

    def _step(self, optimizers: list[torch.optim.Optimizer], batches: list[Batch]) -> tuple[float, int]:
        network, outputs, device = self.network, self._outputs, self.network.device
        tokens, total = sum(int((target != PAD).sum()) for _, _, target in batches), 0.0
        kept = {network.named[name]: network.named[name].grad for name in (PROJECTION, *EMBEDDINGS.values())}
        network.zero_grad()
        # Look-ups add their few rows to one dense gradient, where each would otherwise make a table of its own.
        for table, gradient in kept.items():
            table.grad = torch.zeros_like(table) if gradient is None else gradient.zero_()
        projection, bias = network.named[PROJECTION], network.named.get(OUTPUT_BIAS)
        dtype = torch.bfloat16 if _is_quick_at_bfloat16(device) else torch.float32
        tables = {c: projection.detach()[outputs[c]].to(dtype).requires_grad_() for c in {b[0] for b in batches}}
        with torch.autocast(device.type, torch.bfloat16, dtype == torch.bfloat16):  # one block, to cast weights once
            for code, source, target in batches:
                source, target = source.to(device), target.to(device)
                states = network(source, functional.pad(target[:, :-1], (1, 0), value=self.codec.begin))[target != PAD]
                logits = functional.linear(states, tables[code], None if bias is None else bias[outputs[code]])
                labels = torch.searchsorted(outputs[code], target[target != PAD])
                with torch.autocast(device.type, enabled=False):
                    loss = -logits.log_softmax(-1).gather(1, labels[:, None]).float().sum() / tokens
                    loss.backward()
                total += loss.item()
        for code, table in tables.items():
            assert table.grad is not None and projection.grad is not None
            projection.grad.index_add_(0, outputs[code], table.grad.float())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.step()
        return total, tokens

    def _epochs(self) -> Iterator[Batch]:
        shapes = self._data["shapes"]
        parts = iter(self._data["ids"].split([rows * width for _, rows, *widths in shapes for width in widths]))
        batches = [(code, next(parts).view(rows, -1), next(parts).view(rows, -1)) for code, rows, *_ in shapes]
        for epoch in count(1000 * self.recipe.seed):
            random.Random(epoch).shuffle(batches)
            yield from batches


def _is_quick_at_bfloat16(device: torch.device) -> bool:
    """Without hardware support, bfloat16 is many times slower than float32."""
    return torch.cuda.is_bf16_supported(False) if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()


def _check_same_as_ctranslate2(model: Model, batch: Batch) -> None:
    """Training a network that lacks some feature of the model would ruin its weights."""
    refusal = WorkstationError(
        "{name} cannot be trained: its architecture has parts that the trainer lacks.", name=model.name
    )
    codec = Codec(model)
    source, target = ([i for i in rows[0].tolist() if i != PAD] for rows in batch[1:])
    (expected,) = ctranslate2.Translator(str(codec.folder), compute_type="float32", intra_threads=1).score_batch(
        [codec.tokens(source)], [[codec.pieces[i] for i in target[:-1]]]
    )
    try:
        with torch.no_grad():
            network = Network(codec.folder)
            states = network(torch.tensor([source]), torch.tensor([[codec.begin, *target[:-1]]]))[0]
            logits = functional.linear(states, network.named[PROJECTION], network.named.get(OUTPUT_BIAS))
    except (KeyError, IndexError, RuntimeError) as error:
        raise refusal from error
    actual: Tensor = logits.log_softmax(-1)[range(len(target)), target]
    if not torch.allclose(actual, torch.tensor(expected.log_probs), atol=0.02):
        raise refusal


def _save(content: Mapping[str, Any], path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    torch.save(content, path.with_suffix(".tmp"))
    path.with_suffix(".tmp").replace(path)
