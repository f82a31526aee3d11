"""The things that move on the spot: the bell, the gate and the brazier."""

from math import cos, sin, tau

from canvas import Canvas, grid, save_sheet
from props import IVY, block

# The bell's half width, row by row from its crown.
PROFILE = [2, 2, 2, 5, 7, 8, 9, 9, 10, 10, 10, 10, 10, 10, 10, 11, 11, 11, 11, 12, 12, 13, 14, 15, 15, 15]


def bronze(angle=0.0):
    """The bell alone, swung about the point 32, 16."""

    def color_at(x, y):
        x, y = x - 31.5, y - 16
        across, down = x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)
        row = round(down)
        if 0 <= row < len(PROFILE) and abs(across) < PROFILE[row]:
            light = int("2344332222111001"[int((across / PROFILE[row] + 1) * 8)])
            cross = abs(across) < 1 and 10 <= row <= 17 or abs(across) < 3 and row in (12, 13)
            light += (row in (8, 23)) - (row in (7, 20, 22, 25)) - 2 * cross
            return "RRutyww"[max(0, light + 1)]
        if (across - angle * 16) ** 2 + (down - 27) ** 2 < 7:
            return "u"

    return Canvas(64, 64).shade(color_at).outlined()


def bell(angle):
    frame = Canvas(64, 64)
    for left in (5, 52):
        for top in range(14, 54, 8):
            block(frame, left, top, left + 6, top + 7)
        block(frame, left - 1, 54, left + 8, 60)
    frame.box(3, 11, 60, 15, "o").box(3, 13, 60, 13, "p").box(3, 11, 60, 11, "m").box(3, 15, 60, 15, "n")
    roof = Canvas(64, 64).polygon([(1, 10), (9, 2), (54, 2), (62, 10)], "B")
    roof.tint(lambda x, y: "A" if y % 3 == 1 or (x + y // 3 * 3) % 6 == 0 else y % 3 == 2 and "C")
    frame.put(roof).box(8, 1, 55, 1, "5").box(28, 12, 35, 15, "3").box(28, 12, 35, 12, "5")
    frame.put(grid(IVY), 4, 44).put(grid(IVY), 5, 36).put(grid(IVY), 55, 19)
    return frame.grounded(58, 30, 4).put(bronze(angle))


def gate(opened):
    """The two leaves slide `opened` pixels behind the pillars."""
    frame = Canvas(64, 48)
    for side in (-1, 1):
        edge = 32 + side * opened - (side < 0)
        for bar in range(4):
            x, top = edge + side * (1 + bar * 4), 12 + bar * 2
            frame.box(x, top, x, 44, "5").put(grid(".y. tyu"), x - 1, top - 2)
        for y in (23, 39):
            frame.line([(edge, y), (edge + side * 16, y)], "4")
        frame.line([(edge + side, 31), (edge + side, 32)], "t", 3)
    frame.box(0, 0, 14, 47, ".").box(49, 0, 63, 47, ".")
    for left in (1, 48):
        for course, top in enumerate(range(15, 46, 6)):
            block(frame, left + 1, top, left + 13, min(top + 5, 46))
            frame.box(left + 5 + course % 2 * 4, top, left + 5 + course % 2 * 4, min(top + 5, 46), "3")
        block(frame, left, 11, left + 14, 15)
        frame.put(grid("...3... .34443. 3444332 .tywyt. .tywyt. .utytu. .33322. ..332.."), left + 4, 3)
    return frame.put(grid(IVY), 2, 35).put(grid(IVY), 57, 16).outlined()


BOWL = """
    455555544443
    .3tuuttuut2.
    .3443333322.
    ..33333222..
    ....3321....
    .....43.....
    .....43.....
    ....5443....
    .....43.....
    .....43.....
    .....43.....
    ....4433....
    ..45544332..
    ..33332222..
"""


def brazier(phase):
    def flame(x, y):
        rise = (15.5 - y) / 13
        if 0 < rise < 1:
            sway = sin(rise * 6 - phase) * rise * 2
            half = 5 * (1 - rise**1.5) * min(1, 0.75 + rise * 2) + 0.6 * sin(rise * 11 - phase * 2)
            heat = half - abs(x - 7.5 - sway)
            return heat > 0 and "styww"[min(4, int(heat * 0.95))]

    frame = Canvas(16, 32).put(grid(BOWL), 2, 16).grounded(29, 6).shade(flame)
    return frame.dot(round(10 + 2 * sin(phase)), round(6 - phase), "t")


def export():
    swings = [bell(0.3 * sin(step * tau / 8)) for step in range(8)]
    save_sheet("bell", still=(100, swings[:1]), ring=(110, swings))
    save_sheet(
        "gate",
        once=["opening"],
        shut=(100, [gate(0)]),
        opening=(100, map(gate, (1, 3, 6, 9, 12, 14))),
        open=(100, [gate(14)]),
    )
    save_sheet("brazier", burn=(100, [brazier(step * tau / 6) for step in range(6)]))
