"""The line mode as it is heard."""

import re

import pytest

from revolver_client.game.state import GameState
from revolver_client.language.words import Words
from revolver_client.plain.briefing import Briefing
from revolver_client.plain.offers import offers
from revolver_server.game.match import Match
from revolver_server.game.table import Entry, Table, Terms
from revolver_server.store.mansion_file import standard_mansion
from revolver_server.tables.greeting import seated
from tests.support.duels import play_out, table
from tests.support.games import random_steps, steps


class Listener:
    """Seat 0 of a real game, which it goes first in."""

    def __init__(self, lang="en", **terms):
        terms = Terms(standard_mansion(), **terms)
        self.table = Table(1, "K7QMX", terms, terms.new_match(0, ["Ada", "Bo"]), [])
        greeting = seated(self.table, 0, "token", here=(0, 1), computer=None)
        self.state = GameState(Words(lang), greeting)
        self.briefing = Briefing(self.state)

    def after(self, seat, action):
        since = len(self.table.match.events)
        self.table.replay([Entry(seat, action)])
        self.state.advance(self.table.update(0, since), 0)
        return list(self.briefing.news())

    def hears(self, script):
        return [line for step in steps(script) for line in self.after(*step)]


def test_the_menu_comes_once_and_after_that_only_what_changed():
    ada = Listener()
    assert ada.hears("A start hall; B start foyer")[:2] == [
        "Turn 1, your move. You are in the Hall with 2 energy.",
        "You can: for 1 energy, move Bedroom, Library or Balcony; listen; set trap."
        " For 2 energy, shoot Bedroom, Hall, Library or Balcony. For free, end turn.",
    ]
    assert ada.hears("A set_trap") == ["You have 1 energy left."]
    assert ada.hears("A listen; B answer balcony") == [
        "Bo could be in the Hall or Foyer.",
        "No energy left. End your turn when ready.",
    ]
    assert ada.hears("A end_turn; B set_trap; B end_turn") == [
        "Bo could have a trap in the Hall or Foyer.",
        "Turn 3, your move. You are in the Hall with 2 energy.",
    ]


def test_what_is_owed_comes_with_its_rooms_and_exposure_when_it_changes():
    ada = Listener()
    ada.hears("A start library; B start hall; A end_turn")
    assert ada.hears("B listen")[-1] == "You can: answer Hall or Basement."
    assert ada.hears("A answer basement") == ["To them, you could be in the Library, Dining Room or Foyer."]


@pytest.mark.parametrize("notebook", [True, False])
def test_each_hit_is_counted_once_with_or_without_a_notebook(notebook):
    ada = Listener(notebook=notebook)
    heard = ada.hears(
        "A start hall; B start hall; A shoot hall; A retreat library; A end_turn; B shoot library"
    )
    heard += ada.hears("B retreat balcony; B end_turn")
    assert [line for line in heard if "hits" in line] == [
        "Bo has taken 1 of 2 hits.",
        "You have taken 1 of 2 hits.",
    ]
    assert any("could be" in line or "can tell" in line for line in heard) == notebook


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_in_no_position_does_the_menu_have_a_number_that_is_not_a_cost(lang):
    menus = set()
    for seed in range(10):
        ada = Listener(lang)
        for step in random_steps(Match(standard_mansion(), 0), seed=seed, most=60):
            ada.after(*step)
            menus |= {offers(ada.state)} if ada.state.is_my_move else set()
    assert len(menus) > 30
    assert [menu for menu in menus if re.search(r"\d(?! energy,| انرژی،)", menu)] == []


def test_the_menu_is_given_on_request_in_either_language(processes):
    output = processes.run("learn", typed="menu\nمنو\n")[1]
    assert output.count("You can: start Dining Room.") == 3


def test_at_a_terminal_a_watcher_follows_a_rematch_and_hears_the_score(processes):
    server = processes.server()
    ada, bo, (_, code) = table(processes, "host", "--server", server.address)
    ada.expect("Ada against Bo")
    watcher = processes.terminal("watch", server.address, code, "--plain", size=(200, 50))
    watcher.see("There is no clock. The notebook is on.")
    bo.type("start hall", "rematch")  # with no move left, the second line waits for the end
    ada.expect("Bo hides")
    ada.type("resign", "rematch")
    watcher.until(lambda: watcher.text.count("Ada against Bo") == 2)
    play_out(ada, bo)
    assert "Score: Ada 0, Bo 1." in watcher.see("Score: Ada 1, Bo 1.")
    watcher.press("quit\n")
    assert watcher.wait() == 0


def test_a_rematch_can_change_the_level_and_keeps_it(processes):
    lines = ["resign", "rematch 7", "rematch level ۲", "resign", "again", "resign", "rematch easy"]
    output = processes.run("practice", typed="\n".join(lines))[1]
    assert re.findall(r"computer, on level (\d)", output) == ["3", "2", "2", "1"]
    assert "The levels run from 1 to 6." in output
