use njin_files::AssetKey;
use std::collections::HashSet;
use std::path::Path;

#[test]
fn every_spelling_of_a_path_gives_the_same_key() {
    for spelling in [
        "./art/hero.png",
        "art//hero.png",
        "art/./hero.png",
        "a/b/../../art/hero.png",
        r"art\hero.png",
        r".\a\..\art/hero.png",
    ] {
        assert_eq!(
            AssetKey::new(spelling).as_path(),
            Path::new("art/hero.png"),
            "{spelling}"
        );
    }
}

#[test]
fn different_files_keep_different_keys() {
    let paths = [
        "hero.png",
        "Hero.png",
        "a/hero.png",
        "../hero.png",
        "../../hero.png",
    ];
    assert_eq!(HashSet::from(paths.map(AssetKey::new)).len(), paths.len());
    assert_eq!(
        AssetKey::new("a/../../hero.png"),
        AssetKey::new("../hero.png")
    );
}

#[test]
fn an_absolute_path_is_kept_as_it_is() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(r"link/../odd\name.png");
    assert_eq!(AssetKey::new(&path).as_path(), path);
}

#[test]
fn a_cache_can_be_asked_with_a_plain_path() {
    let cache = HashSet::from([AssetKey::new("./art/hero.png")]);
    assert!(cache.contains(Path::new("art/hero.png")));
}

#[cfg(unix)]
#[test]
fn a_name_that_is_not_utf8_is_preserved() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let key = AssetKey::new(OsStr::from_bytes(b"./caf\xe9.png"));
    assert_eq!(key.as_path(), OsStr::from_bytes(b"caf\xe9.png"));
}
