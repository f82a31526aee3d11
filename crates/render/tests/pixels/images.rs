//! Image files, made here with an encoder.

use crate::stage::*;
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, LumaA, Rgb, Rgba};
use njin_core::{Color, Transform, Vec2};
use njin_render::{Graphics, Image, RenderError, TextureOptions};
use std::io::Cursor;

fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn noise(format: ImageFormat) -> Vec<u8> {
    let pixel = |x: u32, y: u32| Rgb([x * 37, y * 91, x * y * 13].map(|n| n as u8));
    encode(ImageBuffer::from_fn(24, 24, pixel), format)
}

#[test]
fn greyscale_and_sixteen_bit_pngs_and_jpegs_draw_in_their_own_colours() {
    use ImageFormat::{Jpeg, Png};
    macro_rules! file {
        ($pixel:expr, $format:expr) => {
            encode(ImageBuffer::from_pixel(3, 5, $pixel), $format)
        };
    }
    // 257 times an 8-bit value is the same in 16 bits; 102 is 40% opaque.
    let files = [
        (file!(Luma([100u8]), Png), [100; 3]),
        (file!(Luma([100u16 * 257]), Png), [100; 3]),
        (file!(LumaA([200u8, 102]), Png), [80; 3]),
        (file!(LumaA([200u16 * 257, 102 * 257]), Png), [80; 3]),
        (file!(Rgb([0x10ffu16, 0x8000, 0xf000]), Png), [17, 128, 239]),
        (
            file!(Rgba([65535u16, 0, 50 * 257, 102 * 257]), Png),
            [102, 0, 20],
        ),
        (file!(Luma([100u8]), Jpeg), [100; 3]),
        (file!(Rgb([200u8, 100, 50]), Jpeg), [200, 100, 50]),
    ];
    on_each_backend(|stage| {
        for (file, [r, g, b]) in &files {
            let texture = stage.texture(Image::decode(file).unwrap());
            stage.sprite(texture, Transform::from(MIDDLE).scale(Vec2::splat(2.0)));
            let image = stage.shot();
            assert_eq!(ink(&image).size(), Vec2::new(6.0, 10.0));
            assert_near(image.pixel(32, 32), [*r, *g, *b, 255]);
        }
    });
}

const GIF: &[u8] = include_bytes!("pictures/animated.gif");
const WEBPS: [&[u8]; 2] = [
    include_bytes!("pictures/lossless.webp"),
    include_bytes!("pictures/animated.webp"),
];
const LOSSY_WEBP: &[u8] = include_bytes!("pictures/lossy.webp");
const BMP: &[u8] = include_bytes!("pictures/opaque.bmp");

#[test]
fn gif_webp_and_bmp_files_give_their_first_frame() {
    for file in [GIF, WEBPS[0], WEBPS[1]] {
        let mut image = Image::decode(file).unwrap();
        assert_eq!(image.pixel(2, 0)[3], 0);
        image.set_pixel(2, 0, Color::TRANSPARENT);
        for (x, y, pixel) in places(&art("RG_ BYW")) {
            assert_eq!(image.pixel(x, y), pixel);
        }
    }
    assert_eq!(Image::decode(BMP).unwrap(), art("RG. BYW"));
    let lossy = Image::decode(LOSSY_WEBP).unwrap();
    assert_near(lossy.pixel(8, 8), [200, 100, 50, 255]);
}

#[test]
fn a_file_that_is_cut_short_is_an_error_and_never_a_partial_picture() {
    let [png, jpeg] = [ImageFormat::Png, ImageFormat::Jpeg].map(noise);
    let files = [&png, &jpeg, GIF, WEBPS[0], WEBPS[1], LOSSY_WEBP, BMP];
    for (index, file) in files.into_iter().enumerate() {
        let whole = Image::decode(file).unwrap();
        for length in 0..file.len() {
            match Image::decode(&file[..length]) {
                Ok(image) => assert!(image == whole, "file {index} cut at {length}"),
                Err(error) => assert!(matches!(
                    error.downcast_ref(),
                    Some(RenderError::BadImage(_))
                )),
            }
        }
    }
}

#[test]
fn a_jpeg_may_have_other_data_after_its_end() {
    let file = noise(ImageFormat::Jpeg);
    let longer = [&file[..], b"\xff\xda a camera's own notes"].concat();
    assert_eq!(
        Image::decode(&longer).unwrap(),
        Image::decode(&file).unwrap()
    );
}

#[test]
fn a_damaged_png_or_another_kind_of_file_is_an_error() {
    let mut damaged = noise(ImageFormat::Png);
    damaged[100] ^= 0x55;
    for file in [
        &damaged[..],
        b"GIF89a\x01\0\x01\0",
        b"<html>Not found</html>",
    ] {
        let error = Image::decode(file).unwrap_err();
        assert!(matches!(
            error.downcast_ref(),
            Some(RenderError::BadImage(_))
        ));
    }
}

#[test]
fn an_oversized_image_is_refused_from_its_header_with_its_size_and_the_limit() {
    let refusal = |file: &[u8]| Image::decode(file).unwrap_err().to_string();
    let wide = refusal(&encode(
        ImageBuffer::from_pixel(16_385, 1, Luma([0u8])),
        ImageFormat::Png,
    ));
    assert!(wide.contains("16385x1") && wide.contains("16384"), "{wide}");

    let mut file = noise(ImageFormat::Jpeg);
    let frame = file
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    file[frame + 5..frame + 9].copy_from_slice([16_000u16.to_be_bytes(); 2].as_flattened());
    let vast = refusal(&file);
    assert!(
        vast.contains("16000x16000") && vast.contains("67108864"),
        "{vast}"
    );
}

#[test]
fn empty_textures_and_wrong_byte_counts_are_errors() {
    let (graphics, options) = (Graphics::new(), TextureOptions::new());
    assert!(
        graphics
            .add_texture(Image::filled(0, 0, Color::RED), options)
            .is_err()
    );
    assert!(graphics.add_target(8, 0, options).is_err());
    assert!(graphics.add_target(u32::MAX, u32::MAX, options).is_err());
    assert!(Image::from_rgba(2, 2, &[0; 15]).is_err());
}

#[test]
fn a_saved_png_reads_back_the_same_and_a_failure_names_the_path() {
    let (folder, image) = (tempfile::tempdir().unwrap(), art("RG_ BYW"));
    let path = folder.path().join("shot.png");
    image.save_png(&path).unwrap();
    assert_eq!(Image::decode(&std::fs::read(path).unwrap()).unwrap(), image);
    let error = image
        .save_png(folder.path().join("shot.png/inner.png"))
        .unwrap_err();
    assert!(error.to_string().contains("inner.png"), "{error}");
}

#[test]
fn an_image_made_in_code_is_refused_past_the_limit() {
    for (width, height) in [(8193, 8192), (100_000, 100_000), (u32::MAX, u32::MAX)] {
        let filled = Image::try_filled(width, height, Color::RED);
        let drawn = Image::try_from_fn(width, height, |_, _| unreachable!());
        for error in [filled.unwrap_err(), drawn.unwrap_err()] {
            assert!(error.to_string().contains("67108864"), "{error}");
        }
    }
    assert!(Image::filled(0, u32::MAX, Color::RED).pixels().is_empty());
}

#[test]
#[should_panic = "100000x100000, past the limit of 67108864 pixels"]
fn filling_an_image_past_the_limit_panics_with_the_limit() {
    Image::filled(100_000, 100_000, Color::RED);
}
