"""A plucked string, a few effects made of it, and a tune on five notes."""

import math
from pathlib import Path

import soundfile  # type: ignore[import-untyped]

AUDIO = Path(__file__).resolve().parents[1] / "assets" / "audio"
RATE = 22050
BEAT = 0.36
# Semitones above D4, one for each beat. A dot lets the last note ring.
MELODY = """
    7 9 12 . 9 7 5 .  2 5 7 9 7 . . .  12 14 17 . 14 12 9 .  7 9 5 2 0 . . .
    5 . 7 9 12 . 9 .  14 12 9 7 9 . . .  7 5 2 . 5 7 9 12  7 . 2 . 0 . . .
"""
BASS = [-12, -5, -7, -12, -7, -3, -10, -12]


def pluck(track: list[float], start: float, semitones: float, level: float, decay: float) -> None:
    """Adds a note. What rings past the end comes round to the start, so that a tune loops."""
    step = math.tau * 293.66 * 2 ** (semitones / 12) / RATE
    for index in range(round(6 / decay * RATE)):
        time = index / RATE
        tone = sum(math.sin(step * index * n) * math.exp(-decay * n * time) / n for n in (1, 2, 3, 4))
        track[(round(start * RATE) + index) % len(track)] += tone * level * min(1, time / 0.003)


def effect(name: str, notes: list[float], gap: float, decay: float) -> None:
    track = [0.0] * round((gap * len(notes) + 6 / decay) * RATE)
    for index, note in enumerate(notes):
        pluck(track, index * gap, note, 0.25, decay)
    soundfile.write(AUDIO / f"{name}.wav", track, RATE)


def export() -> None:
    AUDIO.mkdir(parents=True, exist_ok=True)
    effect("move", [19], 0, 70)
    effect("accept", [12, 19], 0.05, 35)
    effect("hit", [-12, -17, -23], 0.02, 24)
    effect("gift", [12, 17, 21, 24], 0.07, 12)
    notes = MELODY.split()
    track = [0.0] * round(len(notes) * BEAT * RATE)
    for index, note in enumerate(notes):
        if note != ".":
            pluck(track, index * BEAT, int(note), 0.16, 3)
        if index % 4 == 0:
            pluck(track, index * BEAT, BASS[index // 8], 0.12, 2)
    soundfile.write(AUDIO / "night.ogg", track, RATE)
