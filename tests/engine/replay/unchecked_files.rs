//! A game that has changed makes calls on user files that its recording never saw.

use super::*;
use njin::files::UserFiles;

type Calls = fn(&UserFiles, u64) -> Result<String>;

/// Logs what `calls` makes of the user files in each frame.
fn caller(config: Config, log: &Log, calls: Calls) -> App {
    let watch = log.watch(move |ctx| {
        let told = calls(&ctx.assets.user_files, ctx.time.frame());
        told.unwrap_or_else(|error| error.to_string())
    });
    app(config, |systems| _ = systems.add(Phase::Update, watch))
}

/// Records three frames of `old` on these files, with `meddle` after the first. Then plays them to
/// `new`, and returns its log.
fn upgraded(files: &[(&str, &str)], old: Calls, meddle: fn(&UserFiles), new: Calls) -> String {
    let (recording, log) = (Recording::new(), Log::default());
    let folder = recording.0.path().join("player");
    let real = UserFiles::in_folder(&folder);
    for (name, text) in files {
        real.write(name, text).unwrap();
    }
    let mut game = recording.record(caller(config().user_folder(&folder), &log, old));
    game.step().unwrap();
    meddle(&real);
    game.steps(2).unwrap();
    game.finish().unwrap();
    log.take();
    let replay = recording.open().checked(false);
    replay.play(caller(config(), &log, new)).unwrap();
    log.take()
}

fn text(files: &UserFiles, name: &str) -> Result<String> {
    let bytes = files.read(name)?.unwrap_or(b"none".into());
    Ok(format!("[{}]", String::from_utf8(bytes)?))
}

fn names(files: &UserFiles) -> Result<String> {
    Ok(format!("[{}]", files.list("")?.join(",")))
}

#[test]
fn a_file_that_was_read_late_is_there_from_the_start() {
    let told = upgraded(
        &[("saves/a", "one")],
        |files, frame| match frame {
            3 => text(files, "saves/a"),
            _ => Ok(String::new()),
        },
        |_| (),
        |files, _| Ok(names(files)? + &text(files, "saves/a.bak")?),
    );
    assert_eq!(told, ["[saves/a][none]"; 3].join(" "));
}

#[test]
fn a_file_that_was_only_listed_is_there_and_empty() {
    let told = upgraded(
        &[("a", "one")],
        |files, _| names(files),
        |_| (),
        |files, _| text(files, "a"),
    );
    assert_eq!(told, "[] [] []");
}

#[test]
fn a_change_from_outside_comes_in_its_frame_however_often_the_file_is_read() {
    let told = upgraded(
        &[("a", "one")],
        |files, _| text(files, "a"),
        |files| files.write("a", "two").unwrap(),
        |files, _| Ok(text(files, "a")? + &text(files, "a")?),
    );
    assert_eq!(told, "[one][one] [two][two] [two][two]");
}

#[test]
fn a_file_that_playback_has_renamed_stays_renamed() {
    let told = upgraded(
        &[("Bob", "one"), ("other", "")],
        |files, frame| match frame {
            1 => Ok(String::new()),
            _ => Ok(names(files)? + &text(files, "Bob")?),
        },
        |_| (),
        |files, _| {
            if let Some(bytes) = files.read("Bob")? {
                files.write("bob-2", bytes)?;
                files.write("Bob.moved", "")?;
                files.remove("Bob")?;
            }
            Ok(names(files)? + &text(files, "bob-2")?)
        },
    );
    let later = "[Bob.moved,bob-2,other][one]";
    assert_eq!(told, format!("[Bob.moved,bob-2][one] {later} {later}"));
}

#[test]
fn a_failure_comes_in_its_frame_however_many_calls_came_before() {
    let told = upgraded(
        &[],
        |files, frame| match frame {
            2 => Ok(files.write("a", "x").map(|()| String::new())?),
            _ => Ok(String::new()),
        },
        |files| files.write("a/in the way", "").unwrap(),
        |files, _| Ok(files.write("a", "x").is_ok().to_string()),
    );
    assert_eq!(told, "true false true");
}
