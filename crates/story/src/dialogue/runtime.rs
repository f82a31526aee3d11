//! Runs a story on bladeink. Only this file knows its runtime.

use super::{Call, Log, log::Step};
use crate::line::LESS_THAN;
use crate::story::patches::AT_LINE_TAG;
use crate::{Line, Story, Variable};
use bladeink::story::error::StoryError;
use bladeink::story::external_functions::ExternalFunctionError;
use bladeink::{story::Story as Ink, value_type::ValueType};
use njin_core::{Error, Result};
use serde_json::{Map, Value};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{collections::VecDeque, fmt::Display, rc::Rc, sync::Arc, time::Duration};

/// The most instructions that one line may take.
const MAX_STEPS: u32 = 500_000;
/// The most calls of the game's functions that one line may make. Each runs the line again.
const MAX_CALLS: usize = 256;
const MAX_KEPT: usize = 4;
/// The parts of Ink's state that do not say where in the story it is.
const MEMORY: [&str; 6] = [
    "previousRandom",
    "storySeed",
    "turnIdx",
    "turnIndices",
    "variablesState",
    "visitCounts",
];

thread_local! {
    /// The latest runtimes, each with the log that led to its state. A runtime can be neither cloned
    /// nor sent to another thread, so a dialogue cannot hold one. No result depends on what is here.
    static KEPT: RefCell<Vec<Runtime>> = const { RefCell::new(Vec::new()) };
}

/// Passes between the runtime and its bound functions, which cannot borrow the game.
#[derive(Default)]
struct Calls {
    answers: VecDeque<Variable>,
    unanswered: Option<(String, Vec<Variable>)>,
}

pub(super) struct Runtime {
    story: Story,
    ink: Ink,
    log: Log,
    pub(super) bound: Vec<String>,
    calls: Rc<RefCell<Calls>>,
    /// Where the last line started.
    path: String,
    variables: Arc<Vec<(String, Variable)>>,
    /// Set when Ink passes a `#line:` tag.
    is_at_tag: Rc<Cell<bool>>,
    /// Whether `variables` are from that point of the last line.
    has_noted: bool,
}

impl Runtime {
    /// One that has followed `log`. After an error it is in no known state, and must be dropped.
    pub(super) fn at(story: &Story, log: &Log) -> Result<Self> {
        let is_it = |kept: &Self| Arc::ptr_eq(&kept.story.0, &story.0) && kept.log == *log;
        let take = |kept: &mut Vec<Self>| Some(kept.remove(kept.iter().position(is_it)?));
        if let Some(runtime) = KEPT.with_borrow_mut(take) {
            return Ok(runtime);
        }
        let mut runtime = Self::start(story, log)?;
        log.steps.iter().try_for_each(|step| runtime.take(step))?;
        Ok(runtime)
    }

    /// Keeps it for the next use of `log`, which it has followed.
    pub(super) fn keep(mut self, log: &Log) {
        self.log.catch_up_with(log);
        KEPT.with_borrow_mut(|kept| {
            kept.truncate(MAX_KEPT - 1);
            kept.insert(0, self);
        });
    }

    fn start(story: &Story, log: &Log) -> Result<Self> {
        let ink = guarded(|| Ink::new_with_seed(&story.0.json, log.seed.into()));
        let mut runtime = Self {
            ink: ink.map_err(|cause| {
                format!(
                    "{}: it is not a story that can be told: {cause}",
                    story.0.name
                )
            })?,
            story: story.clone(),
            log: log.start(),
            bound: Vec::new(),
            calls: Rc::default(),
            path: log.knot.clone(),
            variables: Arc::default(),
            is_at_tag: Rc::default(),
            has_noted: false,
        };
        runtime.ink.set_allow_external_function_fallbacks(true);
        let is_at_tag = runtime.is_at_tag.clone();
        let note = move |_: &str, _: &[ValueType]| {
            is_at_tag.set(true);
            Ok(None)
        };
        runtime.with(|ink| ink.bind_external_function(AT_LINE_TAG, note, true))?;
        runtime.bind(&[])?;
        if !log.memory.is_empty() {
            let mut state: Map<_, _> =
                serde_json::from_str(&runtime.with(|ink| ink.save_state())?)?;
            state.extend(serde_json::from_str::<Map<_, _>>(&log.memory)?);
            runtime.with(|ink| ink.load_state(&Value::from(state).to_string()))?;
        }
        if !log.knot.is_empty() {
            let is_there = runtime.with(|ink| ink.choose_path_string(&log.knot, true, None)).is_ok()
                // Ink settles for the nearest place that it can find.
                && (runtime.ink.get_current_path()).is_some_and(|path| format!("{path}.").starts_with(&format!("{}.", log.knot)));
            if !is_there {
                return Err(format!("{}: there is no knot {:?}", story.0.name, log.knot).into());
            }
        }
        Ok(runtime)
    }

    pub(super) fn take(&mut self, step: &Step) -> Result {
        match step {
            Step::Bind(names) => self.bind(names),
            Step::Answer(_, value) => {
                self.calls.borrow_mut().answers.push_back(value.clone());
                Ok(())
            }
            &Step::Lines(count) => (0..count).try_for_each(|_| self.run_line()),
            &Step::Choose(index, ..) => self.with(|ink| ink.choose_choice_index(index)),
            Step::Set(name, value) => {
                let value = to_ink(value).ok_or("a variable cannot be set to nothing")?;
                self.with(|ink| ink.set_variable(name, &value))
            }
        }
    }

    /// A function that has no answer stops the line. The game is then asked, and the line runs again.
    pub(super) fn next_line(&mut self, call: Call) -> Result<Option<Line>> {
        let may_call = !self.bound.is_empty();
        let start = may_call
            .then(|| self.with(|ink| ink.save_state()))
            .transpose()?;
        let mut answers = VecDeque::new();
        while let Err(error) = self.run_line() {
            let Some((name, args)) = self.calls.take().unanswered else {
                return Err(error);
            };
            let Some(start) = start.as_ref().filter(|_| self.bound.contains(&name)) else {
                return Err(self.error(format!(
                    "neither the game nor the story has the function {name}"
                )));
            };
            if answers.len() == MAX_CALLS {
                return Err(self.error(format!("one line calls the game over {MAX_CALLS} times")));
            }
            answers.push_back(call(&name, &args).map_err(|error| self.error(error))?);
            self.calls.borrow_mut().answers = answers.clone();
            self.with(|ink| ink.load_state(start))?;
        }
        let text = self.with(|ink| ink.get_current_text())?;
        let tags = self.with(|ink| ink.get_current_tags())?;
        let is_line = !text.is_empty() || !tags.is_empty();
        Ok(is_line.then(|| self.line(text.trim_end_matches('\n'), tags)))
    }

    pub(super) fn can_continue(&self) -> bool {
        self.ink.can_continue()
    }

    pub(super) fn choices(&mut self) -> Vec<Line> {
        self.has_noted = false;
        let choices = self.ink.get_current_choice_infos().into_iter();
        choices
            .map(|choice| self.line(&choice.text, choice.tags))
            .collect()
    }

    pub(super) fn variable(&self, name: &str) -> Result<Variable> {
        let unknown = || format!("{}: there is no variable {name:?}", self.story.0.name);
        Ok(from_ink(&self.ink.get_variable(name).ok_or_else(unknown)?))
    }

    /// The same text for the same state, whatever order Ink keeps it in.
    pub(super) fn memory(mut self) -> Result<String> {
        let mut state: Map<_, _> = serde_json::from_str(&self.with(|ink| ink.save_state())?)?;
        state.retain(|name, _| MEMORY.contains(&name.as_str()));
        let mut memory = Value::from(state);
        memory.sort_all_objects();
        Ok(memory.to_string())
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        Error::new(cause).context(self.story.place(&self.path))
    }

    fn line(&mut self, text: &str, tags: Vec<String>) -> Line {
        let mut line = Line::new(text, tags);
        if line.tag("line").is_some() {
            if !std::mem::take(&mut self.has_noted) {
                self.note_variables();
            }
            line.variables = self.variables.clone();
        }
        line
    }

    fn note_variables(&mut self) {
        let mut names = self.ink.get_global_variables();
        names.sort_unstable();
        let named = |name: String| Some((name.clone(), self.variable(&name).ok()?));
        let variables: Vec<_> = names.into_iter().filter_map(named).collect();
        if *self.variables != variables {
            self.variables = variables.into();
        }
    }

    /// Its clock counts instructions, so that its limit on time is the same on every machine.
    fn run(&mut self, stops_at_tag: bool) -> Result {
        let (steps, is_at_tag) = (Cell::new(0_u32), self.is_at_tag.clone());
        is_at_tag.set(false);
        self.ink
            .set_time_source(move || match stops_at_tag && is_at_tag.get() {
                true => Duration::from_millis(2 * u64::from(MAX_STEPS)),
                false => Duration::from_millis(steps.replace(steps.get() + 1).into()),
            });
        self.with(|ink| ink.continue_async(MAX_STEPS as f32))
    }

    fn run_line(&mut self) -> Result {
        self.path = self.ink.get_current_path().unwrap_or_default();
        // Ink may run on past the line, so its translation gets the variables as they are at its tag.
        self.run(true)?;
        self.has_noted = self.is_at_tag.get() && self.ink.is_async_continue_active();
        if self.has_noted {
            self.note_variables();
            self.run(false)?;
        }
        if self.ink.is_async_continue_active() {
            self.path = self.ink.get_current_path().unwrap_or_default();
            return Err(self.error(format!(
                "the story seems to loop for ever: a line has taken {MAX_STEPS} steps"
            )));
        }
        Ok(())
    }

    /// One that the story cannot do without is always bound, so that only calling it is an error.
    fn bind(&mut self, names: &[String]) -> Result {
        for (name, &has_fallback) in &self.story.clone().0.externals {
            _ = self.ink.unbind_external_function(name);
            if has_fallback && !names.contains(name) {
                continue;
            }
            let calls = self.calls.clone();
            let function = move |name: &str, args: &[ValueType]| {
                let mut calls = calls.borrow_mut();
                let answer = calls.answers.pop_front();
                if answer.is_none() {
                    calls.unanswered = Some((name.into(), args.iter().map(from_ink).collect()));
                }
                answer
                    .map(|it| to_ink(&it))
                    .ok_or_else(|| ExternalFunctionError::new("it has no answer"))
            };
            // Ink must not call it while it looks ahead, before the player has read the line.
            self.with(|ink| ink.bind_external_function(name, function, false))?;
        }
        self.bound = names.into();
        Ok(())
    }

    fn with<T>(&mut self, act: impl FnOnce(&mut Ink) -> Result<T, StoryError>) -> Result<T> {
        guarded(|| act(&mut self.ink)).map_err(|cause| self.error(cause))
    }
}

/// bladeink panics at some faulty stories.
fn guarded<T>(act: impl FnOnce() -> Result<T, StoryError>) -> Result<T, String> {
    let outcome = catch_unwind(AssertUnwindSafe(act)).map_err(|_| "Ink has failed")?;
    outcome.map_err(|error| match error {
        StoryError::InvalidStoryState(cause) | StoryError::BadArgument(cause) => cause
            .rsplit("RUNTIME ERROR: ")
            .next()
            .unwrap_or(&cause)
            .to_owned(),
        other => other.to_string(),
    })
}

fn to_ink(value: &Variable) -> Option<ValueType> {
    match value {
        Variable::None => None,
        &Variable::Bool(is_true) => Some(is_true.into()),
        &Variable::Int(number) => Some(number.into()),
        &Variable::Float(number) => Some(number.into()),
        Variable::Text(text) => Some(text.replace('<', LESS_THAN).as_str().into()),
    }
}

fn from_ink(value: &ValueType) -> Variable {
    match value {
        &ValueType::Bool(is_true) => is_true.into(),
        &ValueType::Int(number) => number.into(),
        &ValueType::Float(number) => number.into(),
        ValueType::String(text) => text.string.replace(LESS_THAN, "<").into(),
        ValueType::List(list) => list.to_string().into(),
        ValueType::DivertTarget(path) => path.to_string().into(),
        ValueType::VariablePointer(_) => Variable::None,
    }
}
