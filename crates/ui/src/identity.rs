//! Tells which of this frame's controls is one that the player saw in the last frame.
//!
//! A control is known by the call that adds it and by its text. It must answer at once, before the
//! controls after it are known, so a doubtful one gets the input a frame later or not at all.

use crate::node::Kind;
use std::{mem::Discriminant, ops::Range, panic::Location};

/// After changing in so many frames running, a control's text is no guide to which it is.
const RESTLESS: u8 = 2;

/// Its name, its value, the label that starts its row, and the label above it or the control that
/// starts its row.
type Label<'a> = [&'a str; 4];

/// The call that adds a control. Those that one loop adds are peers.
pub(crate) type Origin = (&'static Location<'static>, Discriminant<Kind>);

#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) origin: Origin,
    /// A `Label`, in bytes of the panel's text.
    pub(crate) label: [Range<usize>; 4],
    /// Whether the label is the game's own id, which must match exactly.
    pub(crate) has_id: bool,
    /// Whether the player used it in this frame, which may change its text.
    pub(crate) used: bool,
    /// In how many frames running its text has changed.
    pub(crate) changes: u8,
}

/// The controls of one frame.
#[derive(Clone, Copy)]
pub(crate) struct Roll<'a> {
    marks: &'a [Mark],
    text: &'a str,
}

impl<'a> Roll<'a> {
    pub(crate) fn new(marks: &'a [Mark], text: &'a str) -> Self {
        Self { marks, text }
    }

    fn label(self, control: usize, with_above: bool) -> Label<'a> {
        let mut label = (self.marks[control].label.clone()).map(|bytes| &self.text[bytes]);
        if !with_above {
            label[3] = "";
        }
        label
    }

    fn name(self, control: usize) -> &'a str {
        self.label(control, false)[0]
    }

    fn peers(self, origin: Origin) -> impl Iterator<Item = usize> + Clone {
        (0..self.marks.len()).filter(move |&control| self.marks[control].origin == origin)
    }

    fn has(self, origin: Origin, label: Label, with_above: bool) -> bool {
        self.peers(origin)
            .any(|peer| self.label(peer, with_above) == label)
    }

    fn has_shape_of(self, other: Self) -> bool {
        let origins = |roll: Self| roll.marks.iter().map(|mark| mark.origin);
        origins(self).eq(origins(other))
    }
}

/// How well a new control matches the one that is sought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    /// In its place and relabelled by the player's last press. It keeps the focus but takes no input.
    Relabelled,
    /// It is the one, unless a later control matches better.
    Likely,
    Sure,
}

/// A control of the last frame that has the focus, or that input is meant for.
pub(crate) struct Search {
    pub(crate) old: usize,
    pub(crate) best: Option<(Match, usize)>,
    /// Whether only the label above tells it from its peers.
    with_above: bool,
    /// Among its peers, and among those of them with the same label, itself included.
    peers: Place,
    twins: Place,
    /// Whether a peer differs from it only in numbers, and whether only after the first number.
    numbered: bool,
    first_number_shared: bool,
}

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
    pub(crate) fn new(seen: Roll, old: usize) -> Self {
        let peers = seen.peers(seen.marks[old].origin);
        let twins = |with_above| {
            let label = seen.label(old, with_above);
            (peers.clone()).filter(move |&peer| seen.label(peer, with_above) == label)
        };
        let with_above = twins(true).count() < twins(false).count();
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
            twins: Place::of(old, twins(with_above)),
            numbered: alike.peek().is_some(),
            first_number_shared: alike.any(|other| first_number(other) == first_number(label)),
        }
    }

    /// Looks at the last control of `now`, and returns how well it matches if it is the best so far.
    pub(crate) fn offer(&mut self, seen: Roll, now: Roll) -> Option<Match> {
        let new = now.marks.len() - 1;
        let found = self.judge(seen, now, new)?;
        let is_better = self.best.is_none_or(|(best, _)| found > best);
        is_better.then(|| self.best.insert((found, new)).0)
    }

    fn judge(&mut self, seen: Roll, now: Roll, new: usize) -> Option<Match> {
        let mark = &seen.marks[self.old];
        if now.marks[new].origin != mark.origin {
            return None;
        }
        let in_place = self.peers.pass(new);
        let [old_label, label] =
            [(seen, self.old), (now, new)].map(|(roll, at)| roll.label(at, self.with_above));
        if label == old_label {
            let in_order = self.twins.pass(new);
            return (in_order && (in_place || self.twins.count == 1)).then_some(Match::Sure);
        }
        if mark.has_id {
            return None;
        }
        let same_number =
            !self.first_number_shared && first_number(label) == first_number(old_label);
        let alike = (!self.numbered || same_number) && are_alike(old_label, label);
        let expected = mark.used && self.peers.count == 1;
        let found =
            if alike && mark.changes > 0 || in_place && (expected || mark.changes >= RESTLESS) {
                Match::Sure
            } else if alike {
                Match::Likely
            } else if in_place && mark.used {
                Match::Relabelled
            } else {
                return None;
            };
        (!seen.has(mark.origin, label, self.with_above)).then_some(found)
    }

    /// Whether a new control has exactly its label.
    pub(crate) fn is_unchanged(&self) -> bool {
        self.twins.passed > 0
    }

    /// The verdict, once the frame has all its controls.
    pub(crate) fn finish(&mut self) {
        // Twins that all moved together keep their order.
        if let Some(new) = self.twins.taken_by
            && self.twins.passed == self.twins.count
        {
            self.best = self
                .best
                .filter(|&(found, _)| found == Match::Sure)
                .or(Some((Match::Likely, new)));
        }
    }

    /// The control that is the old one under other words, if any is. `unattended` says that the
    /// player is in another panel, as when they change the language.
    pub(crate) fn relabelled(&self, seen: Roll, now: Roll, unattended: bool) -> Option<usize> {
        let (old, mark) = (self.old, &seen.marks[self.old]);
        if mark.has_id {
            return None;
        }
        if (self.peers.count, self.peers.passed) == (1, 1) {
            return self.peers.taken_by;
        }
        if !seen.has_shape_of(now) {
            return None;
        }
        // One loop that changes all its words offers new choices. A translation changes other calls too.
        let renamed = (0..seen.marks.len())
            .filter(|&other| other != old && !same_words(seen.name(other), now.name(other)));
        let mut origins = renamed.map(|other| seen.marks[other].origin).peekable();
        let keeps = unattended || origins.peek().is_none() || origins.any(|of| of != mark.origin);
        keeps.then_some(old)
    }

    /// The first control of its loop, if that has dealt new choices of which some are as before.
    pub(crate) fn first_of_new_choices(&self, seen: Roll, now: Roll) -> Option<usize> {
        let mark = Some(&seen.marks[self.old]).filter(|mark| !mark.has_id)?;
        let (old, new) = (seen.peers(mark.origin), now.peers(mark.origin));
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
        let is_dealt = has_replaced && (2 * kept_count < count || !kept.is_sorted());
        new.clone().next().filter(|_| is_dealt)
    }

    /// Where the focus goes when its control is gone: to the first of a new set of choices, or else
    /// to the place that it left.
    pub(crate) fn successor(&self, seen: Roll, now: Roll) -> usize {
        let find = |among: Roll, roll: Roll, control: usize, near: usize| {
            let label = roll.label(control, false);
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
                .peers(roll.marks[control].origin)
                .filter_map(rank)
                .min();
            best.map(|(.., peer)| peer)
        };
        let mut fresh = (0..now.marks.len()).filter(|&new| {
            let mut peers = seen.peers(now.marks[new].origin);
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
pub(crate) fn count_changes(seen: Roll, marks: &mut [Mark], text: &str) {
    if !seen.has_shape_of(Roll { marks, text }) {
        return;
    }
    for control in 0..marks.len() {
        let (now, old) = (Roll { marks, text }, &seen.marks[control]);
        let (label, old_label) = (now.label(control, true), seen.label(control, true));
        if label[..3] == old_label[..3] {
            // The label above matters only among twins.
            let mut others = seen.peers(old.origin).filter(|&peer| peer != control);
            if label == old_label || !others.any(|peer| seen.label(peer, false)[..3] == label[..3])
            {
                continue;
            }
        } else if seen.has(old.origin, now.label(control, false), false) {
            // The rows have moved, so what looks like new text is another row.
            return marks.iter_mut().for_each(|mark| mark.changes = 0);
        }
        marks[control].changes = old.changes.saturating_add(1);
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
