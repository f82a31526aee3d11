//! Collects what one frame shows.

mod bulk;
pub(crate) mod call;
mod cameras;
pub(crate) mod figures;
mod frame;
mod group;
pub(crate) mod light_map;
mod markup;
mod particles;
mod post;
mod still;
mod text;

pub use call::{Call, Space};
pub use figures::Vertex;
pub use group::Recorded;
pub use light_map::{LightMap, LightShader, LightTriangle};
pub use post::PostPass;
pub use still::StillSprites;
pub use text::TextCall;
pub(crate) use {cameras::main_view, frame::Meshes, post::Post};

use crate::{
    Batch, Camera, Font, FrameStats, Graphics, Screen, Sprite, Texture, View,
    order::{Order, YSortedLayers},
    text_style::Span,
};
use call::{Command, Style};
use figures::{Figure, Mesh, NineSlice, Path, Picture, Retained, RoundBox, Stroke};
use frame::Frame;
use njin_core::{Color, Rect, Transform, Vec2};
use std::ops::Range;

/// What commands refer to by range, so that recording them allocates nothing.
#[derive(Default)]
pub(crate) struct Arenas {
    text: String,
    spans: Vec<Span>,
    /// Each is taken when it is placed.
    recorded: Vec<Option<Command>>,
    pub(crate) points: Vec<Vec2>,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u32>,
    /// Empty between calls.
    sprites: Vec<(Transform, Sprite)>,
    clouds: Vec<particles::Cloud>,
}

fn append<T: Copy>(arena: &mut Vec<T>, items: &[T]) -> Range<usize> {
    arena.extend_from_slice(items);
    arena.len() - items.len()..arena.len()
}

/// The drawings of one frame. It needs no GPU: a [`Renderer`](crate::Renderer) turns it into pixels.
///
/// Each call returns a [`Call`] with further options. Order is layer, then y on a y-sorted layer,
/// then the order of the calls.
pub struct Draw {
    pub(crate) graphics: Graphics,
    pub(crate) screen: Screen,
    pub(crate) background: Color,
    pub(crate) time: f32,
    /// In drawing order.
    pub(crate) views: Vec<View>,
    pub(crate) frame: Frame,
    pub(crate) stats: FrameStats,
    /// Each camera between its transform and its shake.
    cameras: Vec<(Transform, Camera, Transform)>,
    pub(crate) y_sorted: YSortedLayers,
    space: Space,
    pub(crate) commands: Vec<Command>,
    pub(crate) arenas: Arenas,
    calls: u64,
    frames: u64,
    scope: Option<group::Scope>,
    default_font: Option<Font>,
    language_font: Option<Font>,
    names: markup::Names,
}

impl Draw {
    /// An empty frame on a black background, with no camera.
    pub fn new(graphics: &Graphics, screen: Screen) -> Self {
        Self {
            graphics: graphics.clone(),
            screen,
            background: Color::BLACK,
            time: 0.0,
            views: vec![View::of_screen(&screen)],
            frame: Frame::default(),
            stats: FrameStats::default(),
            cameras: Vec::new(),
            y_sorted: YSortedLayers::default(),
            space: Space::World,
            commands: Vec::new(),
            arenas: Arenas::default(),
            calls: 0,
            frames: 0,
            scope: None,
            default_font: None,
            language_font: None,
            names: markup::Names::default(),
        }
    }

    /// A filled rectangle.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.rect(Rect::new(0.0, 0.0, 16.0, 8.0), Color::RED);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(15, 7), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn rect(&mut self, rect: Rect, color: Color) -> Call<'_, RoundBox> {
        let upright = Rect::at(rect.min() + rect.size().min(Vec2::ZERO), rect.size().abs());
        self.call(RoundBox::new(upright, 0.0), Figure::Box, rect.y)
            .color(color)
    }

    /// A filled circle.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.circle(vec2(16.0, 16.0), 8.0, Color::RED);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(16, 10), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Call<'_, RoundBox> {
        let square = Rect::centered(center, Vec2::splat(2.0 * radius));
        self.call(RoundBox::new(square, radius), Figure::Box, center.y)
            .color(color)
    }

    /// A straight line, one unit wide unless told otherwise.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.line(vec2(0.0, 8.0), vec2(32.0, 8.0), Color::RED).width(4.0);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(16, 8), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> Call<'_, Stroke> {
        let line = Stroke {
            from,
            to,
            width: 1.0,
            round: false,
        };
        self.call(line, Figure::Line, from.y).color(color)
    }

    /// A filled polygon. It may be concave and wind either way, but should not cross itself.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.polygon(&[vec2(16.0, 0.0), vec2(32.0, 32.0), vec2(0.0, 32.0)], Color::RED);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(16, 16), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn polygon(&mut self, points: &[Vec2], color: Color) -> Call<'_, Path> {
        self.path(points, true).color(color)
    }

    /// Lines from point to point, with mitred joins.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) -> Call<'_, Path> {
        self.path(points, false).outline(width).color(color)
    }

    /// A [`Sprite`] or a whole [`Texture`], at a `Transform` or a position.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let texture = graphics.add_texture(Image::filled(4, 4, Color::RED), TextureOptions::new())?;
    /// draw.sprite(texture, vec2(10.0, 10.0)); // centred on the position
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(8, 8), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sprite(
        &mut self,
        sprite: impl Into<Sprite>,
        at: impl Into<Transform>,
    ) -> Call<'_, Picture> {
        let (sprite, at) = (sprite.into(), at.into());
        self.call(Picture { sprite, at }, Figure::Picture, at.position.y)
            .styled_as(&sprite)
    }

    /// A picture stretched over `rect`, except for its corners, which keep their size. `border` is the
    /// side of a corner in texels.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let art = Image::from_fn(3, 3, |x, y| if (x, y) == (1, 1) { Color::WHITE } else { Color::RED });
    /// let frame = graphics.add_texture(art, TextureOptions::new())?;
    /// draw.nine_slice(frame, Rect::new(0.0, 0.0, 32.0, 16.0), 1.0);
    /// let picture = renderer.capture(&mut draw)?;
    /// assert_eq!([picture.pixel(0, 8), picture.pixel(1, 8)], [[255, 0, 0, 255], [255; 4]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn nine_slice(
        &mut self,
        sprite: impl Into<Sprite>,
        rect: Rect,
        border: f32,
    ) -> Call<'_, NineSlice> {
        let sprite = sprite.into();
        let slice = NineSlice {
            sprite,
            rect,
            top_left: Vec2::splat(border),
            bottom_right: Vec2::splat(border),
            border_scale: 1.0,
        };
        self.call(slice, Figure::NineSlice, rect.y)
            .styled_as(&sprite)
    }

    /// Triangles, three of `indices` each. One that names a missing vertex is left out. Use
    /// [`Texture::WHITE`] for plain colours.
    pub fn mesh(
        &mut self,
        texture: Texture,
        vertices: &[Vertex],
        indices: &[u32],
    ) -> Call<'_, Mesh> {
        let mesh = Mesh {
            texture,
            vertices: append(&mut self.arenas.vertices, vertices),
            indices: append(&mut self.arenas.indices, indices),
        };
        self.call(
            mesh,
            Figure::Mesh,
            vertices.first().map_or(0.0, |first| first.position.y),
        )
    }

    /// The sprites of a retained batch, moved together by a `Transform` or a position. A batch
    /// that is out of view costs nothing.
    pub fn batch(&mut self, batch: Batch, at: impl Into<Transform>) -> Call<'_, Retained> {
        let at = at.into();
        self.call(Retained { batch, at }, Figure::Batch, at.position.y)
    }

    /// Fills a render target before this frame's calls draw on it. Without this it keeps its pixels.
    pub fn clear_target(&mut self, target: Texture, color: Color) {
        self.frame.target_list(target).clear = Some(color);
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Sets the colour behind everything, until it is set again.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Sets whether a layer is drawn in order of y, so that lower things stand in front.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.set_y_sort(0, true);
    /// draw.circle(vec2(16.0, 18.0), 8.0, Color::RED); // lower, so in front
    /// draw.circle(vec2(16.0, 14.0), 8.0, Color::WHITE);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(16, 16), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_y_sort(&mut self, layer: i16, sorted: bool) {
        self.y_sorted.set(layer, sorted);
    }

    /// Whether a layer is drawn in order of y.
    pub fn is_y_sorted(&self, layer: i16) -> bool {
        self.y_sorted.contains(layer)
    }

    /// The textures, fonts, shaders and batches that it draws with.
    pub fn graphics(&self) -> &Graphics {
        &self.graphics
    }

    /// The size of the picture.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// What the last rendered frame cost.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// For a loop of your own: forgets the last frame's drawings. `time` is what shaders see, in seconds.
    pub fn begin_frame(&mut self, time: f32) {
        let mut store = self.graphics.lock();
        let store = &mut *store;
        store.typesetter.begin_frame(&mut store.textures);
        store.textures.begin_frame();
        self.frame.clear();
        self.commands.clear();
        self.arenas.text.clear();
        self.arenas.spans.clear();
        self.arenas.recorded.clear();
        (self.frames, self.scope) = (self.frames + 1, None);
        self.arenas.points.clear();
        self.arenas.vertices.clear();
        self.arenas.indices.clear();
        self.arenas.clouds.clear();
        (self.time, self.calls, self.space) = (time, 0, Space::World);
    }

    /// For a loop of your own: sets the size of the picture, as when the window is resized.
    pub fn set_screen(&mut self, screen: Screen) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.fit_views();
        }
    }

    /// For a loop of your own: sets the space of the calls that follow.
    pub fn set_space(&mut self, space: Space) {
        self.space = space;
    }

    /// Covers the screen with a colour for this frame, as a fade does. It lies above everything in
    /// world and screen space, even what is drawn later. Only [`Space::Window`] is above it.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// draw.cover_screen(Color::WHITE);
    /// draw.rect(Rect::new(0.0, 0.0, 8.0, 8.0), Color::RED).space(Space::Screen).layer(100);
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(4, 4), [255; 4]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cover_screen(&mut self, color: Color) {
        let mut style = Style::new(Space::Screen, f32::MAX, Order::FIRST_CALL * 2 - 1);
        (style.layer, style.color) = (i16::MAX, color);
        // Wider than the screen, so that its smoothed edge is out of sight.
        let cover = RoundBox::new(self.screen.rect().grown(4.0), 0.0);
        drop(Call::new(self, cover, Figure::Box, style));
    }

    fn call<K>(&mut self, kind: K, figure: fn(K) -> Figure, y: f32) -> Call<'_, K> {
        let y = self.scope.map_or(y, |scope| scope.y);
        let mut style = Style::new(self.space, y, self.next_sequence());
        style.transform = self.scope.map(|scope| scope.transform);
        Call::new(self, kind, figure, style)
    }

    fn path(&mut self, points: &[Vec2], closed: bool) -> Call<'_, Path> {
        let path = Path {
            points: append(&mut self.arenas.points, points),
            closed,
            outline: None,
        };
        self.call(
            path,
            Figure::Path,
            points.first().map_or(0.0, |first| first.y),
        )
    }

    fn next_sequence(&mut self) -> u64 {
        self.calls += 1;
        Order::FIRST_CALL + self.calls
    }
}
