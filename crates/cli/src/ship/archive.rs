//! Writes the zip.

use crate::files::Files;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

enum Entry {
    Data(Vec<u8>),
    Program(Vec<u8>),
    /// Read only when the zip is written, as assets may not fit in memory.
    OnDisk(PathBuf),
}

impl Entry {
    fn size(&self) -> Result<u64> {
        Ok(match self {
            Self::Data(bytes) | Self::Program(bytes) => bytes.len() as u64,
            Self::OnDisk(path) => path.metadata()?.len(),
        })
    }
}

#[derive(Default)]
pub(super) struct Archive {
    /// Each name and entry, by the name in lower case, which is all that Windows and macOS go by.
    entries: BTreeMap<String, (String, Entry)>,
}

impl Archive {
    pub(super) fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.insert(name, Entry::Data(bytes))
    }

    pub(super) fn add_program(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.insert(name, Entry::Program(bytes))
    }

    /// Adds the game's files, with `folder` in front of each name.
    pub(super) fn add_files(&mut self, folder: &str, files: &Files) -> Result<()> {
        for (name, path) in files {
            self.insert(&format!("{folder}{name}"), Entry::OnDisk(path.clone()))?;
        }
        Ok(())
    }

    fn insert(&mut self, name: &str, entry: Entry) -> Result<()> {
        let entry = (name.to_owned(), entry);
        if let Some((other, _)) = self.entries.insert(name.to_lowercase(), entry) {
            bail!("`{name}` and `{other}` would be one file on a player's disk; rename yours");
        }
        Ok(())
    }

    pub(super) fn sizes(&self) -> Result<Vec<(&str, u64)>> {
        (self.entries.values())
            .map(|(name, entry)| Ok((name.as_str(), entry.size()?)))
            .collect()
    }

    /// Returns the zip's size. On a failure, an earlier zip stays as it was.
    pub(super) fn write(&self, path: &Path) -> Result<u64> {
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        // tempfile's own way would make a file that only its owner can read.
        let partial = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut zip = ZipWriter::new(BufWriter::new(partial.as_file()));
        for (name, entry) in self.entries.values() {
            let mode = match entry {
                Entry::Program(_) => 0o755,
                _ => 0o644,
            };
            let options = SimpleFileOptions::default()
                .compression_method(CompressionMethod::Deflated)
                .system(System::Unix)
                .unix_permissions(mode)
                .large_file(entry.size().context(name.clone())? > 4_000_000_000);
            zip.start_file(name, options)?;
            match entry {
                Entry::Data(bytes) | Entry::Program(bytes) => zip.write_all(bytes)?,
                Entry::OnDisk(path) => {
                    let mut file = File::open(path).context(name.clone())?;
                    std::io::copy(&mut file, &mut zip).context(name.clone())?;
                }
            }
        }
        zip.finish()?.flush()?;
        partial.as_file().sync_all()?;
        Ok(partial.persist(path)?.metadata()?.len())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use std::io::Read;

    /// Writes the zip and reads back each file's permissions and bytes.
    pub(in crate::ship) fn unzipped(archive: &Archive) -> BTreeMap<String, (u32, Vec<u8>)> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.zip");
        archive.write(&path).unwrap();
        let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
        let read = |(name, _): &(String, Entry)| {
            let (mut file, mut bytes) = (zip.by_name(name).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            (name.clone(), (file.unix_mode().unwrap() & 0o777, bytes))
        };
        archive.entries.values().map(read).collect()
    }

    #[test]
    fn a_failure_leaves_the_earlier_zip_and_nothing_else() {
        let dist = crate::files::tests::folder_with(&[("a.zip", "earlier")]);
        let (zip, mut archive) = (dist.path().join("a.zip"), Archive::default());
        let gone = Files::from([("hero.png".into(), dist.path().join("gone"))]);
        archive.add_files("", &gone).unwrap();
        assert!(archive.write(&zip).is_err());
        assert_eq!(std::fs::read(zip).unwrap(), b"earlier");
        assert_eq!(dist.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn names_that_differ_only_in_case_are_refused() {
        let mut archive = Archive::default();
        archive.add("Hero.png", Vec::new()).unwrap();
        let error = archive.add("hero.png", Vec::new()).unwrap_err();
        assert!(error.to_string().contains("`hero.png` and `Hero.png`"));
    }
}
