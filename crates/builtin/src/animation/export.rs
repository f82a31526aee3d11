//! Sheets from the JSON that Aseprite exports beside a picture.

mod format;

use super::{
    Clip, SpriteSheet,
    clip::SHORTEST_FRAME,
    sheet::{Frame, SheetData, SliceKey, SliceTrack, USUAL_DURATION},
};
use format::{Export, ExportedFrame, ExportedSlice, ExportedTag};
use njin_app::Loader;
use njin_core::{Error, Rect, Result, Vec2, vec2};
use njin_files::{FileError, ParseError, parse_json};
use njin_render::Texture;
use serde_json::value::RawValue;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// An export whose parts are still text, which tells where in the file they are.
type Unread<'a> = Export<&'a RawValue, &'a RawValue, &'a RawValue>;

pub(super) fn load(text: &str, loader: &mut Loader) -> Result<SpriteSheet> {
    let (file, text) = (
        loader.path().to_owned(),
        text.trim_start_matches('\u{feff}'),
    );
    let Export { frames, meta }: Export<ExportedFrame, ExportedTag, String> =
        parse_json(&file, text)?;
    let fault =
        |key: &str, cause: Error, part: &dyn for<'a> Fn(Unread<'a>) -> Option<&'a RawValue>| {
            let part = serde_json::from_str(text).ok().and_then(part);
            let offset = part.map_or(0, |part| part.get().as_ptr().addr() - text.as_ptr().addr());
            Error::from(ParseError::at(&file, text, offset, key, cause.to_string()))
        };

    let texture = find_picture(meta.image.as_deref(), loader)
        .and_then(|picture| loader.assets.texture(picture))
        .map_err(|cause| fault("meta.image", cause, &|all| all.meta.image))?;
    let picture = loader
        .assets
        .graphics
        .texture_size(texture)
        .unwrap_or_default();

    let frames = frames
        .0
        .iter()
        .enumerate()
        .map(|(index, (name, exported))| {
            frame(exported, texture, picture.as_vec2()).map_err(|cause| {
                let key = name
                    .as_ref()
                    .map_or(format!("frames[{index}]"), |name| format!("frames.{name}"));
                fault(&key, cause, &|all| Some(all.frames.0.get(index)?.1))
            })
        });
    let mut sheet = SheetData::new(Some(&file), frames.collect::<Result<_>>()?);
    for (index, tag) in meta.frame_tags.iter().enumerate() {
        clip(tag)
            .and_then(|clip| sheet.add_tag(&tag.name, clip))
            .map_err(|cause| {
                let key = format!("meta.frameTags[{index}]");
                fault(&key, cause, &|all| all.meta.frame_tags.get(index).copied())
            })?;
    }
    sheet.slices = meta.slices.into_iter().map(slice).collect();
    Ok(sheet.finish())
}

/// Aseprite often writes a path that holds only on the artist's machine, or none at all.
fn find_picture(named: Option<&str>, loader: &mut Loader) -> Result<PathBuf> {
    let named = named.unwrap_or_default().replace('\\', "/");
    // An absolute path would work until the game is shipped.
    let relative = !named.starts_with('/') && !named.contains(':');
    let mut places = Vec::new();
    if let Some(name) = Path::new(&named).file_name() {
        places.extend(relative.then(|| loader.sibling(&named)));
        places.push(loader.sibling(name));
    }
    places.push(loader.path().with_extension("png"));
    places.dedup();
    let found = places.iter().find(|place| loader.assets.exists(place));
    found.cloned().ok_or_else(|| {
        // Asking for them makes a hot reload try again once one is there.
        let mut errors: Vec<_> = (places.iter().filter_map(|it| loader.read(it).err())).collect();
        errors.retain(|error| matches!(error.downcast_ref(), Some(FileError::WrongCase { .. })));
        if let Some(misspelt) = errors.pop() {
            return misspelt;
        }
        let tried: Vec<_> = places.iter().map(|place| place.to_string_lossy()).collect();
        format!("the picture is missing; tried {}", tried.join(", ")).into()
    })
}

fn frame(exported: &ExportedFrame, texture: Texture, picture: Vec2) -> Result<Frame> {
    let source = Rect::from(exported.frame);
    if exported.rotated {
        return Err("`rotated` frames are not supported; export without rotation".into());
    }
    let inside = source.min().min_element() >= 0.0 && source.max().cmple(picture).all();
    if !inside || source.size().min_element() < 1.0 {
        let Vec2 { x, y } = picture;
        return Err(format!("`frame` is empty, or not within the {x}x{y} picture").into());
    }
    let duration = match exported.duration {
        None => USUAL_DURATION,
        Some(milliseconds) => Duration::try_from_secs_f64(milliseconds / 1000.0)
            .ok()
            .filter(|duration| *duration >= SHORTEST_FRAME)
            .ok_or("`duration` must be a number of milliseconds, at least 1")?,
    };
    let mut frame = Frame::untrimmed(texture, source, duration);
    if let (Some(kept), Some(size)) = (exported.sprite_source_size, exported.source_size) {
        let kept = Rect::from(kept);
        // Inner padding widens `frame` on every side.
        frame.offset = kept.min() - (source.size() - kept.size()) / 2.0;
        frame.size = vec2(size.w, size.h);
    }
    Ok(frame)
}

fn clip(tag: &ExportedTag) -> Result<Clip> {
    if tag.from > tag.to {
        return Err(format!("`from` is {}, which is after `to`", tag.from).into());
    }
    let frames = usize::from(tag.from)..=usize::from(tag.to);
    Ok(Clip::new(frames)
        .direction(tag.direction.into())
        .repeat(tag.repeat))
}

fn slice(slice: ExportedSlice) -> SliceTrack {
    let keys = slice.keys.iter().map(|key| SliceKey {
        frame: key.frame,
        bounds: key.bounds.into(),
        center: key.center.map(Rect::from),
        pivot: key.pivot.map(|pivot| vec2(pivot.x, pivot.y)),
    });
    SliceTrack {
        keys: keys.collect(),
        name: slice.name,
        text: slice.data,
    }
}
