//! Damaged and oversized Aseprite files.

use super::{Stage, builder::*};
use crate::support::RED;

#[test]
fn a_bad_aseprite_file_is_named_with_the_cause() {
    let one = |chunks: &[Vec<u8>]| File::rgba(1, 1).frame(100, chunks);
    let with_cel = |cel| one(&[LAYER.chunk(), cel]);
    let nested: Vec<_> = (0..34)
        .map(|depth| Layer { depth, ..GROUP }.chunk())
        .collect();
    let mut stage = Stage::new();
    for (file, cause) in [
        (File::rgba(1, 1), "no frames"),
        (
            File {
                bits: 24,
                ..one(&[])
            },
            "24 bits",
        ),
        (with_cel(on(1).row(&[RED])), "layer 1, which does not exist"),
        (with_cel(on(0).link(0)), "links to one in frame 0"),
        (
            with_cel(on(0).picture([2, 2], &[0; 4])),
            "layer \"ink\": the pixels do not match",
        ),
        (
            with_cel(on(0).picture([1, 1], &[0; 60_000])),
            "do not match their size, 1x1",
        ),
        (
            one(&[TILEMAP.chunk(), on(0).tiles(&[1])]),
            "tileset does not exist",
        ),
        (
            one(&[Layer { blend: 19, ..LAYER }.chunk(), on(0).row(&[RED])]),
            "unknown blend mode",
        ),
        (
            one(&[tags(&[("run", 0, 1, 0, 0)])]),
            "tag \"run\": it uses frame 1",
        ),
        (one(&[tags(&[("run", 0, 0, 4, 0)])]), "unknown direction"),
        (one(&nested), "limit of 32 nested groups"),
    ] {
        let error = stage.load("bad.ase", file.bytes()).unwrap_err().to_string();
        assert!(
            error.starts_with("bad.ase: ") && error.contains(cause),
            "{error}"
        );
    }
    let error = stage.load("bad.ase", "hello").unwrap_err();
    assert_eq!(error.to_string(), "bad.ase: it is not an Aseprite file");
}

#[test]
fn sizes_past_the_limits_are_refused_before_the_memory_is_taken() {
    let mut stage = Stage::new();
    for file in [
        File::rgba(16_385, 1).frame(100, &[]),
        File::rgba(16_384, 16_384).frame(100, &[]),
        File::rgba(8192, 8192).frame(100, &[]).frame(100, &[]),
        File::rgba(1, 1).frame(100, &[LAYER.chunk(), on(0).picture([65_535; 2], &[])]),
    ] {
        let taken = allocation_counter::measure(|| {
            let error = stage.load("big.ase", file.bytes()).unwrap_err().to_string();
            assert!(error.contains("limit"), "{error}");
        });
        assert!(taken.bytes_max < 1 << 20, "{taken:?}");
    }
}

#[test]
fn a_cut_file_is_an_error_and_no_changed_byte_causes_a_panic() {
    let chunks = [
        palette(1, 0, &[RED]),
        tileset([RED; 4]),
        GROUP.chunk(),
        CHILD.chunk(),
        TILEMAP.chunk(),
        tags(&[("run", 0, 1, 2, 1)]),
        slice("hit", &[[1; 11]]),
        user_text("x"),
        on(1).row(&[RED; 2]),
        on(2).tiles(&[1 | 1 << 29]),
    ];
    let file = File {
        flags: 3,
        ..File::rgba(2, 2)
    };
    let good = file
        .frame(100, &chunks)
        .frame(100, &[on(1).link(0)])
        .bytes();
    let mut stage = Stage::new();
    assert!(stage.load("a.ase", &good).is_ok());
    for at in 0..good.len() {
        assert!(stage.load("a.ase", &good[..at]).is_err(), "cut at {at}");
        for value in [0, 3, 0x80, 0xff] {
            let mut bytes = good.clone();
            bytes[at] = value;
            if let Err(error) = stage.load("a.ase", bytes) {
                assert!(error.to_string().starts_with("a.ase: "), "{error}");
            }
        }
    }
}
