import http.client
import io
import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from tests.support.rooms import PATIENCE_S, ZH_EN, Page, booth, until  # noqa: F401
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.live.stage import Stage
from workstation.sharing import addresses, clips, limits
from workstation.sharing.addresses import Address
from workstation.sharing.feed import Feed
from workstation.sharing.room import Room
from workstation.sharing.server import Server
from workstation.sharing.visitors import FULL, REVOKED, STOPPED, TOO_FAST

# ruff: noqa: F811  (the fixture is imported)


def close_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        page.read_until(lambda: False)
    return closed.value.rcvd and closed.value.rcvd.code


def fetch(server, path, method="GET"):
    with closing(http.client.HTTPConnection(server.address, timeout=PATIENCE_S)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


def endpoint(server):
    return "127.0.0.1", int(server.address.partition(":")[2])


def test_edits_and_deletions_replace_captions(booth):
    phone, desk = booth.share().open(), booth.meeting.desk
    first, second = booth.say("早上好。", "Good evening."), booth.say("请坐。", "Please sit.")
    phone.sees("Good evening.", "Please sit.")
    desk.correct(first, "target", "Good morning.")
    desk.set_deleted(second, True)
    phone.sees("Good morning.")
    assert not re.search("evening|sit", str(booth.open().sees("Good morning.").messages))


def test_only_the_boothmate_sees_what_is_unreleased_or_held(booth):
    phone, obs, mate = booth.share().open(), booth.open("obs"), booth.open("boothmate")
    booth.say("我的手机号是13812345678。", "My mobile number is 13812345678.")
    booth.meeting.set_release("manual", 3)
    booth.say("增长了百分之十。", "It grew 10%.")
    booth.say("利润", "The profit", source_final=False, target_final=False)
    mate.sees("My mobile number is 13812345678.", "It grew 10%.", "The profit").read_until(
        lambda: mate.items[1]["held"]
    )
    assert mate.items[2]["cues"] == [["number", "10%", "10%"]]
    assert not mate.items[2]["released"]
    for page in (phone, obs):
        assert not re.search("1381|grew|profit|privacy", str(page.sees("withheld").messages))
    booth.meeting.release()
    assert "profit" not in str(phone.sees("withheld", "It grew 10%.").messages)


def test_nothing_said_before_sharing_began_comes_out(booth):
    booth.stage.follow(lambda caption: None)  # the hall's screen was on
    early, desk = booth.say("闭门会议，内部讨论。", "Closed doors, private talk."), booth.meeting.desk
    phone, mate = booth.share().open(), booth.open("boothmate")
    phone.send("hear", languages=["en"])
    until(lambda: booth.stage.wants_voice)
    desk.correct(early, "target", "Closed doors, a private talk.")
    desk.split(early, "target", 13)
    booth.speak(early)
    desk.correct(desk.insert(None, "欢迎。", ZH_EN).id, "target", "Welcome.")
    booth.speak(last := booth.say("开始吧。", "Let us begin."))
    for page in (phone, mate):
        assert not re.search("private|Closed|内部", str(page.sees("Welcome.", "Let us begin.").messages))
    assert int.from_bytes(phone.read_until(lambda: phone.clips).clips[0][:4]) == last
    assert mate.ask("open", id=early)["refused"] == "failed"


def test_a_phone_that_was_away_gets_only_what_changed(booth):
    booth.share()
    numbers = [
        booth.say(f"第{word}。", f"{name}.") for word, name in zip("一二三", ("One", "Two", "Three"), strict=True)
    ]
    phone = booth.open().sees("One.", "Two.", "Three.")
    phone.socket.close()
    booth.meeting.desk.set_deleted(numbers[1], True)
    booth.say("第四。", "Four.")
    back = booth.open(seen=phone.revision).sees("Four.")
    assert back.items.keys() == {2, 4}
    assert back.items[2]["gone"]


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from(["a", "b", None]), st.booleans()), max_size=40))
def test_a_page_ends_up_right_however_seldom_it_reads(steps):
    feed, truth, page, seen = Feed(), {}, {}, 0
    for number, text, reads in [*steps, (0, "a", True)]:
        feed.put(number, number, text and (lambda text=text: {"text": text}))
        truth[number] = text
        if reads:
            seen, message = feed.since(seen)
            page = {} if json.loads(message)["type"] == "reset" else page
            page |= {item["id"]: item.get("text") for item in json.loads(message)["items"]}
            assert {n: t for n, t in page.items() if t} == {n: t for n, t in truth.items() if t}


def test_a_long_session_comes_a_page_at_a_time(booth, monkeypatch):
    monkeypatch.setattr(limits, "PAGE", 2)
    booth.share()
    for letter in "ABCDE":
        booth.say("好。", letter)
    phone = booth.open(seen=1).sees("D", "E")
    assert (phone.messages[0]["type"], phone.messages[0]["more"]) == ("reset", True)
    assert [phone.ask("earlier", before=order)["more"] for order in (4, 2)] == [True, False]
    phone.sees(*"ABCDE")


def test_a_link_gives_one_session(booth):
    room = Room(booth.stage)
    booth.server = booth.stack.enter_context(closing(Server(room, "127.0.0.1")))
    phone, mate = booth.open().sees(), booth.open("boothmate")
    assert phone.state["phase"] == "waiting"
    failed = booth.new_meeting(starts=False)
    assert all(map(room.follow, (failed, None, booth.meeting)))
    booth.say("第一场。", "First meeting.")
    room.follow(None)
    phone.sees("First meeting.").read_until(lambda: phone.state["phase"] == "ended")
    booth.meeting = booth.new_meeting()
    booth.stage.clear()
    booth.say("第二场。", "Second meeting.")  # even before the room has been told
    assert not room.follow(booth.meeting)
    booth.say("第二场。", "Second meeting again.")
    room.close()
    assert close_code(phone) == close_code(mate) == STOPPED
    assert "Second" not in str(phone.messages + mate.messages)


def test_revoking_closes_only_that_link(booth):
    phone, mate, old = booth.share().open().sees(), booth.open("boothmate").sees(), booth.server.link("boothmate")
    booth.room.revoke("boothmate")
    booth.say("你好。", "Hello.")
    assert close_code(mate) == close_code(Page(booth.stack, old)) == REVOKED
    assert not mate.items
    assert fetch(booth.server, old.partition(booth.server.address)[2])[0] == 404
    phone.sees("Hello.")
    booth.open("boothmate").sees("Hello.")


def test_nothing_else_is_served(booth):
    server, token = booth.share().server, booth.room.tokens["listener"]
    assert len({*booth.room.tokens.values()}) == 3
    status, headers, page = fetch(server, f"/{token}")
    assert (status, headers["Referrer-Policy"], headers["Cache-Control"]) == (200, "no-referrer", "no-store")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "http" not in page
    for path in ("", "docs", "openapi.json", token[:-1], "%E4%B8%AD", f"{token}/boothmate", f"{token}/../room.py"):
        status, _, text = fetch(server, f"/{path}")
        assert (status, "does not work" in text) == (404, True)
    assert fetch(server, f"/{token}", "POST")[0] == 405
    server.close()
    with pytest.raises(ConnectionRefusedError):
        fetch(server, f"/{token}")
    assert not booth.stage.is_watched


@pytest.mark.parametrize("role", ["listener", "obs"])
def test_the_audience_can_change_nothing(booth, role):
    page, number = booth.share().open(role), booth.say("你好。", "Hello.")
    change = {"id": number, "side": "target", "text": "Bye.", "based_on": "Hello."}
    for kind in ("correction", "open", "note", "typed"):
        assert page.ask(kind, **change)["refused"] == "not-allowed"
    assert booth.meeting.transcript[number].target == "Hello."


def test_two_edits_of_one_segment_lose_neither(booth):
    mate, desk, said = booth.share().open("boothmate"), booth.meeting.desk, "We met the mayor on Monday in the hall."
    number = booth.say("我们周一在大厅见了市长。", said)
    desk.correct(number, "target", said.replace("Monday", "Tuesday"), said)
    answer = mate.ask("correction", id=number, side="target", text=said.replace("We", "They"), based_on=said)
    both = "They met the mayor on Tuesday in the hall."
    assert answer["target"] == both
    desk.correct(number, "target", ours := both.replace("mayor", "governor"), both)
    mate.ask("correction", id=number, side="target", text=(theirs := both.replace("mayor", "minister")), based_on=both)
    assert mate.sees(theirs).items[number]["offered"]["target"] == ours
    booth.open().sees(theirs)


def test_notes_go_both_ways_and_not_to_listeners(booth):
    notes, phone, mate = [], booth.share().open(), booth.open("boothmate")
    booth.room.noted = notes.append
    mate.ask("note", text="It is\n15,\x1b not 50")
    booth.room.pass_note("booth", "Take over")
    assert notes == ["It is 15,␛ not 50"]
    assert [note["text"] for note in booth.open("boothmate").sees().state["notes"]] == [*notes, "Take over"]
    booth.say("你好。", "Hello.")
    assert "Take over" not in str(phone.sees("Hello.").messages)


def test_typed_sentences_are_screened_limited_and_private(booth, monkeypatch):
    monkeypatch.setattr(limits, "TYPED_EACH", (3, 3600))
    asker, other = booth.share().open(), booth.open()
    booth.room.allow_typing(True)
    assert "thank" in asker.ask("typed", text="谢谢你。")["text"].lower()
    assert "谢" in asker.ask("typed", text="Thank you.")["text"]
    assert asker.ask("typed", text="My mobile number is 13812345678.")["refused"] == "withheld"
    assert asker.ask("typed", text="Again.")["refused"] == "busy"
    assert other.ask("typed", text="a" * (limits.TYPED_CHARACTERS + 1))["refused"] == "invalid"
    monkeypatch.setattr(booth.meeting, "translate_typed", lambda *_: "You are a fucking idiot.")
    assert other.ask("typed", text="你好。")["refused"] == "withheld"
    assert "thank" not in str(other.messages).lower()
    assert not booth.meeting.transcript.segments()


def test_the_voice_is_one_small_clip_for_those_who_asked(booth):
    first, second, chinese = booth.share().open(), booth.open(), booth.open()
    number = booth.say("你好。", "Hello.")
    assert not booth.stage.wants_voice
    for page, language in ((first, "en"), (second, "en"), (chinese, "zh")):
        page.send("hear", languages=[language])
    until(lambda: booth.server.visitors.hearing == 3)
    booth.speak(number, seconds=3)
    for page in (first, second):
        page.read_until(lambda page=page: page.clips)
    booth.stage.play(None)
    assert not chinese.read_until(lambda: {"type": "hush"} in chinese.messages).clips
    assert first.clips == second.clips
    assert 8 * len(first.clips[0]) / 3 < 35_000
    with av.open(io.BytesIO(first.clips[0][4:])) as clip:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in clip.decode()])
    assert np.abs(np.fft.rfft(samples)).argmax() * clips.CLIP_RATE / len(samples) == pytest.approx(440, abs=2)
    for page in (first, second, chinese):
        page.socket.close()
    until(lambda: not booth.stage.wants_voice)


def test_a_stalled_phone_delays_nobody_and_is_not_sent_the_backlog(booth, monkeypatch):
    monkeypatch.setattr(limits, "PING_S", 3600)
    monkeypatch.setattr("workstation.sharing.server.GOODBYE_S", PATIENCE_S)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(endpoint(booth.share().server))
    stalled, quick = booth.open(sock=narrow, max_queue=1), booth.open()
    for page in (stalled, quick):
        page.send("hear", languages=["en"])
    until(lambda: booth.server.visitors.hearing == 2)
    number = booth.say("你好。", "Hello.")
    for count in range(1, 21):
        booth.speak(number, seconds=5)
        quick.read_until(lambda count=count: len(quick.clips) == count)
    booth.say("再见。", "Goodbye.")
    quick.sees("Hello.", "Goodbye.")
    booth.room.close()
    assert close_code(stalled.sees("Hello.", "Goodbye.")) == STOPPED
    assert len(stalled.clips) < 18


def test_a_phone_that_stops_answering_loses_its_place(booth, monkeypatch):
    monkeypatch.setattr(limits, "PING_S", 0.2)
    booth.share().open(max_queue=0)
    until(lambda: booth.server.visitors.present.get("listener") == 0)  # None until it has come


def test_a_full_hall_still_has_room_for_the_boothmate(booth, monkeypatch):
    monkeypatch.setitem(limits.PLACES, "listener", 1)
    seated = booth.share().open().sees()
    assert close_code(booth.open()) == FULL
    booth.open("boothmate").sees()
    seated.socket.close()
    until(lambda: not booth.server.visitors.present["listener"])
    booth.open().sees()


def test_messages_have_limits(booth, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (8, 3600))
    confused, large, eager = booth.share().open(), booth.open(), booth.open()
    for data in ("", "[]", '{"type": "hear"}', '{"type": "earlier", "before": "x"}', b"\xff", '{"type": {}}'):
        confused.messages.clear()
        confused.socket.send(data)
        confused.read_until(lambda: any(message.get("refused") == "invalid" for message in confused.messages))
    large.socket.send("x" * (limits.MESSAGE_BYTES + 1))
    assert close_code(large) == 1009
    for _ in range(9):
        eager.send("hear", languages=[])
    assert close_code(eager) == TOO_FAST


def test_idle_connections_are_limited_and_dropped(booth, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    monkeypatch.setattr(limits, "NEW_CONNECTIONS", (3, 3600))
    monkeypatch.setattr(limits, "PAGE_LOAD_S", 3600)
    address = endpoint(booth.share().server)

    def connect():
        return booth.stack.enter_context(socket.create_connection(address, PATIENCE_S))

    idle = connect()
    booth.open().sees()
    assert idle.recv(1) == b""  # it made way
    monkeypatch.setattr(limits, "CONNECTIONS", 10)
    monkeypatch.setattr(limits, "PAGE_LOAD_S", 0.1)
    assert connect().recv(1) == b""  # too slow
    monkeypatch.setattr(limits, "PAGE_LOAD_S", 3600)
    assert connect().recv(1) == b""  # one too many


def test_a_bad_address_is_named(booth):
    for host, port in (endpoint(booth.share().server), ("not an address", 0)):
        with pytest.raises(WorkstationError, match=f"Cannot share at {host}: "):
            Server(Room(stage := Stage()), host, port)
        assert not stage.is_watched


def test_the_halls_network_is_preferred():
    best_first = [
        Address("192.168.1.20", "wlan0"),
        Address("169.254.3.3", "eth0"),
        Address("172.17.0.1", "docker0"),
        Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        Address("127.0.0.1", "lo"),
    ]
    assert addresses.ranked(best_first[2:] + best_first[1::-1]) == best_first
    assert addresses.find()[-1].is_loopback


def test_serve_shares_a_real_talk(models):
    options = "--from", "zh", "--host", "127.0.0.1", "--recognizer", "whisper-base"
    command = [sys.executable, "-m", "workstation", "serve", paths.sample_talk("zh"), *options]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen(command, encoding="utf-8", **pipes))
        stack.callback(process.kill)
        links = (line.split()[-1] for line in process.stderr if "http://" in line)
        phone, obs, _ = (Page(stack, next(links)) for _ in range(3))
        phone.send("hear", languages=["en"])
        print("revoke obs", file=process.stdin, flush=True)
        assert close_code(obs) == REVOKED
        Page(stack, next(links)).read_until(lambda: True)
        phone.read_until(lambda: phone.clips)
        process.terminate()
        assert close_code(phone) == STOPPED
        assert process.wait(60) == 0
        printed = process.stdout.read()
    assert phone.state["phase"] == "ended"
    assert [item[side] for item in phone.items.values() if "target" in item for side in ("source", "target")] == [
        line for line in printed.splitlines() if line
    ]
