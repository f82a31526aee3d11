//! What a file holds, checked but not yet decompressed.

use super::{
    chunks::{PaletteChange, Reader},
    pixels::{ColorMode, Packed},
};
use crate::animation::sheet::{SliceKey, SliceTrack, USUAL_DURATION};
use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunk_type::ChunkType,
    chunks::{
        cel::{CelContent, parse_cel_chunk},
        layer::{LayerChunk, LayerType, parse_layer_chunk},
        slice::{SliceChunk, parse_slice_chunk},
        tags::{Tag, parse_tags_chunk},
        tileset::{TilesetChunk, parse_tileset_chunk},
    },
    color_depth::ColorDepth,
    header::parse_header,
    scalars::parse_string,
};
use njin_core::{IVec2, Rect, Result, UVec2, ivec2, uvec2, vec2};
use njin_render::Image;
use std::{collections::BTreeMap, time::Duration};

const MAX_GROUP_DEPTH: usize = 32;

// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;
// Flags of a layer. aseprite-loader's own `REFERENCE` has the wrong value.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub(super) struct Document<'a> {
    pub(super) size: UVec2,
    pub(super) mode: ColorMode,
    pub(super) layers: Vec<Layer<'a>>,
    /// Never empty.
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) slices: Vec<SliceTrack>,
    flags: u32,
    /// The latest layer at each depth, outermost first.
    open_layers: Vec<usize>,
    has_new_palette: bool,
}

pub(super) struct Layer<'a> {
    pub(super) name: &'a str,
    /// Whether it and every group around it are shown.
    pub(super) visible: bool,
    pub(super) background: bool,
    pub(super) blend: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
    /// The groups around it that are composed on their own, outermost first.
    pub(super) groups: Vec<usize>,
}

pub(super) struct Frame<'a> {
    pub(super) duration: Duration,
    pub(super) palette_changes: Vec<PaletteChange<'a>>,
    /// By layer.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
}

pub(super) struct Cel<'a> {
    pub(super) layer: usize,
    pub(super) at: IVec2,
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    pub(super) content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Picture(Packed<'a>),
    Tiles(Packed<'a>, TileFormat),
}

/// The bytes in one cell of a tilemap, and what their bits mean.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub(super) bytes: usize,
    pub(super) id: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) flip_diagonal: u32,
}

impl<'a> Document<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Reader(bytes);
        let header = file
            .parse(parse_header)
            .map_err(|_| "it is not an Aseprite file")?;
        let mut document = Self {
            size: uvec2(header.width.into(), header.height.into()),
            mode: match header.color_depth {
                ColorDepth::Rgba => ColorMode::Rgba,
                ColorDepth::Grayscale => ColorMode::Grey,
                ColorDepth::Indexed => ColorMode::Indexed {
                    clear: header.transparent_index,
                },
                ColorDepth::Unknown(bits) => {
                    return Err(format!("no colour mode has {bits} bits a pixel").into());
                }
            },
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            flags: header.flags,
            open_layers: Vec::new(),
            has_new_palette: false,
        };
        let (size, side, area) = (document.size, Image::MAX_SIDE, Image::MAX_PIXELS);
        if header.frames == 0 || size.min_element() == 0 {
            return Err("it has no frames, or they have no pixels".into());
        }
        if size.max_element() > side || document.area() > area {
            let UVec2 { x, y } = size;
            return Err(
                format!("it is {x}x{y}, but the limit is {side} a side and {area} pixels").into(),
            );
        }
        #[expect(deprecated, reason = "old files have no other frame length")]
        let usual = milliseconds(header.speed).unwrap_or(USUAL_DURATION);
        for index in 0..header.frames {
            let frame = document.read_frame(&mut file, usual);
            document
                .frames
                .push(frame.map_err(|error| error.context(format_args!("frame {index}")))?);
        }
        Ok(document)
    }

    pub(super) fn area(&self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }

    fn read_frame(&mut self, file: &mut Reader<'a>, usual: Duration) -> Result<Frame<'a>> {
        let (length, count, mut chunks) = file.frame()?;
        let mut frame = Frame {
            duration: milliseconds(length).unwrap_or(usual),
            palette_changes: Vec::new(),
            cels: BTreeMap::new(),
        };
        let mut previous = None;
        for _ in 0..count {
            let (kind, mut chunk) = chunks.block()?;
            let kind = ChunkType::from_repr(kind.into());
            match kind {
                Some(ChunkType::Layer) => self.add_layer(chunk.parse(parse_layer_chunk)?)?,
                Some(ChunkType::Cel) => frame
                    .cels
                    .extend(self.read_cel(chunk)?.map(|cel| (cel.layer, cel))),
                Some(ChunkType::Tags) => self.tags.extend(chunk.parse(parse_tags_chunk)?.tags),
                Some(ChunkType::Slice) => self.slices.push(slice(&chunk.parse(parse_slice_chunk)?)),
                Some(ChunkType::Tileset) => {
                    let tileset = chunk.parse(parse_tileset_chunk)?;
                    self.tilesets.insert(tileset.id, tileset);
                }
                Some(ChunkType::Palette) => {
                    self.has_new_palette = true;
                    frame.palette_changes.push(PaletteChange::New(chunk.0));
                }
                Some(ChunkType::Palette0004) if !self.has_new_palette => {
                    frame.palette_changes.push(PaletteChange::Old(chunk.0, 255));
                }
                Some(ChunkType::Palette0011) if !self.has_new_palette => {
                    frame.palette_changes.push(PaletteChange::Old(chunk.0, 63));
                }
                Some(ChunkType::UserData) if matches!(previous, Some(ChunkType::Slice)) => {
                    let has_text = chunk.dword()? & 1 != 0;
                    if let Some(slice) = self.slices.last_mut().filter(|_| has_text) {
                        slice.text = chunk.parse(parse_string)?.into();
                    }
                }
                _ => {}
            }
            previous = kind;
        }
        Ok(frame)
    }

    fn add_layer(&mut self, chunk: LayerChunk<'a>) -> Result {
        let (name, flags) = (chunk.name, chunk.flags.bits());
        self.open_layers.truncate(chunk.child_level.into());
        if self.open_layers.len() > MAX_GROUP_DEPTH {
            return Err(format!(
                "layer {name:?} is past the limit of {MAX_GROUP_DEPTH} nested groups"
            )
            .into());
        }
        let composed = self.flags & GROUPS_ARE_COMPOSED != 0;
        let groups = if composed {
            self.open_layers.clone()
        } else {
            Vec::new()
        };
        // Each of them needs a canvas at the same time.
        if groups.len() as u64 * self.area() > Image::MAX_PIXELS {
            let limit = Image::MAX_PIXELS;
            return Err(format!(
                "the groups around layer {name:?} are past the limit of {limit} pixels"
            )
            .into());
        }
        let group_shown = self
            .open_layers
            .last()
            .is_none_or(|&group| self.layers[group].visible);
        let background = flags & BACKGROUND != 0;
        let plain = background || (chunk.layer_type == LayerType::Group && !composed);
        let opaque = plain || self.flags & LAYERS_HAVE_OPACITY == 0;
        self.open_layers.push(self.layers.len());
        self.layers.push(Layer {
            name,
            visible: group_shown && flags & (VISIBLE | REFERENCE) == VISIBLE,
            background,
            blend: if plain {
                BlendMode::Normal
            } else {
                chunk.blend_mode
            },
            opacity: if opaque { 255 } else { chunk.opacity },
            tileset: chunk.tileset_index,
            groups,
        });
        Ok(())
    }

    /// `None` if it is hidden.
    fn read_cel(&self, mut chunk: Reader<'a>) -> Result<Option<Cel<'a>>> {
        let bytes = chunk.0;
        let cel = chunk.parse(parse_cel_chunk)?;
        let layer = usize::from(cel.layer_index);
        let owner = self.layers.get(layer);
        if !owner
            .ok_or_else(|| format!("a cel is on layer {layer}, which does not exist"))?
            .visible
        {
            return Ok(None);
        }
        let content = match cel.content {
            CelContent::Image(image) => Content::Picture(Packed {
                size: uvec2(image.width.into(), image.height.into()),
                bytes: image.data,
                compressed: image.compressed,
            }),
            CelContent::LinkedCel { frame_position } => {
                let linked = self.frames.get(usize::from(frame_position));
                let linked = linked.and_then(|frame| frame.cels.get(&layer));
                linked
                    .ok_or_else(|| {
                        format!("a cel links to one in frame {frame_position}, which has none")
                    })?
                    .content
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: bits @ (8 | 16 | 32),
                data,
                ..
            } => {
                // Read here, because aseprite-loader 0.4.2 has the x and y masks the wrong way round.
                let mut masks = Reader(bytes);
                masks.take(22)?;
                let format = TileFormat {
                    bytes: usize::from(bits / 8),
                    id: masks.dword()?,
                    flip_x: masks.dword()?,
                    flip_y: masks.dword()?,
                    flip_diagonal: masks.dword()?,
                };
                let size = uvec2(width.into(), height.into());
                Content::Tiles(
                    Packed {
                        size,
                        bytes: data,
                        compressed: true,
                    },
                    format,
                )
            }
            _ => return Err("a cel is of an unknown kind".into()),
        };
        Ok(Some(Cel {
            layer,
            at: ivec2(cel.x.into(), cel.y.into()),
            opacity: cel.opacity,
            z_index: cel.z_index,
            content,
        }))
    }
}

fn milliseconds(count: u16) -> Option<Duration> {
    (count > 0).then(|| Duration::from_millis(count.into()))
}

fn slice(chunk: &SliceChunk) -> SliceTrack {
    let rect =
        |x, y, width, height| Rect::at(ivec2(x, y).as_vec2(), uvec2(width, height).as_vec2());
    let keys = chunk.slice_keys.iter().map(|key| SliceKey {
        frame: key.frame_number,
        bounds: rect(key.x, key.y, key.width, key.height),
        center: key
            .nine_patch
            .map(|it| rect(it.x, it.y, it.width, it.height)),
        pivot: key.pivot.map(|pivot| vec2(pivot.x as f32, pivot.y as f32)),
    });
    SliceTrack {
        name: chunk.name.into(),
        text: String::new(),
        keys: keys.collect(),
    }
}
