//! Prefabs with overrides that come from another kind of file, such as a level.

use super::document::{self, Document, PREFABS};
use super::instance::{Instance, Template};
use super::{plan::Plan, reload, revision::Revision};
use crate::value::{NOT_AN_ENTITY, Step, Value, ValueError};
use njin_app::{Context, SceneId};
use njin_core::{Error, Result, Transform};
use njin_ecs::Entity;
use std::{any::TypeId, collections::BTreeMap, rc::Rc};

/// An entity from your own file format, read and checked but not yet in the world.
///
/// A kit that reads its own files, as levels do, describes each entity as an entry of a scene file
/// would: an optional prefab, and registered components by name that override it. Only preparing
/// can fail, so prepare every entity of a file before you [carry out](Self::carry_out) the first.
/// A broken file then spawns nothing.
///
/// When the file is edited, prepare the entity again and call [`revise`](Self::revise). The entity
/// then takes the fields that changed in the file, and keeps the game's changes to the others.
///
/// ```
/// # use njin_app::{App, Config, Module};
/// # use njin_core::Transform;
/// use njin_data::{Prepared, Value};
///
/// # let mut game = App::new(Config::new("doc")).register(Module::new("data", njin_data::setup)).headless()?;
/// # let ctx = game.context();
/// let turned = |angle| {
///     let transform = Value::table([("rotation", Value::Float(angle))]);
///     [("Transform".to_owned(), transform)].into()
/// };
/// let door = ctx.world.spawn(());
/// let applied = Prepared::new(ctx, door, None, turned(1.0), |_| None)?.carry_out(ctx);
///
/// // The game moves the door, and then the file turns it.
/// ctx.world.get_mut::<Transform>(door).unwrap().position.x = 40.0;
/// let edited = Prepared::new(ctx, door, None, turned(2.0), |_| None)?;
/// edited.revise(ctx, &applied)?.carry_out(ctx);
/// assert_eq!(ctx.world.get(door), Some(&Transform::at(40.0, 0.0).rotation(2.0)));
/// # Ok::<(), njin_core::Error>(())
/// ```
pub struct Prepared {
    work: Work,
    instance: Instance,
    applied: Applied,
}

enum Work {
    Spawn(Plan),
    Revise(Revision),
}

/// A record of what [`Prepared::carry_out`] put on an entity. Keep it for [`Prepared::revise`].
#[derive(Clone, Debug)]
pub struct Applied {
    prefab: Option<String>,
    components: BTreeMap<String, Value>,
    /// The key of its instance, while hot reload tracks the prefab.
    key: Option<u64>,
}

impl Applied {
    fn template(&self) -> Template {
        let entry = Document::of_entry(self.prefab.as_deref(), self.components.clone());
        Template::Entry(Rc::new(entry))
    }
}

impl Prepared {
    /// The names of the files in `prefabs/`, without their extension.
    pub fn prefab_names(ctx: &Context) -> Vec<String> {
        document::names(&ctx.assets, PREFABS)
    }

    /// Reads `components` as overrides of `prefab`, for the entity `root`, which may still be only
    /// reserved. An error names the component and the field; add your file's name to it.
    ///
    /// If your format writes references as whole numbers, `numbered` gives the entity for each one
    /// that fills an `Entity` field. Otherwise pass `|_| None`.
    pub fn new(
        ctx: &mut Context,
        root: Entity,
        prefab: Option<&str>,
        components: BTreeMap<String, Value>,
        numbered: impl Fn(i128) -> Option<Entity>,
    ) -> Result<Self> {
        let mut applied = Applied {
            prefab: prefab.map(String::from),
            components,
            key: None,
        };
        let (plan, instance) = loop {
            // Only reading a component shows which of its fields are entities.
            let error = match Plan::new(ctx, applied.template(), Some(root)) {
                Ok(planned) => break planned,
                Err(error) => error,
            };
            match value_expected_as_entity(&error, &mut applied.components) {
                Some(value @ &mut Value::Int(number)) => {
                    *value = numbered(number).map_or(Value::None, Value::Entity)
                }
                _ => return Err(error),
            }
        };
        Ok(Self {
            work: Work::Spawn(plan),
            instance,
            applied,
        })
    }

    /// Turns this into an update of a root that was filled before. `earlier` is the record from the
    /// last [`carry_out`](Self::carry_out) on that root. Nothing changes until you carry this out.
    ///
    /// The update follows the rules of a scene file's hot reload. Components are [merged](crate::merge)
    /// field by field, and those that the file adds or drops are inserted or removed. So are the
    /// prefab's children, while hot reload is on. What the game has removed or despawned stays so.
    pub fn revise(mut self, ctx: &mut Context, earlier: &Applied) -> Result<Self> {
        let mut was = match earlier.key.and_then(|key| reload::tracked(ctx, key)) {
            Some(tracked) => tracked,
            None => Instance::without_entities(&mut ctx.assets, earlier.template())?,
        };
        let root = self.instance.entities[0];
        (was.entities[0], was.given_in_code) = (root, Vec::new());
        was.scene = ctx.world.get(root).map(SceneId::of).unwrap_or_default();
        self.work = Work::Revise(Revision::new(ctx, &was, &mut self.instance)?);
        self.applied.key = earlier.key;
        Ok(self)
    }

    /// Whether the prefab, or one that it builds on, gives its root this component.
    pub fn prefab_has(&self, component: &str) -> bool {
        let get = |name: &Option<String>| Some(&self.instance.library.get(name.as_ref()?).root);
        let mut chain = std::iter::successors(get(&self.applied.prefab), |it| get(&it.prefab));
        chain.any(|entry| entry.components.contains_key(component))
    }

    /// The number of entities: the root, and the prefab's descendants.
    pub fn entity_count(&self) -> usize {
        self.instance.entities.len()
    }

    /// Gives the root, which must be alive by now, its components, and spawns its children.
    ///
    /// With hot reload on, the entities follow later edits of their prefab. The root's `Transform`
    /// does not, since the kit places the root.
    pub fn carry_out(mut self, ctx: &mut Context) -> Applied {
        match self.work {
            Work::Spawn(plan) => plan.carry_out(ctx),
            Work::Revise(revision) => revision.carry_out(ctx),
        }
        if let Some(key) = self.applied.key.take() {
            reload::untrack(ctx, key);
        }
        if self.applied.prefab.is_some() {
            self.instance.given_in_code = vec![TypeId::of::<Transform>()];
            self.applied.key = reload::track(ctx, self.instance);
        }
        self.applied
    }
}

/// The value that `error` is about, if it says that an entity was expected there.
fn value_expected_as_entity<'a>(
    error: &Error,
    components: &'a mut BTreeMap<String, Value>,
) -> Option<&'a mut Value> {
    let error = error
        .downcast_ref::<ValueError>()
        .filter(|it| it.message == NOT_AN_ENTITY)?;
    let [Step::Key(name), fields @ ..] = &error.path[..] else {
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
