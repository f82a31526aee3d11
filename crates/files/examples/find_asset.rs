//! Says where an asset is and how large, or where it was looked for.

use njin_files::{AssetSource, FileError};
use std::path::Path;
use std::process::ExitCode;

fn describe(path: &Path) -> Result<String, FileError> {
    let assets = AssetSource::default();
    let size = assets.read(path)?.len();
    Ok(format!("{}: {size} bytes", assets.locate(path)?.display()))
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: find_asset PATH");
        return ExitCode::FAILURE;
    };
    match describe(path.as_ref()) {
        Ok(description) => {
            println!("{description}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
