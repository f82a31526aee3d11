//! What the hero has: a name, health, a bag and a deck.

use crate::cards::Card;
use njin::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) const FULL_HEALTH: i32 = 12;
pub(crate) const CAKE_HEALS: i32 = 5;

/// Its name finds its picture, `art/NAME.png`, and its words, `item-NAME`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub(crate) item: String,
    pub(crate) count: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub(crate) name: String,
    pub(crate) health: i32,
    pub(crate) bag: [Option<Stack>; 12],
    pub(crate) deck: Vec<Card>,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_state::<Hero>("Hero");
    systems.snapshot_state::<Hero>();
}

pub(crate) fn save_info(ctx: &mut Context) -> SaveInfo {
    let hero = ctx.state.get::<Hero>();
    let items: i32 = hero.bag.iter().flatten().map(|stack| stack.count).sum();
    SaveInfo::new("save-title")
        .detail("name", &hero.name)
        .detail("items", items)
}

impl Hero {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            health: FULL_HEALTH,
            bag: Default::default(),
            deck: [[Card::Spark; 3].as_slice(), &[Card::Parasol; 2]].concat(),
        }
    }

    pub(crate) fn count(&self, item: &str) -> i32 {
        let stack = self.bag.iter().flatten().find(|stack| stack.item == item);
        stack.map_or(0, |stack| stack.count)
    }

    /// A negative count takes some away.
    pub(crate) fn add(&mut self, item: &str, count: i32) -> Result {
        let own = self
            .bag
            .iter()
            .position(|it| it.as_ref().is_some_and(|it| it.item == item));
        let slot = own.or_else(|| self.bag.iter().position(Option::is_none));
        let (item, count) = (item.to_owned(), self.count(item) + count);
        self.bag[slot.ok_or("the bag is full")?] = (count > 0).then_some(Stack { item, count });
        Ok(())
    }

    pub(crate) fn can_eat(&self) -> bool {
        self.count("cake") > 0 && self.health < FULL_HEALTH
    }

    pub(crate) fn eat(&mut self) -> Result {
        self.health = (self.health + CAKE_HEALS).min(FULL_HEALTH);
        self.add("cake", -1)
    }
}
