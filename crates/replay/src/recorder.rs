use crate::file::{DEBUG_KEYS, ReplayWriter};
use crate::user_files::{ReplayFiles, lock};
use crate::{SIMULATION_VERSION, records::Encoder, summary::summarize};
use njin_app::{Context, FrameInput, Launch, Recording};
use njin_core::{Error, Result};
use std::sync::{Arc, Mutex};
use std::{fs, io, path::PathBuf};

pub(crate) struct Recorder {
    path: PathBuf,
    seed: u64,
    /// Shared with the user files, from the launch on. `None` if nothing is recorded.
    writer: Option<Arc<Mutex<ReplayWriter>>>,
    encoder: Encoder,
}

impl Recorder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            seed: 0,
            writer: None,
            encoder: Encoder::default(),
        }
    }

    fn open_error(&self, cause: io::Error) -> Error {
        format!("cannot record to {}: {cause}", self.path.display()).into()
    }

    fn write(&mut self, write: impl FnOnce(&mut Encoder, &mut ReplayWriter)) {
        if let Some(writer) = &self.writer {
            write(&mut self.encoder, &mut lock(writer));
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
        let mut writer = ReplayWriter::new(&self.path).map_err(|cause| self.open_error(cause))?;
        writer
            .records
            .number(SIMULATION_VERSION)
            .bytes(&launch.game)
            .number(launch.seed);
        let writer = self.writer.insert(Arc::new(Mutex::new(writer)));
        launch.files = ReplayFiles::recording(launch.files.clone(), writer.clone());
        self.seed = launch.seed;
        Ok(())
    }

    /// Creates the file only now, so that an earlier recording survives if the window does not
    /// open.
    fn before_startup(&mut self, input: &mut FrameInput) -> Result {
        let Some(writer) = &self.writer else {
            return Ok(());
        };
        let mut writer = lock(writer);
        self.encoder.window(&mut writer.records, input);
        writer.open().map_err(|cause| self.open_error(cause))
    }

    /// Commits before the frame runs, since it may be the one that crashes.
    fn before_frame(&mut self, input: &mut FrameInput) -> Result {
        self.write(
            |encoder, writer| match encoder.frame(&mut writer.records, input) {
                Ok(()) => writer.commit(),
                Err(cause) => writer.give_up(cause),
            },
        );
        Ok(())
    }

    fn after_frame(&mut self, ctx: &Context, quitting: bool) -> Result {
        if self.writer.is_none() {
            return Ok(());
        }
        let summary = summarize(ctx, self.seed, quitting);
        self.write(|encoder, writer| {
            if ctx.window.run_mode().debug_keys == Some(true) {
                writer.flags |= DEBUG_KEYS;
            }
            encoder.check(&mut writer.records, summary);
        });
        Ok(())
    }

    fn finish(&mut self) -> Result {
        self.writer
            .take()
            .map_or(Ok(()), |writer| lock(&writer).close())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // A failure was logged when it happened.
        _ = self.finish();
    }
}
