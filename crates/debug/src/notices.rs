//! What is shown even while the overlay is hidden: broken files, and that the clock is frozen.

use crate::{
    DebugKeys,
    painter::{self, FONT_SIZE, GAP, LINE, PanelPainter, TEXT, WARNING, on_top},
};
use njin_app::Context;
use njin_core::{Color, Rect, Vec2, vec2};
use std::fmt::Write;

const ERROR_BACKING: Color = Color::rgb8(112, 16, 24);
const ERROR_SIZE: f32 = 14.0;
/// More would not fit on any screen, and would be slow to lay out.
const MAX_ERROR_BYTES: usize = 8192;

/// `text` is a buffer that is reused between frames.
pub(crate) fn draw(ctx: &mut Context, text: &mut String) {
    if ctx.time.is_frozen() {
        draw_frozen(ctx, text);
    }
    text.clear();
    let mut broken = 0;
    for error in ctx.assets.reload_errors() {
        broken += 1;
        if text.len() < MAX_ERROR_BYTES {
            let _ = writeln!(text, "{error}");
        }
    }
    if broken > 0 {
        text.truncate(text.floor_char_boundary(MAX_ERROR_BYTES));
        draw_errors(ctx, text.trim_end(), broken);
    }
}

fn draw_frozen(ctx: &mut Context, text: &mut String) {
    let keys = *ctx.state.get_or_default::<DebugKeys>();
    text.clear();
    for (key, verb) in [(keys.pause, "resumes"), (keys.step, "steps")] {
        if let Some(key) = key {
            let _ = write!(text, "{key:?} {verb}   ");
        }
    }
    let hint = text.trim_end();
    let line = ctx.draw.text(format_args!("Frozen  {hint}"), Vec2::ZERO);
    let size = vec2(line.size(FONT_SIZE).measure().width.ceil(), LINE);
    let middle = painter::window(ctx.draw.screen()).center().x;
    let corner = vec2(middle - size.x / 2.0 - GAP, GAP).round();
    let mut panel = PanelPainter::panel(&mut ctx.draw, Rect::at(corner, size + 2.0 * GAP));
    panel.text_with_note("Frozen", hint, Vec2::ZERO, WARNING);
}

/// A band along the bottom, at most half as high as the window.
fn draw_errors(ctx: &mut Context, errors: &str, broken: usize) {
    let window = painter::window(ctx.draw.screen());
    let width = (window.width - 4.0 * GAP).max(ERROR_SIZE);
    let text = ctx.draw.text(errors, Vec2::ZERO);
    let needed = text.size(ERROR_SIZE).wrap(width).measure().height + LINE + 3.0 * GAP;
    let height = needed.min(window.height / 2.0).ceil();
    let band = Rect::new(0.0, window.height - height, window.width, height);
    on_top(ctx.draw.rect(band, ERROR_BACKING));

    let corner = band.min() + vec2(2.0 * GAP, GAP);
    let files = if broken == 1 { "file" } else { "files" };
    let heading = format_args!("{broken} {files} could not be reloaded");
    on_top(ctx.draw.text(heading, corner).size(FONT_SIZE)).color(WARNING);
    let text = ctx.draw.text(errors, corner + vec2(0.0, LINE + 2.0));
    on_top(text.size(ERROR_SIZE).wrap(width)).color(TEXT);
}
