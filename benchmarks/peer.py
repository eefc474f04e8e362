"""Plays talks at speaking pace through WhisperLiveKit, and logs what it shows. Run it in the peer's own environment."""

import argparse
import asyncio
import json
import time
from pathlib import Path

from faster_whisper.audio import decode_audio
from whisperlivekit.test_harness import TestHarness

BLOCK = 1600  # samples: 0.1 s


async def play(audio: Path, model: Path, policy: str) -> list[tuple[float, str]]:
    samples = (decode_audio(str(audio)) * 32767).astype("<i2")
    screens = []
    settings = {
        "backend": "faster-whisper",
        "backend_policy": policy,
        "model_dir": str(model),
        "warmup_file": "",
    }
    async with TestHarness(lan=audio.name[:2], **settings) as harness:
        began = time.monotonic()
        harness.on_update(lambda state: screens.append((time.monotonic() - began, state.text)))
        for start in range(0, len(samples), BLOCK):
            await asyncio.sleep(max(0, began + (start + BLOCK) / 16_000 - time.monotonic()))
            await harness.feed_pcm(samples[start : start + BLOCK].tobytes(), speed=0)
        await harness.finish(timeout=120)
    return screens


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("talks", "results", "model"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--only", default="*")
    parser.add_argument("--policy", default="localagreement")
    options = parser.parse_args()
    for audio in sorted(options.talks.glob(f"{options.only}.opus")):
        log = {"screens": await play(audio, options.model, options.policy)}
        (options.results / f"{audio.stem}.peer-{options.model.name}.json").write_text(json.dumps(log))


if __name__ == "__main__":
    asyncio.run(main())
