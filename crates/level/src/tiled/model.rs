//! What a Tiled file says, whichever form it has. Serde reads JSON and XML attributes into it, and `tmx`
//! adds the child elements.

use super::data::{Compression, Data};
use super::{color::Hex, properties::RawProperties};
use crate::RenderOrder;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Orientation,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub renderorder: RenderOrder,
    #[serde(default)]
    pub hexsidelength: u32,
    #[serde(default)]
    pub staggeraxis: Axis,
    #[serde(default)]
    pub staggerindex: Parity,
    #[serde(default)]
    pub skewx: i32,
    #[serde(default)]
    pub skewy: i32,
    #[serde(default)]
    pub parallaxoriginx: f32,
    #[serde(default)]
    pub parallaxoriginy: f32,
    pub backgroundcolor: Option<Hex>,
    #[serde(default)]
    pub class: String,
    #[serde(default)]
    pub properties: RawProperties,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Axis {
    X,
    #[default]
    Y,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Parity {
    #[default]
    Odd,
    Even,
}

/// A tileset, or with `source` only a reference to one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    #[serde(skip)]
    pub line: Option<usize>,
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: Option<Source>,
    pub transparentcolor: Option<Hex>,
    pub tileoffset: Point,
    pub objectalignment: Alignment,
    pub tilerendersize: RenderSize,
    pub fillmode: FillMode,
    pub grid: TileGrid,
    pub tiles: Vec<Tile>,
    pub properties: RawProperties,
}

/// Where a picture is. Only XML can hold one.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) enum Source {
    File(String),
    Stored(Vec<u8>),
}

impl From<String> for Source {
    fn from(name: String) -> Self {
        Self::File(name)
    }
}

/// The grid on which collision shapes were drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TileGrid {
    pub orientation: Orientation,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Alignment {
    #[default]
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RenderSize {
    #[default]
    Tile,
    Grid,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum FillMode {
    #[default]
    Stretch,
    PreserveAspectFit,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    #[serde(skip)]
    pub line: Option<usize>,
    pub id: u32,
    /// Tiled 1.9 alone wrote `class`.
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub image: Option<Source>,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub objectgroup: Option<Layer>,
    pub animation: Vec<Frame>,
    pub properties: RawProperties,
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub tileid: u32,
    /// In milliseconds.
    pub duration: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(skip)]
    pub line: Option<usize>,
    #[serde(rename = "type")]
    pub kind: LayerKind,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tintcolor: Option<Hex>,
    pub mode: Option<String>,
    pub offsetx: f32,
    pub offsety: f32,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    pub properties: RawProperties,

    pub width: u32,
    pub height: u32,
    pub compression: Compression,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,

    pub draworder: DrawOrder,
    pub objects: Vec<Object>,

    pub image: Option<Source>,
    pub transparentcolor: Option<Hex>,
    pub repeatx: bool,
    pub repeaty: bool,

    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LayerKind {
    #[default]
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DrawOrder {
    #[default]
    TopDown,
    Index,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// What is `None` here may come from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    #[serde(skip)]
    pub line: Option<usize>,
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub x: f32,
    pub y: f32,
    pub width: Option<f32>,
    pub height: Option<f32>,
    /// In degrees, clockwise.
    pub rotation: Option<f32>,
    pub opacity: Option<f32>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Text>,
    pub properties: RawProperties,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Text {
    pub text: String,
    pub fontfamily: Option<String>,
    pub pixelsize: Option<i32>,
    pub color: Option<Hex>,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub kerning: Option<bool>,
    pub wrap: bool,
    pub halign: Option<String>,
    pub valign: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}
