"""Trees, crystals and rocks, painted on both the tile sheets and the backdrops."""

from canvas import grid, shifted

LEAF = grid("h.h .h.")


def foliage(canvas, x, y, radius, ramp):
    """A clump of leaves with a scalloped edge."""
    mask = canvas.oval(x, y, radius * 0.85, radius * 0.7)
    for dx, dy in ((-7, 1), (-5, -4), (0, -5), (5, -4), (7, 1), (4, 5), (-1, 5), (-5, 4)):
        mask |= canvas.oval(x + dx * radius / 10, y + dy * radius / 10, radius * 0.38)
    canvas.shade(mask, ramp, lit=max(1, radius // 4), dark=max(2, radius // 2))
    if radius > 8:
        for dx, dy, tone in ((1, -3, 2), (5, -1, 2), (-4, -1, 2), (-2, 3, 0), (3, 3, 0)):
            canvas.put(LEAF.swapped("h", ramp[tone]), x + dx * radius // 12, y + dy * radius // 12)


def tree(canvas, x, foot, height, bark, under, over):
    def at(dx, up):
        return round(x + dx * height), round(foot - up * height)

    trunk = canvas.polygon(at(-0.14, 0), at(-0.06, 0.08), at(-0.04, 0.3), at(-0.22, 0.52), at(0, 0.4),
                           at(0.2, 0.55), at(0.06, 0.3), at(0.06, 0.08), at(0.13, 0))  # fmt: skip
    canvas.shade(trunk, bark, dark=4)
    for dx, up, size, ramp in ((0, 0.56, 0.2, under), (-0.27, 0.52, 0.18, under), (0.28, 0.53, 0.17, over),
                               (-0.17, 0.72, 0.2, over), (0.06, 0.79, 0.21, over), (0.19, 0.67, 0.18, over)):  # fmt: skip
        foliage(canvas, *at(dx, up), round(size * height), ramp)


def pine(canvas, x, foot, height, needles, snow=None, bark=None):
    canvas[canvas.box(x - height // 24, foot - height // 4, height // 12 + 1, height // 4 + 1)] = bark or needles[0]
    for tier in range(5):
        hem = foot - height * (0.13 + 0.165 * tier)
        half, top = height * (0.33 - 0.055 * tier), max(foot - height, hem - height * 0.34)
        bough = canvas.polygon((x, top), (x + half, hem - 1), (x + half / 2, hem + 1), (x, hem),
                               (x - half / 2, hem + 1), (x - half, hem - 1))  # fmt: skip
        canvas[bough] = needles[0]
        canvas[bough & shifted(bough, 3, -1)] = needles[1]
        if snow:
            drift = bough & (canvas.y < hem - height * 0.07 + (canvas.x // 3) % 2)
            canvas[drift] = snow[0]
            canvas[drift & shifted(bough, round(half * 0.6), 0)] = snow[1]


def crystal(canvas, x, foot, height, lean, ramp):
    half, tip = max(2, height / 7), (x + lean, foot - height)
    neck, shoulder = x + lean * 0.8, foot - height + half * 1.6
    canvas[canvas.polygon((x - half * 0.7, foot), (neck - half, shoulder), tip, (neck + half, shoulder), (x + half * 0.7, foot))] = ramp[0]
    canvas[canvas.polygon((x, foot), (neck - half * 0.2, shoulder + 1), tip, (neck + half, shoulder), (x + half * 0.7, foot))] = ramp[1]
    canvas[canvas.polygon((neck, shoulder + 1), tip, (neck + half, shoulder))] = ramp[2]
    canvas[canvas.polygon((neck, shoulder), (x + lean * 0.35, foot - height * 0.35))] = ramp[2]


def cluster(canvas, x, foot, height, ramp):
    for dx, size, lean in ((0, 1, 0.04), (-0.12, 0.6, -0.16), (0.12, 0.5, 0.17), (-0.03, 0.28, -0.04)):
        crystal(canvas, x + dx * height, foot, size * height, lean * height, ramp)


def toadstool(canvas, x, foot, height, stalk, cap):
    brim = foot - height * 0.58
    stem = canvas.polygon((x - height / 7, foot), (x - height / 11, foot - height / 5), (x - height / 16, brim),
                          (x + height / 12, brim), (x + height / 14, foot - height / 5), (x + height / 8, foot))  # fmt: skip
    canvas.shade(stem, stalk, dark=6)
    canvas[canvas.oval(x, brim, height * 0.44, height * 0.09)] = stalk[0]
    dome = canvas.oval(x, brim, height * 0.48, height * 0.39) & (canvas.y <= brim)
    canvas.shade(dome, cap, lit=2, dark=4)
    for dx, up, size in ((-0.26, 0.14, 0.06), (0, 0.26, 0.08), (0.26, 0.15, 0.07), (0.02, 0.09, 0.04)):
        canvas[canvas.oval(x + dx * height, brim - up * height, size * height, size * height * 0.7)] = cap[2]
