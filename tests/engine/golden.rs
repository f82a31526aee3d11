//! The golden-image assertion.

use njin::{
    prelude::*,
    testing::{Golden, assert_golden},
};
use std::{fs, path::Path};
use tempfile::TempDir;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

fn grey(level: u8) -> Image {
    Image::filled(4, 3, Color::rgb8(level, level, level))
}

fn read(folder: &Path, name: &str) -> Image {
    Image::decode(&fs::read(folder.join(name)).unwrap()).unwrap()
}

/// A folder whose `title.png` is grey 90.
fn stored() -> (TempDir, Golden) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("title.png");
    grey(90).save_png(&path).unwrap();
    (folder, Golden::new(path).bless(false))
}

#[test]
fn a_failure_writes_the_actual_and_difference_pictures_and_a_pass_clears_them() {
    let (folder, golden) = stored();
    let mut actual = grey(90);
    actual.set_pixel(2, 1, Color::WHITE);
    let error = golden.check(&actual).unwrap_err().to_string();
    for part in ["title.png: 1 wrong", "at (2, 1)", "title.diff.png"] {
        assert!(error.contains(part), "{error}");
    }
    assert_eq!(read(folder.path(), "title.actual.png"), actual);
    assert_eq!(read(folder.path(), "title.png"), grey(90));
    let difference = read(folder.path(), "title.diff.png");
    assert_eq!(difference.pixel(2, 1), MAGENTA);
    assert_eq!(difference.pixel(1, 1), [30, 30, 30, 255]);

    assert_golden(&grey(90), folder.path().join("title.png"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn small_or_few_differences_pass_as_far_as_allowed() {
    let (_folder, golden) = stored();
    assert!(golden.check(&grey(92)).is_ok());
    assert!(golden.check(&grey(87)).is_err());
    assert!(golden.clone().tolerance(0).check(&grey(91)).is_err());
    assert!(golden.clone().wrong_pixels(11).check(&grey(0)).is_err());
    assert!(golden.wrong_pixels(12).check(&grey(0)).is_ok());
}

#[test]
fn a_picture_of_another_size_fails() {
    let (folder, golden) = stored();
    let wide = Image::filled(5, 3, Color::rgb8(90, 90, 90));
    let error = golden.wrong_pixels(99).check(&wide).unwrap_err();
    assert!(error.to_string().contains("is 5x3, not 4x3"), "{error}");
    assert_eq!(read(folder.path(), "title.diff.png").pixel(4, 0), MAGENTA);
}

#[test]
fn a_missing_golden_image_fails_until_it_is_blessed() {
    let folder = TempDir::new().unwrap();
    let golden = Golden::new(folder.path().join("new/title.png")).bless(false);
    let error = golden.check(&grey(1)).unwrap_err().to_string();
    assert!(error.contains("no such golden image"), "{error}");
    assert!(golden.check(&grey(1)).is_err());
    golden.clone().bless(true).assert(&grey(1));
    golden.assert(&grey(1));
}

#[test]
#[should_panic(expected = "12 wrong pixels")]
fn the_assertion_panics_with_the_difference() {
    let (_folder, golden) = stored();
    golden.assert(&grey(0));
}
