//! Runs a game on a page's canvas, a frame for each of the browser's.

pub(super) mod host;
mod page;

use super::open_window::{OpenWindow, create_window};
use super::pacer::Pacer;
use crate::{App, Settings, runner::Session, scenes::first_error};
use njin_audio::{Audio, Sounds};
use njin_core::{Error, Instant, Result};
use njin_files::UserFiles;
use njin_input::{DroppedFile, InputEvent};
use njin_render::{Backend, Graphics, RenderError, Renderer, embed};
use std::{path::Path, sync::Arc, time::Duration};
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, Ime, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowId},
};

/// A frame may start this early. The browser's frames come unevenly, and a cap at the display's own
/// rate must not skip any.
const EARLINESS: Duration = Duration::from_millis(4);
/// After a device is replaced, a second failure within this number of frames is an error.
const RECONNECT_COOLDOWN: u32 = 60;

const ENDED: &str = "The game has ended.";

type Connected = Result<Renderer, RenderError>;

/// Returns at once: the browser then calls the game.
pub(crate) fn run(app: App) -> Result {
    let event_loop = EventLoop::with_user_event()
        .build()
        .map_err(|_| "a page can run only one game")?;
    page::launch(DroppedFile::SIZE_LIMIT);
    page::set_fullscreen(app.config.fullscreen && !app.mode.replaying);
    let runner = Runner {
        backend: app.config.backend,
        app: Some(app),
        graphics: Graphics::new(),
        proxy: event_loop.create_proxy(),
        window: None,
        first_renderer: None,
        playing: None,
        connecting: false,
        cooldown: 0,
    };
    event_loop.spawn_app(runner);
    Ok(())
}

/// Runs frames as fast as they go. The page does not answer meanwhile.
pub(crate) fn run_headless(app: App) -> Result {
    app.headless()?.run_while(|_| true)?;
    page::end(ENDED, None);
    Ok(())
}

pub(crate) fn serve(_: App) -> Result {
    Err("a browser cannot be a server; call `run`".into())
}

pub(crate) fn user_files(game: &str, _folder: Option<&Path>) -> UserFiles {
    UserFiles::for_game(game).unwrap_or_else(UserFiles::in_memory)
}

pub(crate) fn fresh_seed() -> u64 {
    // The standard library has no source of chance here.
    (js_sys::Math::random() * (1u64 << 53) as f64) as u64
}

struct Runner {
    app: Option<App>,
    backend: Backend,
    graphics: Graphics,
    proxy: EventLoopProxy<Connected>,
    window: Option<Arc<Window>>,
    /// Waits here until the canvas has been measured, since `Startup` may read its size.
    first_renderer: Option<Renderer>,
    playing: Option<(OpenWindow, Session)>,
    /// The game stands still while it has no device, so that nobody plays blind.
    connecting: bool,
    cooldown: u32,
}

impl Runner {
    fn connect(&mut self) {
        let Some(window) = self.window.clone() else {
            return;
        };
        self.connecting = true;
        let (graphics, backend, proxy) = (self.graphics.clone(), self.backend, self.proxy.clone());
        wasm_bindgen_futures::spawn_local(async move {
            page::context_restored().await;
            _ = proxy
                .send_event(embed::request_renderer_for_window(&graphics, window, backend).await);
        });
    }

    fn start_if_ready(&mut self) -> Result {
        let measured = self.window.clone().filter(|it| it.inner_size().width > 0);
        if let Some(window) = measured
            && let Some(renderer) = self.first_renderer.take()
            && let Some(app) = self.app.take()
        {
            window.request_redraw();
            let open = OpenWindow::new(&app.config, window, renderer);
            let audio = Audio::device(Sounds::new());
            let session = Session::start(app, &open.input, self.graphics.clone(), audio)?;
            self.playing = Some((open, session));
            page::show_game();
        }
        Ok(())
    }

    fn frame_if_due(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let Some((open, session)) = self.playing.as_mut().filter(|_| !self.connecting) else {
            return Ok(());
        };
        if let Some(window) = &self.window {
            window.request_redraw();
        }
        if page::is_context_lost() {
            self.reconnect("the context was lost");
            return Ok(());
        }
        if !session.is_running() || open.pacer.sleep_until(Instant::now() + EARLINESS).is_some() {
            return Ok(());
        }
        take_page_events(open);
        self.cooldown = self.cooldown.saturating_sub(1);
        let outcome = open.frame(session);
        open.show_cursor_image(&mut session.game.ctx.window, event_loop);
        if let Some(text) = session.game.ctx.window.copied.take() {
            page::copy_text(&text);
        }
        if let Some(RenderError::Device(fault)) =
            outcome.as_ref().err().and_then(Error::downcast_ref)
            && self.cooldown == 0
        {
            self.cooldown = RECONNECT_COOLDOWN;
            self.reconnect(fault);
            return Ok(());
        }
        outcome
    }

    fn reconnect(&mut self, fault: &str) {
        tracing::warn!("restarting the graphics device: {fault}");
        if let Some((open, _)) = &mut self.playing {
            embed::disconnect(&mut open.renderer);
        }
        self.connect();
    }

    /// Ends the game if it has failed or quit, and says so on the page.
    fn settle(&mut self, event_loop: &ActiveEventLoop, outcome: Result) {
        if outcome.is_ok()
            && self
                .playing
                .as_ref()
                .is_none_or(|(_, session)| session.is_running())
        {
            return;
        }
        event_loop.exit();
        let mut ended = ENDED.to_owned();
        let outcome = match self.playing.take() {
            Some((mut open, mut session)) => {
                ended = session
                    .game
                    .ctx
                    .locale
                    .text("njin-ended")
                    .or(ENDED)
                    .to_string();
                let saved = open.save_last_frame(&mut session);
                session.end(first_error(outcome, saved))
            }
            None => outcome,
        };
        match outcome {
            Ok(()) => page::end(&ended, None),
            Err(error) => match error.downcast_ref() {
                Some(RenderError::NoAdapter { tried }) => page::end(
                    "This browser cannot draw the game. Turn on hardware acceleration in its settings, or try another browser.",
                    Some(&format!("No graphics: tried {tried}")),
                ),
                _ => page::fail(&error.to_string()),
            },
        }
    }
}

impl ApplicationHandler<Connected> for Runner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        // A page that the Back button restores is resumed again.
        if self.window.is_none() {
            let attributes =
                Window::default_attributes().with_canvas(Some(page::CANVAS.with(Clone::clone)));
            let created =
                create_window(event_loop, attributes).map(|window| self.window = Some(window));
            self.connect();
            self.settle(event_loop, created);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, renderer: Connected) {
        self.connecting = false;
        let outcome = renderer.map_err(Error::from).and_then(|renderer| {
            match &mut self.playing {
                Some((open, _)) => (open.renderer, open.pacer) = (renderer, Pacer::default()),
                None => self.first_renderer = Some(renderer),
            }
            self.window
                .iter()
                .for_each(|window| window.request_redraw());
            self.start_if_ready()
        });
        self.settle(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = match (&mut self.playing, event) {
            (None, _) => self.start_if_ready(),
            (_, WindowEvent::RedrawRequested) => self.frame_if_due(event_loop),
            (Some((open, session)), event) => {
                if matches!(event, WindowEvent::Occluded(_)) {
                    // A hidden tab gets no frames, and that time is not made up.
                    open.pacer = Pacer::default();
                    // A phone may close it without a word.
                    Settings::save_now(&mut session.game.ctx);
                }
                open.note(&event);
                Ok(())
            }
        };
        self.settle(event_loop, outcome);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some((open, _)) = &mut self.playing {
            open.note_device(&event);
        }
    }

    /// The page is being closed or left.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) = self
            .playing
            .take()
            .map(|(_, mut session)| session.end(Ok(())))
        {
            tracing::error!("{error}");
        }
    }
}

fn take_page_events(open: &mut OpenWindow) {
    while let Some(event) = page::next_event() {
        let text = event.text();
        match event.kind().as_str() {
            "text" => open.note(&WindowEvent::Ime(Ime::Commit(text))),
            "composing" => {
                let caret = (text.len(), text.len());
                open.note(&WindowEvent::Ime(Ime::Preedit(text, Some(caret))));
            }
            kind => {
                let file = match event.bytes() {
                    Some(bytes) => DroppedFile::new(&text, bytes),
                    None if kind == "large drop" => DroppedFile::too_large(&text),
                    None => DroppedFile::unreadable(
                        &text,
                        "it is a folder, or the browser may not read it",
                    ),
                };
                open.input.events.push(InputEvent::FileDropped(file));
            }
        }
    }
}
