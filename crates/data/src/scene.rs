//! Scene files and prefabs. Each is read and checked whole before the world changes.

mod document;
mod instance;
mod library;
mod plan;
pub(crate) mod prepared;
pub(crate) mod reload;
mod revision;
mod tree;

use document::{Document, SCENES, SceneFile};
use instance::Template;
use njin_app::{Context, SceneSource};
use njin_core::Result;
use njin_ecs::{Bundle, Entity};
use plan::Plan;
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
            .and_then(|scene| Plan::new(ctx, Template::Scene(Rc::new(scene)), None));
        let (plan, instance) = match (saved, last_good) {
            (Err(error), Some(scene)) => {
                reload::note_broken(ctx, &path, &error);
                Plan::new(ctx, Template::Scene(scene), None)?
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

/// Spawns a prefab, as `root` if that is given, and adds `extra` to its root.
pub(crate) fn spawn_prefab<B: Bundle>(
    ctx: &mut Context,
    name: &str,
    root: Option<Entity>,
    extra: B,
) -> Result<Entity> {
    let (plan, mut instance) = Plan::new(ctx, Template::Prefab(name.into()), root)?;
    let root = instance.entities[0];
    plan.carry_out(ctx);
    if ctx.assets.is_watching() {
        instance.given_in_code = ctx.world.types_in::<B>();
        reload::track(ctx, instance);
    }
    ctx.world.insert(root, extra);
    Ok(root)
}
