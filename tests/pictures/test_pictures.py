"""HTML and pictures."""

from html.parser import HTMLParser
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.style
import pytest
from matplotlib.text import Text

from reasoner import BadInput, Theory, pictures


def taxonomy(size):
    words = [f"{'long-winded-' * (at % 4 == 0)}kind{at}" for at in range(size)]
    return [f"Every {words[at]} is a {words[(at - 1) // 3]}." for at in range(1, size)] + [f"Jo is a {words[-1]}."]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_text_stays_text_in_html():
    unread = "Every every <script>alert(1)</script> $x$ \x1b[2J."
    theory = Theory([unread, "Every ticket costs $5 or costs $6.", "Jo is a ticket."], unread="skip")
    answer = theory.ask("Jo costs $5.")
    for shown in (
        theory,
        theory.check(),
        answer,
        answer.explain(),
        theory.consequences(),
        theory.readings,
        theory.ask_many(["Jo costs $5."]),
    ):
        page = Page(shown._repr_html_())
        assert page.tags <= {"div", "ul", "li", "span", "br"}
        assert "$" in page.texts
        assert not any(("$" in text and text != "$") or "\x1b" in text for text in page.texts)
    assert "<script>alert(1)</script>" in "".join(Page(theory.check()._repr_html_()).texts)
    assert "\x1b" not in str(theory.check())


def test_text_stays_text_in_svg(tmp_path):
    clash = ["Every ticket costs $5 and costs at most $6 and is red.", "No ticket is red."]
    pictures.inclusions(Theory(clash)).save(tmp_path / "a.svg")
    texts = [element.text for element in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")]
    assert f"line 1: {clash[0]}" in texts


@pytest.mark.parametrize("size", [3, 10, 30])
@pytest.mark.parametrize("draw", [pictures.worlds, pictures.inclusions])
def test_labels_do_not_collide(draw, size):
    figure = draw(Theory(taxonomy(size))).figure
    figure.canvas.draw()
    labels = [text for axes in figure.axes for text in axes.texts if isinstance(text, Text)]
    assert len(labels) > size
    assert not any(
        first.get_window_extent().overlaps(second.get_window_extent()) for first, second in combinations(labels, 2)
    )


def test_the_conflict_is_marked():
    (axes,) = pictures.inclusions(Theory.from_file("access")).figure.axes
    framed = {text.get_text(): text.get_bbox_patch().get_edgecolor() for text in axes.texts if text.get_bbox_patch()}
    marked = {label for label, (red, green, *_) in framed.items() if red > 2 * green}
    assert marked == {"Ruta", "auditor", "contractor", "signs the ledger", "keyholder", "may open the vault"}


def test_a_large_graph_shows_its_conflict_or_is_refused():
    links = [f"Every k{at} is a k{at // 2}." for at in range(2, 400)]
    assert len(pictures.inclusions(Theory([*links, "No k399 is a k3."])).figure.axes[0].texts) < 30
    with pytest.raises(BadInput, match="150 labels"):
        pictures.inclusions(Theory(links))


def test_a_share(tmp_path):
    answer = Theory("Most poets sing.").share("poets", "sing")
    assert sum(answer.histogram[:25]) == 0
    assert sum(answer.histogram) == pytest.approx(1)
    pictures.share(answer).save(tmp_path / "a.PNG")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(BadInput, match=r"\.svg or \.png"):
        pictures.share(answer).save(tmp_path / "premises.txt")


@pytest.mark.parametrize(
    "style", ["dark_background", {"text.usetex": True, "font.size": 30, "savefig.transparent": True}]
)
def test_the_users_matplotlib_settings_change_nothing(style):
    theory = Theory("Most poets sing. Jo is a poet.")

    def drawn():
        made = pictures.share(theory.share("poets", "sing")), pictures.inclusions(theory), pictures.worlds(theory)
        return [picture._repr_svg_() for picture in made]

    expected = drawn()
    with matplotlib.style.context(style):
        before = dict(matplotlib.rcParams.copy())
        assert drawn() == expected
        assert dict(matplotlib.rcParams.copy()) == before


def test_a_graph_draws_each_kind_of_link_and_names_what_it_leaves_out():
    theory = Theory(["Some cooks are poets.", "Some cooks are not poets.", "Jo sings or hums."])
    (axes,) = pictures.inclusions(theory).figure.axes
    assert sorted(line.get_marker() for line in axes.lines) == [">", "x"]
    assert [text.get_text() for text in axes.texts][-2:] == ["Not drawn, or only in part:", "line 3: Jo sings or hums."]
