"""The palette, and a picture whose pixels are the palette's letters. Light comes from the upper right."""

import numpy as np
from PIL import Image, ImageDraw

# Each ramp runs from a cool shadow to a warm light.
PALETTE = {
    "k": "1d1430",
    "1": "2b2147", "2": "45305e", "3": "6b4478", "4": "a85a82", "5": "e0808a", "6": "f7ad8a",  # dusk
    "m": "7a2d3f", "r": "bf4a35", "o": "ee7f38", "y": "ffc857", "c": "fff4dc",  # fire
    "a": "3a2438", "b": "573442", "d": "84504a", "e": "b87c54", "s": "e8c39e",  # earth
    "f": "1f4048", "g": "2f6650", "h": "5a9450", "i": "a8c65a",  # leaf
    "N": "171c42", "A": "222f5e", "B": "324a82", "C": "5578b4", "D": "9dbde6", "W": "eef6ff",  # ice
    "t": "1f6479", "u": "35aaa8", "v": "8af0dc",  # crystal
    "P": "3d3a5c", "Q": "5c587e", "R": "8a83a6", "S": "c0b6cc",  # stone
    "V": "8a55c8", "X": "cf94f2",  # amethyst
}  # fmt: skip
CLEAR = "."


def shifted(mask, dx, dy):
    """The mask moved right and down, with nothing coming in at the edges."""
    pad = max(abs(dx), abs(dy))
    h, w = mask.shape
    return np.pad(mask, pad)[pad - dy : pad - dy + h, pad - dx : pad - dx + w]


class Canvas:
    """Shapes are boolean masks: `canvas[mask] = "o"` paints one. With `wrap`, they tile sideways."""

    def __init__(self, w, h, color=CLEAR, wrap=False):
        self.w, self.h = w, h
        self.px = np.full((h, w), color)
        self.y, self.x = np.mgrid[:h, :w]
        self.copies = (-w, 0, w) if wrap else (0,)

    def __setitem__(self, where, color):
        self.px[where] = color

    @property
    def solid(self):
        return self.px != CLEAR

    def oval(self, cx, cy, rx, ry=None):
        rows = ((self.y - cy) / (ry or rx)) ** 2
        return np.any([((self.x - cx - dx) / rx) ** 2 + rows < 1 for dx in self.copies], axis=0)

    def polygon(self, *points):
        image = Image.new("1", (self.w, self.h))
        for dx in self.copies:
            ImageDraw.Draw(image).polygon([(round(x) + dx, round(y)) for x, y in points], fill=1)
        return np.array(image)

    def box(self, x, y, w, h):
        return self.polygon((x, y), (x + w - 1, y), (x + w - 1, y + h - 1), (x, y + h - 1))

    def shade(self, mask, ramp, lit=1, dark=2):
        """Paints a shape in a ramp of shadow, body and light."""
        self[mask] = ramp[1]
        self[mask & ~shifted(mask, dark // 2, -dark)] = ramp[0]
        self[mask & ~shifted(mask, -1, lit)] = ramp[2]

    def put(self, other, x=0, y=0):
        ys, xs = np.nonzero(other.solid)
        for dx in self.copies:
            tx, ty = xs + x + dx, ys + y
            inside = (tx >= 0) & (tx < self.w) & (ty >= 0) & (ty < self.h)
            self.px[ty[inside], tx[inside]] = other.px[ys[inside], xs[inside]]
        return self

    def outline(self, color="k"):
        solid = self.solid
        near = np.any([shifted(solid, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))], axis=0)
        self[near & ~solid] = color
        return self

    def edged(self, color="k"):
        """A copy that is a pixel larger all round, with an outline."""
        return Canvas(self.w + 2, self.h + 2).put(self, 1, 1).outline(color)

    def standing(self, w=16, h=16):
        """A copy at the bottom centre of a frame."""
        return Canvas(w, h).put(self, (w - self.w) // 2, h - self.h)

    def centered(self, w=16, h=16):
        return Canvas(w, h).put(self, (w - self.w) // 2, (h - self.h) // 2)

    def swapped(self, old, new):
        return from_array(np.char.translate(self.px, str.maketrans(old, new)))

    def mirrored(self):
        return from_array(self.px[:, ::-1])

    def upside_down(self):
        return from_array(self.px[::-1])

    def image(self):
        rgba = np.zeros((self.h, self.w, 4), np.uint8)
        for letter in np.unique(self.px[self.solid]):
            rgba[self.px == letter] = (*bytes.fromhex(PALETTE[letter]), 255)
        return Image.fromarray(rgba)


def from_array(px):
    canvas = Canvas(px.shape[1], px.shape[0])
    canvas.px[:] = px
    return canvas


def grid(text):
    """A picture from rows of palette letters with white space between them. Short rows end clear."""
    rows = text.split()
    width = max(map(len, rows))
    return from_array(np.array([list(row.ljust(width, CLEAR)) for row in rows]))
