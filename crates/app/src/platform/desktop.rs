//! Runs a game in a winit window, with a GPU, a sound card and gamepads.

use super::open_window::{OpenWindow, attributes, create_window};
use crate::{App, runner::Session, scenes::first_error};
use njin_audio::{Audio, Sounds};
use njin_core::{Error, Instant, Result};
use njin_render::{Graphics, embed::renderer_for_window};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

pub(crate) fn run(app: App) -> Result {
    let mut runner = Runner {
        app: Some(app),
        open: None,
        session: None,
        outcome: Ok(()),
    };
    let looped = event_loop()?.run_app(&mut runner);
    runner.close();
    let outcome = runner
        .outcome
        .and(looped.map_err(|error| Error::from(error).context("the window failed")));
    match runner.session {
        Some(mut session) => session.end(outcome),
        None => outcome,
    }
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

struct Runner {
    app: Option<App>,
    open: Option<OpenWindow>,
    session: Option<Session>,
    outcome: Result,
}

impl Runner {
    fn start(&mut self, app: App, event_loop: &ActiveEventLoop) -> Result {
        let graphics = Graphics::new();
        let window = create_window(event_loop, attributes(&app))?;
        let renderer = renderer_for_window(&graphics, window.clone(), app.config.backend)?;
        let open = self
            .open
            .insert(OpenWindow::new(&app.config, window, renderer));
        self.session = Some(Session::start(
            app,
            &open.input,
            graphics,
            Audio::device(Sounds::new()),
        )?);
        Ok(())
    }

    fn frame_if_due(&mut self, event_loop: &ActiveEventLoop) {
        let playing = self.open.as_mut().zip(self.session.as_mut());
        let Some((open, session)) = playing.filter(|_| !event_loop.exiting()) else {
            return;
        };
        // The close button is all that a replay takes from the player.
        let closed = session.plays_back() && open.input.close_requested;
        if session.is_running() && !closed && open.pacer.sleep_until(Instant::now()).is_none() {
            let outcome = catch_unwind(AssertUnwindSafe(|| open.frame(session)));
            self.outcome = outcome.unwrap_or_else(|panic| {
                if let Err(error) = open.save_last_frame(session) {
                    tracing::error!("no screenshot: {error}");
                }
                resume_unwind(panic)
            });
        }
        if self.outcome.is_err() || closed || !session.is_running() {
            event_loop.exit();
        }
        let due = open.pacer.sleep_until(Instant::now());
        event_loop.set_control_flow(due.map_or(ControlFlow::Poll, ControlFlow::WaitUntil));
    }

    fn close(&mut self) {
        if let Some((mut open, session)) = self.open.take().zip(self.session.as_mut()) {
            let outcome = std::mem::replace(&mut self.outcome, Ok(()));
            self.outcome = first_error(outcome, open.save_last_frame(session));
        }
    }
}

impl ApplicationHandler for Runner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = self.app.take() {
            self.outcome = self
                .start(app, event_loop)
                .inspect_err(|_| event_loop.exit());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.open, event) {
            // While a window is being resized, some desktops send nothing else.
            (_, WindowEvent::RedrawRequested) => self.frame_if_due(event_loop),
            // Unlike the close button, this cannot be intercepted: nothing is left to draw on.
            (_, WindowEvent::Destroyed) => event_loop.exit(),
            (Some(open), event) => open.note(&event),
            (None, _) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.frame_if_due(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}
