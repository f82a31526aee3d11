//! The actions, their touch controls, and the screen on which the player rebinds them.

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
        .add_action("attack")
        .bind(Key::J)
        .bind(Key::X)
        .bind(PadButton::West);
    input
        .add_action("dash")
        .bind(Key::K)
        .bind(Key::C)
        .bind(PadButton::East);
    input
        .add_action("pause")
        .bind(Key::Escape)
        .bind(PadButton::Start);
}

pub(crate) fn touch_controls() -> TouchControls {
    let pause = TouchControl::button("pause").label("II").size(48.0);
    TouchControls::new([
        // Above the list of upgrades.
        TouchControl::stick("move").offset(vec2(0.0, -20.0)),
        TouchControl::button("attack").label("Sword").size(88.0),
        TouchControl::button("dash").label("Dash").size(64.0),
        pause.anchor(Anchor::TopRight).offset(vec2(0.0, 28.0)),
    ])
    .in_scene(crate::PLAY)
}

pub(crate) fn settings_screen() -> SettingsScreen {
    SettingsScreen::new()
        .action("move_up", "Up")
        .action("move_down", "Down")
        .action("move_left", "Left")
        .action("move_right", "Right")
        .action("attack", "Sword")
        .action("dash", "Dash")
}
