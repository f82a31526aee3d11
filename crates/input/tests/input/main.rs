//! The behaviour of `Input`, through its public API.

mod allocations;
mod buttons;
mod edge_properties;
mod pointer;
mod ticks;

use njin_input::{Input, InputEvent};

fn after_frame(events: &[InputEvent]) -> Input {
    let mut input = Input::new();
    input.begin_frame(events);
    input
}

/// Runs one tick and returns what `look` saw in it.
fn tick<T>(input: &mut Input, look: impl FnOnce(&Input) -> T) -> T {
    input.begin_tick();
    let seen = look(input);
    input.end_tick();
    seen
}
