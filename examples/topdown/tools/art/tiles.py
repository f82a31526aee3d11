"""The tile sheet: 16 pixel tiles in 16 columns.

Row 0 has eight grasses and eight flagstones. Rows 1 to 3 (path, water, paving) go over the
grass, and their column says which corners are of that kind: NW 1 + NE 2 + SW 4 + SE 8.
In rows 4 and 5 (wall, hedge) it says which neighbours are: N 1 + E 2 + S 4 + W 8.
The rest is decoration.
"""

from math import hypot, sin, tau
from random import Random

from canvas import Canvas, centered, grid

TUFTS = ["d.d .d.", "d...d .d.d. .d.d.", "..d. d.d. .dd.", "b.b .b.", ".e.. .d.d dd.d", "dd"]
SPRAY = "..222.... .222221.. 22212211. 122111211 11111111. 011011100 .00.000.."
# Slabs as left, top, right, bottom.
SLABS = [
    [(0, 0, 15, 15)],
    [(0, 0, 15, 7), (0, 8, 7, 15), (8, 8, 15, 15)],
    [(0, 0, 9, 7), (10, 0, 15, 7), (0, 8, 15, 15)],
    [(0, 0, 7, 15), (8, 0, 15, 8), (8, 9, 15, 15)],
]
DECORATION = [
    ".6...... 6y6..... .6....6. .e...6y6 .e....6. ...6..e. ...e....",
    ".....D.. ....DED. .D...D.. DED..e.. .D...e.. .e.D.... ...e....",
    "..X..... .XyX.... ..X...W. ..e..WXW .de...W. ......e.",
    "...e..... e..e...e. .e.e.e.e. .e.ded.d. .dddeddd. ..bbbbb..",
    "..f...... ..e...e.. e.e..e... d.d.ed..e .dd.dd.d. .bbbbbbb.",
    ".sws..... sssws.... rrrrr.ss. ..6..swsr ..5...6.. .bbb..5..",
    "..EE..... .EwED.... DDDDC.EE. ..6..DEDC ..5...6.. .bbb..5..",
    ".43...... 4332..... .bb...43. ......bb. ..43..... ..bb.....",
    "5........ 55....5.. ..5..545. ...55.... ...5..... .5.....5. .4555554.",
    ".5665. 566665 515515 455554 .4141.",
    "u....... ou...r.. ....rR.. ........ .pu....u ..o...uo",
    "..y..... ..t..... ..w...y. ..6...t. y.6...w. w.6...6. 6.5...5. 555..555",
    "..eeee... .effeee.. eeeee.... deeeeeee. .ddeeed.. ..AAAA...",
    "...X.X... ..XwXwX.. .eXXyXXe. eeeXXXeee .deeeeed. ..AAAAA..",
    "..p...... ..p...p.. ..e...p.. e.e...e.. e.e.e.e.e .ee.e.ee. .dd.d.dd.",
    "..554..... .54443.... .44332.54. .11111.432 54.....111 431.43.... 11..11....",
    ".nnnnnn. noooooon nopoooon noooonon noooooon nonoopon noooooon nooooonn mnnnnnnm .mmmmmm.",
]


def grass(variant):
    tile, chance = Canvas(16, 16, "c"), Random(variant)
    for half in range(min(variant, 1 + variant % 2)):
        tile.put(grid(TUFTS[(variant + half * 2) % 6]), chance.randint(0, 11), half * 8 + chance.randint(0, 5))
    return tile


def flagstones(variant):
    tile = Canvas(16, 16, "8")
    for index, (left, top, right, bottom) in enumerate(SLABS[variant % 4]):
        tile.box(left, top, right - 1, bottom - 1, "2" if (index + variant) % 3 else "9")
        tile.box(left + 1, top, right - 3, top, "9").dot(left, top, "8").dot(right - 1, bottom - 1, "8")
    if variant in (4, 5):
        tile.line([(4, 0), (6, 4), (5, 6), (9, 10), (12, 11)], "8")
    if variant in (6, 7):
        tile.put(grid("..cc.... .cddcc.. ccdccccc ...cc..."), variant * 6 - 35, 6)
    return tile


def depth(corners, x, y):
    """Above 0 inside the terrain. The wobble repeats with the tiles, so that their edges meet."""

    def ease(at):
        at = min(1, max(0, (at + 0.5) / 16))
        return at * at * (3 - 2 * at) * 0.5 + at * 0.5

    u, v = ease(x), ease(y)
    weights = ((1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v)
    cover = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
    return cover - 0.45 + 0.035 * (sin(x * tau / 8 + 1) + sin(y * tau / 8) + sin((x + y) * tau / 16))


def path(corners, marks="o"):
    ground = Canvas(16, 16, "o").put(grid(marks), 2, 5)

    def color_at(x, y):
        here = depth(corners, x, y)
        if here < 0:
            return here > -0.08 and "d"
        return "n" if here < 0.06 or depth(corners, x, y - 2) < 0 else ground.letter(x, y)

    return Canvas(16, 16).shade(color_at)


def water(corners, ripples="B"):
    surface = Canvas(16, 16, "B").put(grid(ripples), 3, 7)

    def color_at(x, y):
        here = depth(corners, x, y)
        if here < 0:
            return "e" if here > -0.08 else here > -0.17 and "d"
        for rise, bank in ((2, "n"), (3, "m"), (5, "A")):
            if depth(corners, x, y - rise) < 0:
                return bank
        return "A" if here < 0.07 else "C" if here < 0.16 else surface.letter(x, y)

    return Canvas(16, 16).shade(color_at)


def paving(corners):
    stones = flagstones(1 + corners % 3)

    def color_at(x, y):
        here = depth(corners, x // 4 * 4 + 1.5, y // 4 * 4 + 1.5)
        return stones.letter(x, y) if here > 0 else depth(corners, x, y) > -0.1 and "b"

    return Canvas(16, 16).shade(color_at)


def wall_top(x, y):
    along = (x + y // 8 * 6) % 16
    return "3" if y % 8 == 7 or along in (8, 15) or (along, y % 8) in ((3, 4), (4, 4)) else "4"


def wall_face(x, y):
    return "1" if y % 4 == 2 or (x + (y + 1) // 4 * 4) % 8 == 0 else "3" if y % 4 == 3 or x % 8 == 2 else "2"


def leaves(ramp):
    """Overlapping sprays of leaves, which repeat with the tiles."""
    layer = Canvas(16, 16, ramp[0])
    places = ((0, 0, 3), (9, 2, 2), (3, 6, 2), (11, 8, 3), (5, 11, 2), (14, 13, 2))
    repeats = [(y + dy, x + dx, light) for x, y, light in places for dx in (-16, 0) for dy in (-16, 0)]
    for y, x, light in sorted(repeats):
        layer.put(grid(SPRAY, ("012", ramp[:2] + ramp[light])), x, y)
    return layer.letter


def barrier(sides, top, face, rim, rounding, notches=(0,)):
    """A raised block: its top, and its face wherever nothing stands to the south."""
    north, east, south, west = (sides >> bit & 1 for bit in range(4))

    def color_at(x, y):
        across = min(16 if west else x, 16 if east else 15 - x) - notches[y % len(notches)]
        down = min(16 if north else y, 16 if south else 15 - y) - notches[x % len(notches)]
        inset = min(across, down, across + down - rounding)
        if inset <= 0:
            return inset == 0 and "k"
        if not south and y > 6 + notches[x % len(notches)]:
            return face(x, y)
        return rim if rim and (inset == 1 or not south and y == 6) else top(x, y)

    return Canvas(16, 16).shade(color_at)


def fence():
    tile = Canvas(16, 16).box(0, 14, 15, 15, "_").box(0, 6, 15, 7, "k").box(0, 11, 15, 12, "k")
    tile.box(0, 6, 15, 6, "3").box(0, 11, 15, 11, "3")
    for x in range(1, 16, 4):
        tile.box(x + 1, 2, x + 1, 14, "k").box(x, 2, x, 14, "4").box(x, 1, x, 2, "5")
    return tile


def export():
    masks = range(1, 16)
    tiles = [
        *map(grass, range(8)),
        *map(flagstones, range(8)),
        path(15, "......pp. ......nn. ......... p........ ......... ....n...."),
        *map(path, masks),
        water(15, ".CCC...... C...CC.... .......... .......... .......CCC"),
        *map(water, masks),
        Canvas(16, 16),
        *map(paving, masks),
        *(barrier(sides, wall_top, wall_face, "5", 1) for sides in range(16)),
        *(barrier(sides, leaves("acde"), leaves("kabb"), None, 3, (1, 0, 0, 0, 1, 2, 1, 1)) for sides in range(16)),
        Canvas(16, 16).box(0, 0, 15, 3, "_"),
        *(centered(grid(text), 16, 16) for text in DECORATION),
        fence(),
    ]
    sheet = Canvas(256, 128)
    for index, tile in enumerate(tiles):
        sheet.put(tile, index % 16 * 16, index // 16 * 16)
    sheet.save("tiles")
