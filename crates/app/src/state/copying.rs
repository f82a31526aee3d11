//! Copies of `ctx.state`, for snapshots.

use super::{Boxed, Entry, State};
use crate::SceneId;
use njin_core::{Error, Result};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};

enum Rule {
    Copy(Box<dyn Fn(&dyn Any) -> Result<Box<dyn Any>>>),
    /// A restore leaves the value as it is.
    Keep,
}

#[derive(Default)]
pub(crate) struct StateRules(FxHashMap<TypeId, Rule>);

impl StateRules {
    pub(crate) fn copy_with<T: 'static>(&mut self, copy: fn(&T) -> Result<T>) {
        let rule = Rule::Copy(Box::new(move |value| {
            let value = value.downcast_ref().expect("rules are keyed by type");
            Ok(Box::new(copy(value)?))
        }));
        self.0.insert(TypeId::of::<T>(), rule);
    }

    pub(crate) fn keep<T: 'static>(&mut self) {
        self.0.insert(TypeId::of::<T>(), Rule::Keep);
    }

    fn keeps(&self, key: TypeId) -> bool {
        matches!(self.0.get(&key), Some(Rule::Keep))
    }
}

impl Boxed {
    pub(crate) fn try_clone(&self, rules: &StateRules) -> Result<Self> {
        let value = match rules.0.get(&self.key()) {
            Some(Rule::Copy(copy)) => copy(&*self.value),
            // It goes with its scene, and a restore of that scene could not bring it back.
            Some(Rule::Keep) => {
                Err("it belongs to a scene, so call `snapshot_state` for it".into())
            }
            None => Err("derive `Clone` for it and call `snapshot_state`".into()),
        };
        let name = self.name;
        let named = |why: Error| why.context(format_args!("the state `{name}` cannot be copied"));
        let value = value.map_err(named)?;
        Ok(Self { value, name })
    }
}

impl State {
    /// A copy of all but the values that a restore keeps.
    pub(crate) fn try_clone(&self, rules: &StateRules) -> Result<Self> {
        let mut refused = Vec::new();
        let mut copy = |key, entry: &Entry| {
            let is_kept = rules.keeps(key) && entry.owner == SceneId::NONE;
            let boxed = (!is_kept).then(|| entry.boxed.try_clone(rules))?;
            let boxed = boxed.map_err(|why| refused.push(why.to_string())).ok()?;
            Some(Entry { boxed, ..*entry })
        };
        let state = Self {
            entries: (self.entries.iter())
                .filter_map(|(&key, entry)| Some((key, copy(key, entry)?)))
                .collect(),
            hidden: (self.hidden.iter())
                .filter_map(|&(scene, key, ref entry)| Some((scene, key, copy(key, entry)?)))
                .collect(),
            lent: Vec::new(),
            above: Vec::new(),
            inserted: self.inserted,
            scene: self.scene,
        };
        refused.sort_unstable();
        match refused.is_empty() {
            true => Ok(state),
            false => Err(refused.join("; ").into()),
        }
    }

    /// Becomes `saved`, with the kept values that no later scene owns.
    pub(crate) fn restore(
        &mut self,
        saved: Self,
        rules: &StateRules,
        has_scene: impl Fn(SceneId) -> bool,
    ) {
        let now = std::mem::replace(self, saved);
        self.inserted = self.inserted.max(now.inserted);
        let stays = |key, entry: &Entry| {
            rules.keeps(key) && (entry.owner == SceneId::NONE || has_scene(entry.owner))
        };
        let entries = now.entries.into_iter();
        (self.entries).extend(entries.filter(|(key, entry)| stays(*key, entry)));
        for (scene, key, entry) in now.hidden {
            match stays(key, &entry) {
                true if has_scene(scene) => self.hidden.push((scene, key, entry)),
                true => _ = self.entries.entry(key).or_insert(entry),
                false => {}
            }
        }
    }
}
