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
    translate: fn(&str) -> &str,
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
            translate: |english| english,
            seconds_left: 0.0,
            confirming: false,
        }
    }

    /// Offers an action for rebinding, under a label. Then only those named so are offered.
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
    /// "Cancel", "Press a key or a button", "Escape cancels" and "Settings are not being saved".
    pub fn translate(self, translate: fn(&str) -> &str) -> Self {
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
        let say = self.translate;
        if self.lists_every_action {
            let new = ctx.input.actions().skip(self.actions.len());
            self.actions
                .extend(new.map(|name| (name.into(), label_of(name))));
        }
        let panel = Panel::menu().title(say("Settings")).dim(true);
        panel
            .width(ctx.window.size().min_element() * 0.9)
            .show(ctx, |ui, ctx| {
                ui.list(VISIBLE_ROWS, |ui| {
                    self.levels(ui, ctx);
                    self.rows.iter_mut().for_each(|rows| rows(ui, ctx));
                    self.bindings(ui, ctx);
                });
                if ctx.settings.problem().is_some() {
                    ui.label(say("Settings are not being saved"))
                        .color(Color::ORANGE);
                }
                ui.space(0.0);
                let (back, reset) = ui.row(|ui| (ui.button(say("Back")), ui.button(say("Reset"))));
                self.confirming |= reset;
                if ui.back() || back {
                    ctx.scenes.pop();
                }
            });
        self.wait_for_button(ctx);
        if self.confirming {
            Panel::popup()
                .title(say("Reset all settings?"))
                .show(ctx, |ui, ctx| {
                    let (cancel, reset) =
                        ui.row(|ui| (ui.button(say("Cancel")), ui.button(say("Reset"))));
                    if reset {
                        ctx.settings.reset();
                    }
                    self.confirming = !(ui.back() || cancel || reset);
                });
        }
    }

    fn levels(&self, ui: &mut Widgets, ctx: &mut Context) {
        let say = self.translate;
        let mut volume = ctx.audio.master_volume();
        if ui.slider(say("Volume"), &mut volume, 0.0..=1.0) {
            ctx.audio.set_master_volume(volume);
        }
        for (bus, label) in &self.volumes {
            let mut volume = ctx.audio.bus_volume(*bus);
            if ui.slider(say(label), &mut volume, 0.0..=1.0) {
                ctx.audio.set_bus_volume(*bus, volume);
            }
        }
        let mut fullscreen = ctx.window.is_fullscreen();
        if ui.toggle(say("Fullscreen"), &mut fullscreen) {
            ctx.window.set_fullscreen(fullscreen);
        }
    }

    fn bindings(&mut self, ui: &mut Widgets, ctx: &mut Context) {
        let say = self.translate;
        if !self.actions.is_empty() {
            ui.label(say("Controls"));
        }
        for (action, label) in &self.actions {
            let bound = Bound {
                input: &ctx.input,
                action,
                unbound: say("Not set"),
            };
            if ui.button_with_value(say(label), bound) {
                ctx.input.start_rebinding(PLAYER, action);
                self.seconds_left = SECONDS_TO_PRESS;
            }
        }
    }

    fn wait_for_button(&mut self, ctx: &mut Context) {
        let (say, waiting) = (self.translate, ctx.input.rebinding());
        let is_waiting = |(action, _): &&(String, String)| waiting == Some((PLAYER, action));
        let Some((_, label)) = self.actions.iter().find(is_waiting) else {
            return;
        };
        self.seconds_left -= ctx.time.delta_real();
        if self.seconds_left <= 0.0 {
            return stop_rebinding(ctx);
        }
        Panel::popup().title(say(label)).show(ctx, |ui, _| {
            ui.label(say("Press a key or a button"));
            ui.bar(self.seconds_left / SECONDS_TO_PRESS);
            ui.label(say("Escape cancels")).scale(0.85);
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
