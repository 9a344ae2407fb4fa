"""The program on a pty, under the shells, settings and signals that it meets."""

import os
import shlex
import shutil
import signal
import sys

import psutil
import pytest

from tests.support.processes import PROGRAM

PROMPT = "ready$"


def sabotaged(code):
    return (sys.executable, "-c", f"{code}\nimport revolver_noir.__main__")


@pytest.fixture
def shell(processes):
    if not shutil.which("bash"):
        pytest.skip("needs a shell with job control")
    program = ("bash", "--norc", "--noediting", "-ib")
    terminal = processes.terminal(program=program, size=(100, 30), PS1=PROMPT, HISTFILE="")
    terminal.see(PROMPT)
    yield terminal
    for job in psutil.Process(terminal.process.pid).children():
        job.kill()


@pytest.mark.parametrize("how", ["ctrl-z", "sigtstp", "bg"])
def test_a_suspended_game_leaves_the_shell_whole_and_comes_back(shell, how):
    shell.do(shlex.join([*PROGRAM, "practice"]) + "\n", "YOUR MOVE")
    (game,) = psutil.Process(shell.process.pid).children()
    game.send_signal(signal.SIGTSTP) if how == "sigtstp" else shell.press("\x1a")
    shell.until(lambda: "Stopped" in shell.written and shell.is_restored)
    if how == "bg":
        shell.do("bg; sleep 0.3; echo $((6 * 7))s\n", "42s")
        assert shell.is_restored and game.status() != psutil.STATUS_STOPPED
    shell.screen.reset()
    shell.do("fg\n", "Choose the room where you start")
    shell.do("2", "You hide in the Hall")
    shell.press("\x03")
    shell.until(lambda: shell.is_restored)


def test_a_suspended_line_comes_back_and_a_suspended_game_can_be_killed(shell):
    shell.do(shlex.join([*PROGRAM, "practice", "--plain"]) + "\n", "You can: start")
    shell.do("start ha", "start ha")
    shell.do("\x1a", "Stopped")
    shell.screen.reset()
    shell.do("fg\n", "start ha")
    shell.do("ll\r", "You hide in the Hall")
    shell.do("\x1a", "Stopped")
    shell.do("kill %1\n", "Done")
    assert shell.is_restored


@pytest.mark.parametrize(
    "env", [{"COLUMNS": "120", "LINES": "40", "FORCE_COLOR": ""}, {"COLUMNS": "20", "TTY_INTERACTIVE": "0"}]
)
def test_the_screen_fills_the_real_window_whatever_is_exported(processes, env):
    terminal = processes.terminal("practice", **env)
    terminal.until(
        lambda: "YOUR MOVE" in terminal.screen.display[0] and "quit" in terminal.screen.display[23]
    )
    assert "╚" in terminal.text


@pytest.mark.parametrize(("name", "value"), [("TERM", "dumb"), ("TTY_COMPATIBLE", "0")])
def test_where_the_line_mode_stands_in_it_says_why(processes, name, value):
    terminal = processes.terminal("practice", size=(200, 50), FORCE_COLOR="1", **{name: value})
    assert f"line mode, because {name}" in terminal.see("You can: start")
    assert "\x1b" not in terminal.written


def test_a_pipe_gets_no_escape_codes_whatever_is_exported(processes):
    status, output = processes.run("practice", FORCE_COLOR="1", TTY_COMPATIBLE="1")
    assert (status, "You can: start" in output, "\x1b" in output) == (0, True, False)


@pytest.mark.parametrize("name", ["xx_XX.UTF-8", "fa_IR"])
def test_a_utf8_locale_need_not_be_installed(processes, name):
    terminal = processes.terminal("practice", "--lang", "fa", "--bidi", "logical", LC_ALL=name)
    terminal.see("╚")
    assert "cannot show" not in terminal.written and "کتابخانه" in terminal.written


def test_an_answer_is_mended_in_its_field(processes):
    terminal = processes.terminal("join", "127.0.0.1:9")
    terminal.see("code")
    terminal.do("K7MX\x1b[D\x1b[DQ", "K7Q|MX")


def test_a_failure_while_the_screen_redraws_itself_ends_the_program_and_is_shown(processes):
    terminal = processes.terminal(
        program=sabotaged(
            "import revolver_client.screen.widgets.window as t\n"
            "canvas = t.Canvas\n"
            "t.Canvas = lambda width, *rest: canvas(width, *rest) if width == 80 else 1 / 0"
        )
    )
    terminal.see("Learn to play")
    terminal.resize(90, 24)
    assert (terminal.wait(), terminal.is_restored) == (1, True)
    assert terminal.written.rindex("ZeroDivisionError") > terminal.written.rindex("\x1b[?1049l")


def test_an_error_in_a_callback_is_shown_once_the_screen_is_given_back(processes):
    code = "import revolver_client.terminal.escapes as e; e.Splitter.pause = lambda _: print('@') or 1 / 0"
    terminal = processes.terminal(program=sabotaged(code))
    terminal.see("Learn to play")
    terminal.press("0")
    terminal.until(lambda: "@" in terminal.written)
    terminal.press("\x03")
    terminal.wait()
    assert terminal.written.index("ZeroDivisionError") > terminal.written.rindex("\x1b[?1049l")


@pytest.mark.parametrize(
    "stall", ["time.sleep(600)", "try: await asyncio.sleep(600)\n    finally: await asyncio.sleep(600)"]
)
def test_a_signal_gives_the_terminal_back_even_from_work_that_is_stuck(processes, stall):
    code = (
        "import asyncio, time, revolver_noir.menu.welcome as m\n"
        f"async def welcome(front, *_):\n    front.tell('stuck')\n    {stall}\n"
        "m.welcome = welcome"
    )
    terminal = processes.terminal(program=sabotaged(code))
    terminal.see("stuck")
    terminal.process.send_signal(signal.SIGTERM)
    assert (terminal.wait(), terminal.is_restored) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_restore_that_is_stopped_while_it_waits_for_its_input_fails(processes, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    restoring = processes.piped("restore", "pipe", "--data", "games")
    with (tmp_path / "pipe").open("wb"):  # returns once the command has opened it
        restoring.process.send_signal(signal.SIGTERM)
        assert (restoring.wait(), restoring.output) == (1, "Stopped before it was done.\n")
