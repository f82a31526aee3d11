//! The on-screen keyboard, for typing by pad or touch.

use crate::editor::Keystroke;
use crate::{Anchor, Panel, Ui, Widgets};
use njin_app::Context;
use njin_input::{Key, PadButton};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy, Default)]
pub(crate) struct Keyboard {
    page: usize,
    shifted: bool,
}

/// Shows it for the panel at `owner`, if that has opened it. The field gets the keys in the next frame.
pub(crate) fn show_if_open(ctx: &mut Context, owner: usize) {
    let panel = &ctx.state.get::<Ui>().panels[owner];
    let open = panel.widgets.editor.keyboard.filter(|_| !panel.covered);
    let Some((mut keyboard, field)) = open.zip(panel.widgets.focused_node()) else {
        return;
    };
    let [name, value] = panel.widgets.name_and_value(field).map(String::from);
    let (mut keystrokes, mut is_done) = (Vec::new(), false);
    let stays = Panel::popup().anchor(Anchor::Bottom).show(ctx, |ui, ctx| {
        ui.label(name).scale(0.8);
        ui.heading(format_args!("{value}_"));
        let pages = ctx.locale.text("njin-keyboard").to_string();
        let page = pages
            .lines()
            .nth(keyboard.page % pages.lines().count().max(1));
        keys(ui, page.unwrap_or(""), keyboard.shifted, &mut keystrokes);
        let (locale, pad) = (&ctx.locale, ctx.input.unmasked());
        ui.row(|ui| {
            keyboard.shifted ^= ui.button(locale.text("njin-shift"));
            keyboard.page += usize::from(ui.button(locale.text("njin-more-keys")));
            if ui.button(locale.text("njin-space")) || pad.just_pressed(PadButton::North) {
                keystrokes.push(Keystroke::Typed(' '));
            }
            if ui.button(locale.text("njin-delete")) || pad.just_pressed(PadButton::West) {
                keystrokes.push(Keystroke::Key(Key::Backspace, Default::default()));
            }
            is_done = ui.button(locale.text("njin-done")) || pad.just_pressed(PadButton::Start);
        });
        !ui.back() && !is_done
    });
    let widgets = &mut ctx.state.get_mut::<Ui>().panels[owner].widgets;
    widgets.editor.keyboard = stays.then_some(keyboard);
    widgets.editor.keystrokes.append(&mut keystrokes);
    if is_done {
        widgets.input.activated = widgets.focus;
    }
}

fn keys(ui: &mut Widgets, page: &str, shifted: bool, keystrokes: &mut Vec<Keystroke>) {
    let rows = page.split_whitespace().map(|row| row.graphemes(true));
    let columns = rows.clone().map(Iterator::count).max().unwrap_or(1);
    ui.grid(columns, |ui| {
        for (row, mut keys) in rows.enumerate() {
            for column in 0..columns {
                let Some(key) = keys.next() else {
                    ui.space(0.0);
                    continue;
                };
                let key = if shifted {
                    key.to_uppercase()
                } else {
                    key.into()
                };
                if ui.id(row * columns + column).button(&key) {
                    keystrokes.extend(key.chars().map(Keystroke::Typed));
                }
            }
        }
    });
}
