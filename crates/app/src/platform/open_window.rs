//! A winit window with its GPU and gamepads, on a desktop or in a browser. It gathers a frame's
//! input, runs the frame and applies what the game asked for.

mod fullscreen;
mod pointer;

use super::{host, pacer::Pacer};
use crate::runner::{self, Session};
use crate::{Config, CursorGrab, FrameInput};
use fullscreen::FullscreenState;
use njin_core::{Error, FrameLength, Instant, Rect, Result, UVec2, uvec2};
use njin_input::embed::{Gamepads, Translator};
use njin_render::Renderer;
use pointer::Pointer;
use std::{sync::Arc, time::Duration};
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::{DeviceEvent, WindowEvent},
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

/// The pace of a game that nobody sees, which has no display to wait for.
const UNSEEN_PERIOD: Duration = Duration::from_millis(33);
/// A replay does not sit through the whole of a recorded stall.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The most that a replay asks of the desktop.
const LARGEST_WINDOW: UVec2 = UVec2::splat(8192);

pub(super) fn create_window(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<Arc<Window>> {
    let window = event_loop.create_window(attributes);
    Ok(Arc::new(window.map_err(|error| {
        Error::from(error).context("cannot open a window")
    })?))
}

pub(super) struct OpenWindow {
    pub(super) renderer: Renderer,
    window: Arc<Window>,
    translator: Translator,
    gamepads: Gamepads,
    /// Where the input method was last told that the caret is, while it is allowed.
    ime: Option<Rect>,
    /// What has gathered for the next frame.
    pub(super) input: FrameInput,
    /// The copy that hooks may change.
    given: FrameInput,
    title: String,
    fullscreen: FullscreenState,
    /// Whether the window is fullscreen, from a runner that knows better than winit.
    pub(super) seen_fullscreen: Option<bool>,
    pointer: Pointer,
    reads: runner::PixelReads,
    /// The recorded size that was last asked of the desktop.
    followed: Option<UVec2>,
    occluded: bool,
    /// Whether the window has no area, as when it is minimised on Windows.
    collapsed: bool,
    /// Whether the runner has found the window hidden, where winit does not say so.
    pub(super) covered: bool,
    /// Whether the last frame was presented.
    pub(super) shown: bool,
    pub(super) pacer: Pacer,
}

impl OpenWindow {
    pub(super) fn new(config: &Config, window: Arc<Window>, renderer: Renderer) -> Self {
        let size = window.inner_size();
        let input = FrameInput {
            scale_factor: window.scale_factor() as f32,
            focused: window.has_focus(),
            languages: (config.system_languages.clone()).or_else(|| Some(host::languages().into())),
            unix_time: host::unix_time(),
            ..FrameInput::new(uvec2(size.width, size.height))
        };
        Self {
            renderer,
            translator: Translator::new(window.scale_factor()),
            gamepads: Gamepads::open(),
            ime: None,
            title: config.title.clone(),
            fullscreen: FullscreenState::new(host::is_fullscreen(&window)),
            seen_fullscreen: None,
            pointer: Pointer::default(),
            reads: Default::default(),
            given: input.clone(),
            followed: None,
            occluded: false,
            collapsed: false,
            covered: false,
            shown: false,
            pacer: Pacer::default(),
            window,
            input,
        }
    }

    pub(super) fn note(&mut self, event: &WindowEvent) {
        let first = self.input.events.len();
        self.translator.set_editing(self.wants_text());
        self.translator.translate(event, &mut self.input.events);
        self.pointer.note(event, &mut self.input.events, first);
        match *event {
            WindowEvent::Resized(size) => {
                self.collapsed = size.width == 0 || size.height == 0;
                // The game keeps its last size, so that nothing in it is laid out anew.
                if !self.collapsed {
                    self.input.size = uvec2(size.width, size.height);
                }
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.input.scale_factor = scale_factor as f32
            }
            WindowEvent::Focused(focused) => self.input.focused = focused,
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::CloseRequested => self.input.close_requested = true,
            _ => {}
        }
    }

    /// Whether the game has asked for text.
    pub(super) fn wants_text(&self) -> bool {
        self.ime.is_some()
    }

    /// Takes the mouse's motion, while the cursor is locked.
    pub(super) fn note_device(&mut self, event: &DeviceEvent) {
        self.pointer.note_device(event, &mut self.input.events);
    }

    pub(super) fn frame(&mut self, session: &mut Session) -> Result {
        if session.is_catching_up() {
            return self.catch_up(session);
        }
        self.read_fullscreen();
        self.input.length = self.pacer.start_frame(Instant::now());
        self.input.unix_time = host::unix_time();
        self.input.preloads = session.game.ctx.assets.preloads.ready();
        self.gamepads
            .poll(self.input.focused, &mut self.input.events);
        self.input.move_to(&mut self.given);
        session.frame(&mut self.given, &mut |draw| Ok(self.renderer.skip(draw)?))?;

        let (plays_back, upcoming) = (session.plays_back(), session.upcoming());
        let ctx = &mut session.game.ctx;
        for (player, rumble) in ctx.input.take_rumbles() {
            self.gamepads.rumble(player, rumble);
        }
        self.place_ime(ctx.input.requested_ime());
        self.renderer.set_vsync(ctx.window.vsync() && !plays_back);
        // `Occluded` is never sent on Windows or Wayland.
        let hidden = self.occluded
            || self.collapsed
            || self.covered
            || (!self.input.focused && self.window.is_minimized() == Some(true));
        if hidden {
            self.renderer.skip(&mut ctx.draw)?;
        } else {
            self.window.pre_present_notify();
        }
        let shown = !hidden && runner::render(&mut self.renderer, ctx)?;
        self.shown = shown;
        let screenshots = std::mem::take(&mut ctx.window.screenshots);
        runner::save_screenshots(screenshots, |path| {
            host::save_screenshot(&mut self.renderer, ctx, path)
        });
        self.reads.serve(&mut self.renderer, ctx);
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

    /// Runs frames unseen, and returns often enough for the window to answer the desktop.
    fn catch_up(&mut self, session: &mut Session) -> Result {
        let until = Instant::now() + UNSEEN_PERIOD;
        while session.is_catching_up() && session.is_running() && Instant::now() < until {
            session.frame(&mut self.given, &mut |draw| Ok(self.renderer.skip(draw)?))?;
            let ctx = &mut session.game.ctx;
            ctx.input.take_rumbles().for_each(drop);
            self.renderer.skip(&mut ctx.draw)?;
        }
        (self.shown, self.pacer) = (false, Pacer::default());
        if !session.is_catching_up() {
            self.follow_recording(&mut session.game.ctx.window);
        }
        Ok(())
    }

    /// Follows each frame. It is apart because only the event loop can make a cursor.
    pub(super) fn show_cursor_image(
        &mut self,
        wanted: &mut crate::Window,
        event_loop: &ActiveEventLoop,
    ) {
        self.pointer
            .show_image(&self.window, &mut wanted.cursor, event_loop);
    }

    pub(super) fn save_last_frame(&mut self, session: &mut Session) -> Result {
        match session.take_screenshot_path() {
            Some(path) => host::save_screenshot(&mut self.renderer, &mut session.game.ctx, &path),
            None => Ok(()),
        }
    }

    fn read_fullscreen(&mut self) {
        let in_winit = host::is_fullscreen(&self.window);
        let actual = self.seen_fullscreen.unwrap_or(in_winit);
        self.input.fullscreen_changed = self.fullscreen.observe(actual, Instant::now());
        // winit ignores a request for what it takes to be the case.
        if self.input.fullscreen_changed == Some(!in_winit) {
            host::set_fullscreen(&self.window, actual);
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
        if title != self.title {
            self.window.set_title(title);
            title.clone_into(&mut self.title);
        }
    }

    fn place_ime(&mut self, wanted: Option<Rect>) {
        let before = std::mem::replace(&mut self.ime, wanted);
        if wanted != before {
            host::place_ime(&self.window, before.is_some(), wanted);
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
        let requests = &wanted.requests;
        if self.fullscreen.request(requests.fullscreen) {
            host::set_fullscreen(&self.window, requests.fullscreen);
        }
        // X11 and macOS would hold the cursor while the player is in another window.
        let grab = match self.input.focused {
            true => requests.cursor_grab,
            false => CursorGrab::Free,
        };
        let (visible, events) = (requests.cursor_visible, &mut self.input.events);
        self.pointer.apply(&self.window, grab, visible, events);
    }
}
