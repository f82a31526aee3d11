//! Runs sequences, a tick at a time.

use super::{Property, Sequence, SequenceEvent, Step, Track, camera::position_of};
use crate::{Callbacks, TalkContext};
use njin_app::{Context, SceneId, SnapshotSystems, Systems};
use njin_builtin::{Interpolated, Text, animation::Animator};
use njin_core::{Color, Ease, Lerp, Result, Transform, Vec2};
use njin_data::{DataSystems, Saved};
use njin_ecs::{Entity, Registry, Spawned};
use njin_render::{Camera, Sprite};
use njin_schedule::Phase;

/// Just under the panels.
const FADE_LAYER: i16 = 999;
/// The most ticks of a sequence that one real tick skips, so that a very long one does not hang the game.
const MAX_SKIPPED: usize = 36_000;

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Sequence>("Sequence");
    njin_data::register_weak_name(systems, "Sequence");
    systems.snapshot_component::<Sequence>();
    systems.add(Phase::FixedUpdate, play_sequences);
    systems.add(Phase::PostRender, draw_fades);
}

/// Cutscenes, as methods of [`Context`].
pub trait SequenceContext: crate::sealed::Sealed {
    /// Spawns a `Saved` entity that plays a sequence from the next tick, and is despawned at its end.
    /// For a load to go on with it, the entities that it moves must be `Saved` too.
    fn play_sequence(&mut self, sequence: Sequence) -> Entity;

    /// Whether any sequence is playing, as when the player should not be able to move.
    fn is_in_sequence(&mut self) -> bool;

    /// [Skips](Sequence::skip) every sequence that allows it.
    fn skip_sequences(&mut self);

    /// Ends a sequence where it is, and gives the camera back.
    fn stop_sequence(&mut self, sequence: Entity);
}

impl SequenceContext for Context {
    fn play_sequence(&mut self, sequence: Sequence) -> Entity {
        self.world.spawn((sequence, Saved))
    }

    fn is_in_sequence(&mut self) -> bool {
        !self.world.query::<&Sequence>().is_empty()
    }

    fn skip_sequences(&mut self) {
        for mut sequence in self.world.query::<&mut Sequence>() {
            sequence.is_skipping |= !sequence.is_unskippable;
        }
    }

    fn stop_sequence(&mut self, entity: Entity) {
        if let Some(mut sequence) = self.world.remove::<Sequence>(entity) {
            sequence.return_camera(&mut self.world);
            self.world.despawn(entity);
        }
    }
}

fn play_sequences(ctx: &mut Context) -> Result {
    let all = ctx
        .world
        .query::<(&Spawned, Entity, &Sequence)>()
        .into_iter();
    // Copies, since a story's functions may look at the originals, or save them.
    let mut all: Vec<_> = all
        .map(|(age, entity, it)| (age.order(), SceneId::of(age), entity, it.clone()))
        .collect();
    all.sort_unstable_by_key(|(age, ..)| *age);
    for (_, scene, entity, mut sequence) in all {
        let was_over = sequence.track.next >= sequence.track.steps.len();
        let is_over = ctx.run_in(scene, |ctx| play(ctx, entity, &mut sequence))?;
        // Its last event may switch scenes, and the old one must not show meanwhile.
        let lingers = sequence.cover > 0.0 && (!was_over || ctx.scenes.is_fading());
        if let Some(mut own) = ctx.world.get_mut::<Sequence>(entity) {
            sequence.is_skipping |= own.is_skipping;
            *own = sequence;
        }
        if is_over && !lingers {
            ctx.stop_sequence(entity);
        }
    }
    Ok(())
}

/// Returns whether it has ended.
fn play(ctx: &mut Context, entity: Entity, sequence: &mut Sequence) -> Result<bool> {
    let (mut track, mut is_over) = (std::mem::take(&mut sequence.track), false);
    sequence.hold_camera(&mut ctx.world, entity);
    for _ in 0..if sequence.is_skipping { MAX_SKIPPED } else { 1 } {
        let mut player = Player {
            ctx,
            entity,
            sequence,
            needs_game: false,
        };
        is_over = player.track(&mut track)?;
        if is_over || player.needs_game {
            break;
        }
    }
    sequence.track = track;
    Ok(is_over)
}

/// One tick of one sequence.
struct Player<'a> {
    ctx: &'a mut Context,
    entity: Entity,
    sequence: &'a mut Sequence,
    /// Whether the rest of the game must run before the next tick, even while skipping.
    needs_game: bool,
}

/// Where a step is after a tick.
#[derive(PartialEq)]
enum Outcome {
    Running,
    /// It has ended, and used up the tick.
    Done,
    /// It has ended, and the next step gets the tick.
    Instant,
}

impl Player<'_> {
    /// Returns whether the track has ended.
    fn track(&mut self, track: &mut Track) -> Result<bool> {
        while let Some(step) = track.steps.get_mut(track.next) {
            let outcome = self.step(step, &mut track.progress, &mut track.from)?;
            if outcome != Outcome::Running {
                (track.next, track.progress, track.from) = (track.next + 1, 0, None);
            }
            if outcome != Outcome::Instant {
                break;
            }
        }
        Ok(track.next >= track.steps.len())
    }

    fn step(
        &mut self,
        step: &mut Step,
        progress: &mut usize,
        from: &mut Option<Property>,
    ) -> Result<Outcome> {
        let delta = self.ctx.time.fixed_delta();
        // How far through a step of so many seconds this tick ends.
        let mut share = |seconds: f32| {
            *progress += 1;
            (*progress as f32 / (seconds / delta).round().max(1.0)).min(1.0)
        };
        let timed = |share: f32| {
            if share < 1.0 {
                Outcome::Running
            } else {
                Outcome::Done
            }
        };
        Ok(match step {
            Step::Walk(entity, path, speed) => self.walk(*entity, path, *speed * delta, progress),
            &mut Step::Tween(entity, to, seconds, ease) => {
                self.tween(entity, from, to, share(seconds), ease)
            }
            Step::Animate(entity, clip) => {
                let animator = self.ctx.world.get_mut::<Animator>(*entity);
                animator.map(|mut it| it.play(clip)).transpose()?;
                Outcome::Instant
            }
            Step::Say(speaker, text) => self.converse(progress, |ctx| {
                ctx.say(speaker, text);
                Ok(())
            })?,
            Step::Talk(story, knot) => self.converse(progress, |ctx| ctx.talk(story, knot))?,
            &mut Step::Wait(seconds) => timed(share(seconds)),
            Step::WaitUntil(name) => self.wait_until(name)?,
            &mut Step::Fade(to, seconds) => {
                let (share, start) = (share(seconds), Color::BLACK.alpha(self.sequence.cover));
                if let Property::Tint(start) = from.get_or_insert(Property::Tint(start)) {
                    self.sequence.cover = Lerp::lerp(start.a, to, share);
                }
                timed(share)
            }
            &mut Step::Camera(to, seconds) => self.move_camera(from, to, share(seconds)),
            Step::Send(name) => {
                let (name, sequence) = (name.clone(), self.entity);
                self.ctx.events.trigger(SequenceEvent { name, sequence });
                self.needs_game = true;
                Outcome::Done
            }
            Step::Together(tracks) => {
                let mut all_over = true;
                for track in tracks {
                    all_over &= self.track(track)?;
                }
                timed(all_over.into())
            }
        })
    }

    fn walk(
        &mut self,
        entity: Entity,
        path: &[Vec2],
        mut stride: f32,
        reached: &mut usize,
    ) -> Outcome {
        let Some(mut at) = self
            .ctx
            .world
            .get::<Transform>(entity)
            .map(|it| it.position)
        else {
            return Outcome::Instant;
        };
        while let Some(&goal) = path.get(*reached) {
            let distance = at.distance(goal);
            // With no speed it would never arrive.
            if distance > stride && stride > 0.0 {
                at += (goal - at) * (stride / distance);
                break;
            }
            (at, *reached, stride) = (goal, *reached + 1, stride - distance);
            if stride == 0.0 && distance > 0.0 {
                break;
            }
        }
        self.set(entity, Property::Position(at));
        if *reached < path.len() {
            Outcome::Running
        } else {
            Outcome::Done
        }
    }

    fn tween(
        &mut self,
        entity: Entity,
        from: &mut Option<Property>,
        to: Property,
        share: f32,
        ease: Ease,
    ) -> Outcome {
        let Some(now) = read(&self.ctx.world, entity, to) else {
            return Outcome::Instant;
        };
        let eased = ease.apply(share);
        let value = match (*from.get_or_insert(now), to) {
            _ if share >= 1.0 => to,
            (Property::Position(a), Property::Position(b)) => Property::Position(a.lerp(b, eased)),
            (Property::Scale(a), Property::Scale(b)) => Property::Scale(a.lerp(b, eased)),
            (Property::Rotation(a), Property::Rotation(b)) => {
                Property::Rotation(Lerp::lerp(a, b, eased))
            }
            (Property::Tint(a), Property::Tint(b)) => Property::Tint(Lerp::lerp(a, b, eased)),
            (Property::Zoom(a), Property::Zoom(b)) => Property::Zoom(Lerp::lerp(a, b, eased)),
            _ => to,
        };
        self.set(entity, value);
        if share < 1.0 {
            Outcome::Running
        } else {
            Outcome::Done
        }
    }

    fn move_camera(
        &mut self,
        from: &mut Option<Property>,
        to: Option<Vec2>,
        share: f32,
    ) -> Outcome {
        let world = &mut self.ctx.world;
        let moved = self.sequence.take_camera(world, self.entity);
        let goal = to.or_else(|| position_of(world, self.sequence.followed?));
        let outcome = moved.zip(goal).map_or(Outcome::Instant, |(moved, goal)| {
            self.tween(
                moved,
                from,
                Property::Position(goal),
                share,
                Ease::SineInOut,
            )
        });
        if to.is_none() && outcome != Outcome::Running {
            self.sequence.return_camera(&mut self.ctx.world);
        }
        outcome
    }

    /// `begun` is 0 while it waits for another conversation to end.
    fn converse(
        &mut self,
        begun: &mut usize,
        begin: impl FnOnce(&mut Context) -> Result,
    ) -> Result<Outcome> {
        if *begun == 0 && !self.ctx.is_talking() {
            *begun = 1;
            begin(self.ctx)?;
        }
        if self.sequence.is_skipping {
            self.ctx.skip_lines()?;
        }
        // Lines have listeners too.
        self.needs_game = true;
        Ok(if *begun == 0 || self.ctx.is_talking() {
            Outcome::Running
        } else {
            Outcome::Done
        })
    }

    fn wait_until(&mut self, name: &str) -> Result<Outcome> {
        let condition = self
            .ctx
            .state
            .get_or_default::<Callbacks>()
            .conditions
            .get(name)
            .copied();
        let unknown = || format!("no `sequence_condition` is named {name:?}");
        let holds = condition.ok_or_else(unknown)?(self.ctx);
        self.needs_game |= !holds;
        Ok(if holds {
            Outcome::Instant
        } else {
            Outcome::Running
        })
    }

    fn set(&mut self, entity: Entity, value: Property) -> Option<()> {
        let world = &mut self.ctx.world;
        match value {
            Property::Position(to) => world.get_mut::<Transform>(entity)?.position = to,
            Property::Scale(to) => world.get_mut::<Transform>(entity)?.scale = to,
            Property::Rotation(to) => world.get_mut::<Transform>(entity)?.rotation = to,
            Property::Tint(to) if world.has::<Sprite>(entity) => {
                world.get_mut::<Sprite>(entity)?.tint = to
            }
            Property::Tint(to) => world.get_mut::<Text>(entity)?.color = to,
            Property::Zoom(to) => world.get_mut::<Camera>(entity)?.zoom = to,
        }
        if self.sequence.is_skipping {
            world.get_mut::<Interpolated>(entity)?.teleport();
        }
        Some(())
    }
}

/// What an entity now has for the same property.
fn read(world: &Registry, entity: Entity, like: Property) -> Option<Property> {
    let transform = world.get::<Transform>(entity);
    Some(match like {
        Property::Position(_) => Property::Position(transform?.position),
        Property::Scale(_) => Property::Scale(transform?.scale),
        Property::Rotation(_) => Property::Rotation(transform?.rotation),
        Property::Tint(_) => {
            let tint = world.get::<Sprite>(entity).map(|sprite| sprite.tint);
            Property::Tint(tint.or_else(|| Some(world.get::<Text>(entity)?.color))?)
        }
        Property::Zoom(_) => Property::Zoom(world.get::<Camera>(entity)?.zoom),
    })
}

fn draw_fades(ctx: &mut Context) {
    for sequence in ctx
        .world
        .query::<&Sequence>()
        .iter()
        .filter(|it| it.cover > 0.0)
    {
        let screen = ctx.draw.screen().rect().grown(4.0);
        ctx.draw
            .rect(screen, Color::BLACK.alpha(sequence.cover))
            .layer(FADE_LAYER);
    }
}
