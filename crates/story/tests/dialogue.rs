//! Telling a story without a game.

use njin_core::Rng;
use njin_story::{Dialogue, Story, Variable};

const INN: &str = r#"
EXTERNAL roll()
VAR coins = 3
LIST moods = calm, (glad), cross
-> bar
== bar
{~Rain|Sun|Snow} today, and {RANDOM(1, 100)} guests. #weather
+ {coins > 0} [Drink]
  ~ coins--
  {&Cheers|Again}! {coins} left. -> aside -> bar
+ [Gamble]
  ~ coins += roll()
  ~ moods++
  You have {coins}, and feel {moods}. -> bar
* [Ask] Only once. -> bar
== aside
~ temp twice = coins * 2
Half of {twice}.
->->
"#;

fn begin(ink: &str) -> Dialogue {
    Dialogue::new(&Story::from_ink(ink).unwrap(), 7).unwrap()
}

/// Its lines, with `|` between them, taking the first choice each time.
fn told(ink: &str) -> String {
    let (mut talk, mut lines) = (begin(ink), Vec::new());
    while !talk.is_over() {
        match talk.next_line().unwrap() {
            Some(line) => lines.push(line.text),
            None if talk.is_over() => {}
            None => {
                lines.push(format!("[{}]", talk.choices()[0].text));
                talk.choose(0).unwrap();
            }
        }
    }
    lines.join("|")
}

fn refusal(ink: &str) -> String {
    Story::from_ink(ink).unwrap_err().to_string()
}

#[test]
fn a_copy_or_a_saved_dialogue_goes_on_alike_from_any_point() {
    let step = |talk: &mut Dialogue, luck: usize| {
        let line = talk
            .next_line_with(|_, _| Ok((luck as i32 % 3).into()))
            .unwrap();
        if line.is_none() {
            talk.choose(luck % talk.choices().len()).unwrap();
        }
        (line, talk.variable("coins").unwrap())
    };
    let (mut talk, mut rng) = (begin(INN), Rng::new(1));
    for round in 0..30 {
        if round % 10 == 9 {
            talk.go_to("bar").unwrap();
        }
        let saved = serde_json::to_string(&talk).unwrap();
        let mut copies = [talk.clone(), serde_json::from_str(&saved).unwrap()];
        for _ in 0..rng.range(1..5) {
            let luck = rng.range(0..100_u32) as usize;
            let expected = step(&mut talk, luck);
            for copy in &mut copies {
                assert_eq!(step(copy, luck), expected, "round {round}");
            }
        }
    }
}

#[test]
fn tags_and_variables_reach_the_game() {
    let mut talk = begin("VAR name = \"\"\nHi, {name}. #speaker: mira #loud");
    talk.set_variable("name", "<b>").unwrap();
    let line = talk.next_line().unwrap().unwrap();
    assert_eq!(
        (&*line.text, line.tag("speaker")),
        ("Hi, <b>.", Some("mira"))
    );
    assert_eq!(line.tags, ["speaker: mira", "loud"]);
    assert_eq!(talk.variable("name").unwrap(), Variable::Text("<b>".into()));
    assert!(
        talk.set_variable("nmae", 1)
            .unwrap_err()
            .to_string()
            .contains("nmae")
    );
    assert!(talk.choose(0).is_err() && talk.go_to("nowhere").is_err());
}

#[test]
fn an_edited_story_goes_on_from_the_same_choice() {
    let mut talk = begin("Hi.\n* [Tea] Tea.\n  * * [Milk] Milk.\n* [Beer] Beer.\n- Bye.");
    while talk.next_line().unwrap().is_some() {}
    talk.choose(0).unwrap();
    talk.next_line().unwrap();
    let edited = "Hi.\nNew.\n* [Beer] Beer.\n* [Tea] Green tea.\n  * * [Lemon] Lemon.\n- Bye.";
    talk.set_story(&Story::from_ink(edited).unwrap()).unwrap();
    assert_eq!(talk.next_line().unwrap(), None);
    assert_eq!(talk.choices()[0].text, "Lemon");
}

#[test]
fn a_story_that_loops_for_ever_is_an_error() {
    let loops = [
        "-> a\n== a\n-> b\n== b\n-> a",
        "-> a\n== a\nAgain.\n-> a",
        "{f(1)}\n== function f(n)\n~ return f(n + 1)",
        "-> a\n== a\n+ -> a",
    ];
    for ink in loops {
        let outcome = Story::from_ink(ink).and_then(|story| {
            let mut talk = Dialogue::new(&story, 0)?;
            while talk.next_line()?.is_some() {}
            Ok(())
        });
        assert!(
            outcome.unwrap_err().to_string().contains("for ever"),
            "{ink}"
        );
    }
}

/// What inkjs tells for each of these.
#[test]
fn what_the_compiler_misreads_is_told_as_ink_tells_it() {
    let with_function = |ink: &str| format!("{ink}\n-> END\n== function yes()\n~ return true");
    for (ink, expected) in [
        ("* Hello [back!] to you!", "[Hello back!]|Hello to you!"),
        (
            "* \"Tired[.\"],\" I said.",
            "[\"Tired.\"]|\"Tired,\" I said.",
        ),
        ("* un[do]done", "[undo]|undone"),
        ("* A -> k\n== k\nB", "[A]|A B"),
        ("* [A {yes():b|c}]\n- D", "[A b]|D"),
        ("* \\[x\\] \\{y\\}", "[[x] {y}]|[x] {y}"),
        ("A -> t -> k\n== t\nB ->->\n== k\nC", "A B C"),
        (
            "The {true:old |young }man, the {old |young }cat.",
            "The old man, the old cat.",
        ),
        ("* B -> l\n== l\n* ->\n  C", "[B]|B|C"),
        ("* A\n- {true: B.} C.", "[A]|A|B. C."),
        ("LIST l = x, (y)\n{l == l.y} {l.x}", "true x"),
        (
            "{(3 * 3) / 2} {8 / 2 * -3} {true and false or true}",
            "4 -12 true",
        ),
        ("{false:\n A\n-else :\n B\n}", "B"),
        ("{not yes(): a|b} {true and yes(): c}", "b c"),
        ("{&Mira: a|b} {Bob|Mira: c}", "Mira: a Bob"),
        ("A /* b\nc */ D // e\nTODO: f", "A|D"),
    ] {
        assert_eq!(told(&with_function(ink)), expected, "{ink}");
    }
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let ink = "Hi.\n* [Tea]\n    Hot.\n- Bye.\n-> END\n";
    for variant in [
        format!("\u{feff}{ink}"),
        ink.replace('\n', "\r\n"),
        ink.replace('\n', " \t\n\n"),
        ink.replace("    ", "\t"),
        ink.trim_end().into(),
    ] {
        assert_eq!(told(&variant), "Hi.|[Tea]|Hot.|Bye.", "{variant:?}");
    }
}

#[test]
fn a_mistake_gives_its_line_and_what_cannot_be_told_gives_advice() {
    assert!(refusal("A\n\n-> nowhere").contains(":3:"));
    assert!(refusal("A\n* [open").contains(":2:"));
    let alternatives = refusal("* {true} A {a|b} [c]");
    assert!(alternatives.contains("alternatives") && alternatives.contains("JSON"));
    for ink in [
        "{true or false and false}",
        "~ temp a = 3 * -3 / 2",
        "{a|{b|c}}",
        "* a\n* * * b",
    ] {
        let error = refusal(&format!("A\n{ink}"));
        assert!(error.contains(".ink:") && error.contains("JSON"), "{error}");
    }
    assert!(refusal(&"{".repeat(100_000)).contains("nested"));
    for json in ["", "{}", "[1", r#"{"inkVersion":21,"root":7}"#] {
        assert!(Story::from_json(json).is_err(), "{json}");
    }
}

#[test]
fn a_choice_that_is_gone_is_not_replaced_by_its_neighbour() {
    let mut talk = begin("* [Spare] Spared.\n* [Kill] Killed.\n- Bye.");
    talk.next_line().unwrap();
    talk.choose(0).unwrap();
    talk.set_story(&Story::from_ink("* [Kill] Killed.\n- Bye.").unwrap())
        .unwrap();
    assert_eq!(talk.choices()[0].text, "Kill");
}

#[test]
fn a_translation_has_the_variables_as_its_line_does() {
    let ink = "VAR gold = 1\n~ gold = 5\nI take {gold}. #line:a\n~ gold = 0\n* [Keep {gold}. #line:a]\n- -> END";
    let mut locale = njin_locale::Locale::new();
    locale
        .set_files([("en", "en.ftl", "a = { $gold } coins")])
        .unwrap();
    let saved = serde_json::to_string(&begin(ink)).unwrap();
    let mut talk: Dialogue = serde_json::from_str(&saved).unwrap();
    let line = talk.next_line().unwrap().unwrap();
    assert_eq!(line.translated(&locale).to_string(), "5 coins");
    assert_eq!(talk.choices()[0].translated(&locale).to_string(), "0 coins");
}
