use crate::support::*;
use njin_app::{Config, Context, Systems};
use njin_core::{Rect, Vec2, vec2};
use njin_input::TouchPhase::{self, Cancelled, Ended, Moved, Started};
use njin_input::{Key, MouseButton, PadButton, Stick};
use njin_schedule::Phase;
use njin_ui::{Anchor, Panel, TouchControl, TouchControls};

/// Logs each edge that a tick sees, as `+a` or `-a`.
fn log_edges(ctx: &mut Context) {
    let Log(log) = ctx.state.get_or_default();
    for action in ["a", "b"] {
        log.extend(ctx.input.just_pressed(action).then(|| format!("+{action}")));
        log.extend(
            ctx.input
                .just_released(action)
                .then(|| format!("-{action}")),
        );
    }
}

/// On a phone held sideways, before its first touch.
fn untouched(config: Config, steering: TouchControl, setup: fn(&mut Systems)) -> Player {
    let controls = [
        steering,
        TouchControl::button("a"),
        TouchControl::button("b"),
    ];
    let controls = TouchControls::new(controls)
        .in_scene("play")
        .in_scene("next");
    let app = app_with(config.start_scene("play"), move |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.input.add_axis2("move");
            ctx.input.add_action("a");
            ctx.input.add_action("b");
        });
        let edges = systems.add(Phase::FixedUpdate, log_edges);
        edges.in_scene("play").in_scene("next").in_scene("pause");
        setup(systems);
    });
    let mut player = Player::of(app.register(controls.module()));
    player.0.resize(2532, 1170);
    player.0.set_scale_factor(3.0);
    player.step();
    player
}

fn phone(steering: TouchControl, setup: fn(&mut Systems)) -> Player {
    let mut player = untouched(Config::new("ui").virtual_size(480, 270), steering, setup);
    player.touch_screen();
    player
}

fn with_stick() -> Player {
    phone(TouchControl::stick("move"), |_| ())
}

impl Player {
    fn touch_screen(&mut self) {
        self.0.touch(9, Started, vec2(200.0, 50.0));
        self.finger(9, Ended, vec2(200.0, 50.0));
    }

    fn finger(&mut self, id: u64, phase: TouchPhase, at: Vec2) {
        self.0.touch(id, phase, at);
        self.step();
    }

    fn control(&mut self, name: &str) -> Option<Rect> {
        self.0.context().state.get::<TouchControls>().find(name)
    }

    fn middle(&mut self, name: &str) -> Vec2 {
        self.control(name).unwrap().center()
    }

    fn steering(&mut self) -> Vec2 {
        (self.0.context().input.axis2("move") * 100.0).round() / 100.0
    }

    fn holds(&mut self, action: &str) -> bool {
        self.0.context().input.is_down(action)
    }

    /// One thumb steers right, and the other holds `a`.
    fn hold_both(&mut self) -> [Vec2; 2] {
        let places = [self.middle("move") + vec2(60.0, 0.0), self.middle("a")];
        self.0.touch(1, Started, places[0]);
        self.finger(2, Started, places[1]);
        assert_eq!((self.steering(), self.holds("a")), (Vec2::X, true));
        places
    }

    #[track_caller]
    fn assert_released(&mut self) {
        assert_eq!((self.steering(), self.holds("a")), (Vec2::ZERO, false));
    }
}

#[test]
fn they_show_from_the_first_touch_which_presses_nothing() {
    let a = with_stick().middle("a");
    let mut player = untouched(Config::new("ui"), TouchControl::stick("move"), |_| ());
    assert_eq!(player.control("a"), None);
    let empty = player.0.screenshot().unwrap();
    player.finger(1, Started, a);
    assert!(player.control("a").is_some() && !player.holds("a"));
    assert_eq!(player.0.context().input.touches().count(), 1);
    let (shown, ring) = (
        player.0.screenshot().unwrap(),
        ((a - vec2(37.0, 0.0)) * 3.0).as_uvec2(),
    );
    assert_ne!(shown.pixel(ring.x, ring.y), empty.pixel(ring.x, ring.y));
}

#[test]
fn a_key_or_a_pad_hides_and_releases_them_but_a_click_or_a_drifting_stick_does_not() {
    let devices: [fn(&mut Player); 3] = [
        |player| player.0.press(Key::Q),
        |player| player.0.press(PadButton::North),
        |player| player.0.move_stick(2, Stick::Right, Vec2::X),
    ];
    for use_device in devices {
        let mut player = with_stick();
        player.hold_both();
        player.0.move_stick(1, Stick::Left, vec2(0.2, 0.0));
        player.tap(MouseButton::Left);
        assert!(player.holds("a"));
        use_device(&mut player);
        player.step();
        player.assert_released();
        assert_eq!(player.control("a"), None);
        player.touch_screen();
        assert!(player.control("a").is_some());
    }
}

#[test]
fn a_stick_is_analog_and_keeps_its_finger_over_a_button() {
    let mut player = with_stick();
    let (middle, a) = (player.middle("move"), player.middle("a"));
    player.finger(1, Started, middle + 2.0);
    assert_eq!(player.steering(), Vec2::ZERO);
    player.finger(1, Moved, middle - vec2(0.0, 25.76));
    assert_eq!(player.steering(), vec2(0.0, -0.5));
    player.finger(1, Moved, vec2(a.x, middle.y));
    assert_eq!((player.steering(), player.holds("a")), (Vec2::X, false));
}

#[test]
fn a_dpad_has_eight_directions() {
    let mut player = phone(TouchControl::dpad("move"), |_| ());
    let middle = player.middle("move");
    player.finger(1, Started, middle);
    for (offset, expected) in [
        (vec2(2.0, 2.0), Vec2::ZERO),
        (vec2(20.0, 9.0), Vec2::X),
        (vec2(-30.0, 30.0), vec2(-0.71, 0.71)),
        (vec2(0.0, -200.0), Vec2::NEG_Y),
    ] {
        player.finger(1, Moved, middle + offset);
        assert_eq!(player.steering(), expected, "{offset}");
    }
}

#[test]
fn a_finger_slides_from_button_to_button_and_off() {
    let mut player = phone(TouchControl::left_right("move_left", "move_right"), |_| ());
    let [left, right, a, b] = ["move_left", "move_right", "a", "b"].map(|it| player.middle(it));
    player.0.touch(1, Started, left);
    player.finger(2, Started, a);
    assert_eq!(player.steering(), Vec2::NEG_X);
    player.0.touch(1, Moved, right);
    player.finger(2, Moved, b);
    assert_eq!(player.steering(), Vec2::X);
    player.finger(2, Moved, b - vec2(0.0, 100.0));
    player.finger(2, Moved, a);
    assert_eq!(player.log(), ["+a", "-a", "+b", "-b", "+a"]);
}

#[test]
fn one_tick_sees_a_tap_that_is_shorter_than_a_frame_without_ticks() {
    let mut player = with_stick();
    let a = player.middle("a");
    player.0.touch(1, Started, a);
    player.0.touch(1, Ended, a);
    player.0.step_by(std::time::Duration::ZERO).unwrap();
    assert!(player.0.context().input.just_pressed("a") && player.log().is_empty());
    player.0.steps(3).unwrap();
    assert_eq!(player.log(), ["+a", "-a"]);
}

#[test]
fn a_finger_that_lifts_and_lands_in_one_frame_presses_again() {
    let mut player = with_stick();
    let a = player.middle("a");
    player.finger(1, Started, a);
    player.0.touch(1, Ended, a);
    player.finger(1, Started, a);
    assert!(player.0.context().input.just_pressed("a") && player.holds("a"));
}

#[test]
fn two_taps_with_one_id_in_one_frame_reach_both_buttons() {
    let mut player = with_stick();
    let (a, b) = (player.middle("a"), player.middle("b"));
    player.0.touch(1, Started, a);
    player.0.touch(1, Ended, a);
    player.finger(1, Started, b);
    assert_eq!(player.log(), ["+a", "-a", "+b"]);
}

#[test]
fn a_button_is_down_until_its_last_finger_lifts() {
    let mut player = with_stick();
    let a = player.middle("a");
    for (id, phase) in [(1, Started), (2, Started), (1, Ended)] {
        player.finger(id, phase, a);
    }
    assert_eq!(player.log(), ["+a"]);
}

#[test]
fn a_finger_on_a_control_reaches_neither_the_game_nor_a_panel_under_it() {
    let mut player = phone(
        TouchControl::stick("move").anchor(Anchor::Center),
        |systems| {
            systems.add(Phase::PostRender, |ctx: &mut Context| {
                Panel::hud(Anchor::Center).show(ctx, |ui, ctx| buttons(ui, ctx, &["under"]));
            });
        },
    );
    let middle = player.middle("move");
    for phase in [Started, Ended] {
        player.finger(1, phase, middle);
        let input = &player.0.context().input;
        assert_eq!((input.touches().count(), input.cursor()), (0, None));
    }
    assert!(player.log().is_empty());

    player
        .0
        .context()
        .state
        .get_mut::<TouchControls>()
        .set_controls([]);
    player.finger(1, Started, middle);
    player.finger(1, Ended, middle);
    assert_eq!(player.log(), ["under"]);
}

#[test]
fn a_cancelled_touch_a_lost_focus_and_new_controls_release_them() {
    let mishaps: [fn(&mut Player); 3] = [
        |player| (1..=2).for_each(|id| player.0.touch(id, Cancelled, Vec2::ZERO)),
        |player| player.0.set_focused(false),
        |player| {
            let controls = player.0.context().state.get_mut::<TouchControls>();
            controls.set_controls([TouchControl::button("b")]);
        },
    ];
    for mishap in mishaps {
        let mut player = with_stick();
        player.hold_both();
        mishap(&mut player);
        player.step();
        player.assert_released();
        assert_eq!(player.log(), ["+a", "-a"]);
    }
}

#[test]
fn a_scene_change_releases_them_and_only_steering_resumes_with_a_movement() {
    let mut player = with_stick();
    let [stick, a] = player.hold_both();
    player.0.context().scenes.push("pause");
    player.finger(1, Moved, stick + Vec2::X);
    player.assert_released();
    assert_eq!(player.control("a"), None);
    player.0.context().scenes.pop();
    player.0.steps(2).unwrap();
    player.assert_released();

    player.0.touch(1, Moved, stick);
    player.finger(2, Moved, a + 1.0);
    assert_eq!((player.steering(), player.holds("a")), (Vec2::X, false));
    player.0.context().scenes.set("next");
    player.step();
    player.assert_released();
}

#[test]
fn a_popup_hides_and_releases_them() {
    let mut player = phone(TouchControl::stick("move"), |systems| {
        let popup = |ctx: &mut Context| Panel::popup().show(ctx, |ui, _| _ = ui.button("OK"));
        let system = systems.add(Phase::PostRender, popup);
        system.run_if(|ctx| ctx.state.contains::<bool>());
    });
    player.hold_both();
    player.state::<bool>();
    player.0.steps(3).unwrap();
    assert_eq!(player.control("a"), None);
    player.0.context().state.remove::<bool>();
    player.0.steps(3).unwrap();
    assert!(player.control("a").is_some());
    player.assert_released();
}

#[test]
fn they_fit_a_thumb_and_the_window_whatever_the_games_resolution() {
    let plain = || Config::new("ui");
    for (width, height, least) in [(2532, 1170, 76.0), (1080, 2340, 76.0), (960, 1704, 64.0)] {
        for config in [
            plain(),
            plain().virtual_size(480, 270),
            plain().virtual_size(1920, 1080),
        ] {
            let mut player = untouched(config, TouchControl::stick("move"), |_| ());
            player.0.resize(width, height);
            player.touch_screen();
            let [stick, b, a] = ["move", "b", "a"].map(|name| player.control(name).unwrap());
            let corner = vec2(width as f32, height as f32) / 3.0;
            assert!(a.width >= least && a.max().distance(corner) < 30.0, "{a:?}");
            assert!(0.0 < stick.x && stick.max().x < b.x && b.max().x < a.x);
            player.hold_both();
        }
    }
}

#[test]
fn a_window_of_no_size_does_no_harm() {
    let mut player = with_stick();
    let [stick, _] = player.hold_both();
    player.0.resize(0, 0);
    player.finger(1, Moved, stick + 1.0);
    assert!(player.steering().is_finite());
}

#[test]
fn held_controls_allocate_nothing() {
    let mut player = with_stick();
    let [stick, _] = player.hold_both();
    let mut wiggle =
        || (0..40).for_each(|step| player.finger(1, Moved, stick - vec2(0.0, step as f32 * 4.0)));
    wiggle();
    wiggle();
    assert_eq!(allocation_counter::measure(wiggle).count_total, 0);
}
