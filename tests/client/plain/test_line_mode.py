import json
import re
import signal

import pytest

from revolver_server.game.lesson import LESSONS
from revolver_shared.text import CODE_ALPHABET
from tests.support.duels import HOST, HUNTER, INVITATION, play_out, table
from tests.support.games import STANDARD_TEXT


def test_a_whole_game_between_two_clients_and_a_server_with_a_watcher(processes, tmp_path):
    server = processes.server()
    ada, bo, invitation = table(processes, "host", "--server", server.address)
    watcher = processes.piped("watch", server.address, invitation[1], user="cy")
    watcher.expect("Ada against Bo")
    play_out(ada, bo)
    assert watcher.finish() == 0
    assert "Ada sets a trap.\n" in bo.output and "Ada sets a trap.\n" in watcher.output
    assert "Ada's path: Hall at the start." in bo.output and "Ada wins." in watcher.output
    assert "\x1b" not in ada.output + bo.output
    assert all(seat["is_finished"] for seat in json.loads((tmp_path / "ada/seats.json").read_text())["seats"])
    assert invitation[1] in bo.output


def test_each_player_has_their_own_language(processes):
    ada, bo, _ = table(processes, guest=("--lang", "fa"))
    ada.type(*HUNTER)
    bo.type("بگو سلام، رفيق!", "شروع پذيرايي", "پایان نوبت", "end_turn", "پایان")
    assert (ada.finish(), bo.finish()) == (0, 0)
    assert "Bo says: سلام، رفيق!" in ada.output and "باختید. Ada برنده شد." in bo.output
    assert not re.search("[a-z]{3}", bo.output.split("بازپخش")[0].replace("Ada", ""))


def test_a_rematch_keeps_the_score(processes):
    ada = processes.piped(*HOST, "--name", "Ada", user="ada")
    bo = processes.terminal("join", *ada.expect(INVITATION).groups(), "--name", "Bo", "--plain")
    ada.type("resign", "rematch", "status")
    bo.see("Ada wants a rematch")
    bo.press("rematch\n")
    assert ada.expect(r"Choose the room(?s:.*)Choose the room(?s:.*)Score: (.*)")[1] == "Ada 0, Bo 1."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_wrong_lines_are_reported_and_skipped_and_the_seat_is_kept(processes, encoding):
    ada, bo, _ = table(processes)
    bo.type("start foyer", "end_turn")
    lines = ["  START  Hall ", "", "dance", "move kitchen", "move b", "shoot kichen", "x" * 100_000, "حرکت ۳"]
    assert ada.finish("\r\n".join(lines).encode(encoding)) == 0
    reports = (
        "Unknown command: dance",
        "no door to the Kitchen",
        "Bedroom or Balcony",
        "mean Kitchen?",
        "too long",
    )
    assert [report for report in reports if report not in ada.output] == []
    assert "You have 1 energy left" in ada.output and "seat is kept" in ada.output


@pytest.mark.parametrize(("lang", "ending"), [("en", "That is the whole game"), ("fa", "کل بازی همین بود")])
def test_the_tutorial_teaches_every_action_and_ends_in_a_win(processes, lang, ending):
    lines = [f"{kind} {room or 'kitchen' * (kind == 'answer')}" for _, (kind, room) in LESSONS[1].pupil]
    status, output = processes.run("learn", "--lang", lang, typed="\n".join(["start hall", *lines]))
    assert (status, ending in output) == (0, True)
    assert len({lesson.action.kind for lesson in LESSONS[1].pupil}) == 10


def test_a_screen_reader_can_look_around(processes):
    status, output = processes.run(
        "practice", typed="help\nrules\ncards\nstart foyer\nhint\nwhere\nstatus\nlast\n"
    )
    expected = (
        "To look around",
        "Listen: 1 energy",
        "8 Basement, cellar",
        "Hint: ",
        "You are in the ",
        "hits taken",
    )
    assert (status, [text for text in expected if text not in output]) == (0, [])


def test_the_planner_stands_in_on_another_mansion_and_says_so(processes, tmp_path):
    (tmp_path / "mine.toml").write_text(
        STANDARD_TEXT.replace("flood = { cost = 1", "flood = { cost = 2"), "utf-8"
    )
    assert "planner stands in" in processes.run("practice", "--level", "hard", "--mansion", "mine.toml")[1]
    assert "the computer, on level 6" in processes.run("practice", "--level", "HARD")[1]


def test_a_replay_steps_both_ways_and_hides_what_a_seat_did_not_see(processes, tmp_path):
    play_out(*table(processes)[:2])
    (file,) = (tmp_path / "bo/replays").iterdir()
    assert "Ada sets a trap in the Hall." in processes.run("replay", file)[1]
    status, output = processes.run("replay", file, typed="view bo\n" + "next\n" * 4 + "back\nlast\nreview\n")
    assert (status, "Ada sets a trap.\n" in output, "trap in the Hall.\nAda is" in output) == (0, True, False)
    assert re.findall(r"Step (\d+)", output)[:7] == list("1123454")
    assert "Ada's trap hit in the Hall" in output


def test_a_narrow_encoding_does_not_stop_the_game(processes):
    status, output = processes.run("practice", "--name", "مریم", "--lang", "fa", PYTHONIOENCODING="cp1252")
    assert (status, "cannot show Persian" in output, "???? against" in output) == (0, True, True)


def test_name_and_language_are_remembered(processes):
    processes.run("practice", "--name", "مریم", "--lang", "fa")
    assert "مریم در برابر رایانه" in processes.run("practice")[1]


def test_sigterm_ends_a_client_with_status_0(processes):
    client = processes.piped("practice")
    client.expect("You can")
    client.process.send_signal(signal.SIGTERM)
    assert client.wait() == 0


def test_on_a_terminal_it_asks_which_room_and_before_resigning(processes):
    terminal = processes.terminal("practice", "--plain", size=(200, 50))
    terminal.see("You can: start")
    terminal.do("b\n", "Which room: Bedroom, Balcony or Basement?")
    terminal.do("bal\n", "You hide in the Balcony")
    terminal.do("resign\n", "Type yes or no")
    terminal.do("\n", "The game goes on")
    terminal.do("resign\nyes\n", "Type rematch")
    terminal.press("\x04")
    assert (terminal.wait(), "\x1b" in terminal.written) == (0, False)


def test_the_line_is_edited_and_news_is_told_above_it(processes):
    ada = processes.piped(*HOST, "--name", "Ada", user="ada")
    bo = processes.terminal("join", *ada.expect(INVITATION).groups(), "--name", "Bo", "--plain")
    bo.see("You can: start")
    bo.do("say helo thre\x1b[D\x1b[D", "say helo thre")
    ada.type("say hi")
    bo.until(lambda: re.search(r"\nAda says: hi +\nsay helo thre ", bo.text) and bo.screen.cursor.x == 11)
    bo.do("e\x1b[H" + "\x1b[C" * 6 + "l\x1b[I", "say hello there ")
    bo.press("\x05" + " and so on" * 20 + "\r")
    assert ada.expect("Bo says: (.*)")[1] == "hello there" + " and so on" * 20
    assert "say hello there" + " and so on" * 20 in bo.see("Bo says").replace("\n", "")
    bo.press("\x03")
    assert (bo.wait(), bo.is_restored, "\x1b" in bo.written) == (0, True, False)


def test_a_doubtful_line_gets_choices_and_plays_nothing(processes):
    output = processes.run("practice", typed="start hall\nend game\nlisten?\n")[1]
    assert "Did you mean end turn, resign or quit?" in output and "That is a question" in output
    assert not re.search("You (end|listen)", output)


def test_two_rooms_of_one_name_are_told_apart_by_their_numbers(processes, tmp_path):
    (tmp_path / "mine.toml").write_text(STANDARD_TEXT.replace('"Foyer"', '"HALL"'), "utf-8")
    output = processes.run("practice", "--mansion", "mine.toml", typed="start hall\nstart hall 7\nwhere\n")[1]
    assert "one room: Hall 2 or HALL 7." in output and "You hide in the HALL" in output


def test_a_code_that_is_typed_with_the_persian_layout_on_joins(processes):
    address, code = processes.piped(*HOST, "--name", "Ada", user="ada").expect(INVITATION).groups()
    bo = processes.terminal("join", address, "--name", "Bo", "--plain")
    bo.see("code")
    typed = code.translate(str.maketrans(CODE_ALPHABET, "شزیثبلاتنپدحضقفعرصطغ۳۴۶۷۹"))
    bo.do(f"«{typed}»\r", "Bo against Ada")


def test_an_escape_sequence_in_a_piped_line_is_not_a_rooms_number(processes):
    output = processes.run("practice", typed="start \x1b[1~\nstart hall\x1b[D\n")[1]
    assert "It needs one room" in output and "You hide in the Hall" in output


@pytest.mark.parametrize("mode", [(), ("--plain",)])
def test_a_password_is_asked_for_on_a_terminal_and_not_shown(processes, mode):
    server = processes.server(REVOLVER_PASSWORD="sesame")
    terminal = processes.terminal("host", "--server", server.address, *mode)
    terminal.see("wants its password")
    terminal.do("barley\n", "not the password")
    terminal.do("sesame\n", "need the password as well")
    assert "sesame" not in terminal.written
    assert "--password" in processes.run("host", "--server", server.address, user="stranger")[1]


def test_input_in_utf_16_plays_nothing_and_the_cause_is_named(processes):
    output = processes.run("practice", typed="start hall\r\n".encode("utf-16"))[1]
    assert "not UTF-8" in output and "You hide" not in output


def test_the_first_hint_is_asked_about_at_a_terminal_and_announced_to_a_pipe(processes):
    output = processes.run("practice", typed="hint\nhint\n", user="script")[1]
    assert re.findall("separate tally|Hint: start", output) == [
        "separate tally",
        "Hint: start",
        "Hint: start",
    ]

    terminal = processes.terminal("practice", "--plain", size=(200, 50))
    terminal.see("You can: start")
    terminal.do("hint\n", "separate tally")
    assert "Hint:" not in terminal.do("no\n", "The game goes on")
    terminal.do("hint\nyes\n", "Hint: start")
    terminal.press("hint\n")
    assert terminal.until(lambda: terminal.text.count("Hint: start") == 2).count("separate tally") == 2
