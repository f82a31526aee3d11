//! The `Text` component, and the buttons that markup shows.

use crate::support::*;
use njin::prelude::*;

fn block() -> Text {
    Text::new("I").size(40.0).bold(true).color(Color::RED)
}

#[test]
fn it_is_turned_scaled_and_hidden_with_its_parent() -> Result {
    let mut game = empty(config().size(128, 128));
    let world = &mut game.context().world;
    let card = world.spawn(Transform::at(64.0, 64.0));
    world.spawn((Transform::at(20.0, 0.0), block(), ChildOf(card)));
    game.step()?;
    let [left, _, width, height] = bounds(&mut game, RED).ok_or("no text")?;
    assert!((left + width / 2).abs_diff(84) <= 1 && height > 2 * width);

    let turned = Transform::at(64.0, 64.0).rotation(std::f32::consts::FRAC_PI_2);
    game.context()
        .world
        .insert(card, turned.scale(vec2(2.0, 2.0)));
    game.step()?;
    let [_, top, across, down] = bounds(&mut game, RED).ok_or("no text")?;
    assert!((top + down / 2).abs_diff(104) <= 1 && across.abs_diff(2 * height) <= 4);

    game.context().world.insert(card, Hidden);
    game.step()?;
    assert_eq!(bounds(&mut game, RED), None);
    Ok(())
}

#[test]
fn it_sorts_among_sprites() -> Result {
    for (y_sort, text_y, text_is_newer, shows) in [
        (false, 24.0, true, true),
        (false, 24.0, false, false),
        (true, 25.0, false, true),
        (true, 23.0, true, false),
    ] {
        let mut game = empty(config());
        let ctx = game.context();
        ctx.draw.set_y_sort(0, y_sort);
        for is_text in [!text_is_newer, text_is_newer] {
            match is_text {
                true => ctx.world.spawn((Transform::at(32.0, text_y), block())),
                false => ctx
                    .world
                    .spawn((Transform::at(32.0, 24.0), square(64.0, BLUE))),
            };
        }
        game.step()?;
        assert_eq!(
            bounds(&mut game, RED).is_some(),
            shows,
            "{y_sort} {text_is_newer}"
        );
    }
    Ok(())
}

#[test]
fn a_typewriter_takes_game_time() -> Result {
    let mut game = empty(config());
    let entity = game
        .context()
        .world
        .spawn(Text::markup("<b>abc</b>").typewriter(6.0));
    for (frames, is_whole) in [(28, false), (4, true)] {
        game.steps(frames)?;
        let ctx = game.context();
        let text = ctx.world.get::<Text>(entity).ok_or("no text")?;
        assert_eq!(text.is_revealed(&mut ctx.draw, &ctx.locale), is_whole);
    }
    Ok(())
}

#[test]
fn a_button_follows_the_device_in_use() -> Result {
    let mut game = empty(config());
    game.context()
        .input
        .add_action("jump")
        .bind(Key::Space)
        .bind(PadButton::South);
    let shown = |game: &mut Headless| {
        game.step().unwrap();
        game.context()
            .draw
            .markup("<button=jump>", Vec2::ZERO)
            .plain()
    };
    assert_eq!(shown(&mut game), "Space");
    game.connect_pad(1);
    game.press_pad(1, PadButton::North);
    assert_eq!(shown(&mut game), "A");
    game.press(Key::Q);
    assert_eq!(shown(&mut game), "Space");
    Ok(())
}
