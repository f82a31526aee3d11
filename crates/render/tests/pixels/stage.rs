//! A small screen to draw on, and ways to look at the result.

use njin_core::{Color, Rect, Vec2, vec2};
use njin_render::{Backend, Draw, Graphics, Image, Renderer, Screen, Texture, TextureOptions};
use std::{
    ops::{Deref, DerefMut},
    sync::{Mutex, PoisonError},
};

pub(crate) type Pixel = [u8; 4];

pub(crate) const BLACK: Pixel = [0, 0, 0, 255];
pub(crate) const WHITE: Pixel = [255; 4];
pub(crate) const RED: Pixel = [255, 0, 0, 255];
pub(crate) const GREEN: Pixel = [0, 255, 0, 255];
pub(crate) const BLUE: Pixel = [0, 0, 255, 255];
pub(crate) const YELLOW: Pixel = [255, 255, 0, 255];

/// The middle of the screen that a stage starts with, which is 64 pixels a side.
pub(crate) const MIDDLE: Vec2 = vec2(32.0, 32.0);
pub(crate) const ALL: Rect = Rect::new(0.0, 0.0, 64.0, 64.0);

/// The letters that [`assert_picture`] and [`Stage::art`] take.
const PALETTE: [(char, Pixel); 6] = [
    ('.', BLACK),
    ('W', WHITE),
    ('R', RED),
    ('G', GREEN),
    ('B', BLUE),
    ('Y', YELLOW),
];

pub(crate) struct Stage {
    pub(crate) graphics: Graphics,
    pub(crate) renderer: Renderer,
    pub(crate) draw: Draw,
}

pub(crate) fn for_each_backend(test: impl Fn(Backend)) {
    // All instances share one EGL display, which drivers differ in letting threads do at once.
    static GL: Mutex<()> = Mutex::new(());
    eprintln!("on the native backend");
    test(Backend::Native);
    if cfg!(target_os = "linux") {
        let _alone = GL.lock().unwrap_or_else(PoisonError::into_inner);
        eprintln!("on OpenGL");
        test(Backend::Gl);
    }
}

pub(crate) fn on_each_backend(test: impl Fn(&mut Stage)) {
    for_each_backend(|backend| test(&mut Stage::new(backend)));
}

impl Stage {
    pub(crate) fn new(backend: Backend) -> Self {
        let graphics = Graphics::new();
        let renderer = Renderer::offscreen(&graphics, backend).unwrap();
        assert_eq!(renderer.adapter().backend == "gl", backend == Backend::Gl);
        Self {
            draw: Draw::new(&graphics, Screen::new(64, 64)),
            graphics,
            renderer,
        }
    }

    pub(crate) fn resize(&mut self, width: u32, height: u32) {
        self.set_screen(Screen::new(width, height));
    }

    /// Renders what has been drawn, and begins the next frame.
    pub(crate) fn shot(&mut self) -> Image {
        let image = self.renderer.capture(&mut self.draw).unwrap();
        self.begin_frame(0.0);
        image
    }

    pub(crate) fn texture(&self, image: Image) -> Texture {
        self.texture_with(image, TextureOptions::new())
    }

    pub(crate) fn texture_with(&self, image: Image, options: TextureOptions) -> Texture {
        self.graphics.add_texture(image, options).unwrap()
    }

    pub(crate) fn target(&self, width: u32, height: u32) -> Texture {
        let options = TextureOptions::new();
        self.graphics.add_target(width, height, options).unwrap()
    }

    /// A texture from rows of letters, set apart by spaces.
    pub(crate) fn art(&self, rows: &str) -> Texture {
        self.texture(art(rows))
    }
}

impl Deref for Stage {
    type Target = Draw;

    fn deref(&self) -> &Draw {
        &self.draw
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Draw {
        &mut self.draw
    }
}

pub(crate) fn art(rows: &str) -> Image {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = char::from(rows[y as usize][x as usize]);
        let known = PALETTE.iter().find(|(known, _)| *known == letter);
        known.map_or(Color::TRANSPARENT, |&(_, [r, g, b, _])| {
            Color::rgb8(r, g, b)
        })
    })
}

/// Compares the pixels from (`left`, `top`) on with rows of letters. `?` is any other colour.
#[track_caller]
pub(crate) fn assert_picture(image: &Image, left: u32, top: u32, expected: &str) {
    let letter = |x, y| {
        let known = PALETTE
            .iter()
            .find(|(_, known)| *known == image.pixel(x, y));
        known.map_or('?', |(letter, _)| *letter)
    };
    let found: Vec<String> = (top..)
        .zip(expected.split(' '))
        .map(|(y, row)| (left..).take(row.len()).map(|x| letter(x, y)).collect())
        .collect();
    assert_eq!(found.join(" "), expected);
}

/// Allows for the rounding of blends, which differs between GPUs.
pub(crate) fn is_near(found: Pixel, expected: Pixel) -> bool {
    found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2)
}

#[track_caller]
pub(crate) fn assert_near(found: Pixel, expected: Pixel) {
    assert!(is_near(found, expected), "{found:?} is not {expected:?}");
}

#[track_caller]
pub(crate) fn assert_alike(found: &Image, expected: &Image) {
    assert_eq!(found.size(), expected.size());
    for (x, y, pixel) in places(found) {
        let other = expected.pixel(x, y);
        assert!(is_near(pixel, other), "({x}, {y}): {pixel:?}, {other:?}");
    }
}

#[track_caller]
pub(crate) fn assert_filled(image: &Image, expected: Pixel) {
    assert_eq!(places(image).find(|(.., pixel)| *pixel != expected), None);
}

#[track_caller]
pub(crate) fn assert_within(found: f32, expected: f32, margin: f32) {
    assert!(
        (found - expected).abs() <= margin,
        "{found} is not within {margin} of {expected}"
    );
}

pub(crate) fn places(image: &Image) -> impl Iterator<Item = (u32, u32, Pixel)> {
    let width = image.width();
    (0..)
        .zip(image.pixels())
        .map(move |(index, pixel)| (index % width, index / width, *pixel))
}

pub(crate) fn count(image: &Image, color: Pixel) -> usize {
    image.pixels().iter().filter(|p| **p == color).count()
}

/// The area that white drawings cover on black, counting partly covered pixels in part.
pub(crate) fn area(image: &Image) -> f32 {
    image.pixels().iter().map(|p| f32::from(p[0]) / 255.0).sum()
}

/// How many pixels are neither black nor white.
pub(crate) fn soft_pixels(image: &Image) -> usize {
    image.pixels().len() - count(image, BLACK) - count(image, WHITE)
}

/// The rectangle around all that is not black.
#[track_caller]
pub(crate) fn ink(image: &Image) -> Rect {
    bounds(image, |pixel| pixel != BLACK)
}

#[track_caller]
pub(crate) fn bounds(image: &Image, wanted: impl Fn(Pixel) -> bool) -> Rect {
    places(image)
        .filter(|(.., pixel)| wanted(*pixel))
        .map(|(x, y, _)| Rect::new(x as f32, y as f32, 1.0, 1.0))
        .reduce(Rect::union)
        .expect("nothing was drawn")
}
