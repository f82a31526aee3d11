//! Keeps the clouds, and ties them to emitters and scenes.

use crate::{
    Emitter, ParticleSource,
    cloud::{Buffers, Cloud},
    prepared::RecentEffects,
};
use njin_app::{Assets, Context, SceneExited, SceneId, SceneOwner, Scenes};
use njin_builtin::{Interpolated, interpolated_transform};
use njin_core::{Rng, Transform, Vec2, jobs};
use njin_ecs::{DetectChanges, DetectChangesMut, Dormant, Entity, Registry, Spawned};

/// How many buffers of finished clouds are kept for reuse, and the most particles that one may have
/// room for.
const MAX_SPARES: usize = 1024;
const MAX_SPARE_CAPACITY: usize = 1024;
/// The most bursts in one frame.
const MAX_REQUESTS: usize = 10_000;

/// Every living particle. It is in `ctx.state`.
pub struct Particles {
    /// Oldest first, which is the order of drawing.
    pub(crate) clouds: Vec<Cloud>,
    /// Bursts that have yet to be thrown.
    requests: Vec<Cloud>,
    spares: Vec<Buffers>,
    recent: RecentEffects,
    limit: usize,
    /// The scene that new particles belong to.
    scene: SceneOwner,
    rng: Rng,
    warned: bool,
}

impl Particles {
    pub(crate) fn copy(&self) -> Self {
        Self {
            clouds: self.clouds.clone(),
            requests: self.requests.clone(),
            spares: Vec::new(),
            recent: RecentEffects::default(),
            rng: self.rng.clone(),
            scene: self.scene.clone(),
            ..*self
        }
    }

    /// About how much a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        self.len() * 40 + (self.clouds.len() + self.requests.len()) * size_of::<Cloud>()
    }

    pub(crate) fn new(scene: SceneOwner) -> Self {
        Self {
            clouds: Vec::new(),
            requests: Vec::new(),
            spares: Vec::new(),
            recent: RecentEffects::default(),
            limit: 250_000,
            scene,
            rng: Rng::new(0),
            warned: false,
        }
    }

    /// Emits one burst of a [`ParticleEffect`](crate::ParticleEffect), or of an effect file's
    /// handle, at a position in the world. The particles appear in the next `PreRender`, and end
    /// with the current scene.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Color, Transform, vec2}, njin_fx::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// let particles = game.context().state.get_mut::<Particles>();
    /// particles.burst(ParticleEffect::sparks().count(8), vec2(40.0, 90.0));
    /// game.step()?;
    /// assert_eq!(game.context().state.get::<Particles>().len(), 8);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn burst(&mut self, effect: impl Into<ParticleSource>, position: Vec2) {
        if self.requests.len() < MAX_REQUESTS {
            let at = Transform::from(position);
            let cloud = Cloud::new(effect.into(), at, self.scene.get(), Buffers::default());
            self.requests.push(cloud);
        }
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.clouds.iter().map(Cloud::len).sum()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Ends every particle. Emitters go on.
    pub fn clear(&mut self) {
        self.requests.clear();
        self.clouds.iter_mut().for_each(Cloud::clear);
    }

    /// The most that may be alive; 250,000 by default. The living stay, and no more are made
    /// until there is room.
    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
    }

    /// Gives each emitter a cloud, and detaches the clouds whose emitter has gone.
    fn match_emitters(&mut self, world: &mut Registry, scenes: &Scenes, frame: u64) {
        let any_hidden = scenes.ids().any(|id| scenes.is_hidden(id));
        for cloud in &mut self.clouds {
            let is_dormant = |owner| world.has::<Dormant>(owner);
            cloud.is_dormant = any_hidden
                && cloud
                    .owner
                    .map_or(scenes.is_hidden(cloud.scene), is_dormant);
        }
        let (mut emitters, mut matched) = (world.query::<(Entity, &mut Emitter)>(), 0);
        for cloud in self.clouds.iter_mut().filter(|cloud| !cloud.is_dormant) {
            let Some(owner) = cloud.owner else { continue };
            if let Ok((_, mut emitter)) = emitters.get_mut(owner) {
                emitter.bypass_change_detection().matched = Some((owner, frame));
                if emitter.is_changed() {
                    (cloud.source, cloud.may_be_stale) = (emitter.source, true);
                }
                matched += 1;
                continue;
            }
            cloud.owner = None;
            if cloud.scene == SceneId::NONE {
                cloud.scene = self.scene.get();
            }
            if cloud.effect.as_ref().is_some_and(|effect| effect.local) {
                cloud.clear();
            }
        }
        if matched == emitters.count() {
            return;
        }
        let known = self.clouds.len();
        for (entity, emitter) in &emitters {
            if emitter.matched != Some((entity, frame)) {
                let buffers = self.spares.pop().unwrap_or_default();
                // It has no earlier place to leave a trail from.
                let nowhere = Transform::at(f32::NAN, f32::NAN);
                let mut cloud = Cloud::new(emitter.source, nowhere, self.scene.get(), buffers);
                cloud.owner = Some(entity);
                self.clouds.push(cloud);
            }
        }
        // The clouds share one `Rng`, so in query order an unrelated component would change them.
        let age = |cloud: &Cloud| world.get(cloud.owner?).map(Spawned::order);
        self.clouds[known..].sort_unstable_by_key(age);
    }

    fn recycle(&mut self) {
        self.clouds.retain_mut(|cloud| {
            let finished = cloud.owner.is_none() && cloud.len() == 0;
            if finished {
                let buffers = cloud.take_buffers();
                if self.spares.len() < MAX_SPARES && buffers.capacity() <= MAX_SPARE_CAPACITY {
                    self.spares.push(buffers);
                }
            }
            !finished
        });
    }
}

/// Applies a change to the cloud's effect or effect file.
fn refresh(cloud: &mut Cloud, assets: &Assets, recent: &mut RecentEffects, warned: &mut bool) {
    if !cloud.may_be_stale {
        return;
    }
    cloud.may_be_stale = cloud.source.is_file();
    let Some(effect) = cloud.source.current(assets) else {
        return;
    };
    if cloud.effect.as_ref().is_some_and(|own| ***own == *effect) {
        return;
    }
    match effect.invalid_option() {
        None => cloud.set_effect(&{ *effect }, recent),
        Some((key, cause)) => {
            cloud.effect = None;
            cloud.clear();
            if !std::mem::replace(warned, true) {
                tracing::warn!("a particle effect makes nothing: {key}: {cause}");
            }
        }
    }
}

fn teleports(world: &Registry, entity: Entity) -> u32 {
    let motions = world
        .lineage(entity)
        .filter_map(|entity| world.get::<Interpolated>(entity));
    motions.fold(0, |sum, motion| sum.wrapping_add(motion.teleports()))
}

pub(crate) fn simulate(ctx: &mut Context) {
    let Some(all) = ctx.state.try_get_mut::<Particles>() else {
        return;
    };
    let (world, time) = (&mut ctx.world, &ctx.time);
    // Real time is capped as game time is, so that a stall does not end them unseen.
    let (real, game) = (time.delta_real().min(0.25), time.delta());
    let seconds = |cloud: &Cloud| match &cloud.effect {
        _ if cloud.is_dormant => 0.0,
        Some(effect) if effect.real_time => real,
        _ => game,
    };
    all.match_emitters(world, &ctx.scenes, time.frame());
    for cloud in &mut all.clouds {
        refresh(cloud, &ctx.assets, &mut all.recent, &mut all.warned);
    }
    let alive = all.len();
    let per_job = all.clouds.len().div_ceil(alive / jobs::ROWS_PER_JOB + 1);
    jobs::run(alive, all.clouds.chunks_mut(per_job.max(1)), |clouds| {
        (clouds.iter_mut()).for_each(|cloud| cloud.advance(seconds(cloud)));
    });

    let mut room = all.limit.saturating_sub(all.len());
    // Bursts tell the player that something happened, so near the limit they come before emitters.
    for request in all.requests.drain(..) {
        if room > 0 {
            let buffers = all.spares.pop().unwrap_or_default();
            let mut cloud = Cloud::new(request.source, request.at, request.scene, buffers);
            cloud.is_dormant = ctx.scenes.is_hidden(cloud.scene);
            refresh(&mut cloud, &ctx.assets, &mut all.recent, &mut all.warned);
            cloud.burst(1, &mut room, &mut all.rng);
            all.clouds.push(cloud);
        }
    }
    for cloud in all.clouds.iter_mut().filter(|cloud| !cloud.is_dormant) {
        let Some(owner) = cloud.owner else { continue };
        let teleports = teleports(world, owner);
        let jumped = std::mem::replace(&mut cloud.teleports, teleports) != teleports;
        let (Some(at), Some(mut emitter)) = (
            interpolated_transform(world, owner, time.alpha()),
            world.get_mut::<Emitter>(owner),
        ) else {
            continue;
        };
        let last = std::mem::replace(&mut cloud.at, at).position;
        if emitter.emitting {
            let from = if last.is_finite() && !jumped {
                last
            } else {
                at.position
            };
            let path = (from, seconds(cloud), emitter.intensity);
            cloud.emit(path, &mut room, &mut all.rng);
        }
        let bursts = std::mem::take(&mut emitter.bypass_change_detection().bursts);
        cloud.burst(bursts, &mut room, &mut all.rng);
    }
    all.recycle();
}

/// Ends the scene's particles. Those of an emitter that outlives it pass to the scene underneath.
pub(crate) fn exit_scene(ctx: &mut Context, exited: &SceneExited) {
    let Some(all) = ctx.state.try_get_mut::<Particles>() else {
        return;
    };
    all.requests.retain(|request| request.scene != exited.id);
    for cloud in &mut all.clouds {
        let is_of_scene = cloud.scene == exited.id;
        if (cloud.owner).map_or(is_of_scene, |owner| !ctx.world.contains(owner)) {
            cloud.owner = None;
            cloud.clear();
        }
        if is_of_scene {
            cloud.scene = all.scene.get();
        }
    }
}
