use super::reader::{Frame, Reader};
use crate::AudioError;
use std::{ops::Range, sync::Arc};

/// After skipping packets, a lossy decoder needs this much earlier audio before its output is right.
const WARM_UP_FRAMES: u64 = 16_384;
/// A loop up to this long (2 MB) stays decoded. Finding its start in the file again for every
/// repeat could cost more than real time.
const MAX_CACHED_FRAMES: u64 = 1 << 18;

/// Decodes a music track a packet at a time, on whichever thread reads it.
pub(crate) struct Stream {
    bytes: Arc<[u8]>,
    /// Opened by the first read, so that the thread which decodes pays for it.
    reader: Option<Reader<'static>>,
    /// The frames decoded last, which run up to `end`.
    buffer: Vec<Frame>,
    end: u64,
    /// Frames from this one on stay in the buffer.
    cache_from: u64,
    warned: bool,
}

impl Stream {
    /// `region` is the part that will repeat, if any.
    pub(crate) fn new(bytes: Arc<[u8]>, region: Option<Range<u64>>) -> Self {
        let short_region = region.filter(|it| it.end - it.start <= MAX_CACHED_FRAMES);
        Self {
            bytes,
            reader: None,
            buffer: Vec::new(),
            end: 0,
            cache_from: short_region.map_or(u64::MAX, |it| it.start),
            warned: false,
        }
    }

    /// The frame at `index`, or silence if it cannot be decoded. Going back reopens the file.
    pub(crate) fn frame(&mut self, index: u64) -> Frame {
        if index < self.end - self.buffer.len() as u64 {
            (self.reader, self.end) = (None, 0);
            self.buffer.clear();
        }
        while index >= self.end {
            if let Err(error) = self.read_packet(index) {
                self.warn(&error);
                return [0.0; 2];
            }
        }
        self.buffer[self.buffer.len() - (self.end - index) as usize]
    }

    /// Reads the next packet, and skips it if it ends before the frame `wanted`.
    fn read_packet(&mut self, wanted: u64) -> Result<(), AudioError> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            closed => closed.insert(Reader::open(self.bytes.clone())?),
        };
        let packet = reader.next_packet()?.ok_or(AudioError::Truncated)?;
        let frames = packet.dur.get();
        if self.end + frames < wanted {
            self.end += frames;
            if self.end + WARM_UP_FRAMES >= wanted {
                // A packet may well fail while the decoder warms up.
                _ = reader.decode(&packet, &mut self.buffer);
            }
            self.buffer.clear();
            return Ok(());
        }
        if self.end <= self.cache_from {
            self.buffer.clear();
        }
        let kept = self.buffer.len();
        if let Err(error) = reader.decode(&packet, &mut self.buffer) {
            // Silence in its place keeps the rest of the track on time.
            self.buffer.resize(kept + frames as usize, [0.0; 2]);
            self.warn(&error);
        }
        self.end += (self.buffer.len() - kept) as u64;
        Ok(())
    }

    fn warn(&mut self, error: &AudioError) {
        if !std::mem::replace(&mut self.warned, true) {
            tracing::warn!("part of the music cannot be played: {error}");
        }
    }
}
