//! Runs the probe and other programs, and reads what they print.

use std::{
    fs::{self, File},
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// Only a failing test waits this long, so it can allow for a very busy machine.
const DEADLINE: Duration = Duration::from_secs(90);

/// Asks until the answer is `Ok`. At the deadline it panics with the last `Err`.
#[track_caller]
pub(crate) fn eventually<T>(mut ask: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match ask() {
            Ok(answer) => return answer,
            Err(complaint) if start.elapsed() > DEADLINE => panic!("{complaint}"),
            Err(_) => thread::sleep(Duration::from_millis(10)),
        }
    }
}

/// The probe, cut off from the developer's own desktop and settings.
pub(crate) fn probe(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_probe"));
    command.args(arguments);
    for name in [
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "WAYLAND_SOCKET",
        "WGPU_BACKEND",
        "XMODIFIERS",
        "RUST_LOG",
    ] {
        command.env_remove(name);
    }
    command
}

/// A child process, which is killed on drop.
pub(crate) struct Process {
    child: Child,
    logs: TempDir,
    /// How many lines `expect` has gone past.
    seen: usize,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let logs = TempDir::new().unwrap();
        let log = |name| File::create(logs.path().join(name)).unwrap();
        // A game that fails leaves a log, which must not land in the developer's own folder.
        if command.get_envs().all(|(name, _)| name != "XDG_DATA_HOME") {
            command.env("XDG_DATA_HOME", logs.path());
        }
        let child = command
            .stdin(Stdio::null())
            .stdout(log("stdout"))
            .stderr(log("stderr"))
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        Self {
            child,
            logs,
            seen: 0,
        }
    }

    /// The whole lines printed so far.
    pub(crate) fn lines(&self) -> Vec<String> {
        let text = self.log("stdout");
        let whole = text.rsplit_once('\n').map_or("", |(whole, _)| whole);
        whole.lines().map(String::from).collect()
    }

    pub(crate) fn stderr(&self) -> String {
        self.log("stderr")
    }

    /// Waits for this line to follow the last one waited for.
    #[track_caller]
    pub(crate) fn expect(&mut self, wanted: &str) {
        self.next_line(wanted, |line| line == wanted);
    }

    /// Waits for a line that `fits`, and fails at once if the process ends without one.
    #[track_caller]
    pub(crate) fn next_line(&mut self, what: &str, fits: impl Fn(&str) -> bool) -> String {
        eventually(|| {
            let ended = self.child.try_wait().unwrap();
            let mut lines = self.lines();
            if let Some(skipped) = lines[self.seen..].iter().position(|line| fits(line)) {
                self.seen += skipped + 1;
                return Ok(lines.swap_remove(self.seen - 1));
            }
            let complaint = format!("no {what:?} in {lines:?}\n{}", self.stderr());
            assert_eq!(ended, None, "{complaint}");
            Err(complaint)
        })
    }

    /// Waits for the exit code. A process that a signal ended has none.
    #[track_caller]
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        let status = eventually(|| {
            let status = self.child.try_wait().unwrap();
            status.ok_or_else(|| format!("it is still running\n{}", self.stderr()))
        });
        status.code()
    }

    /// Sends a signal, such as `TERM`, unless it has ended.
    pub(crate) fn signal(&mut self, name: &str) {
        if self.child.try_wait().unwrap().is_none() {
            let kill = format!("kill -s {name} {}", self.child.id());
            assert!(
                Command::new("sh")
                    .args(["-c", &kill])
                    .status()
                    .unwrap()
                    .success()
            );
        }
    }

    /// The number of the signal that has ended it, if one has.
    pub(crate) fn fatal_signal(&mut self) -> Option<i32> {
        self.child.try_wait().unwrap()?.signal()
    }

    /// Checks that it ends with code 1, no panic and one last line of error, and returns that.
    #[track_caller]
    pub(crate) fn failure(&mut self) -> String {
        let (code, stderr) = (self.exit_code(), self.stderr());
        assert_eq!(code, Some(1), "{stderr}");
        assert!(!stderr.contains("panicked"), "{stderr}");
        assert!(!stderr.contains("ERROR"), "{stderr}");
        let from_error: Vec<_> = stderr
            .lines()
            .skip_while(|line| !line.starts_with("Error: "))
            .collect();
        assert_eq!(from_error.len(), 1, "{stderr}");
        from_error[0].into()
    }

    fn log(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.logs.path().join(name)).unwrap()).into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
