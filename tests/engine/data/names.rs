//! Finding entities by name, while names come and go.

use crate::support::{config, empty};
use njin::ecs::Spawned;
use njin::prelude::*;

#[derive(Component, Clone)]
struct Marked;

#[test]
fn the_oldest_holder_is_found_after_any_change() -> Result {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("prefabs"))?;
    std::fs::write(folder.path().join("prefabs/a.toml"), "name = 'a'")?;
    let mut game = empty(config().assets(folder.path()));
    let (ctx, mut rng) = (game.context(), Rng::new(1));
    ctx.world.register_copy::<Marked>();
    let (mut all, mut saved) = (vec![ctx.world.spawn(())], ctx.world.snapshot()?);
    for _ in 0..3000 {
        let name = Name(rng.pick(&["a", "b", "c"]).unwrap().to_string());
        let entity = all[all.len().saturating_sub(rng.range(1..12))];
        match rng.range(0..40) {
            0..5 => all.push(ctx.world.spawn(name.clone())),
            5..8 => all.push(ctx.spawn_prefab("a", ())?),
            8..12 => _ = ctx.world.insert(entity, name.clone()),
            12..16 => _ = ctx.world.insert(entity, Marked),
            16..20 => _ = ctx.world.remove::<Name>(entity),
            20..26 => {
                let oldest = ctx.find_entity(&name.0);
                oldest.map(|it| ctx.world.despawn(it));
            }
            26..32 => _ = ctx.world.get_mut(entity).map(|mut it| *it = name.clone()),
            32 => saved = ctx.world.snapshot()?,
            33 => ctx.world.restore(&saved)?,
            _ => {}
        }
        if rng.chance(0.5) {
            let holders = ctx.world.query::<(Entity, &Name, &Spawned)>().into_iter();
            let oldest = holders
                .filter(|it| *it.1 == name)
                .min_by_key(|it| it.2.order());
            let oldest = oldest.map(|it| it.0);
            assert_eq!(ctx.find_entity(&name.0), oldest);
        }
    }
    Ok(())
}
