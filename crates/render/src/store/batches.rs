use crate::{
    Batch, Sprite,
    error::{RenderError, Result},
    instance::Instance,
    material::{Material, Run},
    textures::Textures,
};
use njin_core::{Rect, Transform};

const _: () = assert!(Batch::MAX_SPRITES == (256 << 20) / Instance::BYTES);

#[derive(Default)]
pub(crate) struct BatchEntry {
    sprites: Vec<(Transform, Sprite)>,
    /// The layout of the textures when the fields below were made.
    packed_for: Option<u64>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) runs: Vec<Run>,
    pub(crate) bounds: Option<Rect>,
    pub(crate) uploaded: bool,
}

impl BatchEntry {
    pub(super) fn refilled(
        mut self,
        sprites: impl IntoIterator<Item = (Transform, Sprite)>,
    ) -> Result<Self> {
        self.sprites.clear();
        self.sprites
            .extend(sprites.into_iter().take(Batch::MAX_SPRITES + 1));
        check_size(self.sprites.len())?;
        self.sprites.retain(|(_, sprite)| sprite.visible);
        self.packed_for = None;
        Ok(self)
    }

    /// Packs the sprites, unless no texture has moved since they last were.
    pub(crate) fn pack(&mut self, textures: &Textures) {
        if self.packed_for.replace(textures.layout_version) == Some(textures.layout_version) {
            return;
        }
        self.instances.clear();
        self.runs.clear();
        (self.bounds, self.uploaded) = (None, false);
        for (transform, sprite) in &self.sprites {
            let Some(region) = textures.region(sprite.texture) else {
                continue;
            };
            let instance = Instance::sprite(transform, sprite, region);
            let bounds = Rect::centered(instance.position.into(), 2.0 * instance.reach());
            if !bounds.max().is_finite() {
                continue;
            }
            self.bounds = Some(self.bounds.map_or(bounds, |all| all.union(bounds)));
            let material = Material::of_sprite(sprite, region);
            let run = Run::new(
                self.instances.len(),
                1,
                0,
                material,
                instance.needs_full_shader(),
            );
            run.append_to(&mut self.runs);
            self.instances.push(instance);
        }
    }
}

pub(super) fn check_size(count: usize) -> Result {
    match count > Batch::MAX_SPRITES {
        true => Err(RenderError::BatchSize),
        false => Ok(()),
    }
}
