//! Aseprite's blend modes: those of W3C's Compositing and Blending, and three arithmetic ones.

use aseprite_loader::binary::blend_mode::BlendMode;
use std::array::from_fn;

type Rgb = [f32; 3];

/// `over` laid on `under`, both with straight alpha.
pub(super) fn blend(mode: BlendMode, under: [u8; 4], over: [u8; 4], opacity: f32) -> [u8; 4] {
    let normal = matches!(mode, BlendMode::Normal);
    if over[3] == 0 || opacity == 0.0 {
        return under;
    }
    if opacity == 1.0 && (under[3] == 0 || (normal && over[3] == 255)) {
        return over;
    }
    let unit = |value: u8| f32::from(value) / 255.0;
    let (below, above): (Rgb, Rgb) = (from_fn(|i| unit(under[i])), from_fn(|i| unit(over[i])));
    let (below_alpha, above_alpha) = (unit(under[3]), unit(over[3]) * opacity);
    let mixed = mix(mode, below, above);
    // On a translucent backdrop, Aseprite gives the mode more weight than W3C's `below_alpha`.
    let weight = lerp(below_alpha, 1.0, below_alpha * above_alpha);
    let alpha = lerp(below_alpha, 1.0, above_alpha);
    let channel = |i: usize| {
        lerp(
            below[i],
            lerp(above[i], mixed[i], weight),
            above_alpha / alpha,
        )
    };
    [channel(0), channel(1), channel(2), alpha].map(|value| (value * 255.0).round() as u8)
}

fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

fn mix(mode: BlendMode, below: Rgb, above: Rgb) -> Rgb {
    let each = |mix: fn(f32, f32) -> f32| from_fn(|i| mix(below[i], above[i]));
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => above,
        BlendMode::Multiply => each(|b, a| b * a),
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|b, a| hard_light(a, b)),
        BlendMode::Darken => each(f32::min),
        BlendMode::Lighten => each(f32::max),
        BlendMode::ColorDodge => each(|b, a| divide(b, 1.0 - a)),
        BlendMode::ColorBurn => each(|b, a| 1.0 - divide(1.0 - b, a)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => each(|b, a| (b - a).abs()),
        BlendMode::Exclusion => each(|b, a| b + a - 2.0 * b * a),
        BlendMode::Hue => with_luma(with_chroma(above, chroma(below)), luma(below)),
        BlendMode::Saturation => with_luma(with_chroma(below, chroma(above)), luma(below)),
        BlendMode::Color => with_luma(above, luma(below)),
        BlendMode::Luminosity => with_luma(below, luma(above)),
        BlendMode::Addition => each(|b, a| (b + a).min(1.0)),
        BlendMode::Subtract => each(|b, a| (b - a).max(0.0)),
        BlendMode::Divide => each(divide),
    }
}

fn screen(below: f32, above: f32) -> f32 {
    lerp(below, 1.0, above)
}

fn divide(value: f32, by: f32) -> f32 {
    if value == 0.0 {
        0.0
    } else {
        (value / by).min(1.0)
    }
}

fn hard_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 {
        below * 2.0 * above
    } else {
        screen(below, 2.0 * above - 1.0)
    }
}

fn soft_light(below: f32, above: f32) -> f32 {
    let extreme = if above <= 0.5 {
        below * below
    } else if below <= 0.25 {
        ((16.0 * below - 12.0) * below + 4.0) * below
    } else {
        below.sqrt()
    };
    lerp(below, extreme, (2.0 * above - 1.0).abs())
}

fn range([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luma([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn chroma(color: Rgb) -> f32 {
    let (low, high) = range(color);
    high - low
}

fn with_chroma(color: Rgb, wanted: f32) -> Rgb {
    let (low, high) = range(color);
    color.map(|value| divide(value - low, high - low) * wanted)
}

/// Shifts the colour, then fades it towards grey until it is in range.
fn with_luma(color: Rgb, wanted: f32) -> Rgb {
    let shifted = color.map(|value| value + wanted - luma(color));
    let kept = match range(shifted) {
        (low, _) if low < 0.0 => divide(wanted, wanted - low),
        (_, high) if high > 1.0 => divide(1.0 - wanted, high - wanted),
        _ => 1.0,
    };
    shifted.map(|value| lerp(wanted, value, kept))
}
