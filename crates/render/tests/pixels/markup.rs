//! Tags, outlines, the reveal and transformed groups. In `boxes.ttf`, `a` is half an em wide.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, markup, vec2};
use njin_render::{Backend, Image, Sprite, TextCall};
use std::f32::consts::FRAC_PI_2;

const AT: Vec2 = vec2(20.0, 20.0);

fn stage() -> Stage {
    let mut stage = Stage::new(Backend::Native);
    stage.resize(200, 100);
    stage
}

fn boxes() -> Stage {
    let mut stage = stage();
    let font = stage
        .graphics
        .add_font(include_bytes!("fonts/boxes.ttf").into());
    stage.draw.set_default_font(font.ok());
    stage
}

fn shot(stage: &mut Stage, text: &'static str, style: impl Fn(TextCall) -> TextCall) -> Image {
    style(stage.draw.markup(text, AT).size(20.0));
    stage.shot()
}

#[test]
fn tags_change_only_what_they_enclose() {
    let mut stage = boxes();
    let image = shot(&mut stage, "a<color=#f00>a<size=200%>a</color>a", |it| it);
    let red = bounds(&image, |pixel| pixel == RED);
    assert_within(red.x, 30.0, 2.0);
    assert_within(red.width, 30.0, 4.0);
    assert_within(ink(&image).width, 50.0, 3.0);
}

#[test]
fn bold_is_heavier_and_italic_leans() {
    let mut stage = stage();
    let [plain, bold, italic] = ["l", "<b>l", "<i>l"].map(|it| shot(&mut stage, it, |it| it));
    assert!(area(&bold) > 1.2 * area(&plain));
    assert!(ink(&italic).width >= ink(&plain).width + 2.0);
}

#[test]
fn a_value_and_a_mistake_are_shown_as_they_are_written() {
    let mut stage = stage();
    for text in ["<b>x</b>", "<icon=a>", "a << b <", "<<b>"] {
        stage.draw.text(text, AT);
        let plain = stage.shot();
        stage.draw.markup(markup!("{}", text), AT);
        assert_alike(&stage.shot(), &plain);
    }
    for text in ["<blod>x", "x</b>", "<color=red>", "<size=0>", "1 < 2 > 0"] {
        assert_eq!(stage.draw.markup(text, AT).plain(), text);
    }
}

#[test]
fn an_icon_takes_its_own_width_in_the_line() {
    let mut stage = boxes();
    let icon = Sprite::new(stage.art("RR"));
    stage.draw.name_icon("Pad.South", icon);
    stage.draw.name_button("jump", "Pad.South", "A");
    let image = shot(&mut stage, "a<button=jump><color=#00f>a", |it| it);
    let red = bounds(&image, |pixel| pixel == RED);
    assert_within(red.width, 40.0, 1.0);
    assert_within(red.height, 20.0, 1.0);
    assert!(bounds(&image, |pixel| pixel == WHITE).max().x <= red.x);
    assert_within(
        bounds(&image, |pixel| pixel == BLUE).x,
        red.max().x + 2.0,
        2.0,
    );

    stage.draw.name_button("jump", "Key.Space", "Space");
    assert_eq!(stage.draw.markup("<button=jump>", AT).plain(), "Space");
}

#[test]
fn an_outline_surrounds_the_letters_and_a_shadow_copies_them() {
    on_each_backend(|stage| {
        let letters = ink(&shot(stage, "Ho", |it| it));
        let outlined = shot(stage, "Ho", |it| it.outline(3.0, Color::RED));
        assert_within(ink(&outlined).width, letters.width + 6.0, 1.0);
        assert_within(ink(&outlined).y, letters.y - 3.0, 1.0);
        assert!(count(&outlined, WHITE) > 0);
        let shadowed = shot(stage, "Ho", |it| it.shadow(vec2(0.0, 20.0), Color::BLUE));
        let shadow = bounds(&shadowed, |[red, _, blue, _]| red == 0 && blue > 0);
        assert_eq!(shadow, letters.translated(vec2(0.0, 20.0)));
    });
}

#[test]
fn a_reveal_only_ever_adds_to_the_picture() {
    let (mut stage, text) = (stage(), "Vie\u{323}\u{302}t <b>oo</b> longer words");
    assert_eq!(stage.draw.markup(text, AT).graphemes(), 20);
    let mut at = |shown| shot(&mut stage, text, |it| it.wrap(90.0).reveal(shown));
    let (whole, mut last) = (at(usize::MAX), at(0));
    assert_filled(&last, BLACK);
    for shown in 1..=20 {
        let image = at(shown);
        let trios = places(&image).zip(last.pixels().iter().zip(whole.pixels()));
        for ((x, y, now), (before, end)) in trios {
            assert!(
                (before[0]..=end[0]).contains(&now[0]),
                "{shown} at {x}, {y}"
            );
        }
        assert_eq!(
            area(&image) == area(&last),
            [5, 8, 15].contains(&shown),
            "{shown}"
        );
        last = image;
    }
    assert_alike(&last, &whole);
}

#[test]
fn waving_and_shaking_letters_move_with_time() {
    let mut stage = boxes();
    for (text, moves) in [
        ("aaaa", false),
        ("<wave=2>aaaa", true),
        ("<shake=3>aaaa", true),
    ] {
        let first = shot(&mut stage, text, |it| it);
        stage.begin_frame(0.3);
        assert_eq!(
            shot(&mut stage, text, |it| it).pixels() != first.pixels(),
            moves,
            "{text}"
        );
    }
}

#[test]
fn groups_nest_and_turn_shapes_sprites_and_text() {
    let mut stage = boxes();
    let outer = Transform::at(100.0, 10.0).rotation(FRAC_PI_2);
    let (inner, sprite) = (
        Transform::at(10.0, 0.0).scale(vec2(2.0, 2.0)),
        stage.art("GG"),
    );
    stage.draw.with_transform(outer, |draw| {
        draw.with_transform(inner, |draw| {
            draw.rect(Rect::new(0.0, 0.0, 10.0, 5.0), Color::RED);
            draw.sprite(Sprite::new(sprite).origin(Vec2::ZERO), vec2(20.0, 0.0));
            draw.text("aaaa", vec2(0.0, 20.0)).size(10.0);
        });
    });
    stage.draw.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::BLUE);
    let image = stage.shot();
    let of = |color| bounds(&image, |pixel| pixel == color);
    assert_eq!(of(RED), Rect::new(90.0, 20.0, 10.0, 20.0));
    assert_eq!(of(GREEN), Rect::new(98.0, 60.0, 2.0, 4.0));
    assert_eq!(of(BLUE), Rect::new(0.0, 0.0, 4.0, 4.0));
    assert_within(of(WHITE).height, 40.0, 4.0);
    assert!(of(WHITE).max().x <= 60.0);
}
