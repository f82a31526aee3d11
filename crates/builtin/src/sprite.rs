//! Hands the entities' sprites to the renderer, a table at a time.

mod still;

use crate::animation::{Animator, show_frames};
use crate::drawn::{Drawn, Hidden};
use crate::stages::SPRITES;
use njin_app::{Context, Module};
use njin_core::Transform;
use njin_ecs::{Entity, Ref, Revision, Spawned, Without};
use njin_render::{Draw, Sprite, Texture};
use njin_schedule::Phase;
use still::{Table, Watched};

const DENSE: &str = "the components are all stored in tables";
static UNSEEN: Sprite = Sprite::new(Texture::WHITE).visible(false);

pub(crate) fn module() -> Module {
    Module::new("njin.sprite", |systems| {
        let mut plain = PlainSprites::default();
        let draw_sprites = move |ctx: &mut Context| {
            let any_trimmed = show_frames(&mut ctx.world);
            plain.draw(ctx, any_trimmed);
            draw_placed(ctx, any_trimmed);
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
    fn draw(&mut self, Context { world, draw, .. }: &mut Context, any_trimmed: bool) {
        if std::mem::replace(&mut self.restores, world.restore_count()) != self.restores {
            self.large_tables.clear();
        }
        let revision = (!self.large_tables.is_empty()).then(|| world.revision());
        let may_have_moved = std::mem::replace(&mut self.revision, revision) != revision;

        type Columns<'a> = (
            Entity,
            Ref<'a, Transform>,
            Ref<'a, Sprite>,
            &'a Spawned,
            Option<&'a Animator>,
        );
        type Plain = (Without<Drawn>, Without<Hidden>);
        let (query, mut large) = (world.query_filtered::<Columns, Plain>(), 0);
        for (entities, places, sprites, ages, animators) in query.contiguous_iter().expect(DENSE) {
            let watched = (entities.len() >= still::FEWEST_ROWS).then(|| {
                large += 1;
                let count = large.max(self.large_tables.len());
                self.large_tables.resize_with(count, Watched::default);
                &mut self.large_tables[large - 1]
            });
            if let Some(animators) = animators.filter(|_| any_trimmed) {
                // It misses this frame's changes.
                watched.map(std::mem::take);
                draw_trimmed(draw, Places::Own(&places), &sprites, animators, ages);
                continue;
            }
            let table = Table {
                entities,
                places,
                sprites,
                ages,
            };
            if watched.is_some_and(|it| it.draw(&table, may_have_moved, draw)) {
                continue;
            }
            let (places, sprites) = (&table.places[..], &table.sprites[..]);
            draw.sprite_table(sprites.len(), move |row| {
                (places[row], &sprites[row], ages[row].order())
            });
        }
        self.large_tables.truncate(large);
    }
}

fn draw_placed(Context { world, draw, .. }: &mut Context, any_trimmed: bool) {
    let placed = world.query::<(&Drawn, &Sprite, &Spawned, Option<&Animator>)>();
    for (places, sprites, ages, animators) in placed.contiguous_iter().expect(DENSE) {
        if let Some(animators) = animators.filter(|_| any_trimmed) {
            draw_trimmed(draw, Places::Drawn(places), sprites, animators, ages);
            continue;
        }
        draw.sprite_table(
            sprites.len(),
            #[inline(always)]
            move |row| match places[row].0 {
                Some(at) => (at, &sprites[row], ages[row].order()),
                None => (Transform::IDENTITY, &UNSEEN, 0),
            },
        );
    }
}

#[derive(Clone, Copy)]
enum Places<'a> {
    Own(&'a [Transform]),
    Drawn(&'a [Drawn]),
}

fn draw_trimmed(
    draw: &mut Draw,
    places: Places,
    sprites: &[Sprite],
    animators: &[Animator],
    ages: &[Spawned],
) {
    draw.sprite_table(
        sprites.len(),
        #[inline(always)]
        move |row| {
            let place = match places {
                Places::Own(places) => Some(places[row]),
                Places::Drawn(places) => places[row].0,
            };
            match place {
                Some(at) => (at, animators[row].trimmed(sprites[row]), ages[row].order()),
                None => (Transform::IDENTITY, UNSEEN, 0),
            }
        },
    );
}
