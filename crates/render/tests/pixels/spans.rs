//! Where spans and wrapped lines are put. In `boxes.ttf`, `a`, alef and space are half an em wide.

use crate::stage::*;
use njin_core::{Color, Rect, Vec2, vec2};
use njin_render::{Align, Backend, Font, Image};

fn stage() -> (Stage, Font) {
    let mut stage = Stage::new(Backend::Native);
    stage.resize(200, 100);
    let bytes = include_bytes!("fonts/boxes.ttf");
    let font = stage.graphics.add_font(bytes.into()).unwrap();
    (stage, font)
}

/// The colours that are met from left to right.
fn order(image: &Image) -> String {
    let letter = |pixel| match pixel {
        WHITE => Some('W'),
        RED => Some('R'),
        GREEN => Some('G'),
        BLUE => Some('B'),
        _ => None,
    };
    let column = |x| (0..image.height()).find_map(|y| letter(image.pixel(x, y)));
    let mut letters: Vec<_> = (0..image.width()).filter_map(column).collect();
    letters.dedup();
    letters.into_iter().collect()
}

fn spans(stage: &mut Stage, font: Font, [own, red, green, blue]: [&str; 4]) -> Image {
    let call = stage.text(own, Vec2::ZERO).font(font).size(20.0);
    call.span(red, Color::RED)
        .span(green, Color::GREEN)
        .span(blue, Color::BLUE);
    stage.shot()
}

#[test]
fn a_name_in_one_span_never_reorders_the_others() {
    let (mut stage, font) = stage();
    let names = [
        "אא",
        "علي",
        "\u{202e}aa",
        "\u{202b}\u{202e}a",
        "\u{2067}א",
        "\u{2069}\u{202e}a",
        "a\u{2069}\u{2069}\u{2067}\u{2067}א",
        "a\u{200f}",
        "\u{661}\u{662}",
        &format!("{}a", "\u{2067}".repeat(200)),
    ];
    for name in names {
        for (pieces, expected) in [
            (["a ", name, " 11 ", "a"], "WRGB"),
            (["a ", name, " a", " a"], "WRGB"),
            (["", name, " a", " 1"], "RGB"),
            (["", name, " 1", " 1"], "RGB"),
            (["", name, " a ", name], "RGB"),
            (["a ", name, " ", name], "WRB"),
            ([name, " a", " 1", " a"], "WRGB"),
        ] {
            let image = spans(&mut stage, font, pieces);
            assert_eq!(order(&image), expected, "{pieces:?}");
        }
    }
}

#[test]
fn a_line_break_in_a_name_does_not_reorder_what_follows() {
    let (mut stage, font) = stage();
    for separator in ["\n", "\r", "\r\n", "\u{1c}", "\u{85}", "\u{2029}"] {
        for rest in ["א", "\u{202e}a"] {
            let name = format!("\u{2067}{separator}{rest}");
            let image = spans(&mut stage, font, ["", &name, " a", " a"]);
            assert_eq!(order(&image), "RGB", "{name:?}");
            assert!(ink(&image).y > 25.0 && ink(&image).max().y < 50.0);
        }
    }
}

#[test]
fn isolating_a_name_takes_no_room_and_keeps_its_own_order() {
    let (mut stage, font) = stage();
    let expected = spans(&mut stage, font, ["a ", "a aa", " a", ""]);
    for name in ["אא א", "\u{202e}aa a"] {
        assert_eq!(spans(&mut stage, font, ["a ", name, " a", ""]), expected);
    }
}

#[test]
fn a_right_to_left_sentence_runs_from_the_right_through_its_spans() {
    let (mut stage, font) = stage();
    for (pieces, expected) in [
        (["א ", "אא", " א", ""], "GRW"),
        (["א ", "11", "", ""], "RW"),
        (["א ", "\u{202d}aa", " א ", "a"], "BGRW"),
        (["", "א ", "א ", "א"], "BGR"),
        // One word in two colours.
        (["a ", "א", "א", " a"], "WGRB"),
    ] {
        let image = spans(&mut stage, font, pieces);
        assert_eq!(order(&image), expected, "{pieces:?}");
    }
}

#[test]
fn spaces_at_a_wrap_take_no_room_on_either_line() {
    let (mut stage, font) = stage();
    for (align, letter) in [Align::Left, Align::Center, Align::Right]
        .into_iter()
        .flat_map(|align| [(align, "a"), (align, "א")])
    {
        let mut look = |text: &str| {
            let (text, at) = (text.replace('a', letter), vec2(100.0, 0.0));
            let call = stage.text(&text, at).font(font).size(20.0);
            let measured = call.wrap(75.0).align(align).measure();
            let call = stage.text(&text, at).font(font).size(20.0);
            call.wrap(75.0).align(align);
            (measured, stage.shot())
        };
        for first in ["aaa aaa", "aaaa"] {
            let expected = look(&format!("{first}\naaaa"));
            for spaces in [1, 2, 3, 4, 5, 30] {
                let found = look(&format!("{first}{}aaaa", " ".repeat(spaces)));
                assert_eq!(found, expected, "{align:?} {letter} {first} {spaces}");
            }
        }
    }
}

#[test]
fn spaces_that_are_not_at_a_wrap_keep_their_room() {
    let (mut stage, font) = stage();
    let call = stage.text(" a  a ", Vec2::ZERO).font(font).size(20.0);
    assert_eq!(call.wrap(75.0).measure(), Rect::new(0.0, 0.0, 60.0, 25.0));
}

#[test]
fn a_stated_direction_orders_the_spans_whatever_they_hold() {
    let (mut stage, font) = stage();
    for (own, span) in [("a ", "a"), ("א ", "a"), ("א ", "א")] {
        for (right_to_left, expected) in [(false, "WR"), (true, "RW")] {
            let call = stage.text(own, Vec2::ZERO).font(font).size(20.0);
            call.span(span, Color::RED).right_to_left(right_to_left);
            assert_eq!(order(&stage.shot()), expected, "{own}{span}");
        }
    }
}
