use crate::decode::Stream;
use kira::Frame;
use rtrb::{Consumer, Producer, RingBuffer};
use std::{io, ops::Range, sync::Arc, task::Poll, thread, time::Duration};

/// How far ahead the decoding thread works.
const LOOK_AHEAD: Duration = Duration::from_millis(500);
/// How long it rests once it is that far ahead.
const REST: Duration = Duration::from_millis(25);

/// Where music is decoded.
#[derive(Clone, Copy)]
pub(super) enum Decoding {
    /// As the mixer asks for it, so the result never depends on timing.
    InStep,
    /// Ahead of time, so neither a stalled game nor a slow packet starves the sound card.
    OwnThread,
}

/// Brings a voice's frames to the mixer.
pub(super) enum Feed {
    Decoded {
        frames: Arc<[Frame]>,
        position: u64,
        /// The frames that repeat, if any.
        region: Option<Range<u64>>,
    },
    InStep(Box<Stream>),
    Ring(Consumer<Frame>),
}

impl Feed {
    /// A decoding thread ends with the stream, with the feed, or once `is_wanted` is false.
    pub(super) fn streaming(
        stream: Stream,
        decoding: Decoding,
        is_wanted: impl Fn() -> bool + Send + 'static,
    ) -> io::Result<Self> {
        match decoding {
            Decoding::InStep => Ok(Self::InStep(Box::new(stream))),
            Decoding::OwnThread => {
                let frames = (LOOK_AHEAD * stream.rate()).as_secs() as usize + 1;
                let (producer, consumer) = RingBuffer::new(frames);
                thread::Builder::new()
                    .name("njin music".into())
                    .spawn(move || decode_ahead(stream, producer, is_wanted))?;
                Ok(Self::Ring(consumer))
            }
        }
    }

    /// Pending while the decoding thread lags; `None` at the end.
    pub(super) fn poll(&mut self) -> Poll<Option<Frame>> {
        match self {
            Self::Decoded {
                frames,
                position,
                region,
            } => {
                let frame = frames.get(*position as usize).copied();
                *position += 1;
                if let Some(region) = region.as_ref().filter(|region| *position == region.end) {
                    *position = region.start;
                }
                Poll::Ready(frame)
            }
            Self::InStep(stream) => Poll::Ready(stream.next()),
            Self::Ring(ring) => match ring.pop() {
                Ok(frame) => Poll::Ready(Some(frame)),
                // The thread may have pushed its last frames since the first look.
                Err(_) if ring.is_abandoned() => Poll::Ready(ring.pop().ok()),
                Err(_) => Poll::Pending,
            },
        }
    }
}

fn decode_ahead(stream: Stream, mut ring: Producer<Frame>, is_wanted: impl Fn() -> bool) {
    for frame in stream {
        while ring.push(frame).is_err() {
            if ring.is_abandoned() || !is_wanted() {
                return;
            }
            thread::sleep(REST);
        }
    }
}
