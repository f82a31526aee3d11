//! The formats that the asset cache decodes.
//!
//! `cargo njin ship web` sets these variables when none of a game's files needs the decoders, which
//! then stay out of the download unless the game calls them itself.

use njin_core::Result;
use njin_render::Image;

const ONLY_PNG: bool = option_env!("NJIN_ONLY_PNG_FILES").is_some();
const NO_SOUNDS: bool = option_env!("NJIN_NO_SOUND_FILES").is_some();
const NO_FONTS: bool = option_env!("NJIN_NO_FONT_FILES").is_some();

pub(crate) fn decode_image(bytes: &[u8]) -> Result<Image> {
    match ONLY_PNG {
        true => Image::decode_png(bytes),
        false => Image::decode(bytes),
    }
}

#[inline(always)]
pub(super) fn sound_file(bytes: Vec<u8>) -> Result<Vec<u8>> {
    match NO_SOUNDS {
        true => Err("it is not a sound file".into()),
        false => Ok(bytes),
    }
}

#[inline(always)]
pub(super) fn font_file(bytes: Vec<u8>) -> Result<Vec<u8>> {
    match NO_FONTS {
        true => Err("it is not a font file".into()),
        false => Ok(bytes),
    }
}
