use crate::{assert_near, jump, platformer, tick};
use njin_input::{InputEvent, Key};

#[test]
fn exactly_one_tick_sees_each_edge_even_after_a_frame_without_ticks() {
    let mut input = platformer();
    input.set_action("jump", 1.0);
    assert_eq!(jump(&input), "+v");
    input.begin_frame(&[]);
    assert_eq!(jump(&input), "v");
    assert_eq!([(); 2].map(|()| tick(&mut input, jump)), ["+v", "v"]);
    input.set_action("jump", 0.0);
    assert_eq!([(); 2].map(|()| tick(&mut input, jump)), ["-", ""]);
}

#[test]
fn a_press_in_a_paused_frame_reaches_no_tick() {
    let mut input = platformer();
    input.discard_tick_edges();
    input.set_action("jump", 1.0);
    input.begin_frame(&[]);
    assert_eq!(tick(&mut input, jump), "v");
}

#[test]
fn it_counts_as_one_more_button_of_the_keyboards_player() {
    let mut input = platformer();
    input.begin_frame(&[InputEvent::down(Key::Space)]);
    input.begin_frame(&[]);
    input.set_action("jump", 1.0);
    assert_eq!(jump(&input), "v");
    assert_eq!(input.just_pressed_buttons().count(), 0);
    input.begin_frame(&[InputEvent::up(Key::Space)]);
    assert_eq!(jump(&input), "v");
    input.set_keyboard_player(2);
    assert_eq!([1, 2].map(|n| input.player(n).value("jump")), [0.0, 1.0]);
}

#[test]
fn fractions_reach_axes_and_wild_values_are_limited() {
    let mut input = platformer();
    for (value, expected) in [(0.3, 0.3), (7.0, 1.0), (-1.0, 0.0), (f32::NAN, 0.0)] {
        input.set_action("move_right", value);
        assert_near(input.axis2("move"), expected, 0.0);
        assert_eq!(input.is_down("move_right"), expected == 1.0);
    }
}

#[test]
fn losing_focus_releases_it() {
    let mut input = platformer();
    input.set_action("jump", 1.0);
    input.begin_frame(&[InputEvent::FocusLost]);
    assert_eq!((&*jump(&input), input.value("jump")), ("-", 0.0));
}

#[test]
fn a_claim_hides_it_whether_made_before_or_after() {
    for claim_first in [true, false] {
        let mut input = platformer();
        for claims in [claim_first, !claim_first] {
            match claims {
                true => input.claim("jump"),
                false => input.set_action("jump", 1.0),
            }
        }
        assert!(input.unmasked().just_pressed("jump"));
        input.begin_frame(&[]);
        assert_eq!((&*tick(&mut input, jump), input.value("jump")), ("", 0.0));
    }
}
