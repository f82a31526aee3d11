use crate::{assert_near, jump, marks, pad_down, platformer, tick, tilt};
use njin_input::{Input, InputEvent, Key, PadButton, PadEvent};
use std::io::Read;
use std::sync::Mutex;

#[test]
fn a_second_bound_key_pressed_while_the_first_is_down_makes_no_edge() {
    let mut input = platformer();
    for (event, expected) in [
        (InputEvent::down(Key::Space), "+v"),
        (InputEvent::down(Key::K), "v"),
        (InputEvent::down(PadButton::South), "v"),
        (InputEvent::up(Key::Space), "v"),
        (InputEvent::up(PadButton::South), "v"),
        (InputEvent::up(Key::K), "-"),
    ] {
        input.begin_frame(&[event]);
        assert_eq!(jump(&input), expected);
        assert_eq!(tick(&mut input, jump), expected);
    }
}

#[test]
fn an_actions_edges_follow_the_order_of_events_within_a_frame() {
    let (down, up) = (InputEvent::down, InputEvent::up);
    let mut input = platformer();
    for (events, expected) in [
        (vec![down(Key::Space), up(Key::Space)], "+-"),
        (vec![down(Key::Space)], "+v"),
        (vec![up(Key::Space), down(Key::Space)], "+-v"),
        (vec![down(Key::K), up(Key::Space)], "v"),
        (vec![up(Key::K), down(Key::Space)], "+-v"),
    ] {
        input.begin_frame(&events);
        assert_eq!(jump(&input), expected, "{events:?}");
    }
}

#[test]
fn exactly_one_tick_sees_an_actions_press() {
    let mut input = platformer();
    input.begin_frame(&[pad_down(1, PadButton::South)]);
    input.begin_frame(&[]);
    assert_eq!([(); 3].map(|()| tick(&mut input, jump)), ["+v", "v", "v"]);
}

#[test]
fn losing_focus_releases_actions_and_axes_with_one_edge_each() {
    let mut input = platformer();
    input.begin_frame(&[
        InputEvent::down(Key::Space),
        pad_down(1, PadButton::South),
        tilt(1, 1.0, 0.0),
    ]);
    input.begin_frame(&[InputEvent::FocusLost]);
    assert_eq!(
        [jump(&input), marks(input.player(1), "move_right")],
        ["-", "-"]
    );
    assert_near(input.axis2("move"), 0.0, 0.0);
    input.begin_frame(&[InputEvent::up(Key::Space)]);
    assert_eq!(jump(&input), "");
}

#[test]
fn the_keyboard_and_the_first_pad_are_player_one_until_the_keyboard_is_given_away() {
    let mut input = platformer();
    input.begin_frame(&[
        InputEvent::down(Key::Space),
        InputEvent::Text(' '),
        pad_down(1, PadButton::DpadUp),
    ]);
    for keyboard in [1, 2] {
        for player in [1, 2] {
            let (view, own) = (input.player(player), player == keyboard);
            assert_eq!(
                [
                    view.is_down("jump"),
                    view.is_down(Key::Space),
                    view.text() == " "
                ],
                [own; 3]
            );
            assert_eq!(view.is_down("move_up"), player == 1);
        }
        input.set_keyboard_player(2);
    }
}

#[test]
fn two_players_can_share_a_keyboard() {
    let mut input = platformer();
    input.add_axis2("move").for_player(2).arrows();
    input.begin_frame(&[InputEvent::down(Key::A), InputEvent::down(Key::Down)]);
    assert_near(input.player(1).axis2("move"), -1.0, 0.0);
    assert_near(input.player(2).axis2("move"), 0.0, 1.0);
    assert_near(input.player(3).axis2("move"), 0.0, 0.0);
}

#[test]
fn any_player_sees_a_press_while_another_player_holds_the_action() {
    let mut input = platformer();
    input.begin_frame(&[pad_down(1, PadButton::South)]);
    input.begin_frame(&[pad_down(2, PadButton::South)]);
    assert!(input.just_pressed("jump") && !input.player(1).just_pressed("jump"));
}

#[test]
fn a_diagonal_is_no_faster_and_opposites_cancel() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::D), InputEvent::down(Key::W)]);
    assert_near(input.axis2("move"), 0.5f32.sqrt(), -0.5f32.sqrt());
    input.begin_frame(&[InputEvent::down(Key::A)]);
    assert_near(input.axis2("move"), 0.0, -1.0);
}

#[test]
fn an_axis_follows_triggers_and_the_strongest_player_wins() {
    let mut input = Input::new();
    input
        .add_axis("speed")
        .bind(PadButton::LeftTrigger, PadButton::RightTrigger);
    input.begin_frame(&[
        InputEvent::Pad(1, PadEvent::RightTrigger(0.75)),
        InputEvent::Pad(1, PadEvent::LeftTrigger(0.5)),
        InputEvent::Pad(2, PadEvent::LeftTrigger(0.375)),
    ]);
    assert_eq!(
        (input.player(1).axis("speed"), input.axis("speed")),
        (0.25, -0.375)
    );
    assert_eq!(input.value("speed_positive"), 0.75);
}

#[test]
fn an_unknown_name_or_player_reads_as_idle_and_warns_once_with_what_is_known() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let subscriber = tracing_subscriber::fmt()
        .with_writer(Mutex::new(writer))
        .finish();
    tracing::subscriber::with_default(subscriber, || {
        let mut input = platformer();
        for _ in 0..3 {
            input.begin_frame(&[InputEvent::down(Key::Space)]);
            assert!(!input.is_down("jmup") && !input.player(0).is_down("jump"));
            assert!(!input.player(usize::MAX).has_pad());
            assert_eq!(input.axis("move"), 0.0);
        }
    });
    let mut log = String::new();
    reader.read_to_string(&mut log).unwrap();
    assert_eq!(log.lines().count(), 4, "{log}");
    assert!(
        log.contains(r#"unknown action "jmup"; the known ones are ["jump", "move_left""#),
        "{log}"
    );
    assert!(
        log.contains("no player 0: players count from 1 to 8"),
        "{log}"
    );
}
