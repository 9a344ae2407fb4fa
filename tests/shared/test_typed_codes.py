import pytest
from hypothesis import given
from hypothesis import strategies as st

from revolver_shared.text import CODE_ALPHABET, CODE_LENGTH, as_code

CODES = st.text(CODE_ALPHABET, min_size=CODE_LENGTH, max_size=CODE_LENGTH)
STANDARD = str.maketrans(CODE_ALPHABET, "شزیثبلاتنپدحضقفعرصطغ۳۴۶۷۹")
OLDER = str.maketrans(CODE_ALPHABET, "شزیثبلاتنئدحضقفعرصطغ34679")
ROUND_IT = ["{}", " {} \r\n", "\u200f{}\u200e", "\u2066{}\u2069.", '"{}"', "«{}»،", "`{}`", "(#{})", "[{}]!"]


@given(CODES, st.sampled_from([{}, STANDARD, OLDER]), st.sampled_from(ROUND_IT))
def test_a_code_is_found_in_any_layout_and_whatever_lies_round_it(code, layout, pasted):
    assert as_code(pasted.format(code.translate(layout).lower())) == code


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("»۷\u0652ء\u0653", "K7QMX"),  # with Shift, in the standard layout
        ("ؤژي\u064d[", "ACDEP"),
        ("«7\u064bءي", "K7QMX"),  # and in the older one
        ("ريال3آريالژ", "R3HRC"),
        ("ریال۳", "VDHG3"),
        ("ا\u0653٣٤٦", "HX346"),
        ("k7 qmx", "K7QMX"),
        ("Ｋ７ＱＭＸ", "K7QMX"),
    ],
)
def test_shifted_letters_and_other_forms(typed, code):
    assert as_code(typed) == code


@pytest.mark.parametrize("typed", ["", "k7qm", "k7qmxa", "ac.def", "3.4.6.7.9", "hello.", "?" * 99])
def test_what_is_no_code_does_not_become_one(typed):
    assert as_code(typed) == typed.upper()
