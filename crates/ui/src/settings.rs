//! The ready settings screen.

use crate::{Panel, Widgets};
use njin_app::{Context, Module};
use njin_audio::Bus;
use njin_core::Color;
use njin_input::Button;
use njin_schedule::Phase;
use std::fmt::{self, Display};

const PLAYER: usize = 1;
/// A gamepad has no button to spare for cancelling, so the wait ends by itself.
const SECONDS_TO_PRESS: f32 = 5.0;
const VISIBLE_ROWS: usize = 10;

/// The key of each of the screen's own words.
const KEYS: [(&str, &str); 16] = [
    ("Settings", "njin-settings"),
    ("Volume", "njin-volume"),
    ("Music", "njin-music"),
    ("Effects", "njin-effects"),
    ("Fullscreen", "njin-fullscreen"),
    ("Language", "njin-choose-language"),
    ("Controls", "njin-controls"),
    ("Not set", "njin-not-set"),
    ("Reset", "njin-reset"),
    ("Back", "njin-back"),
    ("Reset all settings?", "njin-reset-question"),
    ("Cancel", "njin-cancel"),
    ("Press a key or a button", "njin-press"),
    ("Escape cancels", "njin-escape-cancels"),
    ("Settings are not being saved", "njin-settings-unsaved"),
    ("Some settings could not be read", "njin-settings-unread"),
];

type Translate = dyn for<'a> Fn(&'a Context, &'a str) -> &'a str;

/// A scene with volumes, fullscreen, the language, player 1's bindings and a reset. What the player
/// changes there is saved by `ctx.settings`. A label that is the key of a message is translated.
///
/// ```
/// # use njin_app::{App, Config};
/// # use njin_ui::SettingsScreen;
/// # let app = App::new(Config::new("game"));
/// let app = app.register(SettingsScreen::new().action("jump", "Jump").module("settings"));
/// // Then, from any menu: ctx.scenes.push("settings");
/// ```
#[must_use = "the screen does nothing until its `module` is registered"]
pub struct SettingsScreen {
    volumes: Vec<(Bus, String)>,
    /// Each action's name and its label.
    actions: Vec<(String, String)>,
    lists_every_action: bool,
    rows: Vec<Box<dyn FnMut(&mut Widgets, &mut Context)>>,
    translate: Box<Translate>,
    seconds_left: f32,
    confirming: bool,
    /// What each language calls itself, and the revision of the locale that said so.
    languages: (Vec<String>, Option<u32>),
}

impl Default for SettingsScreen {
    fn default() -> Self {
        Self::new()
    }
}

impl SettingsScreen {
    /// The master, music and effects volumes, fullscreen, and every action.
    pub fn new() -> Self {
        Self {
            volumes: vec![(Bus::Music, "Music".into()), (Bus::Sfx, "Effects".into())],
            actions: Vec::new(),
            lists_every_action: true,
            rows: Vec::new(),
            translate: Box::new(|_, english| english),
            seconds_left: 0.0,
            confirming: false,
            languages: (Vec::new(), None),
        }
    }

    /// Offers an action for rebinding, under a label. Once this is called, the screen lists only
    /// the actions given to it.
    pub fn action(mut self, name: impl Into<String>, label: impl Into<String>) -> Self {
        self.lists_every_action = false;
        self.actions.push((name.into(), label.into()));
        self
    }

    /// Adds a slider for a bus, or renames the one that it has.
    pub fn volume(mut self, bus: Bus, label: impl Into<String>) -> Self {
        match self.volumes.iter_mut().find(|(known, _)| *known == bus) {
            Some((_, old)) => *old = label.into(),
            None => self.volumes.push((bus, label.into())),
        }
        self
    }

    /// Adds the game's own widgets, under the fullscreen switch.
    pub fn rows(mut self, rows: impl FnMut(&mut Widgets, &mut Context) + 'static) -> Self {
        self.rows.push(Box::new(rows));
        self
    }

    /// Passes every label through `translate`, for a game that keeps its words elsewhere than in
    /// `ctx.locale`. The screen's own labels come to it in English.
    ///
    /// It is called in every frame, and may return text that is stored in the context.
    pub fn translate(
        self,
        translate: impl for<'a> Fn(&'a Context, &'a str) -> &'a str + 'static,
    ) -> Self {
        let translate = Box::new(translate);
        Self { translate, ..self }
    }

    /// A module that shows the screen in the scene of this name. Push that scene; Back pops it.
    pub fn module(mut self, scene: impl Into<String>) -> Module {
        let scene = scene.into();
        Module::new(format!("njin.ui.{scene}"), move |systems| {
            systems
                .add(Phase::PostRender, move |ctx: &mut Context| self.show(ctx))
                .named("settings screen")
                .in_scene(scene.clone());
            systems.on_exit(scene, stop_rebinding);
        })
    }

    fn show(&mut self, ctx: &mut Context) {
        if self.lists_every_action {
            for name in ctx.input.actions().skip(self.actions.len()) {
                let key = Some(format!("action-{name}")).filter(|key| ctx.locale.has(key));
                self.actions
                    .push((name.into(), key.unwrap_or_else(|| label_of(name))));
            }
        }
        let panel = Panel::menu().dim(true);
        panel
            .width(ctx.window.size().min_element() * 0.9)
            .show(ctx, |ui, ctx| {
                ui.title(self.say(ctx, "Settings"));
                ui.list(VISIBLE_ROWS, |ui| {
                    self.levels(ui, ctx);
                    self.language(ui, ctx);
                    self.rows.iter_mut().for_each(|rows| rows(ui, ctx));
                    self.bindings(ui, ctx);
                });
                if ctx.settings.problem().is_some() {
                    let words = match ctx.settings.is_saving() {
                        true => "Some settings could not be read",
                        false => "Settings are not being saved",
                    };
                    ui.label(self.say(ctx, words)).color(Color::ORANGE);
                }
                ui.space(0.0);
                let (back, reset) = ui.row(|ui| {
                    (
                        ui.button(self.say(ctx, "Back")),
                        ui.button(self.say(ctx, "Reset")),
                    )
                });
                self.confirming |= reset;
                if ui.back() || back {
                    ctx.scenes.pop();
                }
            });
        self.wait_for_button(ctx);
        if self.confirming {
            Panel::popup().show(ctx, |ui, ctx| {
                ui.title(self.say(ctx, "Reset all settings?"));
                let (cancel, reset) = ui.row(|ui| {
                    (
                        ui.button(self.say(ctx, "Cancel")),
                        ui.button(self.say(ctx, "Reset")),
                    )
                });
                if reset {
                    ctx.settings.reset();
                }
                self.confirming = !(ui.back() || cancel || reset);
            });
        }
    }

    fn say(&self, ctx: &Context, label: &str) -> impl Display {
        fmt::from_fn(move |f| {
            let translated = (self.translate)(ctx, label);
            let own = KEYS.iter().find(|(english, _)| *english == label);
            match translated == label {
                true => ctx
                    .locale
                    .text(own.map_or(label, |it| it.1))
                    .or(label)
                    .fmt(f),
                false => f.write_str(translated),
            }
        })
    }

    fn language(&mut self, ui: &mut Widgets, ctx: &mut Context) {
        let (locale, (names, revision)) = (&ctx.locale, &mut self.languages);
        if revision.replace(locale.revision()) != Some(locale.revision()) {
            *names = locale
                .languages()
                .map(|it| locale.language_name(it))
                .collect();
        }
        let mut index = locale
            .languages()
            .take_while(|it| *it != locale.language())
            .count();
        let names = &self.languages.0;
        if names.len() > 1 && ui.choice(self.say(ctx, "Language"), &mut index, names) {
            let chosen = ctx.locale.languages().nth(index).map(String::from);
            ctx.locale.set_choice(chosen);
        }
    }

    /// An action's first key, its first mouse button and its first button on the pad.
    fn bound(&self, ctx: &Context, action: &str) -> impl Display {
        let kinds: [fn(&Button) -> bool; 3] = [
            |button| matches!(button, Button::Key(_)),
            |button| matches!(button, Button::Mouse(_)),
            |button| matches!(button, Button::Pad(_)),
        ];
        fmt::from_fn(move |f| {
            let firsts = kinds.map(|is_kind| ctx.input.bindings(PLAYER, action).find(is_kind));
            let mut between = "";
            for button in firsts.into_iter().flatten() {
                f.write_str(std::mem::replace(&mut between, "  /  "))?;
                if let Button::Pad(_) = button {
                    write!(f, "{} ", ctx.locale.text("njin-pad"))?;
                }
                ctx.locale.button(button).fmt(f)?;
            }
            match between {
                "" => self.say(ctx, "Not set").fmt(f),
                _ => Ok(()),
            }
        })
    }

    fn levels(&self, ui: &mut Widgets, ctx: &mut Context) {
        let mut volume = ctx.audio.master_volume();
        if ui.slider(self.say(ctx, "Volume"), &mut volume, 0.0..=1.0) {
            ctx.audio.set_master_volume(volume);
        }
        for (index, (bus, label)) in self.volumes.iter().enumerate() {
            let mut volume = ctx.audio.bus_volume(*bus);
            if ui
                .id(index)
                .slider(self.say(ctx, label), &mut volume, 0.0..=1.0)
            {
                ctx.audio.set_bus_volume(*bus, volume);
            }
        }
        let mut fullscreen = ctx.window.is_fullscreen();
        if ui.toggle(self.say(ctx, "Fullscreen"), &mut fullscreen) {
            ctx.window.set_fullscreen(fullscreen);
        }
    }

    fn bindings(&mut self, ui: &mut Widgets, ctx: &mut Context) {
        if !self.actions.is_empty() {
            ui.label(self.say(ctx, "Controls"));
        }
        for (action, label) in &self.actions {
            let bound = self.bound(ctx, action);
            if ui.id(action).button_with_value(self.say(ctx, label), bound) {
                ctx.input.start_rebinding(PLAYER, action);
                self.seconds_left = SECONDS_TO_PRESS;
            }
        }
    }

    fn wait_for_button(&mut self, ctx: &mut Context) {
        let waiting = ctx.input.rebinding();
        let is_waiting = |(action, _): &&(String, String)| waiting == Some((PLAYER, action));
        let Some((_, label)) = self.actions.iter().find(is_waiting) else {
            return;
        };
        self.seconds_left -= ctx.time.delta_real();
        if self.seconds_left <= 0.0 {
            return stop_rebinding(ctx);
        }
        Panel::popup().show(ctx, |ui, ctx| {
            ui.title(self.say(ctx, label));
            ui.label(self.say(ctx, "Press a key or a button"));
            ui.bar(self.seconds_left / SECONDS_TO_PRESS);
            ui.label(self.say(ctx, "Escape cancels")).scale(0.85);
        });
    }
}

fn stop_rebinding(ctx: &mut Context) {
    ctx.input.cancel_rebinding();
}

/// "move_left" reads "Move left".
fn label_of(action: &str) -> String {
    let mut letters = action
        .chars()
        .map(|letter| if letter == '_' { ' ' } else { letter });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
