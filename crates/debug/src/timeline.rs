//! The bar along the bottom of the overlay, for dragging back through `ctx.history`.

use crate::painter::{self, ACCENT, DIM, FONT_SIZE, GAP, LINE, PanelPainter, TEXT, WARNING};
use crate::{DebugKeys, Overlay};
use njin_app::Context;
use njin_core::{Rect, vec2};
use njin_input::MouseButton;

const SECONDS: f32 = 60.0;
const TRACK_HEIGHT: f32 = 10.0;
const HEIGHT: f32 = LINE + TRACK_HEIGHT + 3.0 * GAP;

/// A game that is watched in a debug build keeps a history, unless it says otherwise.
pub(crate) fn start(ctx: &mut Context, has_all_keys: bool) {
    let mode = ctx.window.run_mode();
    if has_all_keys && !(mode.headless || mode.recording || mode.replaying || mode.can_go_online) {
        ctx.history.set_seconds(SECONDS);
    }
}

/// It shows only while time is frozen, so that it covers nothing in play.
fn area(ctx: &Context) -> Option<Rect> {
    let window = painter::window(ctx.draw.screen());
    let area = Rect::new(
        GAP,
        window.height - HEIGHT - GAP,
        window.width - 2.0 * GAP,
        HEIGHT,
    );
    (ctx.time.is_frozen() && ctx.history.seconds() > 0.0).then_some(area)
}

fn span(ctx: &Context) -> Option<(u64, u64)> {
    ctx.history
        .ticks()
        .next()
        .zip(ctx.history.ticks().next_back())
}

pub(crate) fn drag(ctx: &mut Context) {
    let (area, span, input) = (area(ctx), span(ctx), &mut ctx.input);
    let Some(overlay) = ctx.state.try_get_mut::<Overlay>() else {
        return;
    };
    let (Some(area), Some(cursor), Some((first, last))) = (area, input.cursor_in_window(), span)
    else {
        overlay.is_dragging = false;
        return;
    };
    let pressed = input.just_pressed(MouseButton::Left) && area.contains(cursor);
    if pressed {
        input.claim(MouseButton::Left);
    }
    let held = overlay.is_dragging && input.unmasked().is_down(MouseButton::Left);
    overlay.is_dragging = pressed || held;
    if overlay.is_dragging {
        let share = ((cursor.x - area.x - GAP) / (area.width - 2.0 * GAP)).clamp(0.0, 1.0);
        (ctx.history).seek(first + ((last - first) as f32 * share).round() as u64);
    }
}

pub(crate) fn draw(ctx: &mut Context) {
    let Some(area) = area(ctx) else { return };
    let (span, now) = (span(ctx), ctx.time.tick());
    let key = ctx.state.get_or_default::<DebugKeys>().step_back;
    let mut panel = PanelPainter::panel(&mut ctx.draw, area);
    let width = panel.width();
    if let Some(error) = ctx.history.error() {
        panel.text(error, vec2(0.0, 0.0), FONT_SIZE, WARNING);
    }
    let Some((first, last)) = span else { return };
    if ctx.history.error().is_none() {
        let ago = last.saturating_sub(now) as f32 * ctx.time.fixed_delta();
        let place = format_args!("Tick {now}, {ago:.2} s ago");
        panel.text(place, vec2(0.0, 0.0), FONT_SIZE, TEXT);
        if let Some(key) = key {
            let hint = format_args!("Drag to rewind   {key:?} steps back");
            panel.right(hint, vec2(width, 0.0), DIM);
        }
    }
    let x =
        |tick: u64| (tick.clamp(first, last) - first) as f32 / (last - first).max(1) as f32 * width;
    let track = Rect::new(0.0, LINE + GAP, width, TRACK_HEIGHT);
    panel.fill(track, DIM.alpha(0.25));
    panel.fill(
        Rect::at(track.min(), vec2(x(now), TRACK_HEIGHT)),
        ACCENT.alpha(0.6),
    );
    panel.fill(
        Rect::new(x(now) - 1.5, track.y - 2.0, 3.0, TRACK_HEIGHT + 4.0),
        TEXT,
    );
}
