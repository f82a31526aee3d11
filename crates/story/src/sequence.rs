//! Cutscenes, as plain data.

mod camera;
mod play;

pub use play::SequenceContext;
pub(crate) use play::setup;

use njin_core::{Color, Ease, Vec2};
use njin_ecs::{Component, Entity, bevy_ecs};
use serde::{Deserialize, Serialize};

/// What a [`Sequence::tween`] changes, and to what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// The position of its `Transform`.
    Position(Vec2),
    /// The scale of its `Transform`.
    Scale(Vec2),
    /// The rotation of its `Transform`, in radians.
    Rotation(f32),
    /// The tint of its sprite, or the colour of its text.
    Tint(Color),
    /// The zoom of its camera.
    Zoom(f32),
}

/// The event that [`Sequence::send`] triggers. It comes once, whether the sequence is watched or skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SequenceEvent {
    /// The name given to `send`.
    pub name: String,
    /// The entity that has the sequence.
    pub sequence: Entity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    /// With its speed.
    Walk(Entity, Vec<Vec2>, f32),
    Tween(Entity, Property, f32, Ease),
    Animate(Entity, String),
    Say(String, String),
    Talk(String, String),
    Wait(f32),
    WaitUntil(String),
    /// To this opacity.
    Fade(f32, f32),
    /// `None` is back to what it followed.
    Camera(Option<Vec2>, f32),
    Send(String),
    Together(Vec<Track>),
}

/// Steps in series, and how far they have got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Track {
    steps: Vec<Step>,
    next: usize,
    /// In the present step: the ticks that it has had, or the points of a path that have been reached.
    progress: usize,
    /// What the present step changes, as it was when that began.
    from: Option<Property>,
}

/// A cutscene: steps that happen one after another, on ticks. It is a component, and plain data, so
/// saves and snapshots hold it halfway through. [Play](SequenceContext::play_sequence) it on the context.
///
/// Skipping it runs the same steps at once, so it ends in the same state as watching it. It still stops for
/// the player's choices, and for the conditions that it waits on. A step whose entity is gone is left out.
///
/// ```
/// # use {njin_core::vec2, njin_story::Sequence};
/// # let mut world = njin_ecs::Registry::new();
/// # let (guard, hero) = (world.spawn(()), world.spawn(()));
/// let arrest = Sequence::new()
///     .together([
///         Sequence::new().walk(guard, [vec2(80.0, 40.0)], 60.0),
///         Sequence::new().wait(0.5).animate(hero, "startled"),
///     ])
///     .say("Guard", "Come with me.")
///     .fade_out(1.0)
///     .send("to jail");
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use = "a sequence does nothing until it is played"]
pub struct Sequence {
    track: Track,
    /// The opacity of its fade.
    cover: f32,
    /// What the camera followed before the sequence took it over.
    followed: Option<Entity>,
    is_skipping: bool,
    pub(crate) is_unskippable: bool,
}

impl Sequence {
    /// One with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves an entity through these points at `speed` units a second, whatever is in its way.
    pub fn walk(self, entity: Entity, path: impl IntoIterator<Item = Vec2>, speed: f32) -> Self {
        self.add(Step::Walk(entity, path.into_iter().collect(), speed))
    }

    /// Changes a property of an entity over some seconds.
    pub fn tween(self, entity: Entity, to: Property, seconds: f32, ease: Ease) -> Self {
        self.add(Step::Tween(entity, to, seconds, ease))
    }

    /// Starts a clip of an entity's `Animator`, and goes on at once.
    pub fn animate(self, entity: Entity, clip: impl Into<String>) -> Self {
        self.add(Step::Animate(entity, clip.into()))
    }

    /// [Says](crate::TalkContext::say) a line, and waits until the player has read it.
    pub fn say(self, speaker: impl Into<String>, text: impl Into<String>) -> Self {
        self.add(Step::Say(speaker.into(), text.into()))
    }

    /// [Starts](crate::TalkContext::talk) a conversation, and waits for its end.
    pub fn talk(self, story: impl Into<String>, knot: impl Into<String>) -> Self {
        self.add(Step::Talk(story.into(), knot.into()))
    }

    /// Waits some seconds.
    pub fn wait(self, seconds: f32) -> Self {
        self.add(Step::Wait(seconds))
    }

    /// Waits until the [condition](crate::StorySystems::sequence_condition) of this name holds.
    pub fn wait_until(self, condition: impl Into<String>) -> Self {
        self.add(Step::WaitUntil(condition.into()))
    }

    /// Covers the world with black, under the menus and the dialogue box, until it fades in or the sequence ends.
    pub fn fade_out(self, seconds: f32) -> Self {
        self.add(Step::Fade(1.0, seconds))
    }

    /// Takes that cover away.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.add(Step::Fade(0.0, seconds))
    }

    /// Moves the main camera to a point. One that has a `Follow` goes back to its target when the sequence ends.
    pub fn camera_to(self, point: Vec2, seconds: f32) -> Self {
        self.add(Step::Camera(Some(point), seconds))
    }

    /// Moves the camera back to the target of its `Follow`.
    pub fn camera_back(self, seconds: f32) -> Self {
        self.add(Step::Camera(None, seconds))
    }

    /// Triggers a [`SequenceEvent`]. Its listeners run before the next step.
    pub fn send(self, name: impl Into<String>) -> Self {
        self.add(Step::Send(name.into()))
    }

    /// Plays these side by side, and goes on when the last has ended.
    pub fn together(mut self, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<_> = parts.into_iter().collect();
        self.is_unskippable |= parts.iter().any(|part| part.is_unskippable);
        self.add(Step::Together(
            parts.into_iter().map(|part| part.track).collect(),
        ))
    }

    /// Adds the steps of another.
    pub fn then(mut self, more: Self) -> Self {
        self.is_unskippable |= more.is_unskippable;
        self.track.steps.extend(more.track.steps);
        self
    }

    /// Sets whether [`skip_sequences`](SequenceContext::skip_sequences) skips it, as it does by default.
    pub fn skippable(self, skippable: bool) -> Self {
        Self {
            is_unskippable: !skippable,
            ..self
        }
    }

    /// Skips the rest of it, from the next tick on.
    pub fn skip(&mut self) {
        self.is_skipping = true;
    }

    fn add(mut self, step: Step) -> Self {
        self.track.steps.push(step);
        self
    }
}
