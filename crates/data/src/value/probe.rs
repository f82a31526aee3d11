//! Finds out what serde does not show: whether a `u64` is an `Entity`, and whether a list is a set.
//!
//! A wrapper such as a `Box` or a `transparent` struct hides the type inside it. So the value is
//! written with that part changed, and read back. An entity refuses bits that any number would
//! take, and a set drops an item that it has already.

use super::write::{Job, Trial};
use super::{Layer, read};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, HashSet};
use std::{any::type_name, cell::RefCell};

/// An entity's low 32 bits are never all zero.
const NO_ENTITY: u64 = 1 << 32;

/// Where a part of a value comes from. The field tells apart the helpers that `serialize_with`
/// makes, which share a name.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    pub(crate) rust_type: &'static str,
    pub(crate) field: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    IsEntity(Site),
    IsSet(Site),
}

/// The answers so far. Each is found once.
#[derive(Clone, Default)]
pub(crate) struct Probes {
    answers: RefCell<BTreeMap<Question, bool>>,
    open: RefCell<Vec<Question>>,
}

impl Probes {
    /// Runs `pass` over `value`, and again if it asked something new.
    pub(crate) fn settle<T: Serialize + DeserializeOwned, R>(
        &self,
        value: &T,
        pass: impl Fn() -> R,
    ) -> R {
        let first = pass();
        if self.open.borrow().is_empty() {
            return first;
        }
        drop(first);
        for question in self.open.take() {
            let answer = match question {
                Question::IsEntity(site) => is_entity(value, site),
                Question::IsSet(site) => is_set(value, site),
            };
            let known = answer.map(|answer| (question, answer));
            self.answers.borrow_mut().extend(known);
        }
        let second = pass();
        self.open.take();
        second
    }

    /// Whether the `u64` from `site` is an entity.
    pub(crate) fn is_entity(&self, site: Site) -> bool {
        match site.rust_type.trim_start_matches('&') {
            "u64" | "usize" => false,
            name if name == type_name::<njin_ecs::Entity>() => true,
            _ => self.ask(Question::IsEntity(site)),
        }
    }

    pub(crate) fn is_set(&self, site: Site) -> bool {
        let is = |name: &str| {
            let [own, known] = [site.rust_type, name].map(|name| name.split('<').next());
            own == known
        };
        let is_list = is(type_name::<Vec<()>>());
        !is_list && (is(type_name::<HashSet<()>>()) || self.ask(Question::IsSet(site)))
    }

    fn ask(&self, question: Question) -> bool {
        let answer = self.answers.borrow().get(&question).copied();
        if answer.is_none() && !self.open.borrow().contains(&question) {
            self.open.borrow_mut().push(question);
        }
        answer.unwrap_or(false)
    }
}

/// `None` if this value cannot be read back at all, and so tells nothing.
fn is_entity<T: Serialize + DeserializeOwned>(value: &T, site: Site) -> Option<bool> {
    round_trip(value, site, Trial::Unchanged)?;
    let takes = |bits| {
        let back = round_trip(value, site, Trial::Number(bits));
        back.is_some_and(|seen| seen.contains(&bits))
    };
    Some(!takes(NO_ENTITY) && takes(NO_ENTITY + 1) && takes(u64::MAX))
}

fn is_set<T: Serialize + DeserializeOwned>(value: &T, site: Site) -> Option<bool> {
    let count = |trial| Some(round_trip(value, site, trial)?.iter().sum::<u64>());
    let items = count(Trial::Unchanged)?;
    Some(items > 0 && count(Trial::RepeatedItem) == Some(items))
}

/// The numbers, or the lengths of the lists, that `site` has after the trial.
fn round_trip<T: Serialize + DeserializeOwned>(
    value: &T,
    site: Site,
    trial: Trial,
) -> Option<Vec<u64>> {
    let value = &Job::trial(site, trial).write(value).ok()?;
    let back: T = read::without_context(Layer::written(value)).ok()?;
    let job = Job::trial(site, Trial::Unchanged);
    job.write(&back).ok()?;
    Some(job.seen.take())
}
