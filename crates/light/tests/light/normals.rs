use super::*;
use njin_render::{Backend, Filter};
use std::f32::consts::FRAC_PI_2;

const RIGHT: Color = Color::rgb8(218, 128, 218);
const UP: Color = Color::rgb8(128, 218, 218);

/// Two frames of 8 pixels: the first faces right, and the second up.
fn sheet(game: &mut Headless, options: TextureOptions) -> Texture {
    let graphics = &game.context().assets.graphics;
    let grey = Image::filled(16, 8, Color::rgb8(100, 100, 100));
    let texture = graphics.add_texture(grey, options).unwrap();
    let normals = Image::from_fn(16, 8, |x, _| if x < 8 { RIGHT } else { UP });
    graphics.set_normal_map(texture, Some(normals)).unwrap();
    texture
}

fn frame(sheet: Texture, index: u8) -> Sprite {
    Sprite::new(sheet).source(Rect::new(8.0 * f32::from(index), 0.0, 8.0, 8.0))
}

/// Red light skims the picture from the right, and green from above.
fn skimmed(config: Config) -> Headless {
    let mut game = dark(config);
    for (rotation, color) in [(2.0 * FRAC_PI_2, Color::RED), (FRAC_PI_2, Color::GREEN)] {
        let light = Light::directional(100.0).color(color).height(0.0);
        (game.context().world).spawn((Transform::IDENTITY.rotation(rotation), light));
    }
    game
}

/// What a surface looks like that is tilted by 45 degrees in this direction of the world.
fn facing(direction: Vec2) -> [u8; 3] {
    let shade = |toward: Vec2| (100.0 + 70.9 * direction.dot(toward)).round() as u8;
    [shade(Vec2::X), shade(Vec2::NEG_Y), 0]
}

#[test]
fn normals_follow_frames_flips_turns_batches_and_the_camera() {
    let smooth = TextureOptions::new().filter(Filter::Linear);
    let cases = [
        (Backend::Native, TextureOptions::new()),
        (Backend::Native, smooth.repeat(true)),
        (Backend::Gl, smooth),
    ];
    for (backend, options) in cases {
        let mut game = skimmed(config().backend(backend));
        let sheet = sheet(&mut game, options);
        let (right, up, plain) = (frame(sheet, 0), frame(sheet, 1), Transform::IDENTITY);
        let sprites = [
            (right, plain, Vec2::X),
            (up, plain, Vec2::NEG_Y),
            (right.flip_x(true), plain, Vec2::NEG_X),
            (up.flip_y(true), plain, Vec2::Y),
            (right, plain.scale(vec2(-1.0, 1.5)), Vec2::NEG_X),
            (up, plain.rotation(FRAC_PI_2), Vec2::X),
            (
                right.flip_x(true),
                plain.rotation(0.6),
                -Vec2::from_angle(0.6),
            ),
        ];
        let place = |index: usize| {
            vec2(
                12.0 + 13.0 * (index % 4) as f32,
                20.0 + 20.0 * (index / 4) as f32,
            )
        };
        for (index, (sprite, at, _)) in sprites.into_iter().enumerate() {
            let position = place(index);
            (game.context().world).spawn((Transform { position, ..at }, sprite));
        }
        let camera = spawn(&mut game, (32.0, 32.0), Camera::default());
        for turn in [0.0, 2.0] {
            (game.context().world).insert(camera, Transform::at(32.0, 32.0).rotation(turn));
            game.step().unwrap();
            let ctx = game.context();
            // As the tiles of a map are drawn.
            let batch = ctx.assets.graphics.add_batch([(plain, right.flip_x(true))]);
            let at = Transform::from(place(7)).rotation(FRAC_PI_2);
            ctx.draw.batch(batch, at).space(njin_render::Space::World);
            let directions = sprites.iter().map(|it| it.2).chain([Vec2::NEG_Y]);
            let pixel = |index| ctx.draw.world_to_screen(place(index)).as_uvec2().into();
            let expected = directions
                .enumerate()
                .map(|(index, it)| (pixel(index), facing(it)));
            let expected: Vec<_> = expected.collect();
            assert_shows(&game.screenshot().unwrap(), &expected);
        }
    }
}

#[test]
fn a_picture_without_a_normal_map_is_flat_on_top_of_one_and_in_its_old_place() {
    let mut game = skimmed(config());
    let [kept, removed] = [(); 2].map(|()| sheet(&mut game, TextureOptions::new()));
    spawn(&mut game, (32.0, 32.0), frame(kept, 0));
    let cover = Sprite::solid(vec2(4.0, 8.0), Color::rgb8(100, 100, 100));
    spawn(&mut game, (30.0, 32.0), cover);
    let flat = facing(Vec2::ZERO);
    assert_shows(
        &look(&mut game),
        &[((30, 32), flat), ((34, 32), facing(Vec2::X))],
    );

    let graphics = game.context().assets.graphics.clone();
    graphics.remove_texture(removed);
    game.step().unwrap();
    let grey = Image::filled(16, 8, Color::rgb8(100, 100, 100));
    let new = graphics.add_texture(grey, TextureOptions::new()).unwrap();
    spawn(&mut game, (32.0, 8.0), frame(new, 0));
    assert_shows(&look(&mut game), &[((32, 8), flat)]);

    let error = graphics.set_normal_map(new, Some(Image::filled(8, 8, UP)));
    assert!(error.unwrap_err().to_string().contains("size"));
    graphics.set_normal_map(kept, None).unwrap();
    assert_shows(&look(&mut game), &[((34, 32), flat)]);
}
