//! What is left without the `gpu` and `text` features. Run it with `--no-default-features`.
#![cfg(not(any(feature = "gpu", feature = "text")))]

use njin_core::{Color, Rect, Transform, Vec2, uvec2};
use njin_render::{
    Backend, Draw, Graphics, Image, Renderer, Screen, Space, Sprite, Texture, TextureOptions,
};

#[test]
fn a_texture_has_the_size_and_an_image_the_pixels_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("red.png");
    Image::filled(5, 3, Color::RED).save_png(&path).unwrap();
    let image = Image::decode(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(image.pixel(4, 2), [255, 0, 0, 255]);
    let graphics = Graphics::new();
    let texture = graphics.add_texture(image, TextureOptions::new()).unwrap();
    assert_eq!(graphics.texture_size(texture), Some(uvec2(5, 3)));
}

#[test]
fn fonts_and_shaders_load_unchecked_and_text_takes_no_room() {
    let graphics = Graphics::new();
    let shader = graphics.add_shader("bad.wgsl", "not code").unwrap();
    graphics.set_uniform(shader, "anything", 1.0).unwrap();
    let font = graphics.add_font(vec![1, 2, 3]).unwrap();
    let mut draw = Draw::new(&graphics, Screen::new(8, 8));
    let measured = draw.text("Hello", Vec2::ONE).font(font).measure();
    assert_eq!(measured, Rect::at(Vec2::ONE, Vec2::ZERO));
    graphics.remove_font(font);
    assert!(graphics.replace_font(font, Vec::new()).is_err());
}

#[test]
fn drawings_are_dropped_and_a_renderer_is_an_error() {
    let graphics = Graphics::new();
    let target = graphics.add_target(4, 4, TextureOptions::new()).unwrap();
    let mut draw = Draw::new(&graphics, Screen::new(8, 8));
    draw.circle(Vec2::ZERO, 2.0, Color::RED)
        .space(Space::Target(target));
    assert!(!draw.has_pending_target_draws());
    draw.sprites([(Transform::IDENTITY, Sprite::new(Texture::WHITE))]);
    draw.sprite_table(1, |_| -> (_, Sprite, _) { panic!("no row is read") });
    let error = Renderer::offscreen(&graphics, Backend::Auto).err().unwrap();
    assert!(error.to_string().contains("`gpu` feature"), "{error}");
}
