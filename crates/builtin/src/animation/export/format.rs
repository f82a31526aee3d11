//! The shape of Aseprite's JSON. Keys that playback does not need are ignored.

use crate::animation::{ClipDirection, SpriteSheet};
use njin_core::Rect;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use std::fmt;

#[derive(Deserialize)]
#[serde(expecting = "an Aseprite export, with `frames` and `meta`")]
pub(super) struct Export<Frame, Tag, Image> {
    pub(super) frames: Frames<Frame>,
    pub(super) meta: Meta<Tag, Image>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Meta<Tag, Image> {
    pub(super) image: Option<Image>,
    #[serde(default = "Vec::new")]
    pub(super) frame_tags: Vec<Tag>,
    #[serde(default)]
    pub(super) slices: Vec<ExportedSlice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(super) struct ExportedFrame {
    pub(super) frame: Area,
    #[serde(default)]
    pub(super) rotated: bool,
    pub(super) sprite_source_size: Option<Area>,
    pub(super) source_size: Option<Size>,
    pub(super) duration: Option<f64>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub(super) struct ExportedTag {
    pub(super) name: String,
    pub(super) from: u16,
    pub(super) to: u16,
    #[serde(default)]
    pub(super) direction: Direction,
    #[serde(default, deserialize_with = "count")]
    pub(super) repeat: u32,
}

#[derive(Deserialize, Clone, Copy, Default)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
pub(super) struct ExportedSlice {
    pub(super) name: String,
    #[serde(default)]
    pub(super) data: String,
    pub(super) keys: Vec<ExportedKey>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
pub(super) struct ExportedKey {
    pub(super) frame: u32,
    pub(super) bounds: Area,
    pub(super) center: Option<Area>,
    pub(super) pivot: Option<Point>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(expecting = "`x`, `y`, `w` and `h`")]
pub(super) struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(expecting = "`w` and `h`")]
pub(super) struct Size {
    pub(super) w: f32,
    pub(super) h: f32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(expecting = "`x` and `y`")]
pub(super) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
}

impl From<Direction> for ClipDirection {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Forward => Self::Forward,
            Direction::Reverse => Self::Reverse,
            Direction::Pingpong => Self::PingPong,
            Direction::PingpongReverse => Self::PingPongReverse,
        }
    }
}

/// Aseprite writes a repeat count in quotes; people write it without.
fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    let text = serde_json::Value::deserialize(input)?.to_string();
    let count = text.trim_matches('"').parse();
    count.map_err(|_| de::Error::custom(format_args!("{text} is not a number of passes")))
}

/// An array, or a hash with its keys, in the order of the file: sorting would put 10 before 2.
pub(super) struct Frames<T>(pub(super) Vec<(Option<String>, T)>);

impl<T> Frames<T> {
    fn read<E: de::Error>(
        mut self,
        mut next: impl FnMut() -> Result<Option<(Option<String>, T)>, E>,
    ) -> Result<Self, E> {
        let limit = SpriteSheet::MAX_FRAMES;
        while let Some(frame) = next()? {
            if self.0.len() == limit {
                return Err(E::custom(format_args!("the limit is {limit} frames")));
            }
            self.0.push(frame);
        }
        if self.0.is_empty() {
            return Err(E::custom("there are no frames"));
        }
        Ok(self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Frames<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Frames<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self, A::Error> {
        self.read(|| Ok(array.next_element()?.map(|frame| (None, frame))))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self, A::Error> {
        self.read(|| Ok(hash.next_entry()?.map(|(name, frame)| (Some(name), frame))))
    }
}
