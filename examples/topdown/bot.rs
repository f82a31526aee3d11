//! A player for the tests. It looks at the game, and touches nothing but a gamepad.

use crate::{ENDING, GAME_OVER, PLAY, bell::Bell, bell::Night, crowd::Crowd, knight};
use crate::{pickups::Pickup, world::Gate, world::Walls};
use njin::prelude::*;

/// Presses and releases a button, then runs the frame in which a new scene would enter.
pub(crate) fn tap(game: &mut Headless, button: PadButton) -> Result {
    game.press(button);
    game.step()?;
    game.release(button);
    game.steps(2)
}

/// From the title to the ending.
pub(crate) fn play(game: &mut Headless) -> Result {
    play_until(game, |_| false)
}

pub(crate) fn play_until(game: &mut Headless, done: impl Fn(&Context) -> bool) -> Result {
    for _ in 0..4000 {
        let ctx = game.context();
        match ctx.scenes.current() {
            _ if done(ctx) => return Ok(()),
            Some(ENDING) => return game.steps(60),
            Some(GAME_OVER) => {
                return Err(format!("the bot fell in frame {}", ctx.time.frame()).into());
            }
            Some(PLAY) => fight(game)?,
            _ => {
                game.steps(30)?;
                tap(game, PadButton::South)?;
            }
        }
    }
    Err("the bot lost its way".into())
}

/// What the bot means to do for the next few frames.
pub(crate) struct Plan {
    pub(crate) tilt: Vec2,
    pub(crate) attack: bool,
    pub(crate) dash: bool,
}

fn fight(game: &mut Headless) -> Result {
    let plan = plan(game.context())?;
    game.move_stick(1, Stick::Left, plan.tilt);
    match plan.attack {
        true => game.press(PadButton::West),
        false => game.release(PadButton::West),
    }
    if plan.dash {
        tap(game, PadButton::East)?;
    }
    game.steps(5)
}

pub(crate) fn plan(ctx: &mut Context) -> Result<Plan> {
    let (here, goal) = (knight::position(ctx)?, goal(ctx)?);
    let path = ctx
        .state
        .get::<Walls>()
        .finder()
        .path(here, goal)
        .unwrap_or_default();
    let way = path
        .first()
        .map_or(Vec2::ZERO, |&step| (step - here).normalize_or_zero());
    let threat = ctx.state.get::<Crowd>().nearest(here, 38.0);
    let (at_night, arrived) = (ctx.state.contains::<Night>(), here.distance(goal) < 6.0);
    let tilt = match threat.map(|(_, offset)| offset) {
        Some(offset) if offset.length() < 24.0 => -offset.normalize_or_zero(),
        Some(offset) if offset.length() < 30.0 => Vec2::ZERO,
        _ if arrived => Vec2::ZERO,
        _ => way,
    };
    Ok(Plan {
        tilt,
        attack: threat.is_some() || (arrived && !at_night),
        dash: threat.is_none() && path.len() > 12 && ctx.time.frame() % 240 < 5,
    })
}

/// A gem or, before the night, an enemy nearby; or else a guard; or else the foot of the bell.
fn goal(ctx: &mut Context) -> Result<Vec2> {
    let here = knight::position(ctx)?;
    let (pickups, gates, bells, places) = ctx.world.queries::<(
        Query<(&Transform, &Pickup)>,
        Query<(&Transform, &Gate)>,
        Query<&Transform, With<Bell>>,
        Query<&Transform>,
    )>();
    let finder = ctx.state.get::<Walls>().finder().max_cells(40);
    let gems = pickups
        .iter()
        .filter(|(_, pickup)| pickup.experience > 0)
        .map(|(at, _)| at.position);
    let prey = ctx.state.get::<Crowd>().nearest(here, 70.0);
    let prey = prey.filter(|_| !ctx.state.contains::<Night>());
    let gem = gems
        .chain(prey.map(|(_, offset)| here + offset))
        .filter(|&gem| gem.distance(here) < 70.0 && finder.path(here, gem).is_some())
        .min_by_key(|gem| gem.distance(here) as u32);
    let guarded = gates.iter().filter(|(_, gate)| !gate.guards.is_empty());
    let next = guarded.max_by_key(|(at, _)| at.position.y as i32);
    let guard = next.and_then(|(_, gate)| Some(places.get(gate.guards[0]).ok()?.position));
    Ok(gem
        .or(guard)
        .unwrap_or(bells.single()?.position + vec2(4.0, 24.0)))
}
