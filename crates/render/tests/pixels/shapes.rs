use crate::stage::*;
use njin_core::{Color, Rect, Transform, Vec2, vec2};
use njin_render::{Camera, Image};
use std::f32::consts::{FRAC_PI_2, PI};

/// Compares each pixel with the share of 8 by 8 points in it that are `inside`.
#[track_caller]
fn assert_covers(image: &Image, inside: impl Fn(Vec2) -> bool) {
    let (mut total, mut far_off) = (0.0, Vec::new());
    for (x, y, pixel) in places(image) {
        let point = |n: u32| vec2((8 * x + n % 8) as f32 + 0.5, (8 * y + n / 8) as f32 + 0.5) / 8.0;
        let share = (0..64).filter(|n| inside(point(*n))).count() as f32 / 64.0;
        let error = (f32::from(pixel[0]) / 255.0 - share).abs();
        assert!(error < 0.5, "({x}, {y}) is {pixel:?}, but {share} covered");
        far_off.extend((error > 0.15).then_some((x, y)));
        total += share;
    }
    // A pixel that holds a sharp corner is only roughly right.
    assert!(far_off.len() <= 10, "{far_off:?}");
    assert_within(area(image), total, 1.0 + total / 40.0);
}

#[test]
fn a_circle_and_a_ring_have_smooth_edges() {
    on_each_backend(|stage| {
        let centre = vec2(30.3, 33.6);
        stage.circle(centre, 20.0, Color::WHITE);
        assert_covers(&stage.shot(), |p| p.distance(centre) < 20.0);
        stage.circle(centre, 20.0, Color::WHITE).outline(3.0);
        assert_covers(&stage.shot(), |p| {
            (17.0..20.0).contains(&p.distance(centre))
        });
    });
}

#[test]
fn a_rectangle_can_be_rounded_outlined_and_turned() {
    on_each_backend(|stage| {
        let rect = Rect::centered(MIDDLE, vec2(40.0, 24.0));
        let from_core = |p: Vec2| p.distance(p.clamp(vec2(20.0, 28.0), vec2(44.0, 36.0)));
        stage.rect(rect, Color::WHITE).radius(8.0);
        assert_covers(&stage.shot(), |p| from_core(p) < 8.0);
        stage.rect(rect, Color::WHITE).radius(8.0).outline(2.0);
        assert_covers(&stage.shot(), |p| (6.0..8.0).contains(&from_core(p)));
        stage.rect(rect, Color::WHITE).rotation(0.5);
        let back = Vec2::from_angle(-0.5);
        assert_covers(&stage.shot(), |p| {
            rect.contains(MIDDLE + back.rotate(p - MIDDLE))
        });
    });
}

#[test]
fn outlines_and_lines_on_whole_pixels_are_crisp() {
    on_each_backend(|stage| {
        stage
            .rect(Rect::new(1.0, 1.0, 4.0, 3.0), Color::RED)
            .outline(1.0);
        stage.line(vec2(1.0, 5.5), vec2(5.0, 5.5), Color::GREEN);
        let expected = "...... .RRRR. .R..R. .RRRR. ...... .GGGG. ......";
        assert_picture(&stage.shot(), 0, 0, expected);
    });
}

#[test]
fn plain_rectangles_meet_without_a_seam_or_an_overlap() {
    on_each_backend(|stage| {
        let half = Color::rgba8(255, 0, 0, 128);
        stage.rect(Rect::new(0.0, 0.0, 20.5, 64.0), half);
        stage.rect(Rect::new(64.0, 64.0, -43.5, -64.0), half);
        assert_alike(
            &stage.shot(),
            &Image::filled(64, 64, Color::rgb8(128, 0, 0)),
        );
    });
}

#[test]
fn a_line_is_smooth_with_square_or_round_ends() {
    on_each_backend(|stage| {
        // Fifty long.
        let (from, to, way) = (vec2(10.0, 15.0), vec2(50.0, 45.0), vec2(0.8, 0.6));
        let along = |p: Vec2| (p - from).dot(way);
        stage.line(from, to, Color::WHITE).width(6.0);
        assert_covers(&stage.shot(), |p| {
            (0.0..50.0).contains(&along(p)) && (p - from).perp_dot(way).abs() < 3.0
        });
        stage.line(from, to, Color::WHITE).width(6.0).round_ends();
        assert_covers(&stage.shot(), |p| {
            p.distance(from + way * along(p).clamp(0.0, 50.0)) < 3.0
        });
    });
}

#[test]
fn shapes_thinner_than_a_pixel_fade_in_proportion() {
    on_each_backend(|stage| {
        let (from, to) = (vec2(10.0, 15.0), vec2(50.0, 45.0));
        stage.line(from, to, Color::WHITE).width(0.25);
        assert_within(area(&stage.shot()), 12.5, 1.0);
        stage.polyline(&[from, to], 0.25, Color::WHITE);
        assert_within(area(&stage.shot()), 12.5, 1.0);
        stage.circle(MIDDLE, 20.0, Color::WHITE).outline(0.25);
        assert_within(area(&stage.shot()), PI * (20.0 * 20.0 - 19.75 * 19.75), 1.5);
    });
}

#[test]
fn a_concave_polygon_is_smooth_whichever_way_it_winds() {
    on_each_backend(|stage| {
        let mut notched = [
            (8.0, 8.0),
            (56.0, 8.0),
            (40.0, 32.0),
            (56.0, 56.0),
            (8.0, 56.0),
        ]
        .map(Vec2::from);
        let inside = |p: Vec2| {
            let down = (p.y - 32.0).abs();
            down < 24.0 && p.x > 8.0 && p.x < 40.0 + down * 2.0 / 3.0
        };
        for _ in 0..2 {
            stage.polygon(&notched, Color::WHITE);
            assert_covers(&stage.shot(), inside);
            notched.reverse();
        }
        stage.polygon(&notched, Color::rgba8(255, 255, 255, 100));
        let brightest = stage.shot().pixels().iter().map(|pixel| pixel[0]).max();
        assert!(
            brightest.unwrap().abs_diff(100) <= 1,
            "its triangles overlap"
        );
    });
}

#[test]
fn a_polyline_and_a_polygon_outline_have_mitred_joins() {
    on_each_backend(|stage| {
        let diamond = [0.0, 1.0, 2.0, 3.0].map(|n| MIDDLE + 20.0 * Vec2::from_angle(n * FRAC_PI_2));
        let off_edge = |p: Vec2| ((p - MIDDLE).abs().element_sum() - 20.0).abs() / 2f32.sqrt();
        stage.polygon(&diamond, Color::WHITE).outline(4.0);
        assert_covers(&stage.shot(), |p| off_edge(p) < 2.0);
        let bend = [vec2(10.0, 10.0), vec2(50.0, 10.0), vec2(50.0, 40.0)];
        stage.polyline(&bend, 4.0, Color::WHITE);
        let arms = [
            Rect::new(10.0, 8.0, 42.0, 4.0),
            Rect::new(48.0, 8.0, 4.0, 32.0),
        ];
        assert_covers(&stage.shot(), |p| arms.iter().any(|arm| arm.contains(p)));
    });
}

#[test]
fn edges_stay_one_pixel_soft_under_zoom() {
    on_each_backend(|stage| {
        stage.set_cameras([(Transform::IDENTITY, Camera::default().zoom(10.0))]);
        stage.circle(Vec2::ZERO, 2.0, Color::WHITE);
        assert_covers(&stage.shot(), |p| p.distance(MIDDLE) < 20.0);
        stage.polygon(&[Vec2::ZERO, vec2(3.0, 0.0), vec2(0.0, 2.0)], Color::WHITE);
        assert_covers(&stage.shot(), |p| {
            p.min_element() > 32.0 && (p - MIDDLE).dot(vec2(2.0, 3.0)) < 60.0
        });
    });
}

#[test]
fn a_polyline_keeps_its_width_between_sharp_joins() {
    on_each_backend(|stage| {
        let spikes = [
            vec2(8.0, 2.0),
            vec2(20.0, 62.0),
            vec2(32.0, 2.0),
            vec2(44.0, 62.0),
        ];
        stage.polyline(&spikes, 4.0, Color::WHITE);
        let image = stage.shot();
        // Row 32 crosses three edges, each leaning by one in five.
        let inked: f32 = (0..64)
            .map(|x| f32::from(image.pixel(x, 32)[0]) / 255.0)
            .sum();
        assert_within(inked, 3.0 * 4.0 * 1.02, 0.5);
    });
}
