import pytest

from reasoner.documents.problems import parse
from reasoner.documents.records import ProblemRecord


def read(text):
    return list(parse(text.splitlines(keepends=True)))


@pytest.mark.parametrize(
    "names",
    ["premise,Premise 2", "context,premise", "premise,premise", "p1,p2", "major premise,minor premise", "context,text"],
)
def test_every_premise_column_counts(names):
    full, partial = read(f"{names},premise_id,hypothesis\nA.,B.,7,C.\nA.,,8,C.\n")
    assert (full.premises, partial.premises, full.unused) == (("A.", "B."), ("A.",), (("premise_id", "7"),))


def test_and_every_key():
    (problem,) = read('{"context": "A.", "premise": ["B."], "premise": "C.", "premises-FOL": "x", "conclusion": "D."}')
    assert (problem.premises, problem.fault) == (("A.", "B.", "C."), None)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("premise,text,hypothesis\nA.,A. C.,C.", 'is "text" one of'), ("premise,hypothesis,hypothesis\nA.,B.,C.", "two")],
)
def test_columns_of_doubtful_meaning(text, fault):
    assert fault in read(text)[0].fault


@pytest.mark.parametrize(
    ("labels", "gold"),
    [
        (["True", "0", "0.0", "ENTAILMENT", "\uff59\uff45\uff53"], "entailed"),
        (["Uncertain", "Unknown", "1"], "open"),
        (["False", "2", "2,0"], "contradicted"),
        (["-1", "-", "3", "0.2", "maybe"], None),
    ],
)
def test_labels(labels, gold):
    assert {ProblemRecord(1, label=label).gold for label in labels} == {gold}


@pytest.mark.parametrize("later", ["2,C.,D.", '2,"C, c.",D.', '2,C.",D.', '2,"C.\nc.",D.'])
def test_an_unclosed_quote_costs_one_row(later):
    problems = read(f'id,premise,hypothesis\n1,"A.,B.\n{later}\n3,E.,F.\n')
    assert [(problem.id, problem.hypothesis) for problem in problems] == [("1", "B."), ("2", "D."), ("3", "F.")]
    assert [problem.fault for problem in problems] == [
        'line 2: a quotation mark (") is opened and not closed',
        None,
        None,
    ]


@pytest.mark.parametrize("header", ["premise\thypothesis\tid", "sentence1\tsentence2\tpairID"])
def test_between_tabs_a_bare_quote_is_text_and_a_proper_one_quotes(header):
    rows = '"A.\tB.\t1\nC."\tD.\t2\n"E.\n# e\n""F""."\tG.\t3\n"H" h.\tI.\t4\n"J.\tK."\t5\n'
    assert [(problem.id, *problem.premises, problem.hypothesis) for problem in read(f"{header}\n{rows}")] == [
        ("1", '"A.', "B."),
        ("2", 'C."', "D."),
        ("3", 'E.\n# e\n"F".', "G."),
        ("4", '"H" h.', "I."),
        ("5", '"J.', 'K."'),
    ]


def test_a_wrapped_cell_with_commas_is_one_row():
    (problem,) = read('id,premise,hypothesis\n1,"A, a\nb, c.",D.\n')
    assert problem.premises == ("A, a\nb, c.",)


def test_a_long_cell_ends_nothing():
    long, short = read(f'premise,hypothesis\n"{"Jo sings. " * 20_000}",A.\nB.,C.\n')
    assert (len(long.premises[0]), short.hypothesis) == (199_999, "C.")
