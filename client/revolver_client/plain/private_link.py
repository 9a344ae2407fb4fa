"""The private link as lines. Its QR code is asked for apart, since it cannot be listened to."""

import sys

from revolver_client.game.moving import Moving
from revolver_client.plain.lines import LineTerminal
from revolver_shared.qr import qr_blocks


def tell_private_link(terminal: LineTerminal, moving: Moving, with_qr: bool) -> None:
    say, (warning, *notes) = terminal.say, moving.notes
    terminal.tell_all(f"{say('private.title')}. {warning.text}")
    terminal.write(f"  {moving.link}")
    terminal.tell_all(*(f"  {note.text}" if note.tone == "command" else note.text for note in notes))
    if not moving.can_be_scanned:
        return
    if not with_qr:
        return terminal.tell(say("private.ask_for_qr"))
    qr = "\n".join(qr_blocks(moving.link))
    if b"?" in qr.encode(sys.stdout.encoding, "replace"):
        return terminal.tell(say("private.no_qr"))
    terminal.write(qr)
