use super::{
    header::{check_wav, checked_channels, id3_length},
    tame,
};
use crate::{AudioError, length::checked_rate};
use kira::Frame;
use std::{
    io::{Cursor, ErrorKind},
    panic::{AssertUnwindSafe, catch_unwind},
};
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioDecoder},
    errors::Error,
    formats::{
        FormatId, FormatReader, TrackType,
        well_known::{FORMAT_ID_MP3, FORMAT_ID_WAVE},
    },
    io::{MediaSource, MediaSourceStream, ReadOnlySource},
    packet::Packet,
};

/// Reads the packets of one mono or stereo file, front to back, and decodes those it is given.
pub(crate) struct Reader<'a> {
    format: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    interleaved: Vec<f32>,
    pub rate: u32,
    /// The length according to the header, if it gives one.
    pub declared_frames: Option<u64>,
}

impl<'a> Reader<'a> {
    pub(crate) fn open(bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Result<Self, AudioError> {
        let source = MediaSourceStream::new(media_source(bytes)?, Default::default());
        let format = guarded(|| {
            let probe = symphonia::default::get_probe();
            probe.probe(
                &Default::default(),
                source,
                Default::default(),
                Default::default(),
            )
        })?;

        let no_track = || AudioError::Unsupported("no audio track in a known codec".into());
        let track = format
            .default_track(TrackType::Audio)
            .ok_or_else(no_track)?;
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
            return Err(no_track());
        };
        let rate = checked_rate(codec.sample_rate.unwrap_or(0))?;
        if let Some(channels) = &codec.channels {
            checked_channels(channels.count())?;
        }
        let codecs = symphonia::default::get_codecs();
        Ok(Self {
            decoder: guarded(|| codecs.make_audio_decoder(codec, &Default::default()))?,
            track: track.id,
            interleaved: Vec::new(),
            rate,
            declared_frames: track.num_frames,
            format,
        })
    }

    pub(super) fn format(&self) -> FormatId {
        self.format.format_info().format
    }

    pub(crate) fn next_packet(&mut self) -> Result<Option<Packet>, AudioError> {
        // A WAV that was written to a pipe states no length, and simply stops.
        let open_ended = self.declared_frames.is_none()
            && [FORMAT_ID_WAVE, FORMAT_ID_MP3].contains(&self.format());
        loop {
            match guarded(|| self.format.next_packet()) {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(Some(mut packet)) if self.format() == FORMAT_ID_MP3 => {
                    // symphonia 0.6.1 leaves the encoder's delay and padding in an MP3's durations.
                    let whole: u64 = if self.rate >= 32_000 { 1152 } else { 576 };
                    let trimmed = packet.trim_start.saturating_add(packet.trim_end);
                    packet.dur = whole.saturating_sub(trimmed.get()).into();
                    return Ok(Some(packet));
                }
                Err(AudioError::Truncated) if open_ended => return Ok(None),
                result => return result,
            }
        }
    }

    /// Appends the frames of `packet` to `out`, without the encoder's delay and padding.
    pub(crate) fn decode(
        &mut self,
        packet: &Packet,
        out: &mut Vec<Frame>,
    ) -> Result<(), AudioError> {
        let channels = guarded(|| {
            let decoded = self.decoder.decode(packet)?;
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            Ok(decoded.num_planes())
        })?;
        let frames = self.interleaved.chunks_exact(checked_channels(channels)?);
        out.extend(frames.map(|frame| tame(frame[0], frame[channels - 1])));
        Ok(())
    }
}

fn media_source<'a>(
    bytes: impl AsRef<[u8]> + Send + Sync + 'a,
) -> Result<Box<dyn MediaSource + 'a>, AudioError> {
    if bytes.as_ref().is_empty() {
        return Err(AudioError::Empty);
    }
    // Ogg keeps its length in the last page, so it needs to seek.
    if bytes.as_ref().starts_with(b"OggS") {
        return Ok(Box::new(Cursor::new(bytes)));
    }
    let start = id3_length(bytes.as_ref());
    check_wav(bytes.as_ref().get(start..).ok_or(AudioError::Truncated)?)?;
    let mut cursor = Cursor::new(bytes);
    cursor.set_position(start as u64);
    // If it could seek, symphonia would guess a headerless MP3's length and cut the audio there.
    Ok(Box::new(ReadOnlySource::new(cursor)))
}

/// Runs a step of symphonia, as a last defence against a malformed file that makes it panic.
fn guarded<T>(step: impl FnOnce() -> Result<T, Error>) -> Result<T, AudioError> {
    let result = catch_unwind(AssertUnwindSafe(step));
    let result = result.map_err(|_| AudioError::Corrupt("the decoder gave up".into()))?;
    result.map_err(|error| match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => AudioError::Truncated,
        Error::Unsupported(what) if what.contains("(probe)") => AudioError::UnknownFormat,
        Error::Unsupported(what) => AudioError::Unsupported(what.into()),
        Error::ResetRequired => AudioError::Unsupported("chained Ogg streams".into()),
        Error::DecodeError(what) => AudioError::Corrupt(what.into()),
        other => AudioError::Corrupt(other.to_string()),
    })
}
