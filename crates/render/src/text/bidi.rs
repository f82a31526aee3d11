//! Keeps the direction of one span of text from reordering the others.

use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction_full};

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// Text as the shaper gets it. Its buffers are reused.
#[derive(Default)]
pub(super) struct BidiText {
    pub(super) text: String,
    /// For each character of the pieces: where it is in `text`, and where in the pieces joined.
    origins: Vec<(usize, usize)>,
    /// Where the character being added is in the pieces joined.
    origin: usize,
    right_to_left: bool,
    /// The isolates that are open: njin's own and those of the text inside it.
    depth: usize,
}

impl BidiText {
    /// Joins a call's own text and its spans. Unless it is given, their direction is guessed.
    pub(super) fn fill<'a>(
        &mut self,
        pieces: impl Iterator<Item = &'a str> + Clone,
        right_to_left: Option<bool>,
    ) {
        self.text.clear();
        self.origins.clear();
        let filled = pieces.clone().filter(|piece| !piece.is_empty());
        let several = filled.clone().nth(1).is_some();
        let mixed = several
            && filled
                .flat_map(str::chars)
                .any(|letter| can_reorder(letter, false));
        let directed = mixed || right_to_left.is_some();
        if directed {
            self.right_to_left = right_to_left.unwrap_or_else(|| reads_leftwards(pieces.clone()));
            self.mark_direction();
        }
        let mut start = 0;
        for (index, piece) in pieces.enumerate() {
            if index > 0 {
                self.start_piece(piece);
            }
            match directed
                && several
                && piece
                    .chars()
                    .any(|letter| can_reorder(letter, self.right_to_left))
            {
                true => self.push_isolated(piece, start),
                false => {
                    for (byte, letter) in piece.char_indices() {
                        self.origin = start + byte;
                        self.push(letter, directed);
                    }
                }
            }
            start += piece.len();
        }
        self.close_isolates();
    }

    /// Where a byte of the prepared text is in the pieces joined. A mark goes with what is before it.
    pub(super) fn origin_of(&self, byte: usize) -> usize {
        let after = self.origins.partition_point(|&(at, _)| at <= byte);
        self.origins[..after]
            .last()
            .map_or(0, |&(_, origin)| origin)
    }

    /// Where a byte of the pieces joined is in the prepared text.
    pub(super) fn place_of(&self, origin: usize) -> usize {
        let index = self.origins.partition_point(|&(_, from)| from < origin);
        (self.origins.get(index)).map_or(self.text.len(), |&(at, _)| at)
    }

    fn start_piece(&mut self, piece: &str) {
        // A word in two colours stays in one isolate, so that its letters join.
        let joins = |letter: Option<char>| letter.is_some_and(is_right_to_left_letter);
        let last_letter = self
            .text
            .chars()
            .rfind(|&letter| bidi_class(letter) != BidiClass::NSM);
        if !(self.depth == 1 && joins(last_letter) && joins(piece.chars().next())) {
            self.close_isolates();
        }
    }

    /// The spaces at its ends stay outside, between it and its neighbours.
    fn push_isolated(&mut self, piece: &str, start: usize) {
        let end = piece.trim_end().len();
        for (byte, letter) in piece.char_indices() {
            let class = bidi_class(letter);
            if byte >= end || class == BidiClass::B {
                self.close_isolates();
            } else if self.depth == 0 && !letter.is_whitespace() {
                self.text.push(FIRST_STRONG_ISOLATE);
                self.depth = 1;
            }
            match class {
                BidiClass::LRI | BidiClass::RLI | BidiClass::FSI => self.depth += 1,
                // It would close njin's own isolate.
                BidiClass::PDI if self.depth == 1 => continue,
                BidiClass::PDI => self.depth -= 1,
                _ => {}
            }
            self.origin = start + byte;
            self.push(letter, true);
        }
    }

    fn push(&mut self, letter: char, directed: bool) {
        if bidi_class(letter) != BidiClass::B {
            self.origins.push((self.text.len(), self.origin));
            return self.text.push(letter);
        }
        // A mark between CR and LF would make them two line ends.
        let is_mark = |last| matches!(last, LEFT_TO_RIGHT_MARK | RIGHT_TO_LEFT_MARK);
        if let Some(line) = self.text.strip_suffix(is_mark)
            && letter == '\n'
            && line.ends_with('\r')
        {
            self.text.truncate(line.len());
        }
        self.origins.push((self.text.len(), self.origin));
        // cosmic-text breaks lines only at CR and LF, and panics if another paragraph separator
        // has text of both directions around it.
        self.text.push(if letter == '\r' { '\r' } else { '\n' });
        if directed {
            self.mark_direction();
        }
    }

    fn mark_direction(&mut self) {
        self.text.push(match self.right_to_left {
            true => RIGHT_TO_LEFT_MARK,
            false => LEFT_TO_RIGHT_MARK,
        });
    }

    fn close_isolates(&mut self) {
        let depth = std::mem::take(&mut self.depth);
        self.text.extend(std::iter::repeat_n(POP_ISOLATE, depth));
    }
}

/// Whether a character could reorder its neighbours in a line of the given direction.
fn can_reorder(letter: char, right_to_left: bool) -> bool {
    use BidiClass::*;
    match bidi_class(letter) {
        L => right_to_left,
        R | AL | AN => !right_to_left,
        class => matches!(class, LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI),
    }
}

fn is_right_to_left_letter(letter: char) -> bool {
    letter.is_alphabetic() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// Guesses whether a line is right-to-left. One such span is not enough, since it may be a name.
fn reads_leftwards<'a>(pieces: impl Iterator<Item = &'a str> + Clone) -> bool {
    let directions = pieces.map(get_base_direction_full);
    let count = |wanted| directions.clone().filter(|found| *found == wanted).count();
    let (several, no_other) = (count(Direction::Rtl) > 1, count(Direction::Ltr) == 0);
    match directions.clone().next() {
        Some(Direction::Rtl) => several || no_other,
        _ => several && no_other,
    }
}

/// Whether a character leaves no ink, and so takes no room at a wrap.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || [
            LEFT_TO_RIGHT_MARK,
            RIGHT_TO_LEFT_MARK,
            FIRST_STRONG_ISOLATE,
            POP_ISOLATE,
        ]
        .contains(&letter)
}
