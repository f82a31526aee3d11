use crate::{fonts::blocks, stage::*};
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Align, Camera, Screen};

#[test]
fn lines_are_aligned_on_the_position_and_measured_there() {
    on_each_backend(|stage| {
        let font = blocks(&stage.graphics);
        // An F fills the left half of its cell; lines are 10 high, and start 1 above the glyphs.
        for (align, left, second) in [
            (Align::Left, 32.0, 32.0),
            (Align::Center, 20.0, 28.0),
            (Align::Right, 8.0, 24.0),
        ] {
            let at = vec2(32.0, 10.0);
            let measured = stage
                .text("FFF\nF", at)
                .font(font)
                .size(8.0)
                .align(align)
                .measure();
            assert_eq!(measured, Rect::new(left, 10.0, 24.0, 20.0));
            stage
                .text("FFF\n", at)
                .font(font)
                .size(8.0)
                .align(align)
                .span("F", Color::RED);
            let image = stage.shot();
            assert_eq!(
                bounds(&image, |p| p == WHITE),
                Rect::new(left, 11.0, 20.0, 7.0)
            );
            assert_eq!(
                bounds(&image, |p| p == RED),
                Rect::new(second, 21.0, 4.0, 7.0)
            );
        }
        stage.text("F", MIDDLE).font(font).size(8.0).centered();
        assert_eq!(ink(&stage.shot()), Rect::new(28.0, 28.0, 4.0, 7.0));
    });
}

#[test]
fn text_wraps_between_words_and_inside_one_that_is_too_long() {
    on_each_backend(|stage| {
        let font = blocks(&stage.graphics);
        let mut picture = |text: &str, width| {
            stage
                .text(text, MIDDLE)
                .font(font)
                .size(8.0)
                .align(Align::Right)
                .wrap(width);
            stage.shot()
        };
        assert_eq!(picture("F F FF", 30.0), picture("F F\nFF", 99.0));
        assert_eq!(picture("FFFFF", 24.0), picture("FFF\nFF", 99.0));
        let tall = stage
            .text("FF FF", Vec2::ZERO)
            .font(font)
            .size(8.0)
            .line_height(2.0)
            .wrap(20.0);
        assert_eq!(tall.measure().size(), vec2(16.0, 32.0));
    });
}

#[test]
fn text_lies_in_what_it_measures_and_fits_that_width() {
    on_each_backend(|stage| {
        let (words, at) = ("Hop, quiz", vec2(3.0, 7.0));
        let measured = stage.text(words, at).size(12.0).measure();
        assert_filled(&stage.shot(), BLACK);
        stage.text(words, at).size(12.0).wrap(measured.width);
        let drawn = ink(&stage.shot());
        assert_eq!(measured.height, 15.0);
        assert_eq!(measured.grown(1.0).union(drawn), measured.grown(1.0));
        assert_within(drawn.width, measured.width, 3.0);
    });
}

#[test]
fn spans_keep_their_colours_after_wide_characters_and_line_breaks() {
    on_each_backend(|stage| {
        let font = blocks(&stage.graphics);
        stage.text("ệ", vec2(-99.0, 0.0)).span("x", Color::YELLOW);
        stage
            .text("日\r\n", Vec2::ZERO)
            .font(font)
            .size(8.0)
            .span("F", Color::RED)
            .span("", Color::BLUE)
            .span("F", Color::GREEN);
        let image = stage.shot();
        assert_picture(&image, 0, 1, ".WWWWW.");
        assert_picture(&image, 0, 11, "RRRR....GGGG.");
        stage
            .text("", Vec2::ZERO)
            .font(font)
            .size(8.0)
            .color(Color::BLUE.alpha(0.4))
            .span("F", Color::RED);
        assert_near(stage.shot().pixel(0, 1), [102, 0, 0, 255]);
    });
}

#[test]
fn text_is_equally_sharp_wherever_it_starts_and_however_it_is_aligned() {
    on_each_backend(|stage| {
        stage.text("Hill", vec2(10.0, 10.0));
        let expected = stage.shot();
        assert!(soft_pixels(&expected) > 20);
        let width = stage.text("Hill", Vec2::ZERO).measure().width;
        stage
            .text("Hill", vec2(10.3 + width / 2.0, 9.7))
            .align(Align::Center);
        assert_eq!(stage.shot(), expected);
    });
}

#[test]
fn small_text_under_zoom_or_dpi_is_as_sharp_as_large_text() {
    on_each_backend(|stage| {
        stage.resize(128, 96);
        stage.text("Ag", vec2(8.0, 4.0)).size(64.0);
        let expected = stage.shot();
        stage.set_screen(Screen::new(128, 96).with_scale_factor(4.0));
        stage.text("Ag", vec2(2.0, 1.0));
        assert_alike(&stage.shot(), &expected);
        stage.resize(128, 96);
        stage.set_cameras([(Transform::at(116.0, 12.0), Camera::default().zoom(4.0))]);
        stage.text("Ag", vec2(102.0, 1.0));
        assert_alike(&stage.shot(), &expected);
    });
}

#[test]
fn text_in_the_world_turns_with_the_camera() {
    on_each_backend(|stage| {
        let font = blocks(&stage.graphics);
        let turned = Transform::IDENTITY.rotation(-std::f32::consts::FRAC_PI_2);
        stage.set_cameras([(turned, Camera::default())]);
        stage.text("F", Vec2::ZERO).font(font).size(8.0);
        assert_picture(
            &stage.shot(),
            24,
            32,
            "WWWWWWW. ....W.W. ....W.W. ......W. ........",
        );
    });
}

#[test]
fn pixelated_text_has_no_soft_pixels_and_zooms_into_blocks() {
    on_each_backend(|stage| {
        stage.text("Ag", vec2(1.3, 0.6)).size(12.0).pixelated();
        let small = stage.shot();
        assert!(soft_pixels(&small) == 0 && count(&small, WHITE) > 20);
        stage.set_screen(Screen::new(64, 64).with_scale_factor(3.0));
        stage.text("Ag", vec2(1.3, 0.6)).size(12.0).pixelated();
        assert!(places(&stage.shot()).all(|(x, y, pixel)| pixel == small.pixel(x / 3, y / 3)));
    });
}

#[test]
fn the_glyph_cache_stays_bounded_while_the_size_is_animated() {
    on_each_backend(|stage| {
        stage.text("Keep", Vec2::ZERO);
        let (expected, mut most) = (stage.shot(), 0);
        // Kept for ever, these would be 5.6 million pixels, more than a page holds.
        for size in 20..310 {
            stage.begin_frame(0.0);
            stage.text("W", Vec2::ZERO).size(size as f32);
            stage.renderer.render(&mut stage.draw).unwrap();
            most = most.max(stage.graphics.usage().atlas_pages);
        }
        assert!(most == 1 && stage.graphics.usage().glyphs < 100);
        stage.begin_frame(0.0);
        stage.text("Keep", Vec2::ZERO);
        assert_eq!(stage.shot(), expected);
    });
}

#[test]
fn a_glyph_of_thousands_of_pixels_is_drawn_at_its_size() {
    on_each_backend(|stage| {
        let font = blocks(&stage.graphics);
        for size in [1000.0, 8000.0] {
            // The right end of the F's top bar, half an em in, is put in the middle of the screen.
            let at = MIDDLE - vec2(size / 2.0, size / 16.0);
            stage.text("F", at).font(font).size(size).line_height(1.0);
            assert_within(area(&stage.shot()), 32.0 * 64.0, 32.0);
        }
    });
}

#[test]
fn every_paragraph_separator_breaks_the_line_even_between_two_directions() {
    let mut draw = njin_render::Draw::new(&njin_render::Graphics::new(), Screen::new(8, 8));
    for separator in ['\n', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'] {
        let text = format!("abc{separator}\u{5e9}\u{5dc}");
        assert_eq!(draw.text(text, Vec2::ZERO).measure().height, 40.0);
    }
}

#[test]
fn a_backtick_takes_its_own_room_and_a_combining_accent_takes_none() {
    on_each_backend(|stage| {
        let mut width = |text| stage.text(text, Vec2::ZERO).size(100.0).measure().width;
        // In the font's own table, 1188 units of 2048.
        for text in ["`oops", "oops`", "oo\u{b4}ps"] {
            assert!((width(text) - width("oops") - 58.0).abs() < 1.5, "{text}");
        }
        assert!((width("q\u{300}") - width("q")).abs() < 0.5);
    });
}
