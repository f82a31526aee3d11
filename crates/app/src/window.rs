mod accessible;
mod cursor;
mod images;

pub use accessible::{Accessible, AccessibleRole};
pub use cursor::CursorGrab;
pub(crate) use {cursor::CursorImage, images::ImageFile};

use crate::{Config, FrameInput, resolution::Resolution};
use njin_core::{Result, UVec2, Vec2, uvec2};
use njin_render::{Image, Pixels, Screen};
use std::{fmt, path::PathBuf, time::Duration};

/// What a game wants of its window. The runner applies whatever differs after each frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WindowRequests {
    pub(crate) title: String,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) cursor_visible: bool,
    pub(crate) cursor_grab: CursorGrab,
    pub(crate) min_size: Option<UVec2>,
}

impl WindowRequests {
    pub(crate) fn of(config: &Config) -> Self {
        Self {
            title: config.title.clone(),
            fullscreen: config.fullscreen,
            vsync: config.vsync,
            cursor_visible: config.cursor_visible,
            cursor_grab: config.cursor_grab,
            min_size: config.min_size,
        }
    }
}

/// How the game is being run. Rules that depend on this do not replay in another mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunMode {
    /// There is no window.
    pub headless: bool,
    /// The game is being recorded.
    pub recording: bool,
    /// A recording supplies the input.
    pub replaying: bool,
    /// The game can play online, whether or not it does so now.
    pub can_go_online: bool,
    /// An online match is being played.
    pub online: bool,
    /// Whether the debug keys that affect a game start on. `None` if it has no such keys.
    pub debug_keys: Option<bool>,
    /// Whether the debug overlay starts shown, if the config says.
    pub overlay: Option<bool>,
}

/// A request for pixels, with what gets them.
pub(crate) struct PixelRequest(pub(crate) Pixels, pub(crate) Box<dyn FnOnce(Result<Image>)>);

impl fmt::Debug for PixelRequest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The game's window, or a simulated one when headless. Changes apply after the frame.
#[derive(Debug)]
pub struct Window {
    pub(crate) mode: RunMode,
    pub(crate) requests: WindowRequests,
    /// Changes each time fullscreen is set, even to what it was.
    pub(crate) fullscreen_revision: u32,
    pub(crate) resize: Option<UVec2>,
    pub(crate) cursor: CursorImage,
    /// Until the runner takes it.
    pub(crate) new_icon: Option<Image>,
    pub(crate) frame_period: Option<Duration>,
    pub(crate) screen: Screen,
    pub(crate) quitting: bool,
    pub(crate) screenshots: Vec<PathBuf>,
    pub(crate) pixel_requests: Vec<PixelRequest>,
    /// Until the runner takes it.
    pub(crate) copied: Option<String>,
    /// This frame's controls, while a screen reader listens.
    pub(crate) accessible: Option<Vec<Accessible>>,
    pub(crate) resolution: Resolution,
    unix_time: u64,
    focused: bool,
    close_requested: bool,
    intercepts_close: bool,
}

impl Window {
    pub(crate) fn new(config: &Config, input: &FrameInput) -> Self {
        let mut window = Self {
            mode: RunMode::default(),
            requests: WindowRequests::of(config),
            fullscreen_revision: 0,
            resize: None,
            cursor: CursorImage::default(),
            new_icon: None,
            frame_period: None,
            screen: config.resolution.screen(input),
            quitting: false,
            screenshots: Vec::new(),
            pixel_requests: Vec::new(),
            copied: None,
            accessible: None,
            resolution: config.resolution,
            unix_time: input.unix_time,
            focused: input.focused,
            close_requested: false,
            intercepts_close: false,
        };
        window.set_target_fps(config.target_fps);
        window
    }

    pub(crate) fn begin_frame(&mut self, input: &FrameInput) {
        self.screen = self.resolution.screen(input);
        (self.focused, self.unix_time) = (input.focused, input.unix_time);
        self.accessible.iter_mut().for_each(Vec::clear);
        if let Some(fullscreen) = input.fullscreen_changed {
            self.set_fullscreen(fullscreen);
        }
        self.close_requested = input.close_requested;
        self.quitting |= input.close_requested && !self.intercepts_close;
    }

    /// Whether the window is only simulated. A game whose rules depend on this replays only the
    /// way it was recorded.
    pub fn is_headless(&self) -> bool {
        self.mode.headless
    }

    /// How the game is being run.
    pub fn run_mode(&self) -> RunMode {
        self.mode
    }

    /// Sets [`RunMode::debug_keys`] and returns it. During a replay, the recorded value overrides `on`.
    pub fn request_debug_keys(&mut self, on: bool) -> bool {
        *self.mode.debug_keys.get_or_insert(on)
    }

    /// The extent of screen coordinates: the design size or the virtual size, after any expansion,
    /// or else the window's logical pixels.
    pub fn size(&self) -> Vec2 {
        self.screen.size()
    }

    /// Asks for a size in logical pixels. The desktop may give another.
    pub fn set_size(&mut self, width: u32, height: u32) {
        self.resize = Some(uvec2(width, height).max(self.min_size().unwrap_or(UVec2::ONE)));
    }

    /// The smallest that the window can be made, in logical pixels.
    pub fn min_size(&self) -> Option<UVec2> {
        self.requests.min_size
    }

    /// Sets or removes the minimum size; see [`Config::min_size`]. A smaller window is asked to grow.
    pub fn set_min_size(&mut self, size: Option<UVec2>) {
        self.requests.min_size = size.map(|size| size.max(UVec2::ONE));
        let logical = self.screen.physical_size().as_vec2() / self.screen.scale_factor();
        let present = self.resize.unwrap_or(logical.round().as_uvec2());
        if size.is_some_and(|size| present.cmplt(size).any()) {
            self.set_size(present.x, present.y);
        }
    }

    /// The physical size, the scale factor and where the picture lies.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The text in the title bar.
    pub fn title(&self) -> &str {
        &self.requests.title
    }

    /// Sets the text in the title bar.
    pub fn set_title(&mut self, title: impl AsRef<str>) {
        title.as_ref().clone_into(&mut self.requests.title);
    }

    /// Whether the window fills the screen. It follows the game's request at once, and then the
    /// desktop or the browser if that refuses or the player leaves fullscreen there.
    pub fn is_fullscreen(&self) -> bool {
        self.requests.fullscreen
    }

    /// Sets whether the window fills the screen, without a border.
    ///
    /// ```
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// ctx.window.set_fullscreen(true);
    /// assert!(ctx.window.is_fullscreen());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.requests.fullscreen = fullscreen;
        self.fullscreen_revision = self.fullscreen_revision.wrapping_add(1);
    }

    /// Whether frames wait for the display.
    pub fn vsync(&self) -> bool {
        self.requests.vsync
    }

    /// Sets whether frames wait for the display.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.requests.vsync = vsync;
    }

    /// Whether the cursor shows over the window.
    pub fn is_cursor_visible(&self) -> bool {
        self.requests.cursor_visible
    }

    /// Sets whether the cursor shows over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.requests.cursor_visible = visible;
    }

    /// Sets or removes the cap on frames a second; see [`Config::target_fps`].
    pub fn set_target_fps(&mut self, fps: Option<f32>) {
        let period = |fps: f32| Duration::from_secs_f64(1.0 / f64::from(fps));
        self.frame_period = fps.filter(|fps| *fps >= 1.0).map(period);
    }

    /// Whether the window has the keyboard.
    ///
    /// ```
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// if !ctx.window.is_focused() {
    ///     ctx.time.set_paused(true);
    /// }
    /// assert!(!ctx.time.is_paused());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Sets whether the close button only shows in [`close_requested`](Self::close_requested),
    /// leaving it to the game to [`quit`](Self::quit).
    pub fn set_intercept_close(&mut self, intercept: bool) {
        self.intercepts_close = intercept;
    }

    /// Whether the close button was pressed just before this frame.
    pub fn close_requested(&self) -> bool {
        self.close_requested
    }

    /// Saves this frame as a PNG file once it is drawn, and creates its folder if need be. A
    /// failure is logged, and the game goes on.
    pub fn save_screenshot(&mut self, path: impl Into<PathBuf>) {
        self.screenshots.push(path.into());
    }

    /// Passes the pixels of a render target, the world or the window to `receive`, as this frame
    /// leaves them. That happens after the frame, or a few frames later in a browser.
    ///
    /// Pixels differ between GPUs and are not in replays, so a game's rules must not depend on them.
    ///
    /// ```
    /// # use njin_render::Pixels;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc").size(64, 32)).headless()?;
    /// # let ctx = game.context();
    /// let (sender, photos) = std::sync::mpsc::channel();
    /// ctx.window.read_pixels(Pixels::World, move |image| _ = sender.send(image));
    /// game.step()?;
    /// assert_eq!(photos.try_recv()??.width(), 64);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn read_pixels(&mut self, source: Pixels, receive: impl FnOnce(Result<Image>) + 'static) {
        self.pixel_requests
            .push(PixelRequest(source, Box::new(receive)));
    }

    /// Puts text on the clipboard. What the player pastes arrives as typed text, while the game
    /// [asks for text](njin_input::Input::request_ime).
    pub fn copy_text(&mut self, text: impl Into<String>) {
        self.copied = Some(text.into());
    }

    /// The seconds since the start of 1970, in UTC, as of this frame. A replay has the recorded time,
    /// and a headless game has 0.
    pub fn unix_time(&self) -> u64 {
        self.unix_time
    }

    /// Ends the game once this frame is finished.
    pub fn quit(&mut self) {
        self.quitting = true;
    }
}
