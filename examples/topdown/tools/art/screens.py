"""The logo, and the view of the bell tower by night and at dawn."""

from itertools import pairwise
from math import sin
from random import Random

from canvas import PALETTE, Canvas, grid
from characters import knight
from effects import glow
from landmarks import brazier, bronze
from props import GRAVE_BROKEN, GRAVE_CROSS, GRAVE_ROUND, dead_tree

# Each letter's width, and the strokes of a broad pen that write it.
LETTERS = {
    "G": (
        40,
        [
            [(28, 12), (22, 7), (12, 7), (2, 17), (2, 38), (12, 47), (20, 47), (28, 39), (28, 28)],
            [(18, 28), (30, 28)],
            [(11, 16), (11, 36)],
        ],
    ),
    "r": (23, [[(0, 22), (3, 25), (3, 43), (7, 47)], [(4, 29), (11, 22), (15, 25)]]),
    "a": (
        27,
        [[(2, 26), (7, 22), (15, 26), (15, 44), (19, 47)], [(14, 32), (6, 34), (1, 39), (1, 43), (6, 47), (14, 41)]],
    ),
    "v": (27, [[(-1, 22), (2, 25), (2, 42), (9, 47), (16, 39), (16, 25), (13, 22)]]),
    "e": (24, [[(2, 37), (14, 29), (9, 22), (1, 28), (1, 42), (8, 47), (15, 42)]]),
    "b": (27, [[(7, 6), (2, 11), (2, 42), (9, 47), (16, 41), (16, 26), (11, 22), (3, 29)]]),
    "l": (15, [[(7, 6), (2, 11), (2, 43), (6, 47), (9, 44)]]),
}
NIGHT = {
    "sky": "kAAABBCC",
    "cloud": "45",
    "far": "B",
    "woods": "A",
    "near": "k",
    "rim": "c",
    "land": "ba",
    "wall": "4321",
}
DAWN = {
    "sky": "BFGHIJKL",
    "cloud": "KL",
    "far": "I",
    "woods": "H",
    "near": "F",
    "rim": "f",
    "land": "dc",
    "wall": "Kpnm",
}


def logo():
    ink, left = Canvas(256, 64), 18
    for letter in "Gravebell":
        width, strokes = LETTERS[letter]
        for stroke in strokes:
            for (ax, ay), (bx, by) in pairwise(stroke):
                for nib in ((0, 2, 5, -2), (0, 3, 5, -1)):
                    ends = [
                        (left + x + nib[end], y + nib[end + 1])
                        for x, y, end in ((ax, ay, 0), (ax, ay, 2), (bx, by, 2), (bx, by, 0))
                    ]
                    ink.polygon(ends, "y").line([*ends, ends[0]], "y")
        left += width

    def gild(x, y):
        if not ink.solid(x, y - 1):
            return "w"
        return "u" if not ink.solid(x + 1, y + 1) else "y" if y + (x + y) % 2 * 2 < 37 else "t"

    ink.tint(gild)
    side = Canvas(256, 64).shade(lambda x, y: (ink.solid(x, y - 1) or ink.solid(x, y - 3)) and "R")
    for start, end in ((30, 119), (137, 226)):
        side.line([(start, 59), (end, 59)], "u")
    return side.put(grid("...y... .tywyt. uywwwyu .tywyt. ...t..."), 125, 57).put(ink).outlined()


def sky(bands):
    def color_at(x, y):
        # Flat bands, which are dithered only where they meet.
        level = y / 195 * len(bands) + ((0, 2), (3, 1))[y % 2][x % 2] * 0.09
        return bands[min(len(bands) - 1, int(level))]

    return Canvas(480, 270).shade(color_at)


def cloud(picture, x, y, length, colors):
    chance, layer = Random(x), Canvas(480, 270)
    for at in range(0, length, 9):
        height = 1 + round(7 * sin(at / length * 3.14) * chance.uniform(0.4, 1))
        layer.oval(x + at, y, 15, height, colors[0])
    layer.box(0, y + 2, 479, 269, ".")
    picture.put(layer.tint(lambda x, y: not layer.solid(x, y - 1) and colors[1]))


def pines(picture, base, color, heights):
    chance = Random(base)
    for x in range(-4, 490, 8):
        height = chance.randint(*heights)
        top = base - height + round(7 * sin(x / 47 + base))
        for tier in range(0, height + 8, 4):
            half = 2 + tier // 4
            picture.polygon([(x, top + tier - 3), (x - half, top + tier + 5), (x + half, top + tier + 5)], color)
    picture.box(0, base, 479, 269, color)


def hill(x):
    return round(238 - 30 / (1 + ((x - 385) / 105) ** 4) + 2 * sin(x / 23))


def tower(ramp):
    picture = Canvas(140, 200).box(46, 58, 95, 199, "2").box(42, 116, 99, 121, "2").box(41, 160, 100, 199, "2")
    picture.polygon([(4, 199), (4, 176), (12, 176), (12, 168), (24, 168), (24, 158), (46, 150), (46, 199)], "2")
    picture.polygon([(95, 156), (112, 162), (112, 174), (126, 174), (126, 186), (136, 186), (136, 199), (95, 199)], "2")
    chance = Random(4)
    stones = {(column, row): chance.random() for column in range(20) for row in range(40)}

    def masonry(x, y):
        if not picture.solid(x - 2, y) or not picture.solid(x, y - 1):
            return ramp[0]
        along = x + y // 5 % 2 * 5
        wear = stones[along // 10, y // 5]
        joint = (y % 5 == 4 or along % 10 == 9) and wear < 0.6
        return ramp[min(3, 2 + (x > 84) + (joint or y in (122, 123)) - (wear > 0.86))]

    picture.tint(masonry)
    roof = Canvas(140, 200).polygon([(39, 60), (54, 44), (70, 10), (71, 10), (87, 44), (102, 60)], "A")
    picture.put(roof.tint(lambda x, y: ramp[0] if not roof.solid(x - 1, y) else "k" if y % 5 == 0 else x < 70 and "B"))
    picture.box(70, 1, 71, 10, "t").box(67, 4, 74, 4, "t")
    for x, top, bottom, half, color in (
        (70, 84, 114, 20, ramp[1]),
        (70, 84, 114, 18, "k"),
        (70, 136, 146, 3, "t"),
        (70, 137, 146, 1, "y"),
        (70, 180, 199, 10, "k"),
        (70, 181, 199, 8, "u"),
        (70, 184, 199, 5, "t"),
        (30, 176, 188, 4, "k"),
    ):
        picture.oval(x, top, half, half, color).box(x - half, top, x + half, bottom, color)
    for x in range(64, 78, 4):
        picture.box(x, 172, x, 199, "k")
    return picture.box(56, 74, 84, 76, "o").outlined().put(bronze(), 39, 61)


def heavens(look):
    picture, chance, night = sky(look["sky"]), Random(7), look is NIGHT
    for star in range(130 if night else 24):
        x, y = chance.randrange(480), chance.randrange(160 if night else 40)
        picture.put(grid(".4. 4w4 .4." if star % 16 == 0 else "3456"[star % 4]), x, y)
    if night:
        picture.put(glow(260, PALETTE["D"], 0.3), 225, -40).oval(355, 90, 50, 50, "6").oval(353, 88, 47, 47, "w")
        for x, y, size in ((328, 72, 7), (341, 55, 4), (321, 98, 4), (338, 112, 8), (344, 86, 3), (366, 58, 5)):
            picture.oval(x, y, size, size - 1, "6")
    else:
        picture.oval(268, 176, 34, 34, "y").oval(268, 176, 31, 31, "w").put(glow(280, PALETTE["w"], 0.5), 128, 36)
    for x, y, length in ((272, 128, 80), (420, 66, 70), (-10, 140, 90), (425, 146, 60)):
        cloud(picture, x, y, length, look["cloud"])
    return picture


def backdrop(look):
    picture, chance = heavens(look), Random(8)
    for x in range(480):
        ridge = 192 - 26 * abs(sin(x / 85)) - 4 * sin(x / 17) - 2 * sin(x / 7)
        picture.box(x, round(ridge), x, 269, look["far"])
    pines(picture, 214, look["woods"], (14, 28))
    pines(picture, 240, look["near"], (16, 34))
    picture.put(tower(look["wall"]), 325, 14)
    for x in range(480):
        picture.box(x, hill(x), x, 269, look["rim"]).box(x, hill(x) + 2, x, 269, look["land"][0])
        picture.box(x, hill(x) + 16 + x * 7 % 5, x, 269, look["land"][1])
    for y in range(hill(395), 270):
        down = y - hill(395)
        middle, half = 395 - down * 1.5 - 14 * sin(down / 9), 7 + down * 0.3
        picture.line([(middle - half, y), (middle + half, y)], "o" if down < 14 or down % 7 == 0 else "n")
    stones = [grid(text, ("23456fe", "11234cb")) for text in (GRAVE_CROSS, GRAVE_ROUND, GRAVE_BROKEN)]
    for index, (x, drop) in enumerate(
        ((22, 6), (48, 16), (84, 5), (250, 9), (278, 5), (304, 12), (428, 24), (455, 10), (404, 40))
    ):
        stone = stones[index % 3]
        picture.put(stone, x, hill(x) + drop - stone.height)
    picture.put(dead_tree(), 50, hill(66) - 42)
    for x in (366, 409):
        picture.put(glow(70, PALETTE["t"], 0.3), x - 27, 166).put(brazier(x % 6), x, 188)
    picture.put(glow(90, PALETTE["t"], 0.22), 351, 60).put(knight(cape=2), 334, 222)
    for x in range(0, 480, 2):
        picture.line([(x, 270), (x + chance.randint(-2, 3), 268 - chance.randint(0, 8))], "k", 2)
    for _ in range(16):
        x, y = chance.randrange(480), chance.randrange(200, 258)
        picture.put(glow(9, PALETTE["g"], 0.3), x - 4, y - 4).dot(x, y, "g")
    return picture


def export():
    logo().save("logo")
    backdrop(NIGHT).save("title")
    backdrop(DAWN).save("dawn")
