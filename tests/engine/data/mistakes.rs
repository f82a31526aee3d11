use super::*;

#[test]
fn a_mistake_gives_file_line_and_key_and_leaves_the_world_as_it_was() {
    let cases: [(&str, &[&str]); 16] = [
        (
            "Helth = {}",
            &[
                "entity[1].Helth",
                "unknown component `Helth`",
                "`Health`",
                "`Sprite`",
            ],
        ),
        (
            "Health.nwo = 1",
            &[
                "entity[1].Health.nwo",
                "unknown field `nwo`",
                "`now`, `max`",
            ],
        ),
        ("Camera.zom = 1", &["entity[1].Camera.zom", "`zoom`"]),
        (
            "prefab = 'bta'",
            &["entity[1].prefab", "unknown prefab `bta`", "`bat`"],
        ),
        (
            "Target = '@nobody'",
            &["entity[1].Target", "unknown entity `nobody`", "`first`"],
        ),
        ("Target = 'first'", &["entity[1].Target", "\"@first\""]),
        (
            "Follow.target = 3",
            &["entity[1].Follow.target", "expected an entity"],
        ),
        ("Mood = 'Angry'", &["entity[1].Mood", "`Angry`", "`Patrol`"]),
        (
            "Mood.Patrol = {}",
            &["entity[1].Mood.Patrol", "missing field `range`"],
        ),
        (
            "Sprite.tint = '#12345'",
            &["entity[1].Sprite.tint", "#rrggbb"],
        ),
        (
            "Sprite.texture = 'gone.png'",
            &["entity[1].Sprite.texture", "gone.png"],
        ),
        ("Sprite.layer = 40000", &["entity[1].Sprite.layer", "i16"]),
        (
            "Transform.position = [1, 2, 3]",
            &["Transform.position", "expected 2 items"],
        ),
        ("name = 'first'", &["entity[1].name", "another entity"]),
        ("Health = = 3", &["Health"]),
        ("state = 1", &["unknown component `state`"]),
    ];
    for (line, parts) in cases {
        let bad = format!("[[entity]]\nname = 'first'\nPersistent = true\n[[entity]]\n{line}\n");
        let (mut game, _folder) = game_on(&[
            (
                "scenes/good.toml",
                "[[entity]]\nname = 'old'\nPersistent = true",
            ),
            ("scenes/bad.toml", &bad),
            ("prefabs/bat.toml", ""),
        ]);
        enter(&mut game, "good").unwrap();
        assert_says(
            enter(&mut game, "bad"),
            &[&["scenes/bad.toml:5: "], parts].concat(),
        );
        // The error has ended the game, which leaves only what is persistent.
        assert_eq!(names_by_age(&mut game), "old");
        assert_eq!(game.context().world.len(), 1);
    }
}

#[test]
fn the_file_that_gave_the_bad_value_is_blamed_and_is_read_again_once_mended() -> Result {
    let (mut game, folder) = game_on(&[
        ("prefabs/base.toml", "[Health]\nnow = 1\nmax = 'lots'"),
        ("prefabs/top.toml", "prefab = 'base'\nHealth.now = 2"),
    ]);
    assert_says(
        game.context().spawn_prefab("top", ()),
        &["prefabs/base.toml:3: Health.max"],
    );
    game.context().later.spawn_prefab("top", ());
    assert_says(game.step(), &["prefabs/base.toml:3"]);
    assert!(game.context().world.is_empty());
    std::fs::write(folder.path().join("prefabs/base.toml"), "Health.max = 3")?;
    let top = game.context().spawn_prefab("top", ())?;
    assert_eq!(get::<Health>(&mut game, top), Health { now: 2.0, max: 3.0 });
    Ok(())
}

#[test]
fn a_cycle_of_prefabs_is_spelled_out() {
    let (mut game, _folder) = game_on(&[
        ("prefabs/a.toml", "prefab = 'b'"),
        ("prefabs/b.toml", "[[children]]\nprefab = 'a'"),
    ]);
    assert_says(
        game.context().spawn_prefab("a", ()),
        &["b.toml:2: children[0].prefab", "a -> b -> a"],
    );
}

/// Prefab `n` has `width` children, each a prefab `n - 1`.
fn pyramid(width: usize) -> (Headless, TempDir) {
    let text = |n: usize| match n.checked_sub(1) {
        Some(below) => format!("[[children]]\nprefab = '{below}'\n").repeat(width),
        None => String::new(),
    };
    let files: Vec<_> = (0..20)
        .map(|n| (format!("prefabs/{n}.toml"), text(n)))
        .collect();
    game_on(&files)
}

#[test]
fn prefabs_nest_sixteen_deep_and_no_deeper() -> Result {
    let (mut game, _folder) = pyramid(1);
    game.context().spawn_prefab("15", ())?;
    assert_says(
        game.context().spawn_prefab("16", ()),
        &["more than 16 deep", "16 -> 15"],
    );
    assert_eq!(game.context().world.len(), 16);
    Ok(())
}

#[test]
fn exponential_nesting_is_refused_before_it_is_expanded() {
    let (mut game, _folder) = pyramid(10);
    assert_says(
        game.context().spawn_prefab("15", ()),
        &["prefabs/5.toml", "100000 entities"],
    );
    assert!(game.context().world.is_empty());
}

#[test]
fn a_name_belongs_to_one_type_and_a_type_has_one_name() {
    let register = |name: &'static str| {
        crate::support::app(config(), move |systems| {
            systems.register_component::<Health>("Health");
            systems.register_component::<Health>(name);
        })
        .headless()
    };
    assert!(register("Health").is_ok());
    assert_says(register("Life"), &["`Life`", "it is `Health`"]);
    assert_says(register("prefab"), &["`prefab`"]);
    let clash = crate::support::app(config(), |systems| {
        systems.register_component::<Mood>("Sprite")
    });
    assert_says(clash.headless(), &["`Sprite`", "another type"]);
}
