//! Hands the entities' sprites to the renderer, a table at a time.

mod still;

use crate::drawn::{Drawn, Hidden};
use crate::{animation::Animator, stages::SPRITES};
use njin_app::{Context, Module};
use njin_core::Transform;
use njin_ecs::{Entity, Ref, Revision, Spawned, Without};
use njin_render::{Sprite, Texture};
use njin_schedule::Phase;
use still::{Table, Watched};

const DENSE: &str = "the components are all stored in tables";
static UNSEEN: Sprite = Sprite::new(Texture::WHITE).visible(false);

pub(crate) fn module() -> Module {
    Module::new("njin.sprite", |systems| {
        let mut plain = PlainSprites::default();
        let draw_sprites = move |ctx: &mut Context| {
            plain.draw(ctx);
            draw_placed(ctx);
            draw_animated(ctx);
        };
        let system = systems.add(Phase::Render, draw_sprites);
        system.named("draw_sprites").in_stage(SPRITES);
    })
}

/// Those that are drawn as they are, at their `Transform`.
#[derive(Default)]
struct PlainSprites {
    large_tables: Vec<Watched>,
    revision: Option<Revision>,
    restores: u64,
}

impl PlainSprites {
    fn draw(&mut self, Context { world, draw, .. }: &mut Context) {
        if std::mem::replace(&mut self.restores, world.restore_count()) != self.restores {
            self.large_tables.clear();
        }
        let revision = (!self.large_tables.is_empty()).then(|| world.revision());
        let may_have_moved = std::mem::replace(&mut self.revision, revision) != revision;

        type Columns<'a> = (Entity, Ref<'a, Transform>, Ref<'a, Sprite>, &'a Spawned);
        type Plain = (Without<Drawn>, Without<Hidden>, Without<Animator>);
        let (query, mut large) = (world.query_filtered::<Columns, Plain>(), 0);
        for (entities, places, sprites, ages) in query.contiguous_iter().expect(DENSE) {
            let table = Table {
                entities,
                places,
                sprites,
                ages,
            };
            if entities.len() >= still::FEWEST_ROWS {
                large += 1;
                (self.large_tables)
                    .resize_with(large.max(self.large_tables.len()), Watched::default);
                if self.large_tables[large - 1].draw(&table, may_have_moved, draw) {
                    continue;
                }
            }
            let (places, sprites) = (&table.places[..], &table.sprites[..]);
            draw.sprite_table(sprites.len(), move |row| {
                (places[row], &sprites[row], ages[row].order())
            });
        }
        self.large_tables.truncate(large);
    }
}

fn draw_placed(Context { world, draw, .. }: &mut Context) {
    let placed = world.query_filtered::<(&Drawn, &Sprite, &Spawned), Without<Animator>>();
    for (places, sprites, ages) in placed.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| match places[row].0 {
            Some(at) => (at, &sprites[row], ages[row].order()),
            None => (Transform::IDENTITY, &UNSEEN, 0),
        });
    }
}

fn draw_animated(Context { world, draw, .. }: &mut Context) {
    type Place<'a> = (Option<&'a Drawn>, Option<&'a Transform>);
    let animated = world.query_filtered::<(Place, &Animator, &Sprite, &Spawned), Without<Hidden>>();
    for ((drawn, own), animators, sprites, ages) in animated.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| {
            match drawn.map_or_else(|| own.map(|own| own[row]), |drawn| drawn[row].0) {
                Some(at) => (at, animators[row].frame_on(sprites[row]), ages[row].order()),
                None => (Transform::IDENTITY, UNSEEN, 0),
            }
        });
    }
}
