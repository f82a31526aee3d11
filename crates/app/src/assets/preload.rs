//! Reads and decodes files on another thread, and takes them in when the frame's input says so.

use super::{Asset, Assets};
use njin_core::Result;
use njin_files::AssetKey;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::{any::Any, collections::VecDeque, path::Path};

/// So that a frame is not held up by uploading many at once.
const MOST_PER_FRAME: usize = 16;

/// The part of a load that needs no [`Assets`]; see [`Asset::decoder`].
pub type Decoder = Box<dyn FnOnce(&[u8]) -> Result<Box<dyn Any + Send>> + Send>;

type Job = Box<dyn FnOnce() + Send>;

pub(super) struct Prepared {
    pub(super) bytes: Vec<u8>,
    pub(super) decoded: Option<Box<dyn Any + Send>>,
}

struct Waiting {
    key: AssetKey,
    load: fn(&mut Assets, &AssetKey) -> Result,
    /// It closes with nothing if the file is bad, or if there is no thread.
    result: Receiver<Prepared>,
    arrived: Option<Prepared>,
    was_loaded: bool,
}

/// What a game sees of its preloads. Snapshots hold it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    asked: u32,
    done: u32,
}

#[derive(Default)]
pub(crate) struct Preloads {
    pub(crate) progress: Progress,
    waiting: VecDeque<Waiting>,
    worker: Option<Sender<Job>>,
    /// For the load that is about to start.
    pub(super) prepared: Option<Prepared>,
}

impl Preloads {
    /// How many a frame can take in without waiting.
    #[cfg_attr(
        not(feature = "window"),
        allow(dead_code, reason = "a server waits for all")
    )]
    pub(crate) fn ready(&mut self) -> u32 {
        let (mut count, mut uploads) = (0, 0);
        for waiting in &mut self.waiting {
            if waiting.was_loaded {
                count += 1;
                continue;
            }
            match waiting.result.try_recv() {
                Ok(prepared) => waiting.arrived = Some(prepared),
                Err(TryRecvError::Empty) if waiting.arrived.is_none() => break,
                Err(_) => {}
            }
            (count, uploads) = (count + 1, uploads + 1);
            // One that is not decoded has all its work still to do.
            if uploads == MOST_PER_FRAME
                || waiting
                    .arrived
                    .as_ref()
                    .is_none_or(|it| it.decoded.is_none())
            {
                break;
            }
        }
        match count == self.waiting.len() {
            true => u32::MAX,
            false => count as u32,
        }
    }

    fn send(&mut self, job: Job) {
        let worker = self.worker.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel::<Job>();
            let work = move || jobs.into_iter().for_each(|job| job());
            // A browser has no threads. Each file is then loaded in the frame that takes it in.
            _ = std::thread::Builder::new()
                .name("njin preload".into())
                .spawn(work);
            sender
        });
        _ = worker.send(job);
    }
}

impl Assets {
    /// Starts to load files in the background. They arrive in order at the start of later frames,
    /// and loading one that has not arrived is safe but waits.
    ///
    /// A bad file is logged and counts as done; loading it then returns the error. Headless, all
    /// arrive in the next frame. In a replay each arrives in the frame in which it did.
    ///
    /// ```
    /// # use njin_app::{App, Config};
    /// # use njin_render::Texture;
    /// # let mut game = App::new(Config::new("doc").assets("../../examples/assets")).headless()?;
    /// # let ctx = game.context();
    /// ctx.assets.preload::<Texture>(["hero.png"]);
    /// assert_eq!(ctx.assets.preload_progress(), 0.0);
    /// game.step()?;
    /// assert!(!game.context().assets.is_preloading());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn preload<T: Asset>(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        if !self.is_preloading() {
            self.preloads.progress = Progress::default();
        }
        for path in paths {
            let (key, (sender, result)) = (AssetKey::new(path), mpsc::channel());
            let was_loaded = self.find::<T>(key.as_path()).is_some();
            if !was_loaded {
                self.watch(&key);
                let (source, path) = (self.source.clone(), key.clone());
                let decoder = T::decoder(self, key.as_path());
                self.preloads.send(Box::new(move || {
                    if let Ok(bytes) = source.read(path) {
                        let decoded = decoder.and_then(|decode| decode(&bytes).ok());
                        _ = sender.send(Prepared { bytes, decoded });
                    }
                }));
            }
            self.preloads.progress.asked += 1;
            self.preloads.waiting.push_back(Waiting {
                load: |assets, key| assets.load::<T>(key).map(drop),
                arrived: None,
                was_loaded,
                key,
                result,
            });
        }
    }

    /// Whether some [preloaded](Self::preload) files have yet to arrive.
    pub fn is_preloading(&self) -> bool {
        self.preloads.progress.done < self.preloads.progress.asked
    }

    /// The share of the [preloaded](Self::preload) files that have arrived, from 0 to 1.
    pub fn preload_progress(&self) -> f32 {
        match self.preloads.progress {
            Progress { asked: 0, .. } => 1.0,
            Progress { asked, done } => done as f32 / asked as f32,
        }
    }

    pub(crate) fn take_in_preloads(&mut self, most: u32) {
        let progress = &mut self.preloads.progress;
        progress.done += most.min(progress.asked - progress.done);
        // After a restore, the two counts may differ.
        let left = (progress.asked - progress.done) as usize;
        while self.preloads.waiting.len() > left
            && let Some(waiting) = self.preloads.waiting.pop_front()
        {
            self.preloads.prepared = waiting.arrived.or_else(|| waiting.result.recv().ok());
            if let Err(error) = (waiting.load)(self, &waiting.key) {
                tracing::error!("{error}");
            }
            self.preloads.prepared = None;
        }
    }
}
