//! What each scene spawns, and how it moves.

use crate::scene::{self, HEIGHT, SIZE, Scene, WIDTH};
use njin::prelude::*;

/// The peers draw the first two.
pub(crate) const NAMES: [&str; 6] = [
    "bunnies", "mixed", "scenery", "animated", "family", "specks",
];
const VIEW: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
/// Of `scenery`: how many still sprites a view holds, how many move, and the camera's pixels a frame.
const STILL_IN_VIEW: usize = 5000;
const MOVING: usize = 1000;
const PAN: f32 = 8.0;

#[derive(Component)]
struct Velocity([f32; 2]);

/// Where a sprite is in the view.
#[derive(Component)]
struct InView([f32; 2]);

pub(crate) fn setup(systems: &mut Systems, scene: Scene) {
    systems.add(Phase::Startup, move |ctx| spawn(ctx, scene));
    if scene.name == "scenery" {
        systems.add(Phase::Update, move |ctx| pan(ctx, world_size(scene)));
    } else {
        systems.add(Phase::Update, bounce);
    }
}

fn spawn(ctx: &mut Context, scene: Scene) -> Result {
    let mut sprites = Vec::new();
    for number in 0..scene.textures() {
        let image = Image::from_rgba(SIZE, SIZE, &scene::pixels(number))?;
        sprites.push(Sprite::new(ctx.assets.add_texture(image)?).origin(Vec2::ZERO));
    }
    ctx.draw.set_y_sort(0, scene.mixed);
    // Specks cover no pixel, so a software rasteriser keeps nothing of them in memory.
    let scale = Vec2::splat(if scene.name == "specks" { 0.0 } else { 1.0 });
    let bunnies = |count| {
        let all = Scene {
            sprites: count,
            ..scene
        }
        .spawn()
        .into_iter();
        all.map(|it| {
            let at = Transform::from(Vec2::from(it.position)).scale(scale);
            (at, sprites[it.texture as usize], Velocity(it.velocity))
        })
    };
    match scene.name {
        "scenery" => {
            let (size, mut rng) = (world_size(scene), Rng::new(1));
            let mut place = || Transform::from(vec2(rng.f32(), rng.f32()) * size);
            (ctx.world).spawn_batch((0..scene.sprites).map(|_| (place(), sprites[0])));
            (ctx.world).spawn_batch(bunnies(MOVING).map(|it| (InView(it.0.position.into()), it)));
            ctx.world.spawn(Camera::default());
        }
        "animated" => {
            let strip: Vec<_> = (0..4).flat_map(scene::pixels).collect();
            let strip = (ctx.assets).add_texture(Image::from_rgba(SIZE, 4 * SIZE, &strip)?)?;
            let sheet = ctx.assets.grid_sheet(strip, SheetGrid::new(SIZE, SIZE))?;
            // Around ten frames a second, each at its own pace.
            ctx.world.spawn_batch(bunnies(scene.sprites).map(|bunny| {
                let mut animator = Animator::new(&sheet);
                animator.set_speed(ctx.rng.range(0.5..1.5));
                (bunny, animator)
            }));
        }
        "family" => {
            for parent in bunnies(scene.sprites / 5) {
                let parent = ChildOf(ctx.world.spawn(parent));
                for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    (ctx.world).spawn((Transform::from(way * 6.0), sprites[0], parent.clone()));
                }
            }
        }
        _ => _ = ctx.world.spawn_batch(bunnies(scene.sprites)),
    }
    Ok(())
}

fn bounce(ctx: &mut Context) {
    (ctx.world).par_for_each::<(&mut Transform, &mut Velocity)>(|(mut at, mut velocity)| {
        scene::step(at.position.as_mut(), &mut velocity.0);
    });
}

fn world_size(scene: Scene) -> Vec2 {
    VIEW * (scene.sprites as f32 / STILL_IN_VIEW as f32)
        .sqrt()
        .max(1.0)
}

/// Takes the camera round the widest circle that keeps its view in the world.
fn pan(ctx: &mut Context, world_size: Vec2) {
    let radius = (world_size - VIEW).y / 2.0;
    let angle = ctx.time.frame() as f32 * PAN / radius.max(1.0);
    let centre = world_size / 2.0 + Vec2::from_angle(angle) * radius;
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Camera>>() {
        at.position = centre;
    }
    let moving = (ctx.world).query::<(&mut Transform, &mut InView, &mut Velocity)>();
    for (mut at, mut in_view, mut velocity) in moving {
        scene::step(&mut in_view.0, &mut velocity.0);
        at.position = centre - VIEW / 2.0 + Vec2::from(in_view.0);
    }
}
