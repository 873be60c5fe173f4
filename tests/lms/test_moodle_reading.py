"""What Moodle's zip and worksheet say, and what they only seem to say."""

import zipfile
from datetime import datetime

import pytest

from autograder.collect.attempts import collect
from autograder.collect.people import fold
from autograder.errors import UserError
from autograder.lms.intake import read_roster
from autograder.lms.moodle.download import layout
from tests.lms.invented import notebook, table, write_zip
from tests.lms.moodle_files import folder, worksheet


@pytest.fixture
def people(tmp_path):
    def read(content):
        (tmp_path / "sheet.csv").write_bytes(content)
        return read_roster(tmp_path / "sheet.csv").people

    return read


@pytest.fixture
def submissions(tmp_path):
    return lambda files: collect([write_zip(tmp_path / "download.zip", files)], [layout])


def test_a_due_date_is_no_extension(people):
    usual = {"due": "Tuesday, 9 March 2027, 11:59 PM"}
    granted = {"status": "Submitted for grading - Extension granted until: Saturday, 13 March 2027, 1:00 PM -  - "}
    found = people(worksheet(usual, {"due": "Thursday, 11 March 2027, 11:59 PM"}, usual | granted))
    assert [(person.due, person.extension) for person in found] == [
        (datetime(2027, 3, 9, 23, 59), None),
        (datetime(2027, 3, 11, 23, 59), None),
        (datetime(2027, 3, 9, 23, 59), datetime(2027, 3, 13, 13)),
    ]


@pytest.mark.parametrize("status", ["Reopened - 33 days 11 hours late -  - ", "Reabierto - 2 días después -  - "])
def test_reopening_an_attempt_is_no_hand_in(people, status):
    found = people(worksheet({"status": status}, {}))
    assert [(person.reopened, person.handed_in) for person in found] == [
        (True, None),
        (False, datetime(2027, 3, 9, 20)),
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "Default group",
        "Grupo predeterminado",
        "Grupo por defecto",
        "Not a member of any group, so unable to make submissions.",
        "Member of more than one group, so unable to make submissions.",
        "No perteneces a ningún grupo, por lo que no es posible realizar entregas.",
        "Miembro de más de un grupo, por lo que no puede añadir entregas.",
    ],
)
def test_those_without_a_group_are_no_group(people, cell):
    found = people(worksheet({"group": cell}, {"group": "Default group 2"}))
    assert [person.group for person in found] == ["", "Default group 2"]


@pytest.mark.parametrize(
    "name", ["Default group_assignsubmission_file/a.ipynb", "Grupo predeterminado_assignsubmission_file_a.ipynb"]
)
def test_the_default_groups_folder_names_nobody(submissions, name):
    (found,) = submissions({name: notebook()})
    assert (found.id, found.hand_in.system, found.hand_in.owners) == ("moodle-default-group", "moodle", [])
    assert [entry.path.name for entry in found.entries] == ["a.ipynb"]


def test_folders_that_lost_their_numbers_are_not_pooled(submissions):
    found = submissions({f"{name}_assignsubmission_file/a.ipynb": notebook() for name in ("Ana", "Luis")})
    assert [len(each.entries) for each in found] == [1, 1]


@pytest.mark.parametrize(
    ("in_worksheet", "in_zip"),
    [
        ("R&D_2", "Ramp;D 2"),
        ("A > B", "A gt; B"),
        ('O\'Neil: "x/y"', "ONeil xy"),
        ("Café", "Caf#233;"),
        ("Camp; 2", "Camp; 2"),
        ("Equipo Ñ", "Equipo Ñ"),
    ],
)
def test_a_group_has_one_name_in_both_files(people, submissions, in_worksheet, in_zip):
    (member,), (found,) = people(worksheet({"group": in_worksheet})), submissions({folder(in_zip, 2): notebook()})
    assert fold(member.group) == fold(found.hand_in.owners[0].name) != ""


def test_the_date_is_the_newest_files_and_never_the_typed_texts(submissions):
    days = {"Ana_1_assignsubmission_onlinetext_onlinetext.html": 20, "Ana_1_assignsubmission_file_a.py": 8}
    days |= {"Ana_1_assignsubmission_file_b.ipynb": 9, "Luis_2_assignsubmission_onlinetext_onlinetext.html": 20}
    found = submissions({zipfile.ZipInfo(name, (2027, 3, day, 8, 15, 0)): "x" for name, day in days.items()})
    assert [each.hand_in.file_date for each in found] == [datetime(2027, 3, 9, 8, 15), None]


@pytest.mark.parametrize(
    ("titles", "word", "time"),
    [
        ("ID|Name|E-Mail|Status|Bewertung|Bestwertung|Abgabe|Geändert", "Teilnehmer/in", "Montag, 8. März 2027, 20:15"),
        (
            "Identificador|Nome completo|Email|Status|Nota|Nota máxima|Última modificação (envio)|Última modificação",
            "Participante ",
            "segunda-feira, 8 mar. 2027, 20:15",
        ),
        ("Identifiant|Nom|Courriel|Statut|Note|Note maximale|Remise|Notation", "Participant", "8 mars 2027, 20:15"),
    ],
)
def test_a_worksheet_in_another_language_is_refused_as_such(people, titles, word, time):
    rows = [
        [f"{word}{n}", f"N {n}", f"{n}@example.edu", "?", "", "10,00", at, "-"] for n, at in [(11, time), (12, "-")]
    ]
    with pytest.raises(UserError, match=r"other than English or Spanish.*language menu"):
        people(table([titles.split("|"), *rows]))


def test_a_plain_list_is_not_taken_for_one(people):
    rows = [[f"ING{n}", f"N {n}", "3", "-", "a"] for n in (11, 12)]
    assert len(people(table([["ID", "Name", "Section", "Quiz", "Room"], *rows]))) == 2
