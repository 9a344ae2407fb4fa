"""Whole games in the line mode, whoever wins the toss."""

INVITATION = r"revolver-noir join (\S+) (\w{5})\n"

# Both start in the Hall. The hunter lands a trap and a shot, and the prey only ends its turns.
HUNTER = ("start hall", "set_trap", "detonate hall", "end_turn", "shoot hall")
PREY = ("start hall", "end_turn", "end_turn", "end_turn")
HOST = ("host", "--host", "127.0.0.1", "--port", 0)


def table(processes, *arguments, guest=()):
    ada = processes.piped(*(arguments or HOST), "--name", "Ada", user="ada")
    invitation = ada.expect(INVITATION).groups()
    assert invitation[0].startswith("127.0.0.1:")  # the server listens nowhere else
    return ada, processes.piped("join", *invitation, "--name", "Bo", *guest, user="bo"), invitation


def play_out(hunter, prey, done=0):
    """`done` lines of each have been typed already."""
    hunter.type(*HUNTER[done:])
    prey.type(*PREY[done:])
    hunter.expect("You win")
    prey.expect("You lose")
    assert (hunter.finish(), prey.finish()) == (0, 0)
