use njin_core::{Rect, vec2};
use njin_input::{Input, InputEvent};
use std::ops::Range;

const CARET: Rect = Rect::new(10.0, 20.0, 1.0, 8.0);

fn composing(text: &str, caret: Range<usize>) -> InputEvent {
    InputEvent::Composing {
        text: text.into(),
        caret: Some(caret),
    }
}

#[test]
fn composing_text_shows_only_while_the_game_asks_for_an_input_method() {
    let mut input = Input::new();
    input.begin_frame(&[composing("に", 3..3)]);
    assert_eq!((input.composing_text(), input.requested_ime()), ("", None));
    for events in [vec![composing("にほ", 3..6)], vec![]] {
        input.request_ime(CARET);
        input.begin_frame(&events);
        assert_eq!(
            (
                input.composing_text(),
                input.composing_caret(),
                input.text()
            ),
            ("にほ", Some(3..6), "")
        );
    }
    input.claim_text();
    assert_eq!(
        (input.composing_text(), input.unmasked().composing_text()),
        ("", "にほ")
    );
    input.begin_frame(&[]);
    assert_eq!(
        (input.unmasked().composing_text(), input.requested_ime()),
        ("", None)
    );
}

#[test]
fn a_caret_inside_a_character_is_dropped() {
    let mut input = Input::new();
    input.request_ime(CARET);
    input.begin_frame(&[composing("に", 1..1)]);
    assert_eq!(
        (input.composing_text(), input.composing_caret()),
        ("に", None)
    );
}

#[test]
fn the_input_methods_place_is_given_in_the_windows_pixels() {
    let mut input = Input::new();
    input.set_cursor_mapping(vec2(20.0, 230.0), 3.0);
    input.begin_frame(&[]);
    input.request_ime(CARET);
    assert_eq!(
        input.requested_ime(),
        Some(Rect::new(50.0, 290.0, 3.0, 24.0))
    );
}
