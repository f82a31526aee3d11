//! Carries a panel's focus and input from the controls of one frame to those of the next.

use super::{Intent, Widgets};
use crate::identity::{Mark, Match, Roll, Search, count_changes};
use crate::node::Kind;
use std::mem;

/// The controls of this frame and of the last.
#[derive(Default)]
pub(crate) struct Marks {
    now: Vec<Mark>,
    seen: Vec<Mark>,
    seen_text: String,
    searches: Vec<Search>,
    was_typing: bool,
}

impl Marks {
    fn seen(&self) -> Roll<'_> {
        Roll::new(&self.seen, &self.seen_text)
    }

    /// Adds a control. Returns the last frame's control that it is taken for, and how surely.
    pub(crate) fn add(&mut self, mark: Mark, text: &str) -> Option<(Match, usize)> {
        self.now.push(mark);
        let seen = Roll::new(&self.seen, &self.seen_text);
        let now = Roll::new(&self.now, text);
        let searches = self.searches.iter_mut();
        let offers = searches.filter_map(|search| Some((search.offer(seen, now)?, search.old)));
        offers.max()
    }

    /// Notes that the player used a control of this frame.
    pub(crate) fn set_used(&mut self, control: usize) {
        self.now[control].used = true;
    }

    pub(crate) fn any_used(&self) -> bool {
        self.now.iter().any(|mark| mark.used)
    }

    fn search(&self, old: usize) -> Option<&Search> {
        self.searches.iter().find(|search| search.old == old)
    }

    /// The control that input for `old` has yet to reach.
    fn owed(&self, old: usize) -> Option<usize> {
        let (found, new) = self.search(old)?.best?;
        (found == Match::Likely).then_some(new)
    }
}

impl Widgets {
    pub(crate) fn begin(&mut self) {
        self.marks.was_typing = self.is_typing();
        let (marks, intent) = (&mut self.marks, self.intent);
        mem::swap(&mut marks.now, &mut marks.seen);
        mem::swap(&mut self.text, &mut marks.seen_text);
        marks.now.clear();
        marks.searches.clear();
        let sought = [self.focus, self.held].into_iter().chain(intent.targets());
        for old in sought.flatten() {
            if marks.search(old).is_none() {
                marks.searches.push(Search::new(marks.seen(), old));
            }
        }
        self.clear();
    }

    /// `unattended` says that another panel has the keys.
    pub(crate) fn end(&mut self, needs_focus: bool, unattended: bool) {
        self.scrolls.truncate(self.lists);
        let marks = &mut self.marks;
        let seen = Roll::new(&marks.seen, &marks.seen_text);
        count_changes(seen, &mut marks.now, &self.text);
        for search in &mut marks.searches {
            search.finish();
            if let Some((Match::Likely | Match::Sure, new)) = search.best
                && !search.is_unchanged()
            {
                marks.now[new].changes = marks.now[new].changes.max(1);
            }
        }
        self.carry_input();
        self.carry_focus(needs_focus, unattended);
    }

    /// Keeps for the next frame the input whose control was recognised too late to take it.
    fn carry_input(&mut self) {
        let (marks, old) = (&self.marks, self.intent);
        self.intent = Intent {
            activated: old.activated.and_then(|to| marks.owed(to)),
            stepped: (old.stepped).and_then(|(to, step)| Some((marks.owed(to)?, step))),
            slid: (old.slid).and_then(|(to, along)| Some((marks.owed(to)?, along))),
            back: false,
        };
        if self.focus.and_then(|to| marks.owed(to)).is_none() {
            self.editor.forget_strokes();
        }
        self.held = self.held.and_then(|held| Some(marks.search(held)?.best?.1));
        self.pressed = self.pressed.and(self.held);
    }

    /// Keeps the focus on its control, or else gives it to the nearest that can have it.
    fn carry_focus(&mut self, needs_focus: bool, unattended: bool) {
        let seen = self.marks.seen();
        let search = self.focus.and_then(|old| self.marks.search(old));
        if search.is_none() && !needs_focus {
            return;
        }
        let now = Roll::new(&self.marks.now, &self.text);
        let dealt = search.and_then(|search| search.first_of_new_choices(seen, now));
        let same = search.filter(|_| dealt.is_none()).and_then(|search| {
            let found = search.best.map(|(_, new)| new);
            found.or_else(|| search.relabelled(seen, now, unattended))
        });
        let place = same
            .or(dealt)
            .or_else(|| Some(search?.successor(seen, now)))
            .unwrap_or(0);
        // A HUD's field takes the keyboard from the game, so only the player may enter one.
        let allowed = |&control: &usize| {
            let is_field = matches!(self.node_of(control).kind, Kind::Field { .. });
            needs_focus || !is_field || (self.marks.was_typing && same == Some(control))
        };
        let distance = |&control: &usize| (control.abs_diff(place), control < place);
        let nearest = self.usable().min_by_key(distance).filter(allowed);
        if nearest != same || same.is_none() {
            self.editor.restart();
        }
        self.reveal |= nearest != self.focus || nearest != same;
        self.focus = nearest;
    }
}
