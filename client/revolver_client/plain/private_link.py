"""A private link as lines. Its QR code is asked for apart, since it cannot be listened to."""

import sys

from revolver_client.live.private_link import ShownLink
from revolver_client.plain.lines import LineTerminal
from revolver_shared.qr import qr_blocks
from revolver_shared.text import printable


def tell_private_link(terminal: LineTerminal, link: ShownLink, with_qr: bool) -> None:
    tell_link(terminal, link)
    if with_qr:
        tell_qr_code(terminal, link)
    else:
        terminal.tell(terminal.say("private_link.ask_for_qr"))


def tell_link(terminal: LineTerminal, link: ShownLink) -> None:
    warning, *notes = link.notes
    terminal.tell_all(f"{link.title}. {warning.text}")
    terminal.write(f"  {printable(link.url)}")
    terminal.tell_all(*(f"  {note.text}" if note.tone == "command" else note.text for note in notes))


def tell_qr_code(terminal: LineTerminal, link: ShownLink) -> None:
    qr = "\n".join(qr_blocks(link.url))
    if b"?" in qr.encode(sys.stdout.encoding, "replace"):
        return terminal.tell(terminal.say("private_link.no_qr"))
    terminal.write(qr)
