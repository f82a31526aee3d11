"""Trees, graves and ruins. Each stands three pixels above the middle of its lower edge."""

from math import atan2, hypot, sin
from random import Random

from canvas import Canvas, grid, standing


def foliage(picture, clumps, ramp):
    """Scalloped balls of leaves, from back to front, lit from the upper left."""
    for index, (cx, cy, size, light) in enumerate(clumps):

        def within(x, y, radius, lobes):
            return hypot(x, y * 1.15) < radius + 0.8 * sin(atan2(y, x) * lobes + index * 2)

        def color_at(x, y):
            x, y = x - cx, y - cy
            if within(x, y, size, 9):
                body = within(x + 1, y + size * 0.3, size * 0.92, 10)
                shine = within(x + size * 0.25, y + size * 0.45, size * 0.48, 6)
                return ramp[light + body + shine]

        picture.shade(color_at)
    chance = Random(len(clumps))
    for cx, cy, size, light in clumps:
        x, y = cx + chance.randint(-3, 1), cy - size // 4
        picture.put(grid("w.w .w.", ("w", ramp[light + 2])), x, y)
    return picture


TRUNK = """
    ....mmmmmmmm....
    ....mmmmmmmm....
    ....nmmnmmmm....
    ....onnnnmnm....
    ....ponnonnm....
    ....ponoonnm....
    ....ponomnnm....
    ....pooommnm....
    ....ponoonnm....
    ...opononnnmm...
    ...poonoonnnm...
    ..ppononoonnmm..
    opponm.poonmnnmm
    ........on......
"""


def oak(ramp):
    picture = Canvas(48, 56).put(grid(TRUNK), 16, 40)
    clumps = [
        (24, 34, 10, 0),
        (35, 32, 9, 0),
        (12, 32, 9, 0),
        (38, 23, 8, 0),
        (24, 28, 10, 1),
        (9, 23, 7, 1),
        (33, 16, 10, 1),
        (15, 17, 9, 2),
        (25, 20, 8, 1),
        (23, 10, 9, 2),
    ]
    return foliage(picture, clumps, ramp).grounded(51, 18, 4)


def pine():
    picture = Canvas(32, 56).box(14, 44, 17, 52, "n").box(14, 48, 14, 52, "p").box(17, 44, 17, 52, "m")
    for top, height, half in ((26, 20, 14.5), (17, 19, 12), (9, 17, 9.5), (1, 15, 6.5)):

        def color_at(x, y):
            side, down = x - 15.5, y - top
            hem = height - abs(side) * 0.25 + (0, 1, 2, 1)[x % 4] - 1
            if abs(side) <= half * (down + 1) / height and down < hem and abs(side) < half:
                if down > hem - 2:
                    return "a" if side > 0 else "b"
                slant = side / (down + 1) * height / half + 0.14 * ((x + y // 2) % 3 - 1)
                return "f" if slant < -0.78 else "e" if slant < -0.25 else "d" if slant < 0.3 else "b"

        picture.shade(color_at)
    return picture.grounded(52, 12, 3)


def dead_tree():
    picture = Canvas(32, 48)
    limbs = [
        (5, [(16, 43), (15, 35), (17, 27)]),
        (3, [(17, 28), (14, 19), (16, 11)]),
        (3, [(17, 29), (23, 23), (24, 17)]),
        (2, [(14, 32), (8, 26), (6, 19)]),
        (2, [(14, 19), (9, 13), (9, 8)]),
        (2, [(16, 11), (20, 6)]),
        (2, [(15, 41), (10, 44)]),
        (2, [(17, 41), (22, 44)]),
        (1, [(24, 17), (28, 12), (28, 8)]),
        (1, [(6, 19), (2, 15)]),
        (1, [(24, 22), (29, 20)]),
        (1, [(20, 6), (20, 2)]),
        (1, [(9, 9), (5, 5)]),
        (1, [(16, 11), (13, 4)]),
        (1, [(24, 17), (21, 13)]),
    ]
    for width, points in limbs:
        picture.line(points, "o", width)
    picture.tint(lambda x, y: "p" if not picture.solid(x - 1, y) else not picture.solid(x + 1, y) and "n")
    return picture.put(grid(".k. kkk yky kkk .k."), 14, 31).grounded(44, 10, 3)


def bush(berries):
    picture = foliage(Canvas(24, 20), [(16, 12, 6, 0), (7, 12, 5, 1), (12, 8, 6, 1)], "bdef")
    for x, y in berries:
        picture.put(grid("hs sr"), x, y)
    return picture.grounded(16, 11, 3)


STUMP = """
    ...qqqqqq...
    ..qhqppqqp..
    ..qqpqqpqp..
    ..pqqppqpn..
    ..ponnnnnm..
    ..ponoonnm..
    .eponomnnmm.
    efeonoonmnnm
"""
ROCK = """
    ....5554....
    ..55665443..
    .4555544433.
    .44544443332
    344444333322
    3ef433332322
    2dee33222221
    .2d22222211.
"""
GRAVE_ROUND = """
    ...666655...
    ..65555544..
    .6555355443.
    .6553335443.
    .6555355443.
    .5555355443.
    .5555555443.
    .5533433343.
    .5555554443.
    .5533343443.
    .f555544443.
    .ef54444e33.
    4ee555544e43
    333333332222
"""
GRAVE_CROSS = """
    ....6654....
    ....6543....
    ....6543....
    666665555554
    655555654443
    433355543333
    ....5443....
    ....6543....
    ....6543....
    ....5543....
    ....5f43....
    ....5e43....
    ...5ee443...
    ..65e555443.
    ..443333322.
"""
GRAVE_BROKEN = """
    ..665.......
    .65554......
    .655554.6...
    .6533545543.
    .5555525443.
    .5533254443.
    .5555524443.
    .f554442433.
    4ee555544443
    3e3333332222
"""
SIGN = """
    .....qp......
    qqqqqqqqqqq..
    qpppppppwppq.
    pppwwwwwwwppp
    popppppowppo.
    nnnnnnnnnnn..
    .....nm......
    .....pn......
    .....pn......
    .....pn......
    ....epne.....
"""
ANGEL = """
    ..66......................54..
    .6655.......666655.......5443.
    .66555.....66665554.....55443.
    6655555....66333354....5544443
    6555455....63222234....5434443
    65455455...63E22E34...54344343
    654554554..65322344..444344343
    5545545544..553344..4434344343
    55455455436665555444334344343.
    .5455454366665665544433434343.
    .5454454365556666444433434333.
    .4454454365666tt5554433433433.
    ..45445435565566544443343343..
    ..45445.3554yyyyyy443..43343..
    ..45.44..655456454443..33.43..
    ...4.44..655456454443..33.3...
    ...4..4..655456454443..3..3...
    .........655456454443.........
    .........654556454343.........
    ........6654556454343.........
    ........65545564543433........
    ........65545564543433........
    .......665455564544343........
    .......6554555545443433.......
    ......65544555445443333.......
"""
IVY = "..ef. .efe. .de.. ..e.. .fe.. eed.. .d.ef ..ee. ..d.."


def block(picture, left, top, right, bottom):
    """Dressed stone, lit from the upper left."""
    picture.box(left, top, right, bottom, "4").box(left, top, right, top + 1, "5")
    picture.box(left, top, left, bottom, "5").box(right, top + 1, right, bottom, "3")
    return picture.box(left, bottom, right, bottom, "2")


def pillar(height, broken):
    picture = Canvas(16, height)
    for offset, color in enumerate("5654543432"):
        top = 8 + (int("2100134434"[offset]) if broken else 0)
        picture.box(3 + offset, top, 3 + offset, height - 8, color).dot(3 + offset, top, "6" if broken else "2")
    for y in range(height - 16, 12, -11):
        picture.line([(3, y), (7, y + 1), (12, y)], "3")
    if not broken:
        block(block(picture, 2, 5, 13, 7), 1, 1, 14, 5)
    block(picture, 1, height - 8, 14, height - 3)
    return picture.put(grid(IVY), 2, height - 15).grounded(height - 3, 8)


def statue():
    picture = block(block(Canvas(32, 48), 6, 32, 25, 42), 4, 41, 27, 45)
    block(picture, 5, 30, 26, 34).box(12, 37, 19, 38, "u").box(12, 37, 17, 37, "t")
    return picture.put(grid(ANGEL), 1, 6).put(grid(IVY), 4, 34).grounded(44, 15, 3)


def small(text, height):
    return standing(grid(text), 16, height, height - 3).grounded(height - 3, 8)


def export():
    props = {
        "oak": oak("abdef"),
        "oak_autumn": oak("mRrut"),
        "pine": pine(),
        "dead_tree": dead_tree(),
        "bush": bush([]),
        "bush_berries": bush([(6, 10), (11, 5), (16, 9), (11, 12)]),
        "stump": small(STUMP, 16),
        "rock": small(ROCK, 16),
        "grave_round": small(GRAVE_ROUND, 24),
        "grave_cross": small(GRAVE_CROSS, 24),
        "grave_broken": small(GRAVE_BROKEN, 24),
        "sign": small(SIGN, 24),
        "pillar": pillar(48, broken=False),
        "pillar_broken": pillar(32, broken=True),
        "statue": statue(),
    }
    for name, picture in props.items():
        picture.save(f"props/{name}")
