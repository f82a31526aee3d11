//! Lights with the other kits. `crates/light/tests` has the kit alone.

use crate::support::*;
use njin::{data::Value, debug::Overlay, prelude::*};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

/// An asset folder with these files, and a grey tile of 8 pixels whose normals face right.
fn assets(files: &[(&str, &str)]) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        njin::files::write_atomic(folder.path().join(name), text)?;
    }
    Image::filled(8, 8, Color::rgb8(100, 100, 100)).save_png(folder.path().join("tile.png"))?;
    let normals = Image::filled(8, 8, Color::rgb8(255, 128, 128));
    normals.save_png(folder.path().join("tile.normal.png"))?;
    Ok(folder)
}

fn dark(folder: &TempDir) -> Headless {
    let mut game = empty(config().size(64, 64).assets(folder.path()));
    game.context().state.insert(Ambient::new(Color::BLACK));
    game
}

fn lit(game: &mut Headless, points: &[(f32, f32)]) -> Vec<bool> {
    let is_lit = |point: &(f32, f32)| game.context().light_at((*point).into()) > 0.0;
    points.iter().map(is_lit).collect()
}

/// Eight tiles square, of which two are solid: (5, 0), and (6, 0) flipped.
fn map(objects: &str) -> String {
    let cells = format!("0,0,0,0,0,1,2147483649{}", ",0".repeat(57));
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tile.png"/></tileset>
        <layer id="1" name="Ground" width="8" height="8">
        <properties><property name="solid" type="bool" value="true"/></properties>
        <data encoding="csv">{cells}</data></layer>
        <objectgroup id="2" name="Things">{objects}</objectgroup></map>"#
    )
}

fn object(attributes: &str, properties: &[(&str, &str, &str)], shape: &str) -> String {
    let property = |(name, kind, value): &(&str, &str, &str)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    let properties: String = properties.iter().map(property).collect();
    format!("<object {attributes}><properties>{properties}</properties>{shape}</object>")
}

#[test]
fn a_maps_tiles_and_objects_light_and_shade_it_and_follow_edits() -> Result {
    let casts = [("Occluder", "bool", "true")];
    let objects = [
        object(
            r#"id="1" x="4" y="4""#,
            &[
                ("Light.radius", "float", "90"),
                ("Light_color", "color", "#ffff0000"),
            ],
            "<point/>",
        ),
        object(r#"id="2" x="0" y="20" width="8" height="4""#, &casts, ""),
        object(
            r#"id="3" x="30" y="20""#,
            &casts,
            r#"<polyline points="0,0 0,10 -10,10"/>"#,
        ),
    ];
    let folder = assets(&[("cave.tmx", &map(&objects.concat()))])?;
    let mut game = dark(&folder);
    let level = game.context().spawn_level("cave.tmx")?;
    let (open, in_the_bend) = ((60.0, 30.0), (28.0, 28.0));
    let points = [open, in_the_bend, (60.0, 4.0), (4.0, 40.0), (40.0, 40.0)];
    assert_eq!(lit(&mut game, &points), [true, true, false, false, false]);
    assert_eq!(game.context().light_color_at(vec2(4.0, 4.0)), Color::RED);

    let world = &mut game.context().world;
    let ground = world
        .get::<SpawnedLevel>(level)
        .and_then(|it| it.layer("Ground"));
    let mut tiles = world
        .get_mut::<Tilemap>(ground.ok_or("no layer")?)
        .ok_or("no map")?;
    (5..7).for_each(|x| _ = tiles.remove(ivec2(x, 0)));
    game.step()?;
    assert_eq!(lit(&mut game, &[(60.0, 4.0)]), [true]);
    Ok(())
}

#[test]
fn a_see_through_tile_is_solid_and_casts_no_shadow() -> Result {
    let clear = r#"<tile id="0"><properties><property name="see_through" type="bool" value="true"/></properties></tile>"#;
    let map = map("").replace("</tileset>", &format!("{clear}</tileset>"));
    let folder = assets(&[("pond.tmx", &map)])?;
    let mut game = dark(&folder);
    game.context().spawn_level("pond.tmx")?;
    (game.context().world).spawn((Transform::at(4.0, 4.0), Light::point(90.0)));
    game.step()?;
    assert_eq!(lit(&mut game, &[(60.0, 4.0)]), [true]);
    let physics = game.context().state.get::<Physics>();
    let hit = physics.ray(vec2(4.0, 4.0), vec2(60.0, 4.0), HitFilter::default());
    assert_eq!(hit.map(|hit| hit.point.x), Some(40.0));
    Ok(())
}

#[test]
fn the_normal_map_beside_a_tileset_is_flipped_with_its_tiles() -> Result {
    let folder = assets(&[("cave.tmx", &map(""))])?;
    let mut game = dark(&folder);
    game.context().spawn_level("cave.tmx")?;
    let from_left = Light::directional(100.0).shadows(false).height(0.0);
    game.context().world.spawn(from_left);
    game.step()?;
    let picture = game.screenshot()?;
    assert_eq!([44, 52].map(|x| picture.pixel(x, 4)[0]), [0, 200]);
    Ok(())
}

#[test]
fn a_property_that_only_shares_the_name_stays_data_and_a_misspelt_field_is_an_error() -> Result {
    let with = |property| map(&object(r#"id="1" x="4" y="4""#, &[property], "<point/>"));
    let folder = assets(&[
        ("number.tmx", &with(("Light", "float", "0.5"))),
        ("group.tmx", &with(("Light_group", "string", "hall"))),
        ("misspelt.tmx", &with(("Light.radus", "float", "9"))),
    ])?;
    let mut game = dark(&folder);
    let ctx = game.context();
    ctx.spawn_level("number.tmx")?;
    ctx.spawn_level("group.tmx")?;
    assert_eq!(ctx.world.query::<&Light>().count(), 0);
    let error = ctx.spawn_level("misspelt.tmx").unwrap_err().to_string();
    assert!(
        error.contains("radus") && error.contains("radius"),
        "{error}"
    );
    Ok(())
}

#[test]
fn a_collider_casts_a_shadow_only_on_request() -> Result {
    let mut game = dark(&assets(&[])?);
    let world = &mut game.context().world;
    world.spawn(Light::point(100.0));
    let post = world.spawn((Transform::at(20.0, 0.0), Collider::capsule(2.0, 20.0)));
    let points = [(40.0, 0.0), (40.0, 18.0), (40.0, 24.0)];
    assert_eq!(lit(&mut game, &points), [true; 3]);
    game.context().world.insert(post, Occluder::auto());
    assert_eq!(lit(&mut game, &points), [false, false, true]);
    let moved = Collider::circle(2.0).offset(vec2(0.0, 12.0));
    game.context().world.insert(post, moved);
    assert_eq!(lit(&mut game, &points), [true, true, false]);
    Ok(())
}

const CELLAR: &str = r##"
[state]
Ambient = { color = "#000000", unlit_layers = [{ start = 5, end = 9 }] }

[[entity]]
name = "torch"
prefab = "torch"
Light.angle = 1

[[entity]]
Transform.position = [20, 0]
Occluder.shape.Rect = [2, 4]
"##;

#[test]
fn a_scene_files_lights_are_edited_by_name_and_saved_in_mid_tween() -> Result {
    let torch = "Saved = true\nLight = { kind = 'Spot', radius = 60, texture = 'tile.png' }";
    let folder = assets(&[
        ("scenes/cellar.toml", CELLAR),
        ("prefabs/torch.toml", torch),
    ])?;
    let mut game = empty(config().assets(folder.path()).start_scene("cellar"));
    game.step()?;
    let points = [(40.0, 0.0), (40.0, 12.0), (20.0, 20.0)];
    assert_eq!(lit(&mut game, &points), [false, true, false]);

    let ctx = game.context();
    let torch = ctx.find_entity("torch").ok_or("no torch")?;
    ctx.write_component(
        torch,
        "Light",
        &Value::table([("shadows", Value::Bool(false))]),
    )?;
    (ctx.state.get_mut::<Tweens>()).field_to(torch, Light::RADIUS, 120.0, 1.0);
    ctx.state.get_mut::<Ambient>().wall_depth = 7.0;
    game.steps(30)?;
    game.context().save("slot")?;
    game.context().scenes.restart();
    game.steps(2)?;
    game.context().load("slot")?;
    game.steps(15)?;
    assert_eq!(lit(&mut game, &points), [true, true, false]);
    let ctx = game.context();
    let radius = ctx.world.query::<&Light>().single()?.radius;
    assert!((radius - 105.0).abs() < 1.1, "{radius}");
    let expected = Ambient::new(Color::BLACK).unlit(5..=9).wall_depth(7.0);
    assert_eq!(*ctx.state.get::<Ambient>(), expected);
    Ok(())
}

#[test]
fn a_game_keeps_its_own_types_of_the_same_names() -> Result {
    #[derive(Component, Serialize, Deserialize)]
    struct Own(u32);

    let mut game = start(config(), |systems| {
        systems.register_component::<Own>("Light");
        systems.register_state::<Own>("Ambient");
    });
    let ctx = game.context();
    let entity = ctx.world.spawn((Own(3), Light::point(9.0)));
    ctx.state.insert(Own(4));
    assert_eq!(ctx.read_component(entity, "Light")?, Some(Value::Int(3)));
    assert_eq!(ctx.read_state("Ambient")?, Some(Value::Int(4)));
    assert!(ctx.read_component(entity, "njin_Light")?.is_some());
    Ok(())
}

#[test]
fn emissive_particles_show_in_the_dark_and_only_what_is_lit_blooms() -> Result {
    let mut game = dark(&assets(&[])?);
    let ctx = game.context();
    let dot = ParticleEffect::default().count(1).speed(0.0).size(4.0);
    ctx.state.get_mut::<Particles>().burst(dot, vec2(8.0, 8.0));
    (ctx.state.get_mut::<Particles>()).burst(dot.emissive(true), vec2(56.0, 8.0));
    for x in [8.0, 56.0] {
        (ctx.world).spawn((
            Transform::at(x, 52.0),
            Sprite::solid(vec2(8.0, 8.0), Color::GRAY),
        ));
    }
    (ctx.world).spawn((Transform::at(56.0, 52.0), Light::point(12.0).intensity(4.0)));
    ctx.state.insert(PostEffects::default().bloom(1.0));
    game.step()?;
    let picture = game.screenshot()?;
    let shows = [(8, 8), (56, 8), (14, 52), (50, 52)].map(|(x, y)| picture.pixel(x, y)[0] > 4);
    assert_eq!(shows, [false, true, false, true]);
    Ok(())
}

#[test]
fn the_overlay_outlines_lights_and_occluders() -> Result {
    let mut game = empty(config().size(900, 100).background(Color::BLACK));
    let ctx = game.context();
    ctx.world.spawn((
        Transform::at(50.0, 50.5),
        Light::point(40.5).color(Color::RED),
    ));
    ctx.world
        .spawn((Transform::at(70.5, 50.0), Occluder::rect(vec2(10.0, 20.0))));
    let mut marks = |shown| -> Result<_> {
        game.context().state.get_mut::<Overlay>().set_shown(shown);
        game.step()?;
        let picture = game.screenshot()?;
        Ok([9, 30, 65].map(|x| picture.pixel(x, 50)[0] > 60))
    };
    assert_eq!(
        [marks(false)?, marks(true)?],
        [[false; 3], [true, false, true]]
    );
    Ok(())
}
