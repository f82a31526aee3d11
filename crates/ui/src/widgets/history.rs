//! Carries a panel's focus and input from the controls of one frame to those of the next.

use super::{PanelInput, Widgets};
use crate::identity::{ControlKey, Controls, Match, Search, count_changes};
use crate::node::Kind;
use std::mem;

/// The controls of this frame and of the last.
#[derive(Clone, Default)]
pub(crate) struct ControlHistory {
    now: Vec<ControlKey>,
    seen: Vec<ControlKey>,
    seen_text: String,
    searches: Vec<Search>,
    was_typing: bool,
}

impl ControlHistory {
    fn seen(&self) -> Controls<'_> {
        Controls::new(&self.seen, &self.seen_text)
    }

    /// Adds a control. Returns how well it matches a control of the last frame, and that control's
    /// index.
    pub(crate) fn add(&mut self, key: ControlKey, text: &str) -> Option<(Match, usize)> {
        self.now.push(key);
        let seen = Controls::new(&self.seen, &self.seen_text);
        let now = Controls::new(&self.now, text);
        let searches = self.searches.iter_mut();
        let offers = searches.filter_map(|search| Some((search.offer(seen, now)?, search.old)));
        offers.max()
    }

    /// Notes that the player used a control of this frame.
    pub(crate) fn set_used(&mut self, control: usize) {
        self.now[control].used = true;
    }

    pub(crate) fn any_used(&self) -> bool {
        self.now.iter().any(|key| key.used)
    }

    fn search(&self, old: usize) -> Option<&Search> {
        self.searches.iter().find(|search| search.old == old)
    }

    /// The new control that matched `old` too late for this frame's input, and gets it in the next.
    fn deferred(&self, old: usize) -> Option<usize> {
        let (found, new) = self.search(old)?.best?;
        (found == Match::Likely).then_some(new)
    }
}

impl Widgets {
    pub(crate) fn find_control(&self, text_or_id: &str) -> Option<usize> {
        self.usable().find(|&control| {
            // The first part of a label is the id, if there is one.
            let names = [
                &self.history.now[control].label[0],
                &self.node_of(control).name,
            ];
            names
                .iter()
                .any(|&bytes| self.text[bytes.clone()] == *text_or_id)
        })
    }

    pub(crate) fn begin(&mut self) {
        self.history.was_typing = self.is_typing();
        let (history, input) = (&mut self.history, self.input);
        mem::swap(&mut history.now, &mut history.seen);
        mem::swap(&mut self.text, &mut history.seen_text);
        history.now.clear();
        history.searches.clear();
        let sought = [self.focus, self.held].into_iter().chain(input.targets());
        for old in sought.flatten() {
            if history.search(old).is_none() {
                history.searches.push(Search::new(history.seen(), old));
            }
        }
        self.clear();
    }

    /// `inactive` is true if another panel has the keyboard focus.
    pub(crate) fn end(&mut self, needs_focus: bool, inactive: bool) {
        self.scrolls.truncate(self.lists);
        let history = &mut self.history;
        let seen = Controls::new(&history.seen, &history.seen_text);
        count_changes(seen, &mut history.now, &self.text);
        for search in &mut history.searches {
            search.finish();
            if let Some((Match::Likely | Match::Sure, new)) = search.best
                && !search.is_unchanged()
            {
                history.now[new].changes = history.now[new].changes.max(1);
            }
        }
        self.carry_input();
        self.carry_focus(needs_focus, inactive);
        if let Some(wanted) = self
            .wanted_focus
            .take()
            .filter(|&it| self.node_of(it).enabled)
        {
            self.reveal |= self.set_focus(Some(wanted));
        }
        self.has_shown = true;
    }

    /// Keeps for the next frame the input whose control was recognised too late to take it.
    fn carry_input(&mut self) {
        let (history, old) = (&self.history, self.input);
        self.input = PanelInput {
            activated: old.activated.and_then(|to| history.deferred(to)),
            stepped: (old.stepped).and_then(|(to, step)| Some((history.deferred(to)?, step))),
            slid: (old.slid).and_then(|(to, along)| Some((history.deferred(to)?, along))),
            dropped: (old.dropped).and_then(|(to, payload)| Some((history.deferred(to)?, payload))),
            tabbed: 0,
            back: false,
        };
        if self.focus.and_then(|to| history.deferred(to)).is_none() {
            self.editor.clear_keystrokes();
        }
        self.held = self
            .held
            .and_then(|held| Some(history.search(held)?.best?.1));
        self.pressed = self.pressed.and(self.held);
    }

    /// Keeps the focus on its control, or else gives it to the nearest that can have it.
    fn carry_focus(&mut self, needs_focus: bool, inactive: bool) {
        let seen = self.history.seen();
        let search = self.focus.and_then(|old| self.history.search(old));
        if search.is_none() && !needs_focus {
            return;
        }
        let now = Controls::new(&self.history.now, &self.text);
        let new_choices = search.and_then(|search| search.first_of_new_choices(seen, now));
        let same = search.filter(|_| new_choices.is_none()).and_then(|search| {
            let found = search.best.map(|(_, new)| new);
            found.or_else(|| search.relabelled(seen, now, inactive))
        });
        let place = same
            .or(new_choices)
            .or_else(|| Some(search?.successor(seen, now)))
            .unwrap_or(0);
        // A HUD's field takes the keyboard from the game, so only the player may enter one.
        let allowed = |&control: &usize| {
            let is_field = matches!(self.node_of(control).kind, Kind::Field { .. });
            needs_focus || !is_field || (self.history.was_typing && same == Some(control))
        };
        let distance = |&control: &usize| (control.abs_diff(place), control < place);
        let nearest = self.usable().min_by_key(distance).filter(allowed);
        if nearest != same || same.is_none() {
            self.editor.restart();
            self.focus_age = 0.0;
        }
        self.reveal |= nearest != self.focus || nearest != same;
        self.focus = nearest;
    }
}
