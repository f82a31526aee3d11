"""The knight and the enemies. All face right, and get their outline and shadow last."""

from canvas import Canvas, grid, save_sheet, standing
from PIL.Image import Transpose

PLUMES = [
    """
    ...sstts
    .rssssss
    rssr..ry
    rr......
    r.......
""",
    """
    r..sstts
    rsssssss
    .rrr..ry
""",
]
HELMET = """
    ..56666w..
    .5666www6.
    456666w666
    4555555555
    45ynuuuuu4
    445hhkhhk.
    344hhkhhk.
    .344Xhhh..
"""
TORSO = """
    .rrssssr.
    566CDDC5.
    455CyyC45
    .44BCCC..
    ..nnnyn..
"""
CAPES = [
    """
    ....rr
    ...rsr
    ...rrR
    ..rsrR
    ..rrRR
    ..rR..
""",
    """
    ...rsr
    rsssrr
    .rrrrR
    ..RRR.
""",
    """
    ....sr
    ..sssr
    rsrrrR
    rrRRR.
    R.....
""",
]
LEGS = {
    "stand": "...45.45... ...45.45... ...566566..",
    "reach": "..445.455.. .54....566. .5.........",
    "land": "...4455.... ..54.45.... .....566...",
    "push": "..554.344.. .65....455. .6.........",
    "pass": "...5544.... ..65.34.... .....455...",
}
# A sword, and where its top left corner lies in the frame.
SWORDS = {
    "ready": ("..w. .6w. .6w. .6w. .6w. .6w. tyyy .h.. .u..", 21, 9),
    "back": ("ww..... 6ww.... .6ww... ..6ww.y ...6wy. ....yh. ...t..u", 5, 8),
    "out": ("..y........ hhywwwwwwww ..t6666666. ..t........", 20, 14),
    "low": ("h.y.... .yw.... t6ww... ..6ww.. ...6ww. ....6w.", 20, 16),
    "trail": (".......y. wwwwwwwyh .666666t.", 4, 17),
}


def knight(legs="stand", sword="ready", cape=0, bob=0, lean=0, blink=False):
    frame = Canvas(32, 24).put(grid(CAPES[cape]), 7 + lean // 2, 14 + bob)
    frame.put(grid(LEGS[legs]), 11, 19 + min(bob, 0)).put(grid(TORSO), 12 + lean // 2, 14 + bob)
    frame.put(grid(HELMET, ("k", "u" if blink else "k")), 11 + lean, 6 + bob)
    frame.put(grid(PLUMES[cape % 2]), 9 + lean, 3 + bob)
    if sword:
        blade, x, y = SWORDS[sword]
        frame.put(Canvas(32, 24).put(grid(blade), x, y + bob).outlined())
    return frame.grounded(21, 7)


def fallen_knight():
    body = Canvas(24, 24).put(grid(LEGS["stand"]), 2, 13).put(grid(TORSO), 3, 8)
    body.put(grid(HELMET, ("k", "u")), 2, 0)
    frame = Canvas(32, 24).put(body.turned(Transpose.ROTATE_90), 8, 0)
    return frame.put(grid("..ss .ssy rsr. rr.."), 4, 17).grounded(21, 12)


SKULL = """
    ..6wwww..
    .6wwwwww.
    56wwwwwww
    56wkkwwkk
    56wkswwks
    .56wwwkww
    ..556www.
    ...5kwkw.
"""
RIBS = """
    ...UVVV....
    .6.6www6...
    6..1151.66w
    6..56w66...
    w...151....
    ...VVVVV...
    ...UV.VU...
"""
SHINS = [
    "..6...w.. .6.....w. .66....ww",
    "...6.w... ..66.w... .....ww..",
    "..w...6.. .w.....6. .ww....66",
    "...w.6... ..ww.6... .....66..",
]


def skeleton(step):
    bob = step % 2
    frame = Canvas(16, 24).put(grid(SHINS[step]), 3, 19).put(grid(RIBS), 2, 13 - bob)
    frame.put(grid(SKULL), 3, 5 - bob).put(grid(".q pq pq pq uu"), 13, 10 - bob)
    return frame.grounded(21, 6)


SLIMES = [
    """
    ....gggg....
    ..ggwwgggf..
    .fgwwgggggf.
    .fggggkggkf.
    efggggkggkff
    effgggggggff
    efffffskkffe
    deefffffffed
    .ddeeeeeedd.
""",
    """
    ....gggggg....
    ..ggwwwggggf..
    .fggwgggggggf.
    efggggkkggkkff
    efffgggggggffe
    deeffffkkfffed
    .ddeeeeeeeedd.
""",
    """
    ...gggg...
    ..gwwggf..
    .gwwggggf.
    .fgggkggk.
    fggggkggkf
    efgggggggf
    effgggkkff
    effffgssfe
    eefffffffe
    .deeffeed.
    ..ddeedd..
""",
]

BRUTE = """
    .......w..............w...
    ......w6..............6w..
    ......w65...ssssss...56w..
    .......665ssstttttss566...
    ........5rsssssttssss5....
    ....4554.rssRRssssRRs.....
    ..w456665rsskyRssRyks.554.
    .46566654RrssyyssyyssR5654
    .3455554RRrsssssrssssR4543
    .3344443RRrrwkkkkkkwrR3443
    ..33333rrRRrwwRRRRwwRrr33.
    .rsssrRrssRRrrrrrrrRrsRssr
    rsstsrRrsssRRRRRRRRsssRrss
    rssssrRrssssttssstsssrRrss
    rsssrRRrrssssssrssssrrRrsr
    34554.RRrrssssrrrsssrR.454
    45665.RRrrrssssssssrrR.565
    rsssr..RRrrrrsssrrrrR..rss
    rsssr..mnnnnnnyyynnnm..rsr
    .RrR...mnoooonytynoom..RR.
    .......mnopponnnnopnm.....
    ........mnnm.nppn.nm......
"""
BRUTE_LEG = ".Rrsr. .Rrsr. .Rrrr. .3454. 345665"


def brute(step):
    frame = Canvas(32, 32)
    frame.put(grid(BRUTE_LEG), 9, 25 - 2 * (step == 1)).put(grid(BRUTE_LEG), 19, 25 - 2 * (step == 3))
    return frame.put(grid(BRUTE), 3 + (0, 1, 0, -1)[step], 5 - step % 2).grounded(29, 13)


IMP = """
    X......X
    WX.WW.XW
    .WWXXWW.
    VWWWWWWW
    VWWyWWyW
    .VWWWWW.
    ..VVVV..
"""
GHOUL = """
    ..ffgg..
    .fggggg.
    efgkggk.
    efgsggs.
    .effkkf.
    .UVVVVfg
    .UUVV...
"""
FEET = [".W....W.", "...WW...", "..W...W.", "...W.W.."]
BATS = [
    """
    s........s
    ss.s..s.ss
    rsrssssrsr
    .rrsysyrr.
    ...ssss...
    ....rr....
""",
    """
    ..........
    ...s..s...
    .srssssrs.
    ssrsysyrss
    r.rssssr.r
    ....rr....
""",
    """
    ...s..s...
    ...ssss...
    ..rsysyr..
    .srssssrs.
    .sr.rr.rs.
    .s......s.
""",
]


def creeper(body, step, skin):
    frame = Canvas(12, 12).put(grid(FEET[step], ("W", skin)), 2, 9 - step % 2)
    return frame.put(grid(body), 2, 2 - step % 2).grounded(10, 4, 1)


def export():
    strides = [("reach", 1, -1), ("land", 2, 0), ("push", 1, -1), ("pass", 2, 0)]
    hurt = knight("push", None, 2, -1, -2, blink=True)
    save_sheet(
        "knight",
        once=("attack", "hurt", "dead"),
        idle=(260, [knight(bob=step // 2 % 2, blink=step == 7) for step in range(8)]),
        run=(95, [knight(legs, "ready", cape, bob, 1) for legs, cape, bob in strides]),
        attack=(
            60,
            [
                knight("stand", "back", 0, 0, -1),
                knight("reach", "out", 1, 0, 2),
                knight("reach", "low", 2, 1, 2),
                knight("stand", "low", 0, 0, 1),
            ],
        ),
        dash=(60, [knight("reach", "trail", cape, 1, 3) for cape in (1, 2)]),
        hurt=(200, [hurt]),
        dead=(180, [hurt, knight("stand", "low", 0, 2, 1, blink=True), fallen_knight()]),
    )
    steps = range(4)
    save_sheet("skeleton", walk=(150, map(skeleton, steps)))
    hops = [(0, 14), (1, 14), (2, 13), (2, 12), (0, 12), (1, 14)]
    slimes = [standing(grid(SLIMES[shape]), 16, 16, floor) for shape, floor in hops]
    save_sheet("slime", walk=(120, [frame.grounded(13, 7) for frame in slimes]))
    save_sheet("brute", walk=(200, map(brute, steps)))
    bats = [standing(grid(BATS[flap]), 12, 12, 7).grounded(10, 3, 1) for flap in (0, 1, 2, 1)]
    save_sheet(
        "horde",
        violet=(110, [creeper(IMP, step, "V") for step in steps]),
        green=(130, [creeper(GHOUL, step, "f") for step in steps]),
        red=(90, bats),
    )
