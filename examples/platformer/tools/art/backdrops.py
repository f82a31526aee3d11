"""Skies and parallax layers. Each theme's function gives its sky, then its far, middle and near layers."""

from random import Random

import numpy as np
import scenery
from canvas import Canvas, grid

W, H = 480, 270


def layer():
    return Canvas(W, H, wrap=True)


def bands(colors, edges):
    """A gradient whose bands meet in thinning lines."""
    sky = Canvas(W, H, colors[0])
    for color, edge in zip(colors[1:], edges):
        sky[np.isin(sky.y - edge, (-9, -5, -3, -2)) | (sky.y >= edge)] = color
    return sky


def wave(canvas, level, *terms):
    """A height for each column, from (amplitude, whole cycles, phase) terms, so that it tiles."""
    return level + sum(a * np.sin(canvas.x * 2 * np.pi * cycles / W + phase) for a, cycles, phase in terms)


def stars(sky, count, lowest, colors):
    random = Random(3)
    for i in range(count):
        x, y = random.randrange(W), int(random.random() ** 1.4 * lowest)
        sky.put(grid(".a. aba .a." if i % 11 == 0 else "ab"[i % 3 // 2]).swapped("ab", colors), x, y)


def cloud(sky, x, y, length, body, belly):
    mask = sky.oval(x, y, length * 0.62, 3)
    for dx, size in ((-0.3, 0.11), (-0.12, 0.18), (0.1, 0.14), (0.3, 0.09)):
        mask |= sky.oval(x + dx * length, y, size * length, size * length * 0.8)
    mask &= sky.y <= y + 1
    sky.shade(mask, belly + body + body, dark=3)


def mountains(canvas, peaks, rock, snow=None):
    random = Random(5)
    for x, top in peaks:
        def ridge(slope, jitter):
            return [(x + slope * d + random.uniform(-jitter, jitter), top + d) for d in range(12, H, 12)]

        left, right, spine = ridge(-1.25, 5), ridge(1.3, 5), ridge(-0.15, 8)
        body, lit = canvas.polygon(*left[::-1], (x, top), *right), canvas.polygon(*spine[::-1], (x, top), *right)
        canvas[body], canvas[lit] = rock
        if snow:
            cap = canvas.y < top + 26 + abs(canvas.x % 16 - 8) + abs(canvas.x % 40 - 20) * 0.5
            canvas[body & cap], canvas[lit & cap] = snow


def wooded(canvas, line, step, color, plant):
    random = Random(step)
    for x in range(0, W, step):
        x = (x + random.randrange(step)) % W
        plant(x, int(line[0, x]) + 3, random.random())
    canvas[canvas.y >= line] = color


def meadow():
    sky, far, mid, near = bands("23456y", (26, 58, 92, 124, 158)), layer(), layer(), layer()
    stars(sky, 26, 44, "46")
    sky[sky.oval(352, 122, 36) & (sky.y % 2 == 0)] = "y"
    sky[sky.oval(352, 122, 30)] = "y"
    sky[sky.oval(352, 122, 26)] = "c"
    for x, y, length, colors in ((80, 72, 90, "56"), (236, 44, 64, "45"), (430, 68, 76, "56"), (176, 100, 70, "6c"), (440, 108, 50, "6c")):
        cloud(sky, x, y, length, *colors)
    for x, y in ((290, 84), (302, 78), (311, 88)):
        sky.put(grid("22.22 ..2.."), x, y)
    mountains(far, ((70, 116), (160, 136), (430, 148), (262, 150), (345, 164)), "45")
    far[far.y > wave(far, 190, (6, 3, 0), (3, 7, 1))] = "4"
    line = wave(mid, 200, (10, 2, 1), (4, 5, 0))
    wooded(mid, line, 13, "3", lambda x, y, r: scenery.pine(mid, x, y, int(10 + r * r * 24), "33"))
    line = wave(near, 236, (7, 2, 4), (3, 6, 0))
    for x, height in ((40, 70), (92, 46), (268, 60), (400, 50)):
        scenery.tree(near, x, int(line[0, x]) + 2, height, "222", "222", "224")
    wooded(near, line, 16, "2", lambda x, y, r: scenery.foliage(near, x, y - 3, int(5 + r * 4), "222"))
    return sky, far, mid, near


def cavern(canvas, seed, roof, floor, pillars, body, rim):
    random = Random(seed)
    rock = (canvas.y < wave(canvas, roof, (8, 3, seed), (4, 8, 0))) | (canvas.y > wave(canvas, floor, (7, 2, seed), (3, 9, 0)))
    for x in range(0, W, 20):
        for base, way in ((roof - 12, 1), (floor + 12, -1)):
            at, half, length = x + random.randrange(16), random.randint(6, 13), way * (18 + random.random() ** 2 * 52)
            rock |= canvas.polygon((at - half, base), (at - half / 3, base + length * 0.6), (at, base + length), (at + half / 2, base + length * 0.5), (at + half, base))
    for x, half in pillars:
        waist = half + ((canvas.y - (roof + floor) / 2) / 17) ** 2 + 1.5 * np.sin(canvas.y // 4 + x)
        rock |= abs((canvas.x - x + W / 2) % W - W / 2) < waist
    canvas[rock] = body
    canvas[rock & ~np.roll(rock, -2, axis=1)] = rim


def cave():
    sky, far, mid, near = bands("ABtB", (50, 112, 190)), layer(), layer(), layer()
    stars(sky, 50, 220, "tu")
    cavern(far, 1, 66, 196, ((60, 8), (215, 5), (370, 11)), "A", "B")
    for x, height in ((140, 58), (300, 44), (450, 36)):
        scenery.cluster(mid, x, 226, height + 14, "23V" if height == 44 else "Btu")
    cavern(mid, 2, 34, 226, ((240, 12),), "N", "A")
    for x, height in ((70, 62), (104, 40), (380, 52)):
        scenery.toadstool(near, x, 258, height, "kkN", "123")
    cavern(near, 4, 6, 256, (), "k", "1")
    return sky, far, mid, near


def peak():
    sky, far, mid, near = bands("kNA34", (22, 84, 132, 166)), layer(), layer(), layer()
    hem = wave(sky, 74, (17, 1, 0.6), (8, 3, 2), (2, 9, 0))
    rays = wave(sky, 1, (0.25, 7, 0), (0.15, 31, 1), (0.1, 67, 0))
    for color, height in (("A", 46), ("B", 27), ("t", 16)):
        up = (hem - sky.y) / (height * rays)
        sky[(abs(up - 0.3) < 0.3) | (abs(up - 0.35) < 0.65) & (sky.x % 2 == 0)] = color
    sky[(abs(hem - 4 - sky.y) < 9 * (rays - 0.8)) & (sky.x % 2 == 0)] = "u"
    stars(sky, 110, 150, "CW")
    sky[sky.oval(392, 46, 19)] = "D"
    sky[sky.oval(392, 46, 19) & sky.oval(396, 43, 19)] = "W"
    for x, y, radius in ((388, 40, 4.2), (399, 52, 3.2), (401, 38, 2.2)):
        sky[sky.oval(x, y, radius)] = "D"
    mountains(far, ((300, 96), (90, 112), (190, 134), (410, 130)), "AB", "CD")
    far[far.y > wave(far, 180, (4, 4, 0), (2, 11, 1))] = "B"
    line = wave(mid, 212, (10, 2, 2), (4, 5, 0))
    wooded(mid, line, 11, "A", lambda x, y, r: scenery.pine(mid, x, y, int(14 + r * 20), "AA"))
    line = wave(near, 246, (7, 2, 0), (3, 5, 1))
    wooded(near, line, 60, "B", lambda x, y, r: scenery.pine(near, x, y, int(36 + r * 40), "NA", "BC"))
    return sky, far, mid, near
