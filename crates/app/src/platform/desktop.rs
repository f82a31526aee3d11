//! Runs a game in a winit window, with a GPU, a sound card and gamepads.

mod clipboard;
mod compositor;
mod dropped;
pub(super) mod host;
mod native;
#[cfg_attr(not(feature = "screen-reader"), path = "desktop/no_screen_reader.rs")]
mod screen_reader;
#[cfg(windows)]
mod win32;
#[cfg(target_os = "linux")]
mod x11;

use super::process::{crash::CrashReporter, stop};
use crate::{App, runner::Session, scenes::first_error};
use native::NativeWindow;
use njin_audio::{Audio, Sounds};
use njin_core::{Error, Instant, Result};
use njin_render::Graphics;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

pub(crate) fn run(app: App) -> Result {
    let reporter = CrashReporter::new(&app);
    reporter.watch(|| {
        let _listener = stop::listen();
        let mut runner = Runner {
            app: Some(app),
            window: None,
            session: None,
            outcome: Ok(()),
            reporter: &reporter,
        };
        let looped = event_loop()?.run_app(&mut runner);
        runner.finish();
        let looped = looped.map_err(|error| Error::from(error).context("the window failed"));
        runner.outcome.and(looped)
    })
}

fn event_loop() -> Result<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().map_err(|error| match error {
        EventLoopError::RecreationAttempt => "a process can run only one game in a window".into(),
        error => {
            // winit's own message starts with a place in its source.
            tracing::debug!("{error}");
            "cannot open a window: no display answers (on Linux, see DISPLAY or WAYLAND_DISPLAY)"
                .into()
        }
    })
}

struct Runner<'a> {
    app: Option<App>,
    window: Option<NativeWindow>,
    session: Option<Session>,
    outcome: Result,
    reporter: &'a CrashReporter,
}

impl Runner<'_> {
    fn start(&mut self, app: App, event_loop: &ActiveEventLoop) -> Result {
        let graphics = Graphics::new();
        let window = NativeWindow::open(&app, &graphics, event_loop)?;
        let input = &self.window.insert(window).open.input;
        let audio = Audio::device(Sounds::new());
        self.session = Some(Session::start(app, input, graphics, audio)?);
        Ok(())
    }

    fn frame_if_due(&mut self, event_loop: &ActiveEventLoop) {
        let playing = self.window.as_mut().zip(self.session.as_mut());
        let Some((window, session)) = playing.filter(|_| !event_loop.exiting()) else {
            return;
        };
        // The close button is all that a replay takes from the player.
        let repeats = session.plays_back() || session.is_catching_up();
        let closed = repeats && window.open.input.close_requested;
        let closed = closed || stop::is_requested();
        if session.is_running() && !closed && window.sleep_until(Instant::now()).is_none() {
            let outcome = catch_unwind(AssertUnwindSafe(|| window.frame(session, event_loop)));
            self.outcome = outcome.unwrap_or_else(|panic| {
                if let Err(error) = window.open.save_last_frame(session) {
                    tracing::error!("no screenshot: {error}");
                }
                resume_unwind(panic)
            });
        }
        if self.outcome.is_err() || closed || !session.is_running() {
            event_loop.exit();
        }
        let due = window.sleep_until(Instant::now());
        event_loop.set_control_flow(due.map_or(ControlFlow::Poll, ControlFlow::WaitUntil));
    }

    /// Closes the window and ends the game, once. It cannot be left until `run_app` returns, which
    /// that never does after Cmd+Q on macOS or logging off on Windows.
    fn finish(&mut self) {
        let window = self.window.take();
        let Some(mut session) = self.session.take() else {
            return;
        };
        let saved = window.map_or(Ok(()), |mut it| it.open.save_last_frame(&mut session));
        let outcome = std::mem::replace(&mut self.outcome, Ok(()));
        self.outcome = session.end(first_error(outcome, saved));
        if let Err(error) = &self.outcome {
            self.reporter.log_error(error);
        }
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = self.app.take() {
            self.outcome = self
                .start(app, event_loop)
                .inspect_err(|_| event_loop.exit());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(window) = &mut self.window {
            window.note(&event);
        }
        match event {
            // While a window is being moved or resized, some desktops send nothing else.
            WindowEvent::RedrawRequested => self.frame_if_due(event_loop),
            // Unlike the close button, this cannot be intercepted: nothing is left to draw on.
            WindowEvent::Destroyed => event_loop.exit(),
            // Windows is logging off, and waits only until this returns.
            WindowEvent::CloseRequested if stop::is_requested() => {
                self.finish();
                event_loop.exit();
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(window) = &mut self.window {
            window.open.note_device(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.frame_if_due(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish();
    }
}
