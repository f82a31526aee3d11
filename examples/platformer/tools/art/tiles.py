"""One sheet of 16 x 10 tiles for each theme, all with the same layout.

0-46 ground, in the order of BLOB; 47-50 other fills; 51-52 other tops; 53-54 slopes up and down; 55-56 what lies
under them; 57-60 planks; 61-62 spikes; 63 crate; 64-67 wall; 68 post; 69 fence; 70-71 signs; 72-73 hanging things;
80-87 small decoration. The last four rows hold big decoration.
"""

from dataclasses import dataclass

import numpy as np
import scenery
from canvas import CLEAR, Canvas, from_array, grid, shifted
from props import masonry
from scipy import ndimage

# A ground tile's mask has a bit for each solid neighbour, clockwise from north. A corner counts only with both sides.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
BLOB = [m for m in range(256) if all(m >> (c - 1) & m >> (c + 1) % 8 & 1 for c in (1, 3, 5, 7) if m >> c & 1)]


@dataclass
class Theme:
    cap: str  # grass, moss or snow, dark to light
    rock: str  # the deep fill, then stones, dark to light
    wall: str
    fringe: str  # how deep the cap hangs in each column


THEMES = {
    "meadow": Theme("fghi", "abde", "ka1", "5665445676544554"),
    "cave": Theme("Atuv", "1PQR", "1PQ", "4433346643334433"),
    "peak": Theme("BDWW", "NABC", "kNA", "6677776655566655"),
}

# Each letter is one stone, and the pattern tiles.
STONES = grid("""
    .aaaaaa...bbbb..
    aaaaaaaa.bbbbbb.
    aaaaaaaa.bbbbbb.
    aaaaaaaa.bbbbbb.
    .aaaaaa...bbbb..
    ................
    cc...dddddd...cc
    ccc.dddddddd.ccc
    ccc.dddddddd.ccc
    ccc.dddddddd.ccc
    cc...dddddd...cc
    ................
    ..eeeee...ffff..
    .eeeeeee.ffffff.
    ..eeeee...ffff..
    ................
""").solid


def ground(theme, solid):
    """Paints 3 x 3 tiles of terrain and gives the middle one, so that neighbours join up."""
    canvas = Canvas(48, 48, theme.rock[0])
    depth = ndimage.distance_transform_edt(solid) if not solid.all() else np.full((48, 48), 99)
    stones, count = ndimage.label(np.tile(STONES, (3, 3)))
    canvas[depth < 7] = theme.rock[1]
    for label in range(1, count + 1):
        stone = stones == label
        nearest = depth[stone].mean()
        if nearest < 9.5:
            canvas.shade(stone, theme.rock[2] * 2 + theme.rock[3])
        elif nearest < 14.5:
            canvas[stone] = theme.rock[1]
    below_air = np.full((48, 48), 99)
    for rows in range(12, 0, -1):
        below_air[shifted(~solid, 0, rows)] = rows
    fringe = np.array([int(d) for d in theme.fringe])[canvas.x % 16]
    canvas[below_air <= fringe + 2] = theme.rock[0]
    canvas[below_air <= fringe + 1] = theme.cap[1]
    canvas[below_air <= fringe - 1] = theme.cap[2]
    canvas[below_air <= np.roll(fringe, 3, axis=1) // 2 + 0.5] = theme.cap[3]
    canvas[depth == 1] = "k"
    canvas[below_air == 1] = theme.cap[0]
    canvas[~solid] = CLEAR
    return from_array(canvas.px[16:32, 16:32])


def blob(theme, mask):
    cells = np.zeros((3, 3), bool)
    cells[1, 1] = True
    for bit, (dx, dy) in enumerate(AROUND):
        cells[1 + dy, 1 + dx] = mask >> bit & 1
    solid = cells.repeat(16, 0).repeat(16, 1)
    for row, column in ((0, 0), (0, 2), (2, 0), (2, 2)):
        if not cells[row, 1] and not cells[1, column]:
            y, x = np.mgrid[:16, :16]
            solid[16:32, 16:32] &= abs(y - row * 7.5) + abs(x - column * 7.5) > 1 + row  # rounds an outer corner
    return ground(theme, solid)


def slopes(theme):
    y, x = np.mgrid[:48, :48]
    return [ground(theme, y >= line) for line in (47 - x, x, 31 - x, x - 16)]


def fills(theme):
    details = [
        (".bbd. bbbbd .bbb.", 3, 4),
        ("..bbbd.... .bbbbbd... .bbbbbb... ..bbbb.... .......... ........bb ........bb", 3, 5),
        ("bb....... bb....... ......... ......bd. .....bbbb", 4, 8),
        (".bbbb.. b....b. b.bb.b. b.b..b. b..bb.. .b....b ..bbbb.", 5, 4),
    ]
    return [blob(theme, 255).put(grid(text).swapped("abde", theme.rock), x, y) for text, x, y in details]


def plank(left, right):
    tile = Canvas(16, 16)
    tile[:6] = np.array(list("kseedk"))[:, None]
    tile[2:5, 15] = "b"
    tile[3, [2, 12]] = "b"
    tile[3, 5:9] = "d"
    bracket = grid("kbddk kbdk. kbk.. .k...")
    if left:
        tile.put(grid("k k k k k"), 0, 1).put(bracket, 2, 6)
    if right:
        tile.put(grid("k k k k k"), 15, 1).put(bracket.mirrored(), 9, 6)
    return tile


SPIKE = grid("..5.. ..5.. .4c5. .RWW. .RSW. QRSWW QRSSW PQRRS").edged()
SIGN = grid("""
    .ssssssssssss.
    deeeeeeeeeeees
    deeeeeeeeeeees
    deeeeeeeeeeees
    deeeeeeeeeeees
    deeeeeeeeeeees
    deeeeeeeeeeees
    .dddddddddddd.
    ......bb......
    ......bd......
    ......bd......
    ......bd......
    ......bd......
""")
ARROW = grid(".....c.. .....cc. cccccccc bbbbbccb .....cb. .....b..")
WARNING = grid("mm mm mm .. mm")
FENCE = grid("""
    ...e.......e....
    ..bde.....bde...
    ..bde.....bde...
    eebdeeeeeebdeeee
    bbbdebbbbbbdebbb
    ..bde.....bde...
    ..bde.....bde...
    eebdeeeeeebdeeee
    bbbdebbbbbbdebbb
    ..bde.....bde...
    ..bde.....bde...
""")
TUFTS = [
    grid("....i....... .i..h...i... .h..h..ih..i ..h.hg.h..h. ..ghgg.hg.g."),
    grid("..i......... ..h.i....... i.h.h.....i. .hg.g...h.h."),
]
FLOWERS = [
    grid(".c...... cyc..... .c....c. .h...cyc .h.h..c. .hg...h. hg...hg. .g....g."),
    grid(".oo.. rroy. rkro. .rr.. ..h.. ..h.i i.hh. .hg.. ..g.."),
    grid("..X.... .VX.... .XV...X .VX..VX .VV..XV ..h..VV ..h...h h.g.h.g .gg..gg"),
]
MUSHROOMS = grid("..rooo..... .rcrrco.... mrrrrrro... mmrcrrrr.oo ...sc...rco ...sc...mrr ...sc....c.")
ROCKS = [grid("...RRSS... .QQRRRRS.. PQQQRRRRS. PPQQQQQRR."), grid(".RS...... QRRS...RS PQQR..PQR")]
VINE = grid(".gh...g.. ..g...gh. .hg...g.. ..gh.hg.. ..g...g.. .hg...i.. ..g...... ..gh..... ..g...... ..i......")
DRIP = grid("PQQQRR.PQR PQQQR..PQR .PQQR...Q. .PQR....Q. .PQR...... ..QR...... ..Q....... ..Q.......")


def crate():
    tile = Canvas(16, 16, "k")
    tile.shade(tile.box(1, 1, 14, 14), "des", dark=1)
    tile[tile.box(3, 3, 10, 10)] = "b"
    tile[tile.box(4, 4, 9, 9) & (tile.x % 3 > 0)] = "d"
    tile[tile.box(3, 3, 10, 10) & (abs(tile.x + tile.y - 15) < 2)] = "e"
    return tile


def walls(theme):
    def wall():
        tile = Canvas(16, 16, theme.wall[0])
        tile[STONES] = theme.wall[1]
        return tile

    lighter, gap, top = wall(), wall(), wall()
    lighter[6:11, 4:12] = np.where(STONES[6:11, 4:12], theme.wall[2], theme.wall[0])
    gap[12:15, 9:15] = theme.wall[0]
    top[top.y < 6 + 5 * ((top.x < 4) | (top.x > 11))] = CLEAR
    return [wall(), lighter, gap, top]


def small_decoration(name):
    if name == "meadow":
        return [*TUFTS, *FLOWERS, MUSHROOMS, *ROCKS], [VINE, VINE.mirrored()]
    gems = []
    for ramp, height in (("tuv", 11), ("3VX", 13), ("456", 9)):
        gems.append(Canvas(16, 16))
        scenery.cluster(gems[-1], 8, 15, height, ramp)
    if name == "cave":
        moss = [tuft.swapped("ghi", "tuv") for tuft in TUFTS]
        return [*moss, *gems, MUSHROOMS.swapped("mros", "3VXR"), *ROCKS], [DRIP, VINE.swapped("ghi", "tuv")]
    icicle = DRIP.swapped("PQR", "CDW")
    stems = [tuft.swapped("ghi", "CDW") for tuft in TUFTS]
    blooms = [FLOWERS[0].swapped("ghc", "BCW"), FLOWERS[1].swapped("ghi", "BCD"), gems[0].swapped("tuv", "CDW")]
    rocks = [rock.swapped("RS", "DW") for rock in ROCKS]
    return [*stems, *blooms, MUSHROOMS.swapped("o", "W"), *rocks], [icicle, icicle.mirrored()]


def big_decoration(name, theme):
    """Pictures, each with its column in the sheet. They all stand on the last row."""
    wide, slim, bush, boulder, ruin = Canvas(64, 64), Canvas(48, 64), Canvas(32, 16), Canvas(32, 32), Canvas(32, 48)
    if name == "meadow":
        scenery.tree(wide, 31, 63, 61, "abd", "fgh", "ghi")
        scenery.tree(slim, 23, 63, 47, "abd", "mro", "roy")
    elif name == "cave":
        scenery.toadstool(wide, 31.5, 63, 60, "PQR", "3VX")
        scenery.cluster(slim, 23, 63, 56, "tuv")
    else:
        scenery.pine(wide, 32, 63, 62, "ft", "DW", "b")
        scenery.pine(slim, 24, 63, 46, "ft", "DW", "b")
    for x, y, radius in ((15, 9, 9), (8, 13, 6), (24, 12, 6)):
        scenery.foliage(bush, x, y, radius, {"meadow": "ghi", "cave": "Atu", "peak": "CDW"}[name])
    boulder.shade(boulder.oval(14, 25, 13, 12) | boulder.oval(12, 18, 8, 7), "PQR", lit=6, dark=4)
    boulder.shade(boulder.oval(24, 29, 7, 6), "QRS", lit=3, dark=2)
    boulder.put(grid("P.. P.. .P. .PP P.."), 11, 20)
    masonry(ruin, ruin.polygon((8, 47), (8, 6), (14, 6), (14, 12), (19, 12), (19, 18), (23, 18), (23, 47)) | ruin.box(4, 42, 24, 6))
    for stone in (boulder, ruin):
        stone[stone.solid & ~shifted(stone.solid, 0, 3)] = theme.cap[1]
        stone[stone.solid & ~shifted(stone.solid, 0, 2)] = theme.cap[2]
    return [(picture.outline("1"), column) for picture, column in ((wide, 0), (slim, 4), (bush, 7), (boulder, 9), (ruin, 11))]


def sheet(name):
    theme = THEMES[name]
    standing, hanging = small_decoration(name)
    spikes = Canvas(16, 16).put(SPIKE, 0, 7).put(SPIKE, 9, 7).put(SPIKE, 5, 7)
    tiles = [blob(theme, mask) for mask in BLOB] + fills(theme)
    tiles += [blob(theme, 124).put(grid(text).swapped("ghi", theme.cap[1:]), 5, 4) for text in ("hhh ghg .g. .g. .g.", "ghhhg .ghg. ..g..")]
    tiles += slopes(theme)
    tiles += [plank(*ends) for ends in ((True, False), (False, False), (False, True), (True, True))]
    tiles += [spikes, spikes.upside_down(), crate(), *walls(theme), grid("kbddek " * 16).standing(), FENCE.standing()]
    tiles += [Canvas(16, 16).put(SIGN, 1, 3).outline().put(mark, x, 4) for mark, x in ((ARROW, 4), (WARNING, 7))]
    tiles += [Canvas(16, 16).put(thing, 3, 0) for thing in hanging]
    canvas = Canvas(256, 160)
    for index, tile in enumerate(tiles):
        canvas.put(tile, index % 16 * 16, index // 16 * 16)
    for column, thing in enumerate(standing):
        canvas.put(thing.standing(), column * 16, 80)
    for picture, column in big_decoration(name, theme):
        canvas.put(picture, column * 16, 160 - picture.h)
    return canvas
