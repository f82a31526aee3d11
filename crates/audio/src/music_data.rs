use crate::{
    AudioError,
    decode::{Frame, Stream, measure},
    length::Length,
};
use std::{fmt, ops::Range, sync::Arc, time::Duration};

/// Gives the frame at an index.
type Decoder = Box<dyn FnMut(u64) -> Frame + Send>;

/// An encoded file that is decoded as it plays, ready to [add](crate::Sounds::add_music).
/// Clones share the bytes.
#[derive(Clone)]
pub struct MusicData {
    pub(crate) bytes: Arc<[u8]>,
    pub(crate) length: Length,
    /// Takes the bytes and the part that will repeat. The outputs reach the decoders only through
    /// this pointer, so the linker leaves them out of a game that loads no files.
    pub(crate) open: fn(Arc<[u8]>, Option<Range<u64>>) -> Decoder,
}

impl MusicData {
    /// The longest track.
    pub const MAX_DURATION: Duration = Duration::from_secs(6 * 60 * 60);

    /// Checks the structure of a whole WAV, Ogg Vorbis, FLAC or MP3 file, and keeps it.
    ///
    /// Damage that only decoding reveals is heard as a moment of silence, with one warning.
    ///
    /// # Errors
    /// When the file is damaged, empty, not mono or stereo, or too long.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Result<Self, AudioError> {
        let bytes = bytes.into();
        let length = measure(&bytes, |_| Self::MAX_DURATION)?;
        let open = |bytes, region| -> Decoder {
            let mut stream = Stream::new(bytes, region);
            Box::new(move |index| stream.frame(index))
        };
        Ok(Self {
            bytes,
            length,
            open,
        })
    }

    /// How long one pass lasts.
    pub fn duration(&self) -> Duration {
        self.length.duration()
    }

    /// Frames per second.
    pub fn sample_rate(&self) -> u32 {
        self.length.rate
    }
}

impl fmt::Debug for MusicData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MusicData").field(&self.length).finish()
    }
}
