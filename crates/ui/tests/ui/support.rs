use njin_app::{App, Config, Context, Headless, Module, Systems};
use njin_core::{Rect, Vec2};
use njin_input::{Button, MouseButton, PadButton, TouchPhase};
use njin_schedule::Phase;
use njin_ui::{Panel, Ui, Widgets};

/// The buttons that were activated, in order.
#[derive(Default)]
pub(crate) struct Log(pub(crate) Vec<String>);

pub(crate) fn buttons(ui: &mut Widgets, ctx: &mut Context, names: &[&str]) {
    for &name in names {
        if ui.enabled(!name.starts_with('-')).button(name) {
            ctx.state.get_or_default::<Log>().0.push(name.into());
        }
    }
}

pub(crate) fn app(setup: impl FnOnce(&mut Systems) + 'static) -> App {
    app_with(Config::new("ui"), setup)
}

pub(crate) fn app_with(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> App {
    App::new(config.size(480, 270)).register_all([njin_ui::module(), Module::new("game", setup)])
}

/// A game that has drawn one frame.
pub(crate) struct Player(pub(crate) Headless);

impl Player {
    pub(crate) fn of(app: App) -> Self {
        let mut player = Self(app.headless().unwrap());
        player.step();
        player
    }

    pub(crate) fn showing(system: impl FnMut(&mut Context) + 'static) -> Self {
        Self::of(app(|systems| _ = systems.add(Phase::PostRender, system)))
    }

    pub(crate) fn in_menu(mut contents: impl FnMut(&mut Widgets, &mut Context) + 'static) -> Self {
        Self::showing(move |ctx| Panel::menu().show(ctx, &mut contents))
    }

    pub(crate) fn step(&mut self) {
        self.0.step().unwrap();
    }

    pub(crate) fn hold(&mut self, button: impl Into<Button>) {
        self.0.press(button);
        self.step();
    }

    pub(crate) fn tap(&mut self, button: impl Into<Button> + Copy) {
        self.hold(button);
        self.0.release(button);
        self.step();
    }

    pub(crate) fn pad(&mut self, buttons: &[PadButton]) {
        self.0.connect_pad(1);
        for &button in buttons {
            self.0.press_pad(1, button);
            self.step();
            self.0.release_pad(1, button);
            self.0.steps(2).unwrap();
        }
    }

    pub(crate) fn touch(&mut self, phase: TouchPhase, text: &str) {
        let point = self.rect(text).center();
        self.0.touch(1, phase, point);
        self.step();
    }

    pub(crate) fn click_at(&mut self, point: Vec2) {
        self.0.move_cursor(point);
        self.tap(MouseButton::Left);
    }

    pub(crate) fn click(&mut self, text: &str) {
        let point = self.rect(text).center();
        self.click_at(point);
    }

    pub(crate) fn find(&mut self, text: &str) -> Option<Rect> {
        self.0.context().state.get::<Ui>().find(text)
    }

    pub(crate) fn rect(&mut self, text: &str) -> Rect {
        self.find(text).unwrap_or_else(|| panic!("no {text:?}"))
    }

    pub(crate) fn focused(&mut self) -> &str {
        self.0.context().state.get::<Ui>().focused().unwrap_or("")
    }

    pub(crate) fn state<T: Default + 'static>(&mut self) -> &mut T {
        self.0.context().state.get_or_default()
    }

    pub(crate) fn log(&mut self) -> &[String] {
        &self.state::<Log>().0
    }
}

pub(crate) const TEN: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// Three rows of ten show, above a button.
pub(crate) fn long_list() -> Player {
    Player::in_menu(|ui, ctx| {
        ui.list(3, |ui| buttons(ui, ctx, &TEN));
        buttons(ui, ctx, &["Done"]);
    })
}
