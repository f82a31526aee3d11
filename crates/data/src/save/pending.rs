//! Saves wait for a pending load. They would otherwise put the abandoned game, or the fresh scene,
//! in place of the player's.

use njin_app::Context;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// The slots to save to after a load. Only the load owns it, so it goes if that is superseded.
#[derive(Default)]
pub(super) struct ThenSave(RefCell<Vec<String>>);

/// Kept in `ctx.state`.
#[derive(Default)]
struct Pending(Weak<ThenSave>);

impl ThenSave {
    pub(super) fn into_slots(self: Rc<Self>) -> Vec<String> {
        self.0.take()
    }
}

impl Drop for ThenSave {
    fn drop(&mut self) {
        let slots = self.0.get_mut();
        if !slots.is_empty() {
            tracing::warn!("{slots:?} not saved: they waited for a load that did not take place");
        }
    }
}

/// Marks a load as pending. It takes over the saves that wait for an earlier one.
pub(super) fn begin(ctx: &mut Context) -> Rc<ThenSave> {
    let Pending(pending) = ctx.state.get_or_default();
    let then_save = pending.upgrade().unwrap_or_default();
    *pending = Rc::downgrade(&then_save);
    then_save
}

/// Puts a save off if a load is pending, and says whether it did.
pub(super) fn defer(ctx: &Context, slot: &str) -> bool {
    let Some(then_save) = ctx.state.try_get().and_then(|Pending(load)| load.upgrade()) else {
        return false;
    };
    then_save.0.borrow_mut().push(slot.into());
    true
}
