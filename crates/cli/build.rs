//! Builds the sample games into the tool, so that a template is never a stale copy of one.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
    let checkout = package.ancestors().nth(2).expect("this is crates/cli");
    let mut code = format!("pub(super) const CHECKOUT: &str = {checkout:?};\n");
    for (constant, name) in ["platformer", "topdown", "town"].map(|it| (it.to_uppercase(), it)) {
        let folder = checkout.join("examples").join(name);
        println!("cargo::rerun-if-changed={}", folder.display());
        _ = writeln!(code, "pub(super) const {constant}: &[(&str, &[u8])] = &[");
        list(&folder, "", &mut code)?;
        code += "];\n";
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("built_in.rs"), code)
}

fn list(folder: &Path, prefix: &str, code: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let (path, file_name) = (entry.path(), entry.file_name());
        let name = format!("{prefix}{}", file_name.to_string_lossy());
        // `tools` holds the scripts that made the sample's art and sound.
        if name == "tools" || file_name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.is_dir() {
            list(&path, &format!("{name}/"), code)?;
        } else {
            _ = writeln!(code, "    ({name:?}, include_bytes!({path:?})),");
        }
    }
    Ok(())
}
