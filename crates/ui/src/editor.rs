//! Editing the text field that has the focus.

use crate::caret::{BidiRuns, is_right_to_left};
use njin_input::{Button, Input, InputEvent, Key};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// What happened to a [text field](crate::Widgets::text_field) in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextEdit {
    /// Whether its text changed.
    pub changed: bool,
    /// Whether Enter was pressed in it, or Done on the on-screen keyboard.
    pub submitted: bool,
}

#[derive(Clone)]
pub(crate) enum Keystroke {
    Typed(char),
    Key(Key, Modifiers),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Modifiers {
    shift: bool,
    /// Ctrl, or Cmd.
    command: bool,
}

impl Modifiers {
    fn of(input: &Input) -> Self {
        let input = input.unmasked();
        // One may have been let go later in this very frame.
        let any = |keys: &[Key]| {
            keys.iter()
                .any(|&key| input.is_down(key) || input.just_released(key))
        };
        let command = any(&[
            Key::LeftControl,
            Key::RightControl,
            Key::LeftSuper,
            Key::RightSuper,
        ]);
        Self {
            shift: any(&[Key::LeftShift, Key::RightShift]),
            // Windows reports AltGr as Ctrl with Alt.
            command: command && !any(&[Key::LeftAlt, Key::RightAlt]),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Editor {
    pub(crate) keystrokes: Vec<Keystroke>,
    /// The last key pressed in the field. The snapshot hides its repeats, since it was claimed.
    repeating: Option<Key>,
    /// In bytes.
    pub(crate) caret: usize,
    /// The other end of the selection.
    pub(crate) anchor: Option<usize>,
    /// For the clipboard, until the panel passes it on.
    pub(crate) copied: Option<String>,
    /// The on-screen keyboard, while it is open.
    pub(crate) keyboard: Option<crate::keyboard::Keyboard>,
    pub(crate) runs: BidiRuns,
    pub(crate) composing: String,
    pub(crate) composing_caret: usize,
    /// The x of a click that moves the caret. Painting resolves it, since only that can measure
    /// text.
    pub(crate) clicked_x: Option<f32>,
    /// The x to which a pointer has dragged the selection.
    pub(crate) dragged_x: Option<f32>,
    /// How far the text is moved left to keep the caret in view.
    pub(crate) scroll: f32,
    /// Seconds since the last stroke, for blinking.
    pub(crate) idle: f32,
}

impl Editor {
    /// Starts on another field, at its end.
    pub(crate) fn restart(&mut self) {
        self.clear_keystrokes();
        self.forget_composing();
        (self.repeating, self.anchor, self.keyboard) = (None, None, None);
        (self.caret, self.scroll, self.idle) = (usize::MAX, 0.0, 0.0);
    }

    pub(crate) fn has_keystrokes(&self) -> bool {
        !self.keystrokes.is_empty()
    }

    pub(crate) fn clear_keystrokes(&mut self) {
        self.keystrokes.clear();
    }

    pub(crate) fn forget_composing(&mut self) {
        self.composing.clear();
        self.composing_caret = 0;
    }

    /// Collects the frame's keystrokes in order, which matters when several share a frame.
    pub(crate) fn listen(&mut self, input: &Input, seconds: f32) {
        let held = Modifiers::of(input);
        let keystrokes = input
            .frame_events()
            .iter()
            .filter_map(|event| match *event {
                InputEvent::Text(typed) if !input.text().is_empty() => {
                    Some(Keystroke::Typed(typed))
                }
                InputEvent::ButtonDown(Button::Key(key)) if input.just_pressed(key) => {
                    self.repeating = Some(key);
                    Some(Keystroke::Key(key, held))
                }
                InputEvent::KeyRepeated(key) if self.repeating == Some(key) => {
                    Some(Keystroke::Key(key, held))
                }
                _ => None,
            });
        self.composing.push_str(input.composing_text());
        let caret = input.composing_caret();
        self.composing_caret = caret.map_or(self.composing.len(), |caret| caret.end);
        let composing = !self.composing.is_empty();
        self.keystrokes.extend(
            keystrokes.filter(|stroke| !composing || matches!(stroke, Keystroke::Typed(_))),
        );
        self.idle = if self.keystrokes.is_empty() {
            self.idle + seconds
        } else {
            0.0
        };
    }

    /// The game may have changed the text under the caret.
    pub(crate) fn caret_in(&self, text: &str) -> usize {
        match text.is_char_boundary(self.caret) {
            true => self.caret,
            false => text.len(),
        }
    }

    pub(crate) fn anchor_in(&self, text: &str) -> Option<usize> {
        self.anchor.filter(|&anchor| text.is_char_boundary(anchor))
    }

    /// Returns whether the text changed.
    pub(crate) fn apply(&mut self, text: &mut String, max_chars: usize) -> bool {
        (self.caret, self.anchor) = (self.caret_in(text), self.anchor_in(text));
        let (mut changed, mut chars) = (false, text.chars().count());
        let mut keystrokes = std::mem::take(&mut self.keystrokes);
        for stroke in keystrokes.drain(..) {
            let (removed, typed) = match stroke {
                Keystroke::Typed(typed) if typed.is_control() => continue,
                Keystroke::Typed(typed) => (self.selection(), Some(typed)),
                Keystroke::Key(key, held) => match self.press(key, held, text) {
                    Some(removed) => (removed, None),
                    None => continue,
                },
            };
            chars -= text.drain(removed.clone()).count();
            let typed = typed.filter(|_| chars < max_chars);
            typed
                .into_iter()
                .for_each(|typed| text.insert(removed.start, typed));
            chars += usize::from(typed.is_some());
            (self.caret, self.anchor) = (removed.start + typed.map_or(0, char::len_utf8), None);
            changed |= typed.is_some() || !removed.is_empty();
        }
        self.keystrokes = keystrokes;
        changed
    }

    fn selection(&self) -> Range<usize> {
        let anchor = self.anchor.unwrap_or(self.caret);
        anchor.min(self.caret)..anchor.max(self.caret)
    }

    /// Moves the caret or copies. Returns the bytes to remove, if the key removes any.
    fn press(&mut self, key: Key, held: Modifiers, text: &str) -> Option<Range<usize>> {
        let (caret, selection) = (self.caret, self.selection());
        let (before, after) = text.split_at(caret);
        let (previous, next) = match held.command {
            true => (
                before
                    .unicode_word_indices()
                    .next_back()
                    .map_or(0, |(at, _)| at),
                (after.unicode_word_indices().next())
                    .map_or(text.len(), |(at, word)| caret + at + word.len()),
            ),
            false => (
                caret - before.graphemes(true).next_back().map_or(0, str::len),
                caret + after.graphemes(true).next().map_or(0, str::len),
            ),
        };
        let to = match key {
            Key::Backspace | Key::Delete if !selection.is_empty() => return Some(selection),
            Key::Backspace => return Some(previous..caret),
            Key::Delete => return Some(caret..next),
            Key::C | Key::X if held.command && !selection.is_empty() => {
                self.copied = Some(text[selection.clone()].into());
                return (key == Key::X).then_some(selection);
            }
            Key::A if held.command => {
                (self.anchor, self.caret) = (Some(0), text.len());
                return None;
            }
            Key::Left | Key::Right => {
                let onwards = (key == Key::Left) == is_right_to_left(text);
                match (onwards, held.shift || selection.is_empty()) {
                    (true, true) => next,
                    (false, true) => previous,
                    (true, false) => selection.end,
                    (false, false) => selection.start,
                }
            }
            Key::Home => 0,
            Key::End => text.len(),
            _ => return None,
        };
        (self.anchor, self.caret) = (held.shift.then(|| self.anchor.unwrap_or(caret)), to);
        None
    }
}
