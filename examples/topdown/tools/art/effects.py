"""Weapons, pickups, smoke and light."""

from math import atan2, cos, hypot, sin, tau

from canvas import PALETTE, Canvas, centered, grid, save_sheet
from PIL.Image import Transpose

GEM = "..wE.. .wEED. wwEEDD EEEDDC EEDDCC .EDDC. .DDCC. ..DC.."
HEART = """
    .sss.sss.
    swhsssssr
    shssssssr
    ssssssssr
    .ssssssr.
    ..ssrrr..
    ...rrR...
    ....R....
"""
BLADE_POINTS = [
    "........ww. ......www.. .....ww6D.. .....w66D.. .....w65D.. .....6655..",
    "............. .........www. .......wwww6w ......ww66D.. ......w65D... ......655....",
    "....w.... ...ww.... ...ww6... ...w66D.. ...w665D. .....655.",
]
BOLT = """
    ..........tyy...
    ..s..sstttywwy..
    r..rssttyywwwwy.
    .rs.sttyyywwwwy.
    ....r.ssttywwy..
    ..........tyy...
"""


def slash(start, end, thickness, colors):
    """A crescent between two angles, which is thickest near its leading end."""

    def color_at(x, y):
        along = (atan2(y - 23.5, x - 23.5) - start) / (end - start)
        if 0 < along < 1:
            depth = (23 - hypot(x - 23.5, y - 23.5)) / (thickness * sin(along**1.6 * tau / 2) + 0.3)
            return 0 <= depth < 1 and colors[int(depth * len(colors))]

    return Canvas(48, 48).shade(color_at)


def blade(step):
    """One drawn point, set four times around a hub."""
    frame = Canvas(16, 16).put(grid(BLADE_POINTS[step]), 1, 1)
    for _ in range(3):
        frame.put(frame.turned(Transpose.ROTATE_90))
    return frame.put(grid(".yt. ykku ykku .uu."), 6, 6).outlined()


def puff(age):
    frame = Canvas(16, 16)
    reach, size = (1, 3, 4.5, 5.5, 6.5)[age], (4, 3, 2, 1, 0)[age]
    for color, drop in (("65544"[age], 1), ("ww665"[age], 0)):
        for cloud in range(5):
            angle = cloud * tau / 5 + 0.3
            x, y = round(7.5 + cos(angle) * reach), round(7 + sin(angle) * reach) + drop
            frame.oval(x, y, size, size, color).dot(x, y, color)
    return frame


def radial(width, height, color, alpha_at):
    """One colour, whose opacity depends on the distance from the middle: 1 at an edge."""
    picture = Canvas(width, height)
    for x, y in picture.points():
        distance = hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1)
        picture.pen.point((x, y), (*color[:3], round(255 * alpha_at(distance))))
    return picture


def glow(size, color=(255, 255, 255), strength=1.0):
    return radial(size, size, color, lambda distance: strength * max(0, 1 - distance**2) ** 2.5)


def gem(colors):
    def frame(glint):
        stone = centered(grid(GEM, ("EDC", colors)), 8, 10)
        return stone.tint(lambda x, y: x + y in glint and "w").outlined()

    return map(frame, [(), (), (), (), (6, 7), (9, 10)])


def export():
    arcs = [
        (-1.5, -0.1, 6, "wwE"),
        (-1.5, 1.1, 11, "wwwED"),
        (-0.9, 1.5, 8, "wwED"),
        (0.0, 1.6, 4, "ED"),
        (0.8, 1.65, 2, "D"),
    ]
    save_sheet("slash", once=["slash"], slash=(40, [slash(*arc) for arc in arcs]))
    save_sheet("blade", spin=(45, [blade(step) for step in range(3)]))
    flicker = [("", ""), ("rst", ".rs"), ("rst", "sty")]
    save_sheet("bolt", fly=(60, [centered(grid(BOLT, swap), 16, 8) for swap in flicker]))
    save_sheet("gem", blue=(120, gem("EDC")), gold=(120, gem("ytu")))
    hearts = [Canvas(12, 12).put(grid(HEART), 1, y).outlined() for y in (2, 2, 1)]
    save_sheet("heart", beat=(200, hearts))
    save_sheet("puff", once=["puff"], puff=(60, map(puff, range(5))))
    glow(96).save("glow")
