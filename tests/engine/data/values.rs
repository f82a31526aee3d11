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
fn no_wrapper_makes_a_number_an_entity_or_an_entity_a_number() -> Result {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(transparent)]
    struct Wrapped<T>(T);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Either<T> {
        One(T),
        Text(String),
    }
    fn plainly<T: Serialize, S: serde::Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        value.serialize(to)
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Custom {
        #[serde(serialize_with = "plainly")]
        number: u64,
        #[serde(serialize_with = "plainly")]
        entity: Entity,
    }
    let make = |number: u64, entity: Entity| {
        let nonzero = std::num::NonZeroU64::new(number);
        let numbers = (Wrapped(number), Box::new(number), Either::One(number));
        let entities = (Wrapped(entity), Box::new(entity), Either::One(entity));
        (numbers, nonzero, entities, Custom { number, entity })
    };
    let mut bits = 0;
    let (back, entity, _) = round_trip(|entity, _| {
        bits = entity.to_bits();
        make(bits, entity)
    })?;
    assert_ne!(entity.to_bits(), bits);
    assert_eq!(back, make(bits, entity));
    Ok(())
}

#[test]
fn fields_that_a_type_writes_and_does_not_read_are_no_obstacle() -> Result {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    struct Chest {
        gold: u32,
        #[serde(skip_deserializing)]
        weight: f32,
        lid: Lid,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    enum Lid {
        Open {
            #[serde(skip_deserializing)]
            angle: f32,
        },
    }
    let chest = |weight| Chest {
        gold: 3,
        weight,
        lid: Lid::Open { angle: weight },
    };
    assert_eq!(round_trip(|_, _| chest(2.0))?.0, chest(0.0));
    Ok(())
}

#[test]
fn long_lists_of_numbers_come_back_exactly() -> Result {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Mixed {
        Whole(u8),
        Part(f32),
    }
    let make = || {
        let mixed = (0..40).map(Mixed::Whole).chain([Mixed::Part(0.1)]);
        (
            Vec::from_iter((0..40).map(|n| n % 3 == 0)),
            Vec::from_iter((0..40).map(|n| i16::MIN + n)),
            Vec::from_iter((0..40).map(|n| u64::MAX - n)),
            Vec::from_iter((0..40_u8).map(|n| f32::from(n) * 0.1)),
            Vec::from_iter((0..40_u8).map(|n| (n < 39).then_some(f64::from(n) * 0.1))),
            mixed.collect::<Vec<_>>(),
            vec![[7_u8; 32]; 2],
        )
    };
    assert_eq!(round_trip(|_, _| make())?.0, make());
    Ok(())
}

#[test]
fn sounds_and_music_are_saved_by_their_paths_or_names() -> Result {
    let tone = include_bytes!("../../../crates/audio/src/tests/fixtures/tones.flac");
    let (folder, user) = (TempDir::new()?, TempDir::new()?);
    std::fs::write(folder.path().join("tone.flac"), tone)?;
    type Jukebox = (Sound, Music, Sound);
    let load = |ctx: &mut Context, others| -> Result<Jukebox> {
        let data = SoundData::decode(tone)?;
        let made = (0..=others)
            .map(|_| ctx.assets.add_sound(data.clone()))
            .max();
        let made = made.ok_or("no sound")?;
        ctx.name_sound("made", made);
        Ok((
            ctx.assets.sound("tone.flac")?,
            ctx.assets.music("tone.flac")?,
            made,
        ))
    };
    let config = config().assets(folder.path()).user_folder(user.path());
    let [mut first, mut second] =
        [(); 2].map(|()| start(config.clone(), |it| it.register_state::<Jukebox>("Jukebox")));
    let jukebox = load(first.context(), 0)?;
    first.context().state.insert(jukebox);
    first.context().save("a")?;
    let expected = load(second.context(), 2)?;
    reload(&mut second, "a")?;
    assert_eq!(*second.context().state.get::<Jukebox>(), expected);
    assert_ne!(jukebox, expected);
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

    assert_eq!(ctx.state_names(), ["Ambient", "Score"]);
    ctx.write_state("Score", &Value::Float(8.0))?;
    assert_eq!(ctx.read_state("Score")?, Some(Value::Int(8)));
    Ok(())
}
