mod saving;

pub(super) use saving::SavedFollow;

use super::scroll::{Grid, Scroll};
use super::ticks::Ticks;
use crate::interpolation::{interpolated_transform, set_between_ticks};
use njin_app::Context;
use njin_core::{Rect, Transform, Vec2, math};
use njin_ecs::{Children, Component, Entity, Registry, Spawned, bevy_ecs};
use njin_render::{Camera, Sprite};

/// The seconds over which look-ahead averages speed, so that it does not twitch.
const SPEED_SMOOTHING: f32 = 0.25;
/// The share of the view that look-ahead may take, so that a fast target stays in sight.
const MAX_LEAD: f32 = 0.25;

/// Makes a camera follow an entity, by setting its position just before each frame is drawn.
///
/// It starts on the target and moves in game time. While the target is dead the camera is left
/// where it is. With [`Camera::pixel_snap`] the picture steps when the target does, so a target at
/// a steady speed holds still on the screen.
#[derive(Component, Clone, Copy, Debug)]
#[require(Camera)]
pub struct Follow {
    /// What to follow. Set another, and the camera glides over to it.
    pub target: Entity,
    /// The seconds in which the camera closes 63% of the gap; 0.12 by default. 0 locks it on.
    pub smoothing: f32,
    /// The size of a box, in world units, in which the target moves without moving the camera.
    pub dead_zone: Vec2,
    /// Aims where the target will be this many seconds from now, up to a quarter of the view ahead.
    pub look_ahead: f32,
    /// Aims this far from the target, in world units.
    pub offset: Vec2,
    /// The part of the world that the view stays inside. Where it is smaller, it is centred.
    pub bounds: Option<Rect>,
    snapping: bool,
    track: Option<Track>,
    pub(super) ticks: Ticks,
}

/// How the last frame ended.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Track {
    target: Entity,
    /// The centre of the dead zone, which the target drags along.
    focus: Vec2,
    /// Lags behind `focus` in proportion to its speed.
    trail: Vec2,
    goal: Vec2,
    position: Vec2,
    /// Whether the target is drawn in steps of a tick, so that the camera moves in those too.
    stepping: bool,
    /// Only with `pixel_snap`. It never affects the fields above.
    #[serde(skip)]
    scroll: Option<Scroll>,
}

impl Follow {
    /// Follows `target` smoothly, with no dead zone, look-ahead or bounds.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// let hero = ctx.world.spawn(Transform::at(300.0, 80.0));
    /// let camera = ctx.world.spawn(Follow::new(hero).look_ahead(0.3));
    /// game.step()?;
    /// assert_eq!(game.context().world.get(camera), Some(&Transform::at(300.0, 80.0)));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub const fn new(target: Entity) -> Self {
        Self {
            target,
            smoothing: 0.12,
            dead_zone: Vec2::ZERO,
            look_ahead: 0.0,
            offset: Vec2::ZERO,
            bounds: None,
            snapping: true,
            track: None,
            ticks: Ticks::NONE,
        }
    }

    njin_core::setters!(smoothing: f32, dead_zone: Vec2, look_ahead: f32, offset: Vec2, bounds: Rect => Some(bounds));

    /// Jumps to the target in this frame. Call it when the target teleports.
    pub fn snap(&mut self) {
        self.snapping = true;
    }

    /// The whole pixel that the picture was last scrolled to.
    pub(super) fn scroll(&self) -> Option<Scroll> {
        self.track.filter(|_| !self.snapping)?.scroll
    }

    /// `view` is the size of what the camera shows, in world units.
    fn next_track(&self, camera: Vec2, target: Vec2, view: Vec2, seconds: f32) -> Track {
        let goal = self.confine(target + self.offset, view);
        let fresh = Track {
            target: self.target,
            focus: target,
            trail: target,
            goal,
            position: if self.snapping { goal } else { camera },
            stepping: false,
            scroll: None,
        };
        let carries_on = |track: &Track| !self.snapping && track.target == self.target;
        let last = self.track.filter(carries_on).unwrap_or(fresh);
        let stepping = self.ticks.is_stepping(target, last.stepping);
        let seconds = if stepping {
            self.ticks.seconds
        } else {
            seconds
        };

        let slack = self.dead_zone.abs() / 2.0;
        let focus = last.focus.max(target - slack).min(target + slack);
        let trail = chase(last.trail, [last.focus, focus], seconds, SPEED_SMOOTHING);
        let lead = (focus - trail) / SPEED_SMOOTHING * self.look_ahead;
        let lead = lead.max(-view * MAX_LEAD).min(view * MAX_LEAD);
        let goal = self.confine(focus + lead + self.offset, view);
        let position = chase(last.position, [last.goal, goal], seconds, self.smoothing);
        Track {
            target: self.target,
            focus,
            trail,
            goal,
            // Again, since the view may have grown or the bounds shrunk.
            position: self.confine(position, view),
            stepping,
            scroll: None,
        }
    }

    fn confine(&self, centre: Vec2, view: Vec2) -> Vec2 {
        self.bounds.map_or(centre, |bounds| {
            let (low, high) = (bounds.min() + view / 2.0, bounds.max() - view / 2.0);
            Vec2::select(low.cmple(high), centre.max(low).min(high), bounds.center())
        })
    }
}

/// Exponential smoothing, solved exactly for a goal that moves evenly during the frame. The usual
/// `lerp` assumes a still goal, so its lag varies with the frame's length, which shows as judder.
fn chase(from: Vec2, [old_goal, goal]: [Vec2; 2], seconds: f32, smoothing: f32) -> Vec2 {
    let spans = seconds / smoothing;
    if smoothing <= 0.0 || smoothing.is_nan() {
        goal
    } else if spans == 0.0 {
        from
    } else {
        let closed = -math::exp_m1(-spans);
        goal + (from - old_goal) * (1.0 - closed) - (goal - old_goal) * (closed / spans)
    }
}

/// Moves the cameras that follow. Its list is kept only so that it does not allocate.
#[derive(Default)]
pub(super) struct Followers {
    cameras: Vec<(u64, Entity, Follow)>,
}

impl Followers {
    /// Puts new cameras on their targets, so that the cursor converts rightly in their first frame.
    pub(super) fn place_new(&mut self, ctx: &mut Context, alpha: f32) {
        self.gather(ctx);
        for (_, camera, follow) in self.cameras.drain(..) {
            if follow.snapping {
                move_camera(ctx, camera, &follow, alpha);
            }
        }
    }

    pub(super) fn advance(&mut self, ctx: &mut Context) {
        self.gather(ctx);
        for (_, camera, follow) in self.cameras.drain(..) {
            let track = move_camera(ctx, camera, &follow, ctx.time.alpha());
            if let Some(mut follow) = ctx.world.get_mut::<Follow>(camera) {
                follow.snapping &= track.is_none();
                (follow.track, follow.ticks) = (track, Ticks::NONE);
            }
        }
    }

    /// Oldest first, so that a camera can follow an older one without lag.
    fn gather(&mut self, ctx: &mut Context) {
        for (spawned, camera, follow) in ctx.world.query::<(&Spawned, Entity, &Follow)>() {
            self.cameras.push((spawned.order(), camera, *follow));
        }
        self.cameras.sort_unstable_by_key(|&(age, ..)| age);
    }
}

/// `None` if there is nowhere to go.
fn move_camera(ctx: &mut Context, camera: Entity, follow: &Follow, alpha: f32) -> Option<Track> {
    let drawn = |entity| interpolated_transform(&ctx.world, entity, alpha);
    let target = drawn(follow.target).filter(|at| at.position.is_finite())?;
    let at = drawn(camera)?;
    let parent = ctx.world.parent(camera).and_then(drawn).unwrap_or_default();

    let turned = Transform::IDENTITY.rotation(at.rotation);
    let view = ctx.draw.view_through(ctx.world.get(camera)?, turned)?;
    let size = view.visible().size();
    let mut track = follow.next_track(at.position, target.position, size, ctx.time.delta());
    if view.camera().pixel_snap {
        let corner = sprite_corner(ctx, follow.target, target).unwrap_or_default();
        track.scroll = Some(Scroll::after(
            follow.scroll(),
            Grid::new(&view, at.rotation),
            [track.position, target.position, corner],
            |position| follow.confine(position, size),
        ));
    }

    let unturn = Vec2::from_angle(-parent.rotation);
    let local = unturn.rotate(track.position - parent.position) / parent.scale;
    local.is_finite().then_some(())?;
    set_between_ticks(&mut ctx.world, camera, |at| at.position = local)?;
    Some(track)
}

/// From a target to the corner of its sprite, or else of its first child's, as if it were upright.
fn sprite_corner(ctx: &Context, target: Entity, drawn: Transform) -> Option<Vec2> {
    let world = &ctx.world;
    let own = world.get::<Sprite>(target);
    let (sprite, local) = own.map(|own| (own, &Transform::IDENTITY)).or_else(|| {
        children(world, target).find_map(|child| world.get(child).zip(world.get(child)))
    })?;
    let size = match sprite.source {
        Some(source) => source.size(),
        None => ctx.draw.graphics().texture_size(sprite.texture)?.as_vec2(),
    };
    let corner = (local.position - sprite.origin * size * local.scale) * drawn.scale;
    corner.is_finite().then_some(corner)
}

fn children(world: &Registry, parent: Entity) -> impl Iterator<Item = Entity> {
    world.get::<Children>(parent).into_iter().flatten().copied()
}
