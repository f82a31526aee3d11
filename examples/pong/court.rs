//! The court, and the camera that looks at it. The centre spot is the world's origin.

use super::look;
use njin::prelude::*;

/// From the centre spot to a corner.
pub(crate) const HALF: Vec2 = vec2(450.0, 250.0);

/// Player 1 is on the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The side that `x` lies on, or points to.
    pub(crate) fn of(x: f32) -> Self {
        if x < 0.0 { Self::Left } else { Self::Right }
    }

    pub(crate) fn other(self) -> Self {
        Self::of(-self.sign())
    }

    pub(crate) fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub(crate) fn color(self) -> Color {
        match self {
            Self::Left => look::CYAN,
            Self::Right => look::PINK,
        }
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, spawn_camera);
    systems.add(Phase::Render, draw_court);
}

/// What is spawned in `Startup` outlives every scene.
fn spawn_camera(ctx: &mut Context) {
    ctx.world.spawn(Camera::default());
}

fn draw_court(ctx: &mut Context) {
    let (draw, layer) = (&mut ctx.draw, look::FLOOR_LAYER);
    let floor = Rect::from_corners(-HALF, HALF).grown(3.0);
    draw.rect(floor, look::FLOOR).radius(14.0).layer(layer);
    draw.rect(floor, look::LINES)
        .radius(14.0)
        .outline(3.0)
        .layer(layer);
    draw.circle(Vec2::ZERO, 64.0, look::LINES)
        .outline(3.0)
        .layer(layer);
    for dash in (-8..=-3).chain(3..=8) {
        let dash = Rect::centered(vec2(0.0, dash as f32 * 29.0), vec2(3.0, 15.0));
        draw.rect(dash, look::LINES).radius(1.5).layer(layer);
    }
    for side in Side::BOTH {
        let goal = Rect::centered(vec2(side.sign() * (HALF.x + 1.5), 0.0), vec2(3.0, 470.0));
        draw.rect(goal, side.color().alpha(0.55)).layer(layer);
    }
}
