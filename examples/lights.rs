//! Each kind of light, with shadows and a normal map. The torch follows the cursor.

use njin::prelude::*;

#[derive(Component)]
struct Torch;

/// Paving stones that bulge.
fn floor(ctx: &mut Context) -> Result<Texture> {
    let stone = Image::filled(32, 32, Color::hex(0xa8a39a));
    let graphics = &ctx.assets.graphics;
    let texture = graphics.add_texture(stone, TextureOptions::new().repeat(true))?;
    let slope = |at: u32| 0.5 + 0.35 * math::powi((at as f32 - 15.5) / 15.5, 7);
    let normals = Image::from_fn(32, 32, |x, y| Color::rgb(slope(x), 1.0 - slope(y), 1.0));
    graphics.set_normal_map(texture, Some(normals))?;
    Ok(texture)
}

fn start(ctx: &mut Context) -> Result {
    ctx.state.insert(Ambient::new(Color::hex(0x14182c)));
    let floor = Sprite::new(floor(ctx)?).source(Rect::new(0.0, 0.0, 800.0, 600.0));
    ctx.world.spawn((Transform::at(400.0, 300.0), floor));
    for index in 0..12 {
        let (angle, size) = (index as f32 * 0.524, vec2(20.0, 36.0));
        let at = Transform::from(vec2(400.0, 300.0) + Vec2::from_angle(angle) * 150.0);
        let pillar = Sprite::solid(size, Color::hex(0xd8c8b0));
        ctx.world
            .spawn((at.rotation(angle), pillar, Occluder::rect(size)));
    }

    let torch = Light::point(320.0)
        .color(Color::hex(0xffa850))
        .softness(8.0);
    ctx.world.spawn((Transform::at(380.0, 320.0), torch, Torch));
    let moon = Light::directional(50.0)
        .color(Color::hex(0x182040))
        .softness(4.0);
    ctx.world.spawn((Transform::IDENTITY.rotation(0.9), moon));
    let banded = Light::point(110.0).color(Color::GREEN.alpha(0.6)).bands(4);
    ctx.world.spawn((Transform::at(690.0, 490.0), banded));
    let pane = |x: u32, y: u32| {
        Color::hsv(
            (x / 8 + y / 8) as f32 / 5.0,
            0.6,
            f32::from((x % 8).min(y % 8) > 0),
        )
    };
    let window = ctx.assets.add_texture(Image::from_fn(17, 25, pane))?;
    ctx.world.spawn((
        Transform::at(690.0, 120.0).rotation(0.4),
        Light::textured(window, 80.0),
    ));

    let lamp = Sprite::solid(vec2(16.0, 10.0), Color::CYAN).emissive(true);
    let beam = Light::spot(700.0, 0.5).color(Color::CYAN.alpha(0.7));
    let beam = ctx
        .world
        .spawn((Transform::at(40.0, 560.0).rotation(-0.9), lamp, beam));
    let sweep = ctx.state.get_mut::<Tweens>().rotate_to(beam, -0.2, 3.0);
    sweep.ease(Ease::SineInOut).yoyo().forever();
    Ok(())
}

fn carry_torch(ctx: &mut Context) {
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Torch>>() {
        at.position = ctx.input.cursor().unwrap_or(at.position);
    }
}

fn report(ctx: &mut Context) {
    let level = ctx.light_at(vec2(400.0, 60.0));
    ctx.draw
        .circle(vec2(400.0, 60.0), 6.0, Color::WHITE)
        .outline(1.0);
    ctx.draw.text(
        format_args!("The light here is {level:.2}"),
        vec2(412.0, 49.0),
    );
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::Update, carry_torch);
    systems.add(Phase::PostRender, report);
}

fn main() -> Result {
    let config = Config::new("lights").design_size(800, 600);
    njin::create(config)
        .register(Module::new("lights", setup))
        .run()
}
