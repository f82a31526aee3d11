//! Works out where each entity is drawn. It reads the game, and writes only values for drawing.

use crate::camera::Follow;
use crate::drawn::{Drawn, Hidden, adjust_families};
use crate::interpolation::{Interpolated, remember_transforms};
use crate::stages::{CAMERAS, SPRITES};
use njin_app::{Context, Module, SnapshotSystems};
use njin_core::Transform;
use njin_data::DataSystems;
use njin_ecs::{ChildOf, Entity, GlobalTransform, Or, Query, With, Without};
use njin_render::Camera;
use njin_schedule::Phase;

pub(crate) fn module() -> Module {
    Module::new("njin.transform", |systems| {
        systems.register_component_as("Hidden", |_, _, _| Ok(()), |(), _| Ok(Hidden));
        njin_data::register_weak_name(systems, "Hidden");
        systems.register_component_as(
            "Interpolated",
            |_, _, _| Ok(()),
            |(), _| Ok(Interpolated::new()),
        );
        systems.register_unsaved::<Drawn>();
        systems.snapshot_component::<Hidden>();
        systems.snapshot_component::<Interpolated>();
        systems.snapshot_component::<Drawn>();
        systems.checksum_ignore::<Hidden>();
        systems.add(Phase::FixedUpdate, add_drawing_components);
        systems.add(Phase::FixedUpdate, remember_transforms);
        systems
            .add(Phase::PreRender, place_children)
            .before_stage(CAMERAS);
        let mut scratch = Vec::new();
        let extract = move |ctx: &mut Context| extract(ctx, &mut scratch);
        systems
            .add(Phase::Render, extract)
            .named("extract")
            .before_stage(SPRITES);
    })
}

fn place_children(ctx: &mut Context) {
    let alpha = ctx.time.alpha();
    (ctx.world)
        .propagate_transforms_with(|local, motion: &Interpolated| motion.blend(local, alpha));
}

/// Adding a component moves an entity among the rows that queries visit. Each tick starts with this
/// too, so that the order is the same whether or not a frame was drawn since the last one.
fn add_drawing_components(ctx: &mut Context) {
    type Unplaced = Or<(
        (With<ChildOf>, Without<GlobalTransform>),
        (With<GlobalTransform>, Without<ChildOf>),
    )>;
    if !ctx.world.query_filtered::<(), Unplaced>().is_empty() {
        place_children(ctx);
    }
    let world = &mut ctx.world;
    let children = world.query_filtered::<Entity, (With<GlobalTransform>, Without<Drawn>)>();
    let mut lacking: Vec<_> = children.into_iter().collect();
    // A camera that snaps to pixels shifts itself and its target.
    let (cameras, undrawn) =
        world.queries::<(Query<(Entity, &Camera, &Follow)>, Query<(), Without<Drawn>>)>();
    let snapping = cameras.iter().filter(|(_, camera, _)| camera.pixel_snap);
    let shifted = snapping.flat_map(|(entity, _, follow)| [entity, follow.target]);
    lacking.extend(shifted.filter(|&entity| undrawn.contains(entity)));
    for entity in lacking {
        let placed = world.get(entity).map(GlobalTransform::get);
        world.insert(entity, Drawn(placed.or_else(|| world.get(entity).copied())));
    }
}

/// `scratch` is empty between calls, and kept so that they do not allocate.
fn extract(ctx: &mut Context, scratch: &mut Vec<Entity>) {
    // A child made in `PreRender` would otherwise be drawn as a root for one frame.
    add_drawing_components(ctx);
    let (world, alpha) = (&mut ctx.world, ctx.time.alpha());
    type Place<'a> = (
        Option<&'a GlobalTransform>,
        Option<&'a Transform>,
        Option<&'a Interpolated>,
    );
    world.par_for_each::<(&mut Drawn, Place)>(|(mut drawn, (global, local, motion))| {
        let own = || local.map(|&local| motion.map_or(local, |it| it.blend(local, alpha)));
        drawn.0 = global.map(GlobalTransform::get).or_else(own);
    });
    scratch.extend(world.query_filtered::<Entity, With<Hidden>>());
    adjust_families(world, scratch, |_| false, |_| None);
}
