//! Prefabs with overrides that come from another kind of file, such as a level.

use super::document::{self, Document, PREFABS};
use super::library::Library;
use super::plan::Plan;
use super::reload::{self, Instance, Origin};
use crate::types::Types;
use crate::value::{Mistake, NOT_AN_ENTITY, Step, Value};
use njin_app::Context;
use njin_core::{Error, Result, Transform};
use njin_ecs::Entity;
use std::{any::TypeId, collections::BTreeMap, rc::Rc};

/// An entity's components and children, read and checked. The world is as it was.
pub struct Prepared {
    plan: Plan,
    /// Only hot reload needs it.
    instance: Option<Instance>,
    components: Vec<String>,
}

impl Prepared {
    /// The names of the prefabs, which a file system that ignores case would not tell apart.
    pub fn prefab_names(ctx: &Context) -> Vec<String> {
        document::names(&ctx.assets, PREFABS)
    }

    /// Lays `components` over a prefab, as an entry of a scene file does. `root` need only be reserved.
    /// Where a whole number stands for an entity, `numbered` says which.
    pub fn new(
        ctx: &mut Context,
        root: Entity,
        prefab: Option<&str>,
        mut components: BTreeMap<String, Value>,
        numbered: impl Fn(i128) -> Option<Entity>,
    ) -> Result<Self> {
        loop {
            // Only reading a component tells which of its fields are entities.
            let error = match Self::read(ctx, root, prefab, components.clone()) {
                Err(error) => error,
                prepared => return prepared,
            };
            match refused_as_entity(&error, &mut components) {
                Some(value @ &mut Value::Int(number)) => {
                    *value = numbered(number).map_or(Value::None, Value::Entity)
                }
                _ => return Err(error),
            }
        }
    }

    fn read(
        ctx: &mut Context,
        root: Entity,
        prefab: Option<&str>,
        components: BTreeMap<String, Value>,
    ) -> Result<Self> {
        let (types, entry) = (Types::of(ctx), Rc::new(Document::over(prefab, components)));
        let ((plan, components), library) = Library::with(ctx, |ctx, library| {
            library.admit_entry(&mut ctx.assets, &entry)?;
            let (plan, _) = Plan::of_root(ctx, &types, library, &entry, Some(root))?;
            let chain = std::iter::successors(prefab.map(|name| library.get(name)), |file| {
                Some(library.get(file.root.prefab.as_ref()?))
            });
            let names = chain.flat_map(|file| file.root.components.keys().cloned());
            Ok((plan, names.collect()))
        })?;
        let instance = (prefab.is_some() && ctx.assets.is_watching()).then(|| {
            let mut instance = Instance::new(Origin::Entry(entry), library, plan.ids());
            instance.given_in_code = vec![TypeId::of::<Transform>()];
            instance
        });
        Ok(Self {
            plan,
            instance,
            components,
        })
    }

    /// Whether the prefab itself gives its root this component.
    pub fn prefab_has(&self, component: &str) -> bool {
        self.components.iter().any(|name| name == component)
    }

    /// How many entities it comes to, with the root.
    pub fn entity_count(&self) -> usize {
        self.plan.len()
    }

    /// Fills the root, which is alive by now, and spawns its children.
    pub fn carry_out(self, ctx: &mut Context) {
        self.plan.carry_out(ctx);
        if let Some(instance) = self.instance {
            reload::track(ctx, instance);
        }
    }
}

fn refused_as_entity<'a>(
    error: &Error,
    components: &'a mut BTreeMap<String, Value>,
) -> Option<&'a mut Value> {
    let mistake = error
        .downcast_ref::<Mistake>()
        .filter(|it| it.message == NOT_AN_ENTITY)?;
    let [Step::Key(name), fields @ ..] = &mistake.path[..] else {
        return None;
    };
    fields
        .iter()
        .try_fold(components.get_mut(name)?, |value, step| {
            match (step, value) {
                (Step::Key(key), Value::Table(table)) => table.get_mut(key),
                (Step::Index(index), Value::List(items)) => items.get_mut(*index),
                _ => None,
            }
        })
}
