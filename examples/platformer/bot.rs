//! A player that follows `assets/route.toml`. It looks at the game, but only ever presses buttons.

use crate::enemies::Walker;
use crate::hero::{Hero, Mood};
use crate::{ENDING, PLAY, shuttle::Shuttle, trail::Progress};
use njin::{
    input::{Button, TouchPhase},
    prelude::*,
};
use serde::Deserialize;

const TILE: f32 = 16.0;
/// The frames that one step of the route may take.
const PATIENCE: u32 = 900;

/// Left, right, down and jump.
pub(crate) type Buttons = [Button; 4];
pub(crate) const KEYBOARD: Buttons = [
    Button::Key(Key::Left),
    Button::Key(Key::Right),
    Button::Key(Key::Down),
    Button::Key(Key::Space),
];

/// The actions of those buttons.
const ACTIONS: [&str; 4] = ["move_left", "move_right", "move_down", "jump"];

/// Places are in tiles.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Step {
    /// Runs to this column, stomping the beetles on the way.
    Run(f32),
    /// Jumps, and steers for this column until it lands.
    Leap(f32),
    /// Runs on to a spring or off a ledge, and steers for this column until it lands.
    Fly(f32),
    /// Drops through planks, down to this row.
    Drop(f32),
    /// Stands until a lift or a bat is at this column and row.
    Await(f32, f32),
}

#[derive(Deserialize)]
struct Route {
    levels: Vec<Vec<Step>>,
}

/// What the bot sees of the fox.
pub(crate) struct Fox {
    pub(crate) place: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) grounded: bool,
    pub(crate) mood: Mood,
    pub(crate) hearts: u32,
}

pub(crate) struct Bot {
    pub(crate) game: Headless,
    /// Whether it holds the controls on the screen instead of its buttons.
    pub(crate) uses_touch: bool,
    buttons: Buttons,
    held: [bool; 4],
}

impl Bot {
    pub(crate) fn new(game: Headless, buttons: Buttons) -> Self {
        Self {
            game,
            uses_touch: false,
            buttons,
            held: [false; 4],
        }
    }

    /// From the title to the ending.
    pub(crate) fn play_through(&mut self) -> Result {
        self.start()?;
        self.play_levels()
    }

    /// From the start of the first level to the ending.
    pub(crate) fn play_levels(&mut self) -> Result {
        for (level, steps) in self.route()?.iter().enumerate() {
            self.follow(steps)?;
            self.wait_until(|ctx| ctx.state.get::<Progress>().level > level)?;
        }
        self.wait_until(|ctx| ctx.scenes.current() == Some(ENDING))?;
        self.game.steps(150)
    }

    /// Chooses the title's first button.
    pub(crate) fn start(&mut self) -> Result {
        self.game.steps(60)?;
        self.tap(self.buttons[3])?;
        self.wait_until(|ctx| ctx.scenes.current() == Some(PLAY))
    }

    pub(crate) fn route(&mut self) -> Result<Vec<Vec<Step>>> {
        let text = self.game.context().assets.read_text("route.toml")?;
        Ok(njin::files::parse_toml::<Route>("route.toml".as_ref(), &text)?.levels)
    }

    pub(crate) fn follow(&mut self, steps: &[Step]) -> Result {
        self.wait_until(|ctx| !ctx.scenes.is_fading())?;
        for &step in steps {
            let taken = self.take(step);
            taken.map_err(|error| error.context(format!("{step:?}")))?;
            let (frame, fox) = (self.game.context().time.frame(), self.fox()?);
            debug!(
                "frame {frame}: {step:?} ends at {} with {} hearts",
                fox.place / TILE,
                fox.hearts
            );
        }
        self.hold([false; 4])
    }

    pub(crate) fn tap(&mut self, button: impl Into<Button> + Copy) -> Result {
        self.game.press(button);
        self.game.steps(2)?;
        self.game.release(button);
        self.game.steps(2)
    }

    pub(crate) fn wait_until(&mut self, mut done: impl FnMut(&mut Context) -> bool) -> Result {
        for _ in 0..PATIENCE {
            if done(self.game.context()) {
                return Ok(());
            }
            self.hold([false; 4])?;
        }
        Err("the bot waited in vain".into())
    }

    pub(crate) fn fox(&mut self) -> Result<Fox> {
        let foxes = self
            .game
            .context()
            .world
            .query::<(&Transform, &Platformer, &Hero)>();
        let (at, body, hero) = foxes.single()?;
        Ok(Fox {
            place: at.position,
            velocity: body.velocity(),
            grounded: body.is_grounded(),
            mood: hero.mood,
            hearts: hero.hearts,
        })
    }

    fn take(&mut self, step: Step) -> Result {
        if let Step::Await(column, row) = step {
            return self.wait_until(|ctx| {
                let shuttles = ctx.world.query_filtered::<&Transform, With<Shuttle>>();
                shuttles
                    .iter()
                    .any(|at| at.position.distance(vec2(column, row) * TILE) < 3.0)
            });
        }
        let (start, mut flew) = (self.fox()?.place, false);
        for _ in 0..PATIENCE {
            let fox = self.fox()?;
            match fox.mood {
                Mood::Playing => flew |= !fox.grounded,
                Mood::Cheering => return Ok(()),
                Mood::Lost => {
                    return Err(format!("the fox was lost at {}", fox.place / TILE).into());
                }
            }
            let buttons = match step {
                Step::Run(column) => {
                    let way = (column * TILE - start.x).signum();
                    if fox.grounded && (column * TILE - fox.place.x) * way <= 0.0 {
                        return Ok(());
                    }
                    match self.beetle_near(&fox) {
                        Some(beetle) => steering(&fox, beetle, !fox.grounded || !self.held[3]),
                        None if fox.grounded => [way < 0.0, way > 0.0, false, false],
                        None => steering(&fox, column * TILE, false),
                    }
                }
                Step::Leap(column) | Step::Fly(column) if !(flew && fox.grounded) => {
                    steering(&fox, column * TILE, matches!(step, Step::Leap(_)))
                }
                Step::Drop(row) if !fox.grounded || fox.place.y < row * TILE - 1.0 => {
                    [false, false, true, false]
                }
                _ => return self.hold([false; 4]),
            };
            self.hold(buttons)?;
        }
        Err(format!("the fox is stuck at {}", self.fox()?.place / TILE).into())
    }

    fn beetle_near(&mut self, fox: &Fox) -> Option<f32> {
        let beetles = self
            .game
            .context()
            .world
            .query_filtered::<&Transform, With<Walker>>();
        let near = Rect::new(fox.place.x - 24.0, fox.place.y - 8.0, 72.0, 72.0);
        let mut places = beetles.iter().map(|at| at.position);
        places
            .find(|&place| near.contains(place))
            .map(|place| place.x)
    }

    /// Plays one frame with these buttons down.
    fn hold(&mut self, down: [bool; 4]) -> Result {
        for (index, button) in self.buttons.into_iter().enumerate() {
            match (self.held[index], down[index], self.uses_touch) {
                (false, true, false) => self.game.press(button),
                (true, false, false) => self.game.release(button),
                (false, true, true) => {
                    let controls = self.game.context().state.get::<TouchControls>();
                    let area = controls.find(ACTIONS[index]).ok_or("no touch controls")?;
                    self.game
                        .touch(index as u64, TouchPhase::Started, area.center());
                }
                (true, false, true) => self.game.touch(index as u64, TouchPhase::Ended, Vec2::ZERO),
                _ => {}
            }
        }
        self.held = down;
        self.game.step()
    }
}

/// The buttons that bring the fox to rest at `x`.
fn steering(fox: &Fox, x: f32, jump: bool) -> [bool; 4] {
    let gap = x - fox.place.x - fox.velocity.x * fox.velocity.x.abs() / 1600.0;
    [gap < -2.0, gap > 2.0, false, jump]
}
