//! The game, played with a pad alone. `NJIN_PICTURES=FOLDER` keeps a picture of each part.

use crate::battle::Battle;
use crate::cards::Card;
use crate::hero::Hero;
use crate::*;
use PadButton::*;
use njin::story::Talk;
use std::path::Path;

/// No wait in the game is longer, in frames.
const PATIENCE: usize = 1200;

struct Player(Headless);

impl Player {
    fn start(folder: &Path, language: &str) -> Result<Self> {
        let config = config()?.user_folder(folder).system_languages(language);
        let mut player = Self(lantern_night(config).headless()?);
        player.0.connect_pad(1);
        player.0.steps(3)?;
        Ok(player)
    }

    fn ctx(&mut self) -> &mut Context {
        self.0.context()
    }

    fn hero(&mut self) -> Hero {
        self.ctx().state.get::<Hero>().clone()
    }

    fn line(&mut self) -> Option<String> {
        let ctx = self.ctx();
        Some(
            ctx.state
                .get::<Talk>()
                .line()?
                .translated(&ctx.locale)
                .to_string(),
        )
    }

    fn tap(&mut self, button: PadButton) -> Result {
        self.0.press_pad(1, button);
        self.0.step()?;
        self.0.release_pad(1, button);
        self.0.steps(2)
    }

    fn wait(&mut self, what: &str, is_so: impl Fn(&mut Context) -> bool) -> Result {
        for _ in 0..PATIENCE {
            if is_so(self.ctx()) {
                return self.0.steps(2);
            }
            self.0.step()?;
        }
        Err(format!("waited in vain for {what}").into())
    }

    fn wait_for_scene(&mut self, name: &str) -> Result {
        self.wait(name, |ctx| {
            ctx.scenes.current() == Some(name) && !ctx.scenes.is_fading()
        })
    }

    /// Moves the focus to the control with this text, or with the message of this key.
    fn focus(&mut self, key: &str, way: PadButton) -> Result {
        let text = self.ctx().locale.text(key).or(key).to_string();
        for _ in 0..20 {
            if self.ctx().state.get::<Ui>().focused() == Some(&text) {
                return Ok(());
            }
            self.tap(way)?;
        }
        Err(format!("the focus never reaches {text}").into())
    }

    fn choose(&mut self, key: &str) -> Result {
        self.focus(key, DpadDown)?;
        self.tap(South)
    }

    fn walk(&mut self, path: &[(f32, f32)]) -> Result {
        for &(x, y) in path {
            for frame in 0.. {
                let way = vec2(x, y) - town::find(self.ctx(), "hero")?.1;
                assert!(frame < PATIENCE, "the hero is stuck {way} from {x}, {y}");
                if way.length() < 12.0 {
                    break;
                }
                self.0.move_stick(1, Stick::Left, way.normalize());
                self.0.step()?;
            }
        }
        self.0.move_stick(1, Stick::Left, Vec2::ZERO);
        self.0.steps(10)
    }

    /// Reads to the end of a conversation, and takes the first choice each time.
    fn read(&mut self) -> Result {
        self.wait("a conversation", |ctx| ctx.is_talking())?;
        for _ in 0..40 {
            if !self.ctx().is_talking() {
                return Ok(());
            }
            self.tap(South)?;
        }
        Err("the conversation does not end".into())
    }

    fn talk_at(&mut self, path: &[(f32, f32)]) -> Result {
        self.walk(path)?;
        self.tap(South)?;
        self.read()
    }

    fn begin(&mut self) -> Result {
        self.choose("new-game")?;
        self.wait_for_scene(TOWN)
    }

    fn fight(&mut self) -> Result {
        while self.ctx().scenes.current() == Some(BATTLE) {
            let hand = self.ctx().state.get::<Battle>().cards[..3].to_vec();
            let best = [(Card::Drum, "card-drum"), (Card::Spark, "card-spark")];
            let best = best.into_iter().find(|(card, _)| hand.contains(card));
            self.focus(best.map_or("card-parasol", |(_, key)| key), DpadRight)?;
            self.tap(South)?;
            self.0.steps(12)?;
            self.picture("card")?;
            self.wait("the turn's end", |ctx| {
                !ctx.scenes.is_fading() && (ctx.is_talking() || !ctx.is_in_sequence())
            })?;
        }
        Ok(())
    }

    fn picture(&mut self, name: &str) -> Result {
        if let Some(folder) = std::env::var_os("NJIN_PICTURES") {
            self.0.steps(if name == "card" { 0 } else { 150 })?;
            let name = format!("{}-{name}.png", self.ctx().locale.language());
            self.0
                .screenshot()?
                .save_png(Path::new(&folder).join(name))?;
        }
        Ok(())
    }

    /// What a cutscene changes.
    fn stage(&mut self) -> Result<Vec<Transform>> {
        let names = ["hero", "mai", "fox", "flame"].into_iter();
        let ctx = self.ctx();
        names
            .map(|name| {
                let (entity, _) = town::find(ctx, name)?;
                Ok(*ctx.world.get::<Transform>(entity).ok_or("no transform")?)
            })
            .collect()
    }
}

const TO_TAM: &[(f32, f32)] = &[(780.0, 780.0), (490.0, 790.0)];

#[test]
fn a_playthrough_by_pad_reaches_the_ending_in_both_languages() -> Result {
    for language in ["en", "vi"] {
        let folder = tempfile::tempdir()?;
        let mut player = Player::start(folder.path(), language)?;
        assert_eq!(player.ctx().locale.language(), language);
        player.picture("title")?;
        // One more letter for the name, from the on-screen keyboard.
        player.choose("your-name")?;
        player.picture("keyboard")?;
        player.tap(South)?;
        player.tap(Start)?;
        player.begin()?;
        assert_eq!(player.hero().name.chars().count(), 3);
        player.wait("the theft", |ctx| ctx.is_talking())?;
        player.picture("theft")?;
        player.read()?;
        player.wait("the cutscene's end", town::is_free)?;

        player.walk(TO_TAM)?;
        player.picture("town")?;
        player.tap(South)?;
        player.picture("choices")?;
        player.read()?;
        assert_eq!(
            [player.hero().count("tea"), player.hero().count("cake")],
            [1, 2]
        );
        player.talk_at(&[
            (780.0, 780.0),
            (860.0, 640.0),
            (1120.0, 620.0),
            (1120.0, 470.0),
        ])?;
        assert_eq!(
            [player.hero().count("tea"), player.hero().count("lantern")],
            [0, 1]
        );

        // The lantern moves down a row.
        player.tap(North)?;
        player.picture("bag")?;
        for button in [West, DpadDown, West, RightShoulder] {
            player.tap(button)?;
        }
        assert_eq!(
            player.hero().bag[4].as_ref().map(|it| &*it.item),
            Some("lantern")
        );
        player.picture("deck")?;
        player.tap(East)?;

        player.tap(Start)?;
        player.choose("njin-save")?;
        player.tap(South)?;
        player.picture("saves")?;
        assert!(player.ctx().save_info("slot-1")?.is_some());
        player.tap(East)?;
        player.choose("njin-settings")?;
        player.picture("settings")?;
        player.tap(East)?;
        player.tap(East)?;

        player.talk_at(&[(1120.0, 640.0), (1680.0, 640.0)])?;
        let stood = player.stage()?[0];
        player.wait_for_scene(BATTLE)?;
        player.picture("battle")?;
        player.fight()?;
        assert_eq!(player.hero().count("flame"), 1, "the fox has won");
        assert_eq!(player.stage()?[0], stood);
        player.read()?;
        player.talk_at(&[(1120.0, 640.0), (790.0, 690.0)])?;
        player.wait("the festival", |ctx| ctx.is_talking())?;
        player.picture("festival")?;
        player.read()?;
        player.wait_for_scene(ENDING)?;
        player.picture("ending")?;
        player.choose("the-end")?;
        player.wait_for_scene(TITLE)?;

        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("town");
        let report = njin::testing::check_translations(&mut player.0, source)?;
        assert!(report.is_clean(), "{report}");
    }
    Ok(())
}

#[test]
fn skipping_the_theft_ends_as_watching_it_does() -> Result {
    let folder = tempfile::tempdir()?;
    let [mut watcher, mut skipper] = [(); 2].map(|()| Player::start(folder.path(), "en").unwrap());
    watcher.begin()?;
    watcher.read()?;
    watcher.wait("the cutscene's end", town::is_free)?;
    skipper.begin()?;
    skipper.tap(East)?;
    skipper.0.steps(4)?;
    assert!(town::is_free(skipper.ctx()));
    assert_eq!(skipper.stage()?, watcher.stage()?);
    Ok(())
}

#[test]
fn a_save_goes_on_in_the_middle_of_a_cutscene_or_a_conversation() -> Result {
    let folder = tempfile::tempdir()?;
    let mut player = Player::start(folder.path(), "en")?;
    let load = |slot: &str| -> Result<Player> {
        let mut other = Player::start(folder.path(), "vi")?;
        other.choose("njin-load")?;
        other.choose(slot)?;
        other.wait_for_scene(TOWN)?;
        Ok(other)
    };
    player.begin()?;
    player.0.steps(150)?;
    player.ctx().save("slot-1")?;
    player.read()?;
    let mut other = load("Ô 1")?;
    other.read()?;
    assert_eq!(other.stage()?, player.stage()?);

    player.walk(TO_TAM)?;
    while player.hero().count("cake") == 0 {
        player.tap(South)?;
    }
    player.ctx().save("slot-2")?;
    let mut other = load("Ô 2")?;
    assert!(
        other
            .line()
            .is_some_and(|line| line.starts_with("Em cầm lấy 2 cái"))
    );
    other.read()?;
    assert_eq!(other.hero(), player.hero(), "nothing is given twice");
    assert!(town::is_free(other.ctx()), "the theft does not play again");
    Ok(())
}

#[test]
fn a_name_with_tags_in_it_stays_text() -> Result {
    let folder = tempfile::tempdir()?;
    let mut player = Player::start(folder.path(), "en")?;
    story::begin(player.ctx(), "<wave>{x}")?;
    player.wait("the theft", |ctx| ctx.is_talking())?;
    player.ctx().next_line()?;
    for language in ["en", "vi"] {
        let ctx = player.ctx();
        ctx.locale.set_language(language)?;
        let line = ctx
            .state
            .get::<Talk>()
            .line()
            .ok_or("no line")?
            .translated(&ctx.locale);
        assert!(
            ctx.draw
                .markup(line, Vec2::ZERO)
                .plain()
                .starts_with("<wave>{x}")
        );
    }
    Ok(())
}

#[test]
fn the_game_rewinds_into_a_battle_and_its_conversation() -> Result {
    let folder = tempfile::tempdir()?;
    let mut player = Player::start(folder.path(), "en")?;
    player.begin()?;
    player.tap(East)?;
    player.wait("the cutscene's end", town::is_free)?;
    let hero = player.ctx().state.get_mut::<Hero>();
    hero.add("lantern", 1)?;
    hero.deck.push(Card::Drum);
    player.walk(&[(1120.0, 640.0), (1680.0, 640.0)])?;
    player.tap(South)?;
    let talking = player.0.snapshot()?;
    player.read()?;
    player.wait_for_scene(BATTLE)?;
    let fighting = player.0.snapshot()?;
    player.fight()?;
    let outcome = (player.hero(), player.line());

    player.0.restore(&fighting)?;
    player.fight()?;
    assert_eq!((player.hero(), player.line()), outcome);
    player.0.restore(&talking)?;
    player.read()?;
    player.wait_for_scene(BATTLE)?;
    player.fight()?;
    assert_eq!((player.hero(), player.line()), outcome);
    Ok(())
}
