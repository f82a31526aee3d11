//! Reads whether an X11 window is fullscreen. winit remembers only what it last asked for, so it
//! misses both the window manager's shortcut and a refusal.

use njin_core::Result;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::{connection::Connection, protocol::Event, rust_connection::RustConnection};

pub(super) struct FullscreenWatcher {
    /// Not winit's, whose events are its own.
    connection: RustConnection,
    window: u32,
    state_atom: u32,
    fullscreen_atom: u32,
    /// `None` until it is read, and when it has changed.
    known: Option<bool>,
}

impl FullscreenWatcher {
    /// `None` if it is not an X11 window.
    pub(super) fn open(window: &Window) -> Result<Option<Self>> {
        let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else {
            return Ok(None);
        };
        let (connection, window) = (RustConnection::connect(None)?.0, handle.window as u32);
        let changes = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection.change_window_attributes(window, &changes)?;
        let atom = |name| -> Result<u32> { Ok(connection.intern_atom(false, name)?.reply()?.atom) };
        Ok(Some(Self {
            state_atom: atom(b"_NET_WM_STATE".as_slice())?,
            fullscreen_atom: atom(b"_NET_WM_STATE_FULLSCREEN".as_slice())?,
            known: None,
            window,
            connection,
        }))
    }

    pub(super) fn is_fullscreen(&mut self) -> Result<bool> {
        while let Some(event) = self.connection.poll_for_event()? {
            if matches!(event, Event::PropertyNotify(change) if change.atom == self.state_atom) {
                self.known = None;
            }
        }
        if let Some(known) = self.known {
            return Ok(known);
        }
        let (window, property) = (self.window, self.state_atom);
        let states = (self.connection).get_property(false, window, property, AtomEnum::ATOM, 0, 64);
        let states = states?.reply()?;
        let mut states = states.value32().into_iter().flatten();
        Ok(*self
            .known
            .insert(states.any(|it| it == self.fullscreen_atom)))
    }
}
