//! The actions, and their touch controls. The messages `action-NAME` name them for the player.

use njin::prelude::*;

pub(crate) fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, declare);
}

fn declare(ctx: &mut Context) {
    let input = &mut ctx.input;
    input
        .add_axis2("move")
        .wasd()
        .arrows()
        .dpad()
        .stick(Stick::Left);
    input
        .add_action("talk")
        .bind(Key::E)
        .bind(Key::Enter)
        .bind(PadButton::South);
    input.add_action("bag").bind(Key::I).bind(PadButton::North);
    input
        .add_action("skip")
        .bind(Key::Backspace)
        .bind(PadButton::East);
    input
        .add_action("pause")
        .bind(Key::P)
        .bind(Key::Escape)
        .bind(PadButton::Start);
}

pub(crate) fn touch_controls() -> TouchControls {
    let pause = TouchControl::button("pause").label("II").size(48.0);
    TouchControls::new([
        TouchControl::stick("move"),
        TouchControl::button("talk").size(88.0),
        TouchControl::button("bag").size(64.0),
        pause.anchor(Anchor::TopRight),
    ])
    .in_scene(crate::TOWN)
}
