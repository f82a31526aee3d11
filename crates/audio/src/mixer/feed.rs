//! Where a playback gets its frames. kira's streaming sounds cannot serve: they always decode on
//! a thread, which rules out repeatable samples.

use crate::{decode::Frame, voices::VoiceState};
use rtrb::RingBuffer;
use std::{
    iter,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::Poll,
    thread,
    time::Duration,
};

/// How long the decoding thread sleeps when its buffer is full.
const SLEEP: Duration = Duration::from_millis(25);

/// Where music is decoded.
#[derive(Clone, Copy)]
pub(crate) enum Decoding {
    /// As the mixer asks for it, so the result never depends on timing.
    OnDemand,
    /// Ahead of time, so neither a stalled game nor a slow packet starves the sound card.
    OwnThread,
}

/// The frames of a voice. An item is pending while the decoding thread lags.
pub(super) type Feed = Box<dyn Iterator<Item = Poll<Frame>> + Send>;

/// Starts from the voice's position on the game's clock. A decoding thread ends once `done` is set.
pub(super) fn feed(state: &VoiceState, decoding: Decoding, done: Arc<AtomicBool>) -> Feed {
    match decoding {
        Decoding::OwnThread if state.is_music() => {
            decode_ahead(state.frames(), state.source.length().rate, done)
        }
        _ => state.frames(),
    }
}

/// Keeps half a second decoded.
fn decode_ahead(
    frames: impl Iterator<Item = Frame> + Send + 'static,
    rate: u32,
    done: Arc<AtomicBool>,
) -> Feed {
    let (mut producer, mut consumer) = RingBuffer::new(rate as usize / 2 + 1);
    let decode = move || {
        for frame in frames {
            while producer.push(frame).is_err() {
                if done.load(Relaxed) {
                    return;
                }
                thread::sleep(SLEEP);
            }
        }
    };
    let thread = thread::Builder::new().name("njin music".into());
    if let Err(error) = thread.spawn(decode) {
        tracing::warn!("cannot start the music: {error}");
    }
    Box::new(iter::from_fn(move || match consumer.pop() {
        Ok(frame) => Some(Poll::Ready(frame)),
        // The thread may have pushed its last frames since the first `pop`.
        Err(_) if consumer.is_abandoned() => consumer.pop().ok().map(Poll::Ready),
        Err(_) => Some(Poll::Pending),
    }))
}
