"""The foot of a game's screen: what the player is asked, and the keys that are on offer."""

from collections.abc import Sequence

from revolver_client.game import presence, slow_game
from revolver_client.game.narration import Narrator
from revolver_client.game.questions import question
from revolver_client.game.state import GameState
from revolver_client.screen.controls import ACTION_KEYS, Controls
from revolver_client.screen.house.marks import short_name
from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Row, Span
from revolver_client.screen.widgets.hotkeys import hotkeys, packed
from revolver_shared.wire.actions import Action, Kind
from revolver_shared.wire.levels import STRONGEST, WEAKEST

KEY_OF = {kind: "Space" if key == " " else key.upper() for key, kind in ACTION_KEYS.items()}
REVEALING: tuple[Kind, ...] = ("shoot", "detonate", "effect")
ROOMS_ON_A_LINE = 66  # cells; past that, rooms are offered by their numbers alone
KEY_ROWS = 2  # any more are taken from the log


def prompt(state: GameState, controls: Controls, width: int) -> Span:
    say = state.say
    if controls.draft is not None:
        return Span(say("screen.chat", text=controls.draft.shown(width - 12)), theme.TONES["chat"])
    if controls.doubtful_chat:
        return Span(say("screen.doubtful_chat", text=controls.doubtful_chat.strip()), theme.ALARM)
    if controls.confirming:
        return Span(question(state, controls.confirming), theme.ALARM)
    if state.is_over:
        return _prompt_after_the_game(state, controls)
    if not state.requests.is_connected:
        return Span(presence.connection_lost(state), theme.ALARM)
    if controls.is_answering_ahead:
        return Span(say("ahead.offer", name=short_name(state.opponent, 12)), theme.LAMP)
    return _prompt_for_a_move(state, controls) if state.is_my_move else _prompt_while_waiting(state)


def reminder(state: GameState, controls: Controls) -> Span | None:
    """That the game waits for a player who is typing, or that their days have run out."""
    if controls.draft is not None and state.is_my_move:
        return Span(state.say("screen.typing_on_your_move"), theme.LAMP)
    if state.is_my_move and state.time_left == 0:
        return Span(" ".join(slow_game.time_left(state)), theme.BLOOD)
    return None


def _prompt_for_a_move(state: GameState, controls: Controls) -> Span:
    say, energy = state.say, state.board.energy
    if state.owed:
        return Span(say(f"prompt.{state.owed}"), theme.CALL)
    if controls.is_passing:
        return Span(say("screen.unspent", energy=energy), theme.CALL)
    if controls.choosing:
        return Span(say(f"choose.{controls.choosing}"), theme.LAMP)
    return Span(say("screen.your_move" if energy else "screen.spent"), theme.LAMP)


def _prompt_while_waiting(state: GameState) -> Span:
    say, board, awaited = state.say, state.board, state.board.awaited
    if board.phase == "waiting":
        return Span(presence.empty_seat(state), theme.LAMP)
    if state.requests.action:
        return Span(say("screen.sending"), theme.FAINT)
    if state.can_claim:
        return Span(say("days.can_claim", name=short_name(state.opponent, 12)), theme.CALL)
    if awaited is not None and (absence := presence.absence(state, short_name(board.name(awaited), 12))):
        return Span(absence, theme.LAMP)
    if awaited is None or board.phase == "setup":
        return Span(say("screen.waiting_to_start"), theme.FAINT)
    key = f"screen.waiting_{board.owed['kind']}" if board.owed else "screen.waiting_turn"
    return Span(say(key, name=short_name(board.name(awaited), 24)), theme.FAINT)


def _prompt_after_the_game(state: GameState, controls: Controls) -> Span:
    say, board = state.say, state.board
    if controls.is_choosing_level:
        return Span(say("end_screen.which_level", level=state.table.strength), theme.LAMP)
    if asking := state.attendance.offers.keys() - {board.viewer}:
        return Span(say("rematch.asked", name=short_name(board.name(min(asking)), 16)), theme.CALL)
    return Span(state.narrator.outcome(), theme.CALL) if controls.looks_at_house else Span("")


def key_bar(state: GameState, controls: Controls, width: int) -> list[Row]:
    """The keys for playing, and under them all the others. Only muting is left out to save room."""
    say = state.say
    if controls.draft is not None:
        return [hotkeys(("Enter", say("key.send")), ("Esc", say("key.back_to_game"))), []]
    if controls.confirming or controls.doubtful_chat:
        return [hotkeys(("Y", say("key.yes")), ("N", say("key.no"))), []]
    first = _keys_after_the_game(state, controls) if state.is_over else _keys_for_playing(state, controls)
    others = _other_keys(state)
    if state.board.phase == "waiting" and state.choices.can_call_off:
        first += hotkeys(("O", say("challenge.take_back" if state.table.challenged else "key.withdraw")))
    shorter = {"O": say("key.short.call_off"), "P": say("key.short.link")}
    brief = {key: shorter.get(key, label) for key, label in others.items()}
    for labels in (others, brief, {key: label for key, label in brief.items() if key != "U"}):
        if len(packed(rows := [first, hotkeys(*labels.items())], width)) <= KEY_ROWS:
            break
    return rows


def _other_keys(state: GameState) -> dict[str, str]:
    say, table, board = state.say, state.table, state.board
    labels = {
        "H": table.strength and not state.is_over and say("key.hint"),
        "C": board.you and not table.is_against_a_program and say("key.chat"),
        "U": _has_chat_to_mute(state) and say("key.unmute" if state.is_muted else "key.mute"),
        "R": say("key.rules"),
        "K": say("key.cards"),
        "?": say("key.help"),
        "X": board.you and board.is_under_way and say("key.resign"),
        "O": state.choices.can_call_off and board.is_under_way and say("key.call_off"),
        "P": table.has_private_link and say("key.link"),
        "Q": say("key.quit"),
    }
    return {key: label for key, label in labels.items() if isinstance(label, str)}


def _has_chat_to_mute(state: GameState) -> bool:
    if not state.can_mute:
        return False
    return state.is_muted or any(line.speaker == state.board.seats[1] for line in state.log.sentences)


def _keys_for_playing(state: GameState, controls: Controls) -> Row:
    say, narrator = state.say, state.narrator
    take_back = hotkeys(("0", say("ahead.take_back"))) if state.answer_ahead else []
    if controls.choosing:
        return room_keys(narrator, controls.rooms) + ([] if state.owed else hotkeys(("Esc", say("key.back"))))
    if controls.is_answering_ahead:
        return room_keys(narrator, controls.rooms) + take_back + hotkeys(("Esc", say("ahead.not_now")))
    if state.can_claim:
        return hotkeys(("W", say("days.claim")))
    if state.answer_ahead and state.rooms_to_answer_ahead:
        chosen = Span(say("ahead.short", room=narrator.room(state.answer_ahead)), theme.YOURS)
        return [chosen, Span(""), *hotkeys(("A", say("ahead.change"))), *take_back]
    if state.should_answer_ahead:
        return hotkeys(("A", say("ahead.name")))
    return action_keys(narrator, state.legal) if state.board.phase == "playing" and state.board.you else []


def room_keys(narrator: Narrator, rooms: Sequence[str]) -> Row:
    keys = [(str(narrator.number(room)), narrator.room(room)) for room in rooms]
    if sum(len(name) + len("[1]  ") for _, name in keys) > ROOMS_ON_A_LINE:
        keys = [(" ".join(number for number, _ in keys), narrator.say("key.room"))]
    return hotkeys(*keys)


def action_keys(narrator: Narrator, legal: Sequence[Action]) -> Row:
    return [span for kind in KEY_OF for span in _action_key(narrator, legal, kind)]


def _action_key(narrator: Narrator, legal: Sequence[Action], kind: Kind) -> Row:
    """An action's key, with a dot for each energy, and a mark if it gives a room away."""
    key, is_open = KEY_OF[kind], any(action.kind == kind for action in legal)
    label = narrator.say(f"key.{kind}") + "●" * narrator.cost(kind) + "!" * (kind in REVEALING)
    if not label.startswith(key):
        return hotkeys((key, label), is_open=is_open)
    return [Span(f"[{key}]{label[1:]}", theme.LAMP) if is_open else Span(f" {label} ", theme.RULE), Span("")]


def _keys_after_the_game(state: GameState, controls: Controls) -> Row:
    say = state.say
    if controls.is_choosing_level:
        return hotkeys((f"{WEAKEST}-{STRONGEST}", say("key.that_level")), ("Esc", say("key.back")))
    can_play_again = state.board.you and state.requests.is_connected and not state.table.lesson
    offers = state.attendance.offers if can_play_again else {}
    has_offered = state.board.viewer in offers
    labels = {
        "Enter": state.next_step,
        "A": can_play_again and not has_offered and say("key.rematch"),
        "N": bool(offers) and say("rematch.take_back" if has_offered else "rematch.decline"),
        "L": can_play_again and state.table.strength and say("key.level"),
        "T": state.replay and state.replay.puzzles and say("puzzle.name"),
        "V": state.replay and say("key.replay"),
        "Tab": say("key.result" if controls.looks_at_house else "key.house"),
    }
    return hotkeys(*((key, label) for key, label in labels.items() if isinstance(label, str)))
