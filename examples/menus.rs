//! Every widget: a HUD, a form, a shop that scrolls, cards and a popup, in two themes.
//! Pass `--small` for a virtual screen of 480x270.

use njin::prelude::*;

const WARES: [(&str, u32); 8] = [
    ("Apple", 2),
    ("Bánh mì", 4),
    ("Rope", 6),
    ("Lantern", 12),
    ("Crown", 900),
    ("Map", 15),
    ("Boots", 20),
    ("Shield", 35),
];

struct Hero {
    name: String,
    gold: u32,
    health: f32,
    class: usize,
    wooden: bool,
    leaving: bool,
    wares: Vec<(&'static str, u32)>,
    coin: Texture,
    plank: Texture,
}

fn start(ctx: &mut Context) -> Result {
    let coin = Image::from_fn(12, 12, |x, y| {
        match uvec2(x, y).as_vec2().distance(Vec2::splat(5.5)) {
            ..4.0 => Color::hex(0xffd75e),
            ..6.0 => Color::hex(0xc98a2b),
            _ => Color::BLACK.alpha(0.0),
        }
    });
    let plank = Image::from_fn(9, 9, |x, y| match x.min(8 - x).min(y).min(8 - y) {
        0 => Color::hex(0x1f130c),
        1 => Color::hex(0xb07d4a),
        _ => Color::hex(0x4a2f1d),
    });
    let graphics = &ctx.assets.graphics;
    ctx.state.insert(Hero {
        name: "Nguyễn".into(),
        gold: 60,
        health: 0.7,
        class: 0,
        wooden: false,
        leaving: false,
        wares: WARES.into(),
        coin: graphics.add_texture(coin, TextureOptions::default())?,
        plank: graphics.add_texture(plank, TextureOptions::default())?,
    });
    Ok(())
}

fn hud(ctx: &mut Context) {
    Panel::hud(Anchor::TopLeft).show(ctx, |ui, ctx| {
        let hero = ctx.state.get::<Hero>();
        ui.row(|ui| {
            ui.label(&hero.name);
            ui.bar(hero.health).color(Color::hex(0xe5484d));
            ui.image(hero.coin);
            ui.label(hero.gold);
        });
    });
}

fn theme(hero: &Hero) -> Theme {
    if !hero.wooden {
        return Theme::new();
    }
    Theme::new()
        .panel(Skin::nine_slice(hero.plank, 3.0).border_scale(2.0))
        .button(Skin::color(Color::hex(0x6b4528)).radius(0.0))
        .field(Skin::color(Color::hex(0x1f130c)).radius(0.0))
}

fn menu(ctx: &mut Context) {
    Panel::menu().title("The last shop").show(ctx, |ui, ctx| {
        let (hero, style) = ctx.state.get_pair::<Hero, Ui>();
        ui.row(|ui| {
            ui.column(|ui| {
                if ui.toggle("Wooden theme", &mut hero.wooden) {
                    style.set_theme(theme(hero));
                }
                ui.text_field("Name", &mut hero.name, 24);
                ui.slider("Health", &mut hero.health, 0.0..=1.0);
                ui.choice("Class", &mut hero.class, &["Knight", "Witch", "Thief"]);
            });
            ui.list(4, |ui| {
                hero.wares.retain(|&(name, price)| {
                    let sold = ui
                        .enabled(hero.gold >= price)
                        .button_with_value(name, price);
                    hero.gold -= if sold { price } else { 0 };
                    !sold
                });
            });
        });
        ui.row(|ui| {
            let work = ui.card("Work", |ui| {
                ui.image(hero.coin);
                ui.label("Work for 10 gold").scale(0.85);
            });
            hero.gold += if work { 10 } else { 0 };
            hero.leaving |= ui.button("Leave") || ui.back();
        });
    });
}

fn confirm(ctx: &mut Context) {
    Panel::popup()
        .title("Leave the shop?")
        .show(ctx, |ui, ctx| {
            let (stay, leave) = ui.row(|ui| (ui.button("Stay"), ui.button("Leave")));
            ctx.state.get_mut::<Hero>().leaving = !(stay || ui.back());
            if leave {
                ctx.quit();
            }
        });
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, start);
    systems.add(Phase::PostRender, hud);
    systems.add(Phase::PostRender, menu);
    systems
        .add(Phase::PostRender, confirm)
        .run_if(|ctx| ctx.state.get::<Hero>().leaving);
}

fn game(small: bool) -> App {
    let config = Config::new("menus").background(Color::hex(0x35566b));
    let config = match small {
        true => config.size(960, 540).virtual_size(480, 270),
        false => config.size(1280, 720),
    };
    njin::create(config).register(Module::new("menus", setup))
}

fn main() -> Result {
    game(std::env::args().any(|argument| argument == "--small")).run()
}

#[test]
fn a_recorded_visit_to_the_shop_replays() -> Result {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("shop.replay");
    let mut played = game(true).record(&path).headless()?;
    played.step()?;
    for key in [Key::Enter, Key::Right, Key::Down, Key::Enter, Key::Left] {
        played.press(key);
        played.release(key);
        played.step()?;
    }
    played.type_text(" Du");
    played.steps(2)?;
    played.finish()?;

    let mut replayed = Replay::open(&path)?.play(game(true))?;
    let hero = replayed.context().state.get::<Hero>();
    assert_eq!(
        (&*hero.name, hero.gold, hero.wooden),
        ("Nguyễn Du", 56, true)
    );
    Ok(())
}

#[cfg(test)]
#[path = "released/menus.rs"]
mod released;
