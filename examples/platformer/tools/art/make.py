"""Draws everything in assets/art. Needs pillow, numpy and scipy: `python examples/platformer/tools/art/make.py`."""

import json
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import backdrops
import creatures
import interface
import numpy as np
import props
import tiles
from canvas import Canvas
from PIL import Image

ART = Path(__file__).resolve().parents[2] / "assets" / "art"
PLAYED_ONCE = {"collect", "bounce"}


def save(name, canvas):
    canvas.image().save(ART / f"{name}.png", optimize=True)


def save_normals(name: str, canvas: Canvas) -> None:
    """Takes each tile's light pixels to stand out, and writes the slopes of that relief."""
    pixels = np.asarray(canvas.image(), float)
    rows, columns = canvas.h // 16, canvas.w // 16
    relief = (pixels[..., :3].mean(axis=2) * pixels[..., 3] / 255).reshape(rows, 16, columns, 16)
    relief[5:] = 0  # the decoration, which does not repeat
    down, right = (np.roll(relief, 1, axis) - np.roll(relief, -1, axis) for axis in (1, 3))
    normals = np.stack([right, -down, np.full_like(relief, 56)], axis=-1).reshape(canvas.h, canvas.w, 3)
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    Image.fromarray((128 + 127 * normals).round().astype(np.uint8)).save(ART / f"{name}.normal.png", optimize=True)


def strip(pictures):
    canvas = Canvas(pictures[0].w * len(pictures), pictures[0].h)
    for i, picture in enumerate(pictures):
        canvas.put(picture, i * picture.w)
    return canvas


def save_sheet(name, clips):
    """Writes a strip of frames, and JSON in the form that Aseprite exports."""
    pictures, frames, tags = [], [], []
    for clip, (duration, poses) in clips.items():
        tag = {"name": clip, "from": len(frames), "to": len(frames) + len(poses) - 1, "direction": "forward"}
        tags.append(tag | {"repeat": "1"} if clip in PLAYED_ONCE else tag)
        for pose in poses:
            size = {"w": pose.w, "h": pose.h}
            frames.append({
                "filename": f"{name} {len(frames)}",
                "frame": {"x": len(frames) * pose.w, "y": 0} | size,
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0} | size,
                "sourceSize": size,
                "duration": duration,
            })  # fmt: skip
        pictures += poses
    sheet = strip(pictures)
    save(name, sheet)
    meta = {"image": f"{name}.png", "size": {"w": sheet.w, "h": sheet.h}, "frameTags": tags}
    (ART / f"{name}.json").write_text(json.dumps({"frames": frames, "meta": meta}, indent=1) + "\n")


def main():
    ART.mkdir(parents=True, exist_ok=True)
    for draw in (creatures.fox, creatures.beetle, creatures.bat, props.ember, props.checkpoint,
                 props.spring, props.platform, props.gate, props.beacon):  # fmt: skip
        save_sheet(draw.__name__, draw())
    for draw in (backdrops.meadow, backdrops.cave, backdrops.peak):
        theme = draw.__name__
        save(f"{theme}_tiles", tiles.sheet(theme))
        for name, picture in zip(("sky", "far", "mid", "near"), draw()):
            save(f"{theme}_{name}", picture)
    save_normals("cave_tiles", tiles.sheet("cave"))
    icons = interface.icons()
    save("icons", strip(list(icons.values())))
    for name, icon in icons.items():
        save(f"icon_{name}", icon)
    save("logo", interface.logo())
    save("panel", interface.panel())
    save("button", interface.button("123", "3"))
    save("button_focused", interface.button("mro", "y"))
    save("button_pressed", interface.button("mma", "o"))
    for name, image in interface.particles().items():
        image.save(ART / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
