//! What a window has on a desktop and not in a browser: an app id, an icon, a minimum size,
//! dropped files, and each system's quirks.

use super::{
    clipboard::Clipboard, compositor::Compositor, dropped, host, screen_reader::ScreenReader,
};
use crate::platform::open_window::{self, OpenWindow};
use crate::{App, Config, runner::Session};
use njin_core::{Instant, Result, UVec2};
use njin_input::InputEvent;
use njin_render::{Graphics, Image, embed::renderer_for_window};
use std::sync::Arc;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Icon, Window, WindowAttributes};
use winit::{dpi::LogicalSize, event::WindowEvent, event_loop::ActiveEventLoop};

pub(super) struct NativeWindow {
    pub(super) open: OpenWindow,
    window: Arc<Window>,
    min_size: Option<UVec2>,
    clipboard: Clipboard,
    screen_reader: ScreenReader,
    /// Only on Wayland.
    compositor: Option<Compositor>,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::FullscreenWatcher>,
}

impl NativeWindow {
    pub(super) fn open(
        app: &App,
        graphics: &Graphics,
        event_loop: &ActiveEventLoop,
    ) -> Result<Self> {
        let attributes = with_app_id(attributes(app), &app.config);
        let attributes = attributes.with_visible(!ScreenReader::NEEDS_HIDDEN_WINDOW);
        let window = open_window::create_window(event_loop, attributes)?;
        let screen_reader = ScreenReader::open(event_loop, &window);
        #[cfg(windows)]
        super::win32::intercept_messages(&window);
        let renderer = renderer_for_window(graphics, window.clone(), app.config.backend)?;
        let is_wayland = matches!(
            window.window_handle()?.as_raw(),
            RawWindowHandle::Wayland(_)
        );
        Ok(Self {
            open: OpenWindow::new(&app.config, window.clone(), renderer),
            min_size: app.config.min_size,
            clipboard: Clipboard::default(),
            screen_reader,
            compositor: is_wayland.then(Compositor::default),
            #[cfg(target_os = "linux")]
            x11: super::x11::FullscreenWatcher::open(&window).unwrap_or_else(|error| {
                tracing::warn!("the desktop's own changes to fullscreen will be missed: {error}");
                None
            }),
            window,
        })
    }

    pub(super) fn note(&mut self, event: &WindowEvent) {
        self.screen_reader.note(&self.window, event);
        let wants_text = self.open.wants_text();
        self.clipboard
            .note(event, wants_text, &mut self.open.input.events);
        match (event, &mut self.compositor) {
            (WindowEvent::RedrawRequested, Some(compositor)) => compositor.answered(),
            (WindowEvent::DroppedFile(path), _) => {
                let events = &mut self.open.input.events;
                events.push(InputEvent::FileDropped(dropped::read(path, events)));
            }
            _ => self.open.note(event),
        }
    }

    /// When the next frame may start, if that is after `now`.
    pub(super) fn sleep_until(&self, now: Instant) -> Option<Instant> {
        let answer = self.compositor.as_ref().and_then(|it| it.wait_until(now));
        self.open.pacer.sleep_until(now).max(answer)
    }

    pub(super) fn frame(&mut self, session: &mut Session, event_loop: &ActiveEventLoop) -> Result {
        let compositor = self.compositor.as_ref();
        self.open.covered = compositor.is_some_and(|it| it.hides_window(Instant::now()));
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11 {
            self.open.seen_fullscreen = x11.is_fullscreen().ok();
        }
        (self.screen_reader)
            .before_frame(&mut session.game.ctx.window, &mut self.open.input.events);
        self.open.frame(session)?;

        let plays_back = session.plays_back();
        let wanted = &mut session.game.ctx.window;
        if let Some(compositor) = self.compositor.as_mut().filter(|_| self.open.shown) {
            // wgpu's OpenGL cannot turn vsync off.
            let is_gl = self.open.renderer.adapter().backend == "gl";
            compositor.presented(Instant::now(), wanted.vsync() || is_gl);
            self.window.request_redraw();
        }
        self.open.show_cursor_image(wanted, event_loop);
        self.screen_reader.after_frame(wanted);
        if let Some(text) = wanted.copied.take() {
            self.clipboard.copy(text);
        }
        if let Some(icon) = wanted.new_icon.take() {
            self.show_icon(&icon);
        }
        if self.min_size != wanted.min_size() && !plays_back {
            self.min_size = wanted.min_size();
            // On X11, a minimum would replace the hints that hold the size.
            if self.window.is_resizable() {
                self.window.set_min_inner_size(self.min_size.map(logical));
            }
        }
        Ok(())
    }

    fn show_icon(&self, image: &Image) {
        let icon = Icon::from_rgba(image.as_bytes().into(), image.width(), image.height());
        let icon = icon
            .inspect_err(|error| tracing::warn!("no icon: {error}"))
            .ok();
        #[cfg(windows)]
        winit::platform::windows::WindowExtWindows::set_taskbar_icon(&*self.window, icon.clone());
        self.window.set_window_icon(icon);
    }
}

fn attributes(app: &App) -> WindowAttributes {
    let (config, replaying) = (&app.config, app.mode.replaying);
    let mut attributes = Window::default_attributes()
        .with_title(&config.title)
        .with_inner_size(logical(config.first_size()))
        .with_resizable(config.resizable)
        .with_fullscreen(host::fullscreen(config.fullscreen && !replaying));
    if let Some(size) = config.min_size.filter(|_| config.resizable && !replaying) {
        attributes = attributes.with_min_inner_size(logical(size));
    }
    attributes
}

/// By the id, a desktop finds the game's `.desktop` file, and on Wayland its icon.
#[cfg(target_os = "linux")]
fn with_app_id(attributes: WindowAttributes, config: &Config) -> WindowAttributes {
    let program = || Some(std::env::current_exe().ok()?.file_name()?.to_str()?.into());
    let id = config.id.clone().or_else(program);
    let id = id.as_ref().unwrap_or(&config.title);
    // winit keeps one name for both Wayland and X11.
    winit::platform::x11::WindowAttributesExtX11::with_name(attributes, id, id)
}

#[cfg(not(target_os = "linux"))]
fn with_app_id(attributes: WindowAttributes, _: &Config) -> WindowAttributes {
    attributes
}

fn logical(size: UVec2) -> LogicalSize<u32> {
    LogicalSize::new(size.x, size.y)
}
