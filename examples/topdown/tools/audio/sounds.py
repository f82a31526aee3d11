"""Sound effects. Those that the horde sets off many times a second are short and quiet."""

from synth import celesta, church_bell, decay, fade, harp, hertz, horn, mix, noise, save, struck, sweep

HOLLOW = (1, 0, 0.33, 0, 0.2, 0, 0.14)
IRON = [(1, 1, 9), (2.76, 0.7, 13), (5.4, 0.5, 18), (8.9, 0.3, 25)]


def whoosh(bands, seconds):
    """Noise that passes through each band in turn."""
    step = seconds / (len(bands) + 1)
    return mix(
        *((index * step, fade(noise(step * 2, low, low * 2, index), step, step)) for index, low in enumerate(bands))
    )


def blip(note, seconds):
    return decay(sweep(hertz(note), hertz(note), seconds, (1, 0.2, 0.2)), 4 / seconds)


def level_up():
    run = [(step * 0.07, harp(hertz(note), 0.1)) for step, note in enumerate("D5 F#5 A5 D6".split())]
    chord = [(0.28, decay(horn(hertz(note), 0.7), 4) * 0.4) for note in "D5 A5 F#5".split()]
    return mix(*run, *chord, (0.28, celesta(hertz("F#6"), 0.2)))


def gate():
    links = [(0.1 + link * 0.055, struck(410 + link * 37 % 90, 0.08, IRON) * 0.22) for link in range(10)]
    return mix(
        (0, struck(190, 0.3, IRON) * 0.6),
        (0.05, fade(noise(0.65, 70, 420), 0.1, 0.1) * 0.8),
        *links,
        (0.66, struck(110, 0.5, IRON) * 0.7),
        (0.66, decay(sweep(100, 45, 0.3), 12)),
    )


def export():
    thud = decay(sweep(300, 70, 0.12, (1, 0.4)), 24)
    save("swing.wav", whoosh((1300, 3000, 2000, 900), 0.16), 0.5)
    save("dash.wav", decay(whoosh((300, 600, 1100, 1900, 3000), 0.26), 5), 0.5)
    save("hit.wav", mix((0, thud), (0, decay(noise(0.08, 900, 6000), 45))), 0.6)
    save("kill.wav", mix((0, decay(sweep(620, 110, 0.15, HOLLOW), 20)), (0, decay(noise(0.15, 400, 2600), 24))), 0.42)
    save(
        "hurt.wav",
        mix((0, thud), (0, decay(noise(0.2, 200, 3000), 16)), (0.02, decay(sweep(440, 120, 0.3, HOLLOW), 8) * 0.8)),
        0.7,
    )
    save("gem.wav", mix((0, blip("A5", 0.08)), (0.045, blip("D6", 0.16))), 0.3)
    save("level_up.wav", level_up(), 0.6)
    save("gate.wav", gate(), 0.7)
    save("bell.ogg", mix((0, church_bell(hertz("D4"), 5)), (0, decay(noise(0.1, 500, 5000), 50))), 0.8)
    save("menu_move.wav", blip("A4", 0.07), 0.3)
    save("menu_confirm.wav", mix((0, blip("D5", 0.12)), (0.07, blip("A5", 0.28))), 0.42)
