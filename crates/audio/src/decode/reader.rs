use super::{
    screen::fill_empty_codebooks,
    wav::{Wav, is_wav},
};
use crate::error::{AudioError, checked_channels, checked_rate};
use std::{
    io::{Cursor, ErrorKind},
    panic::{AssertUnwindSafe, catch_unwind},
};
use symphonia::core::{
    codecs::{
        CodecParameters,
        audio::{AudioDecoder, well_known::CODEC_ID_VORBIS},
    },
    errors::Error,
    formats::{
        FormatId, FormatReader, TrackType,
        well_known::{FORMAT_ID_MP3, FORMAT_ID_WAVE},
    },
    io::{MediaSource, MediaSourceStream, ReadOnlySource},
    packet::Packet,
};

/// A left and a right sample.
pub(crate) type Frame = [f32; 2];

/// Reads the packets of one mono or stereo file, front to back, and decodes those it is given.
pub(crate) struct Reader<'a> {
    packets: Packets<'a>,
    decoder: Box<dyn AudioDecoder>,
    interleaved: Vec<f32>,
    pub rate: u32,
    /// The length according to the header, if it gives one.
    pub declared_frames: Option<u64>,
}

enum Packets<'a> {
    Wav(Wav<'a>),
    /// With the id of the track.
    Other(Box<dyn FormatReader + 'a>, u32),
}

impl<'a> Reader<'a> {
    pub(crate) fn open(bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Result<Self, AudioError> {
        if bytes.as_ref().is_empty() {
            return Err(AudioError::Empty);
        }
        let start = id3_length(bytes.as_ref());
        if is_wav(bytes.as_ref().get(start..).ok_or(AudioError::Truncated)?) {
            let wav = Wav::open(bytes, start)?;
            return Ok(Self {
                decoder: checked(|| wav.decoder())?,
                interleaved: Vec::new(),
                rate: wav.rate(),
                declared_frames: Some(wav.frames_left()),
                packets: Packets::Wav(wav),
            });
        }

        let source = MediaSourceStream::new(media_source(bytes, start), Default::default());
        let format = checked(|| {
            let (hint, format, metadata) = Default::default();
            symphonia::default::get_probe().probe(&hint, source, format, metadata)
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
        let mut codec = codec.clone();
        if let (CODEC_ID_VORBIS, Some(headers)) = (codec.codec, &mut codec.extra_data) {
            fill_empty_codebooks(headers);
        }
        let (codecs, id) = (symphonia::default::get_codecs(), track.id);
        Ok(Self {
            decoder: checked(|| codecs.make_audio_decoder(&codec, &Default::default()))?,
            interleaved: Vec::new(),
            rate,
            declared_frames: track.num_frames,
            packets: Packets::Other(format, id),
        })
    }

    pub(super) fn format(&self) -> FormatId {
        match &self.packets {
            Packets::Wav(_) => FORMAT_ID_WAVE,
            Packets::Other(format, _) => format.format_info().format,
        }
    }

    pub(crate) fn next_packet(&mut self) -> Result<Option<Packet>, AudioError> {
        let is_mp3 = self.format() == FORMAT_ID_MP3;
        // An MP3 that states no length simply stops.
        let open_ended = is_mp3 && self.declared_frames.is_none();
        let (format, track) = match &mut self.packets {
            Packets::Wav(wav) => return Ok(wav.next_packet()),
            Packets::Other(format, track) => (format, *track),
        };
        loop {
            match checked(|| format.next_packet()) {
                Ok(Some(packet)) if packet.track_id != track => {}
                Ok(Some(mut packet)) if is_mp3 => {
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
        let channels = checked(|| {
            let decoded = self.decoder.decode(packet)?;
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            Ok(decoded.num_planes())
        })?;
        let frames = self.interleaved.chunks_exact(checked_channels(channels)?);
        let wanted = match self.packets {
            // The ADPCM decoder does not trim its last block.
            Packets::Wav(_) => packet.dur.get() as usize,
            Packets::Other(..) => usize::MAX,
        };
        let frames = frames.take(wanted);
        out.extend(frames.map(|frame| sanitize([frame[0], frame[channels - 1]])));
        Ok(())
    }
}

/// Makes a frame safe to mix: one NaN or overflow would spread to every other voice.
pub(crate) fn sanitize(frame: Frame) -> Frame {
    const LOUDEST: f32 = 1e6;
    frame.map(|sample| if sample.abs() <= LOUDEST { sample } else { 0.0 })
}

/// The size of a leading ID3v2 tag, whose cover art could otherwise be mistaken for audio.
pub(super) fn id3_length(bytes: &[u8]) -> usize {
    const HEADER: usize = 10;
    let Some([b'I', b'D', b'3', _, _, _, size @ ..]) = bytes.first_chunk::<HEADER>() else {
        return 0;
    };
    let digits = size.iter().map(|byte| usize::from(byte & 0x7f));
    HEADER + digits.fold(0, |sum, digit| sum << 7 | digit)
}

fn media_source<'a>(
    bytes: impl AsRef<[u8]> + Send + Sync + 'a,
    start: usize,
) -> Box<dyn MediaSource + 'a> {
    // Ogg keeps its length in the last page, so it needs to seek.
    if bytes.as_ref().starts_with(b"OggS") {
        return Box::new(Cursor::new(bytes));
    }
    let mut cursor = Cursor::new(bytes);
    cursor.set_position(start as u64);
    // If it could seek, symphonia would guess a headerless MP3's length and cut the audio there.
    Box::new(ReadOnlySource::new(cursor))
}

/// Calls symphonia and translates its errors.
///
/// `screen` keeps out the files known to panic in a release build. In a debug build, noise in ADPCM
/// or FLAC can still trip an overflow check, and a hot reload should survive that.
fn checked<T>(step: impl FnOnce() -> Result<T, Error>) -> Result<T, AudioError> {
    let result = catch_unwind(AssertUnwindSafe(step));
    let result = result.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or_default();
        AudioError::Corrupt(format!("the decoder panicked: {text}"))
    })?;
    result.map_err(|error| match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => AudioError::Truncated,
        Error::Unsupported(what) if what.contains("(probe)") => AudioError::UnknownFormat,
        Error::Unsupported(what) => AudioError::Unsupported(what.into()),
        Error::ResetRequired => AudioError::Unsupported("chained Ogg streams".into()),
        Error::DecodeError(what) => AudioError::Corrupt(what.into()),
        other => AudioError::Corrupt(other.to_string()),
    })
}
