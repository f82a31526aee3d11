//! Move with the arrows, WASD or a gamepad.

use njin::prelude::*;

/// `design_size` in njin.toml.
const SCREEN: Vec2 = vec2(1280.0, 720.0);
/// In pixels a second.
const SPEED: f32 = 360.0;

#[derive(Component)]
struct Player;

fn start(ctx: &mut Context) -> Result {
    let movement = ctx.input.add_axis2("move");
    movement.wasd().arrows().stick(Stick::Left);
    let picture = ctx.assets.texture("player.png")?;
    ctx.world.spawn((
        Player,
        Sprite::new(picture),
        Transform::from(SCREEN / 2.0),
        Interpolated::new(),
    ));
    Ok(())
}

fn walk(ctx: &mut Context) {
    let step = ctx.input.axis2("move") * SPEED * ctx.time.delta();
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Player>>() {
        at.position = (at.position + step).clamp(Vec2::ZERO, SCREEN);
    }
}

fn hud(ctx: &mut Context) {
    ctx.draw
        .text("Move with the arrows", vec2(24.0, SCREEN.y - 56.0))
        .size(28.0);
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::FixedUpdate, walk);
    systems.add(Phase::PostRender, hud);
}

fn game() -> Result<App> {
    let config = Config::from_toml(include_str!("../njin.toml"))?;
    Ok(njin::create(config).register(Module::new("game", setup)))
}

fn main() -> Result {
    game()?.run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_walks_right_and_stops_at_the_edge() -> Result {
        let mut game = game()?.headless()?;
        game.press(Key::Right);
        game.steps(180)?; // three seconds
        let world = &mut game.context().world;
        let player = world.query_filtered::<&Transform, With<Player>>();
        assert_eq!(player.single()?.position, vec2(SCREEN.x, SCREEN.y / 2.0));
        Ok(())
    }
}
