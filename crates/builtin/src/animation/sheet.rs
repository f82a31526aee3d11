mod versions;

use super::Clip;
use njin_core::{Rect, Result, Vec2};
use njin_render::Texture;
use std::{fmt, path::Path, sync::Arc, time::Duration};
use versions::Versions;

/// How long a frame lasts when nothing says; Aseprite's default too.
pub(super) const USUAL_DURATION: Duration = Duration::from_millis(100);
/// The most frames in all the tags of one file.
const MAX_TAGGED_FRAMES: usize = 1 << 20;

/// Frames, and named clips of them, for an [`Animator`](super::Animator) to play.
///
/// It comes from [`SheetAssets`](super::SheetAssets). Clones share their data, and are equal.
/// After a hot reload, animators move on to the new version, whichever clone they were given; a
/// clone's own methods still describe the version that it was cloned from.
#[derive(Clone)]
pub struct SpriteSheet(pub(super) Arc<SheetData>);

#[derive(Clone)]
pub(super) struct SheetData {
    /// How errors refer to it.
    label: String,
    /// Never empty.
    pub(super) frames: Vec<Frame>,
    /// The first is the whole sheet, and has an empty name.
    pub(super) clips: Vec<(Arc<str>, Clip)>,
    pub(super) slices: Vec<SliceTrack>,
    /// Whether the frames' textures were made for this sheet, and go when it is unloaded.
    pub(super) owns_textures: bool,
    pub(super) versions: Versions,
    tagged_frames: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) texture: Texture,
    pub(super) source: Rect,
    /// The size before trimming.
    pub(super) size: Vec2,
    /// Where `source` lies within `size`.
    pub(super) offset: Vec2,
    pub(super) duration: Duration,
}

impl Frame {
    pub(super) fn untrimmed(texture: Texture, source: Rect, duration: Duration) -> Self {
        Self {
            texture,
            source,
            size: source.size(),
            offset: Vec2::ZERO,
            duration,
        }
    }
}

/// One slice over time: each key holds from its frame on.
#[derive(Clone)]
pub(super) struct SliceTrack {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) keys: Vec<SliceKey>,
}

#[derive(Clone, Copy)]
pub(super) struct SliceKey {
    pub(super) frame: u32,
    pub(super) bounds: Rect,
    pub(super) center: Option<Rect>,
    pub(super) pivot: Option<Vec2>,
}

/// A named rectangle drawn in Aseprite, such as a hit box, as it is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetSlice<'a> {
    /// In pixels from the top left of the untrimmed, unflipped frame.
    pub bounds: Rect,
    /// The middle of a nine-slice, from the top left of `bounds`.
    pub center: Option<Rect>,
    /// From the top left of `bounds`.
    pub pivot: Option<Vec2>,
    /// Its user data; empty if it has none.
    pub text: &'a str,
}

impl SheetData {
    pub(super) fn new(file: Option<&Path>, frames: Vec<Frame>) -> Self {
        Self {
            label: file.map_or("the sheet".into(), |file| file.display().to_string()),
            clips: vec![("".into(), Clip::new(0..frames.len()))],
            frames,
            slices: Vec::new(),
            owns_textures: false,
            versions: Versions::default(),
            tagged_frames: 0,
        }
    }

    /// Adds a clip from a file. Aseprite lets tags share a name; the first is the one played.
    pub(super) fn add_tag(&mut self, name: &str, clip: Clip) -> Result {
        clip.check(self.frames.len())
            .map_err(|error| error.context(format_args!("tag {name:?}")))?;
        self.tagged_frames += clip.frames.len();
        if self.tagged_frames > MAX_TAGGED_FRAMES {
            return Err(
                format!("the tags span more than {MAX_TAGGED_FRAMES} frames in all").into(),
            );
        }
        self.clips.push((name.into(), clip));
        Ok(())
    }

    pub(super) fn finish(self) -> SpriteSheet {
        SpriteSheet(Arc::new(self))
    }

    pub(super) fn set_clip(&mut self, name: &str, clip: Clip) {
        match self.position_of(name) {
            Some(index) => self.clips[index].1 = clip,
            None => self.clips.push((name.into(), clip)),
        }
    }

    pub(super) fn position_of(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|(own, _)| **own == *name)
    }
}

impl SpriteSheet {
    /// The most frames in a sheet.
    pub const MAX_FRAMES: usize = 65_535;

    /// This sheet with one more clip, which replaces any of the same name. Other clones of the
    /// sheet are unchanged.
    pub fn with_clip(mut self, name: &str, clip: Clip) -> Result<Self> {
        clip.check(self.frame_count())
            .map_err(|error| error.context(format_args!("clip {name:?} of {}", self.0.label)))?;
        let data = Arc::make_mut(&mut self.0);
        data.versions.added.retain(|(own, _)| **own != *name);
        data.versions.added.push((name.into(), clip.clone()));
        data.set_clip(name, clip);
        Ok(self)
    }

    /// How many frames it has; at least one.
    pub fn frame_count(&self) -> usize {
        self.0.frames.len()
    }

    /// The size of the first frame in pixels, before any trimming.
    pub fn frame_size(&self) -> Vec2 {
        self.0.frames[0].size
    }

    /// The names of its clips, in the order of the file and then in the order added.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.0.clips[1..].iter().map(|(name, _)| &**name)
    }

    /// The names of its slices, in the order of the file.
    pub fn slice_names(&self) -> impl Iterator<Item = &str> {
        self.0.slices.iter().map(|slice| &*slice.name)
    }

    /// A slice as it is in one frame of the sheet, unless it is absent or hidden there.
    pub fn slice(&self, name: &str, frame: usize) -> Option<SheetSlice<'_>> {
        let track = self.0.slices.iter().find(|slice| slice.name == name)?;
        let begun = track.keys.iter().filter(|key| key.frame as usize <= frame);
        let key = begun.max_by_key(|key| key.frame)?;
        (key.bounds.size().min_element() > 0.0).then_some(SheetSlice {
            bounds: key.bounds,
            center: key.center,
            pivot: key.pivot,
            text: &track.text,
        })
    }

    pub(super) fn find_clip(&self, name: &str) -> Result<usize> {
        self.0.position_of(name).ok_or_else(|| {
            let known: Vec<_> = self.clip_names().map(|name| format!("{name:?}")).collect();
            let known = if known.is_empty() {
                "none".into()
            } else {
                known.join(", ")
            };
            format!("{} has no clip {name:?}; it has {known}", self.0.label).into()
        })
    }
}

impl PartialEq for SpriteSheet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.versions.is_same_sheet(&other.0.versions)
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "SpriteSheet({}, {} frames)",
            self.0.label,
            self.frame_count()
        )
    }
}
