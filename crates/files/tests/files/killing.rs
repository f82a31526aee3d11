use njin_files::UserFiles;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

/// Set in a copy of this test binary, which then saves to this folder until it is killed.
const FOLDER: &str = "NJIN_FILES_TEST_FOLDER";

/// Each save has its own length and filling, so a cut or mixed one matches none.
fn save(number: u8) -> Vec<u8> {
    vec![number; 300_000 + 1000 * usize::from(number)]
}

#[test]
fn killing_a_process_200_times_while_it_saves_leaves_the_old_file_or_the_new() {
    if let Some(folder) = env::var_os(FOLDER) {
        let files = UserFiles::in_folder(folder);
        let mut number = files.read("saves/slot").unwrap().unwrap()[0];
        loop {
            number = number.wrapping_add(1);
            // Fails once the parent is gone, so this cannot be left running.
            eprintln!("{number}");
            files.write("saves/slot", save(number)).unwrap();
        }
    }

    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let files = UserFiles::in_folder(root.path());
    let entries = || fs::read_dir(root.path().join("saves")).unwrap().count();
    files.write("saves/slot", save(0)).unwrap();
    let mut caught_writing = 0;
    for kill in 0..200 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
            .env(FOLDER, root.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut begun = BufReader::new(child.stderr.take().unwrap()).lines();
        let first = begun.next();
        thread::sleep(Duration::from_micros(kill * 20));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = first.into_iter().chain(begun).last();
        let new: u8 = last.unwrap().unwrap().parse().unwrap();

        let found = files.read("saves/slot").unwrap().unwrap();
        assert!(
            found == save(new) || found == save(new.wrapping_sub(1)),
            "kill {kill}"
        );
        assert_eq!(files.list("").unwrap(), ["saves/slot"]);
        assert!(entries() <= 2, "drafts pile up");
        caught_writing += entries() - 1;
    }
    assert!(caught_writing > 0, "no kill came during a write");
    files.write("saves/slot", save(0)).unwrap();
    assert_eq!(entries(), 1);
}
