//! Effects with their curves sampled, which the clouds of equal effects share.

use crate::ParticleEffect;
use njin_core::{Color, glam::Vec4};
use std::{ops::Deref, sync::Arc};

/// The size and colour curves are sampled at this many points of a lifetime, one for each level of
/// an 8-bit channel.
pub(crate) const STAGES: usize = 256;
const MAX_RECENT: usize = 32;

pub(crate) struct Prepared {
    effect: ParticleEffect,
    /// Width and colour.
    pub(crate) stages: [(f32, [u8; 4]); STAGES],
}

impl Prepared {
    fn new(effect: &ParticleEffect) -> Self {
        let tint = Vec4::from(effect.tint.to_array());
        let stages = std::array::from_fn(|stage| {
            let life = stage as f32 / (STAGES - 1) as f32;
            let [r, g, b, a] = (Vec4::from(effect.color.at(life).to_array()) * tint).to_array();
            let width = effect.size.at(life) * effect.scale;
            (width, Color::rgba(r, g, b, a).to_rgba8())
        });
        Self {
            effect: *effect,
            stages,
        }
    }
}

impl Deref for Prepared {
    type Target = ParticleEffect;

    #[inline]
    fn deref(&self) -> &ParticleEffect {
        &self.effect
    }
}

/// Those that were asked for last, the latest at the end.
#[derive(Default)]
pub(crate) struct RecentEffects(Vec<Arc<Prepared>>);

impl RecentEffects {
    /// An effect that changes in every frame reuses the memory of `old`, which it replaces.
    pub(crate) fn prepare(
        &mut self,
        effect: &ParticleEffect,
        old: Option<Arc<Prepared>>,
    ) -> Arc<Prepared> {
        let prepared = match self.0.iter().rposition(|it| it.effect == *effect) {
            Some(known) => self.0.remove(known),
            None => {
                (self.0).retain(|it| old.as_ref().is_none_or(|old| !Arc::ptr_eq(it, old)));
                let oldest = (self.0.len() == MAX_RECENT).then(|| self.0.remove(0));
                let mut unused = old.into_iter().chain(oldest);
                match unused.find(|it| Arc::strong_count(it) == 1) {
                    Some(mut spare) => {
                        *Arc::get_mut(&mut spare).expect("nothing else has it") =
                            Prepared::new(effect);
                        spare
                    }
                    None => Arc::new(Prepared::new(effect)),
                }
            }
        };
        self.0.push_mut(prepared).clone()
    }
}
