"""Synthesises everything in assets/audio. Needs numpy, scipy and soundfile: `python examples/platformer/tools/audio.py`."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

AUDIO = Path(__file__).resolve().parents[1] / "assets" / "audio"
RATE = 32000
TAU = 2 * np.pi


def hertz(note):
    """The frequency of a note such as A4, F#5 or Bb3."""
    semitone = "C D EF G A B".index(note[0]) + {"#": 1, "b": -1, "": 0}[note[1:-1]]
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def clock(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def envelope(t, attack, release, decay=0):
    return np.minimum(t / attack, 1) * np.minimum((t[-1] - t) / release, 1) * np.exp(-decay * t)


def tone(t, pitch, harmonics, damping=0):
    """A sum of harmonics, the higher ones dying sooner. The pitch may change from sample to sample."""
    phase = TAU * np.cumsum(np.broadcast_to(pitch, t.shape)) / RATE
    audible = [(n, level) for n, level in enumerate(harmonics, 1) if n * np.max(pitch) < RATE / 2]
    return sum(level * np.sin(n * phase) * np.exp(-damping * (n - 1) * t) for n, level in audible)


def noise(t, low, high):
    white = np.random.default_rng(1).uniform(-1, 1, len(t))
    return signal.sosfilt(signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), white)


# Instruments: (hertz, seconds) -> samples


def singing(harmonics, attack):
    def play(pitch, seconds):
        t = clock(seconds + 0.04)
        vibrato = 1 + 0.006 * np.sin(TAU * 5.5 * t) * np.clip(t * 4 - 0.6, 0, 1)
        return tone(t, pitch * vibrato, harmonics) * envelope(t, attack, 0.08, 0.8)

    return play


flute = singing([1, 0.25, 0.14, 0.04], 0.03)
reed = singing([0.8, 0.35, 0.36, 0.1, 0.17, 0.04, 0.07], 0.008)


def harp(pitch, seconds):
    t = clock(seconds + 0.4)
    return tone(t, pitch, [1, 0.55, 0.35, 0.2, 0.12, 0.08], 5) * envelope(t, 0.003, 0.1, 6)


def bell(pitch, seconds):
    t = clock(seconds + 0.6)
    return tone(t, pitch, [1, 0.2, 0, 0.4, 0, 0.1], 3) * envelope(t, 0.002, 0.3, 3)


def bass(pitch, seconds):
    t = clock(seconds)
    return tone(t, pitch, [1, 0.5, 0.28, 0.1, 0.06], 1.5) * envelope(t, 0.006, 0.05, 1.3)


def pad(pitch, seconds):
    t = clock(seconds + 0.25)
    return sum(tone(t, pitch * detune, [0.5, 0.2, 0.1, 0.04]) for detune in (0.997, 1.003)) * envelope(t, 0.3, 0.4)


def sweep(pitches, seconds, harmonics, decay):
    t = clock(seconds)
    pitch = np.exp(np.interp(t, np.linspace(0, seconds, len(pitches)), np.log(pitches)))
    return tone(t, pitch, harmonics) * envelope(t, 0.002, 0.02, decay)


def burst(low, high, seconds):
    t = clock(seconds)
    return noise(t, low, high) * envelope(t, 0.001, 0.01, 4 / seconds)


# Music


@dataclass
class Tune:
    """Patterns have one symbol for each eighth note: `-` holds and `.` rests. A digit is a note of the bar's chord."""

    tempo: int
    lead: object
    melody: str
    chords: str
    arpeggio: str
    bassline: str
    drums: str


# The root in the bass, then four notes for the harp and the pad.
CHORDS = {
    "C": "C2 G3 C4 E4 G4", "D": "D2 A3 D4 F#4 A4", "F": "F2 A3 C4 F4 A4", "G": "G2 G3 B3 D4 G4",
    "A": "A2 A3 C#4 E4 A4", "Bb": "Bb1 Bb3 D4 F4 Bb4", "B": "B1 B3 D#4 F#4 B4", "Am": "A2 A3 C4 E4 A4",
    "Bm": "B1 B3 D4 F#4 B4", "Dm": "D2 A3 D4 F4 A4", "Em": "E2 G3 B3 E4 G4", "Gm": "G2 G3 Bb3 D4 G4",
}  # fmt: skip

TUNES = {
    "title": Tune(104, flute, """
        E5 - G5 - C6 -  | B5 - - A5 G5 - | A5 - E5 - A5 B5 | G5 - - - E5 -
        F5 - A5 - C6 -  | G5 - - F5 E5 - | D5 - F5 - A5 -  | G5 - - - - .
        E5 - G5 - C6 -  | D6 - - C6 B5 - | C6 - A5 - E6 -  | C6 - - - A5 -
        G5 - C6 - E5 -  | D5 - - G5 B4 D5 | C5 - - - - -   | . . G4 - B4 D5
        """, "C G Am Em F C Dm G C G Am F C G C G", "123432", "1---2-", "......"),
    "meadow": Tune(138, reed, """
        B4 - D5 G5 - A5 B5 -  | A5 - F#5 D5 - . D5 F#5 | G5 - E5 G5 - A5 B5 -  | E5 - - - . E5 F#5 G5
        D5 - B4 D5 - G5 B5 -  | C6 - B5 A5 - E5 A5 -   | G5 - E5 - G5 A5 G5 -  | A5 - - - . D5 E5 F#5
        G5 - - E5 C6 - G5 -   | F#5 - - A5 D6 - C6 -   | B5 - A5 F#5 - D5 F#5 A5 | G5 - - - E5 - . G5
        A5 - C6 A5 - G5 E5 -  | D5 - F#5 A5 - B5 A5 -  | G5 - - - - - . .      | . . D5 . C5 . A4 .
        """, "G D Em C G Am C D C D Bm Em Am D G D", "13243423", "1-.12-32", "khshkksh"),
    "cave": Tune(84, bell, """
        A5 - - F5 D5 - E5 F5  | D5 - - - . F5 Bb5 -  | A5 - - G5 F5 - C6 -  | G5 - - - E5 - . .
        G5 - Bb5 - D6 - C6 Bb5 | A5 - - F5 D5 - F5 - | F5 - G5 F5 D5 - F5 - | E5 - - - C#5 - E5 -
        """, "Dm Bb F C Gm Dm Bb A", "12342.43", "1--1--2-", "k..h..h."),
    "peak": Tune(128, flute, """
        E5 - - B4 E5 F#5 G5 - | G5 - - E5 G5 A5 G5 -  | B5 - - - D6 - B5 -  | A5 - - - - - F#5 -
        E5 - - B4 E5 F#5 G5 - | G5 - - E5 C6 - B5 -   | A5 - - G5 E5 - A5 - | F#5 - - - D#5 - . .
        E6 - - - C6 - G5 -    | D6 - - - A5 - F#5 A5  | B5 - - A5 G5 - D6 - | B5 - - - G5 - . .
        A5 - - B5 C6 - E6 -   | C6 - - B5 G5 - E5 -   | F#5 - - - B5 - - -  | A5 - G5 - F#5 - D#5 -
        """, "Em C G D Em C Am B C D G Em Am C B B", "14342434", "1-11-12-", "k.hks.hh"),
}  # fmt: skip

DRUMS = {
    "k": 0.55 * sweep([150, 62, 48], 0.14, [1], 18),
    "s": 0.55 * burst(900, 6000, 0.13),
    "h": 0.16 * burst(6000, 12000, 0.045),
}


def notes(pattern):
    """Each note's symbol, start and length, in steps."""
    found = []
    for step, symbol in enumerate(pattern):
        if symbol == "-":
            found[-1][2] += 1
        elif symbol != ".":
            found.append([symbol, step, 1])
    return found


def render(tune):
    """Tails and echoes wrap round to the start, so that the loop has no seam."""
    step, bar, chords = round(30 / tune.tempo * RATE), len(tune.arpeggio), tune.chords.split()
    melody = tune.melody.replace("|", " ").split()
    if len(melody) != bar * len(chords):
        raise ValueError(f"the melody has {len(melody)} steps, and its chords have {bar * len(chords)}")
    dry, wet = np.zeros((2, len(melody) * step, 2))

    def add(bus, at, samples, level, pan=0):
        bus[(at * step + np.arange(len(samples))) % len(bus)] += np.outer(samples * level, (1 - pan, 1 + pan))

    for note, at, length in notes(melody):
        add(wet, at, tune.lead(hertz(note), length * step / RATE), 0.42)
    for number, chord in enumerate(chords):
        start = number * bar
        root, *upper = map(hertz, CHORDS[chord].split())
        for digit, at, length in notes(tune.arpeggio):
            add(wet, start + at, harp(upper[int(digit) - 1], length * step / RATE), 0.2, 0.35 if at % 2 else -0.35)
        for digit, at, length in notes(tune.bassline):
            add(dry, start + at, bass(root * (1, 1.5, 2)[int(digit) - 1], length * step / RATE), 0.36)
        for pitch, pan in zip(upper, (-0.5, 0, 0.5)):
            add(wet, start, pad(pitch, bar * step / RATE), 0.07, pan)
        for drum, at, _ in notes(tune.drums):
            add(dry, start + at, DRUMS[drum], 0.8)
    mix = dry + wet
    for repeat in (1, 2, 3):
        mix += np.roll(wet, repeat * step * 3 // 2, axis=0) * 0.3**repeat * ((1, 0.3) if repeat % 2 else (0.3, 1))
    return mix * 0.085 / np.sqrt(np.mean(mix**2))


# Sounds


def together(*parts):
    length = max(map(len, parts))
    return sum(np.pad(part, (0, length - len(part))) for part in parts)


def run(instrument, names, gap, last):
    """Notes one after another, the last of them held."""
    names = names.split()
    lengths = [gap] * (len(names) - 1) + [last]
    return together(*(np.pad(instrument(hertz(name), length), (round(i * gap * RATE), 0))
                      for i, (name, length) in enumerate(zip(names, lengths))))  # fmt: skip


def chime(pitch, seconds):
    return sweep([pitch, pitch], seconds + 0.08, [1, 0.2, 0.2], 14)


def sounds():
    """Each sound with its peak level."""
    hollow = [1, 0, 0.3, 0, 0.14]
    return {
        "jump": (0.34, sweep([290, 480, 660, 740], 0.15, hollow, 10)),
        "land": (0.3, together(sweep([170, 70], 0.08, [1, 0.3], 30), 1.5 * burst(300, 1800, 0.07))),
        "stomp": (0.6, together(sweep([520, 130, 260, 620], 0.18, hollow, 9), 2 * burst(400, 3000, 0.07))),
        "ember": (0.36, run(chime, "B5 E6", 0.06, 0.22)),
        "checkpoint": (0.55, together(run(bell, "G5 B5 D6 G6", 0.08, 0.3), burst(300, 2000, 0.4))),
        "spring": (0.5, sweep([140, 330, 250, 480, 390, 640, 540, 780, 700, 860], 0.38, [1, 0.4, 0.25], 6)),
        "hurt": (0.6, together(sweep([700, 420, 500, 280, 330, 150, 110], 0.36, hollow, 6), 2 * burst(500, 4000, 0.14))),
        "goal": (0.65, together(run(reed, "G4 C5 E5 G5 E5 G5 C6", 0.11, 0.8), 0.6 * run(bell, "C4 G4 E5", 0.33, 0.6))),
        "menu_move": (0.22, sweep([784, 784], 0.05, hollow, 45)),
        "menu_confirm": (0.34, run(chime, "G5 D6 G6", 0.05, 0.14)),
    }


def main():
    AUDIO.mkdir(parents=True, exist_ok=True)
    for name, (peak, samples) in sounds().items():
        soundfile.write(AUDIO / f"{name}.wav", samples * peak / abs(samples).max(), RATE, "PCM_16")
    for name, tune in TUNES.items():
        soundfile.write(AUDIO / f"{name}.ogg", render(tune), RATE, compression_level=0.8)


if __name__ == "__main__":
    main()
