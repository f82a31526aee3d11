//! Every texture's pixels, and where they are on the GPU.

use crate::{
    Image, Texture,
    atlas::{Allocation, Atlas},
    error::{RenderError, Result},
    image::{check_size, premultiply},
    instance::{Region, flags},
};
use njin_core::{Color, Rect, Slots, UVec2, setters};

/// The levels of a smooth texture, the full picture included.
pub(crate) const MIP_LEVELS: u32 = 6;
/// The side of the square that becomes one texel of the smallest level.
pub(crate) const MIP_BLOCK: u32 = 1 << (MIP_LEVELS - 1);

/// How a texture is read between the centres of its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Crisp squares, for pixel art.
    #[default]
    Nearest,
    /// Smooth. It has mipmaps, so it stays calm when drawn small, unless it is a render target.
    Linear,
}

/// How a texture is sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TextureOptions {
    /// Nearest by default.
    pub filter: Filter,
    /// Whether a source rectangle that reaches past the edges tiles the picture.
    pub repeat: bool,
}

impl TextureOptions {
    /// Nearest filtering, no repeat.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        filter: Filter,
        repeat: bool,
    }
}

pub(crate) struct TextureEntry {
    pub(crate) region: Region,
    pub(crate) size: UVec2,
    /// Premultiplied. A render target has none.
    pub(crate) pixels: Option<Image>,
    /// Premultiplied, and of the same size.
    pub(crate) normals: Option<Image>,
    /// The corners of the area that has yet to be uploaded.
    pub(crate) dirty: Option<(UVec2, UVec2)>,
    /// Rises when its pixels change.
    pub(crate) revision: u64,
    options: TextureOptions,
    allocation: Option<Allocation>,
}

impl TextureEntry {
    pub(crate) fn mean_color(&self, area: Rect) -> Option<Color> {
        let image = self.pixels.as_ref()?;
        let [min, max] = [area.min(), area.max()].map(|corner| corner.as_uvec2().min(self.size));
        let mut sum = [0_u64; 4];
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let channels = sum.iter_mut().zip(image.pixel(x, y));
            channels.for_each(|(sum, channel)| *sum += u64::from(channel));
        }
        let texels = max.saturating_sub(min).element_product().max(1) as f32;
        let [r, g, b, _] = sum.map(|channel| channel as f32 / sum[3].max(1) as f32);
        Some(Color::rgba(r, g, b, sum[3] as f32 / 255.0 / texels))
    }
}

pub(crate) struct Textures {
    pub(crate) entries: Slots<TextureEntry>,
    /// Whether anything has changed since the last upload.
    pub(crate) changed: bool,
    /// Rises when a texture moves or is removed, so that batches know to pack their sprites again.
    pub(crate) layout_version: u64,
    pub(crate) max_side: u32,
    /// Whether a frame has had a light map. Until then, normal maps take no room on the GPU.
    pub(crate) is_lit: bool,
    /// Whether the GPU has any.
    pub(crate) has_normal_maps: bool,
    /// Those in the atlas, by index. Packing finds a region here with fewer instructions.
    in_atlas: Vec<(Option<Texture>, Region)>,
    atlas: Atlas,
}

#[derive(Clone, Copy)]
pub(crate) struct AtlasRegions<'a>(&'a [(Option<Texture>, Region)]);

impl<'a> AtlasRegions<'a> {
    #[inline(always)]
    pub(crate) fn get(self, texture: Texture) -> Option<&'a Region> {
        let (owner, region) = self.0.get(texture.0.index())?;
        (*owner == Some(texture)).then_some(region)
    }
}

impl Default for Textures {
    fn default() -> Self {
        let mut textures = Self {
            entries: Slots::new(),
            changed: false,
            layout_version: 0,
            max_side: Image::MAX_SIDE,
            is_lit: false,
            has_normal_maps: false,
            in_atlas: Vec::new(),
            atlas: Atlas::default(),
        };
        let white = Image::filled(1, 1, Color::WHITE);
        textures.insert(UVec2::ONE, Some(white), TextureOptions::new());
        textures
    }
}

impl Textures {
    #[inline]
    pub(crate) fn get(&self, texture: Texture) -> Option<&TextureEntry> {
        self.entries.get(texture.0)
    }

    #[inline]
    pub(crate) fn region(&self, texture: Texture) -> Option<&Region> {
        self.get(texture).map(|entry| &entry.region)
    }

    #[inline(always)]
    pub(crate) fn atlas_regions(&self) -> AtlasRegions<'_> {
        AtlasRegions(&self.in_atlas)
    }

    /// The size of `texture`, if it is a render target.
    pub(crate) fn target_size(&self, texture: Texture) -> Option<UVec2> {
        self.get(texture)
            .filter(|entry| entry.pixels.is_none())
            .map(|entry| entry.size)
    }

    pub(crate) fn add(
        &mut self,
        size: UVec2,
        image: Option<Image>,
        options: TextureOptions,
    ) -> Result<Texture> {
        check_size(size, self.max_side)?;
        Ok(self.insert(size, image.map(premultiplied), options))
    }

    pub(crate) fn replace(&mut self, texture: Texture, image: Image) -> Result {
        check_size(image.size(), self.max_side)?;
        let entry = self.entry_mut(texture)?;
        entry.size = image.size();
        entry.normals.take_if(|it| it.size() != image.size());
        entry.pixels = Some(premultiplied(image));
        self.place_again(texture);
        Ok(())
    }

    pub(crate) fn move_picture(&mut self, from: Texture, to: Texture) -> Result {
        self.entry_mut(to)?;
        if from == to {
            return Ok(());
        }
        let source = self.entry_mut(from)?;
        let picture = (source.size, source.pixels.take(), source.normals.take());
        self.remove(from);
        let entry = self.entry_mut(to)?;
        (entry.size, entry.pixels, entry.normals) = picture;
        self.place_again(to);
        Ok(())
    }

    pub(crate) fn set_normals(&mut self, texture: Texture, normals: Option<Image>) -> Result {
        let entry = self.entry_mut(texture)?;
        if let Some(normals) = &normals
            && entry.pixels.as_ref().map(Image::size) != Some(normals.size())
        {
            return Err(RenderError::NormalMapSize);
        }
        if entry.normals.is_some() || normals.is_some() {
            entry.normals = normals.map(premultiplied);
            entry.dirty = Some((UVec2::ZERO, entry.size));
            self.changed = true;
        }
        Ok(())
    }

    pub(crate) fn set_options(&mut self, texture: Texture, options: TextureOptions) -> Result {
        let entry = self.entry_mut(texture)?;
        if std::mem::replace(&mut entry.options, options) != options {
            self.place_again(texture);
        }
        Ok(())
    }

    pub(crate) fn update(&mut self, texture: Texture, at: UVec2, patch: &Image) -> Result {
        let entry = self.entry_mut(texture)?;
        let end = at.saturating_add(patch.size());
        let fits = end.cmple(entry.size).all();
        let image = entry
            .pixels
            .as_mut()
            .filter(|_| fits)
            .ok_or(RenderError::BadUpdate)?;
        if patch.pixels().is_empty() {
            return Ok(());
        }
        let rows = image
            .pixels_mut()
            .chunks_mut(entry.size.x as usize)
            .skip(at.y as usize);
        for (row, new) in rows.zip(patch.pixels().chunks(patch.width() as usize)) {
            let old = row[at.x as usize..].iter_mut();
            old.zip(new).for_each(|(old, new)| *old = premultiply(*new));
        }
        let (min, max) = entry.dirty.unwrap_or((at, end));
        entry.dirty = Some((min.min(at), max.max(end)));
        entry.revision += 1;
        self.changed = true;
        Ok(())
    }

    pub(crate) fn remove(&mut self, texture: Texture) {
        if texture != Texture::WHITE && self.remove_unbatched(texture) {
            self.layout_version += 1;
        }
    }

    /// Removes a texture that no batch can use, such as a glyph, so that no batch is packed again.
    pub(crate) fn remove_unbatched(&mut self, texture: Texture) -> bool {
        let Some(entry) = self.entries.remove(texture.0) else {
            return false;
        };
        if let Some(allocation) = entry.allocation {
            self.atlas.retire(allocation);
            self.in_atlas[texture.0.index()].0 = None;
        }
        self.changed = true;
        true
    }

    pub(crate) fn begin_frame(&mut self) {
        self.atlas.free_retired();
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn atlas_pages(&self) -> usize {
        self.atlas.pages()
    }

    pub(crate) fn atlas_has_mipmaps(&self) -> bool {
        self.atlas.has_mipmaps()
    }

    fn entry_mut(&mut self, texture: Texture) -> Result<&mut TextureEntry> {
        if texture == Texture::WHITE {
            return Err(RenderError::BadUpdate);
        }
        self.entries
            .get_mut(texture.0)
            .ok_or(RenderError::Removed("texture"))
    }

    fn insert(&mut self, size: UVec2, pixels: Option<Image>, options: TextureOptions) -> Texture {
        let region = Region::default();
        let entry = TextureEntry {
            region,
            size,
            pixels,
            normals: None,
            dirty: None,
            revision: 0,
            options,
            allocation: None,
        };
        let texture = Texture(self.entries.insert(entry));
        self.place(texture);
        texture
    }

    fn place_again(&mut self, texture: Texture) {
        self.layout_version += 1;
        self.place(texture);
    }

    fn place(&mut self, texture: Texture) {
        let Some(entry) = self.entries.get_mut(texture.0) else {
            return;
        };
        let TextureOptions { filter, repeat } = entry.options;
        let shares = entry.pixels.is_some() && !repeat;
        let mipmapped = entry.pixels.is_some() && filter == Filter::Linear;
        let outgrown = entry.region.size != entry.size.as_vec2()
            || entry.region.has(flags::MIPMAPPED) != mipmapped;
        if let Some(old) = entry.allocation.take_if(|_| outgrown || !shares) {
            self.atlas.retire(old);
        }
        if shares && entry.allocation.is_none() {
            entry.allocation = self.atlas.allocate(entry.size, mipmapped);
        }
        let (page, corner) = entry.allocation.map_or((0, UVec2::ZERO), |allocation| {
            (allocation.page, allocation.corner)
        });
        let flag = |on: bool, flag: u8| if on { flag } else { 0 };
        entry.region = Region {
            size: entry.size.as_vec2(),
            texels: [corner.x, corner.y, entry.size.x, entry.size.y].map(|n| n as u16),
            page,
            flags: flag(filter == Filter::Linear, flags::LINEAR)
                | flag(repeat, flags::REPEAT)
                | flag(mipmapped, flags::MIPMAPPED | flags::WHOLE),
            standalone: entry.allocation.is_none().then_some(texture),
        };
        let index = texture.0.index();
        if self.in_atlas.len() <= index {
            self.in_atlas.resize(index + 1, Default::default());
        }
        self.in_atlas[index] = (entry.allocation.map(|_| texture), entry.region);
        entry.dirty = Some((UVec2::ZERO, entry.size));
        entry.revision += 1;
        self.changed = true;
    }
}

fn premultiplied(mut image: Image) -> Image {
    image
        .pixels_mut()
        .iter_mut()
        .for_each(|pixel| *pixel = premultiply(*pixel));
    image
}
