import json

import pytest

from revolver_client.files.preferences import Preferences
from revolver_client.language.words import Words


def test_two_terminals_each_keep_their_change():
    Preferences().remember(lang="en")
    one, other = Preferences(), Preferences()
    one.remember(name="Ada")
    other.remember(lang="fa")
    assert (Preferences().name, Preferences().lang) == ("Ada", "fa")
    one.remember(lang="en")  # as it believed it to be already
    assert Preferences().lang == "en"


def test_a_change_that_could_not_be_saved_goes_with_the_next(own_home):
    own_home.touch()  # in the folder's way
    preferences = Preferences()
    preferences.remember(name="Ada")
    own_home.unlink()
    preferences.remember(lang="fa")
    assert (Preferences().name, Preferences().lang) == ("Ada", "fa")


def stored(home, **settings):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, **settings}))
    return Preferences()


@pytest.mark.parametrize(
    ("key", "value"), [("lang", "fa."), ("bidi", "rtl"), ("lang", 1), ("language", "fa"), ("server", "a b")]
)
def test_an_odd_setting_is_named_and_the_rest_are_used(own_home, key, value):
    preferences = stored(own_home, name="Ada", **{key: value})
    assert f'"{key}": {json.dumps(value)}' in Words("en").failure(preferences.problem)
    assert (preferences.name, preferences.lang) == ("Ada", "en")


def test_letter_case_and_a_newer_releases_key_are_not_odd(own_home):
    preferences = stored(own_home, Lang=" FA ", volume=3, version="1")
    assert (preferences.lang, preferences.problem) == ("fa", None)
    preferences.remember(name="Ada")
    assert json.loads((own_home / "settings.json").read_text())["volume"] == 3


def test_settings_written_by_hand_need_no_version(own_home):
    own_home.mkdir()
    (own_home / "settings.json").write_text('{"lang": "fa"}')
    Preferences().remember(name="Ada")
    assert (Preferences().lang, Preferences().problem) == ("fa", None)
