"""Things that the fox touches. The public functions give clips, as in creatures.py."""

import numpy as np
from canvas import Canvas, grid, shifted

EMBER = grid("""
    ....y...
    ...yy...
    ...yyy..
    ..oyyy.y
    .ooycyyy
    ooyccyyy
    oyccccyy
    oyccccyo
    rooccyoo
    .rooooo.
""")
EMBER_TURNED = grid("...y.. ..yy.. ..yyy. .oyyy. .oycyy ooccyy oycccy oycccy roccyo .rooo.")
EMBER_EDGE = grid(".y.. .y.. .yy. .yy. oycy oycy occy occy rycy .oo.")


def ember():
    turn = [EMBER, EMBER_TURNED, EMBER_EDGE]
    spin = [face.edged("m").centered() for face in turn + [face.mirrored() for face in turn[::-1]]]
    burst = []
    for inner, outer, color in ((0, 4, "c"), (2, 6, "c"), (5, 7.5, "y"), (6.5, 7.5, "o")):
        frame = Canvas(16, 16)
        dx, dy = abs(frame.x - 8), abs(frame.y - 8)
        reach = np.hypot(dx, dy)
        frame[((dx * dy == 0) | (dx == dy)) & (reach >= inner) & (reach < outer)] = color
        burst.append(frame)
    return {"spin": (100, spin), "collect": (55, burst)}


LAMP_POST = grid("""
    .....RS.....
    ....Q..R....
    ....QRRS....
    ..PQQRRRSS..
    PPQQQQRRRRSS
    ..P111111Q..
    ..P1111Q1Q..
    ..P111111Q..
    ..P111111Q..
    ..P111111Q..
    ..P11PP11Q..
    .PPQQQQRRRS.
    ...PPQQQR...
""" + " ....bdde.... " * 3 + " ...PQQRRS... " + " ....bdde.... " * 9 + """
    ...PQQRRS...
    ..PQQQQRRS..
    .PPQQQQQRRS.
""")
LAMP_FLAMES = [
    grid("ooyyoo oycyyo yyccyy yccccy yccccy oyccyo"),
    grid("oyyyyo yyycyy yyccyy yccccy yccccy yyccyy"),
    grid("oooyoo ooyyyo oyccyo yyccyy yccccy oyccyo"),
]


def checkpoint():
    def post():
        return LAMP_POST.edged().standing(16, 32)

    return {"off": (100, [post()]), "lit": (130, [post().put(flame, 5, 7) for flame in LAMP_FLAMES])}


def spring():
    pad = grid(".rooccooyyccy. rrooccooooccoy mrrrrrrrrrrrrr")

    def pose(top):
        frame = Canvas(16, 16)
        for y in range(top + 3, 13):
            frame.put(grid("RSSSWS" if y % 2 else "..PQQQ"), 5 - (y + 1) % 2, y)
        return frame.put(pad, 1, top).put(grid(".QQRRRRRSSS. PPQQQQQQQQRR"), 2, 13).outline()

    return {"idle": (100, [pose(7)]), "bounce": (50, [pose(top) for top in (10, 1, 2, 8, 5, 7)])}


def platform():
    def pose(glow):
        frame = Canvas(48, 16)
        for x in (7, 33):
            frame.put(grid("PQQQRRRS .tuuvvu. ..tuvu.. ..tuv... ...u....").swapped("uv", glow), x, 7)
        frame.shade(frame.box(1, 1, 46, 6), "des")
        frame[frame.box(1, 2, 46, 4) & (frame.x % 8 == 7)] = "d"
        for x in (1, 43):
            frame.put(grid("yycc oyyy okyy oyyy oyyy rooo"), x, 1)
        return frame.outline()

    return {"idle": (250, [pose("uv"), pose("vW")])}


def masonry(canvas, mask, ramp="PQRS"):
    """Fills a shape with courses of stone."""
    across, down = (canvas.x + canvas.y // 6 * 5) % 10, canvas.y % 6
    canvas[mask] = ramp[1]
    canvas[mask & (((down == 0) & (across > 2)) | ((across == 9) & (down < 3)))] = ramp[2]
    canvas[mask & ((down == 5) | (across == 0) | ~shifted(mask, 1, 0))] = ramp[0]
    canvas[mask & ~shifted(mask, -1, 1)] = ramp[3]


def gate():
    def pose(step):
        frame = Canvas(32, 48)
        door = frame.oval(15.5, 20, 9, 10) | frame.box(7, 20, 18, 28)
        masonry(frame, (frame.oval(15.5, 19, 15, 16) | frame.box(1, 19, 30, 29)) & ~door)
        for color, radius in (("r", 12), ("o", 8), ("y", 6 + step % 2), ("c", 3 + step % 2)):
            frame[door & (frame.oval(15.5, 22, radius, radius + 1) | (frame.y > 22) & (abs(frame.x - 15.5) < radius))] = color
        for x, y in ((10, 3), (20, 11), (13, 19), (22, 24), (9, 16)):
            frame.put(grid("c c"), x, 17 + (y - step * 7) % 28)
        frame.put(grid("..y.. .ycy. yccyy oycyo .ooo.").edged(), 12, 1)
        return frame.outline()

    return {"idle": (160, [pose(step) for step in range(4)])}


def beacon():
    def tower():
        frame = Canvas(48, 80)
        frame[frame.polygon((11, 38), (15, 31), (18, 32), (16, 39))] = "b"
        frame.shade(frame.polygon((15, 38), (29, 29), (32, 32), (23, 39)), "bde")
        frame.shade(frame.polygon((34, 38), (20, 28), (17, 31), (26, 39)), "bde")
        masonry(frame, frame.polygon((15, 47), (32, 47), (35, 72), (12, 72)))
        masonry(frame, frame.box(8, 70, 32, 5) | frame.box(3, 75, 42, 5))
        frame.shade(frame.oval(23.5, 38, 18, 10) & (frame.y > 38), "bde", dark=4)
        frame.shade(frame.box(4, 37, 40, 4), "ryc", dark=1)
        return frame.put(EMBER.swapped("royc", "1111"), 20, 54).outline()

    def lit(phase):
        frame = Canvas(48, 80)
        tongues = ((-9, 21, 7, 2), (9, 24, 7, 4), (0, 35, 12, 0))
        for color, size in (("r", 1), ("o", 0.88), ("y", 0.66), ("c", 0.4)):
            for x, height, width, lag in tongues:
                up = (38 - frame.y) / (size * (height + 2 * np.sin(phase + lag)))
                middle = 23.5 + x * size + 3 * up * np.sin(up * 5 - phase + lag)
                half = width * size * np.sin(np.pi * (0.28 + 0.72 * up.clip(0, 1))) ** 1.3
                frame[(up >= 0) & (up < 1) & (abs(frame.x - middle) < half)] = color
        return frame.put(tower()).put(EMBER, 20, 54)

    return {"unlit": (100, [tower()]), "lit": (90, [lit(step * np.pi / 3) for step in range(6)])}
