use super::Reader;
use crate::{AudioError, MusicData};
use kira::Frame;

/// The least that is decoded at a time.
const BLOCK_FRAMES: usize = 4096;
/// After a jump, a lossy decoder needs this much earlier audio before its output is right.
const WARM_UP_FRAMES: u64 = 16_384;

/// The frames of a music track from some point to its end, decoded on demand.
pub(super) struct Pass {
    data: MusicData,
    /// Opened by the first read, so that the thread which decodes pays for it.
    reader: Option<Reader<'static>>,
    /// The frame at which the next packet starts.
    position: u64,
    /// The first frame wanted.
    start: u64,
    block: Vec<Frame>,
    next_in_block: usize,
    warned: bool,
}

impl Pass {
    pub(super) fn new(data: MusicData, start: u64) -> Self {
        Self {
            data,
            reader: None,
            position: 0,
            start,
            block: Vec::new(),
            next_in_block: 0,
            warned: false,
        }
    }

    pub(super) fn rate(&self) -> u32 {
        self.data.length.rate
    }

    pub(super) fn restart_at(&mut self, start: u64) {
        (self.reader, self.position, self.start) = (None, 0, start);
        self.block.clear();
    }

    /// Leaves the block empty at the end of the track.
    fn refill(&mut self) {
        self.next_in_block = 0;
        self.block.clear();
        while self.block.len() < BLOCK_FRAMES {
            match self.decode_packet() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => {
                    self.warn(&error);
                    break;
                }
            }
        }
    }

    /// Returns whether there was a packet.
    fn decode_packet(&mut self) -> Result<bool, AudioError> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            closed => closed.insert(Reader::open(self.data.bytes.clone())?),
        };
        let Some(packet) = reader.next_packet()? else {
            return Ok(false);
        };
        self.position += packet.dur.get();
        if self.position + WARM_UP_FRAMES < self.start {
            return Ok(true);
        }
        let result = reader.decode(&packet, &mut self.block);
        if self.start > 0 && self.position <= self.start {
            self.block.clear();
            return Ok(true);
        }
        if let Err(error) = result {
            // Silence in its place keeps the rest of the track on time.
            let length = self.block.len() + packet.dur.get() as usize;
            self.block.resize(length, Frame::ZERO);
            self.warn(&error);
        }
        if self.start > 0 {
            let wanted = (self.position - self.start) as usize;
            self.block.drain(..self.block.len().saturating_sub(wanted));
            self.start = 0;
        }
        Ok(true)
    }

    fn warn(&mut self, error: &AudioError) {
        if !std::mem::replace(&mut self.warned, true) {
            tracing::warn!("part of the music cannot be played: {error}");
        }
    }
}

impl Iterator for Pass {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.next_in_block >= self.block.len() {
            self.refill();
        }
        self.next_in_block += 1;
        self.block.get(self.next_in_block - 1).copied()
    }
}
