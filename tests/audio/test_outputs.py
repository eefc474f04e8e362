import os
import shutil
import subprocess
import sys
import time
import types

import numpy as np
import pytest

from workstation.audio import RATE, devices, outputs
from workstation.audio.outputs import Output
from workstation.base.errors import WorkstationError

TONE = np.full(RATE // 5, 0.5, np.float32)


@pytest.fixture
def hardware(monkeypatch):
    """Headphones that are the default, and loudspeakers whose name has theirs in it."""
    state = types.SimpleNamespace(names=["USB", "USB hall"], written=[])

    def open_stream(device, samplerate, **_):
        name = state.names[device]

        def write(block):
            if name not in state.names:
                raise OSError("Device unavailable")
            state.written.append((name, block))

        return types.SimpleNamespace(
            samplerate=samplerate, latency=0.1, write=write, start=int, stop=int, abort=int, close=int
        )

    library = types.SimpleNamespace(
        query_devices=lambda: [
            {"name": name, "index": index, "max_output_channels": 2, "default_samplerate": 48000}
            for index, name in enumerate(state.names)
        ],
        default=types.SimpleNamespace(device={"output": 0}),
        OutputStream=open_stream,
        PortAudioError=OSError,
    )
    monkeypatch.setattr(devices, "portaudio", lambda: library)
    monkeypatch.setattr(devices, "open_outputs", {})
    monkeypatch.setattr(outputs, "_is_plugged_in", lambda device: device["name"] in state.names)
    return state


@pytest.mark.parametrize("chosen", ["USB", None])
def test_an_unplugged_output_is_waited_for_and_never_replaced(hardware, chosen):
    output = Output(chosen)
    output.play(TONE, RATE, lambda: True, id)
    hardware.names.remove("USB")
    for _ in range(2):
        with pytest.raises(WorkstationError, match="Cannot play to USB:"):
            output.play(TONE, RATE, lambda: True, id)
    hardware.names.append("USB")
    output.play(TONE, RATE, lambda: True, id)
    assert [name for name, _ in hardware.written] == ["USB"] * 10


def test_a_piece_that_is_cut_off_fades(hardware):
    Output("USB").play(TONE, RATE, lambda: len(hardware.written) < 2, id)
    assert hardware.written[-1][1][[0, -1]] == pytest.approx([0.5, 0], abs=0.01)


@pytest.fixture
def server(tmp_path_factory):
    """The environment for a private PulseAudio server, with headphones as its default."""
    folder = tmp_path_factory.mktemp("pulse")
    modules = [
        f"module-native-protocol-unix socket={folder}/s auth-anonymous=1",
        *(f"module-null-sink sink_name={name} norewinds=1" for name in ("headphones", "hall")),
    ]
    environment = os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PULSE_SERVER": f"unix:{folder}/s"}
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={m}" for m in modules)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        choose = ["pactl", "set-default-sink", "headphones"]
        while subprocess.run(choose, env=environment, capture_output=True).returncode and process.poll() is None:
            time.sleep(0.1)
        yield environment
        process.terminate()


UNPLUG = """
import subprocess, numpy
from workstation.audio.outputs import Output
from workstation.base.errors import WorkstationError

def play(blocks, unplug_at=None):
    def played(_):
        count.append(1)
        if len(count) == unplug_at:
            subprocess.run(["pactl", "unload-module", "1"], check=True)
    count = []
    try:
        output.play(numpy.full(640 * blocks, 0.1, "float32"), 16000, lambda: True, played)
        print("played")
    except WorkstationError:
        print("nothing" if not count else "stopped" if len(count) < 10 else "leaked")

output = Output(None)
play(100, unplug_at=3)
play(3)
subprocess.run(["pactl", "load-module", "module-null-sink", "sink_name=headphones"], capture_output=True)
subprocess.run(["pactl", "set-default-sink", "headphones"])
play(3)
output.close()
"""


@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")
def test_a_sound_server_may_not_move_the_voice_to_the_loudspeakers(server):
    done = subprocess.run([sys.executable, "-c", UNPLUG], env=server, capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == ["stopped", "nothing", "played"], done.stderr
