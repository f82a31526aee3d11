//! The page's `AudioContext`, which a browser lets start only after a gesture.

use super::channel::Commands;
use js_sys::Array;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{
    AudioContext, AudioContextState, AudioWorkletNode, AudioWorkletNodeOptions, Blob,
    BlobPropertyBag, MessageEvent, MessagePort, Url,
};

/// The events in which some browser allows sound to start. A touch counts only when it ends.
const GESTURES: [&str; 5] = ["keydown", "mousedown", "pointerup", "touchend", "click"];

pub(super) enum Status {
    /// There has been no gesture, or the browser cannot play sound.
    Closed,
    /// It is starting, or the browser has interrupted it, as a phone does for a call.
    Suspended,
    Running,
}

pub(super) struct Speaker {
    state: Rc<RefCell<State>>,
    on_gesture: Closure<dyn FnMut()>,
}

#[derive(Default)]
struct State {
    context: Option<AudioContext>,
    /// The way to `mixer.js`, once that has loaded, and the listener for its reports.
    port: Option<(MessagePort, Closure<dyn FnMut(MessageEvent)>)>,
    /// The ids of the channels that the mixer has dropped, and whether each ran out of frames.
    reports: Vec<(u32, bool)>,
    has_failed: bool,
}

impl Speaker {
    pub(super) fn new() -> Self {
        let state = Rc::<RefCell<State>>::default();
        let shared = state.clone();
        // Not every such event is a gesture: Escape is not, nor a touch that scrolls.
        let on_gesture = Closure::<dyn FnMut()>::new(move || {
            if has_had_gesture() != Some(false) {
                start(&shared);
            }
        });
        if let Some(window) = web_sys::window() {
            for name in GESTURES {
                // In the capture phase, so that no other listener can hide the event.
                let listener = on_gesture.as_ref().unchecked_ref();
                _ = window.add_event_listener_with_callback_and_bool(name, listener, true);
            }
        }
        Self { state, on_gesture }
    }

    pub(super) fn status(&self) -> Status {
        // A gesture may have come while the game loaded, or from a gamepad, which sends no event.
        if self.state.borrow().context.is_none() && has_had_gesture() == Some(true) {
            start(&self.state);
        }
        let state = self.state.borrow();
        match state.context.as_ref().map(AudioContext::state) {
            _ if state.has_failed => Status::Closed,
            None => Status::Closed,
            Some(AudioContextState::Running) if state.port.is_some() => Status::Running,
            Some(_) => Status::Suspended,
        }
    }

    /// Sends the commands and empties them, unless the mixer has yet to load.
    pub(super) fn send(&self, commands: &mut Commands) {
        if let Some((port, _)) = &self.state.borrow().port
            && commands.list.length() > 0
        {
            _ = port.post_message_with_transferable(&commands.list, &commands.buffers);
            commands.list.set_length(0);
            commands.buffers.set_length(0);
        }
    }

    /// How many seconds of sound it has played.
    pub(super) fn time(&self) -> f64 {
        let state = self.state.borrow();
        state.context.as_ref().map_or(0.0, |it| it.current_time())
    }

    pub(super) fn next_report(&self) -> Option<(u32, bool)> {
        self.state.borrow_mut().reports.pop()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some(window) = web_sys::window() {
            for name in GESTURES {
                let listener = self.on_gesture.as_ref().unchecked_ref();
                _ = window.remove_event_listener_with_callback_and_bool(name, listener, true);
            }
        }
        let state = self.state.take();
        if let Some((port, _)) = &state.port {
            port.set_onmessage(None);
        }
        if let Some(context) = state.context {
            _ = context.close();
        }
    }
}

/// `None` in a browser that does not say.
fn has_had_gesture() -> Option<bool> {
    let activation = web_sys::window()?.navigator().user_activation();
    (!activation.is_undefined()).then(|| activation.has_been_active())
}

/// Makes the context or resumes it. Chrome warns of one that is made before a gesture.
fn start(shared: &Rc<RefCell<State>>) {
    let mut state = shared.borrow_mut();
    if state.has_failed {
        return;
    }
    if let Some(context) = &state.context {
        if context.state() != AudioContextState::Running {
            _ = context.resume();
        }
    } else if let Err(error) = open(&mut state, shared.clone()) {
        state.fail(&error);
    }
}

fn open(state: &mut State, shared: Rc<RefCell<State>>) -> Result<(), JsValue> {
    if !web_sys::window().is_some_and(|window| window.is_secure_context()) {
        return Err("a browser mixes sound only for a page from https or localhost".into());
    }
    let context = state.context.insert(AudioContext::new()?);
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    let source = Array::of1(&include_str!("mixer.js").into());
    let source = Blob::new_with_str_sequence_and_options(&source, &options)?;
    let url = Url::create_object_url_with_blob(&source)?;
    let loading = context.audio_worklet()?.add_module(&url)?;
    // The promise gives `undefined`, or else an error.
    let loaded = Closure::once(move |error: JsValue| {
        _ = Url::revoke_object_url(&url);
        let result = match error.is_undefined() {
            true => connect(&shared),
            false => Err(error),
        };
        if let Err(error) = result {
            shared.borrow_mut().fail(&error);
        }
    });
    _ = loading.then2(&loaded, &loaded);
    loaded.forget();
    Ok(())
}

fn connect(shared: &Rc<RefCell<State>>) -> Result<(), JsValue> {
    let mut state = shared.borrow_mut();
    let Some(context) = &state.context else {
        return Ok(());
    };
    let options = AudioWorkletNodeOptions::new();
    options.set_number_of_inputs(0);
    options.set_output_channel_count(&Array::of1(&2.into()));
    let node = AudioWorkletNode::new_with_options(context, "njin-mixer", &options)?;
    node.connect_with_audio_node(&context.destination())?;

    let shared = shared.clone();
    let on_report = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        let report: Array = event.data().unchecked_into();
        let id = report.get(0).as_f64().unwrap_or(0.0) as u32;
        let report = (id, report.get(1).is_truthy());
        shared.borrow_mut().reports.push(report);
    });
    let port = node.port()?;
    port.set_onmessage(Some(on_report.as_ref().unchecked_ref()));
    state.port = Some((port, on_report));
    Ok(())
}

impl State {
    fn fail(&mut self, error: &JsValue) {
        self.has_failed = true;
        let cause = match error.dyn_ref::<js_sys::Error>() {
            Some(error) => error.message().as_string(),
            None => error.as_string(),
        };
        tracing::warn!(
            "no audio, so the game is silent: {}",
            cause.unwrap_or_default()
        );
    }
}
