use njin_core::Result;
use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
use std::sync::{Arc, Mutex};
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber, field::Field};

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) events: Events,
    pub(crate) log: Vec<String>,
}

impl Host for Game {
    fn events(&mut self) -> &mut Events {
        &mut self.events
    }
}

impl Game {
    pub(crate) fn say(&mut self, word: impl ToString) {
        self.log.push(word.to_string());
    }

    /// What was said since the last call.
    pub(crate) fn said(&mut self) -> String {
        std::mem::take(&mut self.log).join(" ")
    }
}

pub(crate) fn a(game: &mut Game) {
    game.say("a");
}

pub(crate) fn b(game: &mut Game) {
    game.say("b");
}

pub(crate) fn c(game: &mut Game) {
    game.say("c");
}

pub(crate) fn says(word: impl ToString) -> impl FnMut(&mut Game) {
    move |game| game.say(word.to_string())
}

pub(crate) fn fails(why: &'static str) -> impl FnMut(&mut Game) -> Result {
    move |_| Err(why.into())
}

pub(crate) fn schedule(setup: impl FnOnce(&mut Systems<Game>) + 'static) -> Schedule<Game> {
    let mut schedule = Schedule::new();
    schedule.register(Module::new("test", setup));
    schedule
}

/// What the systems of `phase` say to a new game.
pub(crate) fn run(schedule: &mut Schedule<Game>, phase: Phase) -> String {
    let mut game = Game::default();
    schedule.run_phase(phase, &mut game).unwrap();
    game.said()
}

/// The result of `work`, and what it logged.
pub(crate) fn logged<T>(work: impl FnOnce() -> T) -> (T, Vec<(Level, String)>) {
    // With a single subscriber, tracing lets a thread that has none switch a call site off for all.
    let _second = tracing::Dispatch::new(Recorder::default());
    let recorder = Arc::new(Recorder::default());
    let result = tracing::subscriber::with_default(recorder.clone(), work);
    (result, recorder.0.lock().unwrap().clone())
}

#[derive(Default)]
struct Recorder(Mutex<Vec<(Level, String)>>);

impl Subscriber for Recorder {
    fn event(&self, event: &Event) {
        event.record(&mut |_: &Field, message: &dyn std::fmt::Debug| {
            let line = (*event.metadata().level(), format!("{message:?}"));
            self.0.lock().unwrap().push(line);
        });
    }

    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
