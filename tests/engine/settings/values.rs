//! Whatever serde can express comes back.

use super::*;
use serde::de::DeserializeOwned;
use std::{collections::BTreeMap, fmt::Debug, net::Ipv4Addr};

trait Field: Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + 'static {}
impl<T: Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + 'static> Field for T {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Holder<T> {
    value: T,
}

impl<T: Field> GameSettings for Holder<T> {
    const NAME: &str = "holder";
}

/// The value is the whole of the settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Bare<T>(T);

impl<T: Field> GameSettings for Bare<T> {
    const NAME: &str = "bare";
}

/// Chooses each value in turn, and wants it back in the next run. Text is compared, for NaN's sake.
#[track_caller]
fn survives<T: GameSettings + Debug>(values: impl IntoIterator<Item = T>) {
    let (player, mut expected) = (Player::new(), T::default());
    for next in values.into_iter().chain([T::default(), T::default()]) {
        let mut game = empty(player.config());
        let ctx = game.context();
        ctx.settings.register::<T>().unwrap();
        assert_eq!(unread(ctx), [""; 0]);
        let found = format!("{:?}", ctx.settings.get::<T>());
        assert_eq!(found, format!("{expected:?}"), "{:?}", player.text());
        *ctx.settings.get_mut() = next.clone();
        expected = next;
        game.finish().unwrap();
    }
    assert_eq!(player.text().unwrap(), "format = 1\n");
}

#[track_caller]
fn round_trip<T: Field, const N: usize>(values: [T; N]) {
    survives(values.clone().map(|value| Holder { value }));
    survives([Holder {
        value: values.to_vec(),
    }]);
    survives(values.map(Bare));
}

#[test]
fn numbers_of_any_size_come_back() {
    round_trip([u64::MAX, 1 << 63, 7]);
    round_trip([u128::MAX, 1 << 64, 7]);
    round_trip([i128::MIN, i128::MAX, -7]);
    round_trip([f32::MAX, 0.3, 7.038531e-26, f32::NEG_INFINITY, f32::NAN]);
    round_trip([f64::MIN_POSITIVE, 0.1 + 0.2, 1e300, f64::NAN]);
}

#[test]
fn maps_with_any_keys_come_back() {
    round_trip([BTreeMap::from([(1_u32, 2_u32), (10, 3)]), [(4, 5)].into()]);
    round_trip([BTreeMap::from([((1_i8, true), 'a'), ((-1, false), 'b')])]);
    round_trip([BTreeMap::from([(None, 1_u8), (Some(u64::MAX), 2)])]);
    round_trip([BTreeMap::from([(Some("a".to_owned()), 1_u8)])]);
    round_trip([BTreeMap::from([(Ipv4Addr::LOCALHOST, 1_u8)])]);
    round_trip([BTreeMap::from([(Shape::Dot, 1_u8), (Shape::Line(2), 2)])]);
    let keys = ["$none", "$some", "$int", "$map", "$value", "a.b", "", "1"];
    round_trip(keys.map(|key| BTreeMap::from([(key.to_owned(), true)])));
}

#[test]
fn none_comes_back_wherever_it_is() {
    let (full, empty) = ("full".to_owned(), "empty".to_owned());
    round_trip([BTreeMap::from([(full, Some(1_u8)), (empty, None)])]);
    round_trip([vec![None, Some(1_u8), None]]);
    round_trip([Some(None), Some(Some(None)), Some(Some(Some(1_u8))), None]);
    round_trip([Some(()), None]);
    round_trip([Some(BTreeMap::<String, u8>::new()), None]);
    round_trip([((), 1_u8, None::<u8>)]);
}

#[test]
fn a_field_that_serde_would_fill_in_or_leave_out_comes_back() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    struct Filled {
        limit: Option<u8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        mods: Vec<u8>,
        #[serde(rename = "with.dot")]
        dotted: Option<u8>,
    }
    impl Default for Filled {
        fn default() -> Self {
            Self {
                limit: Some(60),
                mods: vec![1],
                dotted: Some(1),
            }
        }
    }
    round_trip([Filled {
        limit: None,
        mods: Vec::new(),
        dotted: None,
    }]);
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Shape {
    #[default]
    Dot,
    Line(u64),
    Maybe(Option<u8>),
    Pair(u8, Option<u8>),
    Named {},
}

#[test]
fn enums_come_back_however_they_are_tagged() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Inside {
        #[default]
        Off,
        On {
            seed: u64,
            scores: BTreeMap<u32, Option<u8>>,
        },
    }
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind", content = "with")]
    enum Beside {
        #[default]
        Off,
        On(Option<u64>),
    }
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        #[default]
        Nothing,
        Number(u64),
        Scores(BTreeMap<u32, u32>),
    }
    round_trip([
        Shape::Line(u64::MAX),
        Shape::Maybe(None),
        Shape::Pair(1, None),
        Shape::Named {},
    ]);
    round_trip([Inside::On {
        seed: u64::MAX,
        scores: [(1, None)].into(),
    }]);
    round_trip([Beside::On(None), Beside::On(Some(u64::MAX))]);
    round_trip([
        Untagged::Number(u64::MAX),
        Untagged::Nothing,
        Untagged::Scores([(1, 2)].into()),
    ]);
}

#[test]
fn flattened_fields_and_bytes_come_back() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        inner: Holder<BTreeMap<u32, Option<u64>>>,
        bytes: std::ffi::CString,
    }
    round_trip([Flat {
        inner: Holder {
            value: [(1, None), (2, Some(u64::MAX))].into(),
        },
        bytes: c"\xff\x01".into(),
    }]);
}
