"""Three loops around D minor. A melody is written in eighths: `-` holds and `.` rests."""

import numpy as np
from synth import (
    RATE,
    bass,
    celesta,
    church_bell,
    clock,
    decay,
    flute,
    harp,
    hertz,
    horn,
    mix,
    noise,
    save,
    strings,
    sweep,
)

# A bass note, and the four notes above it that arpeggios pick from.
CHORDS = {
    "Dm": "D2 D3 A3 D4 F4",
    "Bb": "Bb1 F3 Bb3 D4 F4",
    "F": "F2 F3 A3 C4 F4",
    "C": "C2 E3 G3 C4 E4",
    "Gm": "G2 D3 G3 Bb3 D4",
    "G": "G2 D3 G3 B3 D4",
    "Am": "A1 E3 A3 C4 E4",
    "A": "A1 E3 A3 C#4 E4",
}
KICK = decay(sweep(140, 38, 0.16), 17)
SNARE = mix((0, decay(noise(0.18, 900, 8000), 20)), (0, decay(sweep(230, 160, 0.1), 30) * 0.5))
SHAKER = decay(noise(0.06, 5000, 11000), 55)


class Loop:
    """A stereo tune. Whatever rings past its end is added to its start, so it has no seam."""

    def __init__(self, tempo, eighths, chords):
        self.eighth, self.eighths = 30 / tempo, eighths
        self.chords = [[hertz(note) for note in CHORDS[name].split()] for name in chords.split()]
        self.samples = np.zeros((round(len(self.chords) * eighths * self.eighth * RATE), 2))

    def add(self, at, samples, level, pan=0.0):
        places = (round(at * self.eighth * RATE) + np.arange(len(samples))) % len(self.samples)
        self.samples[places] += np.outer(samples * level, (1 - pan, 1 + pan))

    def notes(self, steps):
        """The start, name and length in seconds of each note."""
        starts = [at for at, step in enumerate(steps) if step != "-"]
        for at, end in zip(starts, [*starts[1:], len(steps)]):
            if steps[at] != ".":
                yield at, steps[at], (end - at) * self.eighth

    def melody(self, instrument, score, level, pan=0.0, octave=0):
        bars = [bar.split() for bar in score.split("|")]
        assert [len(bar) for bar in bars] == [self.eighths] * len(self.chords), "a bar is miscounted"
        for at, name, seconds in self.notes([step for bar in bars for step in bar]):
            self.add(at, instrument(hertz(name) * 2**octave, seconds), level, pan)

    def figure(self, instrument, pattern, level, pan=0.0, octave=0):
        """Plays a pattern in each bar. Its digits pick notes of that bar's chord."""
        for bar, chord in enumerate(self.chords):
            for at, digit, seconds in self.notes(pattern):
                pitch = chord[int(digit)] * 2**octave
                self.add(bar * self.eighths + at, instrument(pitch, seconds), level, pan)

    def pad(self, level):
        for digit, pan in (("2", -0.5), ("3", 0.5), ("4", 0.0)):
            self.figure(strings, digit.ljust(self.eighths, "-"), level, pan)

    def drum(self, samples, pattern, level, pan=0.0):
        """Repeats a pattern of sixteenths, in which `x` is loud and `o` is soft."""
        for at in range(len(self.chords) * self.eighths * 2):
            if accent := {"x": 1, "o": 0.5, ".": 0}[pattern[at % len(pattern)]]:
                self.add(at / 2, samples, level * accent, pan)

    def save(self, name, reverb, peak):
        # A circular convolution, so that the echoes wrap round too.
        for channel, dry in enumerate(self.samples.T):
            hall = noise(2, 250, 4500, channel) * np.exp(-3.2 * clock(2))
            hall /= np.linalg.norm(hall)
            dry += reverb * np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(hall, len(dry)), len(dry))
        save(name, self.samples, peak)


def title():
    """A slow waltz."""
    loop = Loop(104, 6, "Dm Bb F C Gm Dm Bb A Bb C F Dm Gm A Dm Dm")
    tune = """
        D5 - - - A4 -  | F5 - - E5 D5 - | C5 - - - F5 -  | E5 - - - - .   |
        D5 - - - G5 -  | F5 - - E5 D5 - | Bb4 - D5 - F5 - | E5 - - - A4 - |
        F5 - - - Bb5 - | G5 - - F5 E5 - | A5 - - - C6 -  | A5 - - G5 F5 - |
        G5 - Bb5 - G5 - | E5 - - D5 C#5 - | D5 - - - - - | - - . . A4 -
    """
    loop.melody(flute, tune, 0.2)
    loop.melody(celesta, tune, 0.04, 0.4, octave=1)
    loop.figure(harp, "123432", 0.15, -0.35)
    loop.figure(bass, "0-----", 0.24)
    loop.pad(0.05)
    for bar in (0, 14):
        loop.add(bar * 6 + 0.05, church_bell(hertz("D4"), 5), 0.06, 0.2)
    loop.save("title.ogg", 0.4, 0.6)


def explore():
    """A stealthy walk in the Dorian mode."""
    loop = Loop(108, 8, "Dm G Dm Am Bb C Dm G Bb F Gm A")
    call = """
        D5 . F5 G5 A5 - - F5 | G5 - B5 - G5 - D5 - | F5 . E5 D5 A4 - D5 F5 | E5 - - - . . C5 E5 |
        F5 - - D5 Bb4 - D5 F5 | G5 - - E5 C5 - E5 G5 | A5 - G5 F5 E5 - F5 - | D5 - - - . . . . |
    """
    answer = "D5 - - F5 Bb5 - A5 G5 | A5 - - F5 C5 - F5 A5 | G5 - - F5 D5 - Bb4 D5 | C#5 - E5 - A4 - - ."
    loop.melody(celesta, call + answer, 0.2, 0.15)
    loop.melody(flute, ". . . . . . . . |" * 8 + answer, 0.13, -0.15, octave=-1)
    loop.figure(harp, "1.32.342", 0.13, -0.4)
    loop.figure(bass, "0--0.01.", 0.25)
    loop.pad(0.035)
    loop.drum(KICK, "x.....o...o.....", 0.22)
    loop.drum(SHAKER, "o.o.x.o.o.o.x.oo", 0.07, 0.4)
    loop.save("explore.ogg", 0.32, 0.6)


def horde():
    """The title's theme, at a gallop."""
    loop = Loop(152, 8, "Dm Bb F C Gm Dm Bb A Bb C F Dm Gm Bb A A")
    tune = """
        D5 - - A4 D5 - E5 - | F5 - - E5 D5 - Bb4 - | C5 - - A4 C5 - F5 - | E5 - - - . C5 D5 E5 |
        D5 - - Bb4 D5 - G5 - | F5 - - E5 D5 - A4 - | Bb4 - D5 - F5 - G5 F5 | E5 - - - A4 C#5 E5 A5 |
        Bb5 - - A5 - - F5 - | G5 - - E5 - - G5 - | A5 - - C6 - - A5 G5 | F5 - E5 F5 A5 - - . |
        G5 - - Bb5 - - G5 - | F5 - - D5 - - F5 - | E5 - A5 - G5 - F5 - | E5 - C#5 - A4 - C#5 -
    """
    loop.melody(horn, tune, 0.17, 0.1)
    loop.melody(horn, tune, 0.07, -0.3, octave=-1)
    loop.figure(harp, "42324232", 0.1, 0.45, octave=1)
    loop.figure(bass, "00000000", 0.26)
    loop.figure(horn, "1..1..1.", 0.07, -0.4)
    loop.pad(0.055)
    loop.drum(KICK, "x.....x.x.....o.", 0.42)
    loop.drum(SNARE, "....x.......x..." * 3 + "....x...x.ooxoxx", 0.3)
    loop.drum(SHAKER, "x.oo", 0.1, -0.3)
    for bar in (0, 5, 11):
        loop.add(bar * 8, church_bell(hertz("D4"), 4), 0.08, 0.2)
    loop.save("horde.ogg", 0.18, 0.75)


def export():
    title()
    explore()
    horde()
