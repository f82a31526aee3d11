use crate::file::{DEBUG_KEYS, Spool};
use crate::user_files::{TapedFiles, lock};
use crate::{SIMULATION_VERSION, records::Encoder, summary::summarize};
use njin_app::{Context, FrameInput, Launch, Recording};
use njin_core::{Error, Result};
use std::sync::{Arc, Mutex};
use std::{fs, io, path::PathBuf};

pub(crate) struct Recorder {
    path: PathBuf,
    seed: u64,
    /// Shared with the user files, from the launch on. `None` if nothing is recorded.
    spool: Option<Arc<Mutex<Spool>>>,
    encoder: Encoder,
}

impl Recorder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            seed: 0,
            spool: None,
            encoder: Encoder::default(),
        }
    }

    fn open_error(&self, cause: io::Error) -> Error {
        format!("cannot record to {}: {cause}", self.path.display()).into()
    }

    fn write(&mut self, write: impl FnOnce(&mut Encoder, &mut Spool)) {
        if let Some(spool) = &self.spool {
            write(&mut self.encoder, &mut lock(spool));
        }
    }
}

impl Recording for Recorder {
    fn launch(&mut self, launch: &mut Launch) -> Result {
        if launch.played.is_some() && launch.played == fs::canonicalize(&self.path).ok() {
            tracing::warn!(
                "not recording to {}: it is being played",
                self.path.display()
            );
            return Ok(());
        }
        let mut spool = Spool::new(&self.path).map_err(|cause| self.open_error(cause))?;
        spool
            .records
            .number(SIMULATION_VERSION)
            .bytes(&launch.game)
            .number(launch.seed);
        let spool = self.spool.insert(Arc::new(Mutex::new(spool)));
        launch.files = TapedFiles::recording(launch.files.clone(), spool.clone());
        self.seed = launch.seed;
        Ok(())
    }

    /// Creates the file only now, so that an earlier recording survives if the window does not
    /// open.
    fn before_startup(&mut self, input: &mut FrameInput) -> Result {
        let Some(spool) = &self.spool else {
            return Ok(());
        };
        let mut spool = lock(spool);
        self.encoder.window(&mut spool.records, input);
        spool.open().map_err(|cause| self.open_error(cause))
    }

    /// Commits before the frame runs, since it may be the one that crashes.
    fn before_frame(&mut self, input: &mut FrameInput) -> Result {
        self.write(
            |encoder, spool| match encoder.frame(&mut spool.records, input) {
                Ok(()) => spool.commit(),
                Err(cause) => spool.give_up(cause),
            },
        );
        Ok(())
    }

    fn after_frame(&mut self, ctx: &Context, quitting: bool) -> Result {
        if self.spool.is_none() {
            return Ok(());
        }
        let summary = summarize(ctx, self.seed, quitting);
        self.write(|encoder, spool| {
            if ctx.window.run_mode().debug_keys == Some(true) {
                spool.flags |= DEBUG_KEYS;
            }
            encoder.check(&mut spool.records, summary);
        });
        Ok(())
    }

    fn finish(&mut self) -> Result {
        self.spool
            .take()
            .map_or(Ok(()), |spool| lock(&spool).close())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // A failure was logged when it happened.
        _ = self.finish();
    }
}
