//! Chooses the whole pixel that a following camera with `pixel_snap` scrolls to.
//!
//! The camera and its target cross pixels at different moments, so rounding each alone makes the
//! target hop back and forth. Here the picture steps when the target does.

use njin_core::Vec2;
use njin_render::View;

/// The renderer rounds an edge up only when it is this far past half a pixel.
const ROUNDING_BIAS: f32 = 1.0 / 256.0;
/// How many pixels the target may be from its true place on the screen. It is over a half, so that
/// float noise cannot flip it between two pixels, and no common speed settles exactly on it.
const TOLERANCE: f32 = 0.555;

/// Where a camera's pixels lie in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    /// Pixels to a world unit.
    pub(super) scale: f32,
    rotation: f32,
    /// A camera position that needs no rounding.
    origin: Vec2,
}

impl Grid {
    /// `view` is that of a snapped camera at the world's origin, turned by `rotation`.
    pub(super) fn new(view: &View, rotation: f32) -> Self {
        Self {
            scale: view.scale(),
            rotation,
            origin: view.screen_to_world(view.viewport().center()),
        }
    }

    fn to_pixels(self, offset: Vec2) -> Vec2 {
        Vec2::from_angle(-self.rotation).rotate(offset) * self.scale
    }

    fn to_world(self, pixels: Vec2) -> Vec2 {
        Vec2::from_angle(self.rotation).rotate(pixels) / self.scale
    }
}

/// How a frame was scrolled. The private fields are in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scroll {
    pub(super) grid: Grid,
    camera: Vec2,
    target: Vec2,
    /// The whole pixel that stands in for `camera`.
    shown: Vec2,
    /// How far the target is drawn from its place, to lie on a whole pixel. Zero while it rests.
    nudge: Vec2,
}

impl Scroll {
    /// `corner` leads from `target` to the corner of its sprite. `confine` keeps a camera position
    /// within the bounds.
    pub(super) fn after(
        last: Option<Self>,
        grid: Grid,
        [camera, target, corner]: [Vec2; 3],
        confine: impl Fn(Vec2) -> Vec2,
    ) -> Self {
        let camera = grid.to_pixels(camera - grid.origin);
        // Only the fraction matters. It wraps away from the usual 0 and 0.5.
        let fraction = (grid.to_pixels(corner) + 0.25).fract_gl() - 0.25;
        let target = grid.to_pixels(target) + fraction;
        let mut next = Self {
            grid,
            camera,
            target,
            shown: round_camera(camera),
            nudge: Vec2::ZERO,
        };
        if let Some(last) = last.filter(|last| last.grid == grid) {
            // A frame without a tick, or a pause, leaves the picture as it was.
            if (camera, target) == (last.camera, last.target) {
                return last;
            }
            for axis in 0..2 {
                next.continue_from(&last, axis);
            }
            next.shown = round_camera(grid.to_pixels(confine(next.position()) - grid.origin));
        }
        next
    }

    fn continue_from(&mut self, last: &Self, axis: usize) {
        let (camera, old_camera) = (self.camera[axis], last.camera[axis]);
        let (target, old_target) = (self.target[axis], last.target[axis]);
        let old = last.shown[axis];
        let wanted = if target != old_target {
            let (gap, held) = (target - camera, round_target(old_target) - old);
            let on_screen = match gap > old_target - old_camera {
                true => held.max((gap - TOLERANCE).ceil()),
                false => held.min((gap + TOLERANCE).floor()),
            };
            self.nudge[axis] = round_target(target) - target;
            round_target(target) - on_screen
        } else if self.shown[axis] != round_camera(last.camera)[axis] {
            self.shown[axis]
        } else {
            old
        };
        // The world never steps against the camera's motion.
        let allowed = (wanted - old) * (camera - old_camera) > 0.0;
        self.shown[axis] = if allowed { wanted } else { old };
    }

    /// The camera position that the picture is drawn from.
    fn position(&self) -> Vec2 {
        self.grid.origin + self.grid.to_world(self.shown)
    }

    /// How far the picture is drawn from the camera's position, in world units.
    pub(super) fn camera_shift(&self) -> Vec2 {
        self.grid.to_world(self.shown - self.camera)
    }

    /// How far the target is drawn from its position, in world units.
    pub(super) fn target_shift(&self) -> Vec2 {
        self.grid.to_world(self.nudge)
    }
}

/// Rounds as a snapped view does: halves go down.
fn round_camera(pixels: Vec2) -> Vec2 {
    (pixels - 0.5).ceil()
}

/// Rounds as the renderer does the edge of a sprite.
fn round_target(pixels: f32) -> f32 {
    (pixels - 0.5 - ROUNDING_BIAS).ceil()
}
