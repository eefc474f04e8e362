"""The pages, in headless Chromium at a phone's size."""

import re
import shutil
from contextlib import ExitStack
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.rooms import PATIENCE_S, ZH_EN, booth, until  # noqa: F401
from workstation.sharing import limits

# ruff: noqa: F811  (the fixture is imported)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
MARKUP = '<img src=x onerror="document.title=1"> & <b>so</b>'
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
expect.set_options(timeout=1000 * PATIENCE_S)


def launch(playwright):
    quiet = [
        "--disable-gpu",
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright) as launched:
        yield launched


@pytest.fixture
def visit(browser, booth):
    """Fails the test on a script's error, or on a request for anything but the page."""
    faults = []

    def open_page(role="listener", query="", **options):
        page, link = stack.enter_context(browser.new_context(**PHONE | options)).new_page(), booth.server.link(role)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith((link, "blob:")) or faults.append(request.url))
        page.goto(link + query)
        return page

    booth.share()
    with ExitStack() as stack:
        yield open_page
    assert not faults


def test_a_listener_reads_in_either_language_or_both(booth, visit):
    page, desk = visit(locale="zh-CN"), booth.meeting.desk
    lines = page.locator("#list p")
    booth.say("各位来宾，", "Dear guests,")
    second = booth.say("早上好。", "good morning.", opens_sentence=False)
    booth.say("我的手机号是13812345678。", "My mobile number is 13812345678.")
    expect(lines).to_have_text(["各位来宾，早上好。", "⊘ 部分内容未予显示"])
    page.get_by_role("button", name="English").tap()
    expect(lines).to_have_text(["Dear guests, good morning.", "⊘ Something was withheld"])
    desk.correct(second, "target", MARKUP)
    expect(lines.first).to_have_text(f"Dear guests, {MARKUP}")
    desk.set_deleted(second, True)
    for name in ("Both", "Dark mode", *["Larger text"] * 3):
        page.get_by_role("button", name=name).tap()
    page.reload()
    expect(lines).to_contain_text(["各位来宾，", "Dear guests,", "withheld"])
    expect(lines.nth(1)).to_have_css("font-size", "32px")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 17, 21)")
    booth.room.revoke("listener")
    expect(page.locator("#status")).to_have_text("链接已失效")
    expect(lines).to_have_count(0)


def test_scrolling_back_fetches_more_and_keeps_its_place(booth, visit):
    for number in range(250):
        fields = {"from": "zh", "to": "en", "source": "好。", "target": f"Line {number}.", "opens": True}
        booth.room.feeds["listener"].put(1000 + number, number - 250, fields.copy)
    page = visit()
    expect(page.get_by_text("Line 249.")).to_be_in_viewport()
    for drawn in (100, 200):
        expect(page.locator("#list p")).to_have_count(drawn)
        page.locator("#view").evaluate("view => view.scrollTop = 0")
    expect(page.locator("#list p")).to_have_count(250)
    booth.say("好。", "The newest.")
    expect(page.locator("#list p")).to_have_count(251)
    expect(page.get_by_text("Line 50.")).to_be_in_viewport()
    page.get_by_role("button", name="Back to live").tap()
    expect(page.get_by_text("The newest.")).to_be_in_viewport()


def test_a_phone_catches_up_by_itself(booth, visit, monkeypatch):
    page, first = visit(), booth.say("第一。", "One.")
    page.get_by_role("button", name="Listen").tap()
    expect(page.locator("#list p")).to_have_text(["One."])
    with monkeypatch.context() as away:
        away.setattr(limits, "CONNECTIONS", 0)
        for connection in list(booth.server._uvicorn.server_state.connections):
            connection.loop.call_soon_threadsafe(connection.transport.abort)
        expect(page.locator("#status")).to_have_text("Reconnecting…")
        booth.meeting.desk.set_deleted(first, True)
        booth.say("第二。", "Two.")
    expect(page.locator("#list p")).to_have_text(["Two."])
    until(lambda: booth.server.visitors.hearing)


def test_the_voice_plays_in_turn_and_stops_when_its_words_are_deleted(booth, visit):
    page = visit()
    page.locator("audio").evaluate(
        "a => a.addEventListener('playing', () => a.dataset.heard += ` ${Math.round(a.duration)}`)"
    )
    player, first, second = page.locator("audio"), booth.say("你好。", "Hello."), booth.say("再见。", "Goodbye.")
    page.get_by_role("button", name="Listen").tap()
    until(lambda: booth.stage.wants_voice)
    expect(player).to_have_attribute("data-heard", re.compile("^undefined( 6)+$"))  # the silence between clips
    booth.speak(first, seconds=1)
    booth.speak(second, seconds=40)
    expect(player).to_have_attribute("data-heard", re.compile("^undefined( 6)+ 1( 6)* 40$"))
    booth.meeting.desk.set_deleted(second, True)
    expect(player).to_have_attribute("data-heard", re.compile(" 40( 6)+$"))
    page.get_by_role("button", name="Mute").tap()
    expect(player).to_have_js_property("paused", True)
    until(lambda: not booth.stage.wants_voice)


def test_a_listener_types_a_sentence_if_the_host_allows(booth, visit):
    page = visit(viewport={"width": 320, "height": 568})
    expect(page.locator("#status")).to_have_text("Live")
    expect(page.locator("#type")).to_be_hidden()
    booth.room.allow_typing(True)
    page.locator("#type").tap()
    page.keyboard.insert_text("Thank you.")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("谢")
    expect(page.locator("#listen")).to_be_in_viewport(ratio=1)


def test_obs_shows_the_last_translation_on_nothing(booth, visit):
    page = visit("obs", "?hold=1.5")
    booth.say("你好。", "Hello.")
    booth.say("Goodbye.", MARKUP, ZH_EN.swapped())
    expect(page.locator("p")).to_have_text([MARKUP])
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("p")).to_be_hidden()


def test_the_boothmate_corrects_while_the_interpreter_does(booth, visit):
    page, notes = visit("boothmate", viewport={"width": 1024, "height": 700}), []
    booth.room.noted = notes.append
    number = booth.say("增长了百分之十。", "It fell 10%.")
    expect(page.locator("#numbers b")).to_have_text("10%")
    page.get_by_role("button", name="It fell").tap()
    page.locator("#text").fill("It grew 10%.")
    booth.meeting.desk.correct(number, "target", "It rose 10%.")
    expect(page.locator("#target-1")).to_have_text("It rose 10%.")
    page.keyboard.press("Enter")
    expect(page.locator("#target-1")).to_have_text("It grew 10%.")
    expect(page.locator(".marks button")).to_have_text("Other version: It rose 10%.")
    expect(page.locator("#outcome")).to_contain_text("the other version is kept")
    page.locator("#note").fill(MARKUP)
    page.keyboard.press("Enter")
    booth.room.pass_note("booth", "Thanks")
    expect(page.locator("#notes p")).to_have_count(2)
    expect(page.locator("#notes")).to_contain_text(MARKUP)
    assert notes == [MARKUP]
    growing = booth.say("利润", "The", source_final=False, target_final=False)
    page.locator("#source-2").hover()
    page.mouse.down()
    booth.meeting.transcript.put(replace(booth.meeting.transcript[growing], source="利润也"))
    until(lambda: page.evaluate("connection.items.get(2).source") == "利润也")
    page.mouse.up()
    expect(page.locator("#text")).to_have_value("利润也")
    page.keyboard.press("Escape")
    page.keyboard.press("F2")
    page.locator("#text").fill("Not lost.")
    booth.server.close()
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Your text is kept")
    expect(page.locator("#text")).to_have_value("Not lost.")
