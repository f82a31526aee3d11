//! Files that the first release wrote.

use super::*;
use njin::input::Button;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Kinds {
    flag: bool,
    letter: char,
    text: String,
    small: f32,
    far: f64,
    lowest: i64,
    pair: (u8, String),
    list: Vec<Screen>,
    set: BTreeSet<u8>,
    newtype: Percent,
    screen: Screen,
    second_screen: Option<Screen>,
    third_screen: Option<Screen>,
    cleared: Option<u8>,
    unit_variant: Mode,
    newtype_variant: Mode,
    tuple_variant: Mode,
    struct_variant: Mode,
    tagged: Tagged,
    untagged: Untagged,
    flattened: Flattened,
    by_name: BTreeMap<String, u8>,
    by_variant: BTreeMap<Mode, u8>,
    place: Vec2,
    tint: Color,
    wait: Duration,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Percent(u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Screen {
    gamma: f32,
    limit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Mode {
    Easy,
    Hard,
    Lives(u8),
    Range(u8, u8),
    Timed { seconds: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Window { width: u32 },
    Monitor { index: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Fixed { size: u8 },
    Scaled { factor: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    screen: Screen,
    extra: u8,
}

fn screen(gamma: f32, limit: Option<u32>) -> Screen {
    Screen { gamma, limit }
}

impl Default for Kinds {
    fn default() -> Self {
        Self {
            flag: false,
            letter: 'a',
            text: String::new(),
            small: 1.0,
            far: 1.0,
            lowest: 0,
            pair: (0, String::new()),
            list: vec![screen(1.0, Some(60))],
            set: [1].into(),
            newtype: Percent(100),
            screen: screen(1.0, Some(60)),
            second_screen: None,
            third_screen: Some(screen(1.0, Some(60))),
            cleared: Some(1),
            unit_variant: Mode::Lives(1),
            newtype_variant: Mode::Easy,
            tuple_variant: Mode::Timed { seconds: 1 },
            struct_variant: Mode::Range(1, 1),
            tagged: Tagged::Window { width: 640 },
            untagged: Untagged::Fixed { size: 1 },
            flattened: Flattened {
                screen: screen(1.0, Some(60)),
                extra: 0,
            },
            by_name: [("base".into(), 1)].into(),
            by_variant: BTreeMap::new(),
            place: Vec2::ZERO,
            tint: Color::WHITE,
            wait: Duration::ZERO,
        }
    }
}

impl GameSettings for Kinds {
    const NAME: &str = "kinds";
}

fn kinds() -> Kinds {
    Kinds {
        flag: true,
        letter: 'ữ',
        text: "two\n\"lines\"".into(),
        small: 0.3,
        far: f64::INFINITY,
        lowest: i64::MIN,
        pair: (7, "seven".into()),
        list: vec![screen(2.2, None), screen(0.5, Some(30))],
        set: BTreeSet::new(),
        newtype: Percent(5),
        screen: screen(1.0, None),
        second_screen: Some(screen(1.5, None)),
        third_screen: None,
        cleared: None,
        unit_variant: Mode::Hard,
        newtype_variant: Mode::Lives(3),
        tuple_variant: Mode::Range(2, 9),
        struct_variant: Mode::Timed { seconds: 90 },
        tagged: Tagged::Monitor { index: 2 },
        untagged: Untagged::Scaled { factor: 3 },
        flattened: Flattened {
            screen: screen(1.8, None),
            extra: 4,
        },
        by_name: [("a.b".into(), 2), ("7".into(), 3)].into(),
        by_variant: [(Mode::Easy, 1), (Mode::Hard, 2)].into(),
        place: vec2(0.1, -2.0),
        tint: Color::RED,
        wait: ms(1500),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Maps {
    scores: BTreeMap<u32, u32>,
    signed: BTreeMap<i8, BTreeMap<bool, u8>>,
    slots: BTreeMap<String, Option<u8>>,
}

impl GameSettings for Maps {
    const NAME: &str = "maps";
}

fn number_keys() -> Maps {
    Maps {
        scores: [(1, 100), (20, 2000)].into(),
        signed: [(-1, [(true, 1)].into())].into(),
        ..Maps::default()
    }
}

const VOLUMES: [f32; 4] = [0.0, 0.1, 0.333, 2.5];

fn buttons() -> [Button; 3] {
    [
        Key::J.into(),
        MouseButton::Right.into(),
        PadButton::East.into(),
    ]
}

/// Checks a file as it is, and again after today's engine has saved a change in it.
fn check<T: GameSettings>(name: &str, check: impl Fn(&Context)) {
    let folder = "fixtures/released/62c5fd3/settings";
    let file = format!("{}/{folder}/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let player = Player::with(fs::read(file).unwrap());
    for language in ["en", "vi"] {
        let mut game = player.start();
        let ctx = game.context();
        ctx.settings.register::<T>().unwrap();
        assert_eq!(unread(ctx), [""; 0]);
        check(ctx);
        assert_eq!(ctx.settings.get::<Comfort>().language, language);
        ctx.settings.get_mut::<Comfort>().language = "vi".into();
        game.finish().unwrap();
    }
    assert_eq!(player.set_aside(), [b""; 0]);
}

#[test]
fn released_volumes_fullscreen_and_bindings_open_whole() {
    check::<Comfort>("standard", |ctx| {
        assert!(ctx.window.is_fullscreen());
        assert_eq!(ctx.audio.master_volume(), 0.8);
        let volumes = Bus::ALL.iter().map(|bus| ctx.audio.bus_volume(*bus));
        assert_eq!(volumes.collect::<Vec<_>>(), VOLUMES);
        assert_eq!(jump_keys(ctx), buttons());
    });
}

#[test]
fn released_structs_enums_options_and_lists_open_whole() {
    check::<Kinds>("kinds", |ctx| {
        assert_eq!(*ctx.settings.get::<Kinds>(), kinds());
    });
}

#[test]
fn released_maps_with_numbers_for_keys_open_whole() {
    check::<Maps>("number-keys", |ctx| {
        assert_eq!(*ctx.settings.get::<Maps>(), number_keys());
    });
}

/// The release left the entry that held `None` out of the file.
#[test]
fn a_released_map_that_held_none_gives_its_other_entries() {
    check::<Maps>("none-entry", |ctx| {
        let slots = &ctx.settings.get::<Maps>().slots;
        assert_eq!(*slots, [("full".into(), Some(1))].into());
    });
}
