//! The JSON that Aseprite exports.

use super::Stage;
use crate::support::{BLUE, GREEN, RED, bounds, color};
use njin::{animation::Animator, prelude::*};

/// A stage with a 12x2 picture at `path`: two red columns, one green, the rest blue.
fn stage_with(path: &str) -> Stage {
    let stage = Stage::new();
    let column = |x: u32| *[RED, RED, GREEN].get(x as usize).unwrap_or(&BLUE);
    stage.write(path, "");
    let picture = Image::from_fn(12, 2, |x, _| color(column(x)));
    picture.save_png(stage.folder.path().join(path)).unwrap();
    stage
}

fn frame(x: u32, extra: &str) -> String {
    format!(r#"{{ "frame": {{ "x": {x}, "y": 0, "w": 1, "h": 2 }}{extra} }}"#)
}

/// The frames are on line 2, and what is in `meta` on line 4.
fn export(frames: &str, meta: &str) -> String {
    format!("{{ \"frames\": [\n{frames}\n], \"meta\": {{\n{meta}\n}} }}")
}

#[test]
fn hashed_frames_keep_the_order_of_the_file() -> Result {
    let entries: Vec<_> = (0..12)
        .map(|x| format!(r#""hero {x}.ase": {}"#, frame(x, "")))
        .collect();
    let text = format!(
        "\u{feff}{{ \"frames\": {{ {} }},\r\n\"meta\": {{}} }}",
        entries.join(",\r\n")
    );
    let mut stage = stage_with("hero.png");
    let sheet = stage.load("hero.json", text)?;
    let entity = stage.spawn(Animator::new(&sheet));
    for x in 1..12_u8 {
        stage.run(100);
        let source = stage.with(entity, |_, sprite| sprite.source);
        assert_eq!(source, Some(Rect::new(x.into(), 0.0, 1.0, 2.0)));
    }
    Ok(())
}

#[test]
fn exported_tags_durations_and_slices_are_read() -> Result {
    let frames = [0, 1, 2].map(|x| frame(x, r#", "duration": 20"#)).join(",");
    let meta = r#""frameTags": [
        { "name": "a", "from": 1, "to": 2, "direction": "forward", "repeat": "2" },
        { "name": "b", "from": 0, "to": 2, "direction": "reverse", "repeat": 1 },
        { "name": "c", "from": 0, "to": 2, "direction": "pingpong" },
        { "name": "d", "from": 0, "to": 2, "direction": "pingpong_reverse" }],
        "slices": [{ "name": "hit", "data": "sharp", "keys": [{ "frame": 1,
            "bounds": { "x": 1, "y": 2, "w": 3, "h": 4 }, "pivot": { "x": 5, "y": 6 } }] }]"#;
    let mut stage = stage_with("hero.png");
    let sheet = stage.load("hero.json", export(&frames, meta))?;
    assert_eq!(
        ["a", "b", "c", "d"].map(|clip| stage.play(&sheet, clip, 90)),
        ["1 2 1 2 end:a", "2 1 0 end:b", "0 1 2 1 0", "2 1 0 1 2"]
    );
    let hit = sheet.slice("hit", 2).unwrap();
    assert_eq!(hit.bounds, Rect::new(1.0, 2.0, 3.0, 4.0));
    assert_eq!(
        (hit.center, hit.pivot, hit.text),
        (None, Some(vec2(5.0, 6.0)), "sharp")
    );
    Ok(())
}

#[test]
fn a_picture_path_from_another_machine_falls_back_to_the_file_beside_the_json() -> Result {
    for (picture, named) in [
        ("art/hero.png", r"D:\\art\\hero.png"),
        ("art/atlas.png", r"D:\\art\\atlas.png"),
        ("art/atlas.png", "/home/artist/atlas.png"),
        ("art/atlas.png", "exports/atlas.png"),
        ("pictures/atlas.png", r"..\\pictures\\atlas.png"),
        ("art/hero.png", "renamed.png"),
    ] {
        let mut stage = stage_with(picture);
        let sheet = stage.load(
            "art/hero.json",
            export(&frame(0, ""), &format!(r#""image": "{named}""#)),
        )?;
        let entity = stage.spawn(Animator::new(&sheet));
        stage.run(1);
        let texture = stage.game.context().assets.texture(picture)?;
        assert_eq!(
            stage.with(entity, |_, sprite| sprite.texture),
            texture,
            "{named}"
        );
    }
    Ok(())
}

#[test]
fn a_trimmed_frame_stays_in_place_under_any_origin_and_flip() -> Result {
    // Of a 10x8 frame, red is left at x 1..3 and green at x 3..4, both at y 2..4.
    let trimmed = r#"{ "frame": { "x": 0, "y": 0, "w": 3, "h": 2 }, "trimmed": true,
        "spriteSourceSize": { "x": 1, "y": 2, "w": 3, "h": 2 }, "sourceSize": { "w": 10, "h": 8 } }"#;
    let mut stage = stage_with("hero.png");
    let sheet = stage.load("hero.json", export(trimmed, ""))?;
    assert_eq!(sheet.frame_size(), vec2(10.0, 8.0));
    let entity = stage.spawn(Animator::new(&sheet));
    for (origin, flips, [red_x, green_x, y]) in [
        (Vec2::ZERO, (false, false), [21, 23, 22]),
        (vec2(0.5, 0.5), (false, false), [16, 18, 18]),
        (vec2(0.5, 1.0), (true, false), [22, 21, 14]),
        (Vec2::ZERO, (false, true), [21, 23, 24]),
        (Vec2::ONE, (true, true), [17, 16, 16]),
    ] {
        stage.with(entity, |_, sprite| {
            (sprite.origin, (sprite.flip_x, sprite.flip_y)) = (origin, flips)
        });
        stage.run(30);
        assert_eq!(bounds(&mut stage.game, RED), Some([red_x, y, 2, 2]));
        assert_eq!(bounds(&mut stage.game, GREEN), Some([green_x, y, 1, 2]));
        assert_eq!(stage.with(entity, |_, sprite| sprite.origin), origin);
    }
    Ok(())
}

#[test]
fn a_mistake_in_an_export_is_reported_with_file_line_and_key() {
    let good = frame(0, "");
    let second = |bad: String| export(&format!("{good},\n{bad}"), "");
    let tag = |rest| {
        export(
            &good,
            &format!(r#""frameTags": [{{ "name": "run", {rest} }}]"#),
        )
    };
    let mut stage = stage_with("hero.png");
    for (text, expected) in [
        (
            second(frame(12, "")),
            "3: frames[1]: `frame` is empty, or not within the 12x2",
        ),
        (
            second(frame(0, r#", "duration": 0"#)),
            "3: frames[1]: `duration`",
        ),
        (
            second(frame(0, r#", "duration": "x""#)),
            "3: frames[1].duration: invalid type",
        ),
        (
            second(frame(0, r#", "rotated": true"#)),
            "3: frames[1]: `rotated`",
        ),
        (export("", ""), "3: frames: there are no frames"),
        (
            tag(r#""from": 0, "to": 1"#),
            "4: meta.frameTags[0]: tag \"run\": it uses frame 1",
        ),
        (
            tag(r#""from": 1, "to": 0"#),
            "4: meta.frameTags[0]: `from` is 1",
        ),
        (
            tag(r#""from": 0, "to": 0, "direction": "up""#),
            "4: meta.frameTags[0].direction: unknown",
        ),
        (
            tag(r#""from": 0, "to": 0, "repeat": "x""#),
            "4: meta.frameTags[0].repeat: \"x\" is not",
        ),
    ] {
        let error = stage.load("hero.json", text).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("hero.json:{expected}")),
            "{error}"
        );
    }
    let error = stage
        .load("lost.json", export(&good, r#""image": "gone.png""#))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "lost.json:4: meta.image: the picture is missing; tried gone.png, lost.png"
    );
}
