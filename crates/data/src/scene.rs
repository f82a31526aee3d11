//! Scene files and prefabs. Each is read and checked whole before the world changes.

mod document;
mod library;
mod plan;

use crate::types::Types;
use document::{Document, SCENES};
use library::Library;
use njin_app::{Context, SceneSource};
use njin_core::Result;
use njin_ecs::Entity;
use plan::Plan;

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
        if !ctx.assets.exists(&path) {
            return Ok(None);
        }
        let scene = Document::scene(&path, ctx.assets.read_text(&path)?)?;
        let types = Types::of(ctx);
        let plan = Library::with(ctx, |ctx, library| {
            library.admit_scene(&mut ctx.assets, &scene)?;
            Plan::of_scene(ctx, &types, library, &scene)
        })?;
        Ok(Some(Box::new(|ctx| {
            plan.carry_out(ctx);
            crate::save::restore::lend_state(ctx);
            Ok(())
        })))
    }
}

/// Spawns a prefab, as `root` if that is given.
pub(crate) fn spawn_prefab(ctx: &mut Context, name: &str, root: Option<Entity>) -> Result<Entity> {
    let types = Types::of(ctx);
    let (plan, root) = Library::with(ctx, |ctx, library| {
        library.admit_prefab(&mut ctx.assets, name)?;
        Plan::of_prefab(ctx, &types, library, name, root)
    })?;
    plan.carry_out(ctx);
    Ok(root)
}
