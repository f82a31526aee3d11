use crate::user_files::{TapedFiles, lock};
use crate::{file::Spool, records::Encoder, summary::summarize};
use njin_app::{Context, FrameInput, Launch, Tape};
use njin_core::Result;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub(crate) struct Recorder {
    path: PathBuf,
    seed: u64,
    /// Shared with the user files, from the launch on.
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

    fn write(&mut self, write: impl FnOnce(&mut Encoder, &mut Spool)) {
        if let Some(spool) = &self.spool {
            write(&mut self.encoder, &mut lock(spool));
        }
    }
}

impl Tape for Recorder {
    fn launch(&mut self, launch: &mut Launch) -> Result {
        let mut spool = Spool::create(&self.path)
            .map_err(|error| format!("cannot record to {}: {error}", self.path.display()))?;
        spool.records.bytes(&launch.game).number(launch.seed);
        spool.commit();
        let spool = self.spool.insert(Arc::new(Mutex::new(spool)));
        launch.files = TapedFiles::recording(launch.files.clone(), spool.clone());
        self.seed = launch.seed;
        Ok(())
    }

    fn before_startup(&mut self, input: &mut FrameInput) {
        self.write(|encoder, spool| {
            encoder.window(&mut spool.records, input);
            spool.commit();
        });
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
        let summary = summarize(ctx, self.seed, quitting);
        self.write(|encoder, spool| encoder.check(&mut spool.records, summary));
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
