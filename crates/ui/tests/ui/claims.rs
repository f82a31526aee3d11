use crate::support::*;
use njin_app::{Config, Context};
use njin_core::{Vec2, vec2};
use njin_input::{Key, MouseButton, PadButton, Stick, TouchPhase};
use njin_schedule::Phase;
use njin_ui::{Anchor, Panel, Widgets};

/// Counts the ticks that saw "fire".
fn shooter(panel: Panel<'static>, contents: fn(&mut Widgets, &mut Context)) -> Player {
    Player::of(app(move |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.input
                .add_action("fire")
                .bind(MouseButton::Left)
                .bind(Key::Space)
                .bind(Key::X);
        });
        systems.add(Phase::FixedUpdate, |ctx: &mut Context| {
            *ctx.state.get_or_default::<u32>() += u32::from(ctx.input.just_pressed("fire"));
        });
        systems.add(Phase::PostRender, move |ctx: &mut Context| {
            panel.show(ctx, contents)
        });
    }))
}

#[test]
fn what_a_menu_takes_does_not_reach_the_game_and_the_rest_does() {
    let mut player = shooter(Panel::menu(), |ui, ctx| buttons(ui, ctx, &["a"]));
    player.click("a");
    player.tap(Key::Space);
    assert_eq!((player.log().len(), *player.state::<u32>()), (2, 0));
    player.click_at(vec2(2.0, 2.0));
    player.tap(Key::X);
    assert_eq!((player.log().len(), *player.state::<u32>()), (2, 2));
    player.hold(Key::Escape);
    assert!(player.0.context().input.just_pressed(Key::Escape));
}

#[test]
fn a_hud_of_labels_takes_nothing() {
    let mut player = shooter(Panel::hud(Anchor::Top).framed(true), |ui, _| {
        _ = ui.label("Score")
    });
    player.click("Score");
    player.tap(Key::Space);
    assert_eq!(*player.state::<u32>(), 2);
}

#[test]
fn a_button_in_a_hud_takes_clicks_but_no_keys() {
    let mut player = shooter(Panel::hud(Anchor::Top), |ui, ctx| buttons(ui, ctx, &["a"]));
    player.click("a");
    player.tap(Key::Space);
    assert_eq!((player.log().len(), *player.state::<u32>()), (1, 1));
}

#[test]
fn a_popup_takes_everything() {
    let mut player = shooter(Panel::popup(), |ui, _| _ = ui.label("Wait"));
    player.click_at(vec2(2.0, 2.0));
    player.tap(Key::X);
    player.0.move_stick(1, Stick::Right, vec2(0.3, 0.0));
    player.0.touch(1, TouchPhase::Started, vec2(2.0, 2.0));
    player.step();
    assert_eq!(*player.state::<u32>(), 0);
    let input = &player.0.context().input;
    assert_eq!(
        (input.stick(Stick::Right), input.touches().count()),
        (Vec2::ZERO, 0)
    );
}

#[test]
fn a_covered_menu_is_inert_and_the_opening_press_activates_nothing() {
    let title = |ctx: &mut Context| {
        Panel::menu().anchor(Anchor::Left).show(ctx, |ui, ctx| {
            buttons(ui, ctx, &["Play"]);
            if ui.button("More") {
                ctx.scenes.push("more");
            }
        });
    };
    let more = |ctx: &mut Context| {
        Panel::menu().anchor(Anchor::Right).show(ctx, |ui, ctx| {
            buttons(ui, ctx, &["Inner"]);
            if ui.back() {
                ctx.scenes.pop();
            }
        });
    };
    let config = Config::new("ui").start_scene("title");
    let mut player = Player::of(app_with(config, move |systems| {
        systems.add(Phase::PostRender, more).in_scene("more");
        systems.add(Phase::PostRender, title).in_scene("title");
    }));
    player.tap(Key::Down);
    player.hold(PadButton::South);
    player.0.steps(3).unwrap();
    player.click("Play");
    assert!(player.log().is_empty());
    player.tap(Key::Enter);
    player.tap(Key::Escape);
    assert_eq!(player.log(), ["Inner"]);
    assert_eq!(player.focused(), "More");
}

#[test]
fn a_menu_shown_in_the_frame_of_a_press_ignores_it() {
    let mut player = Player::showing(|ctx| {
        *ctx.state.get_or_default::<bool>() |= ctx.input.just_pressed(Key::Enter);
        if *ctx.state.get::<bool>() {
            Panel::menu().show(ctx, |ui, ctx| buttons(ui, ctx, &["a"]));
        }
    });
    player.tap(Key::Enter);
    assert_eq!(player.focused(), "a");
    assert!(player.log().is_empty());
}

#[test]
fn a_menu_of_disabled_controls_still_takes_its_keys() {
    let mut player = shooter(Panel::menu(), |ui, ctx| buttons(ui, ctx, &["-a"]));
    for key in [Key::Space, Key::Enter, Key::W] {
        player.hold(key);
        assert!(!player.0.context().input.is_down(key), "{key:?}");
    }
}
