"""QR codes, for both clients."""

import io
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # it is loaded only when a code is drawn
    from qrcode.main import QRCode

QUIET_ZONE = 2  # light squares round the code


def qr_code(link: str) -> list[list[bool]]:
    """Its rows, true where a square is dark."""
    return _encoded(link).get_matrix()


def qr_digits(link: str) -> list[str]:
    """Its rows as text, with a 1 for each dark square."""
    return ["".join(str(int(is_dark)) for is_dark in row) for row in qr_code(link)]


def qr_blocks(link: str) -> list[str]:
    """Two rows of squares to a line of text. The ink is the light squares, for a dark terminal."""
    drawing = io.StringIO()
    _encoded(link).print_ascii(drawing, invert=True)
    return drawing.getvalue().replace("\N{NO-BREAK SPACE}", " ").splitlines()


def _encoded(link: str) -> "QRCode[Any]":
    """A screen gets no scratches, so the code corrects few errors."""
    import qrcode

    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=QUIET_ZONE)
    code.add_data(link)
    return code
