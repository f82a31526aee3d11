"""Writes blocks.ttf beside this script. Needs fontTools.

Every glyph is one em wide and drawn on a grid of 8 by 8, so at size 8 a cell is one pixel.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

CELL = 128
PICTURES = {
    "日": ".#####. .#...#. .#...#. .#####. .#...#. .#...#. .#####.",
    "本": "...#... ####### ...#... ..###.. .#.#.#. #.###.# ...#...",
    "語": "##.#### ....#.. ##.###. ....#.# ##.#### ##.#..# ##.####",
    "F": "####... #...... ###.... #...... #...... #...... #......",
    " ": "",
}


def glyph(picture):
    pen = TTGlyphPen(None)
    for row, cells in enumerate(picture.split()):
        for column in (i for i, cell in enumerate(cells) if cell == "#"):
            left, top = column * CELL, (7 - row) * CELL
            pen.moveTo((left, top))
            pen.lineTo((left + CELL, top))
            pen.lineTo((left + CELL, top - CELL))
            pen.lineTo((left, top - CELL))
            pen.closePath()
    return pen.glyph()


names = {ord(letter): f"uni{ord(letter):04X}" for letter in PICTURES}
glyphs = {".notdef": glyph("### #.# ###")}
glyphs.update({names[ord(letter)]: glyph(picture) for letter, picture in PICTURES.items()})

font = FontBuilder(8 * CELL, isTTF=True)
font.updateHead(created=0, modified=0)
font.setupGlyphOrder(list(glyphs))
font.setupCharacterMap(names)
font.setupGlyf(glyphs)
font.setupHorizontalMetrics({name: (8 * CELL, getattr(g, "xMin", 0)) for name, g in glyphs.items()})
font.setupHorizontalHeader(ascent=7 * CELL, descent=-CELL)
font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
font.setupOS2(sTypoAscender=7 * CELL, sTypoDescender=-CELL, usWinAscent=7 * CELL, usWinDescent=CELL)
font.setupPost()
font.font.recalcTimestamp = False
font.save(Path(__file__).with_name("blocks.ttf"))
