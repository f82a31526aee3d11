"""The ground, the buildings and the night sky."""

import random

from canvas import GOLD, INK, ORANGE, PAPER, RED, WOOD, Canvas, save
from PIL import Image, ImageFilter

GRASS = "#35604f"


def tile(color: str, speck: str, seed: int, length: float = 4) -> Canvas:
    c, luck = Canvas(64, 64), random.Random(seed)
    c.box(color, 0, 0, 64, 64)
    for _ in range(4):
        x, y = luck.uniform(4, 58 - length), luck.uniform(6, 58)
        c.line(speck, 2.5, x, y, x + length, y)
    return c


def tiles() -> None:
    flowers, paving = tile(GRASS, "#3f6f59", 2), tile("#6a6176", "#6a6176", 0)
    for x, y in ((14, 18), (44, 30), (24, 48)):
        flowers.oval("#e9a8c4", x, y, 4, 4)
        flowers.oval(GOLD, x, y, 1.5, 1.5)
    for x, y, width in ((1, 1, 38), (41, 1, 22), (1, 33, 22), (25, 33, 38)):
        paving.box("#7b7286", x, y, width, 30, 6)
    bridge, hedge = tile("#573525", "#573525", 0), tile("#1f4239", "#1f4239", 0)
    for x in range(0, 64, 16):
        bridge.box("#94603f", x + 1, 0, 14, 64)
    for x, y in ((18, 18), (47, 24), (28, 46)):
        hedge.oval("#295244", x, y, 15, 14)
    water = [tile("#27467a", "#4a72ad", seed, 14) for seed in (3, 4)]
    every = [tile(GRASS, "#3f6f59", 1), flowers, paving, bridge, hedge, *water]
    save("tiles", *(c.done(outline=False) for c in every))


def lantern(c: Canvas, x: float, y: float, size: float, color: str = RED, rib: str = ORANGE) -> None:
    c.line(GOLD, size / 6, x, y, x, y + size * 1.6)
    c.box(INK, x - size * 0.45, y - size * 1.05, size * 0.9, size * 2.1, 2)
    c.oval(color, x, y, size, size * 0.9)
    c.oval(rib, x, y, size * 0.62, size * 0.9)
    c.oval(color, x, y, size * 0.25, size * 0.9)


def house(c: Canvas, wall: str) -> None:
    c.box(wall, 28, 110, 232, 122)
    c.box("#6a6176", 22, 222, 244, 14, 3)
    c.box(WOOD, 118, 148, 52, 76, 4)
    c.line(INK, 2, 144, 150, 144, 222)
    for x in (50, 194):
        c.box(WOOD, x - 4, 150, 52, 46, 4)
        c.box(GOLD, x, 154, 44, 38, 2)
        c.line(WOOD, 3, x + 22, 154, x + 22, 192)
    c.shape("#9c4636", 56, 28, 232, 28, 262, 108, 284, 100, 270, 128, 18, 128, 4, 100, 26, 108)
    for y in range(48, 128, 20):
        c.line("#7d352d", 3, 66 - y * 0.36, y, 222 + y * 0.36, y)
    c.line("#5e2a28", 9, 42, 16, 56, 28, 232, 28, 246, 16)


def stall(c: Canvas) -> None:
    for x in (18, 142):
        c.line(WOOD, 7, x, 40, x, 142)
    c.box("#94603f", 12, 104, 136, 40, 4)
    for x in (44, 80, 116):
        c.oval(PAPER, x, 99, 13, 9)
    for index in range(6):
        c.box(PAPER if index % 2 else RED, 5 + index * 25, 10, 25, 46, 9)


def tree(c: Canvas) -> None:
    c.shape(WOOD, 72, 110, 88, 110, 94, 194, 66, 194)
    for color, lift in (("#24503f", 0), ("#2f6a4e", 9)):
        for x, y, size in ((46, 100, 40), (114, 100, 40), (80, 58, 50)):
            c.oval(color, x, y - lift, size - lift, size - lift)


def post(c: Canvas) -> None:
    c.line(WOOD, 6, 12, 134, 12, 10, 42, 10)
    lantern(c, 40, 34, 16)


def shrine(c: Canvas) -> None:
    c.box("#8d8499", 14, 204, 172, 22, 5)
    for x in (36, 164):
        c.line("#9c3632", 13, x, 30, x, 204)
    c.line("#9c3632", 15, 12, 18, 36, 30, 164, 30, 188, 18)
    c.line(INK, 3, 100, 36, 100, 60)
    lantern(c, 100, 104, 46, "#b5a48f", "#9d8c7d")


def sky() -> None:
    c, luck = Canvas(1280, 720), random.Random(5)
    for y in range(720):
        c.box(f"rgb({22 + y // 12},{20 + y // 22},{52 + y // 16})", 0, y, 1280, 1)
    for _ in range(90):
        size = luck.uniform(0.7, 1.8)
        c.oval(PAPER, luck.uniform(0, 1280), luck.uniform(0, 400), size, size)
    c.oval(PAPER, 1120, 130, 62, 62)
    for color, base in (("#33305c", 560), ("#252a4b", 640)):
        for x in range(-40, 1400, 170):
            c.oval(color, x + luck.uniform(-40, 40), base + 90, 130, luck.uniform(170, 290))
    c.oval("#1f4239", 640, 760, 1000, 330)
    save("sky", c.done(outline=False))


def export() -> None:
    tiles()
    sky()
    for name, wall in (("house", "#e3b657"), ("workshop", "#c9d2c0")):
        c = Canvas(288, 240)
        house(c, wall)
        save(name, c.done())
    for paint, size in ((stall, (160, 148)), (tree, (160, 198)), (post, (64, 140)), (shrine, (200, 230))):
        c = Canvas(*size)
        paint(c)
        save(paint.__name__, c.done())
    spot, glow = Image.new("L", (128, 128)), Image.new("RGBA", (128, 128), "white")
    spot.paste(255, (44, 44, 84, 84))
    glow.putalpha(spot.filter(ImageFilter.GaussianBlur(16)))
    save("glow", glow)
