"""The page of `check --html`, as markup and in a browser."""

import os
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
MARKUP = '<img src="x.png" onerror="document.title=1"> <script>document.title=1</script>'


@pytest.fixture
def page(check):
    def page(texts, *arguments):
        check(texts, *arguments, "--html", "report.html")
        return BeautifulSoup(Path("report.html").read_text(encoding="utf-8"), "html.parser")

    return page


def marks(page):
    return [(label["class"][-1], " ".join(label.text.split())) for label in page.select(".text label")]


def test_each_sentence_is_marked_where_it_stands(page):
    text = "# Rules\n\nJo sings. Jo *sings*. Every every\nguard hums. Ann pretended to finish the report."
    shown = page({"a.md": text})
    assert marks(shown) == [
        ("read", "Jo sings."),
        ("read", "Jo sings."),
        ("unread", "Every every guard hums."),
        ("doubtful", "Ann pretended to finish the report."),
    ]
    assert [tag.text for tag in shown.select(".text h3, .text em")] == ["Rules", "sings"]
    assert "there twice" in shown.select(".reading")[2].text


def test_a_sentence_from_a_list_or_a_table_is_marked_in_its_parts(page):
    text = "3.1 Cooks must:\n\n- wash; and\n- sing.\n\n| Tool | Maximum weight |\n|--|--|\n| Hammer | 2 kg |"
    shown = page({"a.md": text})
    readings = {
        label.text: shown.find(id=label["for"]).parent.select_one(".reading").text
        for label in shown.select(".text label")
    }
    assert list(readings) == ["3.1 Cooks must:", "wash; and", "sing.", "Hammer", "2 kg"]
    assert "cook must sing" in readings["sing."]
    assert readings["Hammer"] == readings["2 kg"]


def test_an_exception_is_marked_as_part_of_the_clause_that_it_cites(page):
    shown = page({"a.md": "1.1 Cooks must wash.\n\n1.2 Jo sings.\n\n1.3 Clause 1.1 does not apply to interns."})
    rule, other, exception = (label["for"] for label in shown.select(".text label"))
    assert rule == exception != other


def test_no_unread_text_is_left_off(page):
    shown = page({"a.md": "| Rule |\n|---|\n| Bo sings. | No poet sings. |\n\n<table><td>Bo</td></table>"})
    assert [text for status, text in marks(shown) if status == "unread"] == [
        "No poet sings.",
        "<table><td>Bo</td></table>",
    ]


def test_several_files_make_one_page_whose_links_all_lead_somewhere(page, policy):
    Path("base.txt").write_text("# shared\nNo one sings.")
    shown = page({"a.md": policy, "b.txt": "include base.txt\nJo sings."}, "missing.md")
    anchors = [tag["id"] for tag in shown.select("[id]")]
    assert len(anchors) == len(set(anchors))
    assert {link["href"][1:] for link in shown.select("a")} <= set(anchors)
    verdicts = [verdict.text for verdict in shown.select("nav .verdict")]
    assert verdicts == ["no conflict in what was read and analysed", "inconsistent", "not checked"]
    linked = [shown.find(id=link["href"][1:]).label.text for link in shown.select("#f2 .finding a")]
    assert linked == ["No one sings.", "Jo sings."]


def test_a_users_markup_stays_text(page):
    text = (
        f"# {MARKUP}\n\nJo likes {MARKUP}.\n\n{MARKUP}\n\n```\n{MARKUP}\n```\n\n[Bo](javascript:1) sings. ![a](b.png)"
    )
    shown = page({"a&b.md": text})
    assert not shown.select("script, img, [onerror], [src], a:not([href^='#'])")
    assert shown.select_one(".text h3").text == MARKUP
    assert shown.title.text == "Check of a&b.md"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--html", "a.md", "b.txt"], "ending in .html"),
        (["a.md", "--html", "link.html"], "would replace a.md"),
        (["b.txt", "--html", "base.html"], "would replace base.html"),
        (["a.md", "--html", "nowhere/report.html"], "cannot write nowhere/report.html"),
    ],
)
def test_the_page_never_takes_the_place_of_an_input(check, arguments, cause):
    texts = {"a.md": "Jo sings.", "b.txt": "include base.html", "base.html": "Bo sings."}
    for name, text in texts.items():
        Path(name).write_text(text)
    os.link("a.md", "link.html")
    status, _, err = check({}, *arguments)
    assert status == 2
    assert cause in err
    assert {name: Path(name).read_text() for name in texts} == texts


def test_a_failed_write_leaves_the_old_page(check, monkeypatch):
    def full(path, data):
        path.touch()
        raise OSError(28, "No space left on device")

    Path("report.html").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", full)
    status, out, err = check({"a.md": "Jo sings."}, "--html", "report.html")
    assert (status, err) == (2, "error: cannot write report.html: No space left on device\n")
    assert out.startswith("consistent")
    assert (Path("report.html").read_text(), sorted(os.listdir())) == ("old", ["a.md", "report.html"])


@pytest.mark.skipif(not CHROMIUM and "REASONER_TEST_EXTRAS" not in os.environ, reason="needs Chromium")
def test_in_a_browser(page, policy):
    filler = "".join(f"## Part {number}\n\n" for number in range(40))
    page({"a.md": f"{filler}{policy}\nJo likes {MARKUP} {'x' * 200}."})
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        papers = set()
        for width, scheme in ((1280, "light"), (360, "dark")):
            tab, requests = browser.new_page(viewport={"width": width, "height": 700}, color_scheme=scheme), []
            tab.on("request", lambda request, requests=requests: requests.append(request.url))
            tab.goto(Path("report.html").resolve().as_uri())
            sentence = tab.locator(".sentence", has_text="Contractors may not open")
            expect(sentence).not_to_be_in_viewport()
            tab.get_by_role("link", name="REQ-2: Contractors").first.click()
            expect(sentence).to_be_in_viewport()
            expect(sentence.locator(".reading")).to_be_hidden()
            sentence.locator("label").click()
            expect(sentence.locator(".reading")).to_be_visible()
            tab.keyboard.press("Space")
            expect(sentence.locator(".reading")).to_be_hidden()
            sentence.get_by_role("link", name="clash 1").click()
            expect(tab.locator(".finding:target")).to_be_in_viewport()
            tab.get_by_label("Show every reading").check()
            expect(tab.locator(".reading:visible")).to_have_count(tab.locator(".sentence").count())
            assert tab.evaluate("document.documentElement.scrollWidth") <= width
            assert (tab.title(), len(requests)) == ("Check of a.md", 1)
            papers.add(tab.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert len(papers) == 2
