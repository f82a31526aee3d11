//! Matches this frame's controls with the ones that the player saw in the last frame.
//!
//! A control is identified by the call that adds it and by its text. That call must return its
//! result before the later controls are known, so an uncertain match gets the input a frame later
//! or not at all.

use crate::node::Kind;
use std::{mem::Discriminant, ops::Range, panic::Location};

/// A control whose text has changed in this many consecutive frames is matched by position alone.
const VOLATILE_FRAMES: u8 = 2;

/// A control's name, its value, the label that starts its row, and the label above it or the
/// control that starts its row.
type Label<'a> = [&'a str; 4];

/// The call that adds a control. Those that one loop adds are peers.
pub(crate) type Origin = (&'static Location<'static>, Discriminant<Kind>);

/// What identifies a control from one frame to the next.
#[derive(Clone)]
pub(crate) struct ControlKey {
    pub(crate) origin: Origin,
    /// A `Label`, in bytes of the panel's text.
    pub(crate) label: [Range<usize>; 4],
    /// Whether the label is the game's own id, which must match exactly.
    pub(crate) has_id: bool,
    /// Whether the player used it in this frame, which may change its text.
    pub(crate) used: bool,
    /// The number of consecutive frames in which its text has changed.
    pub(crate) changes: u8,
}

/// The controls of one frame.
#[derive(Clone, Copy)]
pub(crate) struct Controls<'a> {
    keys: &'a [ControlKey],
    text: &'a str,
}

impl<'a> Controls<'a> {
    pub(crate) fn new(keys: &'a [ControlKey], text: &'a str) -> Self {
        Self { keys, text }
    }

    fn label(self, control: usize, with_above: bool) -> Label<'a> {
        let mut label = (self.keys[control].label.clone()).map(|bytes| &self.text[bytes]);
        if !with_above {
            label[3] = "";
        }
        label
    }

    fn name(self, control: usize) -> &'a str {
        self.label(control, false)[0]
    }

    fn peers(self, origin: Origin) -> impl Iterator<Item = usize> + Clone {
        (0..self.keys.len()).filter(move |&control| self.keys[control].origin == origin)
    }

    fn has(self, origin: Origin, label: Label, with_above: bool) -> bool {
        self.peers(origin)
            .any(|peer| self.label(peer, with_above) == label)
    }

    fn has_shape_of(self, other: Self) -> bool {
        let origins = |frame: Self| frame.keys.iter().map(|key| key.origin);
        origins(self).eq(origins(other))
    }
}

/// How well a new control matches the one that is sought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    /// It has the old position, and the player's last press changed its text. It keeps the focus
    /// but takes no input.
    Relabelled,
    /// It matches, unless a later control matches better.
    Likely,
    Sure,
}

/// The search for a control of the last frame that has the focus or that input is meant for.
#[derive(Clone)]
pub(crate) struct Search {
    pub(crate) old: usize,
    pub(crate) best: Option<(Match, usize)>,
    /// Whether only the label above tells it from its peers.
    with_above: bool,
    /// Its position among its peers, and among the peers that have the same label, itself included.
    peers: Place,
    duplicates: Place,
    /// Whether a peer differs from it only in numbers, and whether only after the first number.
    numbered: bool,
    first_number_shared: bool,
}

#[derive(Clone)]
struct Place {
    index: usize,
    count: usize,
    /// How many the new frame has had so far, and which control came at `index`.
    passed: usize,
    taken_by: Option<usize>,
}

impl Place {
    fn of(control: usize, among: impl Iterator<Item = usize> + Clone) -> Self {
        Self {
            index: among.clone().take_while(|&other| other < control).count(),
            count: among.count(),
            passed: 0,
            taken_by: None,
        }
    }

    /// Counts a new control, and returns whether it has the old one's place.
    fn pass(&mut self, control: usize) -> bool {
        self.passed += 1;
        let here = self.passed == self.index + 1;
        self.taken_by = self.taken_by.or(here.then_some(control));
        here
    }
}

impl Search {
    pub(crate) fn new(seen: Controls, old: usize) -> Self {
        let peers = seen.peers(seen.keys[old].origin);
        let duplicates = |with_above| {
            let label = seen.label(old, with_above);
            (peers.clone()).filter(move |&peer| seen.label(peer, with_above) == label)
        };
        let with_above = duplicates(true).count() < duplicates(false).count();
        let label = seen.label(old, with_above);
        let others = peers.clone().filter(|&peer| peer != old);
        let mut alike = others
            .map(|peer| seen.label(peer, with_above))
            .filter(|&other| are_alike(label, other))
            .peekable();
        Self {
            old,
            best: None,
            with_above,
            peers: Place::of(old, peers.clone()),
            duplicates: Place::of(old, duplicates(with_above)),
            numbered: alike.peek().is_some(),
            first_number_shared: alike.any(|other| first_number(other) == first_number(label)),
        }
    }

    /// Looks at the last control of `now`, and returns how well it matches if it is the best so far.
    pub(crate) fn offer(&mut self, seen: Controls, now: Controls) -> Option<Match> {
        let new = now.keys.len() - 1;
        let found = self.match_control(seen, now, new)?;
        let is_better = self.best.is_none_or(|(best, _)| found > best);
        is_better.then(|| self.best.insert((found, new)).0)
    }

    fn match_control(&mut self, seen: Controls, now: Controls, new: usize) -> Option<Match> {
        let key = &seen.keys[self.old];
        if now.keys[new].origin != key.origin {
            return None;
        }
        let in_place = self.peers.pass(new);
        let [old_label, label] =
            [(seen, self.old), (now, new)].map(|(frame, at)| frame.label(at, self.with_above));
        if label == old_label {
            let in_order = self.duplicates.pass(new);
            return (in_order && (in_place || self.duplicates.count == 1)).then_some(Match::Sure);
        }
        if key.has_id {
            return None;
        }
        let same_number =
            !self.first_number_shared && first_number(label) == first_number(old_label);
        let alike = (!self.numbered || same_number) && are_alike(old_label, label);
        let expected = key.used && self.peers.count == 1;
        let found = if alike && key.changes > 0
            || in_place && (expected || key.changes >= VOLATILE_FRAMES)
        {
            Match::Sure
        } else if alike {
            Match::Likely
        } else if in_place && key.used {
            Match::Relabelled
        } else {
            return None;
        };
        (!seen.has(key.origin, label, self.with_above)).then_some(found)
    }

    /// Whether a new control has exactly its label.
    pub(crate) fn is_unchanged(&self) -> bool {
        self.duplicates.passed > 0
    }

    /// Settles the match, once the frame has all its controls.
    pub(crate) fn finish(&mut self) {
        // Duplicates that all moved together keep their order.
        if let Some(new) = self.duplicates.taken_by
            && self.duplicates.passed == self.duplicates.count
        {
            self.best = self
                .best
                .filter(|&(found, _)| found == Match::Sure)
                .or(Some((Match::Likely, new)));
        }
    }

    /// The new control that is the old one with other text, if there is one. `inactive` is true if
    /// the player is in another panel, as when they change the language.
    pub(crate) fn relabelled(
        &self,
        seen: Controls,
        now: Controls,
        inactive: bool,
    ) -> Option<usize> {
        let (old, key) = (self.old, &seen.keys[self.old]);
        if key.has_id {
            return None;
        }
        if (self.peers.count, self.peers.passed) == (1, 1) {
            return self.peers.taken_by;
        }
        if !seen.has_shape_of(now) {
            return None;
        }
        // One loop that changes all its words offers new choices. A translation changes other calls
        // too.
        let renamed = (0..seen.keys.len())
            .filter(|&other| other != old && !same_words(seen.name(other), now.name(other)));
        let mut origins = renamed.map(|other| seen.keys[other].origin).peekable();
        let keeps = inactive || origins.peek().is_none() || origins.any(|of| of != key.origin);
        keeps.then_some(old)
    }

    /// The first control of its loop, if the loop now offers a new set of choices that repeats some
    /// of the old ones.
    pub(crate) fn first_of_new_choices(&self, seen: Controls, now: Controls) -> Option<usize> {
        let key = Some(&seen.keys[self.old]).filter(|key| !key.has_id)?;
        let (old, new) = (seen.peers(key.origin), now.peers(key.origin));
        let mut pairs = old.clone().zip(new.clone());
        if pairs.all(|(old, new)| continues(seen.name(old), now.name(new))) {
            return None;
        }
        let kept = (new.clone()).filter_map(|new| {
            old.clone()
                .find(|&old| continues(seen.name(old), now.name(new)))
        });
        let (count, kept_count) = (new.clone().count(), kept.clone().count());
        let has_replaced = 0 < kept_count && kept_count < count.min(old.clone().count());
        // A list that scrolls replaces rows too, but keeps most of them, and in order.
        let is_new_set = has_replaced && (2 * kept_count < count || !kept.is_sorted());
        new.clone().next().filter(|_| is_new_set)
    }

    /// Where the focus goes when its control is gone: to the first of a new set of choices, or else
    /// to the place that it left.
    pub(crate) fn successor(&self, seen: Controls, now: Controls) -> usize {
        let find = |among: Controls, frame: Controls, control: usize, near: usize| {
            let label = frame.label(control, false);
            let rank = |peer: usize| {
                let other = among.label(peer, false);
                let known = same_words(label[0], other[0]);
                known.then_some((
                    other[0] != label[0],
                    other != label,
                    peer.abs_diff(near),
                    peer,
                ))
            };
            let best = among
                .peers(frame.keys[control].origin)
                .filter_map(rank)
                .min();
            best.map(|(.., peer)| peer)
        };
        let mut fresh = (0..now.keys.len()).filter(|&new| {
            let mut peers = seen.peers(now.keys[new].origin);
            !peers.any(|peer| same_words(seen.name(peer), now.name(new)))
        });
        if let (Some(first), Some(_)) = (fresh.next(), fresh.next()) {
            return first;
        }
        let before = (0..self.old)
            .rev()
            .find_map(|old| find(now, seen, old, old));
        before.map_or(0, |before| before + 1)
    }
}

/// Counts the frames in which each control's text changed in place.
pub(crate) fn count_changes(seen: Controls, keys: &mut [ControlKey], text: &str) {
    if !seen.has_shape_of(Controls { keys, text }) {
        return;
    }
    for control in 0..keys.len() {
        let (now, old) = (Controls { keys, text }, &seen.keys[control]);
        let (label, old_label) = (now.label(control, true), seen.label(control, true));
        if label[..3] == old_label[..3] {
            // The label above matters only among duplicates.
            let mut others = seen.peers(old.origin).filter(|&peer| peer != control);
            if label == old_label || !others.any(|peer| seen.label(peer, false)[..3] == label[..3])
            {
                continue;
            }
        } else if seen.has(old.origin, now.label(control, false), false) {
            // The rows have moved, so what looks like new text is another row.
            return keys.iter_mut().for_each(|key| key.changes = 0);
        }
        keys[control].changes = old.changes.saturating_add(1);
    }
}

/// Whether two texts differ only in numbers, signs and spaces, as "Volume 40%" and "Volume 45%" do.
fn same_words(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.chars().filter(|letter| letter.is_alphabetic()));
    a.eq(b)
}

/// The same for text that may also grow, as a line of dialogue does.
pub(crate) fn continues(old: &str, new: &str) -> bool {
    same_words(old, new) || new.starts_with(old)
}

fn are_alike(old: Label, new: Label) -> bool {
    let [name, value] = [0, 1].map(|part| same_words(old[part], new[part]));
    name && value && continues(old[2], new[2]) && continues(old[3], new[3])
}

fn first_number<'a>(label: Label<'a>) -> Option<&'a str> {
    let mut runs = label
        .into_iter()
        .flat_map(|text| text.split(|c: char| !c.is_numeric()));
    runs.find(|run| !run.is_empty())
}
