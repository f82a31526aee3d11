//! How the audio of a WAV file is encoded.

use super::chunks::number;
use crate::error::{AudioError, checked_channels, checked_rate};
use symphonia::core::{
    audio::Channels,
    codecs::audio::{AudioCodecId, AudioCodecParameters, AudioDecoder, well_known::*},
    errors::Error,
};

const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

pub(super) struct Format {
    codec: AudioCodecId,
    channels: usize,
    pub rate: u32,
    /// A block is decoded independently of the others. It is one frame, except in ADPCM.
    pub block_bytes: usize,
    pub block_frames: usize,
}

impl Format {
    /// Reads the body of the `fmt ` chunk.
    pub(super) fn parse(chunk: &[u8]) -> Result<Self, AudioError> {
        let short = || AudioError::Corrupt("the format chunk is too short".into());
        let word = |at: usize| match chunk.get(at..at + 2) {
            Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
            _ => Err(short()),
        };
        let channels = checked_channels(word(2)?.into())?;
        let rate = checked_rate(number(chunk, 4).ok_or_else(short)? as u32)?;
        let bits = word(14)?;
        let tag = match word(0)? {
            EXTENSIBLE => word(24)?,
            tag => tag,
        };
        let codec = match (tag, bits) {
            (PCM, 1..=8) => CODEC_ID_PCM_U8,
            (PCM, 9..=16) => CODEC_ID_PCM_S16LE,
            (PCM, 17..=24) => CODEC_ID_PCM_S24LE,
            (PCM, 25..=32) => CODEC_ID_PCM_S32LE,
            (FLOAT, 32) => CODEC_ID_PCM_F32LE,
            (FLOAT, 64) => CODEC_ID_PCM_F64LE,
            (A_LAW, 8) => CODEC_ID_PCM_ALAW,
            (MU_LAW, 8) => CODEC_ID_PCM_MULAW,
            (MS_ADPCM, 4) => CODEC_ID_ADPCM_MS,
            (IMA_ADPCM, 4) => CODEC_ID_ADPCM_IMA_WAV,
            _ => return Err(AudioError::Unsupported(name(tag, bits))),
        };
        let mut format = Self {
            codec,
            channels,
            rate,
            block_bytes: channels * usize::from(bits).div_ceil(8),
            block_frames: 1,
        };
        if [MS_ADPCM, IMA_ADPCM].contains(&tag) {
            format.block_bytes = word(12)?.into();
            format.block_frames = format.frames_in_part(format.block_bytes);
        }
        if format.block_frames == 0 {
            return Err(AudioError::Corrupt("its blocks are too small".into()));
        }
        Ok(format)
    }

    pub(super) fn frames_in(&self, bytes: usize) -> usize {
        bytes / self.block_bytes * self.block_frames + self.frames_in_part(bytes % self.block_bytes)
    }

    /// How many frames the first `bytes` of a block hold. In ADPCM, a header for each channel holds the first frames.
    fn frames_in_part(&self, bytes: usize) -> usize {
        let after = |header: usize| bytes.checked_sub(header * self.channels);
        let frames = match (self.codec, self.channels) {
            (CODEC_ID_ADPCM_MS, channels) => after(7).map(|rest| 2 + rest * 2 / channels),
            (CODEC_ID_ADPCM_IMA_WAV, 1) => after(4).map(|rest| 1 + rest * 2),
            // The channels take turns, eight samples at a time.
            (CODEC_ID_ADPCM_IMA_WAV, _) => after(4).map(|rest| 1 + rest / 8 * 8),
            _ => None,
        };
        frames.unwrap_or(0)
    }

    pub(super) fn decoder(&self, packet_frames: usize) -> Result<Box<dyn AudioDecoder>, Error> {
        let mut codec = AudioCodecParameters::new();
        codec
            .for_codec(self.codec)
            .with_sample_rate(self.rate)
            .with_channels(Channels::Discrete(self.channels as u16))
            .with_frames_per_block(self.block_frames as u64)
            .with_max_frames_per_packet(packet_frames as u64);
        symphonia::default::get_codecs().make_audio_decoder(&codec, &Default::default())
    }
}

fn name(tag: u16, bits: u16) -> String {
    let encoding = match tag {
        PCM => format!("{bits}-bit PCM"),
        MS_ADPCM => format!("{bits}-bit Microsoft ADPCM"),
        FLOAT => format!("{bits}-bit floats"),
        A_LAW => format!("{bits}-bit A-law"),
        MU_LAW => format!("{bits}-bit mu-law"),
        IMA_ADPCM => format!("{bits}-bit IMA ADPCM"),
        0x20 => "Yamaha ADPCM".into(),
        0x31 => "GSM 6.10".into(),
        0x45 | 0x64 => "G.726 ADPCM".into(),
        0x50 => "MP2".into(),
        0x55 => "MP3".into(),
        0xff => "AAC".into(),
        0x160..=0x163 => "WMA".into(),
        0x28f => "G.722 ADPCM".into(),
        0x2000 => "AC-3".into(),
        _ => format!("format {tag:#06x}"),
    };
    format!("{encoding} in a WAV file")
}
