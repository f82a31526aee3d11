//! The dark, the flicker of fires, and the dawn. The lights themselves are in the prefabs.

use crate::{PLAY, bell, bell::Night};
use njin::{core::Lerp, prelude::*};
use serde::{Deserialize, Serialize};

const MOONLIGHT: Color = Color::hex(0x3c4682);
const SUNLIGHT: Color = Color::hex(0xffdba3);

/// Makes its light's intensity waver.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Flicker {
    around: f32,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Flicker>("Flicker");
    systems.snapshot_component::<Flicker>();
    systems.on_enter(PLAY, fall_dark);
    systems.add(Phase::Update, flicker).in_scene(PLAY);
    systems.add(Phase::Update, light_the_sky).in_scene(PLAY);
}

fn fall_dark(ctx: &mut Context) {
    ctx.state
        .insert_scoped(Ambient::new(MOONLIGHT).wall_depth(48.0));
    ctx.state.insert_scoped(
        PostEffects::default()
            .bloom(0.3)
            .bloom_threshold(0.85)
            .vignette(0.4),
    );
}

fn flicker(ctx: &mut Context) {
    for (at, flicker, mut light) in ctx.world.query::<(&Transform, &Flicker, &mut Light)>() {
        let time = ctx.time.elapsed_game() as f32 + at.position.element_sum();
        let waver = math::sin(7.0 * time) * math::sin(2.3 * time);
        light.intensity = flicker.around * (1.0 + 0.1 * waver);
    }
}

/// The last seconds of the night turn warm, and the sunrise bright.
fn light_the_sky(ctx: &mut Context) {
    let Some(night) = ctx.state.try_get::<Night>() else {
        return;
    };
    let dawn = ((8.0 - night.left) / (8.0 + bell::SUNRISE)).clamp(0.0, 1.0);
    let ambient = ctx.state.get_mut::<Ambient>();
    ambient.color = Lerp::lerp(MOONLIGHT, SUNLIGHT, dawn);
    ambient.intensity = 1.0 + 0.8 * dawn * dawn;
}
