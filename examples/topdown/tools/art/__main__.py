"""Draws everything in assets/art. Needs Pillow: `python -B examples/topdown/tools/art`."""

import characters
import effects
import interface
import landmarks
import props
import screens
import tiles

for part in (characters, effects, interface, landmarks, props, screens, tiles):
    part.export()
