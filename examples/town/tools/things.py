"""The pictures of items and cards, and the window's icon."""

from canvas import GOLD, INK, JADE, ORANGE, PAPER, RED, WOOD, Canvas, save
from scenery import lantern as paint_lantern


def cake(c: Canvas) -> None:
    c.box("#5fa052", 10, 12, 44, 42, 6)
    for at in (25, 39):
        c.line(PAPER, 2.5, at, 13, at, 53)
        c.line(PAPER, 2.5, 11, at + 1, 53, at + 1)


def tea(c: Canvas) -> None:
    c.line(JADE, 6, 42, 42, 57, 27)
    c.line(WOOD, 3, 18, 28, 20, 11, 40, 11, 42, 28)
    c.oval(JADE, 30, 39, 19, 16)
    c.box(PAPER, 21, 21, 18, 5, 2)


def lantern(c: Canvas) -> None:
    paint_lantern(c, 32, 26, 20)


def flame(c: Canvas) -> None:
    for color, size in ((ORANGE, 18), (GOLD, 11), (PAPER, 5)):
        c.oval(color, 32, 58 - size, size, size)
        c.shape(color, 32 - size * 0.9, 58 - size * 1.4, 36, 58 - size * 3, 32 + size * 0.95, 58 - size * 1.3)


def spark(c: Canvas) -> None:
    c.shape(GOLD, 32, 4, 39, 25, 60, 32, 39, 39, 32, 60, 25, 39, 4, 32, 25, 25)
    c.oval(PAPER, 32, 32, 6, 6)


def parasol(c: Canvas) -> None:
    c.line(WOOD, 4, 32, 8, 32, 58)
    c.shape("#6fb1e8", 32, 9, 50, 17, 60, 34, 4, 34, 14, 17)
    c.shape(PAPER, 32, 9, 42, 34, 22, 34)


def drum(c: Canvas) -> None:
    c.box(RED, 10, 22, 44, 34, 12)
    c.oval(PAPER, 32, 24, 21, 9)
    c.line(WOOD, 3.5, 36, 22, 56, 6)
    for x in (18, 32, 46):
        c.oval(GOLD, x, 42, 2.5, 2.5)


def heart(c: Canvas) -> None:
    for x in (20, 44):
        c.oval(RED, x, 24, 14, 14)
    c.shape(RED, 9, 33, 32, 22, 55, 33, 32, 58)


def export() -> None:
    for paint in (cake, tea, lantern, flame, spark, parasol, drum, heart):
        c = Canvas(96, 96, zoom=1.5)
        paint(c)
        save(paint.__name__, c.done())
    card = Canvas(156, 212)
    card.box(PAPER, 3, 3, 150, 206, 12)
    card.box("#4b3f6b", 13, 42, 130, 100, 8)
    card.line(INK, 1, 20, 149, 136, 149)
    save("card", card.done())
    icon = Canvas(256, 256, zoom=4)
    lantern(icon)
    save("icon", icon.done())
