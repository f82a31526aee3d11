use super::{Project, TILES, WIDE, layer, letters, map};
use njin_core::{Transform, vec2};
use njin_render::Camera;
use std::time::Duration;

fn draw(size: [u32; 2], cell: [u32; 2], attributes: &str, body: &str) -> String {
    Project::new().draw(&map(size, cell, attributes, body))
}

/// Tiles 1 and 2 above 3 and 4.
fn four(tileset: &str, cell: [u32; 2], attributes: &str) -> String {
    draw(
        [2, 2],
        cell,
        attributes,
        &format!("{tileset}{}", layer([2, 2], "", "1,2,3,4")),
    )
}

fn objects(size: [u32; 2], tileset: &str, attributes: &str, objects: &str) -> String {
    draw(
        size,
        [2, 2],
        "",
        &format!("{tileset}<objectgroup {attributes}>{objects}</objectgroup>"),
    )
}

#[test]
fn every_encoding_and_compression_gives_the_same_picture() {
    const PICTURE: &str = "rrgg.. rrgg.. bbgrrr bbybrr";
    let tmx = |data: &str| {
        draw(
            [3, 2],
            [2, 2],
            "",
            &format!(r#"{TILES}<layer width="3" height="2">{data}</layer>"#),
        )
    };
    let tiles = r#"<tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/><tile gid="2147483652"/><tile gid="1"/>"#;
    assert_eq!(tmx(&format!("<data>{tiles}</data>")), PICTURE);
    assert_eq!(
        tmx("<data encoding='csv'>\r\n1,2,0,\r\n3,2147483652,1\r\n</data>"),
        PICTURE
    );
    // Packed by Python's zlib and gzip, and by the zstd program.
    for (compression, data) in [
        ("", "AQAAAAIAAAAAAAAAAwAAAAQAAIABAAAA"),
        ("zlib", "eJxjZGBgYGKAAGYgZmFgaGAE0gADIACM"),
        ("gzip", "H4sIAAAAAAACA2NkYGBgYoAAZiBmYWBoYATSAHbSpBIYAAAA"),
        (
            "zstd",
            "KLUv/QRYwQAAAQAAAAIAAAAAAAAAAwAAAAQAAIABAAAAN1aJeA==",
        ),
    ] {
        let xml = format!("<data encoding='base64' compression='{compression}'>\n {data}\n</data>");
        assert_eq!(tmx(&xml), PICTURE, "{compression}");
        let json = format!(
            r#"{{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}}],
            "layers": [{{"type": "tilelayer", "width": 3, "height": 2, "encoding": "base64",
                "compression": "{compression}", "data": "{data}"}}]}}"#
        );
        let picture = Project::new().file("map.json", &json).export("map.json");
        assert_eq!(letters(&picture), PICTURE, "{compression}");
    }
}

#[test]
fn flips_apply_diagonal_then_horizontal_then_vertical() {
    let gids =
        [0x0, 0x8, 0x4, 0xc, 0x2, 0xa, 0x6, 0xe].map(|flags: u32| (flags << 28 | 4).to_string());
    let body = format!("{TILES}{}", layer([8, 1], "", &gids.join(",")));
    assert_eq!(
        draw([8, 1], [2, 2], "", &body),
        "rggrbyybrbbrgyyg byybrggrgyygrbbr"
    );
}

#[test]
fn the_fourth_flag_is_no_part_of_the_id() {
    let body = format!(
        "{TILES}{}",
        layer([2, 1], "", &format!("{},{}", 0x1000_0001, 0x1000_0000))
    );
    assert_eq!(draw([2, 1], [2, 2], "", &body), "rr.. rr..");
}

#[test]
fn staggered_maps_shift_the_rows_or_columns_that_they_name() {
    for (axis, index, picture) in [
        ("y", "odd", "rrrrgggg.. rrbbbbyyyy ..bbbbyyyy"),
        ("y", "even", "..rrrrgggg bbbbyyyygg bbbbyyyy.."),
        ("x", "odd", "rrrr.. rrgggg bbbbgg bbyyyy ..yyyy"),
        ("x", "even", "..gggg rrrrgg rryyyy bbbbyy bbbb.."),
    ] {
        let grid = format!("orientation='staggered' staggeraxis='{axis}' staggerindex='{index}'");
        assert_eq!(four(WIDE, [4, 2], &grid), picture, "{axis} {index}");
    }
}

#[test]
fn hexagonal_columns_are_apart_by_the_side_and_one_tip() {
    let grid = "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='2'";
    assert_eq!(
        four(WIDE, [4, 2], grid),
        "rrrr... rrrgggg bbbbggg bbbyyyy ...yyyy"
    );
}

#[test]
fn an_isometric_map_starts_at_its_top_corner() {
    let picture = four(WIDE, [4, 2], "orientation='isometric'");
    assert_eq!(picture, "..rrrr.. bbbbgggg bbyyyygg ..yyyy..");
}

#[test]
fn oblique_tiles_stand_on_the_skewed_bottom_left_corners_of_their_cells() {
    let skewed = |skew| four(TILES, [2, 2], &format!("orientation='oblique' {skew}"));
    assert_eq!(skewed("skewx='1'"), ".rrgg. .rrgg. ..bbrg ..bbby");
    assert_eq!(
        skewed("skewx='-1' skewy='1'"),
        ".rr... .rrgg. bb.gg. bbrg.. ..by.. ......"
    );
}

#[test]
fn the_render_order_decides_which_wide_tile_is_on_top() {
    assert_eq!(four(WIDE, [2, 2], ""), "rrgg rrgg bbyy bbyy");
    assert_eq!(
        four(WIDE, [2, 2], "renderorder='left-up'"),
        "rrrr rrrr bbbb bbbb"
    );
}

#[test]
fn offsets_add_up_through_groups_and_widen_the_picture() {
    let (under, over) = (
        layer([2, 1], "", "3,3"),
        layer([2, 1], "offsety='-1'", "1,0"),
    );
    let body = format!("{TILES}{under}<group offsetx='1'>{over}</group>");
    assert_eq!(draw([2, 1], [2, 2], "", &body), ".rr.. brrb. bbbb.");
}

#[test]
fn a_hidden_group_hides_its_layers() {
    let (under, over) = (layer([1, 1], "", "3"), layer([1, 1], "", "1"));
    let body = format!("{TILES}{under}<group visible='0'>{over}</group>");
    assert_eq!(draw([1, 1], [2, 2], "", &body), "bb bb");
}

#[test]
fn tint_and_opacity_multiply_through_groups_for_tiles_images_and_objects() {
    let body = format!(
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='white.png'/></tileset>
        <group tintcolor='#ff8040' opacity='0.5'>{}
         <imagelayer offsetx='1' tintcolor='#80ffffff'><image source='white.png'/></imagelayer>
         <objectgroup tintcolor='#00ffff'><object gid='1' x='2' y='1'/><object gid='1' x='3' y='1' opacity='0.5'/></objectgroup>
        </group>",
        layer([4, 1], "tintcolor='#80ffff'", "1,0,0,0")
    );
    let project = Project::new().image("white.png", "w");
    let picture = project
        .file("map.tmx", &map([4, 1], [1, 1], "", &body))
        .export("map.tmx");
    let expected = [[64, 64, 32], [64, 32, 16], [0, 64, 32], [0, 32, 16]];
    let near = |(got, want): (&[u8; 4], [u8; 3])| (0..3).all(|at| got[at].abs_diff(want[at]) <= 1);
    assert!(
        picture.pixels().iter().zip(expected).all(near),
        "{:?}",
        picture.pixels()
    );
}

#[test]
fn image_layers_repeat_from_their_offset_along_the_axes_that_they_name() {
    for (attributes, picture) in [
        (
            "offsetx='1' offsety='1' repeatx='1'",
            "...... brgbrg mywmyw ......",
        ),
        (
            "offsetx='1' offsety='1' repeaty='1'",
            ".ywm.. .rgb.. .ywm.. .rgb..",
        ),
        (
            "offsetx='-7' repeatx='1' repeaty='1'",
            "gbrgbr wmywmy gbrgbr wmywmy",
        ),
        (
            "offsetx='4' offsety='-1'",
            "....rgb ....ywm ....... ....... .......",
        ),
    ] {
        let body = format!("<imagelayer {attributes}><image source='sky.png'/></imagelayer>");
        let project = Project::new().image("sky.png", "rgb ywm");
        assert_eq!(
            project.draw(&map([3, 2], [2, 2], "", &body)),
            picture,
            "{attributes}"
        );
    }
}

#[test]
fn a_colour_key_clears_tiles_and_image_layers() {
    let body = format!(
        "<tileset firstgid='1' tilewidth='2' tileheight='1'><image source='keyed.png' trans='ff00ff'/></tileset>{}
        <imagelayer offsetx='2'><image source='keyed.png' trans='#ff0000'/></imagelayer>",
        layer([2, 1], "", "1,0")
    );
    let project = Project::new().image("keyed.png", "rm");
    assert_eq!(project.draw(&map([2, 1], [2, 1], "", &body)), "r..m");
}

#[test]
fn the_margin_and_spacing_of_a_sheet_are_never_drawn() {
    let sheet = "mmmmmmmm mrrmmggm mrrmmggm mmmmmmmm mmmmmmmm mbbmmrgm mbbmmbym mmmmmmmm";
    let body = format!(
        "<tileset firstgid='1' tilewidth='2' tileheight='2' margin='1' spacing='2'><image source='padded.png'/></tileset>{}",
        layer([4, 1], "", "4,3,2,1")
    );
    let project = Project::new().image("padded.png", sheet);
    assert_eq!(
        project.draw(&map([4, 1], [2, 2], "", &body)),
        "rgbbggrr bybbggrr"
    );
}

#[test]
fn a_collection_draws_whole_images_and_parts_of_them() {
    let body = format!(
        "{TILES}<tileset firstgid='5'>
         <tile id='0' x='5' y='0' width='3' height='2'><image source='tiles.png'/></tile>
         <tile id='5' x='7' y='1' width='1' height='1'><image source='tiles.png'/></tile>
         <tile id='6'><image source='dot.png'/></tile>
        </tileset>{}",
        layer([5, 1], "", "5,0,10,11,2")
    );
    let project = Project::new().image("dot.png", "wm");
    assert_eq!(
        project.draw(&map([5, 1], [2, 2], "", &body)),
        "brg.....gg bby.y.wmgg"
    );
}

#[test]
fn tiles_drawn_at_the_size_of_the_grid_stretch_or_keep_their_proportions() {
    let fitted = |mode: &str| {
        let tileset = TILES.replace(
            "name=",
            &format!("tilerendersize='grid' fillmode='{mode}' name="),
        );
        draw(
            [1, 1],
            [4, 2],
            "",
            &format!("{tileset}{}", layer([1, 1], "", "4")),
        )
    };
    assert_eq!(fitted("stretch"), "rrgg bbyy");
    assert_eq!(fitted("preserve-aspect-fit"), ".rg. .by.");
}

#[test]
fn tile_objects_flip_stretch_and_turn_about_their_bottom_left_corner() {
    let all = "<object gid='2147483652' x='0' y='2' width='4' height='2'/>
        <object gid='1073741828' x='4' y='2'/><object gid='4' x='6' y='0' rotation='90'/>
        <object gid='1' x='0' y='2' visible='0'/><object x='0' y='0' width='8' height='2'/>";
    assert_eq!(objects([4, 1], TILES, "", all), "ggrrbybr yybbrgyg");
}

#[test]
fn a_tileset_aligns_fits_and_offsets_its_objects() {
    let with = |attribute: &str| TILES.replace("name=", &format!("{attribute} name="));
    let object = "<object gid='4' x='2' y='2'/>";
    for (alignment, picture) in [
        ("topleft", ".... .... ..rg ..by"),
        ("center", ".... .rg. .by. ...."),
        ("bottomright", "rg.. by.. .... ...."),
    ] {
        let tileset = with(&format!("objectalignment='{alignment}'"));
        assert_eq!(
            objects([2, 2], &tileset, "", object),
            picture,
            "{alignment}"
        );
    }
    let wide = "<object gid='4' x='0' y='2' width='4' height='2'/>";
    assert_eq!(
        objects([2, 1], &with("fillmode='preserve-aspect-fit'"), "", wide),
        ".rg. .by."
    );
    // The offset stretches with the tile.
    let shifted = TILES.replace("<image", "<tileoffset x='1' y='0'/><image");
    assert_eq!(objects([3, 1], &shifted, "", wide), "..rrgg ..bbyy");
}

#[test]
fn objects_are_drawn_from_the_top_down_unless_the_layer_says_by_index() {
    let both = "<object gid='1' x='0' y='3'/><object gid='2' x='0' y='2'/>";
    assert_eq!(objects([1, 2], TILES, "", both), "gg rr rr ..");
    assert_eq!(
        objects([1, 2], TILES, "draworder='index'", both),
        "gg gg rr .."
    );
}

#[test]
fn an_isometric_tile_object_stands_on_its_bottom_centre() {
    // One cell along x is two pixels right of the top corner and one down; one along y, two left.
    let body = format!("{TILES}<objectgroup><object gid='4' x='4' y='2'/></objectgroup>");
    let picture = draw([2, 2], [4, 2], "orientation='isometric'", &body);
    assert_eq!(picture, "........ .....rg. .....by. ........");
}

#[test]
fn parallax_multiplies_through_groups_and_is_measured_from_the_origin() {
    let inner = layer([4, 1], "parallaxx='0.5'", "0,1,0,0");
    let body = format!("{TILES}<group parallaxx='0.5'>{inner}</group>");
    let mut project = Project::new().file(
        "map.tmx",
        &map([4, 1], [2, 2], "parallaxoriginx='4'", &body),
    );
    project.spawn("map.tmx").unwrap();
    // The view is 4 past the origin, so the tile at 2 follows by 3, to 5. The view starts at 4.
    project
        .game
        .context()
        .world
        .spawn((Transform::from(vec2(8.0, 1.0)), Camera::default()));
    project.game.resize(8, 2);
    assert_eq!(
        letters(&project.screenshot(Duration::ZERO)),
        ".rr..... .rr....."
    );
}

#[test]
fn layers_with_the_same_picture_and_colour_key_share_a_texture() {
    let keyed = |key| format!("<imagelayer><image source='tiles.png' trans='{key}'/></imagelayer>");
    let body = keyed("ff0000").repeat(20) + &keyed("00ff00");
    let mut project = Project::new().file("map.tmx", &map([2, 1], [2, 1], "", &body));
    let graphics = project.game.context().assets.graphics.clone();
    let before = graphics.usage().textures;
    project.spawn("map.tmx").unwrap();
    assert_eq!(graphics.usage().textures, before + 2);
}

// The expected pictures of the next tests are those of `tmxrasterizer --no-smoothing`.

#[test]
fn a_tile_object_between_pixels_goes_to_the_nearest_and_a_half_rounds_up() {
    for (x, y, expected) in [
        (0.49, 2.49, "rg.. by.. .... ...."),
        (0.5, 2.0, ".rg. .by. .... ...."),
        (0.0, 2.5, ".... rg.. by.. ...."),
        (0.51, 2.75, ".... .rg. .by. ...."),
        (-0.5, 1.5, "rg.. by.. .... ...."),
    ] {
        let object = format!("<object gid='4' x='{x}' y='{y}' width='2' height='2'/>");
        assert_eq!(objects([2, 2], TILES, "", &object), expected, "{x}, {y}");
    }
    let offset = "offsetx='0.25' offsety='0.25'";
    let object = "<object gid='4' x='0.25' y='2.25' width='2' height='2'/>";
    assert_eq!(
        objects([2, 2], TILES, offset, object),
        ".... .rg. .by. ...."
    );
}

#[test]
fn a_pixel_between_two_texels_of_a_stretched_tile_object_takes_the_first() {
    let object = "<object gid='4' x='0' y='3' width='3' height='3'/>";
    assert_eq!(objects([2, 2], TILES, "", object), "rrg. rrg. bby. ....");
}

#[test]
fn layers_that_are_offset_by_half_a_pixel_round_up() {
    let half = "offsetx='0.5' offsety='0.5'";
    let tiles = format!("{TILES}{}", layer([1, 1], half, "4"));
    assert_eq!(draw([1, 1], [2, 2], "", &tiles), "... .rg .by");
    let image = format!("<imagelayer {half}><image source='tiles.png'/></imagelayer>");
    assert_eq!(
        draw([1, 1], [2, 2], "", &image),
        "......... .rrggbbrg .rrggbbby"
    );
}

#[test]
fn a_picture_may_be_stored_in_the_file() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let project = Project::new();
    let png =
        BASE64_STANDARD.encode(std::fs::read(project.folder.path().join("tiles.png")).unwrap());
    let image = format!("<image format='png'><data encoding='base64'>\n {png}\n</data></image>");
    let sheet = format!("<tileset firstgid='1' tilewidth='2' tileheight='2'>{image}</tileset>");
    let collection = format!(
        "<tileset firstgid='5'><tile id='0' x='2' width='2' height='2'>{image}</tile></tileset>"
    );
    let body = format!(
        "{sheet}{collection}<imagelayer>{image}</imagelayer>{}",
        layer([2, 1], "", "4,5")
    );
    assert_eq!(draw([2, 1], [2, 2], "", &body), "rgggbbrg byggbbby");
}
