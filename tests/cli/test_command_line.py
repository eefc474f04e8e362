import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.support import sounds
from workstation.base import paths


def events_of(output):
    return [json.loads(line) for line in output.splitlines()]


def finals(events, kind):
    return [event for event in events if event["event"] == kind and event.get("final") and event["text"]]


def test_a_file_is_interpreted(cli, models):
    done = cli("interpret", paths.sample_talk("zh"), "--from", "zh")
    assert "今天的会议。" in done.stdout
    assert "meeting" in done.stdout
    assert "starter translator" in done.stderr
    assert "models get" in done.stderr


def test_events_follow_the_contract(cli, models, talk, tmp_path):
    audio = sounds.write(tmp_path / "a.wav", talk["en"][sounds.FIRST_SENTENCE])
    events = events_of(cli("interpret", audio, "--from", "en", "--realtime", "--speak", "null", "--events").stdout)
    assert events[0] == {"event": "start"}
    assert all(0 <= event["start_s"] <= event["end_s"] <= 4.2 for event in events[1:])
    assert "annual meeting" in finals(events, "source")[-1]["text"]
    assert [event["segment"] for event in finals(events, "source")] == [e["segment"] for e in finals(events, "target")]
    for target in finals(events, "target"):
        later = [event for event in events[events.index(target) :] if event["segment"] == target["segment"]]
        assert "".join(event["text"] for event in later if event["event"] == "speech") == target["text"]


def test_translate_gives_a_line_for_each_line(cli):
    lines = cli("translate", "--from", "zh", text="\ufeff我喜欢音乐。\r\n\r他是医生。她是\u2028老师。").stdout.split(
        "\n"
    )
    assert len(lines) == 4
    assert ("music" in lines[0], lines[1], "doctor" in lines[2], "teacher" in lines[2]) == (
        True,
        "",
        True,
        True,
    )


@pytest.mark.parametrize(
    ("arguments", "text", "status", "message"),
    [
        (["translate"], "", 2, "--from"),
        (["translate", "--from", "fr"], "", 1, "No translator does fr-en"),
        (["translate", "--from", "zh", "--model", "other"], "", 1, "named 'other'"),
        (["translate", "--from", "zh"], "我们开会".encode("gbk"), 1, "not UTF-8"),
        (["translate", "--from", "en"], "Hello".encode("utf-16-le"), 1, "not UTF-8"),
        (["interpret", "absent.wav", "--from", "zh"], "", 1, "does not exist"),
        (["interpret", paths.sample_talk("zh"), "--from", "zh"], "", 1, "models get --defaults"),
        (["models", "get", "other"], "", 1, "No model is named"),
    ],
)
def test_a_failure_is_one_clear_line(cli, no_models, arguments, text, status, message):
    done = cli(*arguments, text=text, status=status)
    (line,) = [line for line in done.stderr.splitlines() if "starter translator" not in line]
    assert message in line
    assert done.stdout == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_without_a_display_the_window_says_so(cli, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "no display" in cli(status=1).stderr


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_no_process_opens_a_network_socket(cli, models, talk, tmp_path):
    audio = sounds.write(tmp_path / "a.wav", talk["en"][sounds.FIRST_SENTENCE])
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket,execve", "-o", tmp_path / "calls"]
    assert "meeting" in cli("interpret", audio, "--from", "en", "--speak", "null", prefix=trace).stdout
    calls = (tmp_path / "calls").read_text()
    assert "execve" in calls
    assert "AF_INET" not in calls


@pytest.fixture
def null_sink(tmp_path_factory, monkeypatch):
    """A private PulseAudio server, whose only source is the monitor of a silent sink."""
    folder = tmp_path_factory.mktemp("pulse")
    modules = [
        f"module-native-protocol-unix socket={folder}/s auth-anonymous=1",
        "module-null-sink rate=48000 norewinds=1",
    ]
    command = [
        "pulseaudio",
        "-n",
        "--exit-idle-time=-1",
        "--use-pid-file=no",
        *(f"--load={m}" for m in modules),
    ]
    environment = os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/s")
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        while subprocess.run(["pactl", "info"], capture_output=True).returncode and server.poll() is None:
            time.sleep(0.1)
        yield
        server.terminate()


@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")
def test_the_microphone_through_portaudio_and_our_own_voice_is_not_interpreted(models, null_sink, talk, tmp_path):
    audio = sounds.write(tmp_path / "a.wav", talk["en"][int(16.4 * 16000) :], 48000)
    options = ["--from", "en", "--microphone", "pulse", "--speak", "pulse", "--events"]
    command = ["timeout", "120", sys.executable, "-m", "workstation", "interpret", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline()) == {"event": "start"}
        time.sleep(1)
        subprocess.run(["paplay", audio], check=True)
        events = []
        while not events or events[-1]["event"] != "speech":
            events.append(json.loads(process.stdout.readline()))
        time.sleep(5)  # the voice plays into the same sink
        process.send_signal(signal.SIGINT)
        events += events_of(process.stdout.read())
    assert process.returncode == 0
    heard = finals(events, "source")
    assert "any questions" in " ".join(event["text"] for event in heard)
    assert heard[-1]["start_s"] < heard[0]["start_s"] + 3.5  # the floor spoke for 3 s, and the voice for longer


@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")
def test_what_the_laptop_plays_is_interpreted(models, null_sink, talk, tmp_path):
    audio = sounds.write(tmp_path / "a.wav", talk["en"][sounds.FIRST_SENTENCE], 48000)
    options = ["--from", "en", "--microphone", "System audio: Monitor of Null Output", "--events"]
    command = ["timeout", "120", sys.executable, "-m", "workstation", "interpret", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline()) == {"event": "start"}
        time.sleep(1)
        subprocess.run(["paplay", audio], check=True)
        process.send_signal(signal.SIGINT)
        heard = finals(events_of(process.stdout.read()), "source")
    assert (process.returncode, "morning" in heard[0]["text"]) == (0, True)


def test_a_glossary_is_heard_and_translated_and_an_unknown_one_leaves_no_session(models, cli, library, talk, tmp_path):
    audio = sounds.write(tmp_path / "a.wav", talk["en"][sounds.FIRST_SENTENCE], 16000)
    assert "no glossary 'ours'" in cli("interpret", audio, "--from", "en", "--glossary", "ours", status=1).stderr
    assert library.sessions() == []
    (tmp_path / "terms.txt").write_text("annual meeting = 周年盛会\n", "utf-8")
    cli("glossary", "import", "terms.txt", "--name", "ours")
    assert "周年盛会" in cli("interpret", audio, "--from", "en", "--glossary", "ours").stdout
    assert library.used(1, "glossary") == ["ours"]
