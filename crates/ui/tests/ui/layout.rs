use crate::support::*;
use njin_core::{Color, Rect, vec2};
use njin_render::{Image, TextureOptions};
use njin_ui::{Anchor, Panel, Skin, Theme, Ui, Widgets};

#[test]
fn a_panel_is_at_its_anchor_from_the_first_frame() {
    // The margin is 7 at a text size of 12.
    let places = [
        (Anchor::TopLeft, 7.0, 7.0),
        (Anchor::Center, 190.0, 125.0),
        (Anchor::BottomRight, 373.0, 243.0),
    ];
    for (anchor, x, y) in places {
        let mut player = Player::showing(move |ctx| {
            Panel::hud(anchor).show(ctx, |ui, _| _ = ui.label("x").width(100.0).height(20.0));
        });
        for _ in 0..2 {
            assert_eq!(player.rect("x"), Rect::new(x, y, 100.0, 20.0));
            player.step();
        }
    }
}

#[test]
fn buttons_are_as_wide_as_the_widest_and_a_row_shares_that() {
    let long = "A button with a rather long text on it";
    let mut player = Player::in_menu(move |ui, ctx| {
        buttons(ui, ctx, &["a", long]);
        ui.row(|ui| buttons(ui, ctx, &["No", "Certainly"]));
    });
    let [short, long, left, right] = ["a", long, "No", "Certainly"].map(|text| player.rect(text));
    assert!(long.width > 200.0 && short.width == long.width);
    assert_eq!((left.x, right.max().x), (long.x, long.max().x));
    assert!((left.width - right.width).abs() <= 1.0 && left.max().x < right.x);
}

#[test]
fn a_list_shrinks_to_keep_its_panel_on_the_screen() {
    let mut player = Player::in_menu(|ui, _| {
        ui.heading("Top");
        ui.list(100, |ui| (0..100).for_each(|row| _ = ui.button(row)));
        ui.button("Bottom");
    });
    assert!(player.rect("Top").y > 7.0 && player.rect("Bottom").max().y < 263.0);
}

#[test]
fn a_nine_slice_frame_and_a_half_full_bar_are_drawn() {
    let mut player = Player::showing(|ctx| {
        Panel::hud(Anchor::Center).framed(true).show(ctx, |ui, _| {
            ui.bar(0.5)
                .width(100.0)
                .height(20.0)
                .color(Color::hex(0xff0000));
        });
    });
    let ctx = player.0.context();
    let frame = Image::from_fn(3, 3, |x, y| {
        Color::hex(if (x, y) == (1, 1) { 0x00ff00 } else { 0x0000ff })
    });
    let frame = ctx
        .assets
        .graphics
        .add_texture(frame, TextureOptions::default())
        .unwrap();
    let theme = Theme::new()
        .panel(Skin::nine_slice(frame, 1.0))
        .field(Skin::color(Color::BLACK));
    ctx.state.get_mut::<Ui>().set_theme(theme);
    player.step();
    // The bar spans 190 to 290, within a padding of 5.
    let picture = player.0.screenshot().unwrap();
    let seen = [185, 187, 238, 242].map(|x| picture.pixel(x, 135));
    assert_eq!(
        seen,
        [
            [0, 0, 255, 255],
            [0, 255, 0, 255],
            [255, 0, 0, 255],
            [0, 0, 0, 255]
        ]
    );
}

#[test]
fn measures_that_are_not_numbers_do_no_harm() {
    let mut player = Player::in_menu(|ui, _| {
        ui.bar(f32::NAN).width(f32::INFINITY).scale(-1.0);
        ui.space(f32::NAN);
        ui.slider("slider", &mut { f32::NAN }, 1.0..=1.0);
        ui.choice("choice", &mut 9, &[""; 0]);
        ui.list(0, |_| ());
    });
    player.click("choice");
    player.click("slider");
    assert!(player.rect("choice").center().distance(vec2(240.0, 135.0)) < 40.0);
}

#[test]
fn a_steady_menu_allocates_nothing() {
    let mut player = Player::in_menu(|ui, ctx| {
        let (name, level, on) = ctx.state.get_or_default::<(String, f32, bool)>();
        ui.text_field("Name", name, 8);
        ui.slider("Level", level, 0.0..=1.0);
        ui.toggle("On", on);
        ui.list(2, |ui| {
            (0..20).for_each(|row| _ = ui.button(format_args!("Row {row}")))
        });
        ui.back();
    });
    player.0.type_text("Hà");
    player.click("Name");
    player.0.steps(70).unwrap();
    assert_eq!(
        allocation_counter::measure(|| player.0.steps(70).unwrap()).count_total,
        0
    );
}

#[test]
fn the_popup_that_opened_last_is_drawn_on_top_whatever_the_order_of_calls() {
    let mut player = Player::showing(|ctx| {
        let bar = |ui: &mut Widgets, color| _ = ui.bar(1.0).height(20.0).color(Color::hex(color));
        if *ctx.state.get_or_default::<bool>() {
            Panel::popup().show(ctx, |ui, _| bar(ui, 0xff0000));
        }
        Panel::popup().show(ctx, |ui, _| bar(ui, 0x0000ff));
    });
    *player.state() = true;
    player.step();
    let picture = player.0.screenshot().unwrap();
    assert_eq!(picture.pixel(240, 135), [255, 0, 0, 255]);
}
