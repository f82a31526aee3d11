//! Whole frames: statistics, sizes and devices.

use crate::stage::*;
use njin_core::{Color, Rect, Transform, uvec2, vec2};
use njin_render::{
    Backend, Camera, Draw, Graphics, Image, Screen, Sprite, TextureOptions,
    embed::{self, wgpu},
};

#[test]
fn a_rectangle_a_sprite_text_and_a_circle_share_one_draw_call() {
    on_each_backend(|stage| {
        let texture = stage.art("RG BY");
        stage.rect(Rect::new(1.0, 1.0, 2.0, 2.0), Color::WHITE);
        stage.sprite(texture, vec2(5.0, 2.0));
        stage
            .text("H", vec2(4.0, 20.0))
            .size(32.0)
            .color(Color::CYAN);
        stage.circle(vec2(48.0, 16.0), 8.0, Color::RED);
        let image = stage.shot();
        assert_picture(&image, 0, 0, "....... .WW.RG. .WW.BY. .......");
        assert!(count(&image, [0, 255, 255, 255]) > 50);
        assert_eq!((image.pixel(48, 16), image.pixel(41, 9)), (RED, BLACK));
        assert_eq!(stage.stats().batches, 1);
    });
}

#[test]
fn a_new_frame_shows_only_the_background() {
    on_each_backend(|stage| {
        stage.set_background(Color::rgb8(20, 128, 240));
        stage.rect(ALL, Color::RED);
        assert_filled(&stage.shot(), RED);
        assert_filled(&stage.shot(), [20, 128, 240, 255]);
        assert_eq!(stage.stats().batches, 0);
    });
}

#[test]
fn a_screenshot_of_a_clear_background_has_straight_alpha() {
    on_each_backend(|stage| {
        stage.set_background(Color::TRANSPARENT);
        stage.rect(
            Rect::new(0.0, 0.0, 1.0, 1.0),
            Color::rgba8(200, 100, 0, 153),
        );
        let image = stage.shot();
        assert_near(image.pixel(0, 0), [200, 100, 0, 153]);
        assert_eq!(image.pixel(1, 0), [0; 4]);
    });
}

#[test]
fn statistics_count_what_was_drawn_culled_and_uploaded() {
    on_each_backend(|stage| {
        let texture = stage.texture(Image::filled(10, 10, Color::RED));
        let sprite = Sprite::new(texture);
        let mut uploaded = |rows: usize| {
            // Every second one is out of view.
            let place = |row: usize| Transform::at((row % 2) as f32 * 500.0, 0.0);
            stage.sprite_table(rows, |row| (place(row), &sprite, row as u64));
            stage.circle(vec2(-50.0, 0.0), 5.0, Color::RED);
            stage.shot();
            let (stats, seen) = (stage.stats(), rows / 2);
            assert_eq!(
                (stats.batches, stats.instances, stats.culled),
                (1, seen, seen + 1)
            );
            assert_eq!((stats.triangles, stats.vertices), (2 * seen, 4 * seen));
            stats.bytes_uploaded
        };
        let (first, steady, larger) = (uploaded(10), uploaded(10), uploaded(210));
        assert_eq!(
            first - steady,
            4 * (100 + 1) + 2 * 256,
            "the texture, the white pixel, and the world's and the screen's views"
        );
        assert_eq!(larger - steady, 100 * 40);
    });
}

#[test]
fn frames_that_are_not_waited_for_do_not_spoil_each_other() {
    on_each_backend(|stage| {
        for frame in 1..=12 {
            stage.begin_frame(0.0);
            let dot = |n: u32| Transform::at((n % 64) as f32 + 0.5, (n / 64) as f32 + 0.5);
            let sprite = Sprite::solid(vec2(1.0, 1.0), Color::WHITE);
            stage.sprites((0..300 * frame).map(|n| (dot(n), sprite)));
            assert!(stage.renderer.render(&mut stage.draw).unwrap());
        }
        assert_eq!(count(&stage.shot(), WHITE), 3600);
    });
}

#[test]
fn a_screen_of_no_size_is_skipped_and_drawing_resumes() {
    on_each_backend(|stage| {
        stage.set_cameras([(Transform::at(5.0, 5.0), Camera::default())]);
        for (width, height) in [(0, 0), (800, 0)] {
            stage.resize(width, height);
            stage.rect(ALL, Color::RED);
            assert!(!stage.renderer.render(&mut stage.draw).unwrap());
            assert!(stage.screen_to_world(MIDDLE).is_finite());
            assert!(stage.world_to_screen(MIDDLE).is_finite());
            stage.begin_frame(0.0);
        }
        stage.resize(80, 60);
        stage.rect(Rect::new(5.0, 5.0, 2.0, 3.0), Color::RED);
        assert_eq!(ink(&stage.shot()), Rect::new(40.0, 30.0, 2.0, 3.0));
    });
}

#[test]
fn a_screen_past_the_gpu_limit_is_clamped() {
    on_each_backend(|stage| {
        let limit = stage.renderer.adapter().max_texture_side;
        stage.resize(2 * limit, 4);
        stage.rect(Rect::new(limit as f32, 0.0, limit as f32, 4.0), Color::RED);
        let image = stage.shot();
        assert_eq!(image.size(), uvec2(limit, 4));
        assert_eq!(
            ink(&image),
            Rect::new(limit as f32 / 2.0, 0.0, limit as f32 / 2.0, 4.0)
        );
    });
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_the_error_names_the_backends_tried() {
    // The drivers are hidden through the environment, which only a new process can be given.
    const HIDING: [&str; 3] = [
        "VK_DRIVER_FILES",
        "VK_ICD_FILENAMES",
        "__EGL_VENDOR_LIBRARY_FILENAMES",
    ];
    const NOWHERE: &str = "/no/such/driver.json";
    if std::env::var(HIDING[0]).is_ok_and(|value| value == NOWHERE) {
        let error = njin_render::Renderer::offscreen(&Graphics::new(), Backend::Auto).err();
        return println!("{}", error.unwrap());
    }
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["with_no_driver_the_error_names", "--nocapture"])
        .envs(HIDING.map(|name| (name, NOWHERE)))
        .env_remove("WGPU_BACKEND")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("tried Vulkan, OpenGL"), "{output:?}");
}

fn own_device(backend: Backend) -> (wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: match backend {
            Backend::Gl => wgpu::Backends::GL,
            _ => wgpu::Backends::PRIMARY,
        },
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&descriptor)).unwrap()
}

#[test]
fn it_draws_on_a_texture_of_the_callers_own_device() {
    for_each_backend(|backend| {
        let (device, queue) = own_device(backend);
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: 64,
                height: 2,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Bgra8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let graphics = Graphics::new();
        let mut renderer = embed::renderer_for_device(&graphics, device.clone(), queue.clone());
        let mut draw = Draw::new(&graphics, Screen::new(64, 2));
        let texture = graphics.add_texture(art("RG WB"), TextureOptions::new());
        draw.sprite(texture.unwrap(), vec2(1.0, 1.0));
        embed::render_to(&mut renderer, &mut draw, &target).unwrap();

        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 512,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(256),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let swapped = Image::from_rgba(64, 2, &buffer.get_mapped_range(..).unwrap()).unwrap();
        assert_picture(&swapped, 0, 0, "BG. WR.");
    });
}

#[test]
fn a_texture_past_the_gpu_limit_is_an_error_with_its_size_and_the_limit() {
    for_each_backend(|backend| {
        let (device, queue) = own_device(backend);
        let (graphics, wide) = (Graphics::new(), Image::filled(2049, 1, Color::RED));
        let early = graphics
            .add_texture(wide.clone(), TextureOptions::new())
            .unwrap();
        let mut renderer = embed::renderer_for_device(&graphics, device, queue);
        let mut draw = Draw::new(&graphics, Screen::new(4, 4));
        for error in [
            graphics
                .add_texture(wide, TextureOptions::new())
                .unwrap_err(),
            renderer.capture(&mut draw).unwrap_err().into(),
        ] {
            let error = error.to_string();
            assert!(
                error.contains("2049x1") && error.contains("2048"),
                "{error}"
            );
        }
        graphics.remove_texture(early);
        assert_filled(&renderer.capture(&mut draw).unwrap(), BLACK);
    });
}
