import pytest

from revolver_shared.names import told_apart
from revolver_shared.text import LONGEST_NAME


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Root", "Root"),
        ("Root", "ROOT"),
        ("علی", "علي"),
        ("علی‌رضا", "علی رضا"),
        ("P1", "P۱"),
        ("é", "e\u0301"),
        ("Ada", "Ada\u3164"),
        ("Ada", "Ada\u2800"),
        ("Ada", "Ada\ufe0f"),
        ("Ada", "A\u034fda\U000e0100"),
        ("Ada", "\u0410d\u0430"),
        ("علی", "عَلـی"),
    ],
)
def test_names_that_read_alike_are_told_apart(first, second):
    assert told_apart(second, first) == f"{second} II"


@pytest.mark.parametrize("name", ["Root II", "x" * LONGEST_NAME, "x" * (LONGEST_NAME - 3) + " II"])
def test_the_marked_name_fits_and_is_not_marked_again(name):
    marked = told_apart(name, name)
    assert marked != name and len(marked) <= LONGEST_NAME and told_apart(marked, name) == marked


def test_other_names_are_left_alone():
    assert told_apart("Rooty", "Root", "Bo") == "Rooty"
