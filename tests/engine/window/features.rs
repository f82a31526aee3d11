//! The icon, app id, minimum size, cursor, fullscreen and dropped files, as the X server sees them.

use super::desktop::Desktop;
use super::process::{Process, eventually, probe};
use njin::prelude::*;
use std::{fmt::Debug, fs, path::Path};
use tempfile::TempDir;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::protocol::{Event, xfixes::ConnectionExt as _};
use x11rb::{connection::Connection, rust_connection::RustConnection, wrapper::ConnectionExt as _};

const PROJECT: &str = r#"
    title = "probe"
    id = "org.example.probe"
    size = [320, 240]
    min_size = [160, 120]
    icon = "icon.png"
    cursor_image = "cursor.png"
    cursor_hotspot = [3, 1]
    target_fps = 30
    assets = "."
    user_folder = "user"
"#;

/// The game's window, focused, and a second client of its X server.
struct Scene {
    game: Process,
    x11: RustConnection,
    window: u32,
    desktop: Desktop,
    folder: TempDir,
}

impl Scene {
    fn open() -> Result<Self> {
        let (folder, desktop) = (TempDir::new()?, Desktop::start());
        fs::write(folder.path().join("njin.toml"), PROJECT)?;
        Image::filled(2, 1, Color::RED).save_png(folder.path().join("icon.png"))?;
        Image::filled(7, 5, Color::GREEN).save_png(folder.path().join("cursor.png"))?;
        let project = folder.path().join("njin.toml");
        let mut command = desktop.probe(&["desktop", project.to_str().unwrap()]);
        let mut game = Process::spawn(command.env("NJIN_RECORD", folder.path().join("run.replay")));
        game.expect("grab Free");
        let window = desktop.xdotool("search --sync --onlyvisible --name ^probe$");
        desktop.xdotool(&format!("windowfocus {window}"));
        game.expect("focused true");
        Ok(Self {
            x11: RustConnection::connect(Some(desktop.display()))?.0,
            window: window.parse()?,
            game,
            desktop,
            folder,
        })
    }

    #[track_caller]
    fn act(&mut self, words: &str, answer: &str) {
        self.desktop.xdotool(words);
        self.game.expect(answer);
    }

    fn atom(&self, name: &str) -> u32 {
        let cookie = self.x11.intern_atom(false, name.as_bytes()).unwrap();
        cookie.reply().unwrap().atom
    }

    fn property(&self, name: &str) -> Vec<u8> {
        let cookie =
            (self.x11).get_property(false, self.window, self.atom(name), AtomEnum::ANY, 0, 99);
        cookie.unwrap().reply().unwrap().value
    }

    fn numbers(&self, name: &str) -> Vec<u32> {
        let bytes = self.property(name);
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|word| u32::from_ne_bytes(*word))
            .collect()
    }

    /// The size and hotspot of the cursor's picture, and whether any of it shows.
    fn cursor(&self) -> ([u16; 4], bool) {
        self.x11.xfixes_query_version(4, 0).unwrap();
        let it = self.x11.xfixes_get_cursor_image().unwrap().reply().unwrap();
        let shows = it.cursor_image.iter().any(|pixel| pixel >> 24 != 0);
        ([it.width, it.height, it.xhot, it.yhot], shows)
    }

    /// Moves the mouse far to the right, and returns whether the cursor has left the window.
    fn cursor_escapes(&self) -> bool {
        self.desktop.xdotool("mousemove_relative 500 0");
        let place = self.x11.query_pointer(self.window).unwrap().reply();
        place.unwrap().win_x >= 320
    }

    /// Does what a window manager does when it changes the window's state.
    fn set_state(&self, states: &[&str]) -> Result {
        let states: Vec<_> = states.iter().map(|name| self.atom(name)).collect();
        let (mode, name) = (PropMode::REPLACE, self.atom("_NET_WM_STATE"));
        let cookie =
            (self.x11).change_property32(mode, self.window, name, AtomEnum::ATOM, &states)?;
        Ok(cookie.check()?)
    }

    /// Does what a file manager does, by the XDND protocol.
    fn drop_files(&self, paths: &[&Path]) -> Result {
        let (x11, list) = (&self.x11, self.atom("text/uri-list"));
        let (source, root) = (x11.generate_id()?, x11.setup().roots[0].root);
        let (class, values) = (WindowClass::INPUT_ONLY, Default::default());
        x11.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &values)?;
        x11.set_selection_owner(source, self.atom("XdndSelection"), x11rb::CURRENT_TIME)?;
        let send = |name, data: [u32; 5]| -> Result {
            let message = ClientMessageEvent::new(32, self.window, self.atom(name), data);
            Ok(x11
                .send_event(false, self.window, EventMask::NO_EVENT, message)?
                .check()?)
        };
        send("XdndEnter", [source, 5 << 24, list, 0, 0])?;
        send("XdndPosition", [source, 0, 0, 0, 0])?;
        let asked = eventually(|| match x11.poll_for_event() {
            Ok(Some(Event::SelectionRequest(request))) => Ok(request),
            other => Err(format!("no request for the files, but {other:?}")),
        });
        let line = |path: &&Path| format!("file://{}\r\n", path.display());
        let text: String = paths.iter().map(line).collect();
        x11.change_property8(
            PropMode::REPLACE,
            asked.requestor,
            asked.property,
            list,
            text.as_bytes(),
        )?;
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            requestor: asked.requestor,
            selection: asked.selection,
            target: asked.target,
            property: asked.property,
            ..Default::default()
        };
        x11.send_event(false, asked.requestor, EventMask::NO_EVENT, answer)?;
        send("XdndDrop", [source, 0, 0, 0, 0])
    }

    /// Quits, and checks that a replay with no window prints all that the game did.
    #[track_caller]
    fn quit_and_replay(mut self) {
        self.act("key Escape", "shutdown");
        assert_eq!(self.game.exit_code(), Some(0), "{}", self.game.stderr());
        let project = self.folder.path().join("njin.toml");
        let mut again = Process::spawn(
            probe(&["desktop", project.to_str().unwrap()])
                .env("NJIN_HEADLESS", "1")
                .env("NJIN_REPLAY", self.folder.path().join("run.replay")),
        );
        assert_eq!(again.exit_code(), Some(0), "{}", again.stderr());
        assert_eq!(again.lines(), self.game.lines());
    }
}

#[track_caller]
fn expect<T: PartialEq + Debug>(wanted: T, look: impl Fn() -> T) {
    eventually(|| match look() {
        found if found == wanted => Ok(()),
        found => Err(format!("{found:?} is not {wanted:?}")),
    });
}

#[test]
fn the_desktop_is_told_the_icon_the_app_id_and_the_minimum_size() -> Result {
    let mut scene = Scene::open()?;
    assert_eq!(scene.property("WM_CLASS"), b"org.example.probe\0".repeat(2));
    expect(vec![2, 1, 0xffff0000, 0xffff0000], || {
        scene.numbers("_NET_WM_ICON")
    });
    assert_eq!(scene.numbers("WM_NORMAL_HINTS")[5..7], [160, 120]);
    scene.act("key m", "size [400, 240]");
    expect(vec![400, 200], || {
        scene.numbers("WM_NORMAL_HINTS")[5..7].into()
    });
    Ok(())
}

#[test]
fn the_cursor_has_the_games_picture_until_that_is_cleared() -> Result {
    let mut scene = Scene::open()?;
    scene.act("mousemove 50 60", "cursor Some([50.0, 60.0])");
    expect([7, 5, 3, 1], || scene.cursor().0);
    scene.desktop.xdotool("key a");
    expect(false, || scene.cursor().0 == [7, 5, 3, 1]);
    Ok(())
}

#[test]
fn a_confined_cursor_stays_in_the_window_while_that_has_the_focus() -> Result {
    let mut scene = Scene::open()?;
    scene.act("mousemove 50 60 key c", "grab Confined");
    assert!(!scene.cursor_escapes());
    let root = scene.x11.setup().roots[0].root;
    scene.act(&format!("windowfocus {root}"), "focused false");
    expect(true, || scene.cursor_escapes());
    scene.act(&format!("windowfocus {}", scene.window), "focused true");
    expect(false, || scene.cursor_escapes());
    scene.act("key g", "grab Free");
    assert!(scene.cursor_escapes());
    Ok(())
}

#[test]
fn a_locked_cursor_is_hidden_and_gives_motion_past_the_edge_which_replays() -> Result {
    let mut scene = Scene::open()?;
    scene.act("mousemove 50 60", "cursor Some([50.0, 60.0])");
    scene.act("key l", "grab Locked");
    expect(false, || scene.cursor().1);
    for _ in 0..3 {
        scene.act("mousemove_relative -- 300 -7", "moved [300, -7]");
    }
    let lines = scene.game.lines();
    let last_place = lines.iter().rfind(|line| line.starts_with("cursor"));
    assert_eq!(last_place.unwrap(), "cursor Some([50.0, 60.0])");
    scene.act("key g", "grab Free");
    expect(true, || scene.cursor().1);
    scene.quit_and_replay();
    Ok(())
}

#[test]
fn fullscreen_follows_the_window_manager_into_the_settings_and_replays() -> Result {
    let mut scene = Scene::open()?;
    scene.set_state(&["_NET_WM_STATE_ABOVE", "_NET_WM_STATE_FULLSCREEN"])?;
    scene.game.expect("fullscreen true");
    let settings = scene.folder.path().join("user/settings.toml");
    let is_saved =
        || fs::read_to_string(&settings).is_ok_and(|it| it.contains("fullscreen = true"));
    expect(true, is_saved);
    scene.set_state(&[])?;
    scene.game.expect("fullscreen false");
    // Nothing on this desktop grants the game's own request.
    scene.act("key f", "fullscreen true");
    scene.game.expect("fullscreen false");
    expect(false, is_saved);
    scene.quit_and_replay();
    Ok(())
}

#[test]
fn dropped_files_reach_the_game_and_replay_once_they_are_gone() -> Result {
    let (mut scene, files) = (Scene::open()?, TempDir::new()?);
    let [note, large, folder] = ["note.txt", "large", "maps"].map(|name| files.path().join(name));
    fs::write(&note, b"hello\xff")?;
    fs::File::create(&large)?.set_len((32 << 20) + 1)?;
    fs::create_dir(&folder)?;
    scene.drop_files(&[&note, &large, &folder])?;
    scene.game.expect(r"note.txt holds hello\xff");
    scene
        .game
        .expect("cannot read large: a drop may hold 32 MiB at most");
    scene.game.expect("cannot read maps: it is not a file");
    drop(files);
    scene.quit_and_replay();
    Ok(())
}
