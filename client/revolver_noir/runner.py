"""Runs one command, and turns its failure into a line and an exit status."""

import asyncio
import os
import sys
from collections.abc import Coroutine
from contextlib import nullcontext, suppress
from typing import get_args

from revolver_client.files.preferences import Preferences
from revolver_client.language.bidi import Bidi
from revolver_client.language.words import Words
from revolver_client.plain.lines import shown
from revolver_noir.commands import dispatch
from revolver_noir.process import arguments, lookups, streams
from revolver_noir.process.options import OperatorCommand, Options
from revolver_noir.process.signals import Stopper
from revolver_shared.failure import Failure


def run(argv: list[str]) -> int:
    streams.prepare()
    preferences = Preferences()
    say = _words(arguments.language_in(argv) or preferences.lang)
    options = arguments.parse(argv, say)
    failure = _outcome(options, preferences, say)
    complaints = [*_file_problems(options, preferences), *filter(None, [failure])]
    bidi = options.bidi_for(sys.stderr, preferences.bidi)
    with suppress(OSError):  # the terminal has gone
        for line in dict.fromkeys(map(say.failure, complaints)):
            print(shown(line, bidi, say.rtl), file=sys.stderr)
    return 1 if failure else 0


def _outcome(options: Options, preferences: Preferences, say: Words) -> Failure | None:
    try:
        if options.command in get_args(OperatorCommand):
            must_finish = options.command != "serve"  # a script must not take half a backup for a whole one
            stopper = Stopper(status=int(must_finish))
            if not _to_the_end(stopper.finishes(dispatch.operate(options, say))) and must_finish:
                _drop_output()
                return Failure("stopped")
        else:
            _to_the_end(Stopper(status=0).finishes(_play(options, preferences, say)))
        sys.stdout.flush()  # at exit, nothing could stop a wait on a stalled pipe
    except Failure as failure:
        return failure
    except OSError as error:
        _drop_output()
        if not isinstance(error, BrokenPipeError):  # that only means that the reader has had enough
            return Failure("system", detail=error)
    return None


def _file_problems(options: Options, preferences: Preferences) -> list[Failure]:
    if options.command in get_args(OperatorCommand) and options.command != "games":
        return []
    from revolver_client.files.problems import file_problems  # a server need not load it

    return file_problems(preferences)


def _to_the_end(work: Coroutine[None, None, bool]) -> bool:
    with asyncio.Runner(loop_factory=lookups.new_loop) as runner:
        return runner.run(work)


def _drop_output() -> None:
    """Or what is still buffered fails, or waits, again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _words(lang: str) -> Words:
    if lang == "fa" and not streams.can_show("پ"):
        print(Words("en")("failure.no_persian"), file=sys.stderr)
        return Words("en")
    return Words(lang)


async def _play(options: Options, preferences: Preferences, say: Words) -> None:
    preferences.remember(name=options.name, lang=options.lang, bidi=options.bidi)
    bidi = options.bidi_for(sys.stdout, preferences.bidi)
    if streams.is_terminal() and not options.plain and options.command != "standings":
        if not (obstacle := streams.obstacle_to_drawing()):
            return await _on_the_screen(options, preferences, say, bidi)
        print(shown(say(f"no_screen.{obstacle}"), bidi, say.rtl))
    await _in_lines(options, preferences, say, bidi)


async def _on_the_screen(options: Options, preferences: Preferences, say: Words, bidi: Bidi) -> None:
    from revolver_client.screen.front_end import Screen
    from revolver_noir.menu.welcome import welcome

    screen = Screen(say, bidi, options.ascii or not streams.can_show("┏♥▲"), options.pace)
    with screen.taken_over():
        screen.tell("")  # the title, while the rest loads
        farewell = await welcome(screen, options, preferences)
    for line in farewell:
        print(shown(line, screen.bidi, screen.say.rtl))


async def _in_lines(options: Options, preferences: Preferences, say: Words, bidi: Bidi) -> None:
    from revolver_client.plain.front_end import Plain
    from revolver_noir.menu.welcome import welcome

    plain = Plain(say, bidi)
    plain.is_interactive &= not options.json  # a question would spoil the output
    is_edited_for_us = streams.is_dumb()  # as in an editor's shell
    can_edit = streams.is_terminal() and not is_edited_for_us and options.command != "standings"
    with plain.editing_lines() if can_edit else nullcontext():
        plain.tell_all(*await welcome(plain, options, preferences))
