"""Makes assets/art and assets/audio. Needs Pillow and soundfile: `python -B examples/town/tools`."""

import people
import scenery
import sounds
import things

people.export()
scenery.export()
things.export()
sounds.export()
