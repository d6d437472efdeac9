"""The page in headless Chromium."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect, sync_playwright
from samples import JABERT, RARE, write_files

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")

LETTER = "[אטא]ל אללה ב[..]ך ואדאם עזך\nולם יצל גיר עשרה מן [MASK] אלכבאר ותלאתה אתואב"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(index, tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("page")
    environment = os.environ | {"GRADIO_TEMP_DIR": str(folder / "uploads")}
    with subprocess.Popen(
        [*JABERT, "serve", "--port", str(port), "--index", index], cwd=folder, env=environment
    ) as server:
        for _ in range(240):
            try:
                urlopen(f"http://127.0.0.1:{port}/config").close()
                break
            except URLError:
                time.sleep(0.5)
        yield f"http://127.0.0.1:{port}"
        server.kill()


@pytest.fixture
def page(address):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()
        outside = []

        def stop(route):
            outside.append(route.request.url)
            route.abort()

        page.route(lambda url: url.startswith("http") and not url.startswith(address), stop)
        page.goto(address)
        yield page
        assert outside == []


def restore(page, text):
    page.get_by_label("Transcription").fill(text)
    page.get_by_role("button", name="Restore").click()


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    return Path(started.value.path()).read_text()


def test_pick_a_gap_accept_type_undo_and_download(page):
    restore(page, LETTER)
    gaps = page.locator("[data-gap]")
    expect(gaps).to_have_text(["ב[..]ך", "[MASK]"])
    expect(page.locator(".transcription")).to_have_css("direction", "rtl")
    gaps.nth(1).click()
    expect(page.get_by_role("link", name="T-S 1.7 (PGPID 7)")).to_be_visible()
    page.get_by_role("button", name="Accept").click()
    expect(gaps).to_have_text(["ב[..]ך", RARE])

    own = page.get_by_label("Your own reading")
    own.fill("כתאב")
    own.press("Enter")
    expect(page.get_by_text("does not fit the gap")).to_be_visible()
    own.fill("בג'ית'ך")
    own.press("Enter")
    expect(gaps.nth(0).locator("ins")).to_have_text("ג'ית'")
    assert '<supplied reason="lost" resp="#reader">ג\'ית\'</supplied>' in download(page, "Download TEI")

    page.get_by_role("button", name="Undo").click()
    expect(gaps).to_have_text(["ב[..]ך", RARE])
    assert download(page, "Download text") == LETTER.replace("[MASK]", f"⟪{RARE}⟫")


def test_an_upload_is_read_and_its_text_stays_text(page, tmp_path):
    markup = '<b id="bold">x</b> ${1 + 1} {{value}}'
    write_files(tmp_path, {"letter.txt": f"{markup}\n{LETTER}".encode("utf-16")})
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "letter.txt")
    expect(page.locator(".transcription")).to_contain_text(markup)
    expect(page.locator("#bold")).to_have_count(0)


def test_pointing_shows_and_downloads_the_text_as_text(page):
    page.get_by_role("tab", name="Pointing").click()
    page.get_by_label("Text to point").fill('כרג אלרגל מן אלמדינה <b id="bold">x</b>')
    page.get_by_role("button", name="Point", exact=True).click()
    expect(page.locator(".pointed")).to_have_text('خرج الرجل من المدينة <b id="bold">x</b>')
    page.get_by_role("radio", name="Dots").check()
    page.get_by_role("button", name="Point", exact=True).click()
    expect(page.locator(".pointed")).to_contain_text("כ׳רג׳")
    assert download(page, "Download text").startswith("כ׳רג׳ אלרג׳ל")


def test_tagging_highlights_an_uploaded_file(page, tmp_path):
    write_files(tmp_path, {"letter.txt": 'וצל יוסף בן אברהם מן דמשק <b id="bold">x</b>'})
    page.get_by_role("tab", name="Tagging").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "letter.txt")
    expect(page.locator(".tagged mark")).to_have_text(["יוסף בן אברהם", "דמשק"])
    expect(page.locator("#bold")).to_have_count(0)
    assert ">דמשק</placeName>" in download(page, "Download TEI")


def test_a_text_with_no_gap_is_explained(page):
    restore(page, "וצל כתאבך")
    expect(page.get_by_text("has no gap")).to_be_visible()


def test_it_answers_to_this_computers_name_only(address):
    with pytest.raises(HTTPError, match="400"):
        urlopen(Request(address, headers={"Host": "elsewhere.example"}))
