//! Lines, shapes and labels for debugging.

mod paint;

use njin_app::Context;
use njin_core::{Color, Rect, Vec2, vec2};
use std::{
    fmt::{Display, Write},
    ops::Range,
};

enum Shape {
    Path { points: Range<usize>, closed: bool },
    Arrow { from: Vec2, to: Vec2 },
    Circle { center: Vec2, radius: f32 },
    Cross(Vec2),
    Label { bytes: Range<usize>, at: Vec2 },
}

struct GizmoData {
    shape: Shape,
    color: Color,
    width: f32,
    on_screen: bool,
}

/// The gizmos of a frame or a tick. They refer to their points and text by range, so that making
/// one allocates nothing.
#[derive(Default)]
struct GizmoBuffer {
    items: Vec<GizmoData>,
    points: Vec<Vec2>,
    text: String,
}

impl GizmoBuffer {
    fn clear(&mut self) {
        self.items.clear();
        self.points.clear();
        self.text.clear();
    }
}

/// Outlines and labels above the game, from any phase. It is in `ctx.state`.
///
/// A gizmo lasts one frame; one made in `FixedUpdate` lasts until the next tick. Places are in the
/// world unless [`Gizmo::on_screen`] is called. Line widths and letters keep their size at any zoom.
///
/// ```
/// # use {njin_app::Context, njin_core::{Color, Transform}, njin_debug::Gizmos};
/// fn show_reach(ctx: &mut Context) {
///     let gizmos = ctx.state.get_mut::<Gizmos>();
///     for at in ctx.world.query::<&Transform>() {
///         gizmos.circle(at.position, 24.0, Color::GREEN);
///     }
/// }
/// ```
#[derive(Default)]
pub struct Gizmos {
    of_frame: GizmoBuffer,
    of_tick: GizmoBuffer,
    in_tick: bool,
    hidden: bool,
}

/// The options of a gizmo that was just made.
pub struct Gizmo<'a>(&'a mut GizmoData);

impl Gizmo<'_> {
    /// Makes its positions screen coordinates, which the camera does not affect.
    pub fn on_screen(self) -> Self {
        self.0.on_screen = true;
        self
    }

    /// Sets the width of its lines in logical pixels of the window; 2 by default.
    pub fn width(self, width: f32) -> Self {
        self.0.width = width;
        self
    }
}

impl Gizmos {
    /// A straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> Gizmo<'_> {
        self.polyline([from, to], color)
    }

    /// A line with a head at `to`.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Color, vec2}, njin_debug::*};
    /// # let mut game = App::new(Config::new("doc")).register(module()).headless()?;
    /// let (at, velocity) = (vec2(40.0, 90.0), vec2(30.0, 0.0));
    /// game.context().state.get_mut::<Gizmos>().arrow(at, at + velocity, Color::GREEN).width(1.0);
    /// game.step()?; // Draws it, for this frame only.
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn arrow(&mut self, from: Vec2, to: Vec2, color: Color) -> Gizmo<'_> {
        self.add(Shape::Arrow { from, to }, color)
    }

    /// The outline of a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) -> Gizmo<'_> {
        let (min, max) = (rect.min(), rect.max());
        self.polygon([min, vec2(max.x, min.y), max, vec2(min.x, max.y)], color)
    }

    /// The outline of a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Gizmo<'_> {
        self.add(Shape::Circle { center, radius }, color)
    }

    /// Lines from point to point, and back to the first.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) -> Gizmo<'_> {
        self.path(points, true, color)
    }

    /// Lines from point to point.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) -> Gizmo<'_> {
        self.path(points, false, color)
    }

    /// A small cross on a point.
    pub fn cross(&mut self, at: Vec2, color: Color) -> Gizmo<'_> {
        self.add(Shape::Cross(at), color)
    }

    /// Text on a dark backing, centred on `at`. Pass `format_args!` to format it without allocating.
    pub fn label(&mut self, text: impl Display, at: Vec2, color: Color) -> Gizmo<'_> {
        let all = &mut self.buffer().text;
        let start = all.len();
        // A failing `Display` leaves what it wrote, which is the best there is to show.
        let _ = write!(all, "{text}");
        let bytes = start..all.len();
        self.add(Shape::Label { bytes, at }, color)
    }

    /// Whether gizmos are drawn. They are at first, whether or not the overlay is.
    pub fn is_shown(&self) -> bool {
        !self.hidden
    }

    /// Shows or hides all gizmos.
    pub fn set_shown(&mut self, shown: bool) {
        self.hidden = !shown;
    }

    fn path(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        closed: bool,
        color: Color,
    ) -> Gizmo<'_> {
        let all = &mut self.buffer().points;
        let start = all.len();
        all.extend(points);
        let points = start..all.len();
        self.add(Shape::Path { points, closed }, color)
    }

    fn add(&mut self, shape: Shape, color: Color) -> Gizmo<'_> {
        Gizmo(self.buffer().items.push_mut(GizmoData {
            shape,
            color,
            width: 2.0,
            on_screen: false,
        }))
    }

    fn buffer(&mut self) -> &mut GizmoBuffer {
        if self.in_tick {
            &mut self.of_tick
        } else {
            &mut self.of_frame
        }
    }
}

pub(crate) fn begin_tick_gizmos(ctx: &mut Context) {
    let gizmos = ctx.state.get_or_default::<Gizmos>();
    gizmos.of_tick.clear();
    gizmos.in_tick = true;
}

pub(crate) fn end_tick_gizmos(ctx: &mut Context) {
    ctx.state.get_or_default::<Gizmos>().in_tick = false;
}

pub(crate) fn draw(ctx: &mut Context) {
    let gizmos = ctx.state.get_or_default::<Gizmos>();
    if gizmos.is_shown() {
        for buffer in [&gizmos.of_tick, &gizmos.of_frame] {
            paint::draw_buffer(&mut ctx.draw, buffer);
        }
    }
    gizmos.of_frame.clear();
}
