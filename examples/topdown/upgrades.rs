//! Experience, and the level-up menu, which is pushed over the running game.

use crate::tuning::{Growth, tuning};
use crate::{LEVEL_UP, PLAY, bell, combat::Slain, feedback::Cue, hud, knight::Knight};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

/// In the order of `art/icons.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Upgrade {
    Sword,
    Blades,
    Bolts,
    Boots,
    Heart,
    Magnet,
}

impl Upgrade {
    pub(crate) const ALL: [Self; 6] = [
        Self::Sword,
        Self::Blades,
        Self::Bolts,
        Self::Boots,
        Self::Heart,
        Self::Magnet,
    ];

    /// Its name, and what it does.
    pub(crate) fn text(self) -> (&'static str, &'static str) {
        match self {
            Self::Sword => ("Longsword", "Reaches further and cuts deeper"),
            Self::Blades => ("Moon blade", "One more blade circles you"),
            Self::Bolts => ("Star bolt", "One more bolt pierces the dead"),
            Self::Boots => ("Swift boots", "Run faster and dash sooner"),
            Self::Heart => ("Stout heart", "One more heart, and all restored"),
            Self::Magnet => ("Lodestone", "Draws gems from further away"),
        }
    }

    pub(crate) fn icon(self, icons: Texture) -> Sprite {
        Sprite::new(icons).frame(Vec2::splat(16.0), self as u32)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Towards the next level.
    pub(crate) experience: u32,
    pub(crate) slain: u32,
    ranks: [u32; 6],
}

/// What the last screen shows.
#[derive(Clone)]
pub(crate) struct Tally {
    pub(crate) level: u32,
    pub(crate) slain: u32,
}

impl Progress {
    pub(crate) fn rank(&self, upgrade: Upgrade) -> u32 {
        self.ranks[upgrade as usize]
    }

    pub(crate) fn level(&self) -> u32 {
        1 + self.ranks.iter().sum::<u32>()
    }

    pub(crate) fn needed(&self, growth: Growth) -> u32 {
        growth.first_level + growth.more_per_level * (self.level() - 1)
    }

    pub(crate) fn tally(&self) -> Tally {
        Tally {
            level: self.level(),
            slain: self.slain,
        }
    }
}

/// The three upgrades on the menu.
#[derive(Clone)]
pub(crate) struct Offer(pub(crate) [Upgrade; 3]);

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_state::<Progress>("Progress");
    systems.snapshot_state::<Progress>();
    systems.snapshot_state::<Tally>();
    systems.snapshot_state::<Offer>();
    systems.on_enter(PLAY, |ctx: &mut Context| {
        ctx.state.insert_scoped(Progress::default())
    });
    systems.on_event(|ctx: &mut Context, _: &Slain| ctx.state.get_mut::<Progress>().slain += 1);
    systems.add(Phase::FixedUpdate, level_up).in_scene(PLAY);
    systems.on_enter(LEVEL_UP, deal);
    systems.add(Phase::PostRender, menu).in_scene(LEVEL_UP);
}

fn level_up(ctx: &mut Context) -> Result {
    let progress = ctx.state.get::<Progress>();
    let earned = progress.experience >= progress.needed(tuning(&mut ctx.assets)?.growth);
    let won = bell::has_dawned(ctx);
    if earned && !won && ctx.world.query::<&Knight>().single()?.health > 0 {
        ctx.scenes.push(LEVEL_UP);
    }
    Ok(())
}

/// Two of the three weapons, and one of the other upgrades.
fn deal(ctx: &mut Context) {
    let mut deck = Upgrade::ALL;
    ctx.rng.shuffle(&mut deck[..3]);
    ctx.rng.shuffle(&mut deck[3..]);
    ctx.state.insert_scoped(Offer([deck[0], deck[1], deck[3]]));
    ctx.events.enqueue(Cue::LevelUp);
}

fn menu(ctx: &mut Context) -> Result {
    let (icons, offer) = (
        ctx.assets.texture("art/icons.png")?,
        ctx.state.get::<Offer>().0,
    );
    let chosen = Panel::menu()
        .title("Level up!")
        .dim(true)
        .show(ctx, |ui, ctx| {
            let mut chosen = None;
            ui.row(|ui| {
                for upgrade in offer {
                    let ((name, effect), rank) =
                        (upgrade.text(), ctx.state.get::<Progress>().rank(upgrade));
                    let picked = ui.card(name, |ui| {
                        ui.image(upgrade.icon(icons)).scale(2.0);
                        ui.label(name).color(hud::GOLD);
                        ui.label(effect).width(96.0).scale(0.85);
                        ui.label(format_args!("Rank {}", rank + 1))
                            .color(hud::DIM)
                            .scale(0.85);
                    });
                    if picked {
                        chosen = Some(upgrade);
                    }
                }
            });
            chosen
        });
    if let Some(upgrade) = chosen {
        grant(ctx, upgrade)?;
        ctx.scenes.pop();
    }
    Ok(())
}

fn grant(ctx: &mut Context, upgrade: Upgrade) -> Result {
    let growth = tuning(&mut ctx.assets)?.growth;
    let progress = ctx.state.get_mut::<Progress>();
    progress.experience = progress.experience.saturating_sub(progress.needed(growth));
    progress.ranks[upgrade as usize] += 1;
    for (mut knight, mut legs) in ctx.world.query::<(&mut Knight, &mut TopDown)>() {
        knight.safe = knight.safe.max(0.6); // A moment to find the controls again.
        match upgrade {
            Upgrade::Boots => {
                legs.speed += growth.speed_per_rank;
                legs.dash_cooldown *= 0.75;
            }
            Upgrade::Heart => {
                knight.max_health += 1;
                knight.health = knight.max_health;
            }
            _ => (), // The weapons and the pickups read their ranks.
        }
    }
    Ok(())
}
