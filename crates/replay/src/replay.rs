use crate::file_call::Outcomes;
use crate::records::{Decoder, Stop};
use crate::wire::{Parsed, Reader};
use crate::{ReplayApp, SIMULATION_VERSION, file};
use njin_app::{App, Headless};
use njin_core::Result;
use std::path::{Path, PathBuf};
use std::{fmt, sync::Arc};

/// A recording that has been read and validated. Clones are cheap.
///
/// [`play`](Self::play) it in one call, or give it to [`ReplayApp::replay`] to watch it in a
/// window or to step through it.
#[derive(Clone)]
#[must_use]
pub struct Replay {
    pub(crate) path: PathBuf,
    pub(crate) canonical_path: Option<PathBuf>,
    pub(crate) flags: u8,
    /// The records that follow the game's id and the seed.
    pub(crate) records: Arc<[u8]>,
    pub(crate) outcomes: Arc<Outcomes>,
    pub(crate) simulation: u64,
    pub(crate) render_targets: bool,
    checked: bool,
    game: String,
    seed: u64,
    frames: u64,
}

impl Replay {
    /// Reads a file. It is an error if that is truncated, damaged, from a newer version or not a
    /// replay at all.
    ///
    /// ```
    /// # use njin_replay::Replay;
    /// let error = Replay::open("missing.replay").unwrap_err();
    /// assert!(error.to_string().contains("missing.replay"));
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let replay = file::read(path).and_then(|contents| {
            Self::parse(path, &contents).map_err(|cause| format!("it is damaged: {cause}").into())
        });
        replay.map_err(|error| error.context(format_args!("cannot replay {}", path.display())))
    }

    /// The [id](njin_app::Config::id), or else the title, of the game that was recorded.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What `ctx.rng` started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many frames it holds, counting one that crashed.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Sets whether each frame is compared with the recording, as it is by default. Without that,
    /// the input can be played to a game that has changed. A recording of another simulation
    /// version is never compared.
    pub fn checked(self, checked: bool) -> Self {
        Self { checked, ..self }
    }

    /// Whether playback compares each frame with the recording. It does unless that was
    /// [turned off](Self::checked), or the recording was made by a version of njin that simulates
    /// differently. A test can assert this, to learn that its recording is out of date.
    pub fn is_checked(&self) -> bool {
        self.checked && self.simulation == SIMULATION_VERSION
    }

    /// Sets whether headless playback draws on render targets in every frame, as it does by default
    /// so that a screenshot is right. Without that, it opens no GPU until pixels are asked for.
    pub fn render_targets(mut self, render_targets: bool) -> Self {
        self.render_targets = render_targets;
        self
    }

    /// Plays all of it without a window, and returns the game as the last frame left it. `Shutdown`
    /// has run only if the game quit.
    ///
    /// The error is a [`Divergence`](crate::Divergence), the game's own, or that the recording
    /// stopped early. A recorded panic happens again.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_replay::{Replay, ReplayApp}};
    /// # let path = std::env::temp_dir().join(format!("njin-play-{}.replay", std::process::id()));
    /// let app = || App::new(Config::new("doc"));
    /// # let mut game = app().record(&path).headless()?;
    /// # game.steps(60)?;
    /// # game.finish()?;
    /// let mut again = Replay::open(&path)?.play(app())?;
    /// assert_eq!(again.context().time.frame(), 60);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn play(&self, app: App) -> Result<Headless> {
        let mut game = app.replay(self.clone()).headless()?;
        while game.is_running() {
            game.step()?;
        }
        Ok(game)
    }

    /// Validates every record, so that playback cannot fail on a bad one.
    fn parse(path: &Path, contents: &file::Contents) -> Parsed<Self> {
        let mut from = Reader(&contents.body);
        let simulation = match contents.format {
            1 => 1,
            _ => from.number()?,
        };
        let (game, seed) = (from.text()?.into(), from.number()?);
        let (records, mut decoder) = (from.0.into(), Decoder::new());
        let mut last = Stop::Frame;
        loop {
            let frames = decoder.frames;
            let stop = decoder.advance(&mut from);
            match stop.map_err(|cause| format!("after frame {frames}, {cause}"))? {
                Stop::End => break,
                stop if stop == last => {
                    return Err(format!("after frame {frames}, records are out of turn"));
                }
                stop => last = stop,
            }
            if last == Stop::Frame {
                decoder.input.events.clear();
            }
        }
        if !decoder.has_window {
            return Err("it has no window record, so no game ever started in it".into());
        }
        Ok(Self {
            path: path.into(),
            canonical_path: path.canonicalize().ok(),
            flags: contents.flags,
            frames: decoder.frames,
            outcomes: Arc::new(decoder.outcomes),
            checked: true,
            render_targets: true,
            records,
            game,
            seed,
            simulation,
        })
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Replay")
            .field("path", &self.path)
            .field("game", &self.game)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}
