use njin_files::{ParseError, parse_json, parse_toml};
use serde::Deserialize;
use std::path::Path;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    foes: Vec<Foe>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Foe {
    speed: f32,
}

/// Reads `text` as it is and as Notepad saves it, which must agree.
fn read(file: &str, text: &str) -> Result<Level, ParseError> {
    let [plain, windows] = [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ]
    .map(|text| match file.ends_with(".json") {
        true => parse_json(Path::new(file), &text),
        false => parse_toml(Path::new(file), &text),
    });
    assert_eq!(plain, windows);
    plain
}

#[test]
fn a_whole_number_is_a_float_and_windows_text_reads_the_same() {
    let level = || {
        Ok(Level {
            foes: vec![Foe { speed: 1.0 }],
        })
    };
    assert_eq!(read("a.toml", "[[foes]]\nspeed = 1\n"), level());
    assert_eq!(read("a.json", "{\"foes\":\n[{\"speed\": 1}]}\n"), level());
}

#[test]
fn a_mistake_is_one_line_with_file_line_and_key() {
    for (file, text, start) in [
        (
            "a.toml",
            "[[foes]]\nspeed = 1\n[[foes]]\nspeed = 'x'",
            "a.toml:4: foes[1].speed: invalid type",
        ),
        (
            "a.toml",
            "[[foes]]\nsped = 1",
            "a.toml:2: foes[0].sped: unknown field `sped`, expected `speed`",
        ),
        (
            "a.toml",
            "# é\n[[foes]]\n",
            "a.toml:2: foes[0]: missing field `speed`",
        ),
        ("a.toml", "[[foes]]\nspeed = fast\n", "a.toml:2: speed: "),
        (
            "a.toml",
            "[[foes]]\nspeed = 1\nspeed = 2\n",
            "a.toml:3: speed: duplicate key",
        ),
        ("a.toml", "", "a.toml:1: missing field `foes`"),
        (
            "a.json",
            "{\"foes\": [\n{\"speed\": \"x\"}]}",
            "a.json:2: foes[0].speed: invalid type",
        ),
        (
            "a.json",
            "{\"foes\": [\n\n{\"speed\": ?",
            "a.json:3: foes[0].speed: expected value",
        ),
        (
            "a.json",
            "{\"foes\": []}\n}",
            "a.json:2: trailing characters",
        ),
        ("a.json", "", "a.json:1: EOF"),
    ] {
        let message = read(file, text).unwrap_err().to_string();
        assert!(
            message.starts_with(start) && !message.contains('\n'),
            "{message}"
        );
    }
}

#[test]
fn a_bare_carriage_return_is_a_mistake_that_stays_out_of_the_key() {
    for (text, key) in [
        ("[[foes]]\rspeed = 1\r", ""),
        ("# foes\rfoes = []\r", ""),
        ("foes = []\rspeed = 1\r", "foes"),
    ] {
        let error = parse_toml::<Level>(Path::new("a"), text).unwrap_err();
        assert_eq!((error.line, &*error.key), (1, key));
        assert!(!error.to_string().contains('\r'), "{error:?}");
    }
}

#[test]
fn endless_nesting_is_an_error_and_not_a_stack_overflow() {
    let nested = "[".repeat(100_000);
    assert!(parse_toml::<toml::Table>(Path::new("a"), &format!("a = {nested}")).is_err());
    assert!(parse_json::<serde_json::Value>(Path::new("a"), &nested).is_err());
}

#[test]
fn a_later_mistake_takes_any_offset() {
    let line = |offset| ParseError::at("a", "é\r\nb\n", offset, "key", "bad").line;
    assert_eq!([0, 1, 3, 4, usize::MAX].map(line), [1, 1, 1, 2, 3]);
}
