"""Icons, and the nine-slice pictures of the menus."""

from canvas import Canvas, centered, grid, strip
from effects import GEM, HEART, blade

SWORD = """
    ..........www
    .........ww6w
    ........ww65w
    .......ww655.
    ......ww655..
    ..y..ww655...
    ..tyww655....
    ...ty655.....
    ...uty5......
    ..pquty......
    .pqp..ut.....
    yyp..........
    ty...........
"""
FIREBALL = """
    .......sttt..
    .....sstyyyt.
    ....sttywwwyt
    ..r.styywwwyt
    ...sstyywwwyt
    ..rsttyyyyyt.
    ..sstttyytts.
    .rsrstttsss..
    .s.rstssr....
    r..ssrs......
    ..sr...r.....
    .r...........
"""
BOOT = """
    w.....yyyyy..
    ww6...tttuu..
    6www6.qqqpo..
    .6wwwwqqqpo..
    .566wwyqqpo..
    ..5566qqqpo..
    .....pqqqpo..
    .....pqqqqqp.
    .....pqqqhhqq
    .....ppqqqqqq
    .....oppppppp
    .....nnn.nnnn
"""
BIG_HEART = """
    ..sss...sss..
    .shwss.ssssr.
    shwsssssssssr
    shssssyssssrr
    ssssssyssssrr
    ssssyywyyssrr
    .sssssysssrr.
    ..ssssyssrr..
    ...sssssrr...
    ....ssrrR....
    .....rrR.....
    ......R......
"""
MAGNET = """
    .E........E.
    ..E..E...E..
    ............
    ww65....ww65
    w665....w665
    6554....6554
    hssr....hssr
    hssr....sssr
    sssr....sssr
    ssssr..ssssr
    rssssssssssr
    .rssssssssR.
    ..RrrrrrrR..
"""
SKULL = ".6wwwww. 6wwwwwww 6kkwwkkw 6kkwwkkw 6wwkkwww .66wwww. .6k6kwk. .6.6.w.."
MOON = "...ww6... .ww6..... .ww...... www...... www...... www6....6 .www6..66 .6wwwww6. ...666..."
SUN = """
    ....t....
    .t.....t.
    ...yyy...
    ..ywwyy..
    t.ywyyy.t
    ..yyyyt..
    ...ytt...
    .t.....t.
    ....t....
"""


def plate(size, rings):
    """A square with cut corners, coloured ring by ring from the outside in."""

    def color_at(x, y):
        across, down = min(x, size - 1 - x), min(y, size - 1 - y)
        ring = min(across, down, across + down - 2)
        return ring >= 0 and rings[min(ring, len(rings) - 1)]

    return Canvas(size, size).shade(color_at)


def button(rings, top, bottom):
    return plate(16, rings).box(3, 2, 12, 2, top).box(3, 13, 12, 13, bottom)


def export():
    icons = [centered(grid(text), 16, 16).outlined() for text in (SWORD, FIREBALL, BOOT, BIG_HEART, MAGNET)]
    strip([icons[0], blade(0), *icons[1:]]).save("icons")
    hud = [grid(HEART), grid(HEART, ("whsrR", "33211")), *map(grid, (GEM, SKULL, MOON, SUN))]
    strip([centered(icon, 12, 12).outlined() for icon in hud]).save("hud")
    panel = plate(24, "k42k1")
    for x in (1, 19):
        for y in (1, 19):
            panel.put(grid(".yt. ywyt tytu .tu."), x, y)
    panel.outlined().save("panel")
    button("k42", "3", "1").save("button")
    button("kyR", "r", "m").save("button_focused")
    button("kum", "k", "R").save("button_pressed")
