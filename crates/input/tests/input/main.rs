//! The behaviour of `Input`, through its public API.

mod actions;
mod allocations;
mod buttons;
mod claims;
mod edge_properties;
mod pads;
mod pointer;
mod rebinding;
mod set_action;
mod text;
mod ticks;
mod touches;

use njin_core::vec2;
use njin_input::{Input, InputEvent, Key, PadButton, PadEvent, Stick};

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

/// Input with the actions of a small platformer.
fn platformer() -> Input {
    let mut input = Input::new();
    input
        .add_action("jump")
        .bind(Key::Space)
        .bind(Key::K)
        .bind(PadButton::South);
    input.add_axis2("move").wasd().dpad().stick(Stick::Left);
    input
}

/// `+` for a press, `-` for a release and `v` while down.
fn marks(view: njin_input::InputView, control: impl njin_input::Control + Copy) -> String {
    let seen = [
        view.just_pressed(control),
        view.just_released(control),
        view.is_down(control),
    ];
    "+-v"
        .chars()
        .zip(seen)
        .filter_map(|(mark, seen)| seen.then_some(mark))
        .collect()
}

fn jump(input: &Input) -> String {
    marks(input.player(1), "jump")
}

fn pad_down(player: usize, button: PadButton) -> InputEvent {
    InputEvent::Pad(player, PadEvent::ButtonDown(button))
}

fn tilt(player: usize, x: f32, y: f32) -> InputEvent {
    InputEvent::Pad(player, PadEvent::Stick(Stick::Left, vec2(x, y)))
}

#[track_caller]
fn assert_near(actual: njin_core::Vec2, x: f32, y: f32) {
    assert!(
        actual.abs_diff_eq(vec2(x, y), 1e-5),
        "{actual} is not [{x}, {y}]"
    );
}
