//! Splits a WAV file into packets. symphonia's own reader refuses a size that is slightly wrong,
//! RF64, and ADPCM or mu-law under an extensible header, all of which common tools write.

mod chunks;
mod format;

use crate::AudioError;
use chunks::Chunks;
use format::Format;
use std::ops::Range;
use symphonia::core::{codecs::audio::AudioDecoder, errors::Error, packet::Packet};

/// A packet holds as many whole blocks as fit in this many frames, and at least one.
const PACKET_FRAMES: usize = 1152;

pub(super) fn is_wav(bytes: &[u8]) -> bool {
    let is_riff = |mark: &&[u8; 4]| [b"RIFF", b"RIFX", b"RF64", b"BW64"].contains(mark);
    bytes.first_chunk().filter(is_riff).is_some() && bytes.get(8..12) == Some(b"WAVE")
}

pub(super) struct Wav<'a> {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync + 'a>,
    format: Format,
    /// The bytes of audio that are still to be read.
    data: Range<usize>,
    frames_left: usize,
}

impl<'a> Wav<'a> {
    /// The file's header is at `start`.
    pub(super) fn open(
        bytes: impl AsRef<[u8]> + Send + Sync + 'a,
        start: usize,
    ) -> Result<Self, AudioError> {
        let chunks = Chunks::find(&bytes.as_ref()[start..])?;
        let format = Format::parse(chunks.format)?;
        let data = chunks.data(format.block_bytes)?;
        let held = format.frames_in(data.len());
        // The stated length leaves out the padding of the last block. Any other is a mistake.
        let is_in_last_block =
            |stated: &usize| *stated <= held && held - stated < format.block_frames;
        Ok(Self {
            frames_left: chunks.frames.filter(is_in_last_block).unwrap_or(held),
            data: start + data.start..start + data.end,
            format,
            bytes: Box::new(bytes),
        })
    }

    pub(super) fn rate(&self) -> u32 {
        self.format.rate
    }

    pub(super) fn frames_left(&self) -> u64 {
        self.frames_left as u64
    }

    pub(super) fn decoder(&self) -> Result<Box<dyn AudioDecoder>, Error> {
        (self.format).decoder(self.packet_blocks() * self.format.block_frames)
    }

    /// The last packet is filled up to a whole block, and the filling is its `trim_end`.
    pub(super) fn next_packet(&mut self) -> Option<Packet> {
        let Format {
            block_bytes,
            block_frames,
            ..
        } = self.format;
        let frames = self.frames_left.min(self.packet_blocks() * block_frames);
        let blocks = Some(frames.div_ceil(block_frames)).filter(|&blocks| blocks > 0)?;
        let end = self.data.end.min(self.data.start + blocks * block_bytes);
        let mut data = (*self.bytes).as_ref()[self.data.start..end].to_vec();
        data.resize(blocks * block_bytes, 0);
        (self.data.start, self.frames_left) = (end, self.frames_left - frames);

        let mut packet = Packet::new(0, Default::default(), (frames as u64).into(), data);
        packet.trim_end = ((blocks * block_frames - frames) as u64).into();
        Some(packet)
    }

    fn packet_blocks(&self) -> usize {
        (PACKET_FRAMES / self.format.block_frames).max(1)
    }
}
