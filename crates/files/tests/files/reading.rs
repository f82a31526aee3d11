use njin_files::{AssetSource, FileError, write_atomic};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use tempfile::TempDir;

fn source_with(name: &str, bytes: &[u8]) -> (TempDir, AssetSource) {
    let folder = TempDir::new().unwrap();
    write_atomic(folder.path().join(name), bytes).unwrap();
    let source = AssetSource::new(folder.path());
    (folder, source)
}

#[test]
fn every_spelling_of_a_path_with_spaces_and_accents_reads_the_file() {
    let (_folder, source) = source_with("âm thanh/chào.bin", &[0, 255]);
    for spelling in [
        "âm thanh/chào.bin",
        r"âm thanh\chào.bin",
        "./absent/../âm thanh/chào.bin",
    ] {
        assert_eq!(source.read(spelling).unwrap(), [0, 255]);
    }
}

#[test]
fn an_absolute_file_path_is_used_as_it_is() {
    let (folder, _) = source_with("hero.png", b"hero");
    let source = AssetSource::default();
    assert_eq!(
        source.read(folder.path().join("hero.png")).unwrap(),
        b"hero"
    );

    let absent = folder.path().join("absent.png");
    let error = source.read(&absent).unwrap_err();
    assert!(matches!(error, FileError::NotFound { tried, .. } if tried == [absent]));
}

#[test]
fn an_absolute_folder_is_the_only_place_tried() {
    let (folder, source) = source_with("hero.png", b"");
    let expected = format!(
        "cannot find foe.png: tried {}",
        folder.path().join("foe.png").display()
    );
    assert_eq!(source.read("foe.png").unwrap_err().to_string(), expected);
    assert_eq!(source.open("foe.png").unwrap_err().to_string(), expected);
}

#[test]
fn a_path_through_a_file_is_not_found() {
    let (_folder, source) = source_with("art", b"");
    assert!(matches!(
        source.read("art/hero.png"),
        Err(FileError::NotFound { .. })
    ));
}

#[test]
fn a_folder_is_not_an_asset() {
    let (folder, source) = source_with("art/hero.png", b"");
    let expected = format!(
        "cannot read {}: it is not a file",
        folder.path().join("art").display()
    );
    assert_eq!(source.open("art").unwrap_err().to_string(), expected);
    assert!(matches!(source.read(""), Err(FileError::NotAFile { .. })));
}

#[test]
fn a_failure_of_the_system_names_the_file_and_the_cause() {
    let (_folder, source) = source_with("hero.png", b"");
    let error = source.read("nul\0byte.png").unwrap_err();
    let FileError::Read { cause, .. } = &error else {
        panic!("{error}")
    };
    assert!(error.to_string().ends_with(&format!("byte.png: {cause}")));
}

#[test]
fn text_loses_its_byte_order_mark_and_nothing_else() {
    for (stored, text) in [
        ("\u{feff}Việt\r\n", "Việt\r\n"),
        ("a\u{feff}", "a\u{feff}"),
        ("", ""),
    ] {
        let (_folder, source) = source_with("note.txt", stored.as_bytes());
        assert_eq!(source.read_text("note.txt").unwrap(), text);
    }
}

#[test]
fn text_that_is_not_utf8_is_an_error_with_file_and_position() {
    let (_folder, source) = source_with("note.txt", b"caf\xe9 au lait");
    let message = source.read_text("note.txt").unwrap_err().to_string();
    assert!(
        message.contains("note.txt as UTF-8") && message.contains("index 3"),
        "{message}"
    );
}

#[test]
fn the_size_limit_is_inclusive_and_spares_streams() {
    let (_folder, source) = source_with("five.txt", b"12345");
    assert_eq!(
        source.clone().size_limit(5).read("five.txt").unwrap(),
        b"12345"
    );

    let source = source.size_limit(4);
    let message = source.read_text("five.txt").unwrap_err().to_string();
    assert!(
        message.ends_with("five.txt: it is 5 bytes, over the limit of 4"),
        "{message}"
    );
    assert_eq!(source.open("five.txt").unwrap().size(), 5);
}

#[test]
fn an_oversized_file_is_refused_before_its_memory_is_taken() {
    let (folder, source) = source_with("huge.png", b"");
    let file = File::create(folder.path().join("huge.png")).unwrap();
    file.set_len(AssetSource::DEFAULT_SIZE_LIMIT + 1).unwrap();
    let allocated = allocation_counter::measure(|| {
        assert!(matches!(
            source.read("huge.png"),
            Err(FileError::TooLarge { .. })
        ));
    });
    assert!(allocated.bytes_total < 1 << 16, "{allocated:?}");
}

#[test]
fn a_stream_seeks_and_reads_on_another_thread() {
    fn read_tail(mut stream: impl Read + Seek + Send + Sync + 'static) -> String {
        let decoder = std::thread::spawn(move || {
            stream.seek(SeekFrom::End(-3)).unwrap();
            std::io::read_to_string(stream).unwrap()
        });
        decoder.join().unwrap()
    }
    let (_folder, source) = source_with("song.ogg", b"0123456789");
    assert_eq!(read_tail(source.open("song.ogg").unwrap()), "789");
}
