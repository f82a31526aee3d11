//! Writes a Rust value as a [`Value`], and answers the [`Probes`]' questions about it.
//!
//! A wrapper such as a `Box` or a `transparent` struct hides the type inside it. So a probe writes
//! the value with that part changed, and reads it back. An `Entity` rejects bits that a number
//! accepts, and a set drops a repeated item.

use super::probe::{Probes, Question, Site};
use super::write::{Mutation, WriteState};
use super::{Layer, Value, ValueError, read};
use serde::{Serialize, de::DeserializeOwned};

/// An entity's low 32 bits are never all zero.
const NO_ENTITY: u64 = 1 << 32;

/// How to write a value.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub(crate) probes: &'a Probes,
    /// Whether long lists of numbers become [`Value::Packed`].
    pub(crate) packs: bool,
}

impl Output<'_> {
    pub(crate) fn write<T: Serialize + DeserializeOwned>(
        self,
        value: &T,
    ) -> Result<Value, ValueError> {
        let state = WriteState::new(self.probes, self.packs);
        self.probes.answer_and_run(value, || state.write(value))
    }
}

impl Probes {
    /// Runs `pass`. If it asks new questions about `value`, answers them and runs it again.
    pub(crate) fn answer_and_run<T: Serialize + DeserializeOwned, R>(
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
}

/// `None` if this value cannot be read back, so that there is no answer.
fn is_entity<T: Serialize + DeserializeOwned>(value: &T, site: Site) -> Option<bool> {
    round_trip(value, site, Mutation::Unchanged)?;
    let takes = |bits| {
        let back = round_trip(value, site, Mutation::Number(bits));
        back.is_some_and(|seen| seen.contains(&bits))
    };
    Some(!takes(NO_ENTITY) && takes(NO_ENTITY + 1) && takes(u64::MAX))
}

fn is_set<T: Serialize + DeserializeOwned>(value: &T, site: Site) -> Option<bool> {
    let count = |mutation| Some(round_trip(value, site, mutation)?.iter().sum::<u64>());
    let items = count(Mutation::Unchanged)?;
    Some(items > 0 && count(Mutation::RepeatedItem) == Some(items))
}

/// The numbers, or the lengths of the lists, that `site` has after a write with the mutation and a
/// read.
fn round_trip<T: Serialize + DeserializeOwned>(
    value: &T,
    site: Site,
    mutation: Mutation,
) -> Option<Vec<u64>> {
    let value = &WriteState::mutation(site, mutation).write(value).ok()?;
    let back: T = read::without_context(Layer::written(value)).ok()?;
    let state = WriteState::mutation(site, Mutation::Unchanged);
    state.write(&back).ok()?;
    Some(state.seen.take())
}
