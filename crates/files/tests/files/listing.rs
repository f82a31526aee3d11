use njin_files::{AssetSource, embed_assets};
use std::io::{Seek, SeekFrom};
use std::path::PathBuf;

fn embedded() -> AssetSource {
    AssetSource::embedded(embed_assets!("$CARGO_MANIFEST_DIR/tests/embedded"))
}

fn both() -> [AssetSource; 2] {
    [AssetSource::new("tests/embedded"), embedded()]
}

#[test]
fn a_listing_is_sorted_deep_and_without_hidden_files_on_disk_and_embedded() {
    let all = ["levels/cave/deep end.txt", "levels/one.txt", "song.txt"].map(PathBuf::from);
    for source in both() {
        assert_eq!(source.list(""), all);
        assert_eq!(source.list("./levels/"), all[..2]);
        assert_eq!(source.list_shallow("levels"), all[1..2]);
        assert_eq!(source.list_shallow(""), all[2..]);
        for no_folder in ["lev", "absent", "song.txt"] {
            assert_eq!(source.list(no_folder), all[..0]);
        }
        assert!(source.exists("song.txt") && !source.exists("levels") && !source.exists("absent"));
    }
}

#[test]
fn embedded_assets_read_and_stream_like_those_on_disk() {
    for source in both() {
        assert_eq!(source.read_text(r"levels\cave\..\one.txt").unwrap(), "one");
        let mut stream = source.open("song.txt").unwrap();
        assert_eq!(stream.size(), 10);
        stream.seek(SeekFrom::End(-3)).unwrap();
        assert_eq!(std::io::read_to_string(stream).unwrap(), "789");
        assert!(source.size_limit(9).read("song.txt").is_err());
    }
}

#[test]
fn an_embedded_source_goes_to_disk_only_for_an_absolute_path() {
    let message = embedded().read("Cargo.toml").unwrap_err().to_string();
    assert!(
        message.starts_with("cannot find Cargo.toml: tried <embedded>"),
        "{message}"
    );
    assert!(embedded().exists(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")));
}
