#![doc = include_str!("../README.md")]

mod dialogue;
mod dialogue_box;
mod line;
mod sequence;
mod story;
mod talk;

pub use dialogue::Dialogue;
pub use dialogue_box::DialogueBox;
pub use line::{Line, Translated, Variable};
pub use sequence::{Property, Sequence, SequenceContext, SequenceEvent};
pub use story::{Story, StoryAssets};
pub use talk::{LineShown, Talk, TalkContext, TalkEnded};

use njin_app::{Context, Module, SnapshotSystems, Systems};
use njin_core::Result;
use njin_schedule::Phase;
use std::{collections::BTreeMap, rc::Rc};

/// The kit's systems. Register it after the built-in modules.
pub fn module() -> Module {
    Module::new("njin.story", |systems| {
        systems.snapshot_keep::<Callbacks>();
        talk::setup(systems);
        sequence::setup(systems);
    })
}

type Function = Rc<dyn Fn(&mut Context, &[Variable]) -> Result<Variable>>;

/// The game's code that stories and sequences call by name. It is in `ctx.state`.
#[derive(Default)]
struct Callbacks {
    functions: BTreeMap<String, Function>,
    conditions: BTreeMap<String, fn(&mut Context) -> bool>,
}

/// Names the game's own code for stories and sequences, in a module's setup.
pub trait StorySystems: sealed::Sealed {
    /// Answers a story's `EXTERNAL` function in the game's conversation. Without this, the story's own
    /// function of that name is used. It is called once each time, and not again by a load.
    fn story_function<R: Into<Variable> + 'static>(
        &mut self,
        name: &str,
        function: fn(&mut Context, &[Variable]) -> Result<R>,
    );

    /// Names a condition for [`Sequence::wait_until`].
    fn sequence_condition(&mut self, name: &str, condition: fn(&mut Context) -> bool);
}

impl StorySystems for Systems {
    fn story_function<R: Into<Variable> + 'static>(
        &mut self,
        name: &str,
        function: fn(&mut Context, &[Variable]) -> Result<R>,
    ) {
        let function: Function = Rc::new(move |ctx, args| function(ctx, args).map(Into::into));
        register(self, name, move |all, name| {
            _ = all.functions.insert(name, function.clone())
        });
    }

    fn sequence_condition(&mut self, name: &str, condition: fn(&mut Context) -> bool) {
        register(self, name, move |all, name| {
            _ = all.conditions.insert(name, condition)
        });
    }
}

fn register(systems: &mut Systems, name: &str, add: impl Fn(&mut Callbacks, String) + 'static) {
    let (label, name) = (format!("register {name}"), name.to_owned());
    let system = move |ctx: &mut Context| add(ctx.state.get_or_default(), name.clone());
    systems
        .add(Phase::Startup, system)
        .order(i32::MIN)
        .named(label);
}

/// Lets the extension traits gain methods without breaking anyone.
mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::Assets {}
    impl Sealed for njin_app::Context {}
    impl Sealed for njin_app::Systems {}
}
