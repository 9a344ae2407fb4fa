"""Runs one command, and turns its failure into a line and an exit status."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import get_args

from revolver_client.files.preferences import Preferences
from revolver_client.language.bidi import Bidi
from revolver_client.language.words import Words
from revolver_client.plain.lines import shown
from revolver_noir import arguments, dispatch, streams
from revolver_noir.options import OperatorCommand, Options
from revolver_shared.failure import Failure

LAST_SECONDS = 4  # after a signal, whatever is still running


def run(argv: list[str]) -> int:
    streams.prepare()
    preferences = Preferences()
    say = _words(arguments.language_in(argv) or preferences.lang)
    options = arguments.parse(argv, say)
    try:
        if options.command in get_args(OperatorCommand):
            asyncio.run(_until_stopped(dispatch.operate(options, say)))
        else:
            asyncio.run(_until_stopped(_play(options, preferences, say)))
    except Failure as failure:
        return _fail(failure, say, options.bidi or (sys.stderr.isatty() and preferences.bidi) or "logical")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or what is still buffered fails again at exit
        if not isinstance(error, BrokenPipeError):  # that only means that the reader has had enough
            return _fail(Failure("system", detail=error), say, "logical")
    return 0


def _fail(failure: Failure, say: Words, bidi: Bidi) -> int:
    print(shown(say.failure(failure), bidi, say.rtl), file=sys.stderr)
    return 1


def _words(lang: str) -> Words:
    if lang == "fa" and not streams.can_show("پ"):
        print(Words("en")("failure.no_persian"), file=sys.stderr)
        return Words("en")
    return Words(lang)


async def _play(options: Options, preferences: Preferences, say: Words) -> None:
    from revolver_client.plain.front_end import Plain
    from revolver_noir.menu import welcome

    preferences.remember(name=options.name, lang=options.lang, bidi=options.bidi)
    bidi: Bidi = options.bidi or (sys.stdout.isatty() and preferences.bidi) or "logical"
    if streams.is_terminal() and not options.plain:
        from revolver_client.screen.front_end import Screen

        screen = Screen(say, bidi, options.ascii or not streams.can_show("┏♥▲"), options.pace)
        if screen.can_draw:
            with screen.taken_over():
                screen.tell("")  # the title, while the rest loads
                farewell = await welcome(screen, options, preferences)
            for line in farewell:
                print(shown(line, screen.bidi, screen.say.rtl))
            return
    plain = Plain(say, bidi)
    plain.tell_all(*await welcome(plain, options, preferences))


async def _until_stopped(work: Coroutine[None, None, None]) -> None:
    """A signal cancels the work, so that it gives back the terminal and closes its server."""
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)
    deadline = threading.Timer(LAST_SECONDS, os._exit, (0,))
    deadline.daemon = True

    def stop() -> None:
        if not deadline.is_alive():
            deadline.start()
            task.cancel()

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            try:
                loop.add_signal_handler(number, stop)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await task
