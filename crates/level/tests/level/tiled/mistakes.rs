use super::{Project, TILES, layer, map};

/// Checks that loading `name` fails with all of `words`, and spawns nothing.
#[track_caller]
fn refused(mut project: Project, name: &str, words: &[&str]) {
    let before = project.game.context().world.len();
    let error = project.spawn(name).unwrap_err().to_string();
    assert!(error.starts_with(name), "{error}");
    assert!(
        words.iter().all(|word| error.contains(word)),
        "{words:?} are not all in: {error}"
    );
    assert_eq!(project.game.context().world.len(), before);
}

fn with(body: &str) -> Project {
    Project::new().file("map.tmx", &map([2, 2], [2, 2], "", body))
}

#[track_caller]
fn bad_tmx(body: &str, words: &[&str]) {
    refused(with(body), "map.tmx", words);
}

fn data(attributes: &str, text: &str) -> String {
    format!(
        "{TILES}\n<layer name='Ground' width='2' height='2'><data {attributes}>{text}</data></layer>"
    )
}

#[test]
fn a_missing_tileset_image_or_template_is_named_with_the_line_that_wants_it() {
    bad_tmx(
        "\n<tileset firstgid='1' source='art/gone.tsx'/>",
        &["map.tmx:3:", "art/gone.tsx"],
    );
    bad_tmx(
        &TILES.replace("tiles.png", "gone.png"),
        &["map.tmx:2:", "gone.png"],
    );
    let object = "<objectgroup name='Things'>\n<object id='7' template='gone.tx'/></objectgroup>";
    bad_tmx(object, &["map.tmx:3:", "Things", "object 7", "gone.tx"]);
}

#[test]
fn a_bad_tile_id_is_named_with_its_layer_and_cell() {
    bad_tmx(
        &data("encoding='csv'", "1,2,3,-4"),
        &["map.tmx:3:", "layer \"Ground\"", "cell (1, 1)", "\"-4\""],
    );
}

#[test]
fn a_missing_picture_that_the_map_shows_is_an_error() {
    let sheet = TILES
        .replace("tiles.png", "gone.png")
        .replace("\"1\"", "'5'");
    let collection =
        "<tileset firstgid='5'><tile id='0'><image source='gone.png'/></tile></tileset>";
    for gone in [&sheet, collection] {
        let body = format!("{TILES}{gone}{}", layer([2, 2], "", "1,5,0,0"));
        bad_tmx(&body, &["cell (1, 0)", "gone.png"]);
    }
}

#[test]
fn tilesets_that_are_repeated_too_often_are_refused() {
    let listed = |count: u32| -> String {
        let one = |first| format!("<tileset firstgid='{first}' source='set.tsx'/>");
        (1..=count).map(one).collect()
    };
    bad_tmx(&listed(4097), &["4096 tilesets"]);
    let large = format!(
        "<tileset><tile id='0'><properties><property name='a' value='{}'/></properties></tile></tileset>",
        "x".repeat(1 << 20)
    );
    let project = with(&listed(300)).file("set.tsx", &large);
    refused(project, "map.tmx", &["set.tsx", "256 MiB"]);
}

#[test]
fn a_picture_that_is_copied_for_too_many_colour_keys_is_refused() {
    let keyed = |key: u32| {
        format!("<imagelayer><image source='tiles.png' trans='{key:06x}'/></imagelayer>")
    };
    let body: String = (0..17).map(keyed).collect();
    bad_tmx(&body, &["tiles.png", "16 colour keys"]);
}

#[test]
fn an_oversized_map_is_refused_before_its_data_or_tilesets_are_looked_at() {
    let gone = "<tileset firstgid='1' source='gone.tsx'/>";
    for side in [100_000, u32::MAX] {
        let project = Project::new().file("map.tmx", &map([side, side], [2, 2], "", gone));
        refused(project, "map.tmx", &[&format!("{side}x{side}"), "limit"]);
    }
    let layers = format!("\n{}", layer([4096, 4096], "", "rubbish")).repeat(5);
    bad_tmx(
        &format!("{gone}{layers}"),
        &["map.tmx:7:", "Ground", "limit"],
    );
    let chunk = "<chunk x='2147483647' y='0' width='2' height='1'>1,1</chunk>";
    bad_tmx(
        &data("encoding='csv'", chunk),
        &["chunk at (2147483647, 0)"],
    );
    bad_tmx(&"<group/>".repeat(1001), &["1000 layers"]);
    bad_tmx(&"<group>".repeat(100_000), &["nested"]);
}

#[test]
fn compressed_data_is_unpacked_no_further_than_the_layer_needs() {
    // A zstd frame of 100,000 blocks, each 128 KiB of zeros: 13 GB in all.
    let bomb = format!("KLUv/QBY{}", "AgAQAAIAEAACABAA".repeat(33_334));
    let allocations = allocation_counter::measure(|| {
        bad_tmx(
            &data("encoding='base64' compression='zstd'", &bomb),
            &["more than 4"],
        );
    });
    assert!(allocations.bytes_max < 64 << 20, "{allocations:?}");
}

#[test]
fn short_or_damaged_data_is_an_error() {
    bad_tmx(
        &data("encoding='csv'", "1,2,3"),
        &["map.tmx:3:", "holds 3 tiles", "needs 4"],
    );
    bad_tmx(&data("encoding='csv'", ""), &["no data"]);
    bad_tmx(
        &data("encoding='base64'", "AQAAAAIA"),
        &["middle of a tile"],
    );
    bad_tmx(&data("encoding='base64'", "!!"), &["base64"]);
    for compression in ["zlib", "gzip", "zstd"] {
        let attributes = format!("encoding='base64' compression='{compression}'");
        bad_tmx(
            &data(&attributes, "AQAAAAIAAAAAAAAA"),
            &["Ground", "damaged"],
        );
    }
    bad_tmx(
        &data("encoding='base64' compression='lz4'", "AAAA"),
        &["map.tmx:3:", "lz4", "zstd"],
    );
}

#[test]
fn a_bad_value_is_named_with_its_file_and_line() {
    bad_tmx(
        "\n<group opacity='0,5'/>",
        &["map.tmx:3:", "opacity=\"0,5\""],
    );
    bad_tmx("<group tintcolor='red'/>", &["map.tmx:2:", "not a colour"]);
    bad_tmx(
        "<objectgroup><object x='NaN'/></objectgroup>",
        &["map.tmx:2:", "position", "NaN"],
    );
    bad_tmx(
        "<properties><property name='a' type='int' value='x'/></properties>",
        &["map.tmx:2:", "int"],
    );
    bad_tmx("<group>\n</layer>", &["map.tmx:3:", "group"]);
    bad_tmx(&TILES.replace("\"1\"", "'0'"), &["firstgid"]);
    bad_tmx(
        &TILES.replace("tilewidth=\"2\"", "tilewidth='0'"),
        &["0x2 pixels"],
    );
    let part = "<tileset firstgid='1'><tile id='0' x='7' width='2' height='2'><image source='tiles.png'/></tile></tileset>";
    bad_tmx(part, &["tile 0", "tiles.png", "8x2"]);
    let project =
        with("<tileset firstgid='1' source='set.tsj'/>").file("set.tsj", "{\n\"margin\": -1}");
    refused(project, "map.tmx", &["set.tsj:2: margin"]);
}

#[test]
fn a_map_that_was_half_saved_is_an_error_wherever_it_ends() {
    let whole = map([2, 2], [2, 2], "", &data("encoding='csv'", "1,2,3,4"));
    let mut project = Project::new();
    for length in 0..whole.len() {
        project = project.file("map.tmx", &whole[..length]);
        let error = project.spawn("map.tmx").unwrap_err().to_string();
        assert!(error.starts_with("map.tmx:"), "{error}");
    }
}

#[test]
fn a_large_value_that_is_inherited_too_often_is_refused() {
    let large = format!(
        "<properties><property name='a' value='{}'/></properties>",
        "x".repeat(1 << 20)
    );
    let objects = |one: &str| format!("<objectgroup name='Many'>{}</objectgroup>", one.repeat(300));
    let words = ["map.tmx:2:", "layer \"Many\"", "256 MiB"];
    let template = format!("<template><object>{large}</object></template>");
    let project = with(&objects("<object template='large.tx'/>")).file("large.tx", &template);
    refused(project, "map.tmx", &words);
    let tiles = TILES.replace(
        "</tileset>",
        &format!("<tile id='0'>{large}</tile></tileset>"),
    );
    bad_tmx(&(tiles + &objects("<object gid='1'/>")), &words);
    let layers = "<objectgroup name='Many'/>".repeat(300);
    bad_tmx(&format!("<group>{large}{layers}</group>"), &words);
}
