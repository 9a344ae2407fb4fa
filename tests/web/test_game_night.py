"""A small game night. `python -m tools.game_night` plays the whole one."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_phones_and_a_console_play_a_round_robin_across_a_crash(browser, tmp_path):
    pytest.importorskip("termios", reason="this system has no pty")
    from tools.game_night import game_night

    assert len(await game_night(tmp_path, browser, {"Ada": "en", "مریم": "fa"}, ["Bo"])) == 3
