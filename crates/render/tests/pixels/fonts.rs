use crate::stage::*;
use njin_core::{Vec2, vec2};
use njin_render::{Font, Graphics, RenderError};

/// Made by `fonts/make_blocks.py`, which shows its glyphs.
const BLOCKS: &[u8] = include_bytes!("fonts/blocks.ttf");
const SUN_AND_BOOK: &str = "\
    .WWWWW.....W... .W...W..WWWWWWW .W...W.....W... .WWWWW....WWW.. \
    .W...W...W.W.W. .W...W..W.WWW.W .WWWWW.....W...";

pub(crate) fn blocks(graphics: &Graphics) -> Font {
    graphics.add_font(BLOCKS.into()).unwrap()
}

#[test]
fn vietnamese_looks_the_same_composed_and_decomposed_with_its_marks_unclipped() {
    on_each_backend(|stage| {
        stage.resize(64, 128);
        let mut picture = |text: &str| {
            stage.text(text, vec2(2.0, 8.0)).size(20.0).wrap(60.0);
            stage.shot()
        };
        let composed = picture("Ti\u{1ebf}ng Vi\u{1ec7}t \u{f1} 日本語");
        assert_eq!(
            picture("Tie\u{302}\u{301}ng Vie\u{323}\u{302}t n\u{303} 日本語"),
            composed
        );
        let [plain, one, two, dotted] = ["E", "Ê", "Ể", "Ệ"].map(|text| ink(&picture(text)));
        assert!(two.y < one.y && one.y < plain.y && dotted.max().y > plain.max().y);
    });
}

#[test]
fn a_missing_glyph_is_a_box_until_a_font_that_has_it_is_added() {
    on_each_backend(|stage| {
        let graphics = stage.graphics.clone();
        let mut picture = |text: &str| {
            stage.text(text, Vec2::ZERO).size(8.0).pixelated();
            stage.shot()
        };
        let (boxes, latin) = (picture("日本"), picture("F"));
        assert!(count(&boxes, WHITE) > 0);
        assert_eq!(picture("語語"), boxes);
        let font = blocks(&graphics);
        assert_picture(&picture("日本"), 0, 1, SUN_AND_BOOK);
        assert_eq!(picture("F"), latin);
        graphics.remove_font(font);
        assert_eq!(picture("日本"), boxes);
    });
}

#[test]
fn the_default_font_stands_in_for_missing_letters_and_removed_fonts() {
    on_each_backend(|stage| {
        let font = blocks(&stage.graphics);
        for text in ["ệ", "F"] {
            stage.text(text, Vec2::ZERO);
            let expected = stage.shot();
            stage.text(text, Vec2::ZERO).font(font);
            assert_eq!(stage.shot(), expected);
            stage.graphics.remove_font(font);
        }
    });
}

#[test]
fn what_is_not_a_whole_font_is_refused() {
    let graphics = Graphics::new();
    let cut = (0..BLOCKS.len() - 4).map(|length| &BLOCKS[..length]);
    for bytes in cut.chain([&b"not a font at all"[..]]) {
        let result = graphics.add_font(bytes.into());
        assert!(
            matches!(
                result.unwrap_err().downcast_ref(),
                Some(RenderError::BadFont)
            ),
            "{} bytes",
            bytes.len()
        );
    }
}

#[test]
fn a_font_with_any_one_byte_damaged_is_refused_or_drawn_without_harm() {
    let mut stage = Stage::new(njin_render::Backend::Native);
    let mut accepted = 0;
    for (index, damage) in (0..BLOCKS.len()).flat_map(|index| [(index, 0), (index, 0xff)]) {
        let mut bytes = BLOCKS.to_vec();
        if std::mem::replace(&mut bytes[index], damage) == damage {
            continue;
        }
        if let Ok(font) = stage.graphics.add_font(bytes) {
            stage.begin_frame(0.0);
            stage.text("F日", Vec2::ZERO).font(font).size(8.0);
            assert!(stage.renderer.render(&mut stage.draw).unwrap());
            stage.graphics.remove_font(font);
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}

fn log_of(act: impl FnOnce()) -> String {
    let (reader, writer) = std::io::pipe().unwrap();
    let subscriber = tracing_subscriber::fmt().with_writer(std::sync::Mutex::new(writer));
    tracing::subscriber::with_default(subscriber.finish(), act);
    std::io::read_to_string(reader).unwrap()
}

#[test]
fn a_font_whose_colours_are_svg_says_so() {
    let mut bytes = include_bytes!("fonts/colr_v1.ttf").to_vec();
    let load = |bytes: &[u8]| log_of(|| _ = Graphics::new().add_font(bytes.into()).unwrap());
    assert_eq!(load(&bytes), "");
    // The directory stays sorted: OS/2 is its last tag in capitals.
    for (old, new) in [(b"OS/2", b"SVG "), (b"COLR", b"AAAA")] {
        let record = bytes.windows(4).position(|tag| tag == old).unwrap();
        bytes[record..record + 4].copy_from_slice(new);
    }
    assert!(load(&bytes).contains("SVG pictures"));
}

#[test]
fn a_missing_glyph_is_named_in_one_warning_and_the_warnings_are_bounded() {
    let log = log_of(|| {
        let graphics = Graphics::new();
        blocks(&graphics);
        let mut draw = njin_render::Draw::new(&graphics, njin_render::Screen::new(8, 8));
        let many = String::from_iter('\u{4e00}'..'\u{4f00}');
        for text in ["日\ta\u{200d}\n", "a 猫猫", "猫!", "a\u{e31}", &many] {
            _ = draw.text(text, Vec2::ZERO).measure();
        }
    });
    let lines: Vec<_> = log.lines().collect();
    assert!(lines[0].contains("'猫' (U+732B)"), "{log}");
    assert!(
        lines[1].contains("U+0E31") && lines[2].contains("U+4E00"),
        "{log}"
    );
    assert_eq!(lines.len(), 33, "{log}");
}
