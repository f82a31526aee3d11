//! The title, pause and game-over screens, and the ways between the scenes.
//!
//! They are drawn in the world, so the camera scales them with the court.

use super::{
    GAME_OVER, PAUSE, PLAY, TITLE,
    court::Side,
    look, paddle,
    score::{POINTS_TO_WIN, Score},
};
use njin::prelude::*;

pub(crate) fn setup(systems: &mut Systems) {
    systems.add(Phase::Update, title).in_scene(TITLE);
    systems.add(Phase::Update, play).in_scene(PLAY);
    systems.add(Phase::Update, pause).in_scene(PAUSE);
    systems.add(Phase::Update, game_over).in_scene(GAME_OVER);
    systems.add(Phase::Update, hide_cursor_in_play);
    systems.add(Phase::Render, draw_title).in_scene(TITLE);
    systems.add(Phase::Render, draw_pause).in_scene(PAUSE);
    systems.add(Phase::Render, draw_result).in_scene(GAME_OVER);
    systems.add(Phase::Render, draw_connection).in_scene(TITLE);
    systems.on_event(|ctx: &mut Context, event: &NetEvent| {
        if let NetEvent::Ended(_) = event {
            ctx.scenes.set(TITLE);
        }
    });
}

fn confirmed(ctx: &Context) -> bool {
    ctx.input.just_pressed(Key::Space)
        || ctx.input.just_pressed(Key::Enter)
        || ctx.input.just_pressed(MouseButton::Left)
}

fn pause_pressed(ctx: &Context) -> bool {
    ctx.input.just_pressed(Key::Escape) || ctx.input.just_pressed(Key::P)
}

fn title(ctx: &mut Context) {
    if confirmed(ctx) {
        ctx.scenes.set(PLAY);
    } else if ctx.input.just_pressed(Key::Escape) {
        ctx.quit();
    }
}

fn play(ctx: &mut Context) {
    if pause_pressed(ctx) || !ctx.window.is_focused() {
        // Pushing keeps the match as it is, and stops game time until the pop.
        ctx.scenes.push(PAUSE);
    }
}

fn pause(ctx: &mut Context) {
    if confirmed(ctx) || pause_pressed(ctx) {
        ctx.scenes.pop();
    } else if ctx.input.just_pressed(Key::Q) {
        ctx.scenes.set(TITLE);
    }
}

fn game_over(ctx: &mut Context) {
    if confirmed(ctx) {
        ctx.scenes.set(PLAY);
    } else if ctx.input.just_pressed(Key::Escape) {
        ctx.scenes.set(TITLE);
    }
}

fn hide_cursor_in_play(ctx: &mut Context) {
    let playing = ctx.scenes.current() == Some(PLAY);
    ctx.window.set_cursor_visible(!playing);
}

fn draw_title(ctx: &mut Context) {
    panel(ctx, 0.25, look::LINES);
    ctx.draw
        .text("", vec2(0.0, -75.0))
        .span("PO", look::CYAN)
        .span("NG", look::PINK)
        .size(124.0)
        .centered()
        .layer(look::MENU_LAYER);
    let rules = format_args!("First to {POINTS_TO_WIN}. Use the paddle's tips for sharp angles.");
    label(ctx, rules, 12.0, 17.0, look::MUTED);
    prompt(
        ctx,
        "Space or click to play",
        "Move with W and S, the arrows or the mouse  ·  Esc to quit",
    );
}

fn draw_connection(ctx: &mut Context) {
    let Some(net) = ctx.state.try_get::<Net>() else {
        return;
    };
    let text = match (net.ending(), net.status()) {
        (Some(ending), _) => ending.to_string(),
        (None, NetStatus::Playing) => "Your rival is here".into(),
        (None, _) => "Waiting for a rival".into(),
    };
    label(ctx, text, 205.0, 17.0, look::BRIGHT);
}

fn draw_pause(ctx: &mut Context) {
    panel(ctx, 0.6, look::LINES);
    label(ctx, "PAUSED", -50.0, 84.0, look::BRIGHT);
    prompt(ctx, "Space or click to go on", "Q to give up");
}

fn draw_result(ctx: &mut Context) {
    let score = ctx.state.get::<Score>();
    let winner = score.winner().unwrap_or(Side::Right);
    let (verdict, color) = match paddle::name(ctx, winner) {
        "YOU" => ("YOU WIN".into(), winner.color()),
        name => (format!("{name} WINS"), winner.color()),
    };
    let points = format!("{} – {}", score.of(Side::Left), score.of(Side::Right));
    let rally = format!("Longest rally: {}", score.longest_rally);
    panel(ctx, 0.25, color);
    label(ctx, verdict, -95.0, 76.0, color);
    label(ctx, points, -22.0, 44.0, look::BRIGHT);
    label(ctx, rally, 20.0, 17.0, look::MUTED);
    prompt(ctx, "Space or click to play again", "Esc for the title");
}

/// Dims the whole window and lays a card over the court. The ball shows through it.
fn panel(ctx: &mut Context, dimming: f32, border: Color) {
    let (draw, layer) = (&mut ctx.draw, look::MENU_LAYER);
    let everything = draw.visible();
    draw.rect(everything, look::NIGHT.alpha(dimming))
        .layer(layer);
    let card = Rect::centered(Vec2::ZERO, vec2(540.0, 330.0));
    draw.rect(card, look::NIGHT.alpha(0.72))
        .radius(22.0)
        .layer(layer);
    draw.rect(card, border)
        .radius(22.0)
        .outline(2.0)
        .layer(layer);
}

fn prompt(ctx: &mut Context, action: &str, hint: &str) {
    // Real time, since game time stands still in the pause.
    let pulse = 0.8 + 0.2 * math::cos(4.0 * ctx.time.elapsed()) as f32;
    label(ctx, action, 75.0, 26.0, look::BRIGHT.alpha(pulse));
    label(ctx, hint, 125.0, 15.0, look::MUTED);
}

fn label(ctx: &mut Context, text: impl std::fmt::Display, y: f32, size: f32, color: Color) {
    ctx.draw
        .text(text, vec2(0.0, y))
        .size(size)
        .centered()
        .color(color)
        .layer(look::MENU_LAYER);
}
