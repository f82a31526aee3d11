//! A kit made outside the engine: grass that bends in the wind.
//!
//! It has a component, an asset type that hot reloads, its own drawing and its own saved state, and
//! uses only what any game can.

use njin::app::{Asset, Handle, Loader, SceneExited};
use njin::{builtin::drawn_at, files::parse_toml, prelude::*, stages};
use serde::{Deserialize, Serialize};

/// A kind of grass, from a TOML file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Species {
    blades: u8,
    height: f32,
    color: Color,
}

impl Asset for Species {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        Ok(parse_toml(loader.path(), &String::from_utf8(bytes)?)?)
    }
}

/// A tuft of grass at its entity's place. Files write it as the path of its species.
#[derive(Component)]
#[require(Transform)]
pub(crate) struct Tuft {
    path: String,
    species: Handle<Species>,
}

impl Tuft {
    pub(crate) fn load(path: String, ctx: &mut Context) -> Result<Self> {
        let species = ctx.assets.load(&path)?;
        Ok(Self { path, species })
    }
}

/// In `ctx.state`, and in saves. It drops when a scene exits.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wind {
    /// How far the blades lean, in radians.
    pub(crate) strength: f32,
    /// How far the gusts have travelled.
    phase: f32,
}

pub(crate) fn module() -> Module {
    Module::new("grass", |systems| {
        systems.register_component_as(
            "Tuft",
            |tuft: &Tuft, _, _| Ok(tuft.path.clone()),
            Tuft::load,
        );
        systems.register_state::<Wind>("Wind");
        systems.add(Phase::Startup, |ctx| ctx.state.insert(Wind::default()));
        systems.add(Phase::FixedUpdate, blow);
        systems
            .add(Phase::Render, draw_tufts)
            .after_stage(stages::SPRITES);
        systems.on_event(|ctx, _: &SceneExited| ctx.state.insert(Wind::default()));
    })
}

fn blow(ctx: &mut Context) {
    let wind = ctx.state.get_mut::<Wind>();
    wind.phase += 6.0 * wind.strength * ctx.time.delta();
}

fn draw_tufts(ctx: &mut Context) {
    let wind = ctx.state.get::<Wind>();
    let tufts = ctx.world.query::<(Entity, &Tuft)>();
    let tufts: Vec<_> = tufts
        .iter()
        .map(|(entity, it)| (entity, it.species))
        .collect();
    for (entity, species) in tufts {
        let Some(at) = drawn_at(&ctx.world, entity) else {
            continue;
        };
        let species = ctx.assets.get(species);
        let blade = Sprite::solid(vec2(3.0, species.height), species.color).origin(vec2(0.5, 1.0));
        ctx.draw.sprites((0..species.blades).map(|index| {
            let side = f32::from(index) - f32::from(species.blades - 1) / 2.0;
            let gust = 1.0 + 0.5 * math::sin(wind.phase - at.position.x / 90.0 + side);
            let lean = Transform::at(4.0 * side, 0.0).rotation(0.08 * side + wind.strength * gust);
            (at.then(lean), blade)
        }));
    }
}
