//! Scene files and prefabs. Each is read and checked whole before the world changes.

mod document;
mod library;
mod merge;
mod plan;
pub(crate) mod prepared;
pub(crate) mod reload;

use crate::types::Types;
use document::{Document, SCENES, SceneFile};
use library::Library;
use njin_app::{Context, SceneSource};
use njin_core::Result;
use njin_ecs::{Bundle, Entity};
use plan::Plan;
use reload::{Instance, Origin};
use std::rc::Rc;

/// The scenes under `scenes/` in the assets.
pub(crate) struct SceneFiles;

impl SceneSource for SceneFiles {
    fn names(&self, ctx: &Context) -> Vec<String> {
        document::names(&ctx.assets, SCENES)
    }

    fn prepare(
        &self,
        ctx: &mut Context,
        name: &str,
    ) -> Result<Option<Box<dyn FnOnce(&mut Context) -> Result>>> {
        let path = document::path(SCENES, name);
        let last_good = reload::last_good_scene(ctx, &path);
        if last_good.is_none() && !ctx.assets.exists(&path) {
            return Ok(None);
        }
        let saved = (ctx.assets.load::<SceneFile>(&path))
            .and_then(|_| Document::scene(&path, ctx.assets.read_text(&path)?))
            .and_then(|scene| plan_scene(ctx, Rc::new(scene)));
        let (plan, instance) = match (saved, last_good) {
            (Err(error), Some(scene)) => {
                reload::note_broken(ctx, &path, &error);
                plan_scene(ctx, scene)?
            }
            (saved, None) if ctx.assets.is_watching() => {
                ctx.assets.set_reload_error(&path, saved.as_ref().err());
                saved?
            }
            (saved, _) => saved?,
        };
        Ok(Some(Box::new(|ctx| {
            plan.carry_out(ctx);
            let outcome = crate::save::after_scene_file(ctx, &instance.entities);
            reload::track(ctx, instance);
            outcome
        })))
    }
}

fn plan_scene(ctx: &mut Context, scene: Rc<Document>) -> Result<(Plan, Instance)> {
    let types = Types::of(ctx);
    let (plan, library) = Library::with(ctx, |ctx, library| {
        library.admit_scene(&mut ctx.assets, &scene)?;
        Plan::of_scene(ctx, &types, library, &scene)
    })?;
    let instance = Instance::new(Origin::Scene(scene), library, plan.ids());
    Ok((plan, instance))
}

/// Spawns a prefab, as `root` if that is given, and adds `extra` to its root.
pub(crate) fn spawn_prefab<B: Bundle>(
    ctx: &mut Context,
    name: &str,
    root: Option<Entity>,
    extra: B,
) -> Result<Entity> {
    let types = Types::of(ctx);
    let ((plan, root), library) = Library::with(ctx, |ctx, library| {
        library.admit_prefab(&mut ctx.assets, name)?;
        Plan::of_root(ctx, &types, library, library.get(name), root)
    })?;
    if ctx.assets.is_watching() {
        let mut instance = Instance::new(Origin::Prefab(name.into()), library, plan.ids());
        instance.given_in_code = ctx.world.types_in::<B>();
        plan.carry_out(ctx);
        reload::track(ctx, instance);
    } else {
        plan.carry_out(ctx);
    }
    ctx.world.insert(root, extra);
    Ok(root)
}
