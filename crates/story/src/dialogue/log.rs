//! Where a dialogue began, and what has happened in it since. Saves hold this.

use crate::Variable;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    /// So many lines were run, some perhaps empty.
    Lines(usize),
    /// From here on, the game answers these functions.
    Bind(Vec<String>),
    /// What a function returned, during the next line.
    Answer(String, Variable),
    /// With the choice's text, and how many choices there were.
    Choose(usize, String, usize),
    Set(String, Variable),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Log {
    pub(super) seed: u16,
    /// The variables and the visit counts at the start, as Ink's JSON. Empty for those of a new story.
    pub(super) memory: Arc<str>,
    /// Empty for the top of the story.
    pub(crate) knot: String,
    pub(super) steps: Vec<Step>,
    pub(super) lines_since_choice: usize,
}

impl Log {
    pub(super) fn new(seed: u16) -> Self {
        Self {
            seed,
            memory: "".into(),
            knot: String::new(),
            steps: Vec::new(),
            lines_since_choice: 0,
        }
    }

    pub(super) fn restarted(&self, memory: String, knot: &str) -> Self {
        Self {
            memory: memory.into(),
            knot: knot.into(),
            ..Self::new(self.seed)
        }
    }

    /// The same with no steps.
    pub(super) fn start(&self) -> Self {
        Self {
            memory: self.memory.clone(),
            knot: self.knot.clone(),
            ..Self::new(self.seed)
        }
    }

    pub(super) fn answers(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.steps.iter().filter_map(|step| match step {
            Step::Answer(name, value) => Some((name.as_str(), value)),
            _ => None,
        })
    }

    /// The variables that have been set since this was `earlier`.
    pub(crate) fn set_since(&self, earlier: &Self) -> Vec<(String, Variable)> {
        let same = (self.steps.iter().zip(&earlier.steps))
            .take_while(|(a, b)| a == b)
            .count();
        let set = |step: &Step| match step {
            Step::Set(name, value) => Some((name.clone(), value.clone())),
            _ => None,
        };
        self.steps[same..].iter().filter_map(set).collect()
    }

    pub(super) fn push(&mut self, step: Step) {
        match step {
            Step::Lines(count) => self.lines_since_choice += count,
            Step::Choose(..) => self.lines_since_choice = 0,
            _ => {}
        }
        match (self.steps.last_mut(), step) {
            (Some(Step::Lines(count)), Step::Lines(more)) => *count += more,
            // A game may set a variable in every frame.
            (Some(Step::Set(last, old)), Step::Set(name, new)) if *last == name => *old = new,
            (_, step) => self.steps.push(step),
        }
    }

    /// Makes this equal to `other`, which most often has only gone a little further.
    pub(super) fn catch_up_with(&mut self, other: &Self) {
        let same = (self.steps.iter().zip(&other.steps))
            .take_while(|(a, b)| a == b)
            .count();
        let mut steps = std::mem::take(&mut self.steps);
        steps.truncate(same);
        steps.extend_from_slice(&other.steps[same..]);
        *self = Self {
            steps,
            lines_since_choice: other.lines_since_choice,
            ..other.start()
        };
    }
}
