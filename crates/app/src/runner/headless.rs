mod screen;
mod snapshots;

use super::{Session, sync_test::SyncTest};
use crate::{App, Context, FrameInput, scenes::first_error};
use njin_audio::{Audio, Sounds};
use njin_core::{FrameLength, Result, Vec2, uvec2};
use njin_input::{Button, DroppedFile, InputEvent, PadButton, PadEvent, Rumble, Stick, TouchPhase};
use njin_render::{Adapter, Graphics, Image, Renderer};
use njin_schedule::SystemInfo;
use screen::Offscreen;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

/// A game with no window, stepped by its caller. Input is seen by the next step.
///
/// It opens no sound card, and no GPU until pixels are asked for or the game draws on a render
/// target. Only asking for pixels fails without one. An error from a step ends the game as it would
/// in a window: exit hooks and `Shutdown` have run when it is returned.
pub struct Headless {
    session: Session,
    input: FrameInput,
    /// The copy that hooks may change.
    given: FrameInput,
    screen: Offscreen,
    sync_test: Option<SyncTest>,
    renders_every_frame: bool,
    reads: super::PixelReads,
}

impl Headless {
    pub(crate) fn start(app: App) -> Result<Self> {
        let (mut input, backend) = (FrameInput::new(app.config.first_size()), app.config.backend);
        input.languages = app.config.system_languages.clone();
        let session = Session::start(app, &input, Graphics::new(), Audio::offline(Sounds::new()))?;
        Ok(Self {
            screen: Offscreen::new(backend, session.needs_render_targets()),
            session,
            given: input.clone(),
            input,
            sync_test: None,
            renders_every_frame: false,
            reads: Default::default(),
        })
    }

    /// Plays until the game ends, or until `go_on` says no before a frame.
    pub(crate) fn run_while(mut self, mut go_on: impl FnMut(&Context) -> bool) -> Result {
        let played = catch_unwind(AssertUnwindSafe(|| {
            while self.is_running() && (self.session.is_catching_up() || go_on(self.context())) {
                self.step()?;
            }
            Ok(())
        }));
        match played {
            Ok(outcome) => self.end(outcome),
            Err(panic) => {
                if let Err(error) = self.save_last_frame() {
                    tracing::error!("no screenshot: {error}");
                }
                resume_unwind(panic)
            }
        }
    }

    /// Runs one frame of exactly one fixed tick, or in a replay the next recorded frame.
    pub fn step(&mut self) -> Result {
        self.frame(FrameLength::Tick)
    }

    /// Runs N frames of one tick each.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.steps(60)?;
    /// assert_eq!(game.context().time.elapsed(), 1.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn steps(&mut self, frames: u32) -> Result {
        (0..frames).try_for_each(|_| self.step())
    }

    /// Runs one frame of this length.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.step_by(std::time::Duration::from_millis(50))?;
    /// assert_eq!(game.context().time.tick(), 3);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn step_by(&mut self, length: Duration) -> Result {
        self.frame(FrameLength::Real(length))
    }

    /// Whether the game has neither quit, failed nor come to the end of its replay. Stepping one
    /// that has is an error.
    pub fn is_running(&self) -> bool {
        self.session.is_running()
    }

    /// Exits the scenes and runs `Shutdown`, unless quitting or an error already has.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.steps(3)?;
    /// game.finish()?; // an exit hook's error comes out here
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn finish(mut self) -> Result {
        self.end(Ok(()))
    }

    /// The game's context, to look at or change between frames.
    pub fn context(&mut self) -> &mut Context {
        &mut self.session.game.ctx
    }

    /// Presses a key, a mouse button, or a button on player 1's pad.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.press(Key::Space);
    /// game.step()?;
    /// assert!(game.context().input.just_pressed(Key::Space));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn press(&mut self, button: impl Into<Button>) {
        self.send(InputEvent::down(button));
    }

    /// Releases a key, a mouse button, or a button on player 1's pad.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.press(Key::Space);
    /// game.step()?;
    /// game.release(Key::Space);
    /// game.step()?;
    /// assert!(!game.context().input.is_down(Key::Space));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn release(&mut self, button: impl Into<Button>) {
        self.send(InputEvent::up(button));
    }

    /// Moves the cursor to a point of the window, in logical pixels.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.move_cursor(vec2(10.0, 20.0));
    /// game.step()?;
    /// assert_eq!(game.context().input.cursor(), Some(vec2(10.0, 20.0)));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn move_cursor(&mut self, position: Vec2) {
        self.send(InputEvent::CursorMoved(position));
    }

    /// Types text, without pressing any key.
    pub fn type_text(&mut self, text: &str) {
        self.input.events.extend(text.chars().map(InputEvent::Text));
    }

    /// Shows unfinished text as an input method would, with the caret at its end. The game sees it
    /// only if it asked for an input method in the last frame.
    pub fn compose_text(&mut self, text: &str) {
        self.send(InputEvent::Composing {
            text: text.into(),
            caret: Some(text.len()..text.len()),
        });
    }

    /// Plugs in a player's pad. Using a pad plugs it in too.
    pub fn connect_pad(&mut self, player: usize) {
        self.send(InputEvent::Pad(player, PadEvent::Connected));
    }

    /// Unplugs a player's pad.
    pub fn disconnect_pad(&mut self, player: usize) {
        self.send(InputEvent::Pad(player, PadEvent::Disconnected));
    }

    /// Presses a button on a player's pad.
    pub fn press_pad(&mut self, player: usize, button: PadButton) {
        self.send(InputEvent::Pad(player, PadEvent::ButtonDown(button)));
    }

    /// Releases a button on a player's pad.
    pub fn release_pad(&mut self, player: usize, button: PadButton) {
        self.send(InputEvent::Pad(player, PadEvent::ButtonUp(button)));
    }

    /// Tilts a stick on a player's pad. The dead zone is still to be taken off.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.context().input.add_axis2("move").stick(Stick::Left);
    /// game.move_stick(1, Stick::Left, vec2(1.0, 0.0));
    /// game.step()?;
    /// assert!(game.context().input.axis2("move").x > 0.9);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn move_stick(&mut self, player: usize, stick: Stick, tilt: Vec2) {
        self.send(InputEvent::Pad(player, PadEvent::Stick(stick, tilt)));
    }

    /// Each player's newest rumble since the last call.
    pub fn take_rumbles(&mut self) -> Vec<(usize, Rumble)> {
        self.session.game.ctx.input.take_rumbles().collect()
    }

    /// Puts down, moves or lifts a finger at a point of the window, in logical pixels.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(InputEvent::Touch {
            id,
            phase,
            position,
        });
    }

    /// Sends any input event.
    pub fn send(&mut self, event: InputEvent) {
        self.input.events.push(event);
    }

    /// Resizes the simulated window, in physical pixels.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.input.size = uvec2(width, height);
    }

    /// Sets the physical pixels to a logical one. The physical size stays.
    pub fn set_scale_factor(&mut self, factor: f32) {
        self.input.scale_factor = factor;
    }

    /// Gives or takes the focus. Taking it releases every button.
    pub fn set_focused(&mut self, focused: bool) {
        if std::mem::replace(&mut self.input.focused, focused) && !focused {
            self.send(InputEvent::FocusLost);
        }
    }

    /// Takes the window into or out of fullscreen as the desktop would, without the game asking.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.input.fullscreen_changed = Some(fullscreen);
    }

    /// Drops a file on the simulated window.
    pub fn drop_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.send(InputEvent::FileDropped(DroppedFile::new(name, bytes)));
    }

    /// Presses the simulated window's close button.
    pub fn request_close(&mut self) {
        self.input.close_requested = true;
    }

    /// Sets the date of the frames from now on; see [`Window::unix_time`](crate::Window::unix_time).
    pub fn set_unix_time(&mut self, seconds: u64) {
        self.input.unix_time = seconds;
    }

    /// Sets how many [preloads](crate::Assets::preload) arrive in each frame, to test a loading screen.
    pub fn set_preloads_per_frame(&mut self, count: u32) {
        self.input.preloads = count;
    }

    /// What the game has last put on the clipboard. To paste, use [`type_text`](Self::type_text).
    pub fn clipboard(&self) -> Option<&str> {
        self.session.game.ctx.window.copied.as_deref()
    }

    /// Acts as if a screen reader were listening. [`Window::screen_reader`](crate::Window::screen_reader)
    /// then has what it would be told.
    pub fn set_screen_reader(&mut self, listening: bool) {
        self.context().window.accessible = listening.then(Vec::new);
    }

    /// The picture of the last frame as a window would have shown it, in physical pixels.
    ///
    /// ```
    /// # use {njin_core::vec2, njin_input::{Key, Stick}};
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// game.resize(64, 48);
    /// game.step()?;
    /// assert_eq!(game.screenshot()?.pixel(0, 0), [0, 0, 0, 255]);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn screenshot(&mut self) -> Result<Image> {
        if let Some(cause) = &self.screen.target_failure {
            return Err(format!("a render target could not be drawn on: {cause}").into());
        }
        self.with_renderer(super::capture)
    }

    /// Sets whether each step is rendered off screen. Benchmarks and frame statistics need that.
    pub fn set_render_every_frame(&mut self, render: bool) {
        self.renders_every_frame = render;
    }

    /// Sets whether each step draws on render targets, as it does by default so that a screenshot
    /// is right. A game that takes none can save that time.
    pub fn set_render_targets(&mut self, draw: bool) {
        self.screen.keeps_targets = draw;
    }

    /// Blocks until the GPU is at most N frames behind.
    pub fn wait_for_gpu(&self, frames_behind: usize) {
        self.screen
            .renderer
            .iter()
            .for_each(|renderer| renderer.wait(frames_behind));
    }

    /// The GPU that it draws with, which this opens if need be.
    pub fn adapter(&mut self) -> Result<Adapter> {
        self.with_renderer(|renderer, _| Ok(renderer.adapter().clone()))
    }

    /// Starts timing each system from zero, or stops.
    pub fn set_timings_enabled(&mut self, enabled: bool) {
        if enabled {
            self.session.game.schedule.reset_timings();
        }
        self.session.game.schedule.set_timings_enabled(enabled);
    }

    /// Each system, hook and listener, with its time and calls while timing was on.
    pub fn timings(&self) -> impl Iterator<Item = &SystemInfo> {
        self.session.game.schedule.timings()
    }

    fn frame(&mut self, length: FrameLength) -> Result {
        if !self.is_running() {
            return Err("the game has ended, so it cannot be stepped".into());
        }
        if let Some(size) = self.session.game.ctx.window.resize.take() {
            self.input.size = (size.as_vec2() * self.input.scale_factor)
                .round()
                .as_uvec2();
        }
        // A test may have drawn since the last frame. What came before the first belongs to it.
        if self.context().time.frame() > 0 {
            self.draw_on_targets();
        }
        self.input.length = length;
        self.input.move_to(&mut self.given);
        let mut outcome = match &mut self.sync_test {
            Some(test) => test.frame(&mut self.session, &mut self.given),
            None => self.session.frame(&mut self.given, &mut |draw| {
                self.screen.draw_on_targets(draw);
                Ok(())
            }),
        };
        if outcome.is_ok() && self.renders_every_frame {
            outcome = self.with_renderer(|renderer, ctx| super::render(renderer, ctx).map(drop));
        } else if outcome.is_ok() {
            self.draw_on_targets();
        }
        if outcome.is_ok() {
            let screenshots = std::mem::take(&mut self.context().window.screenshots);
            super::save_screenshots(screenshots, |path| self.screenshot()?.save_png(path));
            self.read_pixels();
        }
        // The end of a replay leaves the scenes standing, for the caller to look at.
        if outcome.is_ok() && self.session.game.is_running() {
            Ok(())
        } else {
            self.end(outcome)
        }
    }

    fn read_pixels(&mut self) {
        let ctx = &mut self.session.game.ctx;
        if ctx.window.pixel_requests.is_empty() {
            return;
        }
        match self.screen.open(&ctx.draw) {
            Ok(renderer) => self.reads.serve(renderer, ctx),
            Err(error) => (ctx.window.pixel_requests.drain(..))
                .for_each(|request| request.1(Err(error.to_string().into()))),
        }
    }

    fn draw_on_targets(&mut self) {
        self.screen.draw_on_targets(&mut self.session.game.ctx.draw);
    }

    fn end(&mut self, outcome: Result) -> Result {
        let outcome = first_error(outcome, self.save_last_frame());
        self.session.end(outcome)
    }

    fn save_last_frame(&mut self) -> Result {
        match self.session.take_screenshot_path() {
            Some(path) => self.screenshot()?.save_png(path),
            None => Ok(()),
        }
    }

    fn with_renderer<T>(
        &mut self,
        act: impl FnOnce(&mut Renderer, &mut Context) -> Result<T>,
    ) -> Result<T> {
        let ctx = &mut self.session.game.ctx;
        act(self.screen.open(&ctx.draw)?, ctx)
    }
}
