"""The logo, icons, nine-slice frames and particles."""

import numpy as np
from canvas import Canvas, from_array, grid, shifted
from creatures import EYES, HEAD
from PIL import Image
from props import EMBER
from scipy import ndimage

LETTERS = {
    "E": "cccccccc .cc...cc .cc..... .cc..c.. .ccccc.. .cc..c.. .cc..... .cc...cc cccccccc",
    "M": "ccc.....ccc .ccc...ccc. .cccc.cccc. .cc.ccc.cc. .cc..c..cc. .cc.....cc. .cc.....cc. .cc.....cc. cccc...cccc",
    "B": "ccccccc. .cc...cc .cc...cc .cc...cc .cccccc. .cc...cc .cc...cc .cc...cc ccccccc.",
    "R": "ccccccc.. .cc...cc. .cc...cc. .cc...cc. .cccccc.. .cc.cc... .cc..cc.. .cc...cc. cccc..ccc",
    "T": "cccccccc c..cc..c ...cc... ...cc... ...cc... ...cc... ...cc... ...cc... ..cccc..",
    "A": "...ccc... ..ccccc.. .cc...cc. .cc...cc. .cc...cc. .ccccccc. .cc...cc. .cc...cc. ccc...ccc",
    "I": "cccc .cc. .cc. .cc. .cc. .cc. .cc. .cc. cccc",
    "L": "cccc.... .cc..... .cc..... .cc..... .cc..... .cc..... .cc..... .cc...cc cccccccc",
}
HEART = grid("""
    .rrr...r55.
    rr55r.rr5c5
    rrrrrrrrr55
    mrrrrrrrrr5
    mrrrrrrrrrr
    .mrrrrrrrr.
    ..mrrrrrr..
    ...mrrrr...
    ....mrr....
    .....m.....
""")
CLOCK = grid("""
    ....yyy....
    ...oyyyy...
    ..occcccy..
    .occckcccy.
    occcckccccy
    occcckccccy
    osccckkkccy
    osccccccccy
    .osscccccy.
    ..ossscco..
    ...ooooo...
""")


def word(text, scale, ramp, side):
    letters = np.hstack([np.pad(grid(LETTERS[letter]).solid, ((1, 2), (1, 0))) for letter in text])
    large = np.pad(letters.repeat(scale, 0).repeat(scale, 1), ((0, 0), (0, scale)))
    face = ndimage.gaussian_filter(large.astype(float), scale * 0.4) > 0.47
    canvas = Canvas(face.shape[1], face.shape[0])
    for drop in (1, 2, 3):
        canvas[shifted(face, 0, drop)] = side
    for band, color in enumerate(ramp):
        canvas[face & (canvas.y + 1.5 * np.sin(canvas.x / 4) >= scale * (band * 9 / len(ramp) + 1) - 2)] = color
    canvas[face & ~shifted(face, -1, 1)] = "c"
    return canvas.outline().outline()


def logo():
    canvas = Canvas(240, 88)
    upper, lower = word("EMBER", 4, "yyor", "m"), word("TRAIL", 3, "ccs", "d")
    canvas.put(upper, (240 - upper.w) // 2, 2).put(lower, (240 - lower.w) // 2, 48)
    trail = Canvas(50, 20).put(grid("oo..yy..ccc oo..yy..ccc").edged(), 12, 10).put(EMBER.edged(), 28, 3)
    return canvas.put(trail, 10, 54).put(trail.mirrored(), 180, 54)


def icons():
    face = from_array(HEAD.px).put(EYES["open"], 5, 5)
    pictures = {"ember": EMBER, "heart": HEART, "heart_empty": HEART.swapped("mr5c", "1233"), "clock": CLOCK, "fox": face}
    return {name: picture.edged().centered() for name, picture in pictures.items()}


def button(ramp, rim):
    canvas = Canvas(16, 16)
    canvas[canvas.box(2, 1, 12, 14) | canvas.box(1, 2, 14, 12)] = rim
    canvas[2:14, 2:14] = ramp[1]
    canvas[2, 2:14], canvas[12:14, 2:14] = ramp[2], ramp[0]
    return canvas.outline()


def panel():
    canvas = Canvas(24, 24)
    for inset, color in enumerate("edk1", 1):
        canvas[inset:-inset, inset:-inset] = color
    corner = Canvas(24, 24).put(grid(".kkkkkk kcyyyyk kyooork kyokkkk kyok... kyrk... kkkk..."))
    for turned in (corner, corner.mirrored()):
        canvas.put(turned).put(turned.upside_down())
    return canvas.outline()


def white(alpha):
    rgba = np.full((*alpha.shape, 4), 255, np.uint8)
    rgba[..., 3] = alpha * 255
    return Image.fromarray(rgba)


def particles():
    y, x = np.mgrid[:64, :64]
    falloff = np.ceil((1 - np.hypot(x - 31.5, y - 31.5) / 32).clip(0) * 7) / 7
    return {
        "glow": white(falloff**2),
        "spark": white(grid("..c.. ..c.. ccccc ..c.. ..c..").solid),
        "puff": white(Canvas(8, 8).oval(3.5, 3.5, 4)),
    }
