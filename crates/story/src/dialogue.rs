//! One telling of a story.
//!
//! A dialogue is where it began and the steps that it has taken since. That is small, plain data
//! which outlasts edits to the story. Ink's runtime is only a cache of where those steps lead.

mod log;
mod runtime;

pub(crate) use log::Log;

use crate::{Line, Story, Variable};
use log::Step;
use njin_core::Result;
use runtime::Runtime;
use serde::{Deserialize, Serialize};

/// Lines beyond those that the story has room for, which may come between two choices.
const EXTRA_LINES: usize = 10_000;

/// Answers a story's call of an `EXTERNAL` function.
type Call<'a> = &'a mut dyn FnMut(&str, &[Variable]) -> Result<Variable>;

/// A [`Story`] being told. It can be cloned or serialised at any line, and the copy goes on alike.
/// The serialised form holds the story too; [`set_story`](Self::set_story) moves it to a newer one.
///
/// An error leaves it as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dialogue {
    story: Story,
    log: Log,
    choices: Vec<Line>,
    can_continue: bool,
}

pub(crate) fn check(story: &Story) -> Result {
    Dialogue::new(story, 0).map(drop)
}

impl Dialogue {
    /// Starts at the top of the story. The seed decides its shuffles and random numbers.
    pub fn new(story: &Story, seed: u64) -> Result<Self> {
        // Ink adds to its seed, which must not overflow.
        Self::begin(
            story,
            Log::new((seed ^ seed >> 16 ^ seed >> 32 ^ seed >> 48) as u16),
        )
    }

    /// The next line, or `None` when it is time for the [`choices`](Self::choices) or the story has ended.
    /// `EXTERNAL` functions fall back on the story's own.
    ///
    /// A story that loops for ever is an error.
    pub fn next_line(&mut self) -> Result<Option<Line>> {
        self.next_line_calling(&|_| false, &mut |_, _| Ok(Variable::None))
    }

    /// Like [`next_line`](Self::next_line), and `call` answers the story's `EXTERNAL` functions.
    ///
    /// ```
    /// # use njin_story::*;
    /// let story = Story::from_ink("EXTERNAL gold()\nYou have {gold()} coins.")?;
    /// let line = Dialogue::new(&story, 0)?.next_line_with(|_name, _args| Ok(12.into()))?;
    /// assert_eq!(line.unwrap().text, "You have 12 coins.");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn next_line_with(
        &mut self,
        mut call: impl FnMut(&str, &[Variable]) -> Result<Variable>,
    ) -> Result<Option<Line>> {
        self.next_line_calling(&|_| true, &mut call)
    }

    /// What the player can say, once there are no more lines before it.
    pub fn choices(&self) -> &[Line] {
        &self.choices
    }

    /// Takes one of the [`choices`](Self::choices).
    pub fn choose(&mut self, index: usize) -> Result {
        let Some(text) = self.choices.get(index).map(|choice| choice.text.clone()) else {
            return Err(format!("there is no choice {index}, of {}", self.choices.len()).into());
        };
        self.take(Step::Choose(index, text, self.choices.len()))
    }

    /// Whether it has neither lines nor choices left.
    pub fn is_over(&self) -> bool {
        !self.can_continue && self.choices.is_empty()
    }

    /// Goes to a knot, or to `knot.stitch`. Variables and what has been read stay as they are.
    pub fn go_to(&mut self, knot: &str) -> Result {
        let memory = Runtime::at(&self.story, &self.log)?.memory()?;
        *self = Self::begin(&self.story, self.log.restarted(memory, knot))?;
        Ok(())
    }

    /// The value of one of the story's `VAR`s.
    pub fn variable(&self, name: &str) -> Result<Variable> {
        let runtime = Runtime::at(&self.story, &self.log)?;
        let value = runtime.variable(name);
        runtime.keep(&self.log);
        value
    }

    /// Changes one of the story's `VAR`s. Text that is put there is never taken for markup.
    pub fn set_variable(&mut self, name: &str, value: impl Into<Variable>) -> Result {
        let value = value.into();
        match self.variable(name)? == value {
            true => Ok(()),
            false => self.take(Step::Set(name.into(), value)),
        }
    }

    /// The story that it tells.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Moves to an edited version of its story. It tells that from the last [`go_to`](Self::go_to) with
    /// the same choices and answers, calling no function, and stops early at a choice that is gone.
    pub fn set_story(&mut self, story: &Story) -> Result {
        *self = Self::retell(story, &self.log)?.0;
        Ok(())
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// Follows a log through a story that may have changed. Also returns the lines and choices on the way.
    pub(crate) fn retell(story: &Story, old: &Log) -> Result<(Self, Vec<(Line, bool)>)> {
        let mut start = old.start();
        if !start
            .knot
            .split('.')
            .next()
            .is_some_and(|knot| story.0.knots.contains(knot))
        {
            start.knot.clear();
        }
        let lost_its_knot = start.knot != old.knot;
        let (mut new, mut told) = (Self::begin(story, start)?, Vec::new());
        let mut answers: Vec<_> = old.answers().collect();
        let mut answer = |name: &str, _: &[Variable]| {
            let found = answers.iter().position(|(own, _)| *own == name);
            // A call that is new gets a value that any use of it accepts.
            Ok(found.map_or(Variable::Int(0), |at| answers.remove(at).1.clone()))
        };
        let mut bound: &[String] = &[];
        for step in old.steps.iter().filter(|_| !lost_its_knot) {
            let count = match step {
                &Step::Lines(count) => count,
                Step::Choose(..) => usize::MAX,
                _ => 0,
            };
            for _ in 0..count {
                if !new.can_continue {
                    break;
                }
                let line = new.advance(&|name| bound.iter().any(|it| it == name), &mut answer)?;
                told.extend(line.map(|line| (line, false)));
            }
            match step {
                Step::Bind(names) => bound = names,
                Step::Set(name, value) if new.variable(name).is_ok() => {
                    new.set_variable(name, value.clone())?
                }
                Step::Choose(index, text, count) => {
                    let Some(index) = new.find_choice(*index, text, *count) else {
                        break;
                    };
                    told.push((new.choices[index].clone(), true));
                    new.choose(index)?;
                }
                _ => {}
            }
        }
        Ok((new, told))
    }

    /// The choice with that text, or else the one in its place, which has been reworded if there are as many as before.
    fn find_choice(&self, index: usize, text: &str, count: usize) -> Option<usize> {
        let in_place = self.choices.get(index);
        let moved = || self.choices.iter().position(|choice| choice.text == text);
        match in_place.is_some_and(|choice| choice.text == text) {
            true => Some(index),
            false => moved().or((self.choices.len() == count).then_some(index)),
        }
    }

    /// `has` tells which functions `call` answers.
    pub(crate) fn next_line_calling(
        &mut self,
        has: &dyn Fn(&str) -> bool,
        call: Call,
    ) -> Result<Option<Line>> {
        while self.can_continue {
            if let Some(line) = self.advance(has, call)? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Runs to the end of a line, which may turn out to hold nothing.
    fn advance(&mut self, has: &dyn Fn(&str) -> bool, call: Call) -> Result<Option<Line>> {
        let mut runtime = Runtime::at(&self.story, &self.log)?;
        let most = EXTRA_LINES + self.story.0.json.len() / 8;
        if self.log.lines_since_choice >= most {
            return Err(runtime.error(format!(
                "the story seems to loop for ever: {most} lines have come without a choice"
            )));
        }
        let mut steps = Vec::new();
        let bound: Vec<_> = self
            .story
            .0
            .externals
            .keys()
            .filter(|name| has(name))
            .cloned()
            .collect();
        if runtime.bound != bound {
            runtime.take(steps.push_mut(Step::Bind(bound)))?;
        }
        let line = runtime.next_line(&mut |name, args| {
            let answer = call(name, args).map_err(|error| error.context(name))?;
            steps.push(Step::Answer(name.into(), answer.clone()));
            Ok(answer)
        })?;
        steps
            .into_iter()
            .chain([Step::Lines(1)])
            .for_each(|step| self.log.push(step));
        self.settle(runtime);
        Ok(line)
    }

    fn begin(story: &Story, log: Log) -> Result<Self> {
        let runtime = Runtime::at(story, &log)?;
        let mut dialogue = Self {
            story: story.clone(),
            choices: Vec::new(),
            can_continue: false,
            log,
        };
        dialogue.settle(runtime);
        Ok(dialogue)
    }

    fn take(&mut self, step: Step) -> Result {
        let mut runtime = Runtime::at(&self.story, &self.log)?;
        runtime.take(&step)?;
        self.log.push(step);
        self.settle(runtime);
        Ok(())
    }

    fn settle(&mut self, mut runtime: Runtime) {
        (self.choices, self.can_continue) = (runtime.choices(), runtime.can_continue());
        runtime.keep(&self.log);
    }
}
