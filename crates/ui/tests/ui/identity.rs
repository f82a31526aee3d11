//! Input and focus while the rows change.

use crate::support::*;
use njin_app::Context;
use njin_core::{Rng, vec2};
use njin_input::{InputEvent, Key, MouseButton};
use njin_ui::{Panel, Widgets};

type Rows = Vec<&'static str>;

#[derive(Default)]
struct SideBySide(bool);

fn menu_of(rows: &[&'static str]) -> Player {
    let mut player = Player::in_menu(|ui, ctx| {
        let rows = ctx.state.get_or_default::<Rows>().clone();
        match ctx.state.get_or_default::<SideBySide>().0 {
            true => ui.row(|ui| buttons(ui, ctx, &rows)),
            false => buttons(ui, ctx, &rows),
        }
    });
    show(&mut player, rows);
    player
}

fn show(player: &mut Player, rows: &[&'static str]) {
    *player.state() = rows.to_vec();
    player.step();
}

fn log(ctx: &mut Context, pressed: bool, word: &str) {
    let log = &mut ctx.state.get_or_default::<Log>().0;
    log.extend(pressed.then(|| word.into()));
}

#[test]
fn a_press_or_click_fires_the_button_that_was_seen_or_nothing() {
    let words = [
        "Keep", "Delete", "Open", "Slot 1", "Slot 2", "Slot 3", "Quit",
    ];
    let mut rng = Rng::new(11);
    let mut player = menu_of(&[]);
    for round in 0..300 {
        player.state::<SideBySide>().0 = round >= 150;
        let [before, after] = [(); 2].map(|()| {
            let mut rows = words.to_vec();
            rng.shuffle(&mut rows);
            rows.truncate(rng.range(1..6));
            rows
        });
        show(&mut player, &before);
        player.0.steps(2).unwrap();
        let seen = *rng.pick(&before).unwrap();
        let at = player.rect(seen).center();
        player.0.move_cursor(at + vec2((round % 7) as f32, 0.0));
        player.step();
        assert_eq!(player.focused(), seen);
        match round % 2 {
            0 => player.0.press(Key::Enter),
            _ => player.0.press(MouseButton::Left),
        }
        player.0.release(Key::Enter);
        player.0.release(MouseButton::Left);
        show(&mut player, &after);
        player.step();
        let fired = std::mem::take(&mut player.state::<Log>().0);
        // One numbered row that gets another number is a counter.
        let slots = |rows: &Rows| rows.iter().filter(|row| row.starts_with("Slot")).count();
        if after.contains(&seen) {
            assert_eq!(fired, [seen], "{before:?} to {after:?}");
            let within = |a: &Rows, b: &Rows| a.iter().all(|row| b.contains(row));
            if within(&before, &after) || within(&after, &before) {
                assert_eq!(player.focused(), seen, "{before:?} to {after:?}");
            }
        } else if !seen.starts_with("Slot") || slots(&before) > 1 {
            assert!(fired.is_empty(), "{fired:?}: {before:?} to {after:?}");
        }
    }
}

#[test]
fn a_button_that_moves_under_a_held_mouse_is_not_clicked() {
    let mut player = menu_of(&["Keep", "Delete"]);
    let keep = player.rect("Keep").center();
    player.0.move_cursor(keep);
    player.hold(MouseButton::Left);
    show(&mut player, &["Delete", "Keep"]);
    player.0.release(MouseButton::Left);
    player.0.steps(2).unwrap();
    assert!(player.log().is_empty());
}

#[test]
fn equal_buttons_are_told_apart_by_the_label_before_them_or_by_id() {
    let layouts: [fn(&mut Widgets, &str) -> bool; 5] = [
        |ui, save| {
            ui.row(|ui| {
                ui.label(save);
                ui.button("Delete")
            })
        },
        |ui, save| {
            ui.label(save);
            ui.button("Delete")
        },
        |ui, save| ui.row(|ui| (ui.enabled(false).button(save), ui.button("Delete")).1),
        |ui, save| ui.button_with_value("Delete", save),
        |ui, save| ui.id(save).button("Delete"),
    ];
    for layout in layouts {
        for (after, fired) in [(["Bob", "Cy"], &["Bob"][..]), (["Ann", "Cy"], &[])] {
            let mut player = Player::in_menu(move |ui, ctx| {
                for save in ctx.state.get_or_default::<Rows>().clone() {
                    log(ctx, layout(ui, save), save);
                }
            });
            show(&mut player, &["Ann", "Bob", "Cy"]);
            player.tap(Key::Down);
            *player.state() = after.to_vec();
            player.tap(Key::Enter);
            assert_eq!(player.log(), fired);
        }
    }
}

#[test]
fn a_drag_stays_on_its_slider_while_its_label_and_the_rows_change() {
    type Levels = Vec<(&'static str, f32)>;
    let mut player = Player::in_menu(|ui, ctx| {
        for (name, level) in ctx.state.get_or_default::<Levels>() {
            ui.slider(format!("{name} {level:.0}%"), level, 0.0..=100.0);
        }
    });
    *player.state() = vec![("Music", 0.0_f32), ("Speech", 0.0), ("Effects", 0.0)];
    player.step();
    let row = player.rect("Speech 0%");
    player
        .0
        .move_cursor(vec2(row.max().x - 30.0, row.center().y));
    player.hold(MouseButton::Left);
    player.state::<Levels>().remove(0);
    player.0.move_cursor(vec2(479.0, 0.0));
    player.0.steps(3).unwrap();
    assert_eq!(
        player.state::<Levels>(),
        &[("Speech", 100.0), ("Effects", 0.0)]
    );
}

#[test]
fn typing_stays_in_its_field_and_keeps_its_caret_while_the_rows_change() {
    type Fields = Vec<(&'static str, String)>;
    let mut player = Player::in_menu(|ui, ctx| {
        let frame = ctx.time.frame();
        for (name, text) in ctx.state.get_or_default::<Fields>() {
            ui.text_field(format_args!("{name} {}", frame / 3), text, 20);
        }
    });
    *player.state() = vec![("Name", "z".to_owned()), ("Town", String::new())];
    player.step();
    player.tap(Key::Home);
    for (letter, name) in ["a", "b", "c", "d"]
        .into_iter()
        .zip(["Pet", "Job", "Age", "Hat"])
    {
        player.state::<Fields>().insert(0, (name, String::new()));
        player.0.type_text(letter);
        player.step();
    }
    player.step();
    assert_eq!(player.state::<Fields>().remove(4).1, "abcdz");
    player.0.type_text("lost");
    player.0.steps(2).unwrap();
    assert!(
        player
            .state::<Fields>()
            .iter()
            .all(|(_, text)| text.is_empty())
    );
}

#[test]
fn a_button_whose_label_keeps_changing_keeps_the_focus_and_gets_every_press() {
    let labels: [fn(u64) -> String; 4] = [
        |frame| format!("Volume {frame}%"),
        |frame| format!("Continue in {}", 99 - frame / 3),
        |frame| format!("Slot 2, played {frame} s"),
        |frame| ["Cherry", "Lemon", "Bell"][frame as usize % 3].into(),
    ];
    for label in labels {
        let mut player = Player::in_menu(move |ui, ctx| {
            let frame = ctx.time.frame();
            let rows = [
                format!("Slot 1, played {frame} s"),
                label(frame),
                "Quit".into(),
            ];
            for (index, row) in rows.iter().enumerate() {
                log(ctx, ui.button(row), TEN[index]);
            }
        });
        player.tap(Key::Down);
        (0..6).for_each(|_| player.tap(Key::Enter));
        assert_eq!(player.log(), ["1"; 6]);
    }
}

#[test]
fn a_new_set_of_choices_starts_on_its_first() {
    let sets: [&[&str]; 6] = [
        &["Fight", "Flee", "Who are you?"],
        &["Leave", "Who are you?", "Trade"],
        &["Fight", "Flee", "Talk"],
        &["Yes", "No"],
        &["North", "East", "South", "West"],
        &["Buy", "Sell", "Leave"],
    ];
    for set in sets {
        let mut player = menu_of(&["Hello", "Who are you?", "Leave"]);
        player.tap(Key::Down);
        player.tap(Key::Enter);
        show(&mut player, set);
        assert_eq!(player.focused(), set[0]);
    }
}

#[test]
fn another_page_of_one_panel_starts_on_its_first_control() {
    let mut player = Player::in_menu(|ui, ctx| {
        if *ctx.state.get_or_default::<bool>() {
            ui.button("Sound");
            ui.button("Back");
        } else {
            ui.button("Play");
            ctx.state.insert(ui.button("Options"));
        }
    });
    player.tap(Key::Down);
    player.tap(Key::Enter);
    assert_eq!(player.focused(), "Sound");
}

#[test]
fn a_change_of_language_keeps_the_focus() {
    let menus: [fn(&mut Widgets, &[&str]); 3] = [
        |ui, words| {
            ui.button(words[0]);
            ui.button(words[1]);
            ui.button(words[2]);
        },
        |ui, words| {
            words[..2].iter().for_each(|word| _ = ui.button(word));
            ui.button(words[2]);
        },
        |ui, words| (0..3).for_each(|index| _ = ui.id(index).button(words[index])),
    ];
    for menu in menus {
        let mut player = Player::in_menu(move |ui, ctx| match ctx.state.get_or_default() {
            false => menu(ui, &["Play", "Options", "Quit"]),
            true => menu(ui, &["Chơi", "Tùy chọn", "Thoát"]),
        });
        player.tap(Key::Down);
        *player.state() = true;
        player.step();
        assert_eq!(player.focused(), "Tùy chọn");
    }
}

#[test]
fn a_loop_that_is_translated_from_a_popup_keeps_the_focus() {
    let mut player = Player::showing(|ctx| {
        let rows = ctx.state.get_or_default::<Rows>().clone();
        Panel::menu().show(ctx, |ui, ctx| buttons(ui, ctx, &rows));
        if *ctx.state.get_or_default() {
            Panel::popup().show(ctx, |ui, _| ui.button("Language"));
        }
    });
    show(&mut player, &["Play", "Options"]);
    player.tap(Key::Down);
    *player.state() = true;
    player.step();
    show(&mut player, &["Chơi", "Tùy chọn"]);
    *player.state() = false;
    player.step();
    assert_eq!(player.focused(), "Tùy chọn");
}

#[test]
fn an_answer_goes_to_the_panel_whose_title_was_seen() {
    for (after, fired) in [("Delete Bob?", &["Delete Bob?"][..]), ("Delete Ann?", &[])] {
        let mut player = Player::showing(|ctx| {
            for title in ctx.state.get_or_default::<Rows>().clone() {
                let yes = Panel::menu()
                    .title(title)
                    .show(ctx, |ui, _| ui.button("Yes"));
                log(ctx, yes, title);
            }
        });
        show(&mut player, &["Delete Ann?", "Delete Bob?"]);
        *player.state() = vec![after];
        player.tap(Key::Enter);
        assert_eq!(player.log(), fired);
    }
}

#[test]
fn a_list_keeps_its_scrolling_when_another_appears_above_it() {
    let mut player = Player::in_menu(|ui, ctx| {
        if *ctx.state.get_or_default() {
            ui.list(1, |ui| _ = ui.label("News"));
        }
        ui.list(2, |ui| TEN.iter().for_each(|line| _ = ui.label(line)));
    });
    let top = player.rect("0").center();
    player.0.move_cursor(top);
    player.0.send(InputEvent::Wheel(vec2(0.0, -20.0)));
    player.step();
    *player.state() = true;
    player.step();
    assert!(player.find("9").is_some());
}
