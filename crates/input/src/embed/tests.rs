use super::Translator;
use super::browser::BrowserQuirks;
use super::keyboard::Keystroke;
use crate::{Input, InputEvent, Key, MouseButton};
use njin_core::{Vec2, vec2};
use winit::event::{self, DeviceId, ElementState, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState};

struct Window {
    translator: Translator,
    events: Vec<InputEvent>,
    input: Input,
}

impl Window {
    fn new(scale_factor: f64) -> Self {
        Self {
            translator: Translator::new(scale_factor),
            events: Vec::new(),
            input: Input::new(),
        }
    }

    fn send(&mut self, event: WindowEvent) -> &mut Self {
        self.translator.translate(&event, &mut self.events);
        self
    }

    fn key(&mut self, stroke: Keystroke) -> &mut Self {
        self.translator.keystroke(stroke, &mut self.events);
        self
    }

    fn rescale(&mut self, scale_factor: f64) -> &mut Self {
        self.translator.rescale(scale_factor, &mut self.events);
        self
    }

    fn frame(&mut self) -> &Input {
        self.input.begin_frame(&self.events);
        self.events.clear();
        &self.input
    }
}

fn press(code: KeyCode, text: &str) -> Keystroke<'_> {
    Keystroke {
        physical: code.into(),
        state: ElementState::Pressed,
        text,
        repeat: false,
        synthetic: false,
    }
}

fn release(code: KeyCode, text: &str) -> Keystroke<'_> {
    Keystroke {
        state: ElementState::Released,
        ..press(code, text)
    }
}

fn cursor_at(x: f64, y: f64) -> WindowEvent {
    WindowEvent::CursorMoved {
        device_id: DeviceId::dummy(),
        position: (x, y).into(),
    }
}

#[test]
fn wasd_is_not_tied_to_the_keyboard_layout() {
    let mut window = Window::new(1.0);
    let input = window.key(press(KeyCode::KeyW, "z")).frame();
    assert!(input.just_pressed(Key::W) && !input.is_down(Key::Z));
    assert_eq!(input.text(), "z");

    let input = window.key(release(KeyCode::KeyW, "z")).frame();
    assert!(input.just_released(Key::W));
    assert_eq!(input.text(), "");
}

#[test]
fn key_repeat_types_text_but_makes_no_edge() {
    let repeat = Keystroke {
        repeat: true,
        ..press(KeyCode::KeyA, "a")
    };
    assert_eq!(
        Window::new(1.0).key(repeat).events,
        [InputEvent::KeyRepeated(Key::A), InputEvent::Text('a')]
    );
}

#[test]
fn control_characters_are_not_text() {
    for (code, text, key) in [
        (KeyCode::Enter, "\r", Key::Enter),
        (KeyCode::Tab, "\t", Key::Tab),
        (KeyCode::Backspace, "\u{8}", Key::Backspace),
        (KeyCode::Delete, "\u{7f}", Key::Delete),
        (KeyCode::Escape, "\u{1b}", Key::Escape),
    ] {
        assert_eq!(
            Window::new(1.0).key(press(code, text)).events,
            [InputEvent::down(key)]
        );
    }
}

#[test]
fn shortcuts_type_nothing_but_shift_and_alt_gr_do() {
    for (modifiers, typed) in [
        (ModifiersState::CONTROL, ""),
        (ModifiersState::SUPER, ""),
        (ModifiersState::SHIFT, "ś"),
        (ModifiersState::CONTROL | ModifiersState::ALT, "ś"),
    ] {
        let mut window = Window::new(1.0);
        window.send(WindowEvent::ModifiersChanged(modifiers.into()));
        let input = window.key(press(KeyCode::KeyS, "ś")).frame();
        assert!(input.just_pressed(Key::S));
        assert_eq!(input.text(), typed, "{modifiers:?}");
    }
}

#[test]
fn in_a_text_field_a_shortcut_goes_by_its_letter() {
    for (is_editing, key) in [(false, Key::Q), (true, Key::A)] {
        let mut window = Window::new(1.0);
        window.translator.set_editing(is_editing);
        window.send(WindowEvent::ModifiersChanged(
            ModifiersState::CONTROL.into(),
        ));
        // As on a French keyboard.
        window.key(press(KeyCode::KeyQ, "a"));
        assert_eq!(window.events[0], InputEvent::down(key));
    }
}

#[test]
fn a_key_with_no_name_here_still_types() {
    let mut window = Window::new(1.0);
    window.key(press(KeyCode::NumpadHash, "#"));
    assert_eq!(window.events, [InputEvent::Text('#')]);
}

#[test]
fn a_key_held_as_focus_arrives_fires_nothing_until_it_is_pressed_again() {
    let real = press(KeyCode::KeyD, "d");
    let mut window = Window::new(1.0);
    window.send(WindowEvent::Focused(true)).key(Keystroke {
        synthetic: true,
        ..real
    });
    assert_eq!(window.events, []);

    // X11 does not mark the first repeat as one.
    assert!(!window.key(real).frame().is_down(Key::D));
    assert!(
        !window
            .key(release(KeyCode::KeyD, ""))
            .frame()
            .just_released(Key::D)
    );
    assert!(window.key(real).frame().just_pressed(Key::D));
}

#[test]
fn no_key_or_modifier_is_stuck_after_a_focus_loss_without_release_events() {
    let inherited = press(KeyCode::KeyA, "a");
    let mut window = Window::new(1.0);
    window.key(Keystroke {
        synthetic: true,
        ..inherited
    });
    window.send(WindowEvent::ModifiersChanged(
        ModifiersState::CONTROL.into(),
    ));
    assert!(
        window
            .key(press(KeyCode::ControlLeft, ""))
            .frame()
            .is_down(Key::LeftControl)
    );

    window
        .send(WindowEvent::Focused(false))
        .send(WindowEvent::Focused(true));
    let input = window.key(inherited).frame();
    assert!(input.just_released(Key::LeftControl) && input.just_pressed(Key::A));
    assert_eq!(input.text(), "a");
}

fn browser() -> Window {
    let mut window = Window::new(1.0);
    window.translator.browser = Some(BrowserQuirks::default());
    window
}

#[test]
fn in_a_browser_no_key_is_stuck_after_a_command_shortcut() {
    let mut window = browser();
    for code in [KeyCode::ShiftLeft, KeyCode::SuperLeft, KeyCode::KeyD] {
        window.key(press(code, ""));
    }
    let input = window.key(release(KeyCode::SuperLeft, "")).frame();
    assert!(input.just_released(Key::D) && input.is_down(Key::LeftShift));
}

#[test]
fn in_a_browser_the_name_of_an_unknown_key_is_not_text() {
    let mut window = browser();
    for text in ["a", "LaunchCalculator", "é"] {
        window.key(press(KeyCode::KeyA, text));
    }
    assert_eq!(window.frame().text(), "aé");
}

#[test]
fn in_a_browser_three_lines_are_one_notch() {
    let wheel = WindowEvent::MouseWheel {
        device_id: DeviceId::dummy(),
        delta: MouseScrollDelta::LineDelta(0.0, -3.0),
        phase: TouchPhase::Moved,
    };
    assert_eq!(browser().send(wheel).frame().wheel(), vec2(0.0, -1.0));
}

#[test]
fn a_finger_does_not_move_the_cursor_on_x11() {
    let finger = WindowEvent::Touch(event::Touch {
        device_id: DeviceId::dummy(),
        phase: TouchPhase::Started,
        location: (50.0, 60.0).into(),
        force: None,
        id: 1,
    });
    let mut window = Window::new(1.0);
    window.send(cursor_at(8.0, 8.0)).send(cursor_at(50.0, 60.0));
    let input = window.send(finger).frame();
    assert_eq!(
        (input.cursor(), input.touches().count()),
        (Some(vec2(8.0, 8.0)), 1)
    );
    assert_eq!(window.rescale(2.0).frame().cursor(), Some(vec2(4.0, 4.0)));
}

#[test]
fn mouse_buttons_go_down_and_up() {
    let mut window = Window::new(1.0);
    for state in [ElementState::Pressed, ElementState::Released] {
        window.send(WindowEvent::MouseInput {
            device_id: DeviceId::dummy(),
            state,
            button: event::MouseButton::Right,
        });
    }
    assert_eq!(
        window.events,
        [
            InputEvent::down(MouseButton::Right),
            InputEvent::up(MouseButton::Right)
        ]
    );
}

#[test]
fn line_and_pixel_wheel_deltas_share_one_unit() {
    let wheel = |scale_factor, delta| {
        let event = WindowEvent::MouseWheel {
            device_id: DeviceId::dummy(),
            delta,
            phase: TouchPhase::Moved,
        };
        Window::new(scale_factor).send(event).frame().wheel()
    };
    let pixels = |x: f64, y: f64| MouseScrollDelta::PixelDelta((x, y).into());
    assert_eq!(wheel(1.0, MouseScrollDelta::LineDelta(0.0, 1.0)), Vec2::Y);
    assert_eq!(wheel(2.0, MouseScrollDelta::LineDelta(0.0, 1.0)), Vec2::Y);
    assert_eq!(wheel(1.0, pixels(0.0, 100.0)), Vec2::Y);
    assert_eq!(wheel(2.0, pixels(-100.0, 200.0)), vec2(-0.5, 1.0));
}

#[test]
fn the_cursor_is_logical_on_hidpi_and_stays_right_when_the_scale_changes() {
    let mut window = Window::new(2.0);
    assert_eq!(
        window.send(cursor_at(800.0, 600.0)).frame().cursor(),
        Some(vec2(400.0, 300.0))
    );

    let input = window.rescale(1.5).frame();
    assert_eq!(input.cursor(), Some(vec2(800.0 / 1.5, 400.0)));
    assert_eq!(input.cursor_delta(), Vec2::ZERO);

    assert_eq!(
        window.send(cursor_at(600.0, 450.0)).frame().cursor(),
        Some(vec2(400.0, 300.0))
    );
}

#[test]
fn a_scale_change_does_not_bring_back_a_cursor_that_left() {
    let mut window = Window::new(2.0);
    window
        .send(cursor_at(1.0, 1.0))
        .send(WindowEvent::CursorLeft {
            device_id: DeviceId::dummy(),
        });
    assert_eq!(window.rescale(1.0).frame().cursor(), None);
}

#[test]
fn an_input_method_composes_and_then_types() {
    let mut window = Window::new(1.0);
    let mut frame = |ime: &[event::Ime]| {
        window
            .input
            .request_ime(njin_core::Rect::new(0.0, 0.0, 1.0, 1.0));
        for ime in ime {
            window.send(WindowEvent::Ime(ime.clone()));
        }
        let input = window.frame();
        format!("{}[{}]", input.text(), input.composing_text())
    };
    let preedit = |text: &str| event::Ime::Preedit(text.into(), None);
    assert_eq!(frame(&[preedit("にほん")]), "[にほん]");
    assert_eq!(
        frame(&[
            preedit(""),
            event::Ime::Commit("日本".into()),
            preedit("ご")
        ]),
        "日本[ご]"
    );
    assert_eq!(frame(&[event::Ime::Disabled]), "[]");
}

#[test]
fn touches_are_logical_on_hidpi() {
    let mut window = Window::new(2.0);
    window.send(WindowEvent::Touch(event::Touch {
        device_id: DeviceId::dummy(),
        phase: TouchPhase::Started,
        location: (80.0, 60.0).into(),
        force: None,
        id: 5,
    }));
    let touch = window.frame().touches().next().unwrap();
    assert_eq!((touch.id, touch.position), (5, vec2(40.0, 30.0)));
}
