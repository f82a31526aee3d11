//! The cells of a tile layer, in each encoding and compression.

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use njin_core::{Error, Result};
use ruzstd::decoding::StreamingDecoder;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use std::{fmt, io::Read};

/// Streaming encoders, which do not know the size beforehand, ask for a window of up to this.
const ZSTD_WINDOW: u64 = 8 << 20;

#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Compression {
    #[default]
    #[serde(rename = "")]
    None,
    Zlib,
    Gzip,
    Zstd,
}

/// Global tile ids, not yet decoded, so that a layer's size is checked first.
pub(super) enum Data {
    Ids(Vec<u32>),
    Csv(String),
    Base64(String),
}

impl Data {
    /// Exactly `width` by `height` ids, row by row. It never unpacks more than that.
    pub(super) fn decode(
        self,
        compression: Compression,
        width: u32,
        height: u32,
    ) -> Result<Vec<u32>> {
        let count = width as usize * height as usize;
        let ids = match self {
            Self::Ids(ids) => ids,
            Self::Csv(text) => csv(&text, width.max(1) as usize, count)?,
            Self::Base64(text) => {
                let bytes = unpack(text, compression, 4 * (count as u64 + 1))?;
                let (ids, rest) = bytes.as_chunks();
                if !rest.is_empty() {
                    return Err("the data ends in the middle of a tile".into());
                }
                ids.iter().map(|&id| u32::from_le_bytes(id)).collect()
            }
        };
        let found = match ids.len() {
            found if found == count => return Ok(ids),
            found if found > count => format!("more than {count}"),
            found => found.to_string(),
        };
        Err(format!("the data holds {found} tiles, but {width}x{height} needs {count}").into())
    }
}

fn csv(text: &str, width: usize, count: usize) -> Result<Vec<u32>> {
    let fields = text.trim().split_terminator(',').take(count + 1);
    let id = |(index, field): (usize, &str)| {
        let field = field.trim_ascii();
        field.parse().map_err(|_| {
            let (column, row) = (index % width, index / width);
            let start: String = field.chars().take(24).collect();
            Error::new(format!(
                "cell ({column}, {row}): {start:?} is not a tile id"
            ))
        })
    };
    fields.enumerate().map(id).collect()
}

pub(super) fn from_base64(text: String) -> Result<Vec<u8>> {
    let mut text = text.into_bytes();
    text.retain(|byte| !byte.is_ascii_whitespace());
    Ok((BASE64_STANDARD.decode(text)).map_err(|cause| format!("bad base64: {cause}"))?)
}

fn unpack(text: String, compression: Compression, limit: u64) -> Result<Vec<u8>> {
    let packed = from_base64(text)?;
    let damaged = |cause: &dyn fmt::Display| format!("the compressed data is damaged: {cause}");
    let reader: Box<dyn Read> = match compression {
        Compression::None => return Ok(packed),
        Compression::Zlib => Box::new(ZlibDecoder::new(&*packed)),
        Compression::Gzip => Box::new(GzDecoder::new(&*packed)),
        Compression::Zstd => Box::new(
            StreamingDecoder::new_with_max_window_size(&*packed, limit.max(ZSTD_WINDOW))
                .map_err(|cause| damaged(&cause))?,
        ),
    };
    let mut bytes = Vec::new();
    (reader.take(limit).read_to_end(&mut bytes)).map_err(|cause| damaged(&cause))?;
    Ok(bytes)
}

// An untagged enum would buffer every id at eight times its size, and lose the line of an error.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tile ids or a base64 string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(ids)).map(Data::Ids)
    }
}
