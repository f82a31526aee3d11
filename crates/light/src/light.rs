use njin_builtin::tween::Field;
use njin_core::{Color, Transform, Vec2, setters};
use njin_ecs::{Component, bevy_ecs};
use njin_render::Texture;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

/// Which way a [`Light`] shines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LightKind {
    /// In every direction.
    #[default]
    Point,
    /// In a cone along the entity's x axis.
    Spot,
    /// Everywhere along the entity's x axis, as the sun does.
    Directional,
}

/// Lights the world from its entity's place, and casts shadows.
///
/// The entity's `Transform` turns and mirrors it, and the larger factor of its scale multiplies the
/// radius. A light with a number that is NaN or infinite gives no light.
///
/// ```
/// # use {njin_core::Color, njin_light::Light};
/// let torch = Light::point(120.0).color(Color::ORANGE).intensity(1.5).softness(4.0);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(default)]
#[non_exhaustive]
pub struct Light {
    /// A point by default.
    pub kind: LightKind,
    /// White by default. Its alpha multiplies the intensity.
    pub color: Color,
    /// At 1, the default, things look as they were painted. More brightens them, and less than 0
    /// takes light away.
    pub intensity: f32,
    /// How far it reaches; 100 by default. For a directional light, how long its shadows are.
    pub radius: f32,
    /// How it fades: `(1 - (distance / radius)²)` to this power. 2 by default; 0 is an even disc.
    pub falloff: f32,
    /// The whole width of a spot light's cone, in radians.
    pub angle: f32,
    /// The share of that cone over which it fades at the sides, from 0 to 1.
    pub feather: f32,
    /// A picture that replaces the falloff of a point or spot light. It is centred on the light, and
    /// its longer side is twice the radius.
    pub texture: Option<Texture>,
    /// From the entity to the light.
    pub offset: Vec2,
    /// Whether occluders block it.
    pub shadows: bool,
    /// The radius of the flame or bulb. At 0, the default, shadows are hard.
    pub softness: f32,
    /// The layers of the occluders that block it, one a bit; all by default.
    pub mask: u32,
    /// How far it is above the picture; 32 by default. Only normal maps show it.
    pub height: f32,
    /// Fades in so many steps, for pixel art. At 0, the default, it is smooth.
    pub bands: u8,
    /// Whether it is on.
    pub enabled: bool,
}

impl Default for Light {
    fn default() -> Self {
        Self::point(100.0)
    }
}

impl Light {
    /// For `Tweens::field_to`.
    pub const COLOR: Field<Self, Color> = Field::new("Light.color", |it| &mut it.color);
    /// For `Tweens::field_to`.
    pub const INTENSITY: Field<Self, f32> = Field::new("Light.intensity", |it| &mut it.intensity);
    /// For `Tweens::field_to`.
    pub const RADIUS: Field<Self, f32> = Field::new("Light.radius", |it| &mut it.radius);
    /// For `Tweens::field_to`.
    pub const ANGLE: Field<Self, f32> = Field::new("Light.angle", |it| &mut it.angle);

    /// A white light that shines in every direction.
    pub const fn point(radius: f32) -> Self {
        Self {
            kind: LightKind::Point,
            color: Color::WHITE,
            intensity: 1.0,
            radius,
            falloff: 2.0,
            angle: FRAC_PI_2,
            feather: 0.3,
            texture: None,
            offset: Vec2::ZERO,
            shadows: true,
            softness: 0.0,
            mask: u32::MAX,
            height: 32.0,
            bands: 0,
            enabled: true,
        }
    }

    /// A cone that is `angle` radians wide. Turn the entity to aim it.
    pub const fn spot(radius: f32, angle: f32) -> Self {
        Self {
            kind: LightKind::Spot,
            angle,
            ..Self::point(radius)
        }
    }

    /// The same light everywhere, whose shadows are `shadow_length` long. Turn the entity to aim it.
    pub const fn directional(shadow_length: f32) -> Self {
        Self {
            kind: LightKind::Directional,
            ..Self::point(shadow_length)
        }
    }

    /// A light with the shape and colours of a picture.
    pub const fn textured(texture: Texture, radius: f32) -> Self {
        Self::point(radius).texture(texture)
    }

    setters! {
        color: Color,
        intensity: f32,
        falloff: f32,
        feather: f32,
        texture: Texture => Some(texture),
        offset: Vec2,
        shadows: bool,
        softness: f32,
        mask: u32,
        height: f32,
        bands: u8,
        enabled: bool,
    }
}
