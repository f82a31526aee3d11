"""The palette, a picture that is painted in its letters, and sprite sheets."""

import json
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

ART = Path(__file__).resolve().parents[2] / "assets" / "art"

# Each ramp runs from dark and cool to light and warm.
RAMPS = {
    "k123456w": "120f24 1f2038 30344f 464f6e 65718f 8f9bbd c3cfe2 f4f0dc",  # stone, steel, bone
    "89": "292c46 363b57",  # the quiet steps on either side of stone 2, for floors
    "abcdefg": "122230 18353d 204747 29574e 3a7558 62a06a a8d878",  # leaves
    "mnopqh": "2e2030 473641 5c484b 7a5f55 b08d68 f5c09a",  # wood, earth, skin
    "Rrsuty": "6e1f45 a82f4f e0485a b8683a f29e4a ffd866",  # cloth, bronze, fire
    "ABCDE": "16244a 1f3a6b 2f6296 45a0c0 5fe0e6",  # water
    "FGHIJKL": "2c3868 4a4680 75588f a86c96 d98a90 f5ab88 fcd49a",  # dawn
    "UVWX": "3d2466 6e3aa0 a868d8 e8a0c8",  # magic
}
PALETTE = {
    letter: ImageColor.getrgb(f"#{code}ff")
    for letters, codes in RAMPS.items()
    for letter, code in zip(letters, codes.split(), strict=True)
} | {".": (0, 0, 0, 0), "_": (12, 10, 32, 96)}  # nothing, and shadow
LETTERS = {color: letter for letter, color in PALETTE.items()}
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Canvas:
    """A picture. Painting returns it, so that calls chain; boxes include both corners."""

    def __init__(self, width, height, color="."):
        self.width, self.height = width, height
        self.image = Image.new("RGBA", (width, height), PALETTE[color])
        self.pen = ImageDraw.Draw(self.image)

    def points(self):
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def solid(self, x, y):
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.image.getpixel((x, y))[3] == 255

    def letter(self, x, y):
        return LETTERS[self.image.getpixel((x, y))]

    def dot(self, x, y, color):
        self.pen.point((x, y), PALETTE[color])
        return self

    def box(self, left, top, right, bottom, color):
        self.pen.rectangle((left, top, right, bottom), PALETTE[color])
        return self

    def oval(self, x, y, across, down, color):
        self.pen.ellipse((x - across, y - down, x + across, y + down), PALETTE[color])
        return self

    def line(self, points, color, width=1):
        self.pen.line(points, PALETTE[color], width)
        return self

    def polygon(self, points, color):
        self.pen.polygon(points, PALETTE[color])
        return self

    def put(self, other, x=0, y=0):
        self.image.alpha_composite(other.image, (x, y))
        return self

    def shade(self, color_at):
        """Paints every pixel for which `color_at(x, y)` gives a letter."""
        for x, y in self.points():
            if color := color_at(x, y):
                self.dot(x, y, color)
        return self

    def tint(self, color_at):
        """Like `shade`, but only over what is painted already."""
        return self.shade(lambda x, y: self.solid(x, y) and color_at(x, y))

    def outlined(self, color="k"):
        def touches(x, y):
            return any(self.solid(x + dx, y + dy) for dx, dy in SIDES) and color

        return Canvas(self.width, self.height).shade(touches).put(self)

    def grounded(self, y, across, down=2):
        """Outlined, and standing on a shadow at height `y`."""
        ground = Canvas(self.width, self.height)
        middle = self.width // 2
        ground.pen.ellipse((middle - across, y - down, middle + across - 1, y + down), PALETTE["_"])
        return ground.put(self.outlined())

    def turned(self, how):
        image = self.image.transpose(how)
        result = Canvas(*image.size)
        result.image.paste(image)
        return result

    def save(self, name):
        path = ART / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.image.save(path, optimize=True)


def grid(text, swap=("", "")):
    """A picture from rows of letters. `swap` replaces its first letters with its second."""
    rows = text.translate(str.maketrans(*swap)).split()
    picture = Canvas(max(map(len, rows)), len(rows))
    return picture.shade(lambda x, y: rows[y][x : x + 1])


def centered(picture, width, height):
    left, top = (width - picture.width) // 2, (height - picture.height) // 2
    return Canvas(width, height).put(picture, left, top)


def standing(picture, width, height, floor):
    """Centres a picture so that its last row lies just above `floor`."""
    return Canvas(width, height).put(picture, (width - picture.width) // 2, floor - picture.height)


def strip(frames):
    width = frames[0].width
    result = Canvas(width * len(frames), frames[0].height)
    for index, frame in enumerate(frames):
        result.put(frame, index * width)
    return result


def save_sheet(name, once=(), **clips):
    """Writes a PNG and Aseprite's JSON. A clip is (milliseconds a frame, frames)."""
    pictures, frames, tags = [], [], []
    for clip, (duration, members) in clips.items():
        first = len(frames)
        for picture in members:
            area = {"x": len(frames) * picture.width, "y": 0, "w": picture.width, "h": picture.height}
            frames.append({"frame": area, "duration": duration})
            pictures.append(picture)
        tag = {"name": clip, "from": first, "to": len(frames) - 1, "direction": "forward"}
        tags.append(tag | ({"repeat": "1"} if clip in once else {}))
    sheet = strip(pictures)
    sheet.save(name)
    size = {"w": sheet.width, "h": sheet.height}
    meta = json.dumps({"image": f"{name}.png", "size": size, "frameTags": tags})
    rows = ",\n  ".join(map(json.dumps, frames))
    (ART / f"{name}.json").write_text(f'{{"frames": [\n  {rows}\n ],\n "meta": {meta}\n}}\n')
