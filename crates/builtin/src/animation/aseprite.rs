//! Sheets and pictures from Aseprite's own files.

mod blend;
mod chunks;
mod compose;
mod document;
mod pixels;

use super::{
    Clip, ClipDirection, SpriteSheet,
    sheet::{Frame, SheetData},
};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use compose::Composer;
use document::Document;
use njin_app::Loader;
use njin_core::{Rect, Result, Vec2};
use njin_render::{Image, Texture};

pub(super) fn first_frame(bytes: &[u8]) -> Result<Image> {
    Composer::new(&Document::parse(bytes)?).frame(0)
}

/// Each frame is a texture of its own, which the renderer packs into its atlas.
pub(super) fn load(bytes: &[u8], loader: &mut Loader) -> Result<SpriteSheet> {
    let document = Document::parse(bytes)?;
    let (count, size, limit) = (document.frames.len(), document.size, Image::MAX_PIXELS);
    if count as u64 * document.area() > limit {
        let (x, y) = size.into();
        return Err(
            format!("{count} frames of {x}x{y} are past the limit of {limit} pixels").into(),
        );
    }
    let whole = Rect::at(Vec2::ZERO, size.as_vec2());
    let frames = document
        .frames
        .iter()
        .map(|frame| Frame::untrimmed(Texture::WHITE, whole, frame.duration));
    let mut sheet = SheetData::new(Some(loader.path()), frames.collect());
    for tag in &document.tags {
        sheet.add_tag(tag.name, clip(tag)?)?;
    }
    let mut composer = Composer::new(&document);
    for index in 0..count {
        match composer
            .frame(index)
            .and_then(|image| loader.assets.add_texture(image))
        {
            Ok(texture) => sheet.frames[index].texture = texture,
            Err(error) => {
                for made in &sheet.frames[..index] {
                    loader.assets.graphics.remove_texture(made.texture);
                }
                return Err(error);
            }
        }
    }
    if let Err(error) = load_normal_maps(&sheet.frames, loader) {
        tracing::warn!("the normal maps of {}: {error}", loader.path().display());
    }
    sheet.owns_textures = true;
    sheet.slices = document.slices;
    Ok(sheet.finish())
}

/// They are the frames of `hero.normal.aseprite`, for `hero.aseprite`.
fn load_normal_maps(frames: &[Frame], loader: &mut Loader) -> Result {
    let extension = loader.path().extension().unwrap_or_default().display();
    let path = loader.path().with_extension(format!("normal.{extension}"));
    if !loader.exists(&path) {
        return Ok(());
    }
    let bytes = loader.read(path)?;
    let document = Document::parse(&bytes)?;
    let count = document.frames.len();
    if count != frames.len() {
        return Err(format!("there are {count} for {} frames", frames.len()).into());
    }
    let mut composer = Composer::new(&document);
    frames.iter().enumerate().try_for_each(|(index, frame)| {
        let normals = Some(composer.frame(index)?);
        (loader.assets.graphics).set_normal_map(frame.texture, normals)
    })
}

fn clip(tag: &Tag) -> Result<Clip> {
    let direction = match tag.animation_direction {
        AnimationDirection::Forward => ClipDirection::Forward,
        AnimationDirection::Reverse => ClipDirection::Reverse,
        AnimationDirection::PingPong => ClipDirection::PingPong,
        AnimationDirection::PingPongReverse => ClipDirection::PingPongReverse,
        AnimationDirection::Unknown(_) => {
            return Err(format!("tag {:?} has an unknown direction", tag.name).into());
        }
    };
    let clip = Clip::new(tag.frames.clone().map(usize::from));
    Ok(clip
        .direction(direction)
        .repeat(tag.animation_repeat.into()))
}
