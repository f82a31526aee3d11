//! The ready settings screen.

use crate::{Panel, Widgets};
use njin_app::{Context, Module};
use njin_audio::Bus;
use njin_core::Color;
use njin_input::Input;
use njin_schedule::Phase;
use std::fmt::{self, Display, Write};

const PLAYER: usize = 1;
/// A gamepad has no button to spare for cancelling, so the wait ends by itself.
const SECONDS_TO_PRESS: f32 = 5.0;
const VISIBLE_ROWS: usize = 10;

type Translate = dyn for<'a> Fn(&'a Context, &'a str) -> &'a str;

/// A scene with volumes, fullscreen, player 1's bindings and a reset. What the player changes there
/// is saved by `ctx.settings`.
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

    /// Passes every label through `translate`. The screen's own are "Settings", "Volume", "Music",
    /// "Effects", "Fullscreen", "Controls", "Not set", "Reset", "Back", "Reset all settings?",
    /// "Cancel", "Press a key or a button", "Escape cancels", "Settings are not being saved" and
    /// "Some settings could not be read".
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
            let new = ctx.input.actions().skip(self.actions.len());
            self.actions
                .extend(new.map(|name| (name.into(), label_of(name))));
        }
        let panel = Panel::menu().dim(true);
        panel
            .width(ctx.window.size().min_element() * 0.9)
            .show(ctx, |ui, ctx| {
                self.title(ui, ctx, "Settings");
                ui.list(VISIBLE_ROWS, |ui| {
                    self.levels(ui, ctx);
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
                self.title(ui, ctx, "Reset all settings?");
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

    fn say<'a>(&self, ctx: &'a Context, english: &'a str) -> &'a str {
        (self.translate)(ctx, english)
    }

    /// `Panel::title` cannot hold text that borrows from the context.
    fn title(&self, ui: &mut Widgets, ctx: &Context, english: &str) {
        ui.title(self.say(ctx, english));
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
            let bound = Bound {
                input: &ctx.input,
                action,
                unbound: self.say(ctx, "Not set"),
            };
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
            self.title(ui, ctx, label);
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

/// An action's first button on the keyboard or mouse, and its first on the pad.
struct Bound<'a> {
    input: &'a Input,
    action: &'a str,
    unbound: &'a str,
}

impl Display for Bound<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = |on_pad| {
            let mut buttons = self.input.bindings(PLAYER, self.action);
            buttons.find(|button| matches!(button, njin_input::Button::Pad(_)) == on_pad)
        };
        let mut out = Spaced {
            out: &mut *f,
            in_word: false,
        };
        match (first(false), first(true)) {
            (Some(key), Some(pad)) => write!(out, "{key}  /  {pad}"),
            (Some(only), None) | (None, Some(only)) => write!(out, "{only}"),
            (None, None) => f.write_str(self.unbound),
        }
    }
}

/// Writes "LeftShift" as "Left Shift".
struct Spaced<W> {
    out: W,
    in_word: bool,
}

impl<W: Write> Write for Spaced<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| {
            let was_in_word = std::mem::replace(&mut self.in_word, letter.is_lowercase());
            if was_in_word && (letter.is_uppercase() || letter.is_numeric()) {
                self.out.write_char(' ')?;
            }
            self.out.write_char(letter)
        })
    }
}
