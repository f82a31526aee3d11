"""Makes everything in assets/audio: `python -B examples/topdown/tools/audio`.

Needs NumPy, SciPy and soundfile.
"""

import music
import sounds

sounds.export()
music.export()
