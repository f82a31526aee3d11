//! Dialogue in Ink, and cutscenes.

pub use njin_story::{
    Dialogue, DialogueBox, Line, LineShown, Property, Sequence, SequenceContext, SequenceEvent,
    Story, StoryAssets, StorySystems, Talk, TalkContext, TalkEnded, Translated, Variable, module,
};
