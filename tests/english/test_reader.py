import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reasoner import ReasonerError, Theory, Unreadable
from reasoner.english.lexicon.quantifiers import GENERIC, QUANTIFIERS
from reasoner.english.syntax.grammar import GRAMMAR


def verdict(premises, hypothesis, **options):
    return Theory(premises, method="exact", **options).ask(hypothesis).verdict


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        pair.split("/")
        for pair in "wumpus/wumpuses blorse/blorses zorbie/zorbies glib/glibs flury/fluries mouse/mice child/children "
        "woman/women cactus/cacti wolf/wolves sheep/sheep analysis/analyses hero/heroes bus/buses house/houses "
        "glimman/glimmen sea-lion/sea-lions B/Bs B/B".split()
    ],
)
def test_singular_and_plural_are_one_predicate(singular, plural):
    assert verdict([f"All {plural} sing.", f"Jo is a {singular}."], "Jo sings.") == "entailed"
    assert verdict([f"All {plural} sing."], f"Every {singular} sings.") == "entailed"


@pytest.mark.parametrize("row", QUANTIFIERS, ids=lambda row: row.words[0])
def test_every_word_of_the_quantifier_table(row):
    for words in row.words:
        forms = [f"{words} of the poets sing"] * words.endswith("ity") + [f"{words} poets sing", f"{words} poet sings"]
        forms += [f"{words} of the poets sing"]
        forms = ["Poets sing"] if row is GENERIC else [f"Poets {words} sing"] if row.role == "adverb" else forms
        theory = Theory(next(form for form in forms if is_readable(form)), method="exact")
        share = theory.share("poets", "sing")
        assert (share.low, share.high) == ((row.share, 1) if row.relation[0] == ">" else (0, row.share))


def is_readable(text):
    try:
        return bool(Theory([text]).premises)
    except Unreadable:
        return False


FOLLOWS = """
Jo is a Swedish poet. | Jo is Swedish.
Jo is a small elephant. | Jo is an elephant.
Jo is a competent lawyer. | Jo is a lawyer.
Jo is a fake doctor. | Jo is not a doctor.
Jo is a non-smoker. | Jo is not a smoker.
Jo is unmarried. | Jo is not married.
Poets don't smoke or drink. | Most poets don't drink.
A penguin is a bird. Jo is a penguin. | Jo is a bird.
Only Bs are As. Jo is an A. | Jo is a B.
If you smoke, then you cough. Jo smokes. | Jo coughs.
If a farmer owns a donkey, he feeds it. Jo is a farmer. Bo is a donkey. Jo owns Bo. | Jo feeds Bo.
Every farmer owns a donkey. Every donkey is an animal. | Every farmer owns an animal.
Jo wrote the report. | The report was written by Jo.
Jo finished the report on time. | Jo finished the report.
No one finished a report. | Jo did not finish a long report quickly.
Jo must wear a badge. | Jo may wear a badge.
Jo must not smoke. | Jo is not allowed to smoke.
Jo pays by cheque or by card. Jo does not pay by card. | Jo pays by cheque.
Jo is a poet. She sings. | Does Jo sing?
Three of the five judges smoke. | Most judges smoke.
Jo is 10 cm taller than Bo. | Bo is shorter than Jo.
Both judges smoke. | At most two judges smoke.
Jo is taller than Bo. Bo is as tall as Mo. | Mo is shorter than Jo.
Jo is short. | Jo is not tall.
Jo is less punctual than Bo. Jo is punctual. | Bo is punctual.
Jo is the tallest pilot. Bo is a pilot. | Jo is taller than Bo.
Jo is taller than most pilots. Bo is taller than Jo. | Bo is taller than most pilots.
Jo is 190 cm tall. | Jo is more than 6 feet tall.
Jo can play more than 100 chords. | Jo can play more than 10 chords.
Jo and Bo are poets. | There are at least two poets.
12,5 % of poets sing. | Fewer than one in seven poets sing.
Jo wants to read a good book. | Jo wants to read a book.
Everyone has a badge. No laptop has a badge. Jo is a poet. | Jo has a badge.
"""
STAYS_OPEN = """
Jo is a sea lion. | Jo is a lion.
Jo eats a hot dog. | Jo eats a dog.
Jo is a small elephant. | Jo is small.
Jo is a competent lawyer. Jo is a singer. | Jo is a competent singer.
Jo is an alleged thief. | Jo is a thief.
Jo allegedly finished the report. | Jo finished the report.
Jo failed to finish the report on time. | Jo failed to finish the report.
Jo said that Bo smokes. | Bo smokes.
Jo wants to buy a unicorn. | There is a unicorn.
Jo runs a shop. | Jo runs.
Jo looks after Bo. | Jo looks.
Jo is free of debt. | Jo is free.
Jo smoked. | Jo smokes.
Jo must wear a badge. | Jo wears a badge.
Jo is a friend of Bo. Jo is an enemy of Mo. | Jo is a friend of Mo.
Jo probably smokes. | Someone smokes.
Birds fly. Jo is a bird. | Jo flies.
Everyone has a badge. | Every laptop has a badge.
Jo bought a red car. | Someone is red.
Jo is a cook. | Jo cooks.
Jo has three children. | Jo has exactly three children.
In Spain, Jo smokes. | Jo smokes.
Jo looks for a unicorn. | There is a unicorn.
Every old man and woman sings. Jo is a woman. | Jo sings.
Jo and Bo lifted a piano together. | Jo lifted a piano.
"""


def cases(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("premises", "hypothesis"), cases(FOLLOWS))
def test_follows(premises, hypothesis):
    for recase in (str, str.lower, str.upper):
        assert verdict(recase(premises), recase(hypothesis)) == "entailed"


@pytest.mark.parametrize(("premises", "hypothesis"), cases(STAYS_OPEN))
def test_stays_open(premises, hypothesis):
    assert verdict(premises, hypothesis) == "open"


def test_an_adjective_before_things_is_not_a_verb():
    assert verdict("All plants are living things. Oak is a plant.", "Oak is a living thing.") == "entailed"
    assert verdict("All rough, nice things are round. Bo is rough and nice.", "Bo is round.") == "entailed"


def test_a_theory_adds_to_the_lexicon():
    assert verdict("Jo is a silken flower.", "Jo is a flower.") != "contradicted"
    assert verdict("word silken = privative\nJo is a silken flower.", "Jo is a flower.") == "contradicted"
    assert (
        verdict("Jo is zippier than Bo.", "Bo is more sluggish than Jo.", lexicon={"sluggish": "opposite of zippy"})
        == "entailed"
    )


def test_all_unreadable_sentences_are_reported_with_a_rewording_that_works():
    with pytest.raises(Unreadable) as raised:
        Theory("Every poet sing.\nJohn smokes.\nMost poets is is happy.")
    first, second = raised.value.misreadings
    assert (first.line, second.line) == (1, 3)
    assert second.text[second.offset :].startswith("is")
    assert str(second).splitlines()[2].index("^") == second.offset + 4
    assert is_readable(first.advice.split('"')[1])


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("John is more not-tall than Mary.", "only a single box"),
        ("John is more tall or happy than Mary.", "only a single box"),
        ("140% of poets sing.", "more than the whole"),
        ("John paid 1.000 euros.", "thousands"),
        ("John sings" + " in Rome or in Oslo" * 22, "too many cases"),
        ("Does John sing?", "question"),
        ("Both cats and elephants.", "no verb"),
        ("Every poet likes them and him.", "nothing to stand for"),
        ("So does Bo.", "nothing before this"),
        ("Jo sings (and dances.", "no partner"),
        ("John is 2 kg tall and Bill is 2 m tall.", "measured in"),
        ("John sings" + " and dances" * 70, "at most 120 words"),
        ("", "no sentence"),
    ],
)
def test_refusals(sentence, reason):
    with pytest.raises(Unreadable, match=reason):
        Theory([sentence]) if sentence else Theory().ask(sentence)


def test_lookalikes_are_flagged():
    theory = Theory(
        "Jo likes colour. Bo likes color. Jo is a violinist. Bo is a violinst. Jo tests positive. Bo tested positive. "
        "Jo is an employee. Bo is a warehouse employee. Jo is a baker. Bo is a banker."
    )
    assert [bool(reading.flags) for reading in theory.readings] == [False, True] * 4 + [False, False]


CONTENT = (
    "poet poets John Mary sings sing sang sung singing tall taller tallest red 3 40% 2 cm wumpuses quickly".split()
)
COMMON = "every a the no most is are not who and or if then it they of than to".split()


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from(sorted(GRAMMAR.words) + CONTENT * 10 + COMMON * 10), max_size=9).map(" ".join)
    | st.text(max_size=30)
)
def test_any_text_is_read_or_refused(text):
    try:
        theory = Theory(text, timeout=2, method="exact")
        assert all(reading.meaning for reading in theory.readings)
        assert theory.ask(text).verdict != "contradicted" or not theory.premises  # a heading states nothing
    except ReasonerError as error:
        assert str(error)
