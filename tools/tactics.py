"""Counts what level 6 does against itself, which is what the tactics in the rules rest on.

python -m tools.tactics [GAMES]
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

from revolver_server.bots import make_bot
from revolver_server.game.match import Match
from revolver_server.store.mansion_file import standard_mansion
from revolver_shared import facts
from revolver_shared.wire.actions import Action

MANSION = standard_mansion()

Observation = tuple[str, object]  # a question, and its answer on one occasion


def observe(seed: int) -> Iterator[Observation]:
    """Plays one game."""
    match, read_to = Match(MANSION, coin=seed % 2), [0, 0]
    players = [make_bot(6, MANSION, seat, 2 * seed + seat) for seat in (0, 1)]
    while not match.game.over:
        seat = match.to_act()[0]
        action = players[seat].choose(match.view(seat), match.history(seat, read_to[seat]))
        read_to[seat] = len(match.events)
        yield from _about_choice(match, seat, action)
        for event in match.act(seat, action):
            if event.kind == "shoot":
                yield "a shot hits", event.hit
            if event.hit:
                yield "a hit is by", facts.effect_used(MANSION, event) or event.kind


def _about_choice(match: Match, seat: int, action: Action) -> Iterator[Observation]:
    assert match.notebook
    here, game = match.game.players[seat].room, match.game
    mine, theirs = match.notebook.could_be(seat), match.notebook.could_be(1 - seat)
    if action.kind == "start":
        yield "starts in", action.room
    elif game.active == seat and not game.acted and facts.effect_in(MANSION, here) == "second_wind":
        yield "takes a second wind when it can", action.kind == "effect"
    if action.kind == "end_turn":
        yield "ends a turn with its room known", len(mine) == 1
        yield "ends a turn in", here
    elif action.kind == "answer":
        left = {
            named: sum(named in MANSION.by_id[room].move for room in mine)
            for named in MANSION.by_id[here or ""].move
        }
        if len(set(left.values())) > 1:
            yield (
                "gives the answer that leaves most rooms open",
                left[action.room or ""] == max(left.values()),
            )
    elif action.kind == "shoot":
        yield "shoots when it is sure", len(theirs) == 1
    elif action.kind == "listen" or (action.kind == "effect" and facts.effect_in(MANSION, here) == "echo"):
        yield "asks by", "listen" if action.kind == "listen" else "echo"


def main(games: int) -> None:
    answers = defaultdict[str, Counter[object]](Counter)
    for seed in range(games):
        for question, answer in observe(seed):
            answers[question][answer] += 1
    for question, counts in sorted(answers.items()):
        shares = ", ".join(f"{answer} {count / counts.total():.0%}" for answer, count in counts.most_common())
        print(f"{question} ({counts.total()} times): {shares}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
