"""The fox and its enemies. Each function gives clips: name -> (milliseconds a frame, frames)."""

from canvas import Canvas, grid

HEAD = grid("""
    .m.......m...
    .mm.....mm...
    .osr...roo...
    .ossr..ooy...
    .osoooooyyy..
    .roooooooooy.
    roooooooooooo
    ccooooooooccck
    .ccccooccccccc
    ..ssccccccss..
""")
EYES = {
    "open": grid("k...k k...k"),
    "shut": grid("..... kk..kk"),
    "happy": grid("kk..kk"),
    "hurt": grid("k....k .k..k. k....k"),
}
BODY = grid("""
    ttuuuvu
    .ttuuu.
    roocccs
    roocccs
    rroocs.
""")
SCARF = [grid("..uu .uu. .t.."), grid("u.uu .ut."), grid("uu.. .tuu")]
TAILS = {
    "up": grid("""
        .c.....
        ccc....
        cccc...
        scoc...
        oooy...
        roooy..
        rooooo.
        .rroooo
        ..rrrrr
    """),
    "sway": grid("""
        .......
        c......
        ccc....
        cccc...
        scooy..
        roooy..
        roooooo
        .rroooo
        ..rrrrr
    """),
    "back": grid("""
        .......
        .......
        .......
        cc.....
        cccoyy.
        sccoooo
        .sroooo
        ..rrrr.
    """),
    "down": grid("""
        .......
        .......
        .......
        .......
        .......
        ...oyyo
        ..ooooo
        .coooor
        cccorr.
        ccsr...
    """),
}
LEGS = {
    "stand": grid("..ro..ro ..mm..mm ..mmm.mmm"),
    "reach": grid("mrro..roo mm......mm .........m"),
    "touch": grid(".rro..ro. mm.....mm .......mm"),
    "pass": grid("...roro. ..mm.mm. ....mm.."),
    "push": grid("...ro.oom ..mm...mm .mm"),
    "tuck": grid("..ro..oom .mm....mm .m"),
    "dangle": grid(".rr...ro. .mm....mm ..m.....m"),
}
LANTERN = grid("""
    .e.
    ded
    ycy
    ycy
    oyo
    ddd
""").edged()
ARM = grid("oom")


def fox_pose(legs, tail="up", eyes="open", bob=0, scarf=0, lamp=(0, 0)):
    frame = Canvas(24, 24)
    frame.put(TAILS[tail], 1, 11 + bob).put(LEGS[legs], 7, 20 + min(bob, 0))
    frame.put(BODY, 8, 15 + bob).put(SCARF[scarf], 5, 15 + bob)
    frame.put(HEAD, 6, 5 + bob).put(EYES[eyes], 11, 10 + bob).put(ARM, 15, 16 + bob)
    return frame.outline().put(LANTERN, 17 + lamp[0], 15 + lamp[1])


def fox():
    rest, breath = fox_pose("stand"), fox_pose("stand", "sway", bob=1, lamp=(0, 1))
    swish, blink = fox_pose("stand", "sway"), fox_pose("stand", bob=1, eyes="shut", lamp=(0, 1))
    run = [
        fox_pose("reach", "back", bob=-1, scarf=1, lamp=(1, -1)),
        fox_pose("reach", "sway", bob=-1, scarf=2, lamp=(1, -1)),
        fox_pose("touch", "sway", scarf=2, lamp=(1, 0)),
        fox_pose("pass", "sway", bob=1, scarf=1, lamp=(0, 0)),
        fox_pose("pass", "back", scarf=1, lamp=(0, 0)),
        fox_pose("push", "down", bob=-1, scarf=2, lamp=(0, -1)),
    ]
    return {
        "idle": (190, [rest, swish, breath, breath, rest, swish, breath, blink]),
        "run": (70, run),
        "jump": (100, [fox_pose("tuck", "down", bob=-1, lamp=(1, 0))]),
        "fall": (100, [fox_pose("dangle", t, bob=-1, scarf=2, lamp=(2, -3)) for t in ("up", "sway")]),
        "hurt": (80, [fox_pose("reach", t, "hurt", -1, 2, (2, -2)) for t in ("up", "back")]),
        "cheer": (200, [fox_pose("stand", "sway", "happy", 1), fox_pose("tuck", "up", "happy", -3, 2, (2, -6))]),
    }


BEETLE = grid("""
    ...r5555.....c
    ..rrr5cc5....c
    .rmmrr555...cs
    rrmmrrrrmSSSs.
    mrrrrmmrmSWWWS
    mrmrrmmmRSWkWk
    mmrrrrrmRSWkWk
    .mmmmmmmQRSSSS
    ..aaaaaa.QRRR.
""")
BEETLE_LEGS = [grid("..S...S...S .S.....S...S"), grid("...S..S..S ...S..S..S"), grid("...S..S..S ....SS..S")]
FLAT_BEETLE = grid("""
    ...rr555.....c
    .rrmmrr55SSSSs
    mmmmmmmmRkkSkk
    S..S..S..RRRR.
""")


def beetle():
    steps = [(0, 0), (1, 1), (2, 0), (1, 1)]
    walk = [Canvas(16, 16).put(BEETLE_LEGS[i], 1, 13).put(BEETLE, 1, 4 + bob).outline() for i, bob in steps]
    return {"walk": (130, walk), "squashed": (100, [FLAT_BEETLE.edged().standing()])}


BAT = grid("""
    5......5
    45....55
    45566665
    55555556
    5cc55cc6
    5ck55ck5
    45555555
    45ckkc55
    .445554.
    ..4..4..
""")
WINGS = [
    grid("XX..... VVXX... VVVVX.. .V3VVX. .3.3VVX ....3VV .....3V"),
    grid(". . . ..XXX.. .XVVVXX XVV3VVV V3.3V3V 3...3.."),
    grid(". . . . .....XX ...XXVV ..XVVV3 .XVV33. .VV3... .V3.... .3....."),
]


def bat():
    def pose(wing, bob):
        frame = Canvas(24, 16).put(WINGS[wing], 1, 2).put(WINGS[wing].mirrored(), 16, 2)
        return frame.put(BAT, 8, 3 + bob).outline()

    flat = grid("""
        ......5........5......
        ..XXX..55555555..XXX..
        XXVVVX4kk4444kk4XVVVXX
        V3.3V33444cc44433V3.3V
    """)
    fly = [pose(0, 1), pose(1, 0), pose(2, -1), pose(1, 0)]
    return {"fly": (100, fly), "squashed": (100, [flat.edged().centered(24, 16)])}
