"""QR codes, for both clients."""

LINK = r"https?://[!-~]{1,400}"  # what a server will draw
QUIET_ZONE = 2  # light squares round the code


def qr_code(link: str) -> list[list[bool]]:
    """Its rows, true where a square is dark. A screen gets no scratches, so it corrects few errors."""
    import qrcode

    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=QUIET_ZONE)
    code.add_data(link)
    return code.get_matrix()


def qr_digits(link: str) -> list[str]:
    """Its rows as text, with a 1 for each dark square."""
    return ["".join(str(int(is_dark)) for is_dark in row) for row in qr_code(link)]


def qr_blocks(link: str) -> list[str]:
    """Two rows of squares to a line of text. The ink is the light squares, for a dark terminal."""
    rows = qr_code(link)
    return [
        "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(rows[::2], [*rows[1::2], [True] * len(rows)], strict=True)
    ]
