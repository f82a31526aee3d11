"""A picture of flat shapes, painted large and shrunk so that their edges are smooth."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

ART = Path(__file__).resolve().parents[1] / "assets" / "art"
FINE = 4

INK = "#2a1f33"
PAPER = "#fbefd5"
GOLD = "#ffc857"
RED = "#d8433b"
ORANGE = "#f08a3c"
WOOD = "#7a4b32"
JADE = "#3f9b7d"


class Canvas:
    def __init__(self, width: int, height: int, zoom: float = 1) -> None:
        self.size = (width, height)
        self.scale = FINE * zoom
        self.image = Image.new("RGBA", (width * FINE, height * FINE))
        self.pen = ImageDraw.Draw(self.image)

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self.scale for number in numbers]

    def oval(self, color: str, x: float, y: float, across: float, down: float) -> None:
        self.pen.ellipse(self._scaled(x - across, y - down, x + across, y + down), color)

    def box(self, color: str, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
        self.pen.rounded_rectangle(self._scaled(x, y, x + width, y + height), radius * self.scale, color)

    def shape(self, color: str, *points: float) -> None:
        self.pen.polygon(self._scaled(*points), color)

    def line(self, color: str, width: float, *points: float) -> None:
        self.pen.line(self._scaled(*points), color, round(width * self.scale), "curve")
        for x, y in (points[:2], points[-2:]):
            self.oval(color, x, y, width / 2, width / 2)

    def done(self, outline: bool = True) -> Image.Image:
        image = self.image
        if outline:
            image = Image.new("RGBA", self.image.size, INK)
            spread = self.image.getchannel("A").filter(ImageFilter.GaussianBlur(FINE))
            image.putalpha(spread.point(lambda alpha: 255 * (alpha > 16)))
            image.alpha_composite(self.image)
        return image.resize(self.size, Image.Resampling.BOX)


def save(name: str, *frames: Image.Image) -> None:
    """Writes the frames side by side."""
    width, height = frames[0].size
    sheet = Image.new("RGBA", (width * len(frames), height))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index * width, 0))
    ART.mkdir(parents=True, exist_ok=True)
    sheet.save(ART / f"{name}.png", optimize=True)
