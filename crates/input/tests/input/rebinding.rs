use crate::{jump, pad_down, platformer, tick, tilt};
use njin_core::Vec2;
use njin_input::{Bindings, Button, Input, InputEvent, Key, MouseButton, PadButton};

fn names(input: &Input, player: usize, action: &str) -> String {
    let names: Vec<_> = input
        .bindings(player, action)
        .map(|button| button.to_string())
        .collect();
    names.join(" ")
}

#[test]
fn the_press_that_binds_does_not_fire_but_the_next_one_does() {
    let mut input = platformer();
    input.start_rebinding(1, "jump");
    input.begin_frame(&[]);
    assert_eq!(input.rebinding(), Some((1, "jump")));
    input.begin_frame(&[InputEvent::down(Key::W), InputEvent::Text('w')]);
    assert_eq!(
        (input.just_rebound(), input.rebinding()),
        (Some(Key::W.into()), None)
    );
    assert_eq!((input.axis2("move"), input.text()), (Vec2::ZERO, ""));
    assert_eq!([jump(&input), tick(&mut input, jump)], ["", ""]);
    assert_eq!(names(&input, 1, "jump"), "W PadSouth");
    for (event, expected) in [
        (InputEvent::up(Key::W), ""),
        (InputEvent::down(Key::Space), ""),
        (InputEvent::down(Key::W), "+v"),
    ] {
        input.begin_frame(&[event]);
        assert_eq!((&*jump(&input), input.just_rebound()), (expected, None));
    }
}

#[test]
fn a_key_held_before_rebinding_starts_is_not_taken_and_escape_cancels_unseen() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Enter)]);
    input.start_rebinding(1, "jump");
    input.begin_frame(&[InputEvent::down(Key::Enter), InputEvent::down(Key::Escape)]);
    assert_eq!((input.rebinding(), input.just_rebound()), (None, None));
    assert!(!input.just_pressed(Key::Escape) && input.saved_bindings().is_empty());
}

#[test]
fn only_the_players_own_pad_rebinds_and_a_stick_counts_once_it_is_half_way() {
    let mut input = platformer();
    input.start_rebinding(2, "jump");
    input.begin_frame(&[pad_down(1, PadButton::South), tilt(2, 0.3, 0.0)]);
    assert!(input.rebinding().is_some() && input.just_pressed("jump"));
    input.begin_frame(&[tilt(2, 0.0, -1.0)]);
    assert_eq!(
        [1, 2].map(|player| names(&input, player, "jump")),
        ["Space K PadSouth", "PadLeftStickUp"]
    );
}

#[test]
fn only_changes_are_saved_and_they_load_before_the_actions_exist() {
    const SAVED: &str =
        "[player1.keys]\njump = [\"J\", \"MouseRight\", \"Mouse9\"]\n\n[player2.pad]\njump = []\n";
    let mut input = platformer();
    let buttons: [Button; 4] = [
        Key::J.into(),
        MouseButton::Right.into(),
        MouseButton::Other(9).into(),
        PadButton::South.into(),
    ];
    input.set_bindings(1, "jump", buttons);
    input.set_bindings(2, "jump", [] as [Button; 0]);
    assert_eq!(toml::to_string(input.saved_bindings()).unwrap(), SAVED);

    let mut next_run = Input::new();
    next_run.load_bindings(toml::from_str(SAVED).unwrap());
    assert_eq!(next_run.saved_bindings(), input.saved_bindings());
    next_run
        .add_action("jump")
        .bind(Key::Space)
        .bind(PadButton::North);
    assert_eq!(
        [1, 2].map(|player| names(&next_run, player, "jump")),
        ["J MouseRight Mouse9 PadNorth", ""]
    );
    next_run.reset_bindings(1);
    assert_eq!(
        [1, 2].map(|player| names(&next_run, player, "jump")),
        ["Space PadNorth", ""]
    );
}

#[test]
fn a_mistake_in_saved_bindings_is_named_with_the_valid_choices() {
    for (text, wrong, valid) in [
        ("player1.keys.jump = ['Spacebar']", "`Spacebar`", "`Space`"),
        (
            "player1.keys.jump = ['MouseTop']",
            "`MouseTop`",
            "`MouseLeft`",
        ),
        ("player1.pad.jump = ['A']", "`A`", "`South`"),
        ("player1.joystick.jump = []", "`joystick`", "`pad`"),
        (
            "player0.keys.jump = []",
            "`player0`",
            "`player1` to `player8`",
        ),
    ] {
        let error = toml::from_str::<Bindings>(text).unwrap_err();
        assert!(
            error.message().contains(wrong) && error.message().contains(valid),
            "{error}"
        );
    }
}
