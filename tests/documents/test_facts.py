import pytest

from reasoner import BadInput, Theory

CLEAN = "name,job,pay\nZoë,cook,1250.5\nBo,clerk,\n"


def facts(folder, data, directive="facts t.csv: {name} is a {job}. {name} earns ${pay}.  # staff"):
    (folder / "t.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    (folder / "rules.txt").write_text(directive)
    return Theory.from_file(folder / "rules.txt").premises


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\nName ; JOB ;Pay;\n Zoë ;Cook;1.250,50;\n;;;\nBo;clerk\n".encode("cp1252"),
        'Staff list\n\npay,note,job,name\n"$1,250.50","a,\nb",cook,Zoë\npay,note,job,name\n,,clerk,Bo',
    ],
)
def test_a_table_as_people_save_it(tmp_path, saved):
    expected = [fact.formula for fact in facts(tmp_path, CLEAN)]
    assert len(expected) == 3
    assert [fact.formula for fact in facts(tmp_path, saved)] == expected


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("name,job,pay\nAnn,cook,1,250\n", "row 2 of t.csv: there are more cells"),
        ('name,job,pay\nAnn,"cook,5\n', "row 2 of t.csv: a quotation mark"),
        ("name,job,pay\n\nAnn,cook,n/a\n", 'row 3 of t.csv, column pay: "n/a" is not a number'),
        ("name;job;pay\nAnn;cook;1.250\n", "can be read in two ways"),
        ("name,jobs,pay\n", 'no column "job" .*did you mean "jobs"'),
        ("name,job,job,pay\n", 'two columns named "job"'),
        ("", 'no column "name"'),
    ],
)
def test_faults(tmp_path, saved, message):
    with pytest.raises(BadInput, match=message):
        facts(tmp_path, saved)


def test_a_hash_in_a_template_is_text(tmp_path):
    assert facts(tmp_path, "id\n7\n", 'facts "t.csv": Order #{id} is urgent. # why')[0].text == "Order #7 is urgent."


def test_only_a_file_may_name_a_table():
    with pytest.raises(BadInput, match="only a theory file"):
        Theory("facts t.csv: {name} sings.")
