//! Shows a picture or a level, or plays an animation or a sound, as the engine does, in a window or into a file.

mod level;
mod picture;
mod sheet;
mod sound;

use njin::prelude::*;
use std::path::{Path, PathBuf};

const USAGE: &str = "\
usage: viewer FILE                                    show or play it in a window
       viewer FILE --out X.png [--background RRGGBB]  save what the engine draws, at 1:1
       viewer FILE --out X.wav                        save what its mixer plays

FILE is a picture, a sound, a sheet (.aseprite, .ase or .json), a Tiled map (.tmx, .tmj or .json) or an
LDtk project (.ldtk). --out saves a sheet's first frame, a map as Tiled exports it, and the tiles of a
project's first level.";

struct Options {
    file: PathBuf,
    out: Option<PathBuf>,
    background: Option<Color>,
}

impl Options {
    fn parse() -> Result<Self> {
        let path = |text: &std::ffi::OsStr| std::path::absolute(text);
        let mut arguments = pico_args::Arguments::from_env();
        let options = Self {
            out: arguments.opt_value_from_os_str("--out", path)?,
            background: arguments.opt_value_from_fn("--background", parse_color)?,
            file: arguments
                .free_from_os_str(path)
                .map_err(|_| "FILE is missing")?,
        };
        match arguments.finish().first() {
            Some(extra) => Err(format!("unexpected argument {extra:?}").into()),
            None => Ok(options),
        }
    }

    fn config(&self) -> Config {
        Config::new(self.file.file_name().unwrap_or_default().to_string_lossy())
    }
}

fn parse_color(text: &str) -> Result<Color> {
    let digits = text.trim_start_matches('#');
    let rgb = u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() == 6);
    Ok(Color::hex(rgb.ok_or(
        "a colour is six hexadecimal digits, such as 336699",
    )?))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

fn main() -> Result {
    if std::env::args_os().any(|argument| argument == "--help") {
        println!("{USAGE}");
        return Ok(());
    }
    let options = Options::parse().map_err(|error| format!("{error}\n{USAGE}"))?;
    let is_sound = has_extension(&options.file, &["wav", "ogg", "oga", "flac", "mp3"]);
    let format = if is_sound { "wav" } else { "png" };
    match &options.out {
        Some(out) if !has_extension(out, &[format]) => Err(format!(
            "{} can only be saved as a .{format} file",
            options.file.display()
        )
        .into()),
        Some(out) if is_sound => sound::save(&options, out),
        Some(out) => picture::save(&options, out),
        None if is_sound => sound::play(&options),
        None => picture::show(&options),
    }
}
