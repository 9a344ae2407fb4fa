import pytest

from revolver_client.language.words import Words


@pytest.mark.parametrize(
    ("seconds", "english", "persian"),
    [
        (86400, "24 hours", "24 ساعت"),
        (3661, "1 hour, 1 minute and 1 second", "یک ساعت، یک دقیقه و یک ثانیه"),
        (180.0, "3 minutes", "3 دقیقه"),
        (90, "1 minute and 30 seconds", "یک دقیقه و 30 ثانیه"),
        (59.999, "1 minute", "یک دقیقه"),
        (62.1, "1 minute and 2.1 seconds", "یک دقیقه و 2.1 ثانیه"),
        (2.5, "2.5 seconds", "2.5 ثانیه"),
        (0, "0 seconds", "0 ثانیه"),
    ],
)
def test_a_duration_is_told_as_people_say_it(seconds, english, persian):
    assert Words("en").duration(seconds) == english
    assert Words("fa").duration(seconds).replace("\u200e", "") == persian
