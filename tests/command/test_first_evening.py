"""What lies round the game: the name, the menu's terms, the lessons' next steps and the password."""

import json

import pytest

from revolver_client.language.words import Words
from revolver_server.game.lesson import LESSONS
from tests.support.duels import HOST, INVITATION, play_out
from tests.support.games import STANDARD_TEXT

WIDE = (200, 60)
QUESTION = "What is your name?"


def lesson_lines(number):
    return "".join(
        f"{kind} {room or 'kitchen' * (kind == 'answer')}\n" for _, (kind, room) in LESSONS[number].pupil
    )


@pytest.mark.parametrize("mode", [(), ("--plain",)])
def test_the_first_run_asks_for_a_name_until_it_is_one_and_never_again(processes, own_home, mode):
    first = processes.terminal(*mode, is_first_run=True)
    first.see(QUESTION)
    first.do("x" * 33 + "\r", "1 to 32 characters")
    first.do("مریم\r", "Host a game")
    assert json.loads((own_home / "settings.json").read_text("utf-8"))["name"] == "مریم"
    second = processes.terminal(*mode, is_first_run=True)
    second.see("Host a game")
    assert QUESTION not in second.written


def test_declining_keeps_the_offered_name(processes, own_home):
    terminal = processes.terminal(is_first_run=True, LOGNAME="ada")
    terminal.see(QUESTION)
    terminal.do("\x1b", "Host a game")
    assert json.loads((own_home / "settings.json").read_text("utf-8"))["name"] == "Ada"


def test_no_name_is_asked_from_a_pipe_for_a_replay_or_when_it_is_given(processes):
    assert QUESTION not in processes.run("learn")[1]
    assert processes.terminal("replay", "missing.json", is_first_run=True).wait() == 1
    processes.terminal("--name", "Ada", is_first_run=True).see("Host a game")


def test_two_with_one_name_are_told_apart_in_the_game_the_seats_and_the_replay(processes, tmp_path):
    ada = processes.piped(*HOST, "--name", "Root", user="ada")
    bo = processes.piped("join", *ada.expect(INVITATION).groups(), "--name", "Root", user="bo")
    ada.expect("Root against Root II.")
    ada.expect("You can")
    assert '"Root II"' in (tmp_path / "ada/seats.json").read_text()
    play_out(ada, bo)
    (file,) = (tmp_path / "bo/replays").iterdir()
    file.write_text(file.read_text("utf-8").replace("Root II", "Root"), "utf-8")  # as an older replay has it
    assert "Root II's path" in processes.run("replay", file)[1]


def test_the_printed_mansion_can_be_changed_and_a_guest_is_told_how(processes, tmp_path):
    status, printed = processes.run("mansion")
    assert (status, printed) == (0, STANDARD_TEXT)
    (tmp_path / "mine.toml").write_text(printed.replace("flood = { cost = 1", "flood = { cost = 2"), "utf-8")
    ada = processes.piped(*HOST, "--mansion", "mine.toml", "--clock", 90, "--no-notebook", user="ada")
    output = processes.run("join", *ada.expect(INVITATION).groups(), typed="cards\n")[1]
    assert "a clock of 1 minute and 30 seconds. There is no notebook" in output
    assert "differ from the standard ones: Bedroom.\n" in output
    assert [line[:9] for line in output.split("\n") if "Not a standard card" in line] == ["1 Bedroom"]


def test_the_menus_terms_refuse_what_is_wrong_and_last_from_practice_to_hosting(processes, tmp_path):
    file = tmp_path / "my own.toml"
    file.write_text(STANDARD_TEXT.replace('en = "Hall"', 'en = "Salon"'), "utf-8")
    terminal = processes.terminal("--plain", size=(200, 150))
    terminal.do("2\nt\n1\nsoon\n", "A clock has 1 to 86400 seconds.")
    terminal.do("3\nmissing.toml\n", "This mansion cannot be played")
    terminal.do(f"1\n۹۰\n2\n3\n'{file}'\nd\n1\n", "You can: start Bedroom, Salon")
    assert "level 1.\nEach turn has a clock of 1 minute and 30 seconds. There is no notebook" in "\n".join(
        line.rstrip() for line in terminal.screen.display
    )
    server = processes.server()
    terminal.do("quit\nyes\n3\n", "in its own mansion")
    terminal.do(f"2\n{server.address}\nstatus\n", "Waiting for the other player")
    terminal.until(
        lambda: terminal.text.count("a clock of 1 minute and 30 seconds. There is no notebook") == 2
    )


def test_one_key_leads_from_each_lesson_to_the_next_step(processes):
    terminal = processes.terminal("learn", "--plain", size=WIDE)
    for number, next_step in ((1, "Next: The second lesson."), (2, "Next: Play the computer at level 1.")):
        tasks = zip(LESSONS[number].pupil, lesson_lines(number).splitlines(keepends=True), strict=True)
        for task, line in tasks:
            terminal.see(Words("en")(f"lesson.{task.topic}"))
            terminal.press(line)
        terminal.see(next_step)
        terminal.press("\n")
    terminal.see("against the computer, on level 1.")


def test_the_menu_has_the_second_lesson(processes):
    terminal = processes.terminal()
    terminal.see("The second lesson")
    terminal.do("e", "Five more rooms")


@pytest.mark.parametrize(("lang", "ending"), [("en", "Now you know every card"), ("fa", "همه‌ی کارت‌ها را")])
def test_from_a_pipe_a_lesson_ends_with_no_question(processes, lang, ending):
    status, output = processes.run("learn", 2, "--lang", lang, typed=lesson_lines(2) + "\n")
    assert (status, ending in output, "Enter" in output) == (0, True, False)


def test_a_password_is_asked_for_once_an_evening_and_only_its_server_gets_it(processes, own_home):
    first, second = (processes.server(data=name, REVOLVER_PASSWORD="sesame") for name in "ab")
    terminal = processes.terminal("--plain", size=(200, 150))
    terminal.do(f"3\n2\n{first.address}\n", f"{first.address} wants its password")
    terminal.do("sesame\n", "Waiting for the other player")
    terminal.press(f"quit\nyes\n3\n2\n{first.address}\n")
    terminal.until(lambda: terminal.text.count("Waiting for the other player") == 2)
    terminal.do(f"quit\nyes\n3\n2\n{second.address}\n", f"{second.address} wants its password")
    terminal.do("sesame\n", f"join {second.address}")
    terminal.until(lambda: terminal.text.count("Waiting for the other player") == 3)
    second.kill()
    processes.server(
        data="c", port=second.port, REVOLVER_PASSWORD="sesame"
    )  # another server, at that address
    terminal.press(f"quit\nyes\n3\n2\n{second.address}\n")
    terminal.until(lambda: terminal.text.count(f"{second.address} wants its password") == 2)
    assert [file for file in own_home.rglob("*") if file.is_file() and b"sesame" in file.read_bytes()] == []
