//! A private X server, with no window manager.

use super::process::{Process, eventually, probe};
use std::{fs, process::Command};
use tempfile::TempDir;

pub(crate) struct Desktop {
    _server: Process,
    display: String,
    /// Holds the file that the server keeps its screen in.
    folder: TempDir,
}

impl Desktop {
    pub(crate) fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Process::spawn(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp".split(' '))
                .args(["-noreset", "-nocursor", "-fbdir"])
                .arg(folder.path()),
        );
        // It picks a free display, and prints the number once it is ready.
        let number = server.next_line("display number", |line| line.parse::<u32>().is_ok());
        Self {
            _server: server,
            display: format!(":{number}"),
            folder,
        }
    }

    pub(crate) fn display(&self) -> &str {
        &self.display
    }

    /// The probe, to be run on this desktop.
    pub(crate) fn probe(&self, arguments: &[&str]) -> Command {
        let mut command = probe(arguments);
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Runs xdotool with these words, and returns what it prints.
    #[track_caller]
    pub(crate) fn xdotool(&self, words: &str) -> String {
        let mut tool = Process::spawn(
            Command::new("xdotool")
                .args(words.split(' '))
                .env("DISPLAY", &self.display)
                .env("LC_ALL", "C.UTF-8"),
        );
        assert_eq!(tool.exit_code(), Some(0), "{words}: {}", tool.stderr());
        tool.lines().join("\n")
    }

    /// Waits until the screen has all these colours at once, each at its x and y.
    #[track_caller]
    pub(crate) fn expect_pixels(&self, wanted: &[(usize, usize, [u8; 3])]) {
        eventually(|| {
            let screen = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
            let found: Vec<_> = wanted
                .iter()
                .map(|&(x, y, _)| (x, y, xwd_pixel(&screen, x, y)))
                .collect();
            (found == wanted)
                .then_some(())
                .ok_or_else(|| format!("the screen shows {found:?}, not {wanted:?}"))
        });
    }
}

/// An XWD file is a header of big-endian words, a colour table, then rows of pixels.
fn xwd_pixel(file: &[u8], x: usize, y: usize) -> [u8; 3] {
    let word = |at: usize| <[u8; 4]>::try_from(&file[at..at + 4]).unwrap();
    let field = |index: usize| u32::from_be_bytes(word(4 * index)) as usize;
    let (header, row, colors) = (field(0), field(12), field(19));
    let pixel = u32::from_ne_bytes(word(header + 12 * colors + y * row + 4 * x));
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
