"""What is out of doors: the night sky, the roof and the ground."""

from functools import lru_cache
from random import Random

from revolver_client.screen.widgets import theme
from revolver_client.screen.widgets.canvas import Area, Canvas

EIGHTHS = " ▁▂▃▄▅▆▇█"
CELLS_A_STAR = 22


def paint_sky(canvas: Canvas, area: Area) -> None:
    canvas.fill(area, " ", theme.SKY)
    for x, y, star in () if canvas.is_ascii else _stars(area.width, area.height):
        canvas.draw(area.x + x, area.y + y, star, theme.SKY)
    canvas.draw(area.x + 1, area.y, "  ☾ ", theme.MOON)


def paint_ground(canvas: Canvas, area: Area) -> None:
    """The lawn is the area's first row."""
    canvas.fill(area, " ", theme.EARTH)
    canvas.fill(area._replace(height=1), "_" if canvas.is_ascii else "▅", theme.LAWN)


def paint_roof(canvas: Canvas, area: Area) -> None:
    """A hipped roof with three gables and two chimneys, at any size."""
    if canvas.is_ascii:
        return _paint_ascii_roof(canvas, area)
    outline = _outline(area.width, area.height)
    for level in range(area.height):
        for x, eighths in enumerate(outline, area.x):
            if (part := min(8, eighths - 8 * level)) > 0:
                style = theme.SOLID_ROOF if part == 8 else theme.ROOF  # some fonts' blocks leave seams
                canvas.draw(x, area.bottom - 1 - level, EIGHTHS[part], style)
    for at, x in enumerate(_gables(area.width)):
        style = theme.LIT_WINDOW if at == 1 else theme.DARK_WINDOW
        canvas.draw(area.x + x, area.bottom - 1 - (area.height > 2), "■", style)


def paint_facade(canvas: Canvas, area: Area) -> None:
    """The house from outside, at least 4 rows high, with a light in a few windows."""
    house = Area(area.x + 7, area.y, area.width - 14, area.height - 3)
    paint_sky(canvas, area)
    paint_roof(canvas, house)
    walls = Area(house.x + 2, house.bottom, house.width - 4, 2)
    canvas.fill(walls, " ", theme.FACADE)
    for y in range(walls.y, walls.bottom):
        for at, x in enumerate(range(walls.x + walls.width // 2 % 4, walls.right, 4)):
            is_lit = (at + 3 * (y - walls.y)) % 7 == 2
            canvas.draw(x, y, "■" if is_lit else "□", f"{theme.FACADE} {theme.LAMP if is_lit else ''}")
        canvas.draw(walls.x, y, "║", theme.FACADE)
        canvas.draw(walls.right - 1, y, "║", theme.FACADE)
    canvas.draw(walls.x + walls.width // 2 - 1, walls.bottom - 1, "╭─╮", theme.FACADE)
    canvas.fill(Area(area.x, walls.bottom, area.width, 1), "▀", theme.GRASS)


@lru_cache(maxsize=8)
def _stars(width: int, height: int) -> list[tuple[int, int, str]]:
    chance = Random(7)  # the same sky at every redraw
    return [
        (chance.randrange(width), chance.randrange(height), chance.choice("··.˙"))
        for _ in range(width * height // CELLS_A_STAR)
    ]


def _gables(width: int) -> tuple[int, int, int]:
    return width // 6, width // 2, width - 1 - width // 6


@lru_cache(maxsize=8)
def _outline(width: int, height: int) -> list[int]:
    """The roof's height over each column, in eighths of a row."""
    top = 8 * height
    ridge = max(6, top // 2)
    side, middle, _ = _gables(width)
    slope = 2 + (height > 2)

    def over(x: int) -> int:
        if x in range(side + width // 8, side + width // 8 + 1 + (height > 2)):
            return min(top - 2, ridge + 10)  # a chimney
        hip = min(ridge, 3 + x * slope)
        return max(hip, top - 2 * height + 2 - slope * abs(x - side), top - (slope - 1) * abs(x - middle))

    return [over(min(x, width - 1 - x)) for x in range(width)]


def _paint_ascii_roof(canvas: Canvas, area: Area) -> None:
    for level in range(area.height):
        inside = area.width - 2 - 2 * level
        is_ridge = level == area.height - 1 and level > 0
        line = f" {'_' * inside} " if is_ridge else f"/{('^' if level else '_') * inside}\\"
        canvas.draw(area.x + level, area.bottom - 1 - level, line, theme.SKY)
    for x in (area.width // 4, area.width - 3 - area.width // 4) if area.height > 1 else ():
        canvas.draw(area.x + x, area.y, "|=|", theme.SKY)
