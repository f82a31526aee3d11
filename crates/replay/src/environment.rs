use crate::{Replay, ReplayApp};
use njin_app::{App, RunOptions};
use njin_core::Result;
use std::{ffi::OsString, num::NonZeroU64, path::PathBuf};

/// Makes [`App::run`], and never [`App::headless`], obey these variables. `njin::create` has done
/// this if the feature `debug` is on. An empty variable counts as not set. In a browser they are
/// parameters of the page's address, as in `?NJIN_RECORD=bug.replay`.
///
/// | Variable | Effect |
/// |---|---|
/// | `NJIN_HEADLESS=1` | No window; frames of one tick, as fast as they go |
/// | `NJIN_FRAMES=N` | Ends after N frames, if not before |
/// | `NJIN_SCREENSHOT=file.png` | Saves the last frame |
/// | `NJIN_RECORD=file` | Records |
/// | `NJIN_REPLAY=file` | Plays back; `run` returns a divergence as its error |
/// | `NJIN_UNCHECKED=1` | Plays back without comparing frames |
/// | `NJIN_LIVE=folder` | Keeps the game's place for the next build; see [`ReplayApp::live`] |
pub fn obey_environment(app: App) -> App {
    app.before_run(|mut app| {
        let mut options = RunOptions::default();
        options.headless = switch("NJIN_HEADLESS")?;
        options.frames = parsed("NJIN_FRAMES", "a whole number from 1 up", |text| {
            text.parse().ok().map(NonZeroU64::get)
        })?;
        options.screenshot = os_variable("NJIN_SCREENSHOT").map(PathBuf::from);
        if let Some(path) = &options.screenshot
            && !path
                .extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("png"))
        {
            return Err(format!("NJIN_SCREENSHOT is {path:?}, but must end in .png").into());
        }
        let (unchecked, record) = (switch("NJIN_UNCHECKED")?, os_variable("NJIN_RECORD"));
        if let Some(folder) = os_variable("NJIN_LIVE") {
            if record.is_some() || os_variable("NJIN_REPLAY").is_some() {
                return Err("a watched game cannot have NJIN_RECORD or NJIN_REPLAY".into());
            }
            app = app.live(folder);
        }
        if let Some(path) = os_variable("NJIN_REPLAY") {
            app = app.replay(Replay::open(&path)?.checked(!unchecked));
            let real = |path| std::fs::canonicalize(path).ok();
            if real(&path).is_some_and(|played| record.as_ref().and_then(real) == Some(played)) {
                return Err("NJIN_RECORD would overwrite the file that NJIN_REPLAY names".into());
            }
        }
        if let Some(path) = record {
            app = app.record(path);
        }
        Ok((app, options))
    })
}

/// An environment variable, or in a browser a parameter of the page's address, as in `?ROOM=red`. An
/// empty one counts as not set. A recording does not hold it, so read it before the game starts.
pub fn variable(name: &str) -> Option<String> {
    os_variable(name).map(|value| value.to_string_lossy().into_owned())
}

fn os_variable(name: &str) -> Option<OsString> {
    crate::platform::variable(name).filter(|value| !value.is_empty())
}

fn parsed<T>(name: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(value) = os_variable(name) else {
        return Ok(None);
    };
    let parsed = value.to_str().and_then(parse);
    Ok(Some(parsed.ok_or_else(|| {
        format!("{name} is {value:?}, but must be {wanted}")
    })?))
}

fn switch(name: &str) -> Result<bool> {
    let on = parsed(name, "1 or 0", |text| {
        matches!(text, "0" | "1").then(|| text == "1")
    });
    Ok(on?.unwrap_or(false))
}
