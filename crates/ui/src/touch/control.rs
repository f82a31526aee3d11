//! One control: its shape, and what a finger on it means.

use crate::Anchor;
use njin_core::{Rect, Vec2, vec2};

/// How far from its middle a control takes a finger, in radii. A thumb aims without looking.
const REACH: f32 = 1.35;
/// The part of a stick's or a D-pad's travel in which nothing happens.
const DEAD_ZONE: f32 = 0.15;
/// How far a stick's knob travels, in radii.
pub(super) const TRAVEL: f32 = 0.7;
/// The distance between the middles of a pair's buttons, in diameters.
const PAIR_SPACING: f32 = 1.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Button,
    Pair,
    Dpad,
    Stick,
}

/// A stick, a D-pad, a pair of buttons or a button, for [`TouchControls`](crate::TouchControls).
#[derive(Clone, Debug)]
#[must_use = "a control does nothing until it is given to `TouchControls`"]
pub struct TouchControl {
    pub(super) kind: Kind,
    /// The 2D axis of a stick or a D-pad.
    axis: Option<String>,
    /// One for a button. Otherwise left and right, then up and down if it has them.
    pub(super) actions: Vec<String>,
    pub(super) label: String,
    /// That of the message which translates the label.
    pub(super) key: String,
    pub(super) anchor: Anchor,
    pub(super) offset: Vec2,
    diameter: f32,
    /// Where it was last laid out, in logical pixels of the window.
    pub(super) rect: Rect,
}

impl TouchControl {
    /// A button that holds an action, at the bottom right. Its label is the message
    /// `action-NAME`, or else the action's name.
    pub fn button(action: &str) -> Self {
        Self {
            label: action.into(),
            key: format!("action-{action}"),
            anchor: Anchor::BottomRight,
            ..Self::new(Kind::Button, 76.0, vec![action.into()])
        }
    }

    /// A left and a right arrow that hold these actions, at the bottom left.
    pub fn left_right(left: &str, right: &str) -> Self {
        Self::new(Kind::Pair, 76.0, vec![left.into(), right.into()])
    }

    /// A pad of eight directions for a [2D axis](njin_input::Input::add_axis2), at the bottom left.
    pub fn dpad(axis: &str) -> Self {
        Self::of_axis(Kind::Dpad, axis)
    }

    /// An analog stick for a [2D axis](njin_input::Input::add_axis2), at the bottom left.
    pub fn stick(axis: &str) -> Self {
        Self::of_axis(Kind::Stick, axis)
    }

    /// Sets the text on a button. It is translated if it is a message's key.
    pub fn label(self, label: impl Into<String>) -> Self {
        let label: String = label.into();
        Self {
            key: label.clone(),
            label,
            ..self
        }
    }

    /// Sets the edge or corner of the window that it keeps to.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Moves it from its place, right and down, in logical pixels. Ignored unless finite.
    pub fn offset(mut self, offset: Vec2) -> Self {
        if offset.is_finite() {
            self.offset = offset;
        }
        self
    }

    /// Sets its diameter in logical pixels: 76 for a button and 128 for a stick or a D-pad by
    /// default. Ignored unless positive and finite.
    pub fn size(mut self, diameter: f32) -> Self {
        if diameter > 0.0 && diameter.is_finite() {
            self.diameter = diameter;
        }
        self
    }

    fn new(kind: Kind, diameter: f32, actions: Vec<String>) -> Self {
        Self {
            kind,
            axis: None,
            actions,
            label: String::new(),
            key: String::new(),
            anchor: Anchor::BottomLeft,
            offset: Vec2::ZERO,
            diameter,
            rect: Rect::default(),
        }
    }

    fn of_axis(kind: Kind, axis: &str) -> Self {
        let actions = ["left", "right", "up", "down"].map(|way| format!("{axis}_{way}"));
        Self {
            axis: Some(axis.into()),
            ..Self::new(kind, 128.0, actions.into())
        }
    }

    /// Its size before any shrinking.
    pub(super) fn extent(&self) -> Vec2 {
        let spacing = f32::from(self.kind == Kind::Pair) * PAIR_SPACING;
        vec2(1.0 + spacing, 1.0) * self.diameter
    }

    pub(super) fn radius(&self) -> f32 {
        self.rect.height / 2.0
    }

    /// The middle of the circle that holds this one of its actions.
    pub(super) fn center_of(&self, action: usize) -> Vec2 {
        let to_the_side = self.rect.width / 2.0 - self.radius();
        self.rect.center()
            + Vec2::X
                * if action == 0 {
                    -to_the_side
                } else {
                    to_the_side
                }
    }

    pub(super) fn area_of(&self, name: &str) -> Option<Rect> {
        let action = self.actions.iter().position(|action| action == name);
        let action = action.or((self.axis.as_deref() == Some(name)).then_some(0))?;
        let size = Vec2::splat(self.rect.height);
        Some(Rect::centered(self.center_of(action), size))
    }

    /// How far a point is from its middle, in radii, if that is within reach.
    pub(super) fn reach(&self, at: Vec2) -> Option<f32> {
        let nearest = at.max(self.center_of(0)).min(self.center_of(1));
        Some(at.distance(nearest) / self.radius()).filter(|&radii| radii <= REACH)
    }

    /// Where a finger has the knob, with 1 for its whole travel.
    pub(super) fn tilt(&self, at: Vec2) -> Vec2 {
        ((at - self.rect.center()) / (self.radius() * TRAVEL)).clamp_length_max(1.0)
    }

    /// How far a finger here pushes each of its actions.
    pub(super) fn pushes(&self, at: Vec2) -> [f32; 4] {
        let tilt = self.tilt(at);
        let beyond = (tilt.length() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
        let way = tilt.normalize_or_zero();
        let ways = [-way.x, way.x, -way.y, way.y];
        match self.kind {
            Kind::Button => [1.0, 0.0, 0.0, 0.0],
            Kind::Pair => [tilt.x < 0.0, tilt.x >= 0.0, false, false].map(f32::from),
            // Each diagonal is half as wide as a straight direction, so it is not hit by accident.
            Kind::Dpad => ways.map(|part| f32::from(beyond > 0.0 && part > 0.5)),
            Kind::Stick => ways.map(|part| (part * beyond).max(0.0)),
        }
    }
}
