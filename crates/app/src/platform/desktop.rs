//! Runs a game in a winit window, with a GPU, a sound card and gamepads.

use super::pacer::Pacer;
use crate::runner::{self, Session};
use crate::{App, FrameInput, scenes::first_error, window::WindowRequests};
use njin_audio::{Audio, Sounds};
use njin_core::{Error, FrameLength, Instant, Rect, Result, UVec2, uvec2};
use njin_input::embed::{Gamepads, Translator};
use njin_render::{Graphics, Renderer, embed::renderer_for_window};
use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::Duration,
};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalPosition, LogicalSize, PhysicalSize},
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Fullscreen, Window, WindowId},
};

/// The pace of a game that nobody sees, which has no display to wait for.
const UNSEEN_PERIOD: Duration = Duration::from_millis(33);
/// A replay does not sit through the whole of a recorded stall.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The most that a replay asks of the desktop.
const LARGEST_WINDOW: UVec2 = UVec2::splat(8192);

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
        let open = self
            .open
            .insert(OpenWindow::new(&app, &graphics, event_loop)?);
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

struct OpenWindow {
    renderer: Renderer,
    window: Arc<Window>,
    translator: Translator,
    gamepads: Gamepads,
    /// Where the input method was last told that the caret is, while it is allowed.
    ime: Option<Rect>,
    /// What has gathered for the next frame.
    input: FrameInput,
    /// The copy that hooks may change.
    given: FrameInput,
    applied: WindowRequests,
    /// The recorded size that was last asked of the desktop.
    followed: Option<UVec2>,
    occluded: bool,
    pacer: Pacer,
}

impl OpenWindow {
    fn new(app: &App, graphics: &Graphics, event_loop: &ActiveEventLoop) -> Result<Self> {
        let config = &app.config;
        let plays_back = app
            .recordings
            .iter()
            .any(|recording| recording.plays_back());
        let attributes = Window::default_attributes()
            .with_title(&config.title)
            .with_inner_size(LogicalSize::new(config.size.x, config.size.y))
            .with_resizable(config.resizable)
            .with_fullscreen(fullscreen(config.fullscreen && !plays_back));
        let window = event_loop.create_window(attributes);
        let window =
            Arc::new(window.map_err(|error| Error::from(error).context("cannot open a window"))?);
        let size = window.inner_size();
        let input = FrameInput {
            scale_factor: window.scale_factor() as f32,
            focused: window.has_focus(),
            ..FrameInput::new(uvec2(size.width, size.height))
        };
        Ok(Self {
            renderer: renderer_for_window(graphics, window.clone(), config.backend)?,
            translator: Translator::new(window.scale_factor()),
            gamepads: Gamepads::open(),
            ime: None,
            applied: WindowRequests {
                cursor_visible: true,
                ..WindowRequests::of(config)
            },
            given: input.clone(),
            followed: None,
            occluded: false,
            pacer: Pacer::default(),
            window,
            input,
        })
    }

    fn note(&mut self, event: &WindowEvent) {
        self.translator.translate(event, &mut self.input.events);
        match *event {
            WindowEvent::Resized(size) => self.input.size = uvec2(size.width, size.height),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.input.scale_factor = scale_factor as f32
            }
            WindowEvent::Focused(focused) => self.input.focused = focused,
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::CloseRequested => self.input.close_requested = true,
            _ => {}
        }
    }

    fn frame(&mut self, session: &mut Session) -> Result {
        self.input.length = self.pacer.start_frame(Instant::now());
        self.gamepads
            .poll(self.input.focused, &mut self.input.events);
        self.input.move_to(&mut self.given);
        session.frame(&mut self.given)?;

        let (plays_back, upcoming) = (session.plays_back(), session.upcoming());
        let ctx = &mut session.game.ctx;
        for (player, rumble) in ctx.input.take_rumbles() {
            self.gamepads.rumble(player, rumble);
        }
        self.place_ime(ctx.input.requested_ime());
        self.renderer.set_vsync(ctx.window.vsync() && !plays_back);
        // `Occluded` is never sent on Windows or Wayland.
        let hidden =
            self.occluded || (!self.input.focused && self.window.is_minimized() == Some(true));
        if hidden {
            self.renderer.skip(&mut ctx.draw)?;
        }
        let shown = !hidden && runner::render(&mut self.renderer, ctx)?;
        let screenshots = std::mem::take(&mut ctx.window.screenshots);
        runner::save_screenshots(screenshots, || runner::capture(&mut self.renderer, ctx));
        self.pacer.end_frame(match upcoming {
            Some(FrameLength::Real(length)) => Some(length.min(LONGEST_WAIT)),
            Some(FrameLength::Tick) => Some(Duration::from_secs_f32(ctx.time.fixed_delta())),
            None => (ctx.window.frame_period).max((!shown).then_some(UNSEEN_PERIOD)),
        });
        if plays_back {
            self.follow_recording(&mut ctx.window);
        } else {
            self.apply_requests(&mut ctx.window);
        }
        self.show_title(&ctx.window.requests.title);
        Ok(())
    }

    fn save_last_frame(&mut self, session: &mut Session) -> Result {
        match session.take_screenshot_path() {
            Some(path) => {
                runner::capture(&mut self.renderer, &mut session.game.ctx)?.save_png(path)
            }
            None => Ok(()),
        }
    }

    /// The results of the game's requests are in the recording, so they are not applied again.
    fn follow_recording(&mut self, wanted: &mut crate::Window) {
        wanted.resize = None;
        let size = self.given.size.min(LARGEST_WINDOW);
        if size.min_element() > 0 && self.followed.replace(size) != Some(size) {
            _ = self
                .window
                .request_inner_size(PhysicalSize::new(size.x, size.y));
        }
    }

    fn show_title(&mut self, title: &str) {
        if title != self.applied.title {
            self.window.set_title(title);
            title.clone_into(&mut self.applied.title);
        }
    }

    fn place_ime(&mut self, wanted: Option<Rect>) {
        let before = std::mem::replace(&mut self.ime, wanted);
        if wanted.is_some() != before.is_some() {
            self.window.set_ime_allowed(wanted.is_some());
        }
        if let Some(caret) = wanted.filter(|_| wanted != before) {
            let corner = LogicalPosition::new(caret.x, caret.y);
            self.window
                .set_ime_cursor_area(corner, LogicalSize::new(caret.width, caret.height));
        }
    }

    fn apply_requests(&mut self, wanted: &mut crate::Window) {
        let request = |size: UVec2| {
            self.window
                .request_inner_size(LogicalSize::new(size.x, size.y))
        };
        if let Some(size) = wanted.resize.take().and_then(request) {
            self.input.size = uvec2(size.width, size.height);
        }
        let (requests, applied) = (&wanted.requests, &mut self.applied);
        if std::mem::replace(&mut applied.fullscreen, requests.fullscreen) != requests.fullscreen {
            self.window.set_fullscreen(fullscreen(requests.fullscreen));
        }
        if std::mem::replace(&mut applied.cursor_visible, requests.cursor_visible)
            != requests.cursor_visible
        {
            self.window.set_cursor_visible(requests.cursor_visible);
        }
    }
}

fn fullscreen(on: bool) -> Option<Fullscreen> {
    on.then_some(Fullscreen::Borderless(None))
}
