use super::*;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// State that is made from a saved entity and a texture, after a save and a load, with those two.
fn round_trip<T: Serialize + DeserializeOwned + 'static>(
    make: impl FnOnce(Entity, Texture) -> T,
) -> Result<(T, Entity, Texture)> {
    let mut game = game_with(|systems| systems.register_state::<T>("Thing"));
    let ctx = game.context();
    let entity = ctx.world.spawn((Saved, Name("it".into())));
    let texture = ctx.assets.texture("hero.png")?;
    ctx.state.insert(make(entity, texture));
    ctx.save("a")?;
    ctx.state.remove::<T>();
    ctx.assets.unload("hero.png");
    reload(&mut game, "a")?;
    let entity = named(&mut game, "it");
    let ctx = game.context();
    Ok((
        ctx.state.remove().unwrap(),
        entity,
        ctx.assets.texture("hero.png")?,
    ))
}

#[test]
fn numbers_that_json_lacks_come_back_exactly() -> Result {
    let floats = [
        f32::NAN,
        f32::NEG_INFINITY,
        -0.0,
        7.038531e-26,
        f32::MAX,
        1e-45,
    ];
    let others = (
        u64::MAX,
        i64::MIN,
        i128::MIN,
        1_u128 << 100,
        0.1 + 0.2,
        5e-324,
        1e21,
    );
    let ((floats_back, others_back), ..) = round_trip(|_, _| (floats, others))?;
    assert_eq!(floats_back.map(f32::to_bits), floats.map(f32::to_bits));
    assert_eq!(others_back, others);
    Ok(())
}

#[test]
fn what_cannot_be_held_is_an_error_on_saving() {
    #[derive(Serialize, Deserialize)]
    struct Chain(Vec<Chain>);
    assert_says(round_trip(|_, _| [u128::MAX]), &["Thing[0]", "too large"]);
    assert_says(
        round_trip(|_, _| Some(None::<u8>)),
        &["Thing", "Some(None)"],
    );
    let chain = |depth| (0..depth).fold(Chain(vec![]), |inner, _| Chain(vec![inner]));
    assert!(round_trip(|_, _| chain(100)).is_ok());
    assert_says(round_trip(|_, _| chain(101)), &["more than 100 deep"]);
}

#[test]
fn entities_and_textures_survive_anywhere_in_a_type() -> Result {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(transparent)]
    struct Wrapped(Entity);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Icon { of: Entity, texture: Texture },
    }
    let make = |entity: Entity, texture| {
        let keyed = BTreeMap::from([(entity, vec![Some(texture), None])]);
        (
            vec![Some(entity)],
            keyed,
            Wrapped(entity),
            Tagged::Icon {
                of: entity,
                texture,
            },
        )
    };
    let (back, entity, texture) = round_trip(make)?;
    assert_eq!(back, make(entity, texture));
    Ok(())
}

#[test]
fn data_that_looks_like_a_reference_is_left_alone() -> Result {
    let mut bits = 0;
    let lookalike = BTreeMap::from([("$entity".to_owned(), "@it".to_owned())]);
    let rest = (
        lookalike,
        BTreeMap::from([((1, 2), 'x')]),
        Some(()),
        Timer::repeating(0.1),
    );
    let (back, ..) = round_trip(|entity, _| {
        bits = entity.to_bits();
        (bits, rest.clone())
    })?;
    assert_eq!(back, (bits, rest));
    Ok(())
}

#[test]
fn components_and_state_are_read_and_written_by_name() -> Result {
    let mut game = yard();
    let (boss, player) = (named(&mut game, "boss"), named(&mut game, "player"));
    let ctx = game.context();
    assert!(ctx.component_names().contains(&"Health".into()));
    assert_eq!(
        ctx.read_component(player, "Target")?,
        Some(Value::Entity(boss))
    );
    assert_eq!(ctx.read_component(player, "Health")?, None);

    let one_field = Value::table([("now", Value::Int(3))]);
    ctx.write_component(boss, "Health", &one_field)?;
    ctx.write_component(player, "Health", &one_field)?;
    assert_eq!(
        ctx.world.get(boss),
        Some(&Health {
            now: 3.0,
            max: 50.0
        })
    );
    assert_eq!(ctx.world.get(player), Some(&Health { now: 3.0, max: 0.0 }));
    assert_says(
        ctx.write_component(boss, "Sprite", &one_field),
        &["Sprite.now", "`tint`"],
    );

    assert_eq!(ctx.state_names(), ["Physics", "Score"]);
    ctx.write_state("Score", &Value::Float(8.0))?;
    assert_eq!(ctx.read_state("Score")?, Some(Value::Int(8)));
    Ok(())
}
