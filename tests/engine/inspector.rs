//! The inspector, driven by clicks and typing.

mod editing;
mod feeding;
mod listing;

use crate::support::{BLACK, RED, bounds, config, start};
use njin::inspector::{Inspector, egui};
use njin::prelude::*;

fn inspector(game: &mut Headless) -> &mut Inspector {
    game.context().state.get_mut()
}

fn closed(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> Headless {
    let mut game = start(config.size(640, 700), setup);
    inspector(&mut game).set_enabled(true);
    game
}

fn opened(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> Headless {
    let mut game = closed(config, setup);
    tap(&mut game, Key::F10);
    game
}

/// Lets layout and animations come to rest.
fn settle(game: &mut Headless) {
    for _ in 0..4 {
        game.step_by(Duration::from_millis(200)).unwrap();
    }
}

fn tap(game: &mut Headless, button: impl Into<njin::input::Button> + Copy) {
    game.press(button);
    game.step().unwrap();
    game.release(button);
    settle(game);
}

fn texts(game: &mut Headless) -> Vec<String> {
    let texts = inspector(game).texts();
    texts.map(|(text, _)| text.to_owned()).collect()
}

/// The first text that starts so.
fn try_find(game: &mut Headless, start: &str) -> Option<Rect> {
    let mut texts = inspector(game).texts();
    let found = texts.find(|(text, _)| text.starts_with(start));
    found.map(|(_, rect)| rect)
}

#[track_caller]
fn find(game: &mut Headless, start: &str) -> Rect {
    let Some(rect) = try_find(game, start) else {
        panic!("no {start:?} among {:?}", texts(game));
    };
    rect
}

fn click_at(game: &mut Headless, point: Vec2) {
    game.move_cursor(point);
    game.step().unwrap();
    tap(game, MouseButton::Left);
}

#[track_caller]
fn click(game: &mut Headless, start: &str) {
    let point = find(game, start).center();
    click_at(game, point);
}

fn with_control(game: &mut Headless, key: Key) {
    let control = if cfg!(target_os = "macos") {
        Key::LeftSuper
    } else {
        Key::LeftControl
    };
    game.press(control);
    tap(game, key);
    game.release(control);
}

/// Replaces what the field that shows `old` holds, a character a frame.
#[track_caller]
fn retype(game: &mut Headless, old: &str, new: &str) {
    click(game, old);
    with_control(game, Key::A);
    for character in new.chars() {
        game.type_text(&character.to_string());
        game.step().unwrap();
    }
}

#[test]
fn it_starts_closed_and_then_allocates_nothing_and_makes_no_texture() {
    let mut game = closed(config(), |_| ());
    game.steps(10).unwrap();
    assert!(!inspector(&mut game).is_open());
    let heap = allocation_counter::measure(|| game.steps(10).unwrap());
    assert_eq!(heap.count_total, 0);
    assert_eq!(game.context().draw.graphics().usage().textures, 0);

    tap(&mut game, Key::F10);
    assert_eq!(game.context().draw.graphics().usage().textures, 1);
    tap(&mut game, Key::F10);
    let heap = allocation_counter::measure(|| game.steps(10).unwrap());
    assert_eq!((heap.count_total, texts(&mut game).len()), (0, 0));
}

#[test]
fn it_is_enabled_only_in_debug_builds_and_nothing_opens_it_otherwise() {
    let mut game = start(config().size(640, 480), |_| ());
    assert_eq!(inspector(&mut game).is_enabled(), cfg!(debug_assertions));
    inspector(&mut game).set_enabled(false);
    tap(&mut game, Key::F10);
    assert!(texts(&mut game).is_empty());
    inspector(&mut game).set_open(true);
    settle(&mut game);
    assert!(texts(&mut game).is_empty());
    inspector(&mut game).set_enabled(true);
    settle(&mut game);
    assert!(!texts(&mut game).is_empty());
}

#[test]
fn a_panel_changes_the_game_and_can_remove_itself() {
    let mut game = opened(config(), |_| ());
    inspector(&mut game).add_panel("Cheats", |_, ui| _ = ui.label("replaced"));
    inspector(&mut game).add_panel("Cheats", |ctx, ui| {
        if ui.button("Spawn").clicked() {
            ctx.later.spawn(Transform::IDENTITY);
        }
        if ui.button("Go away").clicked() {
            ctx.state.get_mut::<Inspector>().remove_panel("Cheats");
        }
    });
    settle(&mut game);
    click(&mut game, "Cheats");
    click(&mut game, "Spawn");
    assert_eq!(game.context().world.len(), 1);
    click(&mut game, "Go away");
    assert_eq!(try_find(&mut game, "Cheats"), None);
    find(&mut game, "1 in all");
}

#[test]
fn a_panels_error_ends_the_game_and_names_the_panel() {
    let mut game = opened(config(), |_| ());
    inspector(&mut game).add_panel("Broken", |_, _| -> Result { Err("no map".into()) });
    settle(&mut game);
    let tab = find(&mut game, "Broken").center();
    game.move_cursor(tab);
    game.press(MouseButton::Left);
    game.step().unwrap();
    game.release(MouseButton::Left);
    let error = game.step().unwrap_err().to_string();
    assert!(error.contains("the panel `Broken`: no map"), "{error}");
}

/// A panel with a red block of 21 by 11 points, and more red outside its clip.
fn show_block(game: &mut Headless) -> Vec2 {
    inspector(game).add_panel("Block", |_, ui| {
        let corner = ui.label("Here").rect.left_bottom().round();
        let block = egui::Rect::from_min_size(corner, egui::vec2(21.0, 11.0));
        let painter = ui.painter().with_clip_rect(block);
        painter.rect_filled(block.expand(9.0), 0, egui::Color32::RED);
    });
    settle(game);
    click(game, "Block");
    let label = find(game, "Here");
    vec2(label.x, label.max().y).round()
}

#[test]
fn it_is_clipped_and_lies_above_the_game_at_the_windows_resolution_whatever_the_virtual_size() {
    for (config, factor) in [
        (config(), 1),
        (config(), 2),
        (config().virtual_size(64, 36), 2),
        (config().design_size(97, 61), 2),
    ] {
        let mut game = closed(config, |systems| {
            systems.add(Phase::PostRender, |ctx: &mut Context| {
                let screen = ctx.draw.screen().rect();
                ctx.draw.rect(screen, Color::BLUE).layer(i16::MAX);
            });
        });
        game.set_scale_factor(factor as f32);
        tap(&mut game, Key::F10);
        let corner = show_block(&mut game).as_uvec2();
        let expected = [corner.x, corner.y, 21, 11].map(|points| points * factor);
        assert_eq!(bounds(&mut game, RED), Some(expected));
    }
}

#[test]
fn a_closed_inspector_leaves_no_pixels_and_a_minimised_window_does_it_no_harm() {
    let mut game = opened(config(), |_| ());
    let title = find(&mut game, "Inspector").center().as_uvec2();
    for (width, height) in [(0, 0), (1, 1), (640, 700)] {
        game.resize(width, height);
        settle(&mut game);
    }
    find(&mut game, "Inspector");
    inspector(&mut game).set_open(false);
    game.step().unwrap();
    assert_eq!(game.screenshot().unwrap().pixel(title.x, title.y), BLACK);
}
