use crate::{
    Batch, Blend, Shader, Sprite, Texture,
    instance::{Instance, Region},
};
use njin_core::{Color, Rect, Transform};
use std::ops::Range;

/// A run of plain sprites this long gets its own draw call, which keeps it on the short shader.
const LONG_PLAIN_RUN: usize = 4096;

/// The GPU texture that a draw call samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Atlas,
    Standalone(Texture),
    /// One of the two screen-sized textures that full-screen passes go between.
    Canvas(u8),
    /// Replaces the final output when a blend mode must read it, since a window cannot be read.
    Frame,
    /// A copy of what a pass draws on, for the blend modes that read it.
    Backdrop,
    /// The light on each pixel of a view.
    LightMap,
    /// The way that each pixel of a view faces.
    ViewNormals,
    /// The normal maps of a standalone texture, or of the atlas, laid out as its pictures are.
    NormalMaps(Option<Texture>),
    /// Stands in for normal maps that do not exist.
    Blank,
}

impl Source {
    #[inline(always)]
    pub(crate) fn of(region: &Region) -> Self {
        region.standalone.map_or(Self::Atlas, Self::Standalone)
    }

    pub(crate) fn normal_maps(self) -> Self {
        match self {
            Self::Atlas => Self::NormalMaps(None),
            Self::Standalone(texture) => Self::NormalMaps(Some(texture)),
            _ => Self::Blank,
        }
    }
}

/// What a run draws. A mesh or a batch holds its place in the order with one unused instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Geometry {
    Instances,
    /// One instance that shares its draw call with no other.
    Single,
    Mesh {
        first_index: u32,
        end_index: u32,
    },
    Batch {
        batch: Batch,
        at: Transform,
        tint: Color,
        blend: Blend,
        emissive: bool,
    },
    /// One of the frame's groups of light triangles. The run's instances count its vertices.
    Light(u32),
}

/// What instances must have in common to share a draw call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub(crate) source: Source,
    pub(crate) shader: Option<Shader>,
    pub(crate) blend: Blend,
    pub(crate) clip: Option<Rect>,
    /// The only view that shows it.
    pub(crate) view: Option<u16>,
    pub(crate) geometry: Geometry,
}

impl Material {
    pub(crate) const DEFAULT: Self = Self {
        source: Source::Atlas,
        shader: None,
        blend: Blend::Alpha,
        clip: None,
        view: None,
        geometry: Geometry::Instances,
    };

    #[inline(always)]
    pub(crate) fn of_sprite(sprite: &Sprite, region: &Region) -> Self {
        Self {
            source: Source::of(region),
            shader: sprite.shader,
            blend: sprite.blend.pipeline_mode(),
            ..Self::DEFAULT
        }
    }

    /// If the blend mode reads the backdrop, gives `instance` its own copy of just the area it covers.
    #[inline(always)]
    pub(crate) fn isolate_for_backdrop(mut self, instance: &Instance) -> Self {
        if self.blend.formula().is_some() {
            let size = 2.0 * (instance.reach() + 1.0);
            self.clip = Some(Rect::centered(instance.position.into(), size));
            self.geometry = Geometry::Single;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn is_default(&self) -> bool {
        let plain = matches!(
            (self.source, self.geometry),
            (Source::Atlas, Geometry::Instances)
        );
        plain
            & self.shader.is_none()
            & (self.blend == Blend::Alpha)
            & self.clip.is_none()
            & self.view.is_none()
    }

    /// The material of `self` followed by `next`, if one draw call can do both.
    fn joined(&self, next: &Self) -> Option<Self> {
        let geometry = match (self.geometry, next.geometry) {
            (Geometry::Instances, Geometry::Instances) => Geometry::Instances,
            (
                Geometry::Mesh {
                    first_index,
                    end_index: middle,
                },
                Geometry::Mesh {
                    first_index: next_first,
                    end_index,
                },
            ) if middle == next_first => Geometry::Mesh {
                first_index,
                end_index,
            },
            _ => return None,
        };
        Some(Self { geometry, ..*self }).filter(|joined| *joined == Self { geometry, ..*next })
    }
}

/// Neighbouring instances of one layer and material.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) instances: Range<u32>,
    pub(crate) layer: i16,
    pub(crate) material: Material,
    /// Whether any of them needs more than the short shader.
    pub(crate) full: bool,
}

impl Run {
    #[inline]
    pub(crate) fn new(
        start: usize,
        count: usize,
        layer: i16,
        material: Material,
        full: bool,
    ) -> Self {
        Self {
            instances: start as u32..(start + count) as u32,
            layer,
            material,
            full,
        }
    }

    /// Extends `self` over `next`, whatever its layer, if one draw call should do both.
    pub(crate) fn try_merge(&mut self, next: &Self) -> bool {
        let plain = if self.full { next } else { &*self };
        let slows_many = self.full != next.full && plain.instances.len() >= LONG_PLAIN_RUN;
        if slows_many || self.instances.end != next.instances.start {
            return false;
        }
        let Some(material) = self.material.joined(&next.material) else {
            return false;
        };
        (self.instances.end, self.material) = (next.instances.end, material);
        self.full |= next.full;
        true
    }

    /// Layers stay apart here, since a camera may see only some of them.
    pub(crate) fn append_to(self, runs: &mut Vec<Self>) {
        if !runs
            .last_mut()
            .is_some_and(|last| last.layer == self.layer && last.try_merge(&self))
        {
            runs.push(self);
        }
    }
}
