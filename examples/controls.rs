//! Actions for several players, rumble, rebinding, touch and a text field.
//!
//! Player 1 has WASD and Space, player 2 the arrows and right Shift, and each pad is a player too.
//! F1 rebinds player 1's jump, and Tab enters and leaves the text field.

use njin::input::{MAX_PLAYERS, PadButton, Rumble, Stick};
use njin::prelude::*;

const FIELD: Rect = Rect::new(20.0, 84.0, 600.0, 32.0);

#[derive(Component)]
struct Player(usize);

#[derive(Default)]
struct Field {
    text: String,
    focused: bool,
}

fn start(ctx: &mut Context) {
    let jump = ctx
        .input
        .add_action("jump")
        .bind(Key::Space)
        .bind(PadButton::South);
    jump.for_player(2).bind(Key::RightShift);
    let walk = ctx.input.add_axis2("move").wasd().dpad().stick(Stick::Left);
    walk.for_player(2).arrows();

    ctx.state.insert(Field::default());
    for number in 1..=MAX_PLAYERS {
        ctx.world
            .spawn((Player(number), Transform::at(70.0 * number as f32, 260.0)));
    }
}

/// Runs before the game reads its input, so that typing "wasd" moves nobody.
fn menu(ctx: &mut Context, field: &mut Field) {
    field.focused ^= ctx.input.just_pressed(Key::Tab);
    if field.focused {
        field.text.push_str(ctx.input.text());
        if ctx.input.just_pressed(Key::Backspace) {
            field.text.pop();
        }
        ctx.input.request_ime(FIELD);
        ctx.input.claim_keyboard();
    }
    if ctx.input.just_pressed(Key::F1) {
        ctx.input.start_rebinding(1, "jump");
    }
}

fn play(ctx: &mut Context) {
    for (Player(number), mut transform) in ctx.world.query::<(&Player, &mut Transform)>() {
        let input = ctx.input.player(*number);
        transform.position += input.axis2("move") * 200.0 * ctx.time.delta();
        transform.scale = transform.scale.lerp(Vec2::ONE, 0.1);
        if input.just_pressed("jump") {
            transform.scale = Vec2::splat(2.0);
            ctx.input.rumble(*number, Rumble::new(0.6, 0.15));
        }
    }
}

fn draw(ctx: &mut Context, field: &mut Field) {
    let gold = Color::rgb8(240, 190, 70);
    for (Player(number), transform) in ctx.world.query::<(&Player, &Transform)>() {
        if *number <= 2 || ctx.input.player(*number).has_pad() {
            let at = transform.position;
            ctx.draw
                .circle(at, 20.0 * transform.scale.x, Color::rgb8(60, 110, 200));
            ctx.draw.text(number, at).centered();
        }
    }
    for touch in ctx.input.touches() {
        ctx.draw.circle(touch.position, 40.0, gold).outline(3.0);
    }

    ctx.draw.text(
        "WASD, arrows or a stick moves. Tab: text field. F1: rebind.",
        vec2(20.0, 20.0),
    );
    let mut line = ctx.draw.text("Player 1 jumps with:", vec2(20.0, 48.0));
    if ctx.input.rebinding().is_some() {
        line = line.span(" press a button, or Escape", gold);
    } else {
        for button in ctx.input.bindings(1, "jump") {
            line = line.span(format_args!(" {button}"), gold);
        }
    }
    drop(line);

    ctx.draw
        .rect(FIELD, if field.focused { gold } else { Color::WHITE })
        .outline(1.0);
    let composing = ctx.input.unmasked().composing_text();
    ctx.draw
        .text(&field.text, FIELD.min() + 6.0)
        .span(composing, gold);
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::PreUpdate, with_state(menu));
    systems.add(Phase::FixedUpdate, play);
    systems.add(Phase::PostRender, with_state(draw));
}

fn main() -> Result {
    njin::create(Config::new("controls").size(640, 400))
        .register(Module::new("controls", setup))
        .run()
}
