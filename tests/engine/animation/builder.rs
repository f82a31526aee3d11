//! Writes Aseprite files, as the format's specification lays them out.

use super::Stage;

pub(super) const CLEAR: [u8; 4] = [0; 4];

pub(crate) struct File {
    pub(super) size: [u16; 2],
    pub(super) bits: u16,
    pub(super) flags: u32,
    pub(super) clear_index: u8,
    pub(super) frames: Vec<Vec<u8>>,
}

impl File {
    pub(crate) fn rgba(width: u16, height: u16) -> Self {
        Self {
            size: [width, height],
            bits: 32,
            flags: 1,
            clear_index: 0,
            frames: Vec::new(),
        }
    }

    pub(crate) fn frame(mut self, milliseconds: u16, chunks: &[Vec<u8>]) -> Self {
        let head = words(&[chunks.len() as u16, milliseconds, 0, 0, 0]);
        self.frames.push(chunk(0xf1fa, &[&head, &chunks.concat()]));
        self
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let (frames, [width, height]) = (self.frames.concat(), self.size);
        let mut bytes = dwords(&[128 + frames.len() as u32]);
        bytes.extend(words(&[
            0xa5e0,
            self.frames.len() as u16,
            width,
            height,
            self.bits,
        ]));
        bytes.extend(dwords(&[self.flags]));
        bytes.resize(28, 0);
        bytes.push(self.clear_index);
        bytes.resize(128, 0);
        [bytes, frames].concat()
    }

    /// The first frame as the engine decodes it.
    pub(super) fn pixels(&self) -> Vec<[u8; 4]> {
        let mut stage = Stage::new();
        stage.write("a.aseprite", self.bytes());
        let image = stage.game.context().assets.image("a.aseprite").unwrap();
        image.pixels().to_vec()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub(super) flags: u16,
    pub(super) kind: u16,
    pub(super) depth: u16,
    pub(super) blend: u16,
    pub(super) opacity: u8,
}

pub(crate) const LAYER: Layer = Layer {
    flags: 1,
    kind: 0,
    depth: 0,
    blend: 0,
    opacity: 255,
};
pub(super) const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub(super) const CHILD: Layer = Layer { depth: 1, ..LAYER };
pub(super) const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub(crate) fn chunk(self) -> Vec<u8> {
        let head = words(&[self.flags, self.kind, self.depth, 0, 0, self.blend]);
        let tileset: &[u8] = if self.kind == 2 { &[0; 4] } else { &[] };
        chunk(
            0x2004,
            &[&head, &[self.opacity, 0, 0, 0], &string("ink"), tileset],
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cel {
    pub(super) layer: u16,
    pub(super) x: i16,
    pub(super) opacity: u8,
    pub(super) z: i16,
}

pub(crate) fn on(layer: u16) -> Cel {
    Cel {
        layer,
        x: 0,
        opacity: 255,
        z: 0,
    }
}

impl Cel {
    pub(crate) fn row(self, pixels: &[[u8; 4]]) -> Vec<u8> {
        self.picture([pixels.len() as u16, 1], pixels.as_flattened())
    }

    pub(super) fn picture(self, size: [u16; 2], bytes: &[u8]) -> Vec<u8> {
        self.chunk(2, &[words(&size), zlib(bytes)].concat())
    }

    pub(super) fn link(self, frame: u16) -> Vec<u8> {
        self.chunk(1, &words(&[frame]))
    }

    /// One row of tiles, whose top three bits flip x, y and the diagonal.
    pub(super) fn tiles(self, cells: &[u32]) -> Vec<u8> {
        let head = words(&[cells.len() as u16, 1, 32]);
        let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(
            3,
            &[head, masks, vec![0; 10], zlib(&dwords(cells))].concat(),
        )
    }

    fn chunk(self, kind: u16, content: &[u8]) -> Vec<u8> {
        let (place, rest) = ([self.layer, self.x as u16, 0], [kind, self.z as u16]);
        chunk(
            0x2005,
            &[
                &words(&place),
                &[self.opacity],
                &words(&rest),
                &[0; 5],
                content,
            ],
        )
    }
}

/// The empty tile, and one of 2x2.
pub(super) fn tileset(tile: [[u8; 4]; 4]) -> Vec<u8> {
    let pixels = zlib([[CLEAR; 4], tile].as_flattened().as_flattened());
    let head = [
        dwords(&[0, 2 | 4, 2]),
        words(&[2, 2, 1]),
        vec![0; 14],
        string(""),
    ]
    .concat();
    chunk(0x2023, &[&head, &dwords(&[pixels.len() as u32]), &pixels])
}

pub(super) fn palette(size: u32, first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let head = dwords(&[size, first, first + colors.len() as u32 - 1, 0, 0]);
    let entries: Vec<_> = colors
        .iter()
        .map(|color| [&[0, 0], &color[..]].concat())
        .collect();
    chunk(0x2019, &[&head, &entries.concat()])
}

/// Each is a name, the first and last frames, a direction and a repeat count.
pub(crate) fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let mut bytes = words(&[tags.len() as u16, 0, 0, 0, 0]);
    for &(name, from, to, direction, repeat) in tags {
        let parts = [
            words(&[from, to]),
            vec![direction],
            words(&[repeat]),
            vec![0; 10],
            string(name),
        ];
        bytes.extend(parts.concat());
    }
    chunk(0x2018, &[&bytes])
}

/// Each key is a frame, then bounds, centre and pivot.
pub(super) fn slice(name: &str, keys: &[[u32; 11]]) -> Vec<u8> {
    let head = dwords(&[keys.len() as u32, 3, 0]);
    chunk(
        0x2022,
        &[&head, &string(name), &dwords(keys.as_flattened())],
    )
}

pub(super) fn user_text(text: &str) -> Vec<u8> {
    chunk(0x2020, &[&dwords(&[1]), &string(text)])
}

pub(super) fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [dwords(&[6 + content.len() as u32]), words(&[kind]), content].concat()
}

fn words(values: &[u16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// One stored block, and its Adler-32.
fn zlib(bytes: &[u8]) -> Vec<u8> {
    let (low, high) = bytes.iter().fold((1, 0), |(low, high), byte| {
        let low = (low + u32::from(*byte)) % 65521;
        (low, (high + low) % 65521)
    });
    let (length, sum) = (bytes.len() as u16, (high << 16 | low).to_be_bytes());
    [&[0x78, 1, 1][..], &words(&[length, !length]), bytes, &sum].concat()
}
