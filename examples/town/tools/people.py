"""The villagers and the fox: a sheet and a portrait of each."""

import json
from collections.abc import Callable

from canvas import ART, GOLD, INK, JADE, ORANGE, PAPER, RED, WOOD, Canvas, save

SKIN = "#f2c49b"
WIDTH, HEIGHT = 80, 104
# How far the body is lowered and the feet are parted: two frames at rest, and four of a walk.
POSES = [(0, 0), (1.5, 0), (0, 7), (2, 0), (0, -7), (2, 0)]


def villager(c: Canvas, bob: float, stride: float, robe: str, hair: str) -> None:
    c.line(INK, 8, 35, 82, 34 - stride, 96)
    c.line(INK, 8, 45, 82, 46 + stride, 96)
    c.shape(robe, 29, 54 + bob, 51, 54 + bob, 57, 87, 23, 87)
    c.line(PAPER, 2, 38, 56 + bob, 47, 64 + bob, 48, 85)
    for side in (-1, 1):
        hand = 40 + side * 19 + stride / 3
        c.line(robe, 8, 40 + side * 11, 59 + bob, hand, 73 + bob)
        c.oval(SKIN, hand, 77 + bob, 3.5, 3.5)
    c.oval(hair, 40, 34 + bob, 20, 19)
    c.oval(SKIN, 41, 40 + bob, 17, 15)
    c.oval(hair, 38, 26 + bob, 16, 8)
    for x in (36, 49):
        c.oval("#f09a88", x + (x - 42) * 0.6, 46 + bob, 3, 2)
        c.oval(INK, x, 40 + bob, 1.9, 2.6)
    c.line("#a8503f", 1.3, 39.5, 47.5 + bob, 42.5, 49 + bob, 45.5, 47.5 + bob)


def hero(c: Canvas, bob: float, stride: float) -> None:
    villager(c, bob, stride, "#3f7fd0", INK)
    c.shape("#e8c983", 40, 5 + bob, 73, 31 + bob, 7, 31 + bob)
    c.shape("#d2ac62", 40, 5 + bob, 73, 31 + bob, 52, 31 + bob)


def mai(c: Canvas, bob: float, stride: float) -> None:
    c.oval("#d9d6e3", 34, 14 + bob, 9, 8)
    villager(c, bob, stride, "#8a5bb0", "#d9d6e3")
    c.line(GOLD, 2, 23, 17 + bob, 45, 9 + bob)
    c.line(WOOD, 3, 62, 72 + bob, 64, 98)


def tam(c: Canvas, bob: float, stride: float) -> None:
    villager(c, bob, stride, RED, "#4a2c25")
    c.box(PAPER, 31, 66 + bob, 18, 19, 3)
    c.box(PAPER, 21, 21 + bob, 38, 7, 3)


def binh(c: Canvas, bob: float, stride: float) -> None:
    villager(c, bob, stride, JADE, "#55505f")
    c.box("#27584b", 22, 13 + bob, 36, 14, 6)
    c.shape("#d9d6e3", 37, 52 + bob, 48, 52 + bob, 43, 64 + bob)


def fox(c: Canvas, bob: float, stride: float) -> None:
    c.oval(ORANGE, 15, 70 - bob, 11, 21)
    c.oval(PAPER, 14, 55 - bob, 7, 8)
    c.line("#7d3a22", 7, 35, 84, 33 - stride, 96)
    c.line("#7d3a22", 7, 47, 84, 49 + stride, 96)
    c.oval(ORANGE, 40, 74 + bob, 17, 17)
    c.oval(PAPER, 43, 73 + bob, 9, 13)
    for x, tip in ((30, 23), (54, 61)):
        c.shape(ORANGE, x - 9, 36 + bob, tip, 11 + bob, x + 9, 36 + bob)
        c.shape("#7d3a22", x - 3, 31 + bob, tip + (x - tip) * 0.2, 18 + bob, x + 3, 31 + bob)
    c.oval(ORANGE, 42, 42 + bob, 21, 16)
    c.shape(PAPER, 17, 44 + bob, 43, 49 + bob, 67, 44 + bob, 54, 56 + bob, 43, 60 + bob, 31, 56 + bob)
    c.line(INK, 2, 31, 39 + bob, 37, 42 + bob)
    c.line(INK, 2, 54, 39 + bob, 48, 42 + bob)
    c.oval(INK, 43, 51 + bob, 3, 2.2)


def export_one(paint: Callable[[Canvas, float, float], None]) -> None:
    name = paint.__name__
    frames = [Canvas(WIDTH, HEIGHT) for _ in POSES]
    for frame, pose in zip(frames, POSES, strict=True):
        paint(frame, *pose)
    save(name, *(frame.done() for frame in frames))
    sheet = {
        "frames": [
            {"frame": {"x": WIDTH * index, "y": 0, "w": WIDTH, "h": HEIGHT}, "duration": 500 if index < 2 else 110}
            for index in range(len(POSES))
        ],
        "meta": {
            "image": f"{name}.png",
            "frameTags": [{"name": "idle", "from": 0, "to": 1}, {"name": "walk", "from": 2, "to": 5}],
        },
    }
    (ART / f"{name}.json").write_text(json.dumps(sheet) + "\n")
    portrait = Canvas(240, 240, zoom=3)
    paint(portrait, 0, 0)
    save(f"{name}_portrait", portrait.done())


def export() -> None:
    for paint in (hero, mai, tam, binh, fox):
        export_one(paint)
