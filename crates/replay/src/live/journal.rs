//! What one build leaves on disk for the next: the seed, all the input, and a recent save.
//!
//! The journal is a list of entries, each after its length. It only grows, so a kill can cut only
//! the last one short. Builds of one njin read it, so it has no version.

use crate::platform;
use crate::records::{Decoder, Encoder};
use crate::user_files::lock;
use crate::wire::{Parsed, Reader, Writer, unknown};
use njin_app::FrameInput;
use njin_core::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const SEED: u8 = 0;
const FRAME: u8 = 1;
const CHANGE: u8 = 2;

/// What a user file held before the game changed it. `None` is one that was not there.
#[derive(Debug)]
pub(super) struct Change {
    /// How many frames had begun.
    pub(super) frames: usize,
    pub(super) name: String,
    pub(super) before: Option<Vec<u8>>,
}

pub(super) struct Journal {
    pub(super) frames: Vec<FrameInput>,
    appender: Appender,
    checkpoint_path: PathBuf,
}

pub(super) struct Checkpoint {
    /// The frame that follows the save.
    pub(super) frame: usize,
    pub(super) save: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Appender(Arc<Mutex<File>>);

impl Appender {
    fn add(&self, entry: &Writer) -> io::Result<()> {
        lock(&self.0).write_all(&Writer::default().bytes(&entry.0).0)
    }

    pub(super) fn add_change(&self, change: &Change) -> io::Result<()> {
        let (name, contents) = (&change.name, change.before.as_deref());
        let mut entry = Writer::default();
        entry.byte(CHANGE).bytes(name).0.extend(contents.map(|_| 1));
        entry.0.extend(contents.unwrap_or_default());
        self.add(&entry)
    }
}

impl Journal {
    /// Replaces `seed` with the first build's. Also returns the changes to the user files.
    pub(super) fn open(folder: &Path, seed: &mut u64) -> Result<(Self, Vec<Change>)> {
        let mut open = || -> Result<_> {
            fs::create_dir_all(folder)?;
            let (path, mut bytes) = (folder.join("journal"), Vec::new());
            let mut options = File::options();
            let mut file = options.read(true).append(true).create(true).open(&path)?;
            file.read_to_end(&mut bytes)?;

            let (mut frames, mut changes) = (Vec::new(), Vec::new());
            let (mut rest, mut whole) = (Reader(&bytes), 0);
            while let Ok(entry) = rest.bytes() {
                read_entry(Reader(entry), seed, &mut frames, &mut changes)?;
                whole = bytes.len() - rest.0.len();
            }
            // Windows does not shorten a file that is open for appending.
            let shortened = File::options().write(true).open(&path)?;
            shortened.set_len(whole as u64)?;
            let appender = Appender(Arc::new(Mutex::new(file)));
            if whole == 0 {
                appender.add(Writer::default().byte(SEED).number(*seed))?;
            }
            let journal = Self {
                checkpoint_path: std::path::absolute(folder.join("checkpoint"))?,
                appender,
                frames,
            };
            Ok((journal, changes))
        };
        let context = format!("cannot keep the game's input in {}", folder.display());
        open().map_err(|error| error.context(context))
    }

    pub(super) fn appender(&self) -> Appender {
        self.appender.clone()
    }

    pub(super) fn add_frame(&mut self, input: &FrameInput) -> Result {
        let mut entry = Writer::default();
        Encoder::default().frame(entry.byte(FRAME), input)?;
        self.frames.push(input.clone());
        let added = self.appender.add(&entry);
        added.map_err(|error| Error::from(error).context("cannot keep the game's input"))
    }

    pub(super) fn checkpoint(&self) -> Result<Option<Checkpoint>> {
        if !self.checkpoint_path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&self.checkpoint_path)?;
        let mut from = Reader(&bytes);
        let (frame, save) = (from.number()?, from.0.into());
        Ok((frame <= self.frames.len()).then_some(Checkpoint { frame, save }))
    }

    /// Drops the checkpoint, and leaves the file `again`, which has `cargo njin watch` start the build anew.
    pub(super) fn ask_for_restart(&self) -> Result {
        let path = &self.checkpoint_path;
        Ok(fs::rename(path, path.with_file_name("again"))?)
    }

    pub(super) fn set_checkpoint(&self, checkpoint: &Checkpoint) -> Result {
        let mut file = Writer::default();
        (file.number(checkpoint.frame as u64).0).extend(&checkpoint.save);
        Ok(platform::replace(&self.checkpoint_path, file.0)?)
    }
}

fn read_entry(
    mut from: Reader,
    seed: &mut u64,
    frames: &mut Vec<FrameInput>,
    changes: &mut Vec<Change>,
) -> Parsed<()> {
    match from.byte()? {
        SEED => *seed = from.number()?,
        FRAME => {
            let mut decoder = Decoder::new();
            decoder.advance(&mut from)?;
            frames.push(decoder.input);
        }
        CHANGE => {
            let name = from.text()?.into();
            let (frames, before) = (frames.len(), from.0.get(1..).map(Vec::from));
            changes.push(Change {
                frames,
                name,
                before,
            });
        }
        code => return Err(unknown("entry", code)),
    }
    Ok(())
}
