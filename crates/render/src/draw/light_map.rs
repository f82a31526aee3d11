//! The light on each pixel of a view, which the world's drawings are multiplied by.

use super::Draw;
use crate::{Graphics, Texture, material::Source, program::Program, wgsl};
use njin_core::{Color, Result, Vec2};
use std::{ops::RangeInclusive, sync::Arc};

/// WGSL code that adds light to a [`LightMap`]. It defines a `@vertex fn vertex`, which takes only
/// the `vertex_index`, and a `@fragment fn fragment`.
///
/// The fragment's red, green and blue are added to the map, and may be above 1 or below 0. An alpha
/// of 1 asks for dithering, which hides the steps of a dark gradient. The code can use:
///
/// | Name | What it is |
/// |---|---|
/// | `corner(vertex_index)` | Its `clip` position, the index `first` of the values that came with its triangle, and the index `own` of the triangle's value |
/// | `value(index)` | A value, as a `vec4f` |
/// | `pixel(position)` | A fragment's place in the view's pixels |
/// | `normal(position)` | The way that the picture faces there, with y down and z out of the screen |
/// | `noise(position)` | From 0 to 1, evenly spread over neighbouring pixels |
/// | `picture(first, uv)` | The texture that came with the triangle, premultiplied |
#[derive(Clone)]
pub struct LightShader(Arc<Program>);

impl LightShader {
    /// Compiles it. `file` names it in errors.
    pub fn new(file: &str, source: &str) -> Result<Self> {
        Ok(Self(wgsl::compile_light(file, source)?))
    }
}

/// The pixels that a [`LightShader`] runs on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightTriangle {
    /// In the [view's pixels](crate::View::world_to_pixels).
    pub corners: [Vec2; 3],
    /// An index into the values that it comes with.
    pub value: u32,
}

pub(crate) struct ViewLight {
    pub(crate) view: usize,
    pub(crate) ambient: Color,
}

/// The triangles that share a draw call, each as two values.
pub(crate) struct Group {
    pub(crate) view: usize,
    pub(crate) program: Arc<Program>,
    pub(crate) source: Source,
    pub(crate) triangles: Vec<[[u32; 4]; 2]>,
}

#[derive(Default)]
pub(crate) struct LightMaps {
    pub(crate) views: Vec<ViewLight>,
    pub(crate) unlit: Vec<(usize, RangeInclusive<i16>)>,
    pub(crate) values: Vec<[u32; 4]>,
    /// One that stays empty for a frame is dropped.
    pub(crate) groups: Vec<Group>,
    triangles: usize,
}

impl LightMaps {
    pub(super) fn clear(&mut self) {
        self.views.clear();
        self.unlit.clear();
        self.values.clear();
        self.groups.retain(|group| !group.triangles.is_empty());
        (self.groups.iter_mut()).for_each(|group| group.triangles.clear());
        self.triangles = 0;
    }

    /// Where the first group starts on the GPU, counted in triangles. The values lie before it.
    pub(crate) fn first_triangle(&self) -> usize {
        self.values.len().div_ceil(2)
    }
}

/// The light on each pixel of one view, in one frame. The kit `njin::light` is built on it.
///
/// It multiplies the background and all drawings in the world that have the blend mode `Alpha` and are
/// not emissive.
pub struct LightMap<'a> {
    maps: &'a mut LightMaps,
    graphics: &'a Graphics,
    view: usize,
}

impl LightMap<'_> {
    /// The most values in a frame, where a triangle counts as two: as many as fill 256 MiB.
    pub const MAX_VALUES: usize = 1 << 24;

    /// Leaves the drawings on these layers as they are. The background is on `i16::MIN`.
    pub fn leave_unlit(&mut self, layers: RangeInclusive<i16>) {
        self.maps.unlit.push((self.view, layers));
    }

    /// Runs a shader over some triangles. All that have the same shader share a draw call, if their
    /// textures share the atlas.
    ///
    /// Returns false, and adds nothing, if the texture has been removed or the frame would be past
    /// [`MAX_VALUES`](Self::MAX_VALUES).
    pub fn add(
        &mut self,
        shader: &LightShader,
        texture: Texture,
        values: &[[f32; 4]],
        triangles: &[LightTriangle],
    ) -> bool {
        let (maps, view) = (&mut *self.maps, self.view);
        let count = maps.values.len() + values.len() + 2 * (maps.triangles + triangles.len());
        let region = self.graphics.lock().textures.region(texture).copied();
        let Some(region) = region.filter(|_| count + 3 <= Self::MAX_VALUES) else {
            return false;
        };
        let source = Source::of(&region);
        let is_alike = |it: &Group| {
            (it.view, it.source) == (view, source) && Arc::ptr_eq(&it.program, &shader.0)
        };
        let group = match maps.groups.iter().position(is_alike) {
            Some(known) => &mut maps.groups[known],
            None => maps.groups.push_mut(Group {
                view,
                program: shader.0.clone(),
                source,
                triangles: Vec::new(),
            }),
        };
        // For `picture`, which finds them just before the first.
        let page_flags = u32::from_le_bytes([region.page, region.flags, 0, 0]);
        (maps.values).extend([region.texels.map(u32::from), [page_flags, 0, 0, 0]]);
        let first = maps.values.len() as u32;
        maps.values.extend_from_slice(bytemuck::cast_slice(values));
        group.triangles.extend(triangles.iter().map(|triangle| {
            let [a, b, c] = (triangle.corners).map(|it| it.to_array().map(f32::to_bits));
            let own = first.wrapping_add(triangle.value);
            [[a[0], a[1], b[0], b[1]], [c[0], c[1], first, own]]
        }));
        maps.triangles += triangles.len();
        true
    }
}

impl Draw {
    /// Lights the view at this index of [`views`](Self::views) in this frame, starting from `ambient`
    /// everywhere. A second call for the view keeps what was added, and replaces `ambient`.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let red = LightShader::new("red.wgsl", "
    ///     @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    ///         return corner(index).clip;
    ///     }
    ///     @fragment fn fragment() -> @location(0) vec4f { return vec4(0.8, 0.0, 0.0, 0.0); }")?;
    /// let corners = [vec2(0.0, 0.0), vec2(32.0, 0.0), vec2(0.0, 32.0)];
    /// draw.set_background(Color::WHITE);
    /// let mut map = draw.light_map(0, Color::rgb(0.2, 0.2, 0.2));
    /// map.add(&red, Texture::WHITE, &[], &[LightTriangle { corners, value: 0 }]);
    /// let picture = renderer.capture(&mut draw)?;
    /// assert_eq!([picture.pixel(4, 4), picture.pixel(28, 28)], [[255, 51, 51, 255], [51, 51, 51, 255]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn light_map(&mut self, view: usize, ambient: Color) -> LightMap<'_> {
        self.frame.rendered = false;
        let maps = &mut self.frame.light_maps;
        maps.views.retain(|other| other.view != view);
        maps.views.push(ViewLight { view, ambient });
        LightMap {
            maps,
            graphics: &self.graphics,
            view,
        }
    }
}
