//! Caches what serde does not show: whether a `u64` is an `Entity`, and whether a list is a set.
//! `output.rs` finds the answers.

use std::collections::{BTreeMap, HashSet};
use std::{any::type_name, cell::RefCell};

/// Where a part of a value comes from. The field tells apart the helpers that `serialize_with`
/// makes, which share a name.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    pub(crate) rust_type: &'static str,
    pub(crate) field: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Question {
    IsEntity(Site),
    IsSet(Site),
}

/// The answers so far. Each is found once.
#[derive(Clone, Default)]
pub(crate) struct Probes {
    pub(super) answers: RefCell<BTreeMap<Question, bool>>,
    /// The questions that have been asked and have no answer yet.
    pub(super) open: RefCell<Vec<Question>>,
}

impl Probes {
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
