//! A level is dark if its map has the property `ambient`. The lights themselves are in the prefabs.

use crate::PLAY;
use njin::{level::Property, prelude::*};

pub(crate) fn setup(systems: &mut Systems) {
    systems.on_enter(PLAY, fall_dark);
    let by_day = |ctx: &Context| !ctx.state.contains::<Ambient>();
    systems.add(Phase::PreRender, put_out_lights).run_if(by_day);
}

fn fall_dark(ctx: &mut Context) -> Result {
    let levels = ctx.world.query::<&SpawnedLevel>();
    let level = levels.single()?;
    if let Some(&Property::Color(color)) = level.properties().get("ambient") {
        let wall = level.layer("Walls").ok_or("the map has no layer Walls")?;
        let wall = ctx.world.get::<Tilemap>(wall).ok_or("Walls has no tiles")?;
        // What lies behind the back wall is too far off to catch the light.
        let ambient = Ambient::new(color).unlit(i16::MIN..=wall.layer - 1);
        ctx.state.insert_scoped(ambient);
    }
    Ok(())
}

fn put_out_lights(ctx: &mut Context) {
    for mut light in ctx.world.query::<&mut Light>() {
        light.enabled = false;
    }
}
