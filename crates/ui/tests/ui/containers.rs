//! Wrapping, grids, tabs, tooltips, custom widgets, mirroring and screen readers.

use crate::support::*;
use njin_app::AccessibleRole;
use njin_core::{Color, Rect, Vec2, vec2};
use njin_input::{Key, PadButton::*, TouchPhase};
use njin_ui::{Response, Ui};

const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);

fn is_on_screen(rect: Rect) -> bool {
    SCREEN.contains(rect.min()) && SCREEN.contains(rect.max())
}

#[test]
fn long_text_wraps_and_stays_on_the_screen() {
    let (long, word) = ("many words ".repeat(20), "x".repeat(200));
    let texts = [long.clone(), word.clone(), format!("{long}!")];
    let mut player = Player::in_menu(move |ui, _| {
        ui.button(&long);
        ui.row(|ui| (ui.button(&word), ui.button(format_args!("{long}!"))));
        ui.button("Short");
    });
    let one_line = player.rect("Short").height;
    for text in texts {
        let rect = player.rect(&text);
        assert!(
            is_on_screen(rect) && rect.height > 1.5 * one_line,
            "{rect:?}"
        );
    }
}

#[test]
fn a_panel_that_is_too_tall_scrolls_to_its_focus() {
    let mut player = Player::in_menu(|ui, _| (0..60).for_each(|row| _ = ui.button(row)));
    assert!(player.find("59").is_none());
    player.pad(&[DpadUp]);
    assert!(is_on_screen(player.rect("59")));
}

#[test]
fn a_wrap_starts_new_lines() {
    let mut player = Player::in_menu(|ui, _| {
        ui.wrap(|ui| (0..30).for_each(|index| _ = ui.button(format_args!("Tag {index}"))));
    });
    let [first, second, last] = ["Tag 0", "Tag 1", "Tag 29"].map(|it| player.rect(it));
    assert!(first.y == second.y && last.y > first.y && is_on_screen(last));
}

#[test]
fn the_focus_crosses_a_grid_both_ways() {
    let mut player = Player::in_menu(|ui, ctx| ui.grid(3, |ui| buttons(ui, ctx, &TEN)));
    let [first, fourth, last] = ["0", "3", "9"].map(|it| player.rect(it));
    assert!(first.x == fourth.x && first.x == last.x && first.size() == last.size());
    player.pad(&[DpadRight, DpadDown, DpadDown, DpadRight, South]);
    assert_eq!(player.log(), ["8"]);
}

#[test]
fn tabs_open_by_shoulder_key_and_finger() {
    let mut player = Player::in_menu(|ui, ctx| {
        ui.tabs(ctx.state.get_or_default(), &["A", "B", "C"]);
        ui.button("Inside");
    });
    player.pad(&[LeftShoulder]);
    assert_eq!(*player.state::<usize>(), 2);
    player.tap(Key::PageDown);
    assert_eq!(*player.state::<usize>(), 0);
    player.touch(TouchPhase::Started, "B");
    player.touch(TouchPhase::Ended, "B");
    assert_eq!(*player.state::<usize>(), 1);
}

#[test]
fn a_tooltip_appears_once_the_focus_the_mouse_or_a_finger_rests() {
    let rests: [fn(&mut Player); 3] = [
        |player| player.pad(&[DpadDown]),
        |player| {
            let point = player.rect("B").center();
            player.0.move_cursor(point);
        },
        |player| player.touch(TouchPhase::Started, "B"),
    ];
    for rest in rests {
        let mut player = Player::in_menu(|ui, _| {
            ui.button("A");
            ui.button("B");
            ui.tooltip("What the second button does");
        });
        rest(&mut player);
        player.step();
        let before = player.0.screenshot().unwrap();
        player.0.steps(60).unwrap();
        assert_ne!(player.0.screenshot().unwrap().pixels(), before.pixels());
    }
}

#[test]
fn a_custom_widget_is_drawn_where_it_says_and_knows_its_state() {
    let mut player = Player::in_menu(|ui, ctx| {
        ui.button("First");
        let response = ui.custom("Swatch", vec2(40.0, 30.0), &mut ctx.draw, |draw, it| {
            draw.rect(it.rect, if it.focused { Color::RED } else { Color::BLUE });
        });
        ctx.state.get_or_default::<Vec<Response>>().push(response);
    });
    let corner = player.rect("Swatch").min();
    let color = |player: &mut Player| {
        let at = (corner + 2.0).as_uvec2();
        player.0.screenshot().unwrap().pixel(at.x, at.y)
    };
    assert_eq!(color(&mut player), [0, 0, 255, 255]);
    player.click_at(corner + vec2(5.0, 7.0));
    assert_eq!(color(&mut player), [255, 0, 0, 255]);
    let [.., held, released] = player.state::<Vec<Response>>()[..] else {
        panic!()
    };
    assert!(held.pressed && !held.activated && released.activated);
    assert_eq!(
        (held.rect.min(), held.pointer),
        (corner, Some(Vec2::new(5.0, 7.0)))
    );
}

#[test]
fn a_game_can_move_the_focus() {
    let mut player = Player::in_menu(|ui, _| {
        ui.button("A");
        ui.button("B");
        ui.focus_at_first();
        ui.id("last").button("C");
    });
    assert_eq!(player.focused(), "B");
    assert!(player.0.context().state.get_mut::<Ui>().set_focus("last"));
    player.step();
    assert_eq!(player.focused(), "C");
}

#[test]
fn a_right_to_left_language_mirrors_rows_and_their_focus() {
    let mut player = Player::in_menu(|ui, ctx| ui.row(|ui| buttons(ui, ctx, &["A", "B", "C"])));
    let locale = &mut player.0.context().locale;
    locale.set_files([("he", "he.ftl", "yes = כן")]).unwrap();
    locale.set_language("he").unwrap();
    player.step();
    assert!(player.rect("A").x > player.rect("B").x);
    player.pad(&[DpadLeft]);
    assert_eq!(player.focused(), "B");
}

#[test]
fn a_screen_reader_gets_each_control_without_its_tags() {
    let mut player = Player::in_menu(|ui, _| {
        ui.markup("<b>Hello</b>").announce();
        ui.toggle("Hints", &mut true);
        ui.enabled(false).button("Go");
    });
    assert!(player.0.context().window.screen_reader().is_none());
    player.0.set_screen_reader(true);
    player.step();
    let all = player.0.context().window.screen_reader().unwrap();
    let all: Vec<_> = all
        .iter()
        .map(|it| (&*it.label, it.role, it.enabled, it.focused))
        .collect();
    let expected = [
        ("Hello", AccessibleRole::Announcement, true, false),
        ("Hints", AccessibleRole::Toggle(true), true, true),
        ("Go", AccessibleRole::Button, false, false),
    ];
    assert_eq!(all, expected);
}
