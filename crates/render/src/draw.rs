//! Collects what one frame shows.

mod bulk;
pub(crate) mod call;
pub(crate) mod figures;
mod frame;
mod particles;
mod post;

pub use call::{Call, Space};
pub use figures::Vertex;
pub use post::PostPass;
pub(crate) use {frame::Meshes, post::Post};

use crate::{
    Batch, Camera, FrameStats, Graphics, Screen, Sprite, Texture, View,
    order::{Order, YSortedLayers},
    text_style::TextStyle,
};
use call::{Command, Style};
use figures::{Figure, Mesh, NineSlice, Path, Picture, Retained, RoundBox, Stroke, Text};
use frame::Frame;
use njin_core::{Color, Rect, Transform, Vec2};
use std::{fmt, fmt::Write, ops::Range};

/// What commands refer to by range, so that recording them allocates nothing.
#[derive(Default)]
pub(crate) struct Arenas {
    text: String,
    /// Where each span of text starts, and its colour.
    spans: Vec<(usize, Color)>,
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
    /// Each with its place and its shake.
    cameras: Vec<(Transform, Camera, Transform)>,
    pub(crate) y_sorted: YSortedLayers,
    space: Space,
    pub(crate) commands: Vec<Command>,
    pub(crate) arenas: Arenas,
    calls: u64,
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
        }
    }

    /// A filled rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) -> Call<'_, RoundBox> {
        let upright = Rect::at(rect.min() + rect.size().min(Vec2::ZERO), rect.size().abs());
        self.call(RoundBox::new(upright, 0.0), Figure::Box, rect.y)
            .color(color)
    }

    /// A filled circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Call<'_, RoundBox> {
        let square = Rect::centered(center, Vec2::splat(2.0 * radius));
        self.call(RoundBox::new(square, radius), Figure::Box, center.y)
            .color(color)
    }

    /// A straight line, one unit wide unless told otherwise.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> Call<'_, Stroke> {
        self.call(Stroke::new(from, to), Figure::Line, from.y)
            .color(color)
    }

    /// A filled polygon. It may be concave and wind either way, but should not cross itself.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) -> Call<'_, Path> {
        self.path(points, true).color(color)
    }

    /// Lines from point to point, with mitred joins.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, color: Color) -> Call<'_, Path> {
        self.path(points, false).outline(width).color(color)
    }

    /// A [`Sprite`] or a whole [`Texture`], at a `Transform` or a position.
    pub fn sprite(
        &mut self,
        sprite: impl Into<Sprite>,
        at: impl Into<Transform>,
    ) -> Call<'_, Picture> {
        let (sprite, at) = (sprite.into(), at.into());
        self.call(Picture { sprite, at }, Figure::Picture, at.position.y)
            .styled_as(&sprite)
    }

    /// A picture stretched over `rect`, all but its corners, which keep their size. `border` is
    /// their side in texels.
    pub fn nine_slice(
        &mut self,
        sprite: impl Into<Sprite>,
        rect: Rect,
        border: f32,
    ) -> Call<'_, NineSlice> {
        let sprite = sprite.into();
        self.call(
            NineSlice::new(sprite, rect, border),
            Figure::NineSlice,
            rect.y,
        )
        .styled_as(&sprite)
    }

    /// White text of size 16 that hangs from `position`. Pass `format_args!` to format it without
    /// allocating.
    pub fn text(&mut self, text: impl fmt::Display, position: Vec2) -> Call<'_, Text> {
        let text = Text {
            bytes: self.write_text(text),
            spans: self.arenas.spans.len()..self.arenas.spans.len(),
            position,
            style: TextStyle::default(),
            anchor_y: 0.0,
        };
        self.call(text, Figure::Text, position.y)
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

    /// Sets the colour behind everything, until it is set again.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Sets whether a layer is drawn in order of y, so that lower things stand in front.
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

    /// The active cameras in drawing order. If none draws on the screen, there is a view in which
    /// world equals screen.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// The view that a camera would have from a place. `None` if its target is not a render target.
    #[doc(hidden)]
    pub fn view_through(&self, camera: &Camera, at: Transform) -> Option<View> {
        let surface = match camera.target {
            None => View::of_screen(&self.screen),
            Some(target) => {
                View::of_pixels(self.graphics.lock().textures.target_size(target)?, 1.0)
            }
        };
        Some(surface.through(camera, at))
    }

    /// The point of the world at a point of the screen, through the topmost camera there.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        let on_screen = self
            .views
            .iter()
            .filter(|view| view.camera.target.is_none());
        let under = on_screen.rev().find(|view| view.viewport().contains(point));
        under
            .unwrap_or(main_view(&self.views))
            .screen_to_world(point)
    }

    /// Where the first camera shows a point of the world. For another, see [`views`](Self::views).
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        main_view(&self.views).world_to_screen(point)
    }

    /// The smallest upright rectangle around all of the world that any camera shows.
    pub fn visible(&self) -> Rect {
        self.views
            .iter()
            .map(View::visible)
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    /// For a loop of your own: forgets the last frame's drawings. `time` is what shaders see, in seconds.
    pub fn begin_frame(&mut self, time: f32) {
        let mut store = self.graphics.lock();
        let store = &mut *store;
        store.typesetter.begin_frame(&mut store.textures);
        store.textures.begin_frame();
        self.frame.clear();
        self.commands.clear();
        let Arenas {
            text,
            spans,
            points,
            vertices,
            indices,
            ..
        } = &mut self.arenas;
        text.clear();
        spans.clear();
        points.clear();
        vertices.clear();
        indices.clear();
        (self.time, self.calls, self.space) = (time, 0, Space::World);
    }

    /// For a loop of your own: follows the window.
    pub fn set_screen(&mut self, screen: Screen) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.fit_views();
        }
    }

    /// For a loop of your own: sets the space of the calls that follow.
    pub fn set_space(&mut self, space: Space) {
        self.space = space;
    }

    /// For a loop of your own: replaces the cameras. Those of equal order are drawn in the order given.
    pub fn set_cameras(&mut self, cameras: impl IntoIterator<Item = (Transform, Camera)>) {
        let steady = |(at, camera)| (at, camera, Transform::IDENTITY);
        self.set_shaken_cameras(cameras.into_iter().map(steady));
    }

    /// For a loop of your own: like [`set_cameras`](Self::set_cameras). The second transform shifts the
    /// picture, in screen units, and turns it about its centre. Conversions ignore it.
    #[doc(hidden)]
    pub fn set_shaken_cameras(
        &mut self,
        cameras: impl IntoIterator<Item = (Transform, Camera, Transform)>,
    ) {
        self.cameras.clear();
        let usable = |(at, camera, _): &(Transform, Camera, Transform)| {
            camera.active && at.position.is_finite() && at.rotation.is_finite()
        };
        self.cameras.extend(cameras.into_iter().filter(usable));
        self.cameras
            .sort_by_key(|(_, camera, _)| (camera.target.is_none(), camera.order));
        self.fit_views();
    }

    /// For a loop of your own: lays a colour over the whole screen for this frame, above every other drawing.
    #[doc(hidden)]
    pub fn cover(&mut self, color: Color) {
        let mut style = Style::new(Space::Screen, f32::MAX, Order::FIRST_CALL_AGE * 2 - 1);
        (style.layer, style.color) = (i16::MAX, color);
        // Wider than the screen, so that its smoothed edge is out of sight.
        let sheet = RoundBox::new(self.screen.rect().grown(4.0), 0.0);
        drop(Call::new(self, sheet, Figure::Box, style));
    }

    fn fit_views(&mut self) {
        let mut views = std::mem::take(&mut self.views);
        views.clear();
        let fitted = self
            .cameras
            .iter()
            .filter_map(|(at, camera, shake)| Some(self.view_through(camera, *at)?.shaken(*shake)));
        views.extend(fitted);
        if views.iter().all(|view| view.camera.target.is_some()) {
            views.push(View::of_screen(&self.screen));
        }
        self.views = views;
        self.frame.rendered = false;
    }

    fn call<K>(&mut self, kind: K, figure: fn(K) -> Figure, y: f32) -> Call<'_, K> {
        let style = Style::new(self.space, y, self.next_age());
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

    fn next_age(&mut self) -> u64 {
        self.calls += 1;
        Order::FIRST_CALL_AGE + self.calls
    }

    fn write_text(&mut self, text: impl fmt::Display) -> Range<usize> {
        let start = self.arenas.text.len();
        // A failing `Display` leaves what it wrote, which is the best there is to show.
        let _ = write!(self.arenas.text, "{text}");
        start..self.arenas.text.len()
    }
}

/// The first view on the screen.
pub(crate) fn main_view(views: &[View]) -> &View {
    let first = views.iter().find(|view| view.camera.target.is_none());
    first.expect("one view always draws on the screen")
}
