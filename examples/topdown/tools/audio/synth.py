"""Instruments. Each takes a pitch in hertz and a length in seconds, and gives samples."""

from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

AUDIO = Path(__file__).resolve().parents[2] / "assets" / "audio"
RATE = 24000


def hertz(name):
    """The pitch of a note such as A4, Bb3 or C#5."""
    semitone = "C D EF G A B".index(name[0]) + name.count("#") - name.count("b")
    return 440 * 2 ** (int(name[-1]) - 4 + (semitone - 9) / 12)


def clock(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def fade(samples, attack=0.002, release=0.02):
    time = np.arange(len(samples)) / RATE
    return samples * np.minimum(1, time / attack) * np.minimum(1, time[::-1] / release)


def tone(pitches, partials):
    """Adds harmonics over a pitch for each sample, leaving out those that would alias."""
    phase = 2 * np.pi * np.cumsum(pitches) / RATE
    return sum(
        level * np.sin(number * phase)
        for number, level in enumerate(partials, 1)
        if number * pitches.max() < RATE * 0.45
    )


def noise(seconds, low, high, seed=0):
    white = np.random.default_rng(seed).standard_normal(round(seconds * RATE))
    band = signal.sosfilt(signal.butter(2, (low, high), "band", fs=RATE, output="sos"), white)
    return band / np.abs(band).max()


def decay(samples, speed):
    return fade(samples * np.exp(-speed * np.arange(len(samples)) / RATE))


def sweep(start, end, seconds, partials=(1,)):
    return tone(np.geomspace(start, end, round(seconds * RATE)), partials)


def vibrato(pitch, seconds, depth):
    time = clock(seconds)
    return pitch * (1 + depth * np.minimum(1, time * 2.5) * np.sin(2 * np.pi * 5.3 * time))


def struck(pitch, seconds, modes):
    """A sum of modes, each a ratio to the pitch, a level and a speed of decay."""
    time = clock(seconds)
    ringing = sum(
        level * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-speed * time)
        for ratio, level, speed in modes
        if pitch * ratio < RATE * 0.45
    )
    return fade(ringing, release=seconds / 4)


def flute(pitch, seconds):
    return fade(tone(vibrato(pitch, seconds + 0.06, 0.005), (1, 0.3, 0.16, 0.04)), 0.04, 0.12)


def horn(pitch, seconds):
    partials = [(1 if number % 2 else 0.55) / number**1.15 for number in range(1, 11)]
    return fade(tone(vibrato(pitch, seconds, 0.007), partials), 0.012, 0.05)


def strings(pitch, seconds):
    partials = [1 / number**1.6 for number in range(1, 8)]
    players = (tone(vibrato(pitch * tuning, seconds + 0.3, 0.002), partials) for tuning in (0.997, 1.003))
    return fade(sum(players) / 2, 0.3, 0.45)


def harp(pitch, seconds):
    return struck(pitch, seconds + 0.6, [(n, 1 / n**1.6, 2 + n * 1.8) for n in range(1, 8)])


def celesta(pitch, seconds):
    return struck(pitch, seconds + 0.6, [(1, 1, 3), (2, 0.25, 5), (4, 0.22, 11)])


def bass(pitch, seconds):
    return struck(pitch, seconds, [(n, 1 / n**1.2, 0.7 + n * 0.9) for n in range(1, 9)])


def church_bell(pitch, seconds):
    """Hum, prime, minor third, fifth and nominal; the close pairs beat, as a cast bell's do."""
    return struck(
        pitch,
        seconds,
        [
            (0.5, 0.6, 0.55),
            (0.504, 0.25, 0.6),
            (1, 0.8, 0.8),
            (1.006, 0.3, 0.9),
            (1.19, 0.6, 1.1),
            (1.5, 0.25, 1.5),
            (2, 0.9, 1.3),
            (2.51, 0.3, 2.4),
            (3.01, 0.4, 2.8),
            (4.17, 0.3, 4),
            (5.43, 0.2, 6),
            (6.8, 0.14, 9),
        ],
    )


def mix(*parts):
    """Sums parts, each a start in seconds and samples."""
    result = np.zeros(max(round(start * RATE) + len(samples) for start, samples in parts))
    for start, samples in parts:
        result[round(start * RATE) :][: len(samples)] += samples
    return result


def save(name, samples, peak):
    AUDIO.mkdir(parents=True, exist_ok=True)
    quality = {"compression_level": 0.9} if name.endswith(".ogg") else {}
    soundfile.write(AUDIO / name, samples * peak / np.abs(samples).max(), RATE, **quality)
