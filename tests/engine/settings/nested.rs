//! Structs, maps and enums inside a game's own settings.

use super::*;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Options {
    mode: Mode,
    mods: BTreeMap<String, u8>,
    nickname: Option<String>,
    video: Video,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Video {
    gamma: u8,
    limit: Option<u8>,
    scale: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mode {
    Lives { count: u8 },
    Timed { seconds: u8 },
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::Lives { count: 3 },
            mods: [("base".into(), 1)].into(),
            nickname: None,
            video: Video {
                gamma: 1,
                limit: Some(60),
                scale: 2,
            },
        }
    }
}

impl GameSettings for Options {
    const NAME: &str = "options";
}

fn saved(version: u32, values: &str) -> String {
    format!("format = 1\n\n[game.options]\nversion = {version}\n\n{values}\n")
}

/// Returns the options that the game started with, or its complaint.
fn play(player: &Player, change: impl FnOnce(&mut Options)) -> Result<Options, String> {
    let mut game = start(player.config(), |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.settings.register::<Options>()
        });
    });
    let problem = unread(game.context()).pop();
    let settings = &mut game.context().settings;
    let found = problem.map_or(Ok(settings.get::<Options>().clone()), Err);
    change(settings.get_mut());
    game.finish().unwrap();
    found
}

#[test]
fn a_nested_struct_saves_only_what_changed_and_takes_other_fields_from_the_defaults() {
    let player = Player::new();
    play(&player, |options| options.video.gamma = 7).unwrap();
    let text = saved(1, "[game.options.values.video]\ngamma = 7");
    assert_eq!(player.text().unwrap(), text);
    let video = play(&player, |_| ()).unwrap().video;
    assert_eq!((video.gamma, video.limit, video.scale), (7, Some(60), 2));
}

#[test]
fn a_nested_none_another_variant_and_a_removed_map_entry_all_come_back() {
    let mut chosen = Options {
        mode: Mode::Timed { seconds: 90 },
        mods: [("extra".into(), 2)].into(),
        nickname: Some("Al".into()),
        ..Options::default()
    };
    chosen.video.limit = None;
    let player = Player::new();
    play(&player, |options| *options = chosen.clone()).unwrap();
    assert_eq!(play(&player, |options| options.mods.clear()), Ok(chosen));
    assert!(play(&player, |_| ()).unwrap().mods.is_empty());
}

#[test]
fn an_unknown_or_bad_key_in_a_nested_struct_leaves_the_other_fields() {
    for line in ["gama = 1", "limit = \"none\""] {
        let values = format!("[game.options.values.video]\ngamma = 7\n{line}");
        let player = Player::with(saved(1, &values));
        _ = play(&player, |options| {
            assert_eq!((options.video.gamma, options.video.limit), (7, Some(60)));
            options.video.scale = 9;
        });
        let text = player.text().unwrap();
        let kept = [line, "gamma = 7", "scale = 9"];
        assert!(kept.iter().all(|line| text.contains(line)), "{text}");
    }
}

#[test]
fn a_key_that_only_an_earlier_version_had_is_no_mistake() {
    let player = Player::with(saved(0, "values.gone = 1\nvalues.video.gamma = 7"));
    assert_eq!(play(&player, |_| ()).unwrap().video.gamma, 7);
}
