//! Lookups, fallbacks, bad files and the report of keys.

use njin_core::ToMarkup;
use njin_locale::Locale;

const EN: &str = "
title = The Inn
only-english = Kept
hello = Hello, <b>{ $name }</b>!
price = { NUMBER($coins, maximumFractionDigits: 1) } coins
sword = Sword
    .hint = Sharper than the { title }
apples = { $count ->
    [one] An apple
   *[other] { $count } apples
}
";
const RU: &str = "
apples = { $count ->
    [one] { $count } яблоко
    [few] { $count } яблока
   *[many] { $count } яблок
}
";

fn locale(files: &[(&str, &str)]) -> Locale {
    let mut locale = Locale::new();
    let files = files
        .iter()
        .map(|&(language, text)| (language, "file.ftl", text));
    locale.set_files(files).unwrap();
    locale
}

fn error(text: &str) -> String {
    let outcome = Locale::new().set_files([("en", "en.ftl", text)]);
    outcome.unwrap_err().to_string()
}

#[test]
fn each_language_has_its_own_plurals_and_falls_back_for_what_it_lacks() {
    let mut locale = locale(&[("en", EN), ("ru", RU)]);
    let apples =
        |locale: &Locale| [1, 3, 5].map(|n| locale.text("apples").arg("count", n).to_string());
    assert_eq!(apples(&locale), ["An apple", "3 apples", "5 apples"]);
    locale.set_language("ru").unwrap();
    assert_eq!(apples(&locale), ["1 яблоко", "3 яблока", "5 яблок"]);
    assert_eq!(
        locale.text("sword.hint").to_string(),
        "Sharper than the The Inn"
    );
    assert_eq!(locale.text("nowhere").to_string(), "nowhere");
    assert_eq!(locale.text("njin-back").to_string(), "Back");
    let error = locale.set_language("fr").unwrap_err().to_string();
    assert!(
        error.contains(r#"["en", "ru"]"#) && locale.language() == "ru",
        "{error}"
    );
}

#[test]
fn the_system_chooses_until_a_language_is_set() {
    let mut locale = locale(&["en", "pt", "pt-BR", "zh-Hans", "zh-Hant"].map(|it| (it, "")));
    for (system, expected) in [
        ("pt_BR.UTF-8", "pt-BR"),
        ("pt-PT", "pt"),
        ("vi-VN,fr,pt", "pt"),
        ("zh-TW", "zh-Hant"),
        ("zh-CN", "zh-Hans"),
        ("C", "en"),
        ("", "en"),
    ] {
        locale.set_system_languages(system);
        assert_eq!(locale.language(), expected, "{system}");
    }
    locale.set_language("PT_br").unwrap();
    locale.set_system_languages("en");
    assert_eq!(locale.language(), "pt-BR");
}

#[test]
fn a_region_overrides_its_language_and_a_game_overrides_the_engine() {
    let mut locale = locale(&[
        ("vi", "-bus = xe\nride = Đi { -bus }\nnjin-back = Về"),
        ("vi-VN", "-bus = buýt"),
    ]);
    locale.set_language("vi-VN").unwrap();
    let texts = ["ride", "njin-back", "njin-cancel"].map(|key| locale.text(key).to_string());
    assert_eq!(texts, ["Đi buýt", "Về", "Hủy"]);
    let buttons = ["Space", "Digit4", "PageUp", "PadSouth"].map(|it| locale.button(it).to_string());
    assert_eq!(buttons, ["Phím cách", "4", "Page Up", "A"]);
}

#[test]
fn an_argument_is_never_markup_and_never_reorders_its_line() {
    let locale = locale(&[("en", EN)]);
    let hello = |name| locale.text("hello").arg("name", name);
    assert_eq!(hello("<wave>").to_string(), "Hello, <b><wave></b>!");
    assert_eq!(hello("<wave>").to_markup().0, "Hello, <b><<wave></b>!");
    assert_eq!(
        hello("א\u{2069}").to_string(),
        "Hello, <b>\u{2068}א\u{2069}</b>!"
    );
    assert_eq!(locale.text("<i>").to_markup().0, "<<i>");
}

#[test]
fn any_number_can_be_shown() {
    let locale = locale(&[("en", EN)]);
    for count in [
        f64::NAN,
        f64::INFINITY,
        1e300,
        -1e-300,
        0.1 + 0.2,
        1e14 + 0.25,
        0.000_123_456_789_012_345_6,
        -0.0,
    ] {
        assert!(
            locale
                .text("apples")
                .arg("count", count)
                .to_string()
                .ends_with(" apples")
        );
    }
    assert_eq!(
        locale.text("apples").arg("count", 0.1_f32).to_string(),
        "0.1 apples"
    );
    assert_eq!(
        locale.text("apples").arg("count", u64::MAX).to_string(),
        "18446744073709551615 apples"
    );
    assert_eq!(
        locale.text("price").arg("coins", 2.26).to_string(),
        "2.3 coins"
    );
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let saved = format!(
        "\u{feff}{}",
        EN.trim().replace('\n', "\r\n").replacen("\r\n", "\r", 3)
    );
    let locale = locale(&[("en", &saved)]);
    assert_eq!(locale.text("title").to_string(), "The Inn");
    assert_eq!(
        locale.text("apples").arg("count", 1).to_string(),
        "An apple"
    );
}

#[test]
fn a_mistake_gives_its_line_and_changes_nothing() {
    assert!(error("a = 1\nb 2\n").starts_with("en.ftl:2: "));
    assert_eq!(
        error("a = 1\n\na = 2"),
        "en.ftl:3: `a` is defined at en.ftl:1 too"
    );
    assert_eq!(
        error("\na = { DATE($x) }"),
        "en.ftl:2: there is no function DATE, only NUMBER"
    );
    assert!(error("a =\n\tindented").contains("not tabs"));
    assert!(error(&format!("a = {}", "{".repeat(100_000))).contains("nested"));

    let mut locale = locale(&[("en", EN)]);
    assert!(locale.set_files([("en", "en.ftl", "= broken")]).is_err());
    assert_eq!(locale.text("title").to_string(), "The Inn");
}

#[test]
fn the_report_lists_what_is_missing_and_what_is_unused() {
    let en = "title = A\nitem-axe = B\nold = C\nhello = { $name }";
    let locale = locale(&[
        ("en", en),
        ("vi", "title = A\nhello = B\nline-1 = C\nstale = D"),
    ]);
    _ = [
        locale.text("hello").to_string(),
        locale.text("made-up").to_string(),
    ];
    let code =
        r#"locale.text("title"); locale.text("typo"); format!("item-{id}"); let key = "hello";"#;
    let report = locale.check_keys([code, "Hi. #line:line-1\nBye. # line: line-2"]);
    let expected = "\
en: missing: made-up
en: missing: typo
vi: missing: item-axe
vi: missing: line-2
vi: missing: made-up
vi: missing: typo
en: unused: old
vi: unused: stale
en: hello: ";
    assert!(report.to_string().starts_with(expected), "{report}");
}

#[test]
fn the_engine_has_all_its_words_in_vietnamese() {
    let keys = |text: &str| -> Vec<String> {
        let keys = text
            .lines()
            .filter_map(|line| line.split_once(" =")?.0.strip_prefix("njin-"));
        keys.filter(|key| !key.starts_with("button-"))
            .map(String::from)
            .collect()
    };
    assert_eq!(
        keys(include_str!("../words/en.ftl")),
        keys(include_str!("../words/vi.ftl"))
    );
}
